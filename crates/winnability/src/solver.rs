//! The order in which the methods are tried, and the check on what they find.

use std::sync::atomic::AtomicBool;

use arbiter_bitboard::Position;
use arbiter_types::{Colour, EnPassantField, Move, Rules};

use crate::blockade::{BLOCKADE_COST, Blockade};
use crate::budget::{NodeBudget, SearchStop};
use crate::proof::{Proof, ProofReason};
use crate::search::{self, Conclusion, MateQuery, MateSearch};
use crate::sketch::{SketchProgress, SketchSearch};
use crate::{Cancelled, Winnability, quick};

/// The nodes that [`Solver::new`] may spend on one question: a few seconds' work.
pub const DEFAULT_BUDGET: u64 = 30_000_000;

/// Answers "can this side still mate?", for one position after another.
///
/// An answer depends only on the position, the side and the budget: not on the move counters, on
/// earlier questions or on the clock. Whatever the budget, a solver holds at most 500 MB while
/// it works, and a few megabytes between questions.
#[derive(Debug)]
pub struct Solver {
    budget: u64,
    nodes: u64,
    blockade: Blockade,
    search: MateSearch,
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}

impl Solver {
    /// A solver with the [`DEFAULT_BUDGET`]. It allocates nothing until it needs to.
    pub fn new() -> Self {
        Self {
            budget: DEFAULT_BUDGET,
            nodes: 0,
            blockade: Blockade::default(),
            search: MateSearch::default(),
        }
    }

    /// Sets how many nodes each question may spend. A node is one position generated, or as much
    /// work of another kind. What the [quick](Self::quick) mode proves is free.
    #[must_use]
    pub fn with_budget(self, nodes: u64) -> Self {
        Self {
            budget: nodes,
            ..self
        }
    }

    /// The nodes that the last question spent, other than a quick one.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// Whether some series of legal moves ends with `winner` giving checkmate.
    pub fn solve(&mut self, position: &Position, winner: Colour) -> Winnability {
        self.solve_cancellable(position, winner, &AtomicBool::new(false))
            .unwrap_or(Winnability::Undetermined)
    }

    /// As [`solve`](Self::solve), but gives up promptly once `cancel` is set.
    ///
    /// # Errors
    ///
    /// `cancel` was set before the answer was known.
    pub fn solve_cancellable(
        &mut self,
        position: &Position,
        winner: Colour,
        cancel: &AtomicBool,
    ) -> Result<Winnability, Cancelled> {
        Ok(match self.decide(position, winner, cancel)? {
            Winnability::Winnable { mating_line } => confirmed(position, winner, mating_line),
            other => other,
        })
    }

    /// The proof that [`solve_cancellable`](Self::solve_cancellable) would give, if any. It is for
    /// callers who act only on unwinnability, and spares them the replay of a mating line.
    ///
    /// # Errors
    ///
    /// `cancel` was set before the answer was known.
    pub fn refute(
        &mut self,
        position: &Position,
        winner: Colour,
        cancel: &AtomicBool,
    ) -> Result<Option<Proof>, Cancelled> {
        Ok(match self.decide(position, winner, cancel)? {
            Winnability::Unwinnable(proof) => Some(proof),
            _ => None,
        })
    }

    /// Whether `winner` can mate, or `None` if the budget ran out. No line is given, so the
    /// reference replays none: use [`solve`](Self::solve) where a yes has to be justified.
    ///
    /// # Errors
    ///
    /// `cancel` was set before the answer was known.
    pub fn is_winnable(
        &mut self,
        position: &Position,
        winner: Colour,
        cancel: &AtomicBool,
    ) -> Result<Option<bool>, Cancelled> {
        Ok(match self.decide(position, winner, cancel)? {
            Winnability::Winnable { .. } => Some(true),
            Winnability::Unwinnable(_) => Some(false),
            Winnability::Undetermined => None,
        })
    }

    /// A proof that `winner` cannot mate, if material, a plain blockade or a few forced moves give
    /// one. `None` says nothing. It is cheap enough to ask after every move.
    pub fn quick(&mut self, position: &Position, winner: Colour) -> Option<Proof> {
        quick::reason(position, winner, &mut self.blockade).map(|reason| Proof { winner, reason })
    }

    /// [`quick`](Self::quick) proofs for White and for Black, which make the position dead under
    /// Article 5.2.2. Stalemate has them too; checkmate does not.
    pub fn quick_dead(&mut self, position: &Position) -> Option<[Proof; 2]> {
        Some([
            self.quick(position, Colour::White)?,
            self.quick(position, Colour::Black)?,
        ])
    }

    /// For the fuzzer only, and no part of the API: whether the blockade test or the sketches
    /// alone call the position unwinnable. In `solve` a mate found first would hide their mistakes.
    #[doc(hidden)]
    pub fn is_refuted_without_search(&mut self, position: &Position, winner: Colour) -> bool {
        let never = AtomicBool::new(false);
        let mut budget = NodeBudget::new(self.budget, &never);
        position.has_legal_move()
            && (quick::blockade_reason(position, winner, &mut self.blockade).is_some()
                || SketchSearch::start(position, winner).is_some_and(|mut search| {
                    matches!(
                        search.advance(u64::MAX, &mut budget),
                        Ok(SketchProgress::Proved { .. })
                    )
                }))
    }

    /// The answer, with any mating line still to be confirmed.
    fn decide(
        &mut self,
        position: &Position,
        winner: Colour,
        cancel: &AtomicBool,
    ) -> Result<Winnability, Cancelled> {
        let mut budget = NodeBudget::new(self.budget, cancel);
        let answer = self.try_each_method(position, winner, &mut budget);
        self.nodes = budget.spent();
        match answer {
            Ok(answer) => Ok(answer),
            Err(SearchStop::OutOfNodes) => Ok(Winnability::Undetermined),
            Err(SearchStop::Cancelled) => Err(Cancelled),
        }
    }

    fn try_each_method(
        &mut self,
        position: &Position,
        winner: Colour,
        budget: &mut NodeBudget,
    ) -> Result<Winnability, SearchStop> {
        let winnable = |mating_line| Winnability::Winnable { mating_line };
        let unwinnable = |reason: ProofReason| Winnability::Unwinnable(Proof { winner, reason });
        if let Some(proof) = self.quick(position, winner) {
            return Ok(Winnability::Unwinnable(proof));
        }
        if !position.has_legal_move() {
            return Ok(winnable(Vec::new()));
        }
        let mut question = MateQuery::new(position, winner, budget);
        if let Some(line) = search::first_greedy_games(&mut question)? {
            return Ok(winnable(line));
        }
        question.budget.spend(BLOCKADE_COST)?;
        if let Some(reason) = quick::blockade_reason(position, winner, &mut self.blockade) {
            return Ok(unwinnable(reason));
        }
        Ok(match self.search.run(&mut question)? {
            Conclusion::Mate(line) => winnable(line),
            Conclusion::Exhausted { positions } => unwinnable(ProofReason::Exhausted { positions }),
        })
    }
}

/// The reference has the last word: a line that it does not replay to mate is no answer.
fn confirmed(position: &Position, winner: Colour, mating_line: Vec<Move>) -> Winnability {
    let start = arbiter_reference::Position::from_setup(&position.to_setup(EnPassantField::Always));
    let end = start.ok().and_then(|start| {
        mating_line
            .iter()
            .try_fold(start, |position, &next| position.play(next).ok())
    });
    if end.is_some_and(|end| end.side_to_move() != winner && end.is_checkmate()) {
        Winnability::Winnable { mating_line }
    } else {
        Winnability::Undetermined
    }
}
