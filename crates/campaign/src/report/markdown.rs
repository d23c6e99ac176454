//! The summary for a CI job.

use std::fmt::Write;

use arbiter_conformance::report::markdown::{self, escape};
use itertools::Itertools;

use super::content::Report;
use super::wording::{self, TARGET_COLUMNS};

/// GitHub drops a summary of more than 1 MiB, so findings beyond these get only their table row.
const MOST_BYTES_OF_CARDS: usize = 500_000;

pub fn document(report: &Report) -> String {
    let (verdict, work) = (wording::verdict(report), wording::work(report));
    let mut page = format!("# Arbiter campaign\n\n**{verdict}** {work}\n");
    for caution in wording::cautions(report) {
        let _ = writeln!(page, "\n> {}", escape(&caution));
    }
    if !report.findings.is_empty() {
        page += "\n## Findings\n\n| Status | Id | Target | Rule and kind | History |\n|---|---|---|---|---|\n";
    }
    for entry in &report.findings {
        let (status, id, target) = (entry.status, &entry.id, &entry.target);
        let names = [status.to_string(), id.to_string(), target.to_string()];
        page += &row(names
            .into_iter()
            .chain([entry.fault.title(), entry.history()]));
    }
    for entry in report.news() {
        let card = markdown::card(&entry.card(), Some(&entry.status.to_string()));
        if page.len() + card.len() < MOST_BYTES_OF_CARDS {
            let _ = write!(page, "\n{card}");
        }
    }
    if !report.targets.is_empty() {
        let heading = row(TARGET_COLUMNS);
        let _ = writeln!(page, "\n## Targets\n\n{heading}|---|--:|--:|--:|--:|--:|");
        page.extend(report.targets.iter().map(wording::target_row).map(row));
    }
    for line in wording::untested(report) {
        let _ = writeln!(page, "\n{}", escape(&line));
    }
    let never = report.situations.iter().filter(|(_, count)| **count == 0);
    let never = (never.map(|(name, _)| format!("- {}\n", escape(name)))).collect_vec();
    if !never.is_empty() {
        let heading = format!("Rule situations never reached: {}", never.len());
        let _ = writeln!(page, "\n<details><summary>{heading}</summary>\n");
        let _ = writeln!(page, "{}\n</details>", never.concat());
    }
    page
}

fn row(cells: impl IntoIterator<Item: AsRef<str>>) -> String {
    let mut cells = cells.into_iter().map(|cell| escape(cell.as_ref()));
    format!("| {} |\n", cells.join(" | "))
}
