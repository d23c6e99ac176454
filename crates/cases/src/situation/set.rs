//! A set of situations.

use std::fmt;

use arbiter_bitboard::Bitboard;
use arbiter_protocol::situation::{Aspect, Situation};

/// The situations that hold at the end of one case.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Situations([u64; Situation::COUNT.div_ceil(64)]);

impl Situations {
    /// Every situation of the catalogue whose aspect passes the test. Make it once, and take its
    /// [`intersection`](Self::intersection) with each case's.
    pub fn with_aspects(is_shown: impl Fn(Aspect) -> bool) -> Self {
        let mut shown = Self::default();
        Situation::all().for_each(|it| shown.add_if(is_shown(it.aspect()), Some(it)));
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
            members.filter_map(move |bit| Situation::from_index(word * 64 + bit.index()))
        })
    }

    /// Adds a family's member, if it has one there.
    #[inline]
    pub(super) fn add(&mut self, member: Option<Situation>) {
        self.add_if(true, member);
    }

    #[inline]
    pub(super) fn add_if(&mut self, holds: bool, member: Option<Situation>) {
        if holds && let Some(index) = member.map(Situation::index) {
            self.0[index / 64] |= 1 << (index % 64);
        }
    }
}

impl fmt::Debug for Situations {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}
