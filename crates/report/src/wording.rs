//! What every format says. All text from here is [`printable`], line by line.

use std::cmp::Reverse;
use std::mem;

use arbiter_protocol::{Field, Finding, MoveText, Report, Stop, Untested};
use arbiter_types::{Setup, printable};
use serde_json::{Map, Value};

use crate::Document;

/// A longer game is shown by its two ends. The replay command has all of it.
const MOST_MOVES_SHOWN: usize = 24;

pub(crate) const FIXED_ADVICE: &str = "Remove them from it, or run with --update-baseline.";

pub(crate) const CHANGED_ADVICE: &str =
    "Its request now shows another fault, so it is not known to be fixed.";

/// How a subject comes to be asked for more.
pub const OFFER_ADVICE: &str = "To have one tested, name it in the `offers` of a reply and answer it. \
                                `arbiter adapter LANGUAGE` shows how.";

/// More of the declined situations than this are left to the JSON report.
const MOST_SITUATIONS_SHOWN: usize = 8;

pub(crate) fn summary(document: &Document) -> String {
    format!("{}\n{}\n", verdict(document), work(document.report))
}

/// The findings, and whatever would make their absence misleading.
pub(crate) fn verdict(document: &Document) -> String {
    let report = document.report;
    let (all, new) = (report.findings.len(), document.new_findings().count());
    let subject = printable(&report.subject);
    let undecided = report.undecided.len() as u64;
    let mut text = match (document.baseline, all) {
        (None, 0) if undecided > 0 || report.positions == 0 => format!("No verdict on {subject}."),
        (None, 0) => format!("No findings in {subject}."),
        (None, _) => format!("{} in {subject}.", counted(all as u64, "finding")),
        (Some(baseline), _) => format!(
            "{} in {subject}; {} known, {} now passing.",
            counted(new as u64, "new finding"),
            all - new,
            baseline.fixed.len(),
        ),
    };
    for (count, noun, predicate) in [
        (
            document.changed().len() as u64,
            "replay",
            "showed another fault",
        ),
        (undecided, "replay", "undecided"),
        (report.declined.requests, "request", "declined"),
    ] {
        if count > 0 {
            text += &format!(" {} {predicate}.", counted(count, noun));
        }
    }
    if report.untested.contains(&Untested::NamedCases) {
        text += " The run did not finish the named cases.";
    }
    text
}

pub(crate) fn work(report: &Report) -> String {
    let positions = counted(report.positions, "position");
    let mut text = format!("Compared {positions} in {:.1} s", report.seconds);
    // Only a run of generated cases has coverage, and a seed that matters.
    if report.situations_reached() > 0 {
        text += &format!(
            ", reaching {} of {} rule situations",
            grouped(report.situations_reached() as u64),
            grouped(report.coverage.len() as u64),
        );
    }
    if !report.coverage.is_empty() {
        text += &format!(" (--seed {} --cases {})", report.seed, report.cases);
    }
    if let Some(cause) = &report.stop_cause {
        return format!("{text}. Stopped early: {}", printable(cause));
    }
    text + match report.stopped {
        Stop::FirstFinding => ". Stopped at the first finding.",
        Stop::Interrupted => ". Interrupted.",
        Stop::SubjectFailing => ". Stopped early, because the subject kept failing.",
        _ => ".",
    }
}

/// Names, each with a sentence.
pub(crate) type Notes = Vec<(String, String)>;

