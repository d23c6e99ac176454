//! A piece that has no moves at all, whatever they would be.

use arbiter_reference::Position;
use arbiter_types::{EnPassantField, Move, PieceKind, Rules, Square};

use super::twin::ask_with_more_pieces;
use crate::probe::{Connection, Diagnosis};
use crate::probes::moves::diagnose::pinner;
use crate::probes::moves::evidence::{Evidence, Symptom};
use crate::{Kind, Rule, SubjectError};

/// The piece must be idle while others move, so some are added if none does. One with a single
/// square to go to is exchanged for a knight there, since only that move may be missing.
pub(super) fn explain(
    connection: &mut Connection<'_>,
    evidence: &Evidence,
    symptom: Symptom,
    usual: &Diagnosis,
) -> Result<Option<Diagnosis>, SubjectError> {
    let position = evidence.position();
    let Symptom::Missing(legal @ Move { from, .. }) = symptom else {
        return Ok(None);
    };
    let is_open = usual.kind == Kind::MissingMove
        && connection.capabilities.loads_fen
        && evidence.moves().is_empty()
        && !position.is_check()
        && pinner(position, from).is_none()
        && omits_all_from(evidence, from);
    let Some(piece) = position.piece_at(from).filter(|_| is_open) else {
        return Ok(None);
    };
    let is_lone_move = moves_from(evidence, from).all(|it| it.to == legal.to);
    let words = evidence.in_words(position, legal);
    if is_lone_move || evidence.moves_claimed() == Some(0) {
        let mut setup = position.to_setup(EnPassantField::Always);
        setup.halfmove_clock = 0;
        if is_lone_move && piece.kind != PieceKind::King {
            setup.castling.remove(from);
            // The new piece must not attack the other king.
            for kind in [PieceKind::Knight, PieceKind::Rook] {
                setup.board[from] = Some(kind.of(piece.colour));
                if Position::from_setup(&setup).is_ok() {
                    break;
                }
            }
        }
        let twin = ask_with_more_pieces(connection, evidence, setup)?;
        let Some(twin) = twin.filter(|twin| omits_all_from(twin, from)) else {
            return Ok(None);
        };
        if twin.moves_claimed() == Some(0) {
            let summary = format!(
                "The subject omits {words}, which is legal: it lists no moves at all, here or \
                 with more pieces."
            );
            let diagnosis = Diagnosis::new(Rule::MovesNone, Kind::MissingMove, summary);
            return Ok((evidence.moves_claimed() == Some(0)).then_some(diagnosis));
        }
    }
    let summary = format!("The subject lists no move of the {piece} on {from}, such as {words}.");
    let mut diagnosis = Diagnosis::new(Rule::MovesPieceOmitted, Kind::MissingMove, summary);
    // A piece that was lost in loading has no moves either.
    diagnosis.may_be.push((Rule::FenPlacement, Kind::WrongLoad));
    // A fault in how such pieces move may leave one of them nothing.
    Ok(Some(diagnosis.or(&[usual.rule]).or(usual.rule.broader())))
}

fn moves_from(evidence: &Evidence, from: Square) -> impl Iterator<Item = Move> {
    let legal = evidence.position().legal_moves().into_iter();
    legal.filter(move |legal| legal.from == from)
}

fn omits_all_from(evidence: &Evidence, from: Square) -> bool {
    moves_from(evidence, from).next().is_some()
        && moves_from(evidence, from).all(|legal| evidence.omits(legal))
}
