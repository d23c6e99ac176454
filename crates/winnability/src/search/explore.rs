//! The complete search: it visits every position that can follow, unless it finds a mate first.
//!
//! It leaves out only what follows a position proved unwinnable by material or by a blockade, so
//! running out of positions is a proof. The order of the visits is free, and serves to find mates.

use std::hash::BuildHasher;

use arbiter_bitboard::{MoveList, Position};
use arbiter_types::{Colour, Move, PieceKind, Rules};
use foldhash::fast::FixedState;

use super::novelty::Novelty;
use super::queue::Queue;
use super::tree::{NodeId, Tree};
use crate::army::Army;
use crate::blockade::{BLOCKADE_COST, Blockade, Rights};
use crate::budget::{NodeBudget, SearchStop};
use crate::{material, squares};

/// The tree stops growing here, which bounds its memory.
const MOST_POSITIONS: usize = 1_800_000;

const VISITS_IN_TURN: usize = 8;
const LIKENESSES: usize = 1 << 13;

/// What came of visiting a position.
#[derive(Debug)]
pub(crate) enum Visit {
    /// Its successors are now waiting.
    Expanded(NodeId),
    Mate(Vec<Move>),
    /// No position is left.
    Exhausted,
    /// The tree may grow no more.
    Full,
}

#[derive(Debug, Default)]
pub(crate) struct Explorer {
    pub tree: Tree,
    /// Every open node is in each queue, and they take turns.
    queues: [Queue; 3],
    turn: usize,
    novelty: Novelty,
    blockade: Blockade,
    /// The likenesses of positions that were not blockaded. A false match only skips a test.
    open_likenesses: Vec<u32>,
}

impl Explorer {
    pub fn restart(&mut self, root: &Position) {
        self.tree.restart(root);
        self.turn = 0;
        self.open_likenesses.clear();
        self.open_likenesses.resize(LIKENESSES, 0);
        self.novelty.forget();
        for queue in &mut self.queues {
            queue.clear();
            queue.push(0, Tree::ROOT);
        }
    }

    /// Gives back the memory of a long search.
    pub fn release(&mut self) {
        self.tree.clear();
        self.queues.iter_mut().for_each(Queue::clear);
    }

    /// Expands the next position that is not blockaded.
    pub fn visit(&mut self, winner: Colour, budget: &mut NodeBudget) -> Result<Visit, SearchStop> {
        if self.tree.len() > MOST_POSITIONS {
            return Ok(Visit::Full);
        }
        self.turn += 1;
        // Long turns keep a search among positions that are still in the cache.
        let queue = self.turn / VISITS_IN_TURN % self.queues.len();
        while let Some(id) = self.queues[queue].pop() {
            if self.tree.close(id) && !self.is_blockaded(id, winner, budget)? {
                return self.expand(id, winner, budget);
            }
        }
        Ok(Visit::Exhausted)
    }

    /// Runs the blockade test only where the last move may have changed its answer.
    fn is_blockaded(
        &mut self,
        id: NodeId,
        winner: Colour,
        budget: &mut NodeBudget,
    ) -> Result<bool, SearchStop> {
        let position = self.tree.position(id);
        let parent = self.tree.position(self.tree.parent(id));
        let was_checked_by_pawn = || {
            parent
                .checkers()
                .intersects(parent.by_kind(PieceKind::Pawn))
        };
        let is_irreversible = position.halfmove_clock() == 0
            || was_checked_by_pawn()
            || parent.legal_en_passant().is_some();
        if id == Tree::ROOT || !is_irreversible {
            return Ok(false);
        }
        let army = Army::of(position);
        let likeness = likeness(&army);
        let slot = (likeness >> 32) as usize % LIKENESSES;
        if self.open_likenesses[slot] == likeness as u32 {
            return Ok(false);
        }
        budget.spend(BLOCKADE_COST)?;
        let is_blockaded = self
            .blockade
            .prevents_mate(&army, Rights::of(position), winner);
        if !is_blockaded && !position.is_check() && position.legal_en_passant().is_none() {
            self.open_likenesses[slot] = likeness as u32;
        }
        Ok(is_blockaded)
    }

    fn expand(
        &mut self,
        id: NodeId,
        winner: Colour,
        budget: &mut NodeBudget,
    ) -> Result<Visit, SearchStop> {
        let position = *self.tree.position(id);
        let mut moves = MoveList::default();
        position.fill_move_list(&mut moves);
        budget.spend(moves.len() as u64)?;
        for &legal in &moves {
            let next = position.after(legal);
            let army = Army::of(&next);
            // This skips no mate: the arguments about material hold after any move.
            if material::shortage(&army, winner).is_some() {
                continue;
            }
            let Some(child) = self.tree.insert(id, legal, &next) else {
                continue;
            };
            if next.has_legal_move() {
                self.enqueue(child, legal, &army, winner);
            } else if position.side_to_move() == winner && next.is_check() {
                return Ok(Visit::Mate(self.tree.line_through(child, &[])));
            }
        }
        Ok(Visit::Expanded(id))
    }

    fn enqueue(&mut self, id: NodeId, last_move: Move, army: &Army, winner: Colour) {
        let priorities = self.novelty.priorities(army, last_move, winner);
        for (queue, priority) in self.queues.iter_mut().zip(priorities) {
            queue.push(priority, id);
        }
    }
}

/// A hash shared by positions that differ only in where the kings have walked to.
fn likeness(army: &Army) -> u64 {
    let others = army.only(!army.kind(PieceKind::King));
    let walks = Colour::ALL.map(|colour| {
        let open = !others.occupied() & !others.attacks(colour.opponent(), !0);
        squares::flood(army.pieces(colour, PieceKind::King), |set| {
            squares::king_steps(set) & open
        })
    });
    FixedState::default().hash_one((others, walks))
}
