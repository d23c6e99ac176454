//! The release's JSON report and baseline.

use arbiter_conformance::Report;
use arbiter_conformance::report::Baseline;
use arbiter_conformance::situation::Situation;
use serde_json::{Value, json};

use crate::support::{FAULTY, MENDED, ReleasedFiles, assert_keeps, of_findings};

const FILES: [&str; 2] = ["report.json", "baseline.json"];

const FINDINGS: [&str; 4] = [
    "promotion/choice:missing-move",
    "refusal/no-moves:refusal",
    "repetition/overlooked:wrong-status",
    "san/castling:wrong-san",
];

fn sorted(keys: &Value) -> Vec<&str> {
    let keys = keys.as_array().unwrap().iter();
    let mut keys: Vec<&str> = keys.map(|key| key.as_str().unwrap()).collect();
    keys.sort_unstable();
    keys
}

#[test]
fn the_report_is_read_whole() {
    let files = ReleasedFiles::copy();
    let report: Report = serde_json::from_str(&files.text("report.json")).unwrap();
    assert_keeps(&json!(report), &files.json("report.json"), "report");
    assert_eq!(report.coverage.len(), 303);
    for name in report.coverage.keys() {
        assert!(Situation::named(name).is_some(), "{name} is lost");
    }
}

#[test]
fn the_baseline_is_read_whole() {
    let files = ReleasedFiles::copy();
    let baseline = Baseline::from_json(&files.text("baseline.json")).unwrap();
    let written = serde_json::from_str(&baseline.to_json()).unwrap();
    assert_keeps(&written, &files.json("baseline.json"), "baseline");
}

#[test]
fn the_same_check_finds_nothing_that_the_baseline_lacks() {
    let command = format!("arbiter check --json --cases 1000 --baseline baseline.json {FAULTY}");
    let report = ReleasedFiles::copy().run_for_json(&command, 0);
    assert_eq!(sorted(&report["baseline"]["known"]), FINDINGS);
}

#[test]
fn either_file_tells_known_faults_from_fixed_ones() {
    let files = ReleasedFiles::copy();
    for file in FILES {
        for (subject, list, status) in [(FAULTY, "known", 0), (MENDED, "fixed", 1)] {
            let command = format!("arbiter check --json --cases 1 --baseline {file} {subject}");
            let report = files.run_for_json(&command, status);
            assert_eq!(sorted(&report["baseline"][list]), FINDINGS, "{command}");
        }
    }
}

#[test]
fn either_file_replays_until_the_subject_is_mended() {
    let files = ReleasedFiles::copy();
    for file in FILES {
        let replay = format!("arbiter check --json --replay {file}");
        let report = files.run_for_json(&format!("{replay} {FAULTY}"), 1);
        assert_eq!(
            of_findings(&report, "rule"),
            of_findings(&files.json(file), "rule")
        );
        files.run(&format!("{replay} {MENDED}"), 0);
    }
}

#[test]
fn the_replay_commands_in_the_report_still_show_their_faults() {
    let files = ReleasedFiles::copy();
    for finding in files.json("report.json")["findings"].as_array().unwrap() {
        let [command, rule] = ["replay", "rule"].map(|field| finding[field].as_str().unwrap());
        assert!(files.run(command, 1).contains(rule), "{command}");
    }
}
