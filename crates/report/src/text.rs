//! Reports for a terminal.

use std::fmt::Write;

use arbiter_notation::Diagram;
use arbiter_types::{Setup, printable};

use crate::{Card, Document, wording};

/// A finding: the rule, a sentence, a diagram and the labelled facts.
pub fn card(card: &Card) -> String {
    format!(
        "{} ({})\n{}\n\n{}",
        printable(&card.rule),
        card.classification(", "),
        printable(&card.summary),
        evidence(card),
    )
}

/// The diagram and the labelled facts, indented.
pub(crate) fn evidence(card: &Card) -> String {
    let mut text = String::new();
    if let Some(Ok(setup)) = card.diagram.as_deref().map(str::parse::<Setup>) {
        let diagram = Diagram::new(&setup.board).to_string();
        let diagram = diagram.replace('\n', "\n  ");
        let when = if card.after_moves {
            ", after the moves"
        } else {
            ""
        };
        let _ = writeln!(
            text,
            "  {diagram}    {}{when}\n",
            wording::side_to_move(&setup)
        );
    }
    for row in &card.rows {
        let mut label = row.label;
        for line in &row.lines {
            let _ = writeln!(text, "  {:<10}{line}", std::mem::take(&mut label));
        }
    }
    text
}

pub(crate) fn document(document: &Document) -> String {
    let report = document.report;
    let mut text = String::new();
    for new in document.new_findings() {
        let _ = writeln!(text, "{}", card(&Card::of(new, wording::replay(new))));
    }
    let mut section = |heading: &str, lines: Vec<String>| {
        if !lines.is_empty() {
            let _ = writeln!(text, "{heading}\n  {}\n", lines.join("\n  "));
        }
    };
    let known = report
        .findings
        .iter()
        .filter(|finding| document.is_known(finding));
    section(
        "Known from the baseline:",
        known
            .map(|finding| printable(&finding.key()).into())
            .collect(),
    );
    section(
        &format!(
            "These entries of the baseline now pass. {}",
            wording::FIXED_ADVICE
        ),
        document
            .fixed()
            .iter()
            .map(|key| printable(key).into())
            .collect(),
    );
    for (heading, notes) in wording::notes(document) {
        let lines = notes
            .iter()
            .map(|(name, sentence)| format!("{name}: {sentence}"));
        section(&format!("{heading}:"), lines.collect());
    }
    text + &wording::summary(document)
}
