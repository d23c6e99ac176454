//! Learning the layout of a perft's output from that of the initial position.
//!
//! The engine may be wrong even about that, so its answer need only have the right shape.

use super::perft::{Label, TotalLine};
use crate::perft_text::{MoveLine, numbers};

/// The depth to ask for, whose count is unlikely to be taken for a time or a depth.
pub(super) const DEPTH: u32 = 3;

/// The initial position's perft at that depth.
const START_NODES: u64 = 8902;

/// Fewer lines than this are not a list of the initial position's 20 moves.
const LEAST_LISTED: usize = 4;

/// The commonest label before a move, and the sum of the counts that have it.
pub(super) fn listing(lines: &[String]) -> Option<(Label, u64)> {
    let entries: Vec<MoveLine> = lines.iter().filter_map(|l| MoveLine::read(l)).collect();
    let with_label = |label: Label| {
        entries
            .iter()
            .filter(move |entry| label.matches(entry.lead))
    };
    let labels = entries.iter().map(|entry| Label::of(entry.lead));
    let label = labels.max_by_key(|label| with_label(label.clone()).count())?;
    let counts: Vec<u64> = with_label(label.clone()).map(|entry| entry.count).collect();
    let sum = counts.iter().copied().fold(0, u64::saturating_add);
    (counts.len() >= LEAST_LISTED).then_some((label, sum))
}

/// The first number that is the right total, or the sum of the listed counts.
pub(super) fn exact_total(lines: &[String]) -> Option<TotalLine> {
    let sum = listing(lines).map(|(_, sum)| sum);
    find_total(lines, |_, value| value == START_NODES || Some(value) == sum)
}

/// For an engine that lists nothing and miscounts: the first number of about the right size.
pub(super) fn rough_total(lines: &[String]) -> Option<TotalLine> {
    find_total(lines, |lead, value| {
        let lead = lead
            .trim_end_matches(|c: char| !c.is_alphabetic())
            .to_lowercase();
        let is_progress = lead.starts_with("info depth");
        let is_timing = ["time", "nps", "sec", "second", "/s"].map(|word| lead.ends_with(word));
        (START_NODES / 16..START_NODES * 16).contains(&value)
            && !is_progress
            && !is_timing.contains(&true)
    })
}

fn find_total(lines: &[String], is_total: impl Fn(&str, u64) -> bool) -> Option<TotalLine> {
    let mut others = lines.iter().filter(|line| MoveLine::read(line).is_none());
    others.find_map(|line| {
        let (index, number) = numbers(line).enumerate().find(|(_, number)| {
            (number.value).is_some_and(|value| is_total(&line[..number.start], value))
        })?;
        Some(TotalLine::like(line, index, number))
    })
}
