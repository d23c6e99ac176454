//! Verdicts, and replaying them.

use serde_json::{Value, json};

use crate::support::{ARBITER, CASTLING_FEN, CORRECT, NO_CASTLING, Ran, Sandbox, check};

#[test]
fn the_built_in_engine_passes() {
    let ran = check(&["--cases", "3000", "--json"])
        .exits(0)
        .warns("No findings");
    let report = ran.json();
    assert_eq!(report["format"], 1);
    assert_eq!(report["positions"], 3000);
    for list in ["findings", "conventions", "untested"] {
        assert_eq!(report[list], json!([]), "{list}");
    }
}

#[test]
fn a_lines_subject_gets_chess960_only_when_asked() {
    let subject = Sandbox::with(CORRECT);
    let ran = subject.check(&["--cases", "1500", "--json"]).exits(0);
    assert_eq!(
        ran.warns("the lines protocol").json()["untested"],
        json!(["chess960"])
    );
    let ran = subject.check(&["--cases", "1500", "--json", "--chess960", "--strict"]);
    assert_eq!(ran.exits(0).json()["untested"], json!([]));
}

#[test]
fn a_finding_has_a_diagram_both_answers_and_the_article() {
    Sandbox::with(NO_CASTLING)
        .check(&["--fen", CASTLING_FEN])
        .exits(1)
        .prints("castling/")
        .prints("Article 3.8.2")
        .prints("1  . . . . K . . R")
        .prints("Expected  e1d1 e1d2 e1e2 e1f1 e1f2 e1g1 h1f1")
        .prints("Actual    e1d1 e1d2 e1e2 e1f1 e1f2 h1f1")
        .prints("1 finding in sh subject.sh.");
}

#[test]
fn a_subject_that_cannot_be_started_again_is_reported_with_the_cause() {
    let subject = Sandbox::with(&format!(
        "[ $(cat starts | wc -l) -lt 60 ] || rm shell; echo >> starts
        while IFS= read -r request; do
            case $request in *' b '*'\"moves\":[]'*) exit;; esac; printf '%s\\n' \"$request\"
        done | {CORRECT}"
    ));
    std::os::unix::fs::symlink("/bin/sh", subject.path("shell")).unwrap();
    let mut command = subject.program(ARBITER);
    command.args(["check", "--cases=1000", "--only=moves", "--json"]);
    let ran = Ran::of(command.args(["--hang-timeout=60s", "--", "./shell", "subject.sh"]));
    let report = ran.exits(1).warns("Stopped early: ").json();
    assert_eq!(report["stopped"], "subject-failing");
    assert!(report["stop_cause"].as_str().unwrap().contains("./shell"));
}

#[test]
fn the_printed_command_shows_the_finding_until_it_is_fixed() {
    let subject = Sandbox::with(NO_CASTLING);
    let options = ["--cases", "2000", "--fail-fast", "--report", "report.json"];
    subject.check(&options).exits(1);
    let report: Value = serde_json::from_str(&subject.read("report.json")).unwrap();
    let [finding] = &report["findings"].as_array().unwrap()[..] else {
        panic!("expected one finding in {report}");
    };
    let replay = || -> Ran {
        let mut shell = subject.program("sh");
        shell.args(["-c", finding["replay"].as_str().unwrap()]);
        shell.output().unwrap().into()
    };
    let rule = finding["rule"].as_str().unwrap();
    replay().exits(1).prints(rule);
    subject
        .check(&["--replay", "report.json"])
        .exits(1)
        .prints(rule);

    subject.write("subject.sh", CORRECT);
    replay().exits(0);
    subject.check(&["--replay", "report.json"]).exits(0);
}

#[test]
fn a_fault_that_needs_an_earlier_request_is_replayed_with_it() {
    let subject = Sandbox::with(
        r#"read -r first; printf '%s\n' "$first" | "$ARBITER" subject; read -r _; exit 9"#,
    );
    let earlier = json!({ "id": 1, "fen": CASTLING_FEN }).to_string();
    subject.check(&["--fen", CASTLING_FEN]).exits(0);
    let ran = subject.check(&["--after", &earlier, "--fen", CASTLING_FEN]);
    ran.exits(1)
        .prints("exited with status 9")
        .prints("arbiter check --after ");
}

#[test]
fn a_request_that_breaks_the_laws_is_not_sent() {
    check(&["--fen", "8/8 w"]).exits(2).warns("--fen");
    check(&["--moves", "e2e4 e7e4"]).exits(2).warns("e7e4");
    check(&["--fen", "4k3/8/8/8/8/8/8/8 w - -"])
        .exits(2)
        .warns("king");
}

#[test]
fn a_subject_that_supports_nothing_has_not_passed() {
    Sandbox::with(r#"while read -r _; do echo '{"unsupported":true}'; done"#)
        .check(&["--cases", "50"])
        .exits(2);
}
