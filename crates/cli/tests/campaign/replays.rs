//! Only a right answer fixes a stored finding.

use std::process::Command;

use serde_json::Value;

use crate::support::{ARBITER, FALSE_STALEMATE, Ran, Site};

/// A correct subject, which runs `$2` instead of giving a `$reply` that holds `$1`.
const SUBJECT: &str = r#"
"$0" subject | while IFS= read -r reply; do
    case $reply in *"$1"*) eval "$2";; *) printf '%s\n' "$reply";; esac
done"#;

/// A store that holds one finding, about the field `stalemate`.
struct Stored {
    site: Site,
    finding: Value,
}

impl Stored {
    fn new() -> Self {
        let site = Site::new();
        let mut report = site.night("--dir store", FALSE_STALEMATE).exits(1).json();
        assert_eq!(report["findings"].as_array().unwrap().len(), 1);
        let finding = report["findings"][0].take();
        Self { site, finding }
    }

    /// Runs a command on a subject that is right but for what it does in the finding's position.
    fn run(&self, command: &str, timeout: &str, action: &str) -> Ran {
        let options = "--dir store --json --regressions kept --protocol lines --hang-timeout";
        let mut command: Command = self.site.command(&format!("{command} {options} {timeout}"));
        let position = self.finding["position"].as_str().unwrap();
        Ran::of(command.args(["--", "sh", "-c", SUBJECT, ARBITER, position, action]))
    }

    fn replay(&self, timeout: &str, action: &str) -> Ran {
        let id = self.finding["id"].as_str().unwrap();
        self.run(&format!("replay {id}"), timeout, action)
    }

    fn night(&self, timeout: &str, action: &str) -> Ran {
        self.run("run --time 1ms --threads 1", timeout, action)
    }

    /// The finding as a night reports it, which must not be as fixed.
    fn still_known(&self, night: &Ran) -> Value {
        assert!(!self.site.path("kept").exists());
        let finding = entry(night, &self.finding["id"]);
        assert_eq!(finding["status"], "known");
        finding
    }
}

fn entry(night: &Ran, id: &Value) -> Value {
    let report = night.json();
    let mut findings = report["findings"].as_array().unwrap().iter();
    findings.find(|entry| entry["id"] == *id).unwrap().clone()
}

fn edited(edit: &str) -> String {
    format!(r#"printf '%s\n' "$reply" | sed '{edit}'"#)
}

fn assert_another_fault(kind: &str, timeout: &str, action: &str) -> Stored {
    let stored = Stored::new();
    let replayed = stored.replay(timeout, action).exits(1).json();
    assert_eq!(replayed["failure"]["kind"], kind);

    let night = stored.night(timeout, action).exits(1);
    let finding = stored.still_known(&night);
    assert_eq!(finding["hidden_by"], replayed["hidden_by"]);
    let other = entry(&night, &finding["hidden_by"]);
    assert_eq!([&other["status"], &other["kind"]], ["new", kind]);
    stored
}

fn assert_undecided(reason: &str, action: &str) {
    let stored = Stored::new();
    stored.replay("2m", action).exits(2).warns(reason);

    let night = stored.night("2m", action).exits(2);
    let night = night.warns(reason).warns("with 1 undecided");
    let finding = stored.still_known(&night);
    assert!(finding["undecided"].as_str().unwrap().contains(reason));
    let report = stored.site.run("report --dir store --report r.xml");
    report.exits(2).prints(reason);
    let junit = std::fs::read_to_string(stored.site.path("r.xml")).unwrap();
    assert!(junit.contains("<error "), "{junit}");

    let night = stored.night("2m", &edited("")).exits(0);
    assert_eq!(night.statuses(), ["fixed"]);
    assert_eq!(stored.site.files("kept").len(), 1);
}

#[test]
fn a_crash_is_another_fault() {
    assert_another_fault("crash", "2m", "kill $$; exit");
}

#[test]
fn a_hang_is_another_fault() {
    assert_another_fault("hang", "2s", "sleep 600");
}

#[test]
fn an_error_is_another_fault_and_fails_only_one_night() {
    let action = r#"echo '{"error":"no"}'"#;
    let stored = assert_another_fault("refusal", "2m", action);
    let night = stored.night("2m", action).exits(0);
    assert!(stored.still_known(&night)["hidden_by"].is_string());
}

#[test]
fn a_wrong_list_is_another_fault() {
    let without_first_move = edited(r#"s/"legal":\["[a-h1-8]*",/"legal":[/"#);
    assert_another_fault("missing-move", "2m", &without_first_move);
}

#[test]
fn a_declined_request_is_undecided() {
    assert_undecided("`unsupported`", r#"echo '{"unsupported":true}'"#);
}

#[test]
fn a_field_that_is_no_longer_sent_is_undecided() {
    assert_undecided("no longer sends", &edited(r#"s/,"stalemate":false//"#));
}
