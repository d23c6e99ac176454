//! How a game stands.

use arbiter_bitboard::Position;
use arbiter_reference::Claims;
use arbiter_types::{Colour, Move, PieceKind, Rules, Square};
use arbiter_winnability::Cancelled;

use crate::{GameEnd, MateFinder, Replay};

/// What the Laws make of a game so far.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Status {
    /// Whether and where it has ended.
    pub end: GameEnd,
    /// The draws that the player to move could claim: none once it has ended.
    pub claims: Claims,
}

impl Replay<Position> {
    /// Where the game ended, or else what may be claimed.
    ///
    /// # Errors
    ///
    /// The search for a mate was stopped.
    pub fn status(&self, mates: &mut MateFinder<'_>) -> Result<Status, Cancelled> {
        let end = self.end(mates, None)?;
        let mut claims = Claims::default();
        if end.ending.is_none() {
            let (position, earlier) = self.for_reference();
            claims = Claims::available(&position, &earlier);
        }
        Ok(Status { end, claims })
    }
}

/// What a legal move captures, and where. Only en passant captures off the move's own square.
pub fn captured_by(position: &impl Rules, legal: Move) -> Option<(PieceKind, Square)> {
    let kind_at = |square| position.piece_at(square).map(|piece| piece.kind);
    let is_en_passant = kind_at(legal.from) == Some(PieceKind::Pawn)
        && kind_at(legal.to).is_none()
        && legal.from.file() != legal.to.file();
    if is_en_passant {
        return Some((
            PieceKind::Pawn,
            Square::new(legal.to.file(), legal.from.rank()),
        ));
    }
    Some((
        kind_at(legal.to).filter(|_| !legal.is_castling())?,
        legal.to,
    ))
}

/// One side's material on the customary 1-3-3-5-9 scale, which is no part of the Laws.
pub fn material(position: &Position, side: Colour) -> u32 {
    use PieceKind::{Bishop, Knight, Pawn, Queen, Rook};
    let count = |kind: PieceKind| position.by_piece(kind.of(side)).len();
    count(Pawn) + 3 * (count(Knight) + count(Bishop)) + 5 * count(Rook) + 9 * count(Queen)
}
