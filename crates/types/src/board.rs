//! Where the pieces stand.

use std::fmt::{self, Write};
use std::ops::{Index, IndexMut};

use crate::{Colour, File, Piece, Rank, Square};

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
        self.squares_where(|occupant| occupant.is_some())
            .filter_map(|square| Some((square, self[square]?)))
    }

    /// One side's pieces with their squares, from a1 to h8.
    #[inline]
    pub fn pieces_of(&self, colour: Colour) -> impl Iterator<Item = (Square, Piece)> + '_ {
        self.squares_where(move |occupant| occupant.map(|piece| piece.colour) == Some(colour))
            .filter_map(|square| Some((square, self[square]?)))
    }

    /// The squares that hold `piece`, from a1 to h8.
    #[inline]
    pub fn squares_of(&self, piece: Piece) -> impl Iterator<Item = Square> + '_ {
        self.squares_where(move |occupant| occupant == Some(piece))
    }

    /// Taking each occupant by value is what lets the compiler test several at a time.
    #[inline]
    fn squares_where(
        &self,
        is_wanted: impl Fn(Option<Piece>) -> bool,
    ) -> impl Iterator<Item = Square> {
        Square::all_where(move |square| is_wanted(self[square]))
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::PieceKind;

    #[test]
    fn every_filling_of_a_rank_is_listed_in_order() {
        let kinds = PieceKind::ALL.into_iter();
        let men: Vec<Piece> = kinds
            .flat_map(|kind| Colour::ALL.map(|colour| kind.of(colour)))
            .collect();
        for filling in 0..256 {
            // Each rank meets each filling, beside differently filled ranks.
            let is_filled = |index: &usize| (filling + index / 8 * 37) >> (index % 8) & 1 == 1;
            let place = |index| {
                (
                    Square::from_index(index),
                    men[(index + filling) % men.len()],
                )
            };
            let placed: Vec<_> = (0..64).filter(is_filled).map(place).collect();
            let board: Board = placed.iter().copied().collect();
            assert_eq!(board.pieces().collect::<Vec<_>>(), placed);
            for &man in &men {
                let same = placed.iter().filter(|(_, piece)| *piece == man);
                assert!(board.squares_of(man).eq(same.map(|&(square, _)| square)));
                let allies = placed.iter().filter(|(_, it)| it.colour == man.colour);
                assert!(board.pieces_of(man.colour).eq(allies.copied()));
            }
        }
    }
}
