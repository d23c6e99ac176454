//! Proving that no mate fits the squares that the pieces can ever reach.

mod net;
mod reach;

use arbiter_types::Colour;

use crate::army::Army;
use crate::squares;
pub(crate) use net::{Net, NetPieces};
pub(crate) use reach::{Reach, Rights, Unit};

/// What one blockade test costs, in nodes.
pub(crate) const BLOCKADE_COST: u64 = 32;

/// The blockade test, with its scratch space.
#[derive(Clone, Debug, Default)]
pub(crate) struct Blockade {
    pub reach: Reach,
    net: Net,
}

impl Blockade {
    /// True only if `winner` can never mate. It leaves the position's estimate in `reach`.
    pub fn prevents_mate(&mut self, army: &Army, rights: Rights, winner: Colour) -> bool {
        self.reach.estimate(army, rights, []);
        !self.admits_mate(winner)
    }

    /// False only if no mate by `winner` fits the estimate in `reach`.
    pub fn admits_mate(&mut self, winner: Colour) -> bool {
        let Self { reach, net } = self;
        // The king can enter no fixed square: not its own side's, and not the winner's, whose
        // piece would then be captured.
        let pieces = NetPieces {
            winner,
            units: &reach.units,
            walls: reach.fixed,
            closed: reach.fixed | reach.guarded[winner.index()],
        };
        squares::each(reach.king(winner.opponent()).squares & reach.checks(winner))
            .any(|king| net.may_fit(pieces, king))
    }
}
