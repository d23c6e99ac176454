//! Decides whether a side can still mate: whether some series of legal moves, with both sides
//! cooperating, ends in that side giving checkmate. Articles 5.1.2, 5.2.2, 6.9 and 7.5.5 of the
//! FIDE Laws turn on this. Only the position counts; the limits of Article 9.6 are ignored.
//!
//! The method follows Miguel Ambrona, "A Practical Algorithm for Chess Unwinnability" (FUN 2022):
//! material and forced moves, a cooperative search, and a fixpoint that over-estimates where each
//! piece can go.
//!
//! ```
//! use arbiter_bitboard::Position;
//! use arbiter_types::{Colour, Rules};
//! use arbiter_winnability::{Solver, Winnability};
//!
//! let locked = Position::from_setup(&"4k3/8/8/p2p2p1/P2P2P1/8/8/4K3 w - -".parse()?)?;
//! let Winnability::Unwinnable(proof) = Solver::new().solve(&locked, Colour::White) else {
//!     panic!("no king can cross the wall");
//! };
//! assert_eq!(proof.name(), "blockade");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod army;
mod blockade;
mod budget;
mod material;
mod plan;
mod proof;
mod quick;
#[cfg(test)]
mod random_games;
mod search;
mod sketch;
mod solver;
mod squares;

use arbiter_types::Move;

pub use proof::Proof;
pub use solver::{DEFAULT_BUDGET, Solver};

/// Whether one side can still mate.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Winnability {
    /// It can.
    Winnable {
        /// Legal moves that end in its mate, as the reference engine has confirmed. They are
        /// seldom the fewest, and there are none if the position is already that mate.
        mating_line: Vec<Move>,
    },
    /// It cannot.
    Unwinnable(Proof),
    /// The budget ran out.
    Undetermined,
}

impl Winnability {
    /// `winnable`, `unwinnable` or `undetermined`.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Winnable { .. } => "winnable",
            Self::Unwinnable(_) => "unwinnable",
            Self::Undetermined => "undetermined",
        }
    }
}

/// A search was cancelled before it had an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the search was cancelled")]
pub struct Cancelled;
