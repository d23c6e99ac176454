//! Files, ranks and squares.

use std::fmt::{self, Write};
use std::str::FromStr;

use crate::{Colour, Excerpt};

/// A column of the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs)]
pub enum File {
    A,
    B,
    C,
    D,
    E,
    F,
    G,
    H,
}

impl File {
    /// Every file, in the order of [`index`](Self::index).
    pub const ALL: [Self; 8] = [
        Self::A,
        Self::B,
        Self::C,
        Self::D,
        Self::E,
        Self::F,
        Self::G,
        Self::H,
    ];

    /// From 0 for the a-file to 7 for the h-file.
    #[inline]
    pub const fn index(self) -> usize {
        self as usize
    }

    /// The file with this index, if it is below 8.
    #[inline]
    pub const fn from_index(index: usize) -> Option<Self> {
        if index < 8 {
            Some(Self::ALL[index])
        } else {
            None
        }
    }

    /// The file's letter.
    #[inline]
    pub const fn letter(self) -> char {
        (b'a' + self as u8) as char
    }

    /// Reads a letter from `a` to `h`.
    #[inline]
    pub const fn from_letter(letter: char) -> Option<Self> {
        Self::from_index((letter as usize).wrapping_sub('a' as usize))
    }
}

impl fmt::Display for File {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_char(self.letter())
    }
}

/// A row of the board, counted from White's side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs)]
pub enum Rank {
    First,
    Second,
    Third,
    Fourth,
    Fifth,
    Sixth,
    Seventh,
    Eighth,
}

impl Rank {
    /// Every rank, in the order of [`index`](Self::index).
    pub const ALL: [Self; 8] = [
        Self::First,
        Self::Second,
        Self::Third,
        Self::Fourth,
        Self::Fifth,
        Self::Sixth,
        Self::Seventh,
        Self::Eighth,
    ];

    /// From 0 for the first rank to 7 for the eighth.
    #[inline]
    pub const fn index(self) -> usize {
        self as usize
    }

    /// The rank with this index, if it is below 8.
    #[inline]
    pub const fn from_index(index: usize) -> Option<Self> {
        if index < 8 {
            Some(Self::ALL[index])
        } else {
            None
        }
    }

    /// The rank's digit.
    #[inline]
    pub const fn digit(self) -> char {
        (b'1' + self as u8) as char
    }

    /// Reads a digit from `1` to `8`.
    #[inline]
    pub const fn from_digit(digit: char) -> Option<Self> {
        Self::from_index((digit as usize).wrapping_sub('1' as usize))
    }

    /// This rank counted from `colour`'s side: Black's second rank is the seventh.
    #[inline]
    pub const fn relative_to(self, colour: Colour) -> Self {
        match colour {
            Colour::White => self,
            Colour::Black => Self::ALL[7 - self.index()],
        }
    }
}

impl fmt::Display for Rank {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_char(self.digit())
    }
}

/// One of the 64 squares. Squares order as a1, b1, … h1, a2, … h8.
#[derive(
    Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, derive_more::Debug, derive_more::Display,
)]
#[display("{}{}", self.file(), self.rank())]
#[debug("{}", self)]
pub struct Square(u8);

macro_rules! name_squares {
    ($($name:ident)*) => {
        enum Index { $($name),* }

        #[allow(missing_docs)]
        impl Square {
            $(pub const $name: Self = Self(Index::$name as u8);)*

            /// Every square, in the order of [`index`](Self::index).
            pub const ALL: [Self; 64] = [$(Self::$name),*];
        }
    };
}

name_squares! {
    A1 B1 C1 D1 E1 F1 G1 H1
    A2 B2 C2 D2 E2 F2 G2 H2
    A3 B3 C3 D3 E3 F3 G3 H3
    A4 B4 C4 D4 E4 F4 G4 H4
    A5 B5 C5 D5 E5 F5 G5 H5
    A6 B6 C6 D6 E6 F6 G6 H6
    A7 B7 C7 D7 E7 F7 G7 H7
    A8 B8 C8 D8 E8 F8 G8 H8
}

impl Square {
    /// The square where a file and a rank cross.
    #[inline]
    pub const fn new(file: File, rank: Rank) -> Self {
        Self(rank as u8 * 8 + file as u8)
    }

