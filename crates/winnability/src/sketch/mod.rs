//! Proving unwinnability by playing the game out on sketches.
//!
//! The blockade test forgets whose move it is, so it cannot see that the one capture which opens
//! a wall gives stalemate. The complete search sees that, but drowns in the placings of a few free
//! bishops. This search lies between them: kings, pawns and hemmed-in pieces move exactly, and the
//! rest are [rovers](position). Every position that can follow has a sketch here, so if no move
//! between sketches might be the winner's mate, then no real move is.

mod position;

use std::collections::VecDeque;

use arbiter_bitboard::Position;
use arbiter_types::{Colour, Piece, PieceKind};
use foldhash::fast::FixedState;
use indexmap::IndexMap;
use indexmap::map::Entry;

use crate::blockade::{BLOCKADE_COST, Blockade, Net, NetPieces, Unit};
use crate::budget::{NodeBudget, SearchStop};
use crate::squares::{self, bit, contains};
use position::{Change, Outline, Rover, Sketch};

/// The search gives up beyond this many outlines or rovers, which bounds its memory.
const MOST_OUTLINES: usize = 200_000;
const MOST_ROVERS: usize = 1_000_000;

/// What one move between sketches costs, in nodes.
const MOVE_COST: u64 = 2;

/// How far the search has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SketchProgress {
    Unfinished,
    /// It can prove nothing.
    Failed,
    Proved {
        sketches: usize,
    },
}

#[derive(Debug)]
struct SketchRecord {
    /// Where the outline's rovers start in the shared list.
    first_rover: usize,
    rover_count: usize,
    is_waiting: bool,
    /// Whether it was first reached by a move that may have closed a blockade.
    follows_change: bool,
}

/// Sketches with one outline are merged, by uniting their regions. The result stands for all the
/// positions that either did, and is played again if it has grown.
#[derive(Debug)]
pub(crate) struct SketchSearch {
    winner: Colour,
    records: IndexMap<Outline, SketchRecord, FixedState>,
    rovers: Vec<Rover>,
    waiting: VecDeque<usize>,
    blockade: Blockade,
    net: Net,
    units: Vec<Unit>,
}

impl SketchSearch {
    /// Starts from a position that is not already mate. Sketches cannot castle, and with no
    /// rovers they would only repeat the complete search.
    pub fn start(root: &Position, winner: Colour) -> Option<Self> {
        let sketch = Sketch::of(root);
        if !root.castling_rooks().is_empty() || !sketch.has_roomy_piece() {
            return None;
        }
        let mut search = Self::new(winner);
        search.merge(&sketch, None);
        Some(search)
    }

    fn new(winner: Colour) -> Self {
        Self {
            winner,
            records: IndexMap::default(),
            rovers: Vec::new(),
            waiting: VecDeque::new(),
            blockade: Blockade::default(),
            net: Net::default(),
            units: Vec::new(),
        }
    }

    /// Carries on for about this many nodes.
    pub fn advance(
        &mut self,
        nodes: u64,
        budget: &mut NodeBudget,
    ) -> Result<SketchProgress, SearchStop> {
        let until = budget.spent().saturating_add(nodes);
        while let Some(index) = self.waiting.pop_front() {
            let sketch = self.take(index);
            if self.records[index].follows_change {
                budget.spend(BLOCKADE_COST)?;
                self.blockade
                    .reach
                    .estimate(&sketch.solid, sketch.rights(), sketch.rover_units());
                if !self.blockade.admits_mate(self.winner) {
                    continue;
                }
            }
            let (mut moves, mut might_mate) = (1, false);
            sketch.for_each_move(&mut |mut next, change| {
                moves += 1;
                might_mate = might_mate
                    || (sketch.mover == self.winner && self.might_be_mate(&next, change));
                if is_quiet(&sketch, &next) {
                    next.loosen(sketch.mover);
                }
                self.merge(&next, Some(&sketch));
            });
            budget.spend(moves * MOVE_COST)?;
            if might_mate || self.records.len() > MOST_OUTLINES || self.rovers.len() > MOST_ROVERS {
                return Ok(SketchProgress::Failed);
            }
            if budget.spent() >= until {
                return Ok(SketchProgress::Unfinished);
            }
        }
        Ok(SketchProgress::Proved {
            sketches: self.records.len(),
        })
    }

    fn take(&mut self, index: usize) -> Sketch {
        let (outline, record) = self
            .records
            .get_index_mut(index)
            .expect("no record is ever removed");
        record.is_waiting = false;
        Sketch::redraw(
            outline,
            &self.rovers[record.first_rover..][..record.rover_count],
        )
    }

