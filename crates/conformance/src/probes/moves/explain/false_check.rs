//! A subject that sees an attack where there is none, and so lists only answers to a check.

use arbiter_reference::Position;
use arbiter_types::{EnPassantField, Move, Rules, Square};

use super::twin::{ask_with_more_pieces, line_between};
use crate::probe::{Connection, Diagnosis, castling_ends};
use crate::probes::moves::evidence::{Evidence, Symptom};
use crate::{Kind, Rule, SubjectError};

/// The king is put on each square that the subject may take to be attacked, with pieces beside it
/// that would be free to move.
pub(super) fn explain(
    connection: &mut Connection<'_>,
    evidence: &Evidence,
    symptom: Symptom,
    usual: &Diagnosis,
) -> Result<Option<Diagnosis>, SubjectError> {
    let position = evidence.position();
    let is_open = usual.kind == Kind::MissingMove && connection.capabilities.loads_fen;
    if !is_open || !evidence.moves().is_empty() {
        return Ok(None);
    }
    let king = position.king(position.side_to_move());
    let suspects = match symptom {
        Symptom::Missing(legal) => vec![legal],
        _ => position.legal_moves(),
    };
    let of_king = suspects.into_iter().filter(|legal| legal.from == king);
    let own = (!position.is_check()).then_some(king);
    for square in own.into_iter().chain(of_king.flat_map(route)) {
        let mut setup = position.to_setup(EnPassantField::Always);
        if square != king {
            setup.board[square] = setup.board[king].take();
            (setup.castling, setup.en_passant) = (Default::default(), None);
        }
        let twin = ask_with_more_pieces(connection, evidence, setup)?;
        if !twin.is_some_and(|twin| has_only_answers_to_check(&twin)) {
            continue;
        }
        let (belief, there) = match square == king {
            true => (format!("the king on {king} were in check"), ""),
            false => (format!("{square} were attacked"), "the king there and "),
        };
        let summary = format!(
            "The subject behaves as if {belief}, which it is not: with {there}more pieces that \
             could move, it has only such moves as would answer a check. {}",
            usual.summary
        );
        let mut diagnosis = Diagnosis::new(Rule::CheckUnfounded, Kind::MissingMove, summary);
        (diagnosis.may_be).push((Rule::CheckUnfounded, Kind::WrongStatus));
        return Ok(Some(diagnosis));
    }
    Ok(None)
}

/// The squares that a king crosses or reaches.
fn route(legal: Move) -> Vec<Square> {
    let end = castling_ends(legal).map_or(legal.to, |[king, _]| king);
    [line_between(legal.from, end).unwrap_or_default(), vec![end]].concat()
}

/// Whether the king moves, and the other pieces at most capture one piece or block its line.
fn has_only_answers_to_check(twin: &Evidence) -> bool {
    let position: &Position = twin.position();
    let (colour, claimed) = (position.side_to_move(), twin.moves_claimed().unwrap_or(0));
    let king = position.king(colour);
    let (steps, others): (Vec<Move>, Vec<Move>) =
        (position.legal_moves().into_iter()).partition(|legal| legal.from == king);
    if position.is_check() || claimed == 0 {
        return false;
    } else if twin.is_only_a_total() {
        return claimed <= steps.len();
    }
    let mut enemies = (position.board().pieces()).filter(|(_, piece)| piece.colour != colour);
    steps.iter().any(|&step| !twin.omits(step))
        && enemies.any(|(checker, _)| {
            let line = line_between(king, checker).unwrap_or_default();
            let is_answer = |it: &Move| it.to == checker || line.contains(&it.to);
            others.iter().all(|it| is_answer(it) || twin.omits(*it))
        })
}
