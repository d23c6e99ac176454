//! The catalogue of rule situations, and how often a run has reached each.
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
mod catalogue;
mod checks;
mod coverage;
mod history;
mod pawns;
mod pieces;
mod view;

use std::fmt;

use arbiter_bitboard::Bitboard;

pub use catalogue::Aspect;
pub use coverage::Coverage;

use crate::generate::{Case, Game};
use catalogue::{ENTRIES, Family, SITUATION_COUNT};
use view::View;

/// One circumstance in which a rule applies, or only just fails to. Names are stable, and the
/// catalogue may grow.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Situation(usize);

impl Situation {
    /// The whole catalogue, by topic.
    pub fn all() -> impl ExactSizeIterator<Item = Self> {
        (0..SITUATION_COUNT).map(Self)
    }

    /// The situation with this name.
    pub fn named(name: &str) -> Option<Self> {
        Self::all().find(|situation| situation.name() == name)
    }

    /// A name such as `en-passant/refused-by-rank-pin`.
    pub fn name(self) -> &'static str {
        &ENTRIES[self.0].name
    }

    /// The article that applies, or `PGN` for notation.
    pub fn article(self) -> &'static str {
        ENTRIES[self.0].article
    }

    /// A sentence for reports.
    pub fn description(self) -> &'static str {
        &ENTRIES[self.0].description
    }

    /// The part of an answer that could show a fault here.
    pub fn aspect(self) -> Aspect {
        ENTRIES[self.0].aspect
    }

    /// Whether only Chess960 cases reach it.
    pub fn is_chess960(self) -> bool {
        self.name().starts_with("chess960/")
    }
}

impl fmt::Debug for Situation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// The situations that hold at the end of one case.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Situations([u64; SITUATION_COUNT.div_ceil(64)]);

impl Situations {
    /// Classifies a case. One that cannot be played has no situations.
    pub fn of(case: &Case) -> Self {
        Game::of(case).map_or_else(Self::default, |game| Self::at_end_of(&game))
    }

    /// Every situation of the catalogue whose aspect passes the test. Make it once, and take its
    /// [`intersection`](Self::intersection) with each case's.
    pub fn with_aspects(is_shown: impl Fn(Aspect) -> bool) -> Self {
        let mut shown = Self::default();
        for Situation(index) in Situation::all().filter(|it| is_shown(it.aspect())) {
            shown.0[index / 64] |= 1 << (index % 64);
        }
        shown
    }

    /// Those that are in both sets.
    #[must_use]
    pub fn intersection(&self, other: &Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }

    /// The members, in the catalogue's order.
    pub fn iter(&self) -> impl Iterator<Item = Situation> + '_ {
        self.0.iter().enumerate().flat_map(|(word, &bits)| {
            let members = Bitboard(bits).into_iter();
            members.map(move |bit| Situation(word * 64 + bit.index()))
        })
    }

    pub(crate) fn at_end_of(game: &Game) -> Self {
        let view = View::of(game);
        let mut found = Self::default();
        pieces::classify(&view, &mut found);
        pawns::classify(&view, &mut found);
        castling::classify(&view, &mut found);
        checks::classify(&view, &mut found);
        history::classify(&view, &mut found);
        found
    }

    /// Adds a family's member. Families with two axes count along the second one first.
    #[inline]
    fn add(&mut self, family: Family, member: usize) {
        // Play from an unreachable setup can fall outside an axis, as a king that gives check.
        if let Some(index) = family.index_of(member) {
            self.0[index / 64] |= 1 << (index % 64);
        }
    }

    /// Adds each member of a family whose condition holds.
    #[inline]
    fn add_each<const N: usize>(&mut self, family: Family, conditions: [bool; N]) {
        debug_assert_eq!(N, family.len());
        for (member, holds) in conditions.into_iter().enumerate() {
            if holds {
                self.add(family, member);
            }
        }
    }

    /// Adds a family's only member, if the condition holds.
    #[inline]
    fn add_if(&mut self, family: Family, holds: bool) {
        self.add_each(family, [holds]);
    }
}

impl fmt::Debug for Situations {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}
