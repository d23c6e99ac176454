//! The protocols by which a program can be asked.

#![allow(missing_docs, reason = "strum writes `into_str` with none")]

use std::str::FromStr;

use arbiter_types::Excerpt;
use strum::{Display, IntoStaticStr, VariantArray};

/// How a program is asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase", const_into_str)]
#[non_exhaustive]
pub enum Protocol {
    /// The Universal Chess Interface, with whichever perft command the engine has.
    Uci,
    /// One JSON object a line.
    Lines,
    /// A script for perftree, run once for each request.
    Perftree,
    /// The Chess Engine Communication Protocol of xboard, in version 1 or 2.
    Xboard,
}

impl Protocol {
    /// Every protocol.
    pub const ALL: &[Self] = Self::VARIANTS;

    /// The name on the command line.
    pub const fn name(self) -> &'static str {
        self.into_str()
    }
}

/// The text names no [`Protocol`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0} is not a protocol: expected uci, xboard, lines or perftree")]
pub struct UnknownProtocol(Excerpt);

impl FromStr for Protocol {
    type Err = UnknownProtocol;

    fn from_str(name: &str) -> Result<Self, UnknownProtocol> {
        let known = Self::ALL.iter().find(|protocol| protocol.name() == name);
        (known.copied()).ok_or_else(|| UnknownProtocol(Excerpt::new(name)))
    }
}
