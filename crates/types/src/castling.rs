//! Wings, castling rights, and the choice between standard chess and Chess960.

use std::fmt;

use crate::{Colour, File, Rank, Square};

/// Which game is played. The moves are the same in both, since castling is stored as the rook's
/// square; this decides which castling rights are valid and how UCI spells castling.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Variant {
    /// Kings castle from the e-file with a corner rook, written `e1g1`.
    #[default]
    Standard,
    /// Kings castle from anywhere on the first rank, written as the king taking its rook.
    Chess960,
}

impl Variant {
    /// Reads the `chess960` flag of a command line or a request.
    #[inline]
    pub const fn from_chess960_flag(chess960: bool) -> Self {
        if chess960 {
            Self::Chess960
        } else {
            Self::Standard
        }
    }

    /// The value of that flag.
    #[inline]
    pub const fn is_chess960(self) -> bool {
        matches!(self, Self::Chess960)
    }
}

/// The side of the king on which a castling rook stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Wing {
    /// Towards the h-file.
    Kingside,
    /// Towards the a-file.
    Queenside,
}

impl Wing {
    /// Both wings, in the order that a FEN lists them.
    pub const ALL: [Self; 2] = [Self::Kingside, Self::Queenside];

    /// The wing on which `rook` lies, seen from `king`.
    #[inline]
    pub const fn of(king: Square, rook: Square) -> Self {
        if rook.file().index() > king.file().index() {
            Self::Kingside
        } else {
            Self::Queenside
        }
    }

    /// This wing's corner on `colour`'s first rank.
    #[inline]
    pub const fn corner(self, colour: Colour) -> Square {
        let file = match self {
            Self::Kingside => File::H,
            Self::Queenside => File::A,
        };
        Square::new(file, Rank::First.relative_to(colour))
    }
}

/// The squares of the rooks that keep the right to castle. A square on the first rank is
/// White's right, and one on the eighth is Black's; no other square can be a member.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct CastlingRights(u64);

impl CastlingRights {
    /// No rights.
    pub const NONE: Self = Self(0);

    const END_RANKS: u64 = 0xff00_0000_0000_00ff;

    /// The rights of the squares whose bits, by [`Square::index`], are set.
    #[inline]
    pub const fn from_bits(bits: u64) -> Self {
        Self(bits & Self::END_RANKS)
    }

    /// A bit for each square, by [`Square::index`].
    #[inline]
    pub const fn bits(self) -> u64 {
        self.0
    }

    /// Whether nobody has a right.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether the rook on this square has the right.
    #[inline]
    pub const fn contains(self, rook: Square) -> bool {
        self.0 >> rook.index() & 1 == 1
    }

    /// Grants the right, unless the square is on neither end rank.
    #[inline]
    pub const fn insert(&mut self, rook: Square) {
        self.0 |= 1 << rook.index() & Self::END_RANKS;
    }

    /// Takes the right away, if the square has it.
    #[inline]
    pub const fn remove(&mut self, rook: Square) {
        self.0 &= !(1 << rook.index());
    }

    /// One side's rook squares, from the a-file to the h-file.
    #[inline]
    pub fn of(self, colour: Colour) -> impl DoubleEndedIterator<Item = Square> {
        File::ALL
            .into_iter()
            .map(move |file| Square::new(file, Rank::First.relative_to(colour)))
            .filter(move |&square| self.contains(square))
    }

    /// Every rook square, White's first.
    pub fn iter(self) -> impl Iterator<Item = Square> {
        self.of(Colour::White).chain(self.of(Colour::Black))
    }
}

impl FromIterator<Square> for CastlingRights {
    fn from_iter<I: IntoIterator<Item = Square>>(rooks: I) -> Self {
        let mut rights = Self::NONE;
        for rook in rooks {
            rights.insert(rook);
        }
        rights
    }
}

impl fmt::Debug for CastlingRights {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}
