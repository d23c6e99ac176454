//! The release's campaign store.

use arbiter_campaign::{Listener, Store};
use serde_json::Value;

use crate::support::{FAULTY, MENDED, ReleasedFiles, assert_keeps, of_findings};

/// The last night has new findings.
fn assert_reports_as_released(files: &ReleasedFiles) {
    let report = files.run_for_json("arbiter campaign report --json --dir store", 1);
    assert_keeps(&report, &files.json("campaign.json"), "report");
}

fn findings_of<'a>(report: &'a Value, target: &'a str) -> Vec<&'a Value> {
    let findings = report["findings"].as_array().unwrap().iter();
    Vec::from_iter(findings.filter(|finding| finding["target"] == target))
}

#[test]
fn it_gives_the_same_report_and_is_left_as_it_was() {
    let files = ReleasedFiles::copy();
    files.run("cp -R store before", 0);
    assert_reports_as_released(&files);
    files.run("diff -r before store", 0);
}

#[test]
fn the_library_finds_each_finding_by_its_id() {
    let files = ReleasedFiles::copy();
    let store = Store::open(&files.path("store"), Listener::silent()).unwrap();
    for released in files.json("campaign.json")["findings"].as_array().unwrap() {
        let finding = store.finding(released["id"].as_str().unwrap()).unwrap();
        assert_eq!(finding.target().to_string(), released["target"]);
        assert_eq!(finding.is_of_fuzz_target(), released["source"] == "fuzz");
    }
}

#[test]
fn every_format_of_report_shows_every_finding() {
    let files = ReleasedFiles::copy();
    for report in ["r.html", "r.md", "r.xml"] {
        let command = format!("arbiter campaign report --dir store --report {report}");
        let texts = [files.run(&command, 1), files.text(report)];
        for rule in of_findings(&files.json("campaign.json"), "rule") {
            let is_shown = texts.iter().all(|text| text.contains(&rule));
            assert!(is_shown, "{rule} in {report}");
        }
    }
}

#[test]
fn merging_it_loses_nothing() {
    let files = ReleasedFiles::copy();
    files.run(
        "mv store shard && arbiter campaign merge --dir store shard",
        0,
    );
    assert_reports_as_released(&files);
    files.run("diff -r shard/corpus store/corpus", 0);
}

#[test]
fn its_findings_replay_until_the_subject_is_mended() {
    let files = ReleasedFiles::copy();
    let report = files.json("campaign.json");
    let findings = findings_of(&report, "subject");
    assert_eq!(findings.len(), 4);
    for finding in findings {
        let replay = format!("arbiter campaign replay {} --dir store", finding["id"]);
        files.run(&format!("{replay} {FAULTY}"), 1);
        files.run(&format!("{replay} {MENDED}"), 0);
    }
}

#[test]
fn another_night_carries_its_history_on() {
    let files = ReleasedFiles::copy();
    let night = "arbiter campaign run --json --dir store --night fourth --time 1s --threads 1";
    let report = files.run_for_json(&format!("{night} {MENDED}"), 0);
    let released = files.json("campaign.json");

    assert_eq!(report["night"], 4);
    assert_eq!(of_findings(&report, "id"), of_findings(&released, "id"));
    // The fuzz target was not run, so its findings are still open.
    for (target, status) in [("subject", "fixed"), ("letters", "known")] {
        for finding in findings_of(&report, target) {
            assert_eq!(finding["status"], status, "{finding}");
        }
    }
    for earlier in 0..3 {
        let [today, released] = [&report, &released].map(|report| &report["nights"][earlier]);
        assert_keeps(today, released, "an earlier night");
    }
}
