//! Reports in Markdown, for the job summaries of CI systems.

use std::fmt::Write;

use arbiter_protocol::Finding;
use arbiter_types::printable;

use crate::{Card, Document, text, wording};

/// Text that Markdown shows as it is, on one line or in a table's cell.
pub fn escape(text: &str) -> String {
    let text = printable(text);
    let mut escaped = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            // Not every renderer honours a backslash before these.
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '&' => escaped.push_str("&amp;"),
            '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '#' | '~' | '!' | '$' | '@' => {
                escaped.extend(['\\', character]);
            }
            _ => escaped.push(character),
        }
    }
    escaped
}

/// A finding under a third-level heading, which ends with the badge if there is one.
pub fn card(card: &Card, badge: Option<&str>) -> String {
    let evidence = text::evidence(card);
    let backticks = evidence.split(|character| character != '`').map(str::len);
    let fence = "`".repeat(backticks.max().unwrap_or(0).max(2) + 1);
    format!(
        "### {} ({}){}\n\n{}\n\n{fence}text\n{evidence}{fence}\n",
        escape(&card.rule),
        escape(&card.classification(", ")),
        badge.map_or(String::new(), |badge| format!(": {}", escape(badge))),
        escape(&card.summary),
    )
}

pub(crate) fn document(document: &Document) -> String {
    let report = document.report;
    let mut text = format!(
        "# Arbiter check\n\n**{}** {}\n",
        escape(&wording::verdict(document)),
        wording::work(report),
    );
    let mut section = |heading: &str, parts: Vec<String>| {
        if !parts.is_empty() {
            let _ = writeln!(text, "\n## {heading}\n\n{}", parts.join("\n").trim_end());
        }
    };
    let render = |found: &Finding| {
        let replay = wording::replay(found);
        card(&Card::of(found, replay), document.badge(found))
    };
    section("Findings", report.findings.iter().map(render).collect());
    section(
        "Baseline entries that now pass",
        document
            .fixed()
            .iter()
            .map(|key| format!("- {}", escape(key)))
            .collect(),
    );
    for (heading, notes) in wording::notes(document) {
        let item = |(name, sentence): &(String, String)| {
            format!("- {}: {}", escape(name), escape(sentence))
        };
        section(heading, notes.iter().map(item).collect());
    }
    text
}
