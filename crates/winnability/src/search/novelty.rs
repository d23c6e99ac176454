//! Which positions the explorer should visit first.
//!
//! Nearness to mate alone would keep it for ever on the wrong side of a wall. So it also counts
//! how often each piece has arrived on each square, and prefers the arrivals that are rare.

use arbiter_types::{Colour, Move, PieceKind};

use super::mate_distance::mate_distance;
use crate::army::Army;
use crate::squares;

#[derive(Debug, Default)]
pub(super) struct Novelty {
    /// How often each feature has been seen, by a hash of 16 bits.
    tallies: Vec<u8>,
}

impl Novelty {
    pub fn forget(&mut self) {
        self.tallies.clear();
        self.tallies.resize(1 << 16, 0);
    }

    /// Three priorities for a new position, from the greediest to the most curious. Its arrival is
    /// counted among those with the same distance to mate, the same pawns, and the same losing king.
    pub fn priorities(&mut self, army: &Army, last_move: Move, winner: Colour) -> [u32; 3] {
        let to = last_move.to;
        let colour = u64::from(squares::contains(army.side(winner), to));
        let arrival = (army.kind_on(to).index() as u64) << 7 | colour << 6 | to.index() as u64;

        let mate_distance = mate_distance(army, winner);
        let pawns = army.kind(PieceKind::Pawn) ^ u64::from(army.occupied().count_ones());
        let king = army.pieces(winner.opponent(), PieceKind::King);
        [
            mate_distance + 2 * self.staleness(u64::from(mate_distance), arrival),
            mate_distance * 3 / 4 + 8 * self.staleness(pawns, arrival | 1 << 10),
            mate_distance / 4 + 8 * self.staleness(king, arrival | 2 << 10),
        ]
    }

    /// Counts a feature, and gives the logarithm of how often it has been seen before.
    fn staleness(&mut self, context: u64, feature: u64) -> u32 {
        const MIXER: u64 = 0x9e37_79b9_7f4a_7c15;
        let mixed = context.wrapping_mul(MIXER);
        let hash = (mixed ^ mixed >> 32 ^ feature).wrapping_mul(MIXER);
        let tally = &mut self.tallies[(hash >> 48) as usize];
        let seen = *tally;
        *tally = seen.saturating_add(1);
        u8::BITS - seen.leading_zeros()
    }
}
