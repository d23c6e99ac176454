//! Naming the rule that a symptom breaks.
//!
//! A name is read from the case alone, so it is only as good as the case is small: whatever
//! shrinking has left on the board is taken to matter.

mod extra;
mod features;
mod missing;
mod position;
mod san;
mod status;
mod tally;
mod unanswered;

use arbiter_reference::Position;
use arbiter_types::{Move, PieceKind, Rules};

pub(crate) use features::Features;
pub(crate) use san::SanFlaw;

use crate::compare::{Difference, Part};
use crate::evidence::{Evidence, Symptom};
use crate::habits::Habits;
use crate::{Convention, Failure, Field, Kind};

/// A game that cannot be cut below this many plies is faulty for its length.
pub(crate) const LONG_GAME: usize = 100;
/// The same for a subject that loads no FEN, whose games are much harder to cut.
const LONG_GAME_FROM_THE_START: usize = 250;

/// The name of a fault, and a sentence about it.
#[derive(Clone, Debug)]
pub(crate) struct Diagnosis {
    pub rule: String,
    pub kind: Kind,
    pub article: &'static str,
    pub summary: String,
    /// Rules and kinds of which this is a special case. If the subject has one of those faults,
    /// this is taken to be the same bug.
    pub broader: Vec<(String, Kind)>,
}

impl Diagnosis {
    fn new(rule: impl Into<String>, kind: Kind, article: &'static str, summary: String) -> Self {
        Self {
            rule: rule.into(),
            kind,
            article,
            summary,
            broader: Vec::new(),
        }
    }

    /// Marks it as a special case of other rules, with the same kind.
    fn within(mut self, rules: &[&str]) -> Self {
        let others = rules.iter().filter(|&&rule| rule != self.rule);
        self.broader
            .extend(others.map(|&rule| (rule.to_owned(), self.kind)));
        self
    }

    /// Renames a fault that shows with an en passant square loaded, and not with one played.
    pub fn in_loading_en_passant(self) -> Self {
        let summary = format!(
            "The subject loses or misreads the en passant square when it loads a FEN; it is right \
             when the double step is played. {}",
            self.summary
        );
        Self::new("fen/en-passant", Kind::WrongLoad, "3.7.3.1", summary)
    }

    /// Renames a fault that a fresh subject shows only after other requests.
    pub fn after_earlier_requests(self) -> Self {
        let circumstance =
            "Requests should stand alone, but this goes wrong only after earlier ones.";
        self.caused_by("state/earlier-requests", "protocol", circumstance)
    }

    /// Renames a fault that a fresh subject would not show again.
    pub fn unrepeatable(self) -> Self {
        self.caused_by(
            "state/unrepeatable",
            "protocol",
            "This was seen, but would not repeat.",
        )
    }

    /// Renames a fault whose cause is not in the position. Its wrong answers may be of any sort,
    /// so they count as one kind.
    fn caused_by(self, rule: &str, article: &'static str, circumstance: &str) -> Self {
        let kind = match self.kind {
            Kind::Crash | Kind::Hang | Kind::Garbage | Kind::Flood => self.kind,
            _ => Kind::WrongAnswer,
        };
        Self::new(
            rule,
            kind,
            article,
            format!("{circumstance} {}", self.summary),
        )
    }
}

/// Names a symptom that the evidence shows.
pub(crate) fn diagnose(evidence: &Evidence, symptom: Symptom, habits: &Habits) -> Diagnosis {
    if evidence.is_of_initial_position_instead() {
        return position::ignored_fen();
    }
    let mut diagnosis = describe(evidence, first_showing(evidence, symptom), habits);
    let plies = evidence.moves().len();
    let limit = if habits.loads_fen {
        LONG_GAME
    } else {
        LONG_GAME_FROM_THE_START
    };
    let counts_plies = matches!(symptom, Symptom::Status(Field::Fifty | Field::Threefold, _));
    if plies >= limit && !counts_plies {
        let usual = (diagnosis.rule.clone(), diagnosis.kind);
        let circumstance = format!("The subject goes wrong in a game of {plies} plies.");
        diagnosis = describe_plainly(evidence, symptom, habits).caused_by(
            "history/long-game",
            "3.10",
            &circumstance,
        );
        // Shrinking may have run out before it could cut an ordinary fault's game.
        diagnosis.broader.push(usual);
    } else if !matches!(
        symptom,
        Symptom::Position(Part::HalfmoveClock | Part::MoveNumber)
    ) {
        diagnosis
            .summary
            .push_str(&remaining_counter(evidence, symptom));
    }
    diagnosis
}

