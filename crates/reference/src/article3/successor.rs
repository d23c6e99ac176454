//! What a move does to the position.

use arbiter_types::{Board, CastlingRights, Colour, Move, PieceKind, Rules, Setup, Square};

use super::castling::Castling;
use super::pieces::between;
use crate::{Placed, Position, article9};

impl Position {
    /// Article 3.7.3.1: whether a legal move is a capture en passant.
    pub fn is_en_passant(&self, legal: Move) -> bool {
        self.moves_a(PieceKind::Pawn, legal) && self.setup.en_passant == Some(legal.to)
    }

    /// Article 3.1: the piece that a legal move captures, if any.
    /// Article 3.7.3.1: en passant, it stands beside the pawn and not on the target square.
    pub fn captured_by(&self, legal: Move) -> Option<Placed> {
        if legal.is_castling() {
            None
        } else if self.is_en_passant(legal) {
            Placed::on(
                self.board(),
                Square::new(legal.to.file(), legal.from.rank()),
            )
        } else {
            Placed::on(self.board(), legal.to)
        }
    }

    pub(crate) fn moves_a(&self, kind: PieceKind, candidate: Move) -> bool {
        self.piece_at(candidate.from) == Some(kind.of(self.side_to_move()))
    }
}

/// The position after a move that meets Articles 3.1 to 3.8.
pub(crate) fn successor(position: &Position, played: Move) -> Position {
    let mover = position.side_to_move();
    Position {
        setup: Setup {
            board: board_after(position, played),
            // Article 1.2: the players move alternately.
            side_to_move: mover.opponent(),
            castling: rights_after(position, played),
            en_passant: square_crossed(position, played),
            halfmove_clock: article9::halfmove_clock_after(position, played),
            fullmove_number: match mover {
                Colour::White => position.fullmove_number(),
                Colour::Black => position.fullmove_number().saturating_add(1),
            },
        },
    }
}

#[inline(always)]
pub(super) fn board_after(position: &Position, played: Move) -> Board {
    let mut board = *position.board();
    let lifted = board[played.from].take();
    if played.is_castling() {
        // Article 3.8.2. Both are lifted first, since each may land where the other stood.
        let castling = Castling::new(played.from, played.to);
        let rook = board[castling.rook_from].take();
        board[castling.king_to] = lifted;
        board[castling.rook_to] = rook;
        return board;
    }
    // Article 3.1: a captured piece is removed as part of the same move.
    if let Some(victim) = position.captured_by(played) {
        board[victim.square] = None;
    }
    board[played.to] = match played.promotion() {
        // Articles 3.7.3.3 and 3.7.3.5: the new piece has the pawn's colour, and acts at once.
        Some(kind) => Some(kind.of(position.side_to_move())),
        None => lifted,
    };
    board
}

/// Article 3.8.2.1: a king that moves loses both rights, and a rook that moves loses its own.
/// A captured rook takes its right with it.
fn rights_after(position: &Position, played: Move) -> CastlingRights {
    let mut rights = position.setup.castling;
    if position.moves_a(PieceKind::King, played) {
        for rook in position.setup.castling.of(position.side_to_move()) {
            rights.remove(rook);
        }
    }
    rights.remove(played.from);
    rights.remove(played.to);
    rights
}

/// Articles 3.7.3.1 and 3.7.3.2: the square that a double step crosses, for one move only.
fn square_crossed(position: &Position, played: Move) -> Option<Square> {
    if position.moves_a(PieceKind::Pawn, played) {
        between(played.from, played.to).next()
    } else {
        None
    }
}
