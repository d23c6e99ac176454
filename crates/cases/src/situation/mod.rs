//! The rule situations that a case is in, and how often a run has reached each.
//!
//! ```
//! use arbiter_cases::situation::{Coverage, Situation, Situations};
//!
//! let case = "4k3/8/b7/8/8/8/8/4K2R w K - 0 1".parse()?;
//! let mut coverage = Coverage::default();
//! coverage.record(&Situations::of(&case));
//! let situation = Situation::named("castling/kingside/crossed-square-attacked-by-bishop");
//! assert_eq!(situation.map(|situation| coverage.count(situation)), Some(1));
//! # Ok::<(), arbiter_cases::generate::CaseError>(())
//! ```

mod castling;
mod checks;
mod coverage;
mod game_end;
mod history;
mod pawns;
mod pieces;
mod set;

pub use arbiter_protocol::situation::{Aspect, Situation};
pub use coverage::Coverage;
pub use set::Situations;

use crate::case::Case;
use crate::game::Game;
use game_end::GameEnd;

impl Situations {
    /// Classifies a case. One that cannot be played has no situations.
    pub fn of(case: &Case) -> Self {
        Game::of(case).map_or_else(Self::default, |game| Self::at_end_of(&game))
    }

    pub(crate) fn at_end_of(game: &Game) -> Self {
        let end = GameEnd::of(game);
        let mut found = Self::default();
        pieces::classify(&end, &mut found);
        pawns::classify(&end, &mut found);
        castling::classify(&end, &mut found);
        checks::classify(&end, &mut found);
        history::classify(&end, &mut found);
        found
    }
}
