//! The questions that both engines answer.

use arbiter_types::{Colour, EnPassantField, Move, Piece, PieceKind, Rules, Setup, Square};

use super::{Position, UnplayableSetup, legality, setup};
use crate::Bitboard;
use crate::generate::PROMOTIONS;
use crate::side::with_side;

impl Rules for Position {
    type Error = UnplayableSetup;

    fn from_setup(setup: &Setup) -> Result<Self, UnplayableSetup> {
        setup::read(setup)
    }

    fn to_setup(&self, en_passant: EnPassantField) -> Setup {
        setup::write(self, en_passant)
    }

    #[inline]
    fn side_to_move(&self) -> Colour {
        self.side_to_move
    }

    #[inline]
    fn piece_at(&self, square: Square) -> Option<Piece> {
        let colour = Colour::ALL[usize::from(self.by_colour(Colour::Black).contains(square))];
        let is_occupied = self.occupied().contains(square);
        is_occupied.then(|| self.board.kind_on(square).of(colour))
    }

    #[inline]
    fn halfmove_clock(&self) -> u32 {
        self.halfmove_clock
    }

    #[inline]
    fn fullmove_number(&self) -> u32 {
        self.fullmove_number
    }

    fn legal_moves(&self) -> Vec<Move> {
        self.move_list().to_vec()
    }

    fn is_legal(&self, candidate: Move) -> bool {
        with_side!(self.side_to_move, Us => legality::is_legal::<Us>(&self.board, candidate))
    }

    fn after(&self, legal: Move) -> Self {
        let opponent = self.side_to_move.opponent();
        let resets_clock =
            self.board.pawns.contains(legal.from) || self.by_colour(opponent).contains(legal.to);
        Self {
            board: with_side!(self.side_to_move, Us => self.board.after::<Us>(legal)),
            side_to_move: opponent,
            halfmove_clock: if resets_clock {
                0
            } else {
                self.halfmove_clock.saturating_add(1)
            },
            fullmove_number: self
                .fullmove_number
                .saturating_add(u32::from(opponent == Colour::White)),
        }
    }

    fn is_check(&self) -> bool {
        !self.checkers().is_empty()
    }

    fn is_checkmate(&self) -> bool {
        self.is_check() && !self.has_legal_move()
    }

    fn is_stalemate(&self) -> bool {
        !self.has_legal_move() && !self.is_check()
    }

    #[inline]
    fn has_insufficient_material(&self) -> bool {
        let board = &self.board;
        let bishops = board.diagonal_sliders;
        if !(board.pawns | board.orthogonal_sliders).is_empty() {
            false
        } else if board.knights.is_empty() {
            !(bishops.intersects(Bitboard::LIGHT) && bishops.intersects(Bitboard::DARK))
        } else {
            !(board.knights | bishops).has_several()
        }
    }

    fn occurrences(&self, earlier: &[Self]) -> usize {
        // No position from before the last capture or pawn move can return.
        let repeats = earlier
            .iter()
            .rev()
            .take(self.halfmove_clock as usize)
            .filter(|other| other.board.sides == self.board.sides && other.key() == self.key());
        1 + repeats.count()
    }

    #[inline]
    fn for_each_legal_move_to(&self, kind: PieceKind, to: Square, mut visit: impl FnMut(Move)) {
        for from in self.legal_origins(kind, to) {
            if kind == PieceKind::Pawn && Bitboard::END_RANKS.contains(to) {
                for piece in PROMOTIONS {
                    visit(Move::promoting(from, to, piece));
                }
            } else {
                visit(Move::new(from, to));
            }
        }
    }
}

impl Position {
    /// Kept apart from its generic caller, so that it is compiled once, with this crate's settings.
    fn legal_origins(&self, kind: PieceKind, to: Square) -> Bitboard {
        with_side!(self.side_to_move, Us => {
            legality::legal_origins::<Us>(&self.board, kind, to, Bitboard::FULL)
        })
    }
}
