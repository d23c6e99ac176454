//! The report as one HTML page, with no script and nothing to fetch.

use std::collections::BTreeSet;

use arbiter_conformance::report::{grouped, html as shared};
use arbiter_types::printable;
use maud::{Markup, html};
use strum::IntoEnumIterator;

use super::content::Report;
use super::nights::TargetTotals;
use super::plot::{Axis, Line, figure};
use super::wording::{self, TARGET_COLUMNS};
use crate::history::Status;
use crate::record::{Measure, TargetName};

/// The plots show every night, and the table the last of them.
const MOST_NIGHTS_LISTED: usize = 14;

pub fn document(report: &Report) -> String {
    let body = html! {
        h1 { "Arbiter campaign" }
        p.verdict.(if report.has_new_findings() || report.has_problems() { "bad" } else { "good" }) { (wording::verdict(report)) }
        @for caution in wording::cautions(report) { p.caution { (caution) } }
        div.tiles {
            @for status in Status::iter() {
                @let count = report.with_status(status).count();
                div.tile { b.bad[count > 0 && status.fails_the_night()] { (count) } span { (status) } }
            }
        }
        p.muted { (wording::work(report)) }
        @for status in Status::iter() { (findings(report, status)) }
        @if !report.targets.is_empty() {
            h2 { "This night" }
            (table(TARGET_COLUMNS, report.targets.iter().map(wording::target_row)))
            @for line in wording::untested(report) { p.muted { (line) } }
            (plots(report, Axis::Seconds))
            h2 { "All nights" }
            (plots(report, Axis::Nights))
            (nights(report))
        }
        @if !report.situations.is_empty() {
            h2 { "Rule situations" }
            @let reached = report.situations_reached();
            p { "Over all nights, " (reached) " have been reached and " (report.situations.len() - reached) " never." }
            (shared::coverage(&report.situations))
        }
        @if !report.damaged.is_empty() {
            h2 { "Damaged files" }
            ul { @for name in &report.damaged { li { code { (printable(name)) } } } }
        }
    };
    let title = format!("Arbiter campaign, night {}", report.night);
    shared::page(&title, include_str!("style.css"), body)
}

fn findings(report: &Report, status: Status) -> Markup {
    let heading = match status {
        Status::Regressed => "Regressed findings",
        Status::New => "New findings",
        Status::Known => "Known findings",
        Status::Fixed => "Fixed findings",
    };
    html! {
        @if report.with_status(status).next().is_some() {
            section id=(status) {
                h2 { (heading) }
                @for entry in report.with_status(status) { (shared::card(&entry.card(), Some(&status.to_string()))) }
            }
        }
    }
}

fn nights(report: &Report) -> Markup {
    let latest = report.nights.iter().rev().take(MOST_NIGHTS_LISTED);
    let rows = latest.map(|night| {
        let name = (night.name.as_ref()).map(|name| format!(" ({})", printable(name)));
        [
            format!("{}{}", night.night, name.unwrap_or_default()),
            night.started.replace('T', " ").replace('Z', " UTC"),
            wording::duration(night.seconds),
            grouped(night.executions),
            night.failing.to_string(),
        ]
    });
    table(["Night", "Started", "Time", "Executions", "Failing"], rows)
}

fn table<const N: usize>(columns: [&str; N], rows: impl Iterator<Item = [String; N]>) -> Markup {
    html! {
        div.wide { table {
            tr { @for (column, heading) in columns.iter().enumerate() { th.number[column > 0] { (heading) } } }
            @for row in rows {
                tr { @for (column, cell) in row.iter().enumerate() { td.number[column > 0] { (cell) } } }
            }
        } }
    }
}

fn plots(report: &Report, axis: Axis) -> Markup {
    let names = report.nights.iter().flat_map(|night| night.targets.keys());
    let names: BTreeSet<&TargetName> = names.collect();
    let lines = |value: &dyn Fn(TargetTotals) -> Option<u64>| -> Vec<Line> {
        let lines = names.iter().enumerate().map(|(index, name)| Line {
            index,
            name: name.to_string(),
            points: (points(report, name, axis).into_iter())
                .filter_map(|(x, totals)| Some((x, value(totals)?)))
                .collect(),
        });
        lines.filter(|line| !line.points.is_empty()).collect()
    };
    let coverage = |measure| lines(&|point| (point.measure == measure).then_some(point.coverage));
    html! {
        div.plots {
            (figure("Executions", axis, &lines(&|point| Some(point.executions))))
            (figure("Edges covered", axis, &coverage(Measure::Edges)))
            (figure("Rule situations reached", axis, &coverage(Measure::Situations)))
        }
    }
}

/// A target's totals along an axis.
fn points(report: &Report, name: &TargetName, axis: Axis) -> Vec<(f64, TargetTotals)> {
    match axis {
        Axis::Seconds => (report.targets.iter())
            .filter(|target| target.name == *name)
            .flat_map(|target| {
                target.samples.iter().map(|sample| {
                    let totals = TargetTotals {
                        measure: target.measure,
                        executions: sample.executions,
                        coverage: sample.coverage,
                    };
                    (sample.seconds, totals)
                })
            })
            .collect(),
        Axis::Nights => (report.nights.iter())
            .filter_map(|night| Some((night.night as f64, *night.targets.get(name)?)))
            .collect(),
    }
}
