//! A move as somebody spelt it.

use std::fmt;
use std::ops::Deref;

use arbiter_types::UciMove;
use compact_str::CompactString;
use serde::{Deserialize, Serialize};

/// A move in UCI or SAN, unchecked. It behaves as a `str`, and short text needs no allocation.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct MoveText(CompactString);

impl MoveText {
    /// The text.
    #[inline]
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl Deref for MoveText {
    type Target = str;

    #[inline]
    fn deref(&self) -> &str {
        &self.0
    }
}

impl AsRef<str> for MoveText {
    fn as_ref(&self) -> &str {
        &self.0
    }
}

impl From<&str> for MoveText {
    #[inline]
    fn from(text: &str) -> Self {
        Self(text.into())
    }
}

impl From<String> for MoveText {
    fn from(text: String) -> Self {
        Self(text.into())
    }
}

impl From<UciMove> for MoveText {
    #[inline]
    fn from(uci: UciMove) -> Self {
        let characters = [
            uci.from.file().letter(),
            uci.from.rank().digit(),
            uci.to.file().letter(),
            uci.to.rank().digit(),
            uci.promotion.map_or(' ', |piece| piece.letter()),
        ];
        let bytes = characters.map(|character| character as u8);
        let length = 4 + usize::from(uci.promotion.is_some());
        str::from_utf8(&bytes[..length]).unwrap_or_default().into()
    }
}

impl From<MoveText> for String {
    fn from(text: MoveText) -> Self {
        text.0.into()
    }
}

impl PartialEq<&str> for MoveText {
    fn eq(&self, other: &&str) -> bool {
        self.as_str() == *other
    }
}

impl fmt::Display for MoveText {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self)
    }
}

impl fmt::Debug for MoveText {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self.as_str(), f)
    }
}
