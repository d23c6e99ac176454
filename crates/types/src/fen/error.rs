//! What can be wrong with the text of a FEN.

use crate::{Excerpt, Rank};

/// The text is not a FEN.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("bad FEN: field {number} ({field}): {problem}", number = field.number())]
pub struct FenError {
    /// The first field at fault.
    pub field: FenField,
    /// What is wrong with it.
    pub problem: FenProblem,
}

/// One of the six fields of a FEN.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[allow(missing_docs)]
pub enum FenField {
    #[strum(to_string = "piece placement")]
    Placement,
    #[strum(to_string = "side to move")]
    SideToMove,
    #[strum(to_string = "castling rights")]
    Castling,
    #[strum(to_string = "en passant square")]
    EnPassant,
    #[strum(to_string = "halfmove clock")]
    HalfmoveClock,
    #[strum(to_string = "fullmove number")]
    FullmoveNumber,
}

impl FenField {
    /// The field's place, from 1 to 6.
    pub const fn number(self) -> usize {
        self as usize + 1
    }

    pub(super) fn error(self, problem: FenProblem) -> FenError {
        FenError {
            field: self,
            problem,
        }
    }
}

/// Why a field cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum FenProblem {
    #[error("it is missing; a FEN has four to six fields")]
    Missing,
    #[error("{0} follows it, but a FEN has at most six fields")]
    TrailingText(Excerpt),
    #[error("expected 8 ranks separated by `/`, but found {0}")]
    RankCount(usize),
    #[error("rank {rank} describes {squares} squares, not 8")]
    RankLength { rank: Rank, squares: usize },
    #[error("{character} on rank {rank} is neither a piece letter nor a digit from 1 to 8")]
    NotAPiece { rank: Rank, character: Excerpt },
    #[error("{0} is neither `w` nor `b`")]
    NotAColour(Excerpt),
    #[error("{0} is not one of `KQkq` or a file letter; write `-` alone for no rights")]
    NotARight(Excerpt),
    #[error("{0} names a right that was already given")]
    RepeatedRight(Excerpt),
    #[error("{0} is neither a square nor `-`")]
    NotASquare(Excerpt),
    #[error("{0} is not a whole number from 0 to {max}", max = u32::MAX)]
    NotACounter(Excerpt),
}
