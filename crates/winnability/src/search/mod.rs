//! The cooperative search. Its methods take turns, since each finds what another misses: a greedy
//! game settles ordinary positions, a pursuit builds an exact mate, the explorer finds a way through
//! a blockade or proves that there is none, and sketches prove it where positions are too many.

mod explore;
mod greedy;
mod mate_distance;
mod novelty;
mod pursue;
mod queue;
mod shorten;
mod tree;

use std::ops::ControlFlow::{self, Break, Continue};

use arbiter_bitboard::Position;
use arbiter_types::{Colour, Move};
use fastrand::Rng;

use crate::army::Army;
use crate::budget::{NodeBudget, SearchStop};
use crate::plan::Planner;
use crate::sketch::{SketchProgress, SketchSearch};
use explore::{Explorer, Visit};
use pursue::Pursuer;
use tree::{NodeId, Tree};

const FIRST_GREEDY_GAMES: usize = 4;

/// The fewest nodes in a turn of the explorer or the sketches.
const SHORTEST_TURN: u64 = 500;

/// The nodes that a pursuit may spend without progress, before any doubling.
const PATIENCE: u64 = 400;

/// One question, while it is being answered.
#[derive(Debug)]
pub(crate) struct MateQuery<'a, 'b> {
    root: &'a Position,
    winner: Colour,
    pub budget: &'a mut NodeBudget<'b>,
    rng: Rng,
}

impl<'a, 'b> MateQuery<'a, 'b> {
    /// The position must have a legal move.
    pub fn new(root: &'a Position, winner: Colour, budget: &'a mut NodeBudget<'b>) -> Self {
        // A fixed seed keeps the answers repeatable.
        let rng = Rng::with_seed(0);
        Self {
            root,
            winner,
            budget,
            rng,
        }
    }
}

/// How a search ended, if it was not stopped.
#[derive(Debug)]
pub(crate) enum Conclusion {
    Mate(Vec<Move>),
    Exhausted { positions: usize },
}

/// Tries the few greedy games that settle an ordinary position.
pub(crate) fn first_greedy_games(
    question: &mut MateQuery,
) -> Result<Option<Vec<Move>>, SearchStop> {
    let MateQuery {
        root,
        winner,
        budget,
        rng,
    } = question;
    for _ in 0..FIRST_GREEDY_GAMES {
        if let Some(line) = greedy::play(root, *winner, rng, budget)? {
            return Ok(Some(line));
        }
    }
    Ok(None)
}

/// The searches' scratch space. Nothing in it carries over from one question to the next.
#[derive(Debug, Default)]
pub(crate) struct MateSearch {
    explorer: Explorer,
    pursuer: Pursuer,
    planner: Planner,
}

impl MateSearch {
    pub fn run(&mut self, question: &mut MateQuery) -> Result<Conclusion, SearchStop> {
        let conclusion = self.take_turns(question);
        self.explorer.release();
        self.pursuer.release();
        Ok(match conclusion? {
            Conclusion::Mate(line) => Conclusion::Mate(shorten::shorten(question.root, &line)),
            exhausted => exhausted,
        })
    }

    fn take_turns(&mut self, question: &mut MateQuery) -> Result<Conclusion, SearchStop> {
        if let Some(line) = self.attempt(question, question.root, 0)? {
            return Ok(Conclusion::Mate(line));
        }
        self.explorer.restart(question.root);
        let mut sketch_search = SketchSearch::start(question.root, question.winner);
        let mut turn = SHORTEST_TURN;
        let mut round = 0_u64;
        loop {
            round += 1;
            let latest = match self.explore(question, turn)? {
                Continue(latest) => latest,
                Break(conclusion) => return Ok(conclusion),
            };
            if let Some(search) = &mut sketch_search {
                match search.advance(turn, question.budget)? {
                    SketchProgress::Unfinished => {}
                    SketchProgress::Failed => sketch_search = None,
                    SketchProgress::Proved { sketches } => {
                        return Ok(Conclusion::Exhausted {
                            positions: sketches,
                        });
                    }
                }
            }

            let before = question.budget.spent();
            let from = if round % 4 == 1 { Tree::ROOT } else { latest };
            let start = *self.explorer.tree.position(from);
            if let Some(rest) = self.attempt(question, &start, round)? {
                return Ok(Conclusion::Mate(
                    self.explorer.tree.line_through(from, &rest),
                ));
            }
            // The longer the guesses fail, the more of the time goes to the complete methods.
            let spent = question.budget.spent();
            turn = (spent - before).max(SHORTEST_TURN) * (1 + spent / 20_000).min(8);
        }
    }

    /// Explores for about this many nodes. Unless that settles the question, it gives a position
    /// for the guesses to start from.
    fn explore(
        &mut self,
        question: &mut MateQuery,
        nodes: u64,
    ) -> Result<ControlFlow<Conclusion, NodeId>, SearchStop> {
        let until = question.budget.spent().saturating_add(nodes);
        loop {
            let visit = self.explorer.visit(question.winner, question.budget)?;
            let positions = self.explorer.tree.len();
            return Ok(match visit {
                Visit::Expanded(_) if question.budget.spent() < until => continue,
                Visit::Expanded(latest) => Continue(latest),
                Visit::Full => Continue(question.rng.u32(..positions as NodeId)),
                Visit::Mate(line) => Break(Conclusion::Mate(line)),
                Visit::Exhausted => Break(Conclusion::Exhausted { positions }),
            });
        }
    }

    /// One greedy game and one pursuit. Later rounds try less obvious plans, and now and then have
    /// twice, four times or up to 64 times the patience, each half as often as the one before.
    fn attempt(
        &mut self,
        question: &mut MateQuery,
        start: &Position,
        round: u64,
    ) -> Result<Option<Vec<Move>>, SearchStop> {
        let MateQuery {
            winner,
            budget,
            rng,
            ..
        } = question;
        if let Some(line) = greedy::play(start, *winner, rng, budget)? {
            return Ok(Some(line));
        }
        let noise = round.min(8) as u32;
        let Some(plan) = self
            .planner
            .plan(&Army::of(start), *winner, noise, rng, budget)?
        else {
            return Ok(None);
        };
        let patience = PATIENCE << (round / 4 + 1).trailing_zeros().min(6);
        self.pursuer.pursue(start, *winner, &plan, patience, budget)
    }
}
