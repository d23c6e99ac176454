//! A finding of either kind, as the card that every format draws.

use arbiter_conformance::corpus::regression;
use arbiter_conformance::generate::Case;
use arbiter_conformance::report::Card;
use arbiter_protocol::FailureRecord;
use arbiter_reference::Position;
use arbiter_types::{Rules, printable};

use super::content::Entry;
use crate::history::Status;
use crate::record::{Crash, Fault, Inconclusive, case_text};

/// The JSON report has the rest of a longer input or answer.
const MOST_CHARACTERS: usize = 600;

pub fn card(fault: &Fault, replay: &str) -> Card {
    match fault {
        Fault::Subject(finding) => Card::of(finding, replay),
        Fault::Fuzz(crash) => crash_card(crash, replay),
    }
}

impl Entry {
    pub(super) fn card(&self) -> Card {
        let mut card = card(&self.fault, &self.replay);
        let history = format!("{} in {}: {}", self.id, self.target, self.history());
        card.add("Finding", &history);
        card
    }

    pub(super) fn history(&self) -> String {
        let first = self.first_night;
        let (failed, tried) = (self.last_failed_night, self.last_tried_night);
        let history = match (&self.inconclusive, self.status) {
            (Some(Inconclusive::Undecided(why)), _) => format!(
                "last failed on night {failed}, and now undecided. {}",
                printable(why)
            ),
            (Some(Inconclusive::HiddenBy(other)), _) => format!(
                "last failed on night {failed}, and now hidden by {}",
                printable(other.as_str())
            ),
            (_, Status::New) => format!("first seen on night {first}"),
            (_, Status::Regressed) => {
                format!("first seen on night {first}, fixed, and back on night {failed}")
            }
            _ if failed == tried => {
                format!("still failing on night {tried}, first seen on night {first}")
            }
            _ => format!("last failed on night {failed}, and passed on night {tried}"),
        };
        match &self.fault {
            fault if fault.is_flaky() => format!("flaky, {history}"),
            fault if fault.is_unconfirmed() => format!("unconfirmed, {history}"),
            _ => history,
        }
    }
}

fn crash_card(crash: &Crash, replay: &str) -> Card {
    let record = &crash.record;
    let mut card = Card::default();
    card.rule.clone_from(&record.rule);
    card.kind.clone_from(&record.kind);
    card.article = record.article.clone().unwrap_or_default();
    card.summary.clone_from(&record.summary);
    card.diagram = (record.position.clone()).or_else(|| position_after_moves(record));
    card.after_moves = !record.moves.is_empty();
    if let Some(fen) = &record.fen {
        let variant = if record.chess960 { " (Chess960)" } else { "" };
        card.add("FEN", &format!("{fen}{variant}"));
    }
    let input = match (&record.text, crash.input()) {
        (Some(text), _) if record.fen.is_none() => {
            Some(regression::read(text).unwrap_or(text).to_owned())
        }
        (None, Some(bytes)) => Some(format!("b\"{}\"", bytes.escape_ascii())),
        _ => None,
    };
    card.add("Moves", &shortened(&record.moves.join(" ")));
    for (label, text) in [
        ("Expected", &record.expected),
        ("Actual", &record.actual),
        ("Input", &input),
    ] {
        card.add(label, &shortened(text.as_deref().unwrap_or_default()));
    }
    if record.fen.is_none() {
        card.add("Output", &crash.output);
    }
    if crash.flaky {
        card.add("Flaky", "It did not repeat on a fresh process.");
    }
    card.add("Replay", replay);
    card
}

fn position_after_moves(record: &FailureRecord) -> Option<String> {
    let case: Case = case_text(record)?.parse().ok()?;
    Some(case.position::<Position>()?.fen(case.variant))
}

fn shortened(text: &str) -> String {
    match text.char_indices().nth(MOST_CHARACTERS) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}
