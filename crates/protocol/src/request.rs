//! What the checker asks.

use arbiter_types::Variant;
use serde::{Deserialize, Serialize};

use crate::{Field, Fields, Go, MoveText};

/// A question about the position that some moves reach. It stands alone, so a subject can be
/// restarted between any two. The checker sends only legal positions and moves.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Request {
    /// A number that the reply may echo.
    #[serde(default)]
    pub id: u64,
    /// Where to start, with all six fields; Shredder-FEN in Chess960.
    pub fen: String,
    /// The moves to play from there, in UCI.
    #[serde(default)]
    pub moves: Vec<MoveText>,
    /// Whether castling is spelt as the king taking its rook, and may start anywhere.
    #[serde(default)]
    pub chess960: bool,
    /// Asks for a divide: each legal move with the perft count of `depth - 1` after it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub depth: Option<u32>,
    /// The fields that are needed. A subject may skip the others; with no list, all are wanted.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub want: Option<Fields>,
    /// Asks for [`Reply::search`](crate::Reply::search) in place of every field. It is sent only
    /// to a subject that [plays](crate::Profile::plays).
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub go: Option<Go>,
}

impl Request {
    /// The deepest divide that the checker will judge.
    pub const MAX_DEPTH: u32 = 6;

    /// Asks everything about a position of standard chess, with no moves and no divide.
    pub fn new(fen: impl Into<String>) -> Self {
        Self {
            fen: fen.into(),
            ..Self::default()
        }
    }

    /// Whether the reply should have this field, if the subject can give it.
    #[inline]
    pub fn wants(&self, field: Field) -> bool {
        self.want.is_none_or(|want| want.contains(field))
    }

    /// The game that [`chess960`](Self::chess960) selects.
    pub fn variant(&self) -> Variant {
        Variant::from_chess960_flag(self.chess960)
    }
}
