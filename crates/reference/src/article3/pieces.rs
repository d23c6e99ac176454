//! Articles 3.1 to 3.6 and 3.8.1: how the pieces move and attack.

use arbiter_types::{Board, Colour, PieceKind, Square};

use super::{IllegalMove, pawn};
use crate::Placed;

/// Article 3.1: no piece moves onto one of its own colour.
/// Article 1.4.1: a king is never captured.
#[inline(always)]
pub(super) fn require_free_target(
    board: &Board,
    mover: Placed,
    to: Square,
) -> Result<(), IllegalMove> {
    match Placed::on(board, to) {
        Some(_) if to == mover.square => Err(IllegalMove::StaysPut { mover }),
        Some(occupant) if occupant.piece.colour == mover.piece.colour => {
            Err(IllegalMove::OwnPieceOnTarget { mover, occupant })
        }
        Some(king) if king.piece.kind == PieceKind::King => Err(IllegalMove::CapturesKing { king }),
        _ => Ok(()),
    }
}

/// Whether a piece attacks another square, which for all but a pawn is also where it may move.
/// Article 3.1.3: a pinned piece still attacks, so its own king plays no part here.
#[inline(always)]
pub(super) fn require_attack(board: &Board, mover: Placed, to: Square) -> Result<(), IllegalMove> {
    if !has_shape_of_attack(mover, to) {
        return Err(IllegalMove::WrongShape { mover, to });
    }
    if mover.piece.kind == PieceKind::Knight {
        return Ok(());
    }
    // Article 3.5: the bishop, the rook and the queen do not jump.
    match between(mover.square, to).find_map(|square| Placed::on(board, square)) {
        Some(obstacle) => Err(IllegalMove::Jumps { mover, obstacle }),
        None => Ok(()),
    }
}

/// Whether a piece would attack a square if the board were otherwise empty.
#[inline(always)]
pub(super) fn has_shape_of_attack(mover: Placed, to: Square) -> bool {
    let (files, ranks) = displacement(mover.square, to);
    let is_diagonal = files.abs() == ranks.abs();
    let is_straight = files == 0 || ranks == 0;
    match mover.piece.kind {
        // Article 3.2: along a diagonal.
        PieceKind::Bishop => is_diagonal,
        // Article 3.3: along a file or a rank.
        PieceKind::Rook => is_straight,
        // Article 3.4: along a file, a rank or a diagonal.
        PieceKind::Queen => is_straight || is_diagonal,
        // Article 3.6: to a nearest square that is on no such line, whatever stands between.
        PieceKind::Knight => matches!((files.abs(), ranks.abs()), (1, 2) | (2, 1)),
        // Article 3.7.3: to the square diagonally in front.
        PieceKind::Pawn => files.abs() == 1 && ranks == pawn::forward(mover.piece.colour),
        // Article 3.8.1: to an adjoining square.
        PieceKind::King => files.abs() <= 1 && ranks.abs() <= 1,
    }
}

/// The pieces of one colour that attack a square, whatever stands on it.
pub(super) fn attackers(
    board: &Board,
    square: Square,
    by: Colour,
) -> impl Iterator<Item = Placed> + '_ {
    Placed::all(board, by)
        .filter(move |&attacker| has_shape_of_attack(attacker, square))
        .filter(move |&attacker| {
            attacker.square != square && require_attack(board, attacker, square).is_ok()
        })
}

/// How many files towards h, and ranks towards the eighth, `to` lies from `from`.
pub(super) fn displacement(from: Square, to: Square) -> (i32, i32) {
    (
        to.file() as i32 - from.file() as i32,
        to.rank() as i32 - from.rank() as i32,
    )
}

/// The squares between two that share a line, in order, without either end.
pub(super) fn between(from: Square, to: Square) -> impl Iterator<Item = Square> {
    let (files, ranks) = displacement(from, to);
    let distance = files.abs().max(ranks.abs());
    (1..distance)
        .filter_map(move |steps| from.offset(steps * files.signum(), steps * ranks.signum()))
}
