//! A short, greedy search towards one planned mate.

use arbiter_bitboard::{MoveList, Position};
use arbiter_types::{Colour, Move, Rules};

use super::queue::Queue;
use super::tree::Tree;
use crate::army::Army;
use crate::budget::{NodeBudget, SearchStop};
use crate::plan::MatePlan;

/// A pursuit gives up here, which bounds its memory.
const MOST_POSITIONS: usize = 100_000;

#[derive(Debug, Default)]
pub(crate) struct Pursuer {
    tree: Tree,
    queue: Queue,
}

impl Pursuer {
    /// Gives back the memory of a long pursuit.
    pub fn release(&mut self) {
        self.tree.clear();
        self.queue.clear();
    }

    /// Looks for any mate, trying first the positions nearest to the plan. It gives up after
    /// `patience` nodes without coming nearer.
    pub fn pursue(
        &mut self,
        start: &Position,
        winner: Colour,
        plan: &MatePlan,
        patience: u64,
        budget: &mut NodeBudget,
    ) -> Result<Option<Vec<Move>>, SearchStop> {
        self.tree.restart(start);
        self.queue.clear();
        self.queue.push(0, Tree::ROOT);
        let mut moves = MoveList::default();
        let (mut nearest, mut deadline) = (u32::MAX, budget.spent() + patience);
        while let Some(id) = self
            .queue
            .pop()
            .filter(|_| budget.spent() < deadline && self.tree.len() < MOST_POSITIONS)
        {
            let position = *self.tree.position(id);
            position.fill_move_list(&mut moves);
            budget.spend(moves.len() as u64)?;
            for &legal in &moves {
                let next = position.after(legal);
                let Some(child) = self.tree.insert(id, legal, &next) else {
                    continue;
                };
                if position.side_to_move() == winner && next.is_checkmate() {
                    return Ok(Some(self.tree.line_through(child, &[])));
                }
                let Some(remaining) = plan.remaining(&Army::of(&next)) else {
                    continue;
                };
                if remaining < nearest {
                    (nearest, deadline) = (remaining, budget.spent() + patience);
                }
                self.queue.push(remaining, child);
            }
        }
        Ok(None)
    }
}
