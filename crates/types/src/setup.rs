//! A position as it was written down, before anyone has checked it.

use crate::{Board, CastlingRights, Colour, File, PieceKind, Square, Variant};

/// The six fields of a FEN, unchecked. Parse one from a FEN; it displays as X-FEN, which for
/// standard chess is plain FEN. An engine turns it into a position with
/// [`Rules::from_setup`](crate::Rules::from_setup).
#[derive(Clone, Copy, PartialEq, Eq, Hash, derive_more::Debug)]
#[debug("{}", self)]
pub struct Setup {
    /// Where the pieces stand.
    pub board: Board,
    /// Who has the move.
    pub side_to_move: Colour,
    /// The rooks said to keep the right to castle.
    pub castling: CastlingRights,
    /// The square that a pawn is said to have just crossed.
    pub en_passant: Option<Square>,
    /// Plies since the last capture or pawn move.
    pub halfmove_clock: u32,
    /// The number of the move, from 1.
    pub fullmove_number: u32,
}

impl Setup {
    /// An empty board at move 1, with White to move and no rights.
    pub const EMPTY: Self = Self {
        board: Board::EMPTY,
        side_to_move: Colour::White,
        castling: CastlingRights::NONE,
        en_passant: None,
        halfmove_clock: 0,
        fullmove_number: 1,
    };

    /// [`Variant::Chess960`] if a rook on the board claims a castling right that only Chess960
    /// has: its king is on its rank but off the e-file, or the rook is not in a corner.
    pub fn implied_variant(&self) -> Variant {
        let is_shuffled = |colour: Colour| {
            let king = self.board.squares_of(PieceKind::King.of(colour)).next();
            self.castling.of(colour).any(|rook| {
                self.board[rook] == Some(PieceKind::Rook.of(colour))
                    && king.is_some_and(|king| {
                        king.rank() == rook.rank()
                            && (king.file() != File::E || !matches!(rook.file(), File::A | File::H))
                    })
            })
        };
        Variant::from_chess960_flag(Colour::ALL.into_iter().any(is_shuffled))
    }

    /// The same position with the players exchanged: ranks reversed and colours swapped.
    pub fn flip_colours(&self) -> Self {
        Self {
            board: self
                .board
                .pieces()
                .map(|(square, piece)| (square.flip_rank(), piece.kind.of(piece.colour.opponent())))
                .collect(),
            side_to_move: self.side_to_move.opponent(),
            castling: self.castling.iter().map(Square::flip_rank).collect(),
            en_passant: self.en_passant.map(Square::flip_rank),
            ..*self
        }
    }

    /// The position in a mirror, with the a-file and the h-file exchanged. Castling is the one
    /// rule that is not symmetrical, so the moves match only where nobody has the right.
    pub fn flip_files(&self) -> Self {
        Self {
            board: self
                .board
                .pieces()
                .map(|(square, piece)| (square.flip_file(), piece))
                .collect(),
            castling: self.castling.iter().map(Square::flip_file).collect(),
            en_passant: self.en_passant.map(Square::flip_file),
            ..*self
        }
    }
}
