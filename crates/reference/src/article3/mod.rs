//! Article 3: the moves of the pieces.
//!
//! [`Position::require_legal`] is the one definition of a legal move. The list of legal moves is
//! whatever passes it, so the list and the reasons for a refusal cannot disagree.

mod castling;
mod check;
mod illegal_move;
mod pawn;
mod pieces;
mod successor;
mod validity;

pub(crate) use castling::Castling;
pub use illegal_move::IllegalMove;
pub(crate) use pawn::{can_capture_en_passant, en_passant_attempts};
pub(crate) use successor::successor;
pub(crate) use validity::only_king;
pub use validity::{Defect, EnPassantDefect, InvalidPosition, defects};

use arbiter_types::{Move, PieceKind, Rules, Square};

use crate::{Placed, Position};

/// Few positions have more moves than this.
const USUAL_MOVES: usize = 64;

impl Position {
    /// Passes a move that meets all of Article 3.
    ///
    /// # Errors
    ///
    /// The first rule that the move breaks.
    // Inlined, with the tests that refuse most candidates, so that listing moves builds no reasons.
    #[inline(always)]
    pub fn require_legal(&self, candidate: Move) -> Result<(), IllegalMove> {
        let mover = require_own_piece(self, candidate.from)?;
        if candidate.is_castling() {
            castling::require_castling(self, mover, candidate.to)?;
        } else {
            pieces::require_free_target(self.board(), mover, candidate.to)?;
            match mover.piece.kind {
                PieceKind::Pawn => pawn::require_pawn_move(self, mover, candidate.to)?,
                _ => pieces::require_attack(self.board(), mover, candidate.to)?,
            }
            pawn::require_promotion(mover, candidate)?;
        }
        check::require_safe_king(self, mover, candidate)
    }

    /// The position after a move.
    ///
    /// # Errors
    ///
    /// The first rule that the move breaks.
    pub fn play(&self, candidate: Move) -> Result<Self, IllegalMove> {
        self.require_legal(candidate)?;
        Ok(successor(self, candidate))
    }
}

/// Article 1.2: the players move in turn, each with their own pieces.
fn require_own_piece(position: &Position, square: Square) -> Result<Placed, IllegalMove> {
    let mover = Placed::on(position.board(), square).ok_or(IllegalMove::NoPiece { square })?;
    if mover.piece.colour != position.side_to_move() {
        return Err(IllegalMove::OpponentsPiece { mover });
    }
    Ok(mover)
}

/// Tries every piece on every square within its reach, and keeps what is legal.
pub(crate) fn legal_moves(position: &Position) -> Vec<Move> {
    let mut legal = Vec::with_capacity(USUAL_MOVES);
    for mover in Placed::all(position.board(), position.side_to_move()) {
        visit_legal_moves_of(position, mover, |next| legal.push(next));
    }
    legal
}

pub(crate) fn has_legal_move(position: &Position) -> bool {
    Placed::all(position.board(), position.side_to_move()).any(|mover| {
        let mut can_move = false;
        visit_legal_moves_of(position, mover, |_| can_move = true);
        can_move
    })
}

fn visit_legal_moves_of(position: &Position, mover: Placed, mut visit: impl FnMut(Move)) {
    // This only spares the asking. Every move that it leaves out has the wrong shape.
    let may_castle_with =
        |rook: Square| mover.piece.kind == PieceKind::King && rook.rank() == mover.square.rank();
    let is_in_reach = |to| match mover.piece.kind {
        PieceKind::Pawn => pawn::is_in_reach(mover, to),
        _ => pieces::has_shape_of_attack(mover, to) || may_castle_with(to),
    };
    for to in Square::all_where(is_in_reach) {
        visit_legal_moves(position, mover, to, &mut visit);
        let castling = Move::castling(mover.square, to);
        if may_castle_with(to) && position.is_legal(castling) {
            visit(castling);
        }
    }
}

/// The legal moves that take one piece to one square: at most one, or a promotion to each piece.
#[inline(always)]
pub(crate) fn visit_legal_moves(
    position: &Position,
    mover: Placed,
    to: Square,
    visit: &mut impl FnMut(Move),
) {
    let mut consider = |candidate: Move| {
        if position.require_legal(candidate).is_ok() {
            visit(candidate);
        }
    };
    if pawn::must_promote(mover.piece, to) {
        for choice in pawn::PROMOTION_CHOICES {
            consider(Move::promoting(mover.square, to, choice));
        }
    } else {
        consider(Move::new(mover.square, to));
    }
}
