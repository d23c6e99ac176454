//! Article 3.7: the pawn.

use arbiter_types::{Colour, Move, Piece, PieceKind, Rank, Rules, Square};

use super::IllegalMove;
use super::pieces::{between, displacement};
use crate::{Placed, Position};

/// Article 3.7.3.3: what a pawn may become.
/// Article 3.7.3.4: the choice does not depend on what has been captured.
pub(super) const PROMOTION_CHOICES: [PieceKind; 4] = [
    PieceKind::Queen,
    PieceKind::Rook,
    PieceKind::Bishop,
    PieceKind::Knight,
];

/// The change of rank in one step of this side's pawns.
pub(super) fn forward(colour: Colour) -> i32 {
    match colour {
        Colour::White => 1,
        Colour::Black => -1,
    }
}

/// Whether a square is one or two ranks ahead of a pawn, and at most one file aside.
#[inline(always)]
pub(super) fn is_in_reach(pawn: Placed, to: Square) -> bool {
    let (files, ranks) = displacement(pawn.square, to);
    files.abs() <= 1 && matches!(ranks * forward(pawn.piece.colour), 1 | 2)
}

/// Articles 3.7.1 to 3.7.3: one step, two steps, or a capture.
#[inline(always)]
pub(super) fn require_pawn_move(
    position: &Position,
    pawn: Placed,
    to: Square,
) -> Result<(), IllegalMove> {
    let (files, ranks) = displacement(pawn.square, to);
    match (files.abs(), ranks * forward(pawn.piece.colour)) {
        (0, 1) => require_step(position, pawn, to),
        (0, 2) => require_double_step(position, pawn, to),
        (1, 1) => require_victim(position, pawn, to),
        _ => Err(IllegalMove::WrongShape { mover: pawn, to }),
    }
}

/// Article 3.7.1: a pawn steps forward only onto an empty square.
fn require_step(position: &Position, pawn: Placed, to: Square) -> Result<(), IllegalMove> {
    match Placed::on(position.board(), to) {
        Some(obstacle) => Err(IllegalMove::PawnBlocked { pawn, obstacle }),
        None => Ok(()),
    }
}

/// Article 3.7.2: on its first move it may advance two squares, if both are empty.
fn require_double_step(position: &Position, pawn: Placed, to: Square) -> Result<(), IllegalMove> {
    if pawn.square.rank() != Rank::Second.relative_to(pawn.piece.colour) {
        return Err(IllegalMove::DoubleStepAfterFirstMove { pawn });
    }
    for square in between(pawn.square, to).chain([to]) {
        if let Some(obstacle) = Placed::on(position.board(), square) {
            return Err(IllegalMove::DoubleStepBlocked { pawn, obstacle });
        }
    }
    Ok(())
}

/// Article 3.7.3: it moves diagonally only to capture.
/// Article 3.7.3.1: it may capture a pawn that has advanced two squares past it.
/// Article 3.7.3.2: but only on the very next move.
fn require_victim(position: &Position, pawn: Placed, to: Square) -> Result<(), IllegalMove> {
    if position.piece_at(to).is_some() || position.setup.en_passant == Some(to) {
        return Ok(());
    }
    let colour = pawn.piece.colour;
    let beside = Square::new(to.file(), pawn.square.rank());
    if beside.rank() == Rank::Fifth.relative_to(colour)
        && position.piece_at(beside) == Some(PieceKind::Pawn.of(colour.opponent()))
    {
        return Err(IllegalMove::EnPassantExpired { victim: beside });
    }
    Err(IllegalMove::NothingToCapture { pawn, to })
}

/// Article 3.7.3.3: a pawn is promoted on reaching the rank furthest from its start.
pub(super) fn must_promote(piece: Piece, to: Square) -> bool {
    piece.kind == PieceKind::Pawn && to.rank() == Rank::Eighth.relative_to(piece.colour)
}

/// Article 3.7.3.3: that promotion is compulsory and part of the move, and there is no other.
pub(super) fn require_promotion(mover: Placed, candidate: Move) -> Result<(), IllegalMove> {
    let square = candidate.to;
    match (must_promote(mover.piece, square), candidate.promotion()) {
        (true, None) => Err(IllegalMove::PromotionMissing { square }),
        (true, Some(PieceKind::King)) => Err(IllegalMove::PromotionToKing { square }),
        (true, Some(PieceKind::Pawn)) => Err(IllegalMove::PromotionToPawn { square }),
        (false, Some(_)) => Err(IllegalMove::PromotionNotDue { mover, square }),
        (true, Some(_)) | (false, None) => Ok(()),
    }
}

/// Article 3.7.3.1: the moves onto the en passant square by pawns beside the one that crossed it,
/// whether or not their king would be safe.
pub(crate) fn en_passant_attempts(position: &Position) -> Vec<Move> {
    let colour = position.side_to_move();
    let mut attempts = Vec::new();
    if let Some(crossed) = position.setup.en_passant {
        for files in [-1, 1] {
            if let Some(from) = crossed.offset(files, -forward(colour))
                && position.piece_at(from) == Some(PieceKind::Pawn.of(colour))
            {
                attempts.push(Move::new(from, crossed));
            }
        }
    }
    attempts
}

/// Whether one of those moves is legal.
pub(crate) fn can_capture_en_passant(position: &Position) -> bool {
    en_passant_attempts(position)
        .into_iter()
        .any(|attempt| position.is_legal(attempt))
}