    /// The square whose index is `index` modulo 64.
    #[inline]
    pub const fn from_index(index: usize) -> Self {
        Self((index % 64) as u8)
    }

    /// The squares that pass a test, from a1 to h8.
    ///
    /// All are tested at once, which the compiler does several at a time. For a simple test that
    /// is much quicker than filtering [`ALL`](Self::ALL), whose branches are often mispredicted.
    #[inline(always)]
    pub fn all_where(is_wanted: impl Fn(Self) -> bool) -> impl Iterator<Item = Self> {
        /// Multiplying by this brings the lowest bit of each byte into the highest byte.
        const GATHER: u64 = 0x0102_0408_1020_4080;
        let mut answers = [0; 64];
        for (index, answer) in answers.iter_mut().enumerate() {
            *answer = u8::from(is_wanted(Self::from_index(index)));
        }
        let mut left = 0;
        for (rank, &answers) in answers.as_chunks().0.iter().enumerate() {
            left |= u64::from_le_bytes(answers).wrapping_mul(GATHER) >> 56 << (8 * rank);
        }
        std::iter::from_fn(move || {
            let next = (left != 0).then(|| Self::from_index(left.trailing_zeros() as usize))?;
            left &= left - 1;
            Some(next)
        })
    }

    /// From 0 for a1 to 63 for h8.
    #[inline]
    pub const fn index(self) -> usize {
        // The remainder changes nothing, but lets callers index a table without a bounds check.
        self.0 as usize % 64
    }

    /// The square's file.
    #[inline]
    pub const fn file(self) -> File {
        // This compiles to nothing, while indexing `File::ALL` would read memory.
        match self.index() % 8 {
            0 => File::A,
            1 => File::B,
            2 => File::C,
            3 => File::D,
            4 => File::E,
            5 => File::F,
            6 => File::G,
            _ => File::H,
        }
    }

    /// The square's rank.
    #[inline]
    pub const fn rank(self) -> Rank {
        match self.index() / 8 {
            0 => Rank::First,
            1 => Rank::Second,
            2 => Rank::Third,
            3 => Rank::Fourth,
            4 => Rank::Fifth,
            5 => Rank::Sixth,
            6 => Rank::Seventh,
            _ => Rank::Eighth,
        }
    }

    /// The square so many files towards h and ranks towards the eighth, if it is on the board.
    #[inline]
    pub const fn offset(self, files: i32, ranks: i32) -> Option<Self> {
        let file = (self.0 as i32 % 8).wrapping_add(files);
        let rank = (self.0 as i32 / 8).wrapping_add(ranks);
        if 0 <= file && file < 8 && 0 <= rank && rank < 8 {
            Some(Self((rank * 8 + file) as u8))
        } else {
            None
        }
    }

    /// Whether the square is light, as h1 is.
    #[inline]
    pub const fn is_light(self) -> bool {
        (self.file().index() + self.rank().index()) % 2 == 1
    }

    /// The same square seen from the other player's side: a1 becomes a8.
    #[inline]
    pub const fn flip_rank(self) -> Self {
        Self(self.0 ^ 56)
    }

    /// The same square on the other wing: a1 becomes h1.
    #[inline]
    pub const fn flip_file(self) -> Self {
        Self(self.0 ^ 7)
    }

    /// Reads a file letter and a rank digit.
    #[inline]
    pub const fn from_chars(file: char, rank: char) -> Option<Self> {
        match (File::from_letter(file), Rank::from_digit(rank)) {
            (Some(file), Some(rank)) => Some(Self::new(file, rank)),
            _ => None,
        }
    }
}

/// The text is not the name of a square.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0} is not a square from a1 to h8")]
pub struct ParseSquareError(pub Excerpt);

impl FromStr for Square {
    type Err = ParseSquareError;

    /// Reads a name such as `e4`, in either case.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match *text.as_bytes() {
            [file, rank] => Self::from_chars(file.to_ascii_lowercase().into(), rank.into()),
            _ => None,
        }
        .ok_or_else(|| ParseSquareError(Excerpt::new(text)))
    }
}
