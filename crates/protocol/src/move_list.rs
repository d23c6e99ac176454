//! A JSON list of moves, read into one allocation. Growing it move by move is a large part of what
//! a reply costs.

use std::fmt;

use serde::Deserializer;
use serde::de::{Error, SeqAccess, Visitor};

use crate::MoveText;

/// Enough for most positions, and small enough for the allocator's fast path.
const USUAL_MOVES: usize = 40;

pub(super) fn deserialize<'de, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<Option<Vec<MoveText>>, D::Error> {
    deserializer.deserialize_any(ListVisitor)
}

struct ListVisitor;

impl<'de> Visitor<'de> for ListVisitor {
    type Value = Option<Vec<MoveText>>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of moves")
    }

    fn visit_unit<E: Error>(self) -> Result<Self::Value, E> {
        Ok(None)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Self::Value, A::Error> {
        let mut moves = Vec::with_capacity(USUAL_MOVES);
        while let Some(text) = list.next_element()? {
            moves.push(text);
        }
        Ok(Some(moves))
    }
}
