//! Which cases to generate.

use crate::case::Case;
use crate::game::INITIAL;

/// Which cases to generate. The same plan always gives the same cases.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Plan {
    /// Decides every choice.
    pub seed: u64,
    /// Which games to draw from.
    pub variants: Variants,
    /// Where cases may start.
    pub origin: Origin,
    /// The most moves that a case may have.
    pub max_plies: usize,
    /// Whether the named corpus comes first.
    pub named: Named,
}

impl Plan {
    /// The named corpus and then standard chess, from any position, for up to 1,200 plies.
    pub fn new(seed: u64) -> Self {
        Self {
            seed,
            variants: Variants::Standard,
            origin: Origin::AnyPosition,
            max_plies: 1200,
            named: Named::First,
        }
    }

    pub(super) fn admits(&self, case: &Case) -> bool {
        case.moves.len() <= self.max_plies
            && (!case.variant.is_chess960() || self.has_chess960())
            && (self.origin == Origin::AnyPosition || case.setup == *INITIAL)
    }

    /// A Chess960 game cannot be given without loading a position.
    pub(super) fn has_chess960(&self) -> bool {
        self.variants == Variants::Both && self.origin == Origin::AnyPosition
    }
}

/// Which games to draw from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Variants {
    /// Standard chess alone.
    Standard,
    /// Standard chess and Chess960.
    Both,
}

/// Where cases may start.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// Anywhere plausible.
    AnyPosition,
    /// Only at the initial position of standard chess, for a subject that cannot load a FEN.
    InitialPosition,
}

/// What to do with the named corpus.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Named {
    /// Give it before any generated case.
    First,
    /// Leave it out.
    Skip,
}
