//! Whether a mating net fits inside the squares that the pieces can reach.
//!
//! In any mate one piece gives check, and each square beside the king is attacked or holds one of
//! the king's own pieces. Every piece stands on one square only. The test asks no more than that:
//! it forgets that the check might be answered, and that loose pieces obstruct each other.

use arbiter_types::{Colour, PieceKind, Square};

use super::reach::Unit;
use crate::squares::{self, Squares, bit};

/// After this many steps on one square, the net is assumed to fit.
const MOST_STEPS: u32 = 4_000;

/// One thing that a unit can do for the net, from a single square.
#[derive(Clone, Copy, Debug)]
struct NetDuty {
    /// The unit's place in the list, as a bit.
    unit: u128,
    covers: Squares,
}

/// The pieces that a net could be made of.
#[derive(Clone, Copy, Debug)]
pub(crate) struct NetPieces<'a> {
    pub winner: Colour,
    /// At most 128 units. The loser's king is ignored, if it is among them.
    pub units: &'a [Unit],
    /// Squares that are certainly occupied.
    pub walls: Squares,
    /// Squares that the loser's king certainly cannot enter.
    pub closed: Squares,
}

/// Scratch space for the test.
#[derive(Clone, Debug, Default)]
pub(crate) struct Net {
    tasks: Vec<NetDuty>,
}

impl Net {
    /// False only if the loser's king cannot be mated on `king`.
    pub fn may_fit(&mut self, pieces: NetPieces, king: Square) -> bool {
        let flights = squares::king_steps(bit(king)) & !pieces.closed;
        let needed = flights | bit(king);
        // A line through the king still attacks the square behind it.
        let walls = pieces.walls & !bit(king);

        self.tasks.clear();
        for (index, unit) in pieces.units.iter().enumerate() {
            if unit.piece.colour == pieces.winner {
                self.add_attacks(1 << index, unit, king, needed, walls);
            }
        }
        if !self
            .tasks
            .iter()
            .any(|task| squares::contains(task.covers, king))
        {
            return false;
        }
        for (index, unit) in pieces.units.iter().enumerate() {
            if unit.piece.colour != pieces.winner && unit.piece.kind != PieceKind::King {
                let blocks = squares::each(unit.anywhere() & flights);
                self.tasks.extend(blocks.map(|square| NetDuty {
                    unit: 1 << index,
                    covers: bit(square),
                }));
            }
        }
        let coverable = self.tasks.iter().fold(0, |all, task| all | task.covers);
        coverable == needed && self.can_cover(needed, 0, &mut 0)
    }

    fn add_attacks(
        &mut self,
        id: u128,
        unit: &Unit,
        king: Square,
        needed: Squares,
        walls: Squares,
    ) {
        let first = self.tasks.len();
        for (piece, mut stands) in unit.forms() {
            stands &= !bit(king);
            if piece.kind == PieceKind::King {
                stands &= !squares::king_steps(bit(king));
            }
            for from in squares::each(stands) {
                let covers = squares::attacks(piece, from, walls) & needed;
                let known = &mut self.tasks[first..];
                if covers == 0 || known.iter().any(|task| covers & !task.covers == 0) {
                    continue;
                }
                match known.iter_mut().find(|task| task.covers & !covers == 0) {
                    Some(weaker) => weaker.covers = covers,
                    None => self.tasks.push(NetDuty { unit: id, covers }),
                }
            }
        }
    }

    /// Some unit must cover the first of the squares, so trying each in turn misses nothing.
    fn can_cover(&self, needed: Squares, busy: u128, steps: &mut u32) -> bool {
        *steps += 1;
        if needed == 0 || *steps > MOST_STEPS {
            return true;
        }
        let first = bit(squares::first(needed));
        self.tasks.iter().any(|task| {
            task.covers & first != 0
                && task.unit & busy == 0
                && self.can_cover(needed & !task.covers, busy | task.unit, steps)
        })
    }
}
