//! A replay has four outcomes, and each way of replaying tells them apart.

use serde_json::json;

use crate::support::{CORRECT, Sandbox};

/// Black is in check, and has two moves.
const FEN: &str = "7k/8/8/8/8/8/8/K6R b - - 0 1";

/// A subject that is right, but does this when it is sent [`FEN`].
fn script(action: &str) -> String {
    format!(
        r#"while IFS= read -r request; do case $request in
            *'{FEN}'*) {action};;
            *) printf '%s\n' "$request" | "$ARBITER" subject;;
        esac; done"#
    )
}

fn answering(reply: &str) -> String {
    script(&format!("echo '{reply}'"))
}

/// The exit statuses of a finding's own command, of `--replay` and of a baseline, once the subject
/// has become this script; and the baseline's report.
fn replays(changed: &str) -> ([i32; 3], serde_json::Value) {
    let subject = Sandbox::with(&answering(r#"{"legal":["h8g8","h8g7"],"check":false}"#));
    let record = [
        "--fen",
        FEN,
        "--hang-timeout",
        "2s",
        "--json",
        "--report",
        "known.json",
    ];
    let recorded = subject.check(&record).exits(1).json();
    subject.write("subject.sh", changed);
    let command = recorded["findings"][0]["replay"].as_str().unwrap();
    let own = subject
        .program("sh")
        .args(["-c", command])
        .output()
        .unwrap();
    let file = subject.check(&["--replay", "known.json", "--hang-timeout", "2s"]);
    let baseline = subject.check(&[
        "--cases",
        "1",
        "--baseline",
        "known.json",
        "--hang-timeout",
        "2s",
        "--json",
    ]);
    assert_eq!(file.stdout.contains("No findings"), file.code == Some(0));
    (
        [own.status.code(), file.code, baseline.code].map(Option::unwrap),
        baseline.json(),
    )
}

const KEY: &str = "check/overlooked:wrong-status";

#[test]
fn only_a_right_answer_is_a_fix() {
    let (statuses, report) = replays(CORRECT);
    assert_eq!(
        (statuses, &report["baseline"]["fixed"]),
        ([0, 0, 1], &json!([KEY]))
    );
}

#[test]
fn another_fault_exits_with_1() {
    for changed in [
        script("exit 3"),
        script("sleep 60"),
        answering(r#"{"error":"no"}"#),
        answering(r#"{"legal":["h8g8"],"check":true}"#),
    ] {
        let (statuses, report) = replays(&changed);
        let baseline = &report["baseline"];
        assert_eq!(statuses, [1; 3], "{changed}");
        assert_eq!(
            (&baseline["fixed"], &baseline["changed"]),
            (&json!([]), &json!([KEY]))
        );
    }
}

#[test]
fn an_undecided_replay_exits_with_2() {
    for (reply, doubt) in [
        (r#"{"unsupported":true}"#, "declined"),
        (r#"{"legal":["h8g8","h8g7"]}"#, "not-sent"),
    ] {
        let (statuses, report) = replays(&answering(reply));
        assert_eq!(statuses, [2; 3], "{reply}");
        assert_eq!(
            (&report["baseline"]["fixed"], &report["undecided"]),
            (&json!([]), &json!({KEY: doubt}))
        );
    }
}

#[test]
fn updating_a_baseline_keeps_an_undecided_entry() {
    let subject = Sandbox::with(&answering(r#"{"legal":["h8g8","h8g7"],"check":false}"#));
    subject
        .check(&["--fen", FEN, "--report", "known.json"])
        .exits(1);
    subject.write("subject.sh", answering(r#"{"unsupported":true}"#));
    let update = [
        "--cases",
        "1",
        "--baseline",
        "known.json",
        "--update-baseline",
    ];
    subject
        .check(&update)
        .exits(2)
        .prints("Undecided:")
        .warns("remove it from the file");
    assert!(subject.read("known.json").contains("check/overlooked"));
}

#[test]
fn what_is_required_must_be_tested() {
    let subject = Sandbox::with(CORRECT);
    subject
        .check(&["--cases", "5", "--require", "san,fen"])
        .exits(0);
    let unfinished = subject.check(&["--cases", "5", "--require", "named-cases"]);
    unfinished.exits(2).warns("`named-cases` is required");
    subject.check(&["--require", "sam"]).exits(2).warns("sam");
}

#[test]
fn the_deepest_documented_divide_is_judged() {
    let subject = Sandbox::with(CORRECT);
    subject.check(&["--fen", FEN, "--depth", "6"]).exits(0);
    subject.check(&["--fen", FEN, "--depth", "7"]).exits(2);
}