/// Says what is wrong and draws no conclusion, for a case that could not be shrunk.
pub(crate) fn describe_plainly(
    evidence: &Evidence,
    symptom: Symptom,
    habits: &Habits,
) -> Diagnosis {
    let habits = Habits {
        loads_fen: false,
        ..*habits
    };
    let mut diagnosis = describe(evidence, first_showing(evidence, symptom), &habits);
    if symptom.is_silence() || symptom == Symptom::Count {
        diagnosis.summary = format!("The subject {}.", unanswered::deed(diagnosis.kind));
    }
    diagnosis
}

fn first_showing(evidence: &Evidence, symptom: Symptom) -> &Difference {
    let mut differences = evidence.showing(symptom);
    differences.next().expect("the symptom is in the evidence")
}

fn describe(evidence: &Evidence, difference: &Difference, habits: &Habits) -> Diagnosis {
    match *difference {
        Difference::Unreadable(ref text) => extra::unreadable(text),
        Difference::Duplicate(legal) => {
            let mut diagnosis = extra::duplicate(evidence, legal);
            diagnosis
                .broader
                .extend(position::stale_right(evidence, legal, Kind::DuplicateMove));
            diagnosis
        }
        Difference::Extra(uci) => {
            let diagnosis = extra::illegal(evidence, uci);
            position::blame_playing(evidence, evidence.read(uci), diagnosis, habits)
        }
        Difference::Missing(legal) => {
            let diagnosis = missing::diagnose(evidence, legal, habits);
            position::blame_playing(evidence, legal, diagnosis, habits)
        }
        Difference::Tally(ordering) => tally::diagnose(evidence, ordering, habits),
        Difference::Position(part) => position::diagnose(evidence, part),
        Difference::Status(field, claimed) => status::diagnose(evidence, field, claimed),
        Difference::San(legal, ref written) => san::diagnose(evidence, legal, written),
        Difference::Count(first) => unanswered::wrong_count(evidence, first),
        Difference::Refusal => unanswered::silence(evidence, Kind::Refusal),
        Difference::Failed(failure) => unanswered::silence(evidence, kind_of(failure)),
        Difference::Convention(convention) => {
            let rule = format!("convention/{convention}");
            let diagnosis = Diagnosis::new(
                rule,
                Kind::Convention,
                "protocol",
                convention.description().into(),
            );
            match convention {
                Convention::EnPassantWhenAdjacent => {
                    diagnosis.within(&["convention/en-passant-always"])
                }
                _ => diagnosis,
            }
        }
    }
}

pub(crate) fn kind_of(failure: Failure) -> Kind {
    failure.into()
}

/// A halfmove clock that shrinking could not reset is part of the fault, and easy to overlook.
fn remaining_counter(evidence: &Evidence, symptom: Symptom) -> String {
    let is_said = matches!(symptom, Symptom::Status(Field::Fifty, _));
    match evidence.question.case.setup.halfmove_clock {
        0 => String::new(),
        _ if is_said => String::new(),
        _ => format!(
            " The halfmove clock is at {}.",
            evidence.position().halfmove_clock()
        ),
    }
}

/// What a move does, as far as the rules tell moves apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum MoveClass {
    Castling,
    EnPassant,
    Promotion,
    DoubleStep,
    Capture,
    Quiet,
}

impl MoveClass {
    /// Classifies a move by its looks, so it need not be legal.
    pub fn of(position: &impl Rules, candidate: Move) -> Self {
        let Move { from, to, .. } = candidate;
        let is_pawn = position
            .piece_at(from)
            .is_some_and(|piece| piece.kind == PieceKind::Pawn);
        match position.piece_at(to) {
            _ if candidate.is_castling() => Self::Castling,
            _ if candidate.promotion().is_some() => Self::Promotion,
            Some(_) => Self::Capture,
            None if is_pawn && from.file() != to.file() => Self::EnPassant,
            None if is_pawn && from.rank().index().abs_diff(to.rank().index()) == 2 => {
                Self::DoubleStep
            }
            None => Self::Quiet,
        }
    }
}

/// A legal move in words, such as `the en passant capture e5d6`.
fn in_words(evidence: &Evidence, position: &Position, legal: Move) -> String {
    let uci = evidence.spell(legal);
    let piece = position
        .piece_at(legal.from)
        .map_or("piece", |piece| piece.kind.name());
    match (MoveClass::of(position, legal), legal.castling_wing()) {
        (_, Some(wing)) => format!("{wing} castling ({uci})"),
        (MoveClass::EnPassant, _) => format!("the en passant capture {uci}"),
        (MoveClass::Promotion, _) => format!("the promotion {uci}"),
        (MoveClass::DoubleStep, _) => format!("the pawn's double step {uci}"),
        (MoveClass::Capture, _) => format!("the {piece}'s capture {uci}"),
        _ => format!("the {piece} move {uci}"),
    }
}
