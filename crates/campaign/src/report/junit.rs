//! The report as JUnit XML. A new or regressed finding is a failed test, a known one is skipped
//! and a fixed one passes. An undecided finding, a target that could not run, or a shard that is
//! missing, is an error.

use std::time::Duration;

use arbiter_conformance::report::text;
use arbiter_types::printable;
use quick_junit::{NonSuccessKind, TestCase, TestCaseStatus, TestSuite};

use super::content::{Entry, Report};
use super::nights::TargetSummary;
use super::wording;
use crate::history::Status;
use crate::record::Inconclusive;

pub fn document(report: &Report) -> String {
    let mut suite = TestSuite::new("arbiter campaign");
    suite.add_property(("format", &*report.format.to_string()));
    suite.add_property(("night", &*report.night.to_string()));
    suite.set_system_out(wording::summary(report));
    suite.add_test_cases(report.findings.iter().map(finding));
    let searched = report.targets.iter().filter(|target| target.executions > 0);
    suite.add_test_cases(searched.map(search));
    for problem in report.problems.iter().map(|problem| printable(problem)) {
        let heading = problem.split(':').next().unwrap_or_default();
        suite.add_test_case(error("run", heading, &problem));
    }
    for (shards, message) in [
        (&report.shards.missing, "It is missing."),
        (&report.shards.unfinished, "It did not finish."),
    ] {
        for shard in shards {
            suite.add_test_case(error("shards", &format!("shard {shard}"), message));
        }
    }
    let mut xml = quick_junit::Report::new("arbiter campaign");
    xml.add_test_suite(suite);
    xml.to_string().expect("writing text to memory cannot fail")
}

fn finding(entry: &Entry) -> TestCase {
    let mut status = match (entry.status, &entry.inconclusive) {
        (Status::New | Status::Regressed, _) => {
            TestCaseStatus::non_success(NonSuccessKind::Failure)
        }
        (_, Some(Inconclusive::Undecided(_))) => TestCaseStatus::non_success(NonSuccessKind::Error),
        (Status::Known, _) | (_, Some(_)) => TestCaseStatus::skipped(),
        (Status::Fixed, None) => TestCaseStatus::success(),
    };
    status
        .set_type(entry.status.to_string())
        .set_message(&*printable(entry.fault.summary()))
        .set_description(text::card(&entry.card()));
    case(entry.target.as_str(), &entry.fault.title(), status)
}

/// A passing test for each target that ran, so that a quiet night is not an empty report.
fn search(target: &TargetSummary) -> TestCase {
    let mut case = case(target.name.as_str(), "search", TestCaseStatus::success());
    case.set_time(Duration::try_from_secs_f64(target.seconds).unwrap_or_default());
    let cells = (wording::TARGET_COLUMNS.into_iter()).zip(wording::target_row(target));
    let lines = cells.map(|(column, cell)| format!("{column}: {cell}\n"));
    case.set_system_out(lines.collect::<String>());
    case
}

fn error(class: &str, name: &str, message: &str) -> TestCase {
    let mut status = TestCaseStatus::non_success(NonSuccessKind::Error);
    status.set_message(message);
    case(class, name, status)
}

fn case(class: &str, name: &str, status: TestCaseStatus) -> TestCase {
    let mut case = TestCase::new(name, status);
    case.set_classname(format!("campaign.{class}"));
    case
}
