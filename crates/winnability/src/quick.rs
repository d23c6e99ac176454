//! Proofs cheap enough to look for after every move.

use arbiter_bitboard::{MoveList, Position};
use arbiter_types::{Colour, PieceKind, Rules};

use crate::army::Army;
use crate::blockade::{Blockade, Rights};
use crate::material;
use crate::proof::ProofReason;
use crate::squares;

/// Forced play is followed while the side to move has at most this many moves.
const MOST_FORCED_MOVES: u32 = 3;
const MOST_PLIES: u32 = 8;
const MOST_POSITIONS: usize = 64;

/// Why `winner` cannot mate, if material, a blockade or a few forced moves show it.
#[inline]
pub(crate) fn reason(
    position: &Position,
    winner: Colour,
    blockade: &mut Blockade,
) -> Option<ProofReason> {
    let mut probe = QuickProver {
        winner,
        blockade,
        positions: 0,
    };
    probe.reason(position, MOST_PLIES)
}

/// The reason, if the position is a blockade.
pub(crate) fn blockade_reason(
    position: &Position,
    winner: Colour,
    blockade: &mut Blockade,
) -> Option<ProofReason> {
    blockade
        .prevents_mate(&Army::of(position), Rights::of(position), winner)
        .then(|| {
            let reach = &blockade.reach;
            let king = reach.king(winner.opponent()).squares;
            ProofReason::Blockade {
                fixed: reach.fixed,
                king,
                may_be_checked: king & reach.checks(winner) != 0,
            }
        })
}

struct QuickProver<'a> {
    winner: Colour,
    blockade: &'a mut Blockade,
    positions: usize,
}

impl QuickProver<'_> {
    fn reason(&mut self, position: &Position, plies: u32) -> Option<ProofReason> {
        self.positions += 1;
        let army = Army::of(position);
        let moves = position.move_count();
        if moves == 0 {
            return match position.is_check() {
                true => (position.side_to_move() == self.winner).then_some(ProofReason::Mated),
                false => Some(ProofReason::Stalemate),
            };
        }
        if let Some(shortage) = material::shortage(&army, self.winner) {
            return Some(ProofReason::Material(shortage));
        }
        if looks_locked(&army)
            && let Some(reason) = blockade_reason(position, self.winner, self.blockade)
        {
            return Some(reason);
        }
        if moves > MOST_FORCED_MOVES || plies == 0 || self.positions > MOST_POSITIONS {
            return None;
        }
        self.follow(position, plies)
    }

    fn follow(&mut self, position: &Position, plies: u32) -> Option<ProofReason> {
        let mut moves = MoveList::default();
        position.fill_move_list(&mut moves);
        for &legal in &moves {
            self.reason(&position.after(legal), plies - 1)?;
        }
        Some(ProofReason::Exhausted {
            positions: self.positions,
        })
    }
}

/// Whether the blockade test is worth its microsecond. This only skips work, so it may err.
#[inline]
fn looks_locked(army: &Army) -> bool {
    let [white, black] = Colour::ALL.map(|colour| army.pieces(colour, PieceKind::Pawn));
    let can_capture = squares::pawn_attacks(Colour::White, white) & black != 0;
    let can_run = |colour| army.unopposed_pawns(colour) != 0;
    if white & (black >> 8) == 0 || can_capture || Colour::ALL.into_iter().any(can_run) {
        return false;
    }
    // Any piece but a bishop breaks a wall sooner or later, unless it is walled in itself.
    let breakers =
        army.kind(PieceKind::Queen) | army.kind(PieceKind::Rook) | army.kind(PieceKind::Knight);
    let fewest_rammed = match breakers {
        0 => 4,
        _ => (white | black).count_ones().max(8),
    };
    army.rammed_pawns().count_ones() >= fewest_rammed
}