    fn merge(&mut self, sketch: &Sketch, before: Option<&Sketch>) {
        match self.records.entry(sketch.outline()) {
            Entry::Vacant(entry) => {
                self.waiting.push_back(entry.index());
                entry.insert(SketchRecord {
                    first_rover: self.rovers.len(),
                    rover_count: sketch.rovers.len(),
                    is_waiting: true,
                    follows_change: before.is_some_and(|before| is_irreversible(before, sketch)),
                });
                self.rovers.extend_from_slice(&sketch.rovers);
            }
            Entry::Occupied(mut entry) => {
                let mut has_grown = false;
                for (known, new) in self.rovers[entry.get().first_rover..]
                    .iter_mut()
                    .zip(&sketch.rovers)
                {
                    has_grown |= new.region & !known.region != 0;
                    known.region |= new.region;
                }
                if has_grown && !std::mem::replace(&mut entry.get_mut().is_waiting, true) {
                    self.waiting.push_back(entry.index());
                }
            }
        }
    }

    /// False only if the winner's move to this sketch is mate in none of its positions.
    fn might_be_mate(&mut self, sketch: &Sketch, change: Change) -> bool {
        let (solid, loser) = (&sketch.solid, self.winner.opponent());
        let king = solid.king(loser);
        if !might_give_check(sketch, change) {
            return false;
        }
        if matches!(change, Change::Arrived { on, .. } if sketch.can_surely_capture(on)) {
            return false;
        }
        self.units.clear();
        let solids = squares::each(solid.side(self.winner))
            .map(|square| Unit::within(solid.piece_on(square), bit(square)));
        self.units.extend(solids);
        self.units.extend(sketch.rover_units());
        let pieces = NetPieces {
            winner: self.winner,
            units: &self.units,
            walls: solid.occupied(),
            closed: solid.side(loser),
        };
        self.net.may_fit(pieces, king)
    }
}

/// Whether the move that led to a sketch might have given check. The king was not in check before
/// it, so the check is from the piece that moved, or along a line that it has opened.
fn might_give_check(sketch: &Sketch, change: Change) -> bool {
    let Change::Arrived { on, vacated } = change else {
        return true;
    };
    let solid = &sketch.solid;
    let (king, occupied) = (solid.king(sketch.mover), solid.occupied());
    let checker = sketch.mover.opponent();
    let uncovers = |kind: PieceKind| {
        let is_slider =
            |piece: Piece| piece == kind.of(checker) || piece == PieceKind::Queen.of(checker);
        let rovers = sketch.rovers.iter().filter(|rover| is_slider(rover.piece));
        let sliders = rovers.fold(
            solid.pieces(checker, kind) | solid.pieces(checker, PieceKind::Queen),
            |all, rover| all | rover.region,
        );
        squares::each(sliders & squares::attacks(kind.of(checker), king, occupied))
            .any(|slider| squares::between(slider, king) & vacated != 0)
    };
    contains(squares::attacks(solid.piece_on(on), on, occupied), king)
        || uncovers(PieceKind::Bishop)
        || uncovers(PieceKind::Rook)
}

/// Whether a pawn has moved or a solid piece has been captured.
fn is_irreversible(before: &Sketch, after: &Sketch) -> bool {
    before.solid.side(after.mover) != after.solid.side(after.mover)
        || before.solid.kind(PieceKind::Pawn) != after.solid.kind(PieceKind::Pawn)
}

/// Captures and checks often force the reply, which rovers would hide.
fn is_quiet(before: &Sketch, after: &Sketch) -> bool {
    before.solid.side(after.mover) == after.solid.side(after.mover)
        && !after.is_surely_in_check(after.mover)
}

#[cfg(test)]
mod tests {
    use arbiter_types::Rules;

    use super::*;
    use crate::army::Army;
    use crate::random_games;

    fn stands_for(sketch: &Sketch, position: &Position) -> bool {
        fn can_match(army: &Army, loose: squares::Squares, rovers: &[Rover]) -> bool {
            let Some((rover, rest)) = rovers.split_first() else {
                return loose == 0;
            };
            let candidates =
                loose & rover.region & army.pieces(rover.piece.colour, rover.piece.kind);
            squares::each(candidates).any(|square| can_match(army, loose & !bit(square), rest))
                || can_match(army, loose, rest)
        }
        let (army, solid) = (Army::of(position), sketch.solid.occupied());
        army.only(solid) == sketch.solid
            && can_match(&army, army.occupied() & !solid, &sketch.rovers)
    }

    #[test]
    fn sketches_follow_every_game_and_foresee_its_checks_and_its_mate() {
        let mut mates = 0;
        for game in random_games::games().filter(|game| game[0].castling_rooks().is_empty()) {
            let mut sketch = Sketch::of(&game[0]);
            for position in &game[1..] {
                let mut search = SketchSearch::new(sketch.mover);
                let mut followers = Vec::new();
                sketch.for_each_move(&mut |next, change| {
                    if stands_for(&next, position)
                        && (!position.is_check() || might_give_check(&next, change))
                        && (!position.is_checkmate() || search.might_be_mate(&next, change))
                    {
                        followers.push(next);
                    }
                });
                mates += usize::from(position.is_checkmate());
                sketch = followers
                    .pop()
                    .unwrap_or_else(|| panic!("{:?} to {position:?}", game[0]));
                sketch.loosen(sketch.mover.opponent());
            }
        }
        assert!(mates > 20, "only {mates} games end in mate");
    }
}
