//! Counting legal moves without listing them.

use arbiter_types::{PieceKind, Square};

use super::{MoveSink, generate};
use crate::Bitboard;
use crate::board::Board;
use crate::castling::Castling;
use crate::side::Side;

#[inline(always)]
pub(crate) fn count_moves<Us: Side>(board: &Board) -> u32 {
    let mut counter = MoveCounter(0);
    generate::<Us>(board, &mut counter);
    counter.0
}

struct MoveCounter(u32);

impl MoveSink for MoveCounter {
    #[inline(always)]
    fn piece_moves(&mut self, _: PieceKind, _: Square, targets: Bitboard) {
        self.0 += targets.len();
    }

    #[inline(always)]
    fn pawn_moves(&mut self, _: i32, targets: Bitboard) {
        self.0 += targets.len();
    }

    #[inline(always)]
    fn double_steps(&mut self, _: i32, targets: Bitboard) {
        self.0 += targets.len();
    }

    #[inline(always)]
    fn promotions(&mut self, _: i32, targets: Bitboard) {
        self.0 += 4 * targets.len();
    }

    #[inline(always)]
    fn en_passant(&mut self, _: Square, _: Square) {
        self.0 += 1;
    }

    #[inline(always)]
    fn castling(&mut self, _: Castling) {
        self.0 += 1;
    }
}
