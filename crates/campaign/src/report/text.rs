//! The report for a terminal.

use std::fmt::Write;

use arbiter_conformance::report::text;

use super::content::Report;
use super::wording::{self, TARGET_COLUMNS};

pub fn document(report: &Report) -> String {
    let mut page = String::new();
    for entry in report.news() {
        let status = entry.status.to_string().to_uppercase();
        let _ = writeln!(page, "{status}: {}", text::card(&entry.card()));
    }
    for entry in &report.findings {
        let (id, status, target) = (&entry.id, entry.status, &entry.target);
        let (title, history) = (entry.fault.title(), entry.history());
        let _ = writeln!(page, "{status:<10}{id}  {target}  {title}: {history}");
    }
    if !report.findings.is_empty() {
        page.push('\n');
    }
    if !report.targets.is_empty() {
        let _ = writeln!(page, "{}", table(report));
    }
    page.extend(wording::untested(report).map(|line| line + "\n"));
    page + &wording::summary(report)
}

fn table(report: &Report) -> String {
    let mut rows = vec![TARGET_COLUMNS.map(str::to_owned)];
    rows.extend(report.targets.iter().map(wording::target_row));
    let width = |column: usize| {
        let widths = rows.iter().map(|row| row[column].chars().count());
        widths.max().unwrap_or(0)
    };
    let mut table = String::new();
    for row in &rows {
        let _ = write!(table, "{:<1$}", row[0], width(0));
        for (column, cell) in row.iter().enumerate().skip(1) {
            let _ = write!(table, "  {cell:>0$}", width(column));
        }
        table.push('\n');
    }
    table
}
