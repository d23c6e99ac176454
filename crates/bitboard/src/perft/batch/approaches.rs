//! From where a piece could attack a king, or a square that it may move to.

use arbiter_types::Square;

use super::axis::{DIAGONAL, FILE, RANK};
use crate::Bitboard;

/// A piece outside its set is no threat, even on an empty board.
#[derive(Clone, Copy)]
pub(super) struct Approaches {
    /// By a rank, a file, a diagonal and an antidiagonal.
    lines: [Bitboard; 4],
    pub knight: Bitboard,
}

impl Approaches {
    #[inline(always)]
    pub fn to(king: Square, may_castle: bool) -> &'static Self {
        &APPROACHES[king.index()][usize::from(may_castle)]
    }

    /// For a slider on the axis with this step.
    #[inline(always)]
    pub fn along(&self, step: i32) -> Bitboard {
        match step {
            RANK => self.lines[0],
            FILE => self.lines[1],
            DIAGONAL => self.lines[2],
            _ => self.lines[3],
        }
    }
}

static APPROACHES: [[Approaches; 2]; 64] = {
    let mut table = [[approaches(0, false); 2]; 64];
    let mut king = 0;
    while king < 64 {
        table[king as usize] = [approaches(king, false), approaches(king, true)];
        king += 1;
    }
    table
};

const fn approaches(king: i32, may_castle: bool) -> Approaches {
    let (mut lines, mut knight) = ([Bitboard::EMPTY; 4], Bitboard::EMPTY);
    let mut target = 0;
    while target < 64 {
        let (files, ranks) = (target % 8 - king % 8, target / 8 - king / 8);
        // Castling ends on the c- or the g-file, so the route adds no square beyond those.
        let is_on_route = may_castle && ranks == 0 && matches!(target % 8, 2..=6);
        if is_on_route || files.abs() <= 1 && ranks.abs() <= 1 {
            let square = Square::from_index(target as usize);
            let through = crate::attacks::lines_through(square);
            let mut axis = 0;
            while axis < 4 {
                lines[axis].0 |= through[axis].0;
                axis += 1;
            }
            knight.0 |= crate::attacks::knight(square).0;
        }
        target += 1;
    }
    Approaches { lines, knight }
}
