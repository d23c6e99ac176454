//! The position that the articles speak of.

use arbiter_types::{
    Board, Colour, EnPassantField, Move, Piece, PieceKind, Rules, Setup, Square, Variant,
};

use crate::article3::{self, InvalidPosition};
use crate::{article5, article9};

/// An immutable position whose moves are well defined. Most questions about it are methods of
/// [`Rules`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    /// Each side has one king, and the board bears out the castling rights and the en passant
    /// square, which is kept after every double step.
    pub(crate) setup: Setup,
}

/// A piece and where it stands. It displays as `the bishop on a6`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, derive_more::Display)]
#[display("the {} on {square}", piece.kind)]
pub struct Placed {
    /// The piece.
    pub piece: Piece,
    /// Its square.
    pub square: Square,
}

impl Placed {
    pub(crate) fn on(board: &Board, square: Square) -> Option<Self> {
        board[square].map(|piece| Self { piece, square })
    }

    pub(crate) fn all(board: &Board, colour: Colour) -> impl Iterator<Item = Self> + '_ {
        board
            .pieces_of(colour)
            .map(|(square, piece)| Self { piece, square })
    }
}

/// The square of a king, on the board of a position or after a move from it.
pub(crate) fn king_square(board: &Board, colour: Colour) -> Square {
    let mut kings = board.squares_of(PieceKind::King.of(colour));
    kings
        .next()
        .expect("a position has both kings, and no legal move captures one")
}

impl Position {
    /// Articles 2.2 and 2.3: the initial position.
    pub fn standard() -> Self {
        Self {
            setup: Setup::standard(),
        }
    }

    /// Where the pieces stand.
    pub fn board(&self) -> &Board {
        &self.setup.board
    }

    /// The square of this side's king.
    pub fn king(&self, colour: Colour) -> Square {
        king_square(self.board(), colour)
    }

    /// How many series of `depth` legal moves start here. The count stops at `u64::MAX`.
    pub fn perft(&self, depth: u32) -> u64 {
        match depth {
            0 => 1,
            1 => self.legal_moves().len() as u64,
            _ => self
                .legal_moves()
                .into_iter()
                .map(|legal| self.after(legal).perft(depth - 1))
                .fold(0, u64::saturating_add),
        }
    }
}

impl Rules for Position {
    type Error = InvalidPosition;

    fn from_setup(setup: &Setup) -> Result<Self, InvalidPosition> {
        // Every standard castling right is a Chess960 right too.
        Self::waiving_defects(setup, Variant::Chess960).map(|(position, _)| position)
    }

    fn to_setup(&self, field: EnPassantField) -> Setup {
        let is_written = match field {
            EnPassantField::Always => true,
            EnPassantField::WhenAdjacent => !article3::en_passant_attempts(self).is_empty(),
            EnPassantField::WhenLegal => article3::can_capture_en_passant(self),
        };
        Setup {
            en_passant: self.setup.en_passant.filter(|_| is_written),
            ..self.setup
        }
    }

    fn side_to_move(&self) -> Colour {
        self.setup.side_to_move
    }

    fn piece_at(&self, square: Square) -> Option<Piece> {
        self.setup.board[square]
    }

    fn halfmove_clock(&self) -> u32 {
        self.setup.halfmove_clock
    }

    fn fullmove_number(&self) -> u32 {
        self.setup.fullmove_number
    }

    fn legal_moves(&self) -> Vec<Move> {
        article3::legal_moves(self)
    }

    fn for_each_legal_move_to(&self, kind: PieceKind, to: Square, mut visit: impl FnMut(Move)) {
        for mover in Placed::all(self.board(), self.side_to_move()) {
            if mover.piece.kind == kind {
                article3::visit_legal_moves(self, mover, to, &mut visit);
            }
        }
    }

    fn is_legal(&self, candidate: Move) -> bool {
        self.require_legal(candidate).is_ok()
    }

    fn after(&self, legal: Move) -> Self {
        article3::successor(self, legal)
    }

    fn is_check(&self) -> bool {
        self.checkers().next().is_some()
    }

    fn is_checkmate(&self) -> bool {
        article5::is_checkmate(self)
    }

    fn is_stalemate(&self) -> bool {
        article5::is_stalemate(self)
    }

    fn has_insufficient_material(&self) -> bool {
        article5::has_insufficient_material(self.board())
    }

    fn occurrences(&self, earlier: &[Self]) -> usize {
        article9::occurrences(self, earlier)
    }
}
