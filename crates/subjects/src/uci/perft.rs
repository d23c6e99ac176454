//! Asking an engine for a perft, in the way that it was found to answer.

use arbiter_protocol::{Reply, Request, Support};

use super::running::{RunningEngine, is_ready};
use crate::perft_text::{Counts, MoveLine, Number, numbers};
use crate::process::Silence;

/// A perft command, and the layout of its output.
#[derive(Clone, Debug)]
pub(super) struct PerftDialect {
    /// The words before the depth.
    pub command: &'static str,
    /// What stands before each move, if moves are listed.
    pub listing: Option<Label>,
    /// The least depth at which they are: some engines count the last ply without a list.
    pub least_depth: u32,
    pub total: Option<TotalLine>,
    pub end: End,
}

/// How to tell that an answer is complete.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum End {
    /// By the `readyok` after it.
    Ready,
    /// By that and the total. An engine that counts on another thread says `readyok` at once.
    ReadyAndTotal,
}

impl PerftDialect {
    pub fn ask(
        &self,
        running: &mut RunningEngine,
        request: &Request,
        fen_import: Support,
    ) -> Result<Reply, Silence> {
        let depth = request.depth.unwrap_or(1).max(self.least_depth);
        running.send(request, fen_import, &commands(self.command, depth));
        let mut counts = self.no_counts();
        let mut has_readied = false;
        while !has_readied || (self.end == End::ReadyAndTotal && counts.total.is_none()) {
            let line = running.next_line()?;
            has_readied |= is_ready(&line);
            self.read(&line, &mut counts);
        }
        Ok(counts.into_reply(request, depth))
    }

    pub fn no_counts(&self) -> Counts {
        Counts {
            moves: self.listing.as_ref().map(|_| Vec::new()),
            total: None,
        }
    }

    /// Adds what a line says. The last total stands, as some engines print one for each depth.
    pub fn read(&self, line: &str, counts: &mut Counts) {
        if let (Some(label), Some(moves)) = (&self.listing, &mut counts.moves)
            && let Some(entry) = MoveLine::read(line).filter(|entry| label.matches(entry.lead))
        {
            moves.push((entry.text, entry.count));
        } else if let Some(total) = self.total.as_ref().and_then(|total| total.read(line)) {
            counts.total = Some(total);
        }
    }
}

pub(super) fn commands(command: &str, depth: u32) -> String {
    format!("{command} {depth}\nisready")
}

/// The letters of some text: what stays the same in a line whose numbers and padding vary.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Label(String);

impl Label {
    pub fn of(text: &str) -> Self {
        Self(letters(text).collect())
    }

    pub fn matches(&self, text: &str) -> bool {
        letters(text).eq(self.0.chars())
    }
}

fn letters(text: &str) -> impl Iterator<Item = char> + '_ {
    text.chars().filter(char::is_ascii_alphabetic)
}

/// Where the total stands.
#[derive(Clone, Debug)]
pub(super) struct TotalLine {
    label: Label,
    /// How many numbers come before it.
    index: usize,
    /// The word after it, for a line with none before. It tells `20 nodes` from `3 ms`.
    unit: Option<Label>,
}

impl TotalLine {
    /// The kind of line in which the total stands where this number does.
    pub fn like(line: &str, index: usize, number: Number) -> Self {
        let label = Label::of(&line[..number.start]);
        Self {
            unit: label.0.is_empty().then(|| Label::of(unit(line, number))),
            label,
            index,
        }
    }

    fn read(&self, line: &str) -> Option<u64> {
        let number = numbers(line).nth(self.index)?;
        let has_unit = |label: &Label| label.matches(unit(line, number));
        let is_like = self.label.matches(&line[..number.start]);
        (number.value).filter(|_| is_like && self.unit.as_ref().is_none_or(has_unit))
    }
}

/// The first word after a number.
fn unit(line: &str, number: Number) -> &str {
    let mut words = line[number.start..].split(|c: char| !c.is_ascii_alphabetic());
    words.find(|word| !word.is_empty()).unwrap_or_default()
}
