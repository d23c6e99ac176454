//! Wrong answers to the yes-or-no questions.

use arbiter_reference::Position;
use arbiter_types::{CastlingRights, Colour, EnPassantField, Rules, Setup};

use crate::probe::Diagnosis;
use crate::probes::moves::evidence::Evidence;
use crate::{Field, Kind, Rule};

pub(super) fn diagnose(evidence: &Evidence, field: Field, claimed: bool) -> Diagnosis {
    let position = evidence.position();
    let ([overlooked, unfounded], subject_matter, fact) = match field {
        Field::Threefold => return repetition(evidence, claimed),
        Field::Check => (
            [Rule::CheckOverlooked, Rule::CheckUnfounded],
            "check",
            check_fact(evidence),
        ),
        Field::Checkmate => (
            [Rule::CheckmateOverlooked, Rule::CheckmateUnfounded],
            "checkmate",
            ending_fact(evidence),
        ),
        Field::Stalemate => (
            [Rule::StalemateOverlooked, Rule::StalemateUnfounded],
            "stalemate",
            ending_fact(evidence),
        ),
        Field::Insufficient => {
            let fact = if claimed {
                "a mate is possible with these pieces"
            } else {
                "neither side can mate with these pieces"
            };
            (
                [
                    Rule::InsufficientMaterialOverlooked,
                    Rule::InsufficientMaterialUnfounded,
                ],
                "insufficient material",
                fact.to_owned(),
            )
        }
        _ => {
            let plies = position.halfmove_clock();
            let fact = format!(
                "{plies} plies have passed with no capture or pawn move, and the rule needs 100"
            );
            (
                [Rule::MoveRuleOverlooked, Rule::MoveRuleUnfounded],
                "the fifty-move rule",
                fact,
            )
        }
    };
    let (rule, verb, link) = if claimed {
        (unfounded, "reports", "but")
    } else {
        (overlooked, "does not report", "although")
    };
    let summary = format!("The subject {verb} {subject_matter}, {link} {fact}.");
    let diagnosis = Diagnosis::new(rule, Kind::WrongStatus, summary);
    // One mix-up of mate with stalemate makes both fields wrong.
    match (field, claimed) {
        (Field::Stalemate, true) if position.is_checkmate() => {
            diagnosis.or(&[Rule::CheckmateOverlooked])
        }
        (Field::Stalemate, false) => diagnosis.or(&[Rule::CheckmateUnfounded]),
        _ => diagnosis,
    }
}

fn check_fact(evidence: &Evidence) -> String {
    let position = evidence.position();
    let king = position.king(position.side_to_move());
    let after = evidence
        .last_move()
        .map(|(before, played)| format!(" after {}", evidence.in_words(before, played)));
    let after = after.unwrap_or_default();
    match position.checkers().next() {
        Some(checker) => format!("{checker} attacks the king on {king}{after}"),
        None => format!("nothing attacks the king on {king}{after}"),
    }
}

fn ending_fact(evidence: &Evidence) -> String {
    let position = evidence.position();
    let player = position.side_to_move();
    match position.legal_moves().first() {
        Some(&legal) => format!("{player} has {}", evidence.in_words(position, legal)),
        None if position.is_check() => format!("{player} has no legal move and is in check"),
        None => format!("{player} has no legal move and is not in check"),
    }
}

/// Finds the mistaken idea of "the same position" that would give the subject's answer.
fn repetition(evidence: &Evidence, claimed: bool) -> Diagnosis {
    let count = |view: View| {
        let last = view(evidence.position());
        evidence
            .line
            .iter()
            .filter(|&earlier| view(earlier) == last)
            .count()
    };
    let occurrences = count(by_the_laws);
    let general = if claimed {
        Rule::RepetitionUnfounded
    } else {
        Rule::RepetitionOverlooked
    };
    let mistakes: &[(View, Rule, &str)] = if claimed {
        &[
            (
                without_rights,
                Rule::RepetitionCastlingRights,
                "positions with different castling rights are not the same",
            ),
            (
                without_en_passant,
                Rule::RepetitionEnPassant,
                "a position in which en passant is legal differs from one in which it is not",
            ),
            (
                without_turn,
                Rule::RepetitionSideToMove,
                "positions with different players to move are not the same",
            ),
        ]
    } else {
        &[(
            with_any_en_passant,
            Rule::RepetitionUnusableEnPassant,
            "an en passant square counts only if the capture is legal",
        )]
    };
    let mistake = mistakes
        .iter()
        .find(|&&(view, ..)| (count(view) >= 3) == claimed);
    let verb = if claimed {
        "reports"
    } else {
        "does not report"
    };
    let fact = format!(
        "The subject {verb} a threefold repetition at occurrence {occurrences} of the position"
    );
    match mistake {
        Some(&(_, rule, why)) => Diagnosis::new(rule, Kind::WrongStatus, format!("{fact}: {why}.")),
        None => Diagnosis::new(general, Kind::WrongStatus, format!("{fact}.")),
    }
}

/// What is compared to decide whether two positions are the same.
type View = fn(&Position) -> Setup;

fn with_any_en_passant(position: &Position) -> Setup {
    Setup {
        halfmove_clock: 0,
        fullmove_number: 1,
        ..position.to_setup(EnPassantField::Always)
    }
}

fn by_the_laws(position: &Position) -> Setup {
    let en_passant = position.to_setup(EnPassantField::WhenLegal).en_passant;
    Setup {
        en_passant,
        ..with_any_en_passant(position)
    }
}

fn without_rights(position: &Position) -> Setup {
    Setup {
        castling: CastlingRights::NONE,
        ..by_the_laws(position)
    }
}

fn without_en_passant(position: &Position) -> Setup {
    Setup {
        en_passant: None,
        ..by_the_laws(position)
    }
}

fn without_turn(position: &Position) -> Setup {
    Setup {
        side_to_move: Colour::White,
        ..by_the_laws(position)
    }
}
