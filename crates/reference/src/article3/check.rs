//! Article 3.9: check.

use arbiter_types::{Colour, Move, PieceKind, Rules, Square};

use super::successor::board_after;
use super::{IllegalMove, pieces};
use crate::position::king_square;
use crate::{Placed, Position};

impl Position {
    /// Article 3.1.3: the pieces of one colour that attack a square, pinned or not.
    pub fn attackers(&self, square: Square, by: Colour) -> impl Iterator<Item = Placed> + '_ {
        pieces::attackers(self.board(), square, by)
    }

    /// Article 3.9: the pieces that give check to the side to move.
    pub fn checkers(&self) -> impl Iterator<Item = Placed> + '_ {
        let colour = self.side_to_move();
        self.attackers(self.king(colour), colour.opponent())
    }
}

/// Article 3.9.2: no move may expose its own king to check, or leave it in check.
/// The move is tried on the board; the rest only chooses the words.
pub(super) fn require_safe_king(
    position: &Position,
    mover: Placed,
    candidate: Move,
) -> Result<(), IllegalMove> {
    let colour = mover.piece.colour;
    let board = &board_after(position, candidate);
    let king = king_square(board, colour);
    let Some(attacker) = pieces::attackers(board, king, colour.opponent()).next() else {
        return Ok(());
    };
    Err(if candidate.is_castling() {
        IllegalMove::CastlingExposesKing { king, attacker }
    } else if mover.piece.kind == PieceKind::King {
        IllegalMove::KingIntoCheck { king, attacker }
    } else if pieces::require_attack(position.board(), attacker, king).is_ok() {
        IllegalMove::LeavesKingInCheck { king, attacker }
    } else if position.is_en_passant(candidate) {
        IllegalMove::EnPassantExposesKing { king, attacker }
    } else {
        IllegalMove::ExposesKing {
            mover,
            king,
            attacker,
        }
    })
}