/// The sections that follow the findings, under their headings. Some may be empty.
pub(crate) fn notes(document: &Document) -> [(&'static str, Notes); 5] {
    let report = document.report;
    let note = |name: &str, sentence: &str| (printable(name).into(), sentence.to_owned());
    let changed = (document.changed().iter()).map(|key| note(key, CHANGED_ADVICE));
    let undecided = (report.undecided.iter()).map(|(key, doubt)| note(key, &doubt.to_string()));
    let conventions = (report.conventions.iter()).map(|it| note(it.name(), it.description()));
    let mut untested = Notes::new();
    for &item in &report.untested {
        let reason = why_untested(item, report);
        match untested.iter_mut().find(|group| group.1 == reason) {
            Some((names, _)) => names.extend([", ", item.name()]),
            None => untested.push((item.name().to_owned(), reason)),
        }
    }
    [
        ("Baseline entries that have changed", changed.collect()),
        ("Undecided", undecided.collect()),
        ("Conventions", conventions.collect()),
        ("Not tested", untested),
        ("Not offered", Vec::from_iter(not_offered(report))),
    ]
}

/// The offers that the subject could add, and how.
fn not_offered(report: &Report) -> Option<(String, String)> {
    let names: Vec<&str> = report.not_offered.iter().map(Field::name).collect();
    (!names.is_empty()).then(|| (names.join(", "), OFFER_ADVICE.to_owned()))
}

pub(crate) fn why_untested(item: Untested, report: &Report) -> String {
    let is_basic = matches!(item, Untested::Field(field) if Field::ALL.contains(&field));
    if is_basic && report.untested.contains(&Untested::Moves) {
        return Untested::Moves.description().to_owned();
    } else if item != Untested::Declined {
        return item.description().to_owned();
    }
    // The situations that were declined in the largest share of their cases say most.
    let situations = report.declined.situations.iter().map(|(name, &declined)| {
        let answered = report.coverage.get(name).copied().unwrap_or(0);
        (printable(name), declined, declined.saturating_add(answered))
    });
    let mut situations: Vec<_> = situations.collect();
    situations.sort_by_key(|&(_, declined, all)| {
        Reverse(((declined as f64 / all as f64).to_bits(), declined))
    });
    let mut text = format!(
        "The subject answered `unsupported` to {}",
        counted(report.declined.requests, "request")
    );
    let mut link = ", in the situations";
    for (name, declined, all) in situations.iter().take(MOST_SITUATIONS_SHOWN) {
        text += &format!(
            "{} {name} ({declined} of {all})",
            mem::replace(&mut link, ",")
        );
    }
    match situations.len().saturating_sub(MOST_SITUATIONS_SHOWN) {
        0 => text + ".",
        more => format!("{text} and {more} more."),
    }
}

/// Such as `Article 3.8.2.2`.
pub(crate) fn authority(article: &str) -> String {
    let is_law = article.starts_with(|c: char| c.is_ascii_digit());
    format!(
        "{}{}",
        if is_law { "Article " } else { "" },
        printable(article)
    )
}

pub(crate) fn side_to_move(setup: &Setup) -> String {
    format!("{} to move", setup.side_to_move)
}

pub(crate) fn game(moves: &[MoveText]) -> String {
    let join = |moves: &[MoveText]| {
        let words: Vec<&str> = moves.iter().map(MoveText::as_str).collect();
        words.join(" ")
    };
    if moves.len() <= MOST_MOVES_SHOWN {
        return join(moves);
    }
    let (first, last) = (&moves[..4], &moves[moves.len() - 4..]);
    let plies = grouped(moves.len() as u64);
    format!("{} ... {} ({plies} plies)", join(first), join(last))
}

/// One side's answer. Of a table of counts or SAN, only what differs from the other's is shown.
pub(crate) fn answer(value: &Value, other: &Value) -> String {
    match (value, other) {
        (Value::Array(items), _) if items.is_empty() => "no moves".to_owned(),
        (Value::Array(items), _) => items.iter().map(word).collect::<Vec<_>>().join(" "),
        (Value::Object(entries), Value::Object(others)) => differences(entries, others),
        (Value::Object(entries), _) => differences(entries, &Map::new()),
        (Value::String(text), _) if text.trim().is_empty() => value.to_string(),
        (Value::String(text), _) => text.clone(),
        (Value::Null, _) => "nothing".to_owned(),
        _ => value.to_string(),
    }
}

fn differences(entries: &Map<String, Value>, others: &Map<String, Value>) -> String {
    let differing = entries
        .iter()
        .filter(|&(key, value)| others.get(key) != Some(value));
    let lacking = others.keys().filter(|&key| !entries.contains_key(key));
    let parts: Vec<String> = differing
        .map(|(key, value)| format!("{}: {}", printable(key), word(value)))
        .chain(lacking.map(|key| format!("no {}", printable(key))))
        .collect();
    parts.join(", ")
}

/// A value that should be one word, quoted if it is not.
fn word(value: &Value) -> String {
    match value {
        Value::String(text) if !text.is_empty() && !text.contains(char::is_whitespace) => {
            text.clone()
        }
        _ => value.to_string(),
    }
}

/// Such as `1 finding` or `1,200 positions`.
pub fn counted(count: u64, noun: &str) -> String {
    format!(
        "{} {noun}{}",
        grouped(count),
        if count == 1 { "" } else { "s" }
    )
}

/// A number with commas, such as `8,902`.
pub fn grouped(number: u64) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

pub(crate) fn replay(finding: &Finding) -> &str {
    finding.replay.as_deref().unwrap_or_default()
}
