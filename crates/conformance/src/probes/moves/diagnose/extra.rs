//! Moves that should not be in the list.

use arbiter_reference::IllegalMove;
use arbiter_types::{EnPassantField, Excerpt, Move, Rules, UciMove, Variant};

use super::missing::pinner;
use crate::probe::Diagnosis;
use crate::probes::moves::evidence::{Evidence, rule_against};
use crate::{Kind, Rule};

/// An illegal move is named by the reference's reason for refusing it.
pub(super) fn illegal(evidence: &Evidence, uci: UciMove) -> Diagnosis {
    let position = evidence.position();
    let refusal = evidence.refusal(uci).expect("an extra move is illegal");
    let as_standard = uci.to_move(position, Variant::Standard);
    if evidence.question.case.variant.is_chess960()
        && as_standard.is_castling()
        && !evidence.read(uci).is_castling()
    {
        let summary = format!(
            "The subject lists {uci}, but in Chess960 castling is written as the king taking its rook."
        );
        return Diagnosis::new(Rule::CastlingChess960Notation, Kind::ExtraMove, summary);
    }
    let refusal = lost_right(evidence, uci).unwrap_or(refusal);
    let summary = format!("The subject allows {uci}, but {refusal}.");
    let may_be: &[Rule] = match refusal {
        IllegalMove::EnPassantExposesKing { .. } if pinner(position, uci.from).is_some() => {
            &[Rule::PinExposesKing]
        }
        IllegalMove::LeavesKingInCheck { .. } if position.is_en_passant(evidence.read(uci)) => {
            &[Rule::EnPassantExposesKing]
        }
        IllegalMove::CapturesKing { .. } | IllegalMove::OwnPieceOnTarget { .. } => &[
            Rule::MovementJump,
            Rule::MovementPawn,
            Rule::MovementKnight,
            Rule::MovementBishop,
            Rule::MovementRook,
            Rule::MovementKing,
            Rule::PawnBlocked,
            Rule::PawnDoubleStepBlocked,
        ],
        _ => &[],
    };
    Diagnosis::new(rule_against(refusal), Kind::ExtraMove, summary).or(may_be)
}

/// A king move to the square of a rook that has lost its right in this game is meant as castling,
/// though with the king or the rook gone it no longer reads so.
fn lost_right(evidence: &Evidence, uci: UciMove) -> Option<IllegalMove> {
    let position = evidence.position();
    let colour = position.side_to_move();
    let mut rights = evidence.question.case.setup.castling.of(colour);
    let is_gone = !position
        .to_setup(EnPassantField::Always)
        .castling
        .contains(uci.to);
    let is_meant =
        is_gone && uci.from == position.king(colour) && rights.any(|rook| rook == uci.to);
    is_meant.then_some(IllegalMove::CastlingRightLost {
        colour,
        rook: uci.to,
    })
}

pub(super) fn duplicate(evidence: &Evidence, legal: Move) -> Diagnosis {
    let words = evidence.in_words(evidence.position(), legal);
    let summary = format!("The subject lists {words} more than once.");
    Diagnosis::new(Rule::MovesDuplicate, Kind::DuplicateMove, summary)
}

pub(super) fn unreadable(text: &str) -> Diagnosis {
    let summary = format!(
        "The subject lists {}, which is not a move in UCI.",
        Excerpt::new(text)
    );
    Diagnosis::new(Rule::MovesNotation, Kind::ExtraMove, summary)
}
