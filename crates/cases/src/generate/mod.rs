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

mod batch;
mod cases;
mod draft;
mod fuzz_inputs;
mod plan;
mod play;
mod random;
mod repetition;
mod scenes;
mod staging;
mod steered;
mod weights;

pub use crate::case::{Case, CaseError};
pub use crate::plausibility::{fit_counters, is_plausible};
pub use cases::{Cases, Drawn};
pub use fuzz_inputs::{LongGame, Playout, ValidPosition};
pub use plan::{Named, Origin, Plan, Variants};
