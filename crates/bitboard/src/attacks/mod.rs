//! The squares that each kind of piece attacks, and the lines between squares.
//!
//! A slider attacks up to and including the first occupied square in each direction, whoever
//! stands there. Whether its own square counts as occupied makes no difference.

mod tables;

use arbiter_types::{Colour, Piece, PieceKind, Square};

use crate::Bitboard;
use crate::side::{Side, with_side};
use tables::{BETWEEN, FILES_REACHED, RANKS_REACHED, SURROUNDINGS, file_occupants, line_occupants};

/// What any of these pawns attacks.
#[inline(always)]
pub fn pawns(colour: Colour, pawns: Bitboard) -> Bitboard {
    with_side!(colour, Owner => Owner::pawn_attacks(pawns))
}

/// What a pawn attacks.
#[inline(always)]
pub fn pawn(colour: Colour, square: Square) -> Bitboard {
    pawns(colour, Bitboard::of(square))
}

/// What a knight attacks.
#[inline(always)]
pub const fn knight(square: Square) -> Bitboard {
    Bitboard(SURROUNDINGS[square.index()].knight)
}

/// What a king attacks.
#[inline(always)]
pub fn king(square: Square) -> Bitboard {
    Bitboard(SURROUNDINGS[square.index()].king)
}

/// What a bishop attacks.
#[inline(always)]
pub fn bishop(square: Square, occupied: Bitboard) -> Bitboard {
    let [_, _, diagonal, antidiagonal] = SURROUNDINGS[square.index()].lines;
    along(diagonal, square, occupied) | along(antidiagonal, square, occupied)
}

/// What a rook attacks.
#[inline(always)]
pub fn rook(square: Square, occupied: Bitboard) -> Bitboard {
    let (file, rank) = (square.index() % 8, square.index() / 8);
    let on_file = RANKS_REACHED[rank][file_occupants(occupied.0 >> file)] << file;
    along(SURROUNDINGS[square.index()].lines[0], square, occupied) | Bitboard(on_file)
}

/// What a queen attacks.
#[inline(always)]
pub fn queen(square: Square, occupied: Bitboard) -> Bitboard {
    bishop(square, occupied) | rook(square, occupied)
}

/// What any piece attacks.
#[inline(always)]
pub fn of(piece: Piece, square: Square, occupied: Bitboard) -> Bitboard {
    match piece.kind {
        PieceKind::Pawn => pawn(piece.colour, square),
        PieceKind::Knight => knight(square),
        PieceKind::Bishop => bishop(square, occupied),
        PieceKind::Rook => rook(square, occupied),
        PieceKind::Queen => queen(square, occupied),
        PieceKind::King => king(square),
    }
}

/// The squares strictly between two that share a rank, file or diagonal; otherwise none.
#[inline(always)]
pub fn between(one: Square, other: Square) -> Bitboard {
    Bitboard(BETWEEN[one.index()][other.index()])
}

/// The whole rank, file or diagonal through two different squares, or none if they share none.
#[inline(always)]
pub fn line(one: Square, other: Square) -> Bitboard {
    let mut lines = SURROUNDINGS[one.index()].lines.into_iter().map(Bitboard);
    lines
        .find(|line| line.contains(other))
        .map_or(Bitboard::EMPTY, |line| line | Bitboard::of(one))
}

/// A square's rank, file, diagonal and antidiagonal, without the square itself.
#[inline(always)]
pub(crate) const fn lines_through(square: Square) -> [Bitboard; 4] {
    let [rank, file, diagonal, antidiagonal] = SURROUNDINGS[square.index()].lines;
    [
        Bitboard(rank),
        Bitboard(file),
        Bitboard(diagonal),
        Bitboard(antidiagonal),
    ]
}

/// What a bishop attacks on an empty board.
#[inline(always)]
pub(crate) fn diagonals(square: Square) -> Bitboard {
    Bitboard(SURROUNDINGS[square.index()].bishop)
}

/// What a rook attacks on an empty board.
#[inline(always)]
pub(crate) fn orthogonals(square: Square) -> Bitboard {
    Bitboard(SURROUNDINGS[square.index()].rook)
}

/// A slider's attacks on a line through its square that has at most one square on each file.
#[inline(always)]
fn along(line: u64, square: Square, occupied: Bitboard) -> Bitboard {
    Bitboard(FILES_REACHED[square.index() % 8][line_occupants(occupied.0 & line)] & line)
}
