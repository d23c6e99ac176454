//! Seeded generators that construct the situations which random play hardly reaches.
//!
//! A *scene* places the few pieces that make one rule matter. It is staged among random other
//! pieces, or steered towards in a game from the initial position, and then played on for a few
//! moves. Every position on the way is a [`Case`].
//!
//! ```
//! use arbiter_cases::generate::{Cases, Plan, is_plausible};
//!
//! let mut cases = Cases::new(&Plan::new(7));
//! for drawn in cases.by_ref().take(2000) {
//!     assert!(is_plausible(&drawn.case.setup, drawn.case.variant));
//! }
//! assert!(cases.coverage().reached() > 200);
//! ```

mod case;
mod cases;
mod dice;
mod episode;
mod fuzz_inputs;
mod game;
mod geometry;
mod plan;
mod plausibility;
mod play;
mod repetition;
mod scenes;
mod sketch;
mod staging;
mod steered;
mod steering;

pub use case::{Case, CaseError};
pub use cases::{Cases, Drawn};
pub use fuzz_inputs::{LongGame, Playout, ValidPosition};
pub use plan::{Named, Origin, Plan, Variants};
pub use plausibility::{fit_counters, is_plausible};

pub(crate) use game::{Game, Ply};
pub(crate) use geometry::{CastlingPaths, OFFICERS, across_the_edge, beside};
