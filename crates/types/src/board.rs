//! Where the pieces stand.

use std::fmt::{self, Write};
use std::ops::{Index, IndexMut};

use crate::{File, Piece, Rank, Square};

/// What stands on each square, with no claim that it makes sense. Index it by [`Square`].
/// It displays as the first field of a FEN.
#[derive(Clone, Copy, PartialEq, Eq, Hash, derive_more::Debug)]
#[debug("{}", self)]
pub struct Board([Option<Piece>; 64]);

impl Board {
    /// A board with no pieces.
    pub const EMPTY: Self = Self([None; 64]);

    /// Every piece with its square, from a1 to h8.
    #[inline]
    pub fn pieces(&self) -> impl Iterator<Item = (Square, Piece)> + '_ {
        (0..64).filter_map(|index| Some((Square::from_index(index), self.0[index]?)))
    }

    /// The squares that hold `piece`, from a1 to h8.
    #[inline]
    pub fn squares_of(&self, piece: Piece) -> impl Iterator<Item = Square> + '_ {
        (0..64)
            .filter(move |&index| self.0[index] == Some(piece))
            .map(Square::from_index)
    }

    pub(crate) fn write_placement(&self, out: &mut impl Write) -> fmt::Result {
        for rank in Rank::ALL.into_iter().rev() {
            let mut gap = 0;
            for file in File::ALL {
                let piece = self[Square::new(file, rank)];
                gap += u8::from(piece.is_none());
                if gap > 0 && (piece.is_some() || file == File::H) {
                    out.write_char(char::from(b'0' + gap))?;
                    gap = 0;
                }
                if let Some(piece) = piece {
                    out.write_char(piece.letter())?;
                }
            }
            if rank != Rank::First {
                out.write_char('/')?;
            }
        }
        Ok(())
    }
}

impl Index<Square> for Board {
    type Output = Option<Piece>;

    #[inline]
    fn index(&self, square: Square) -> &Option<Piece> {
        &self.0[square.index()]
    }
}

impl IndexMut<Square> for Board {
    #[inline]
    fn index_mut(&mut self, square: Square) -> &mut Option<Piece> {
        &mut self.0[square.index()]
    }
}

impl FromIterator<(Square, Piece)> for Board {
    fn from_iter<I: IntoIterator<Item = (Square, Piece)>>(pieces: I) -> Self {
        let mut board = Self::EMPTY;
        for (square, piece) in pieces {
            board[square] = Some(piece);
        }
        board
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write_placement(f)
    }
}
