//! What is known of a UCI engine.

use std::fmt;

use arbiter_protocol::Support;

use super::multipv::MultiPv;
use super::perft::PerftDialect;
use super::play::Player;
use super::running::Identity;

/// What has been learnt of an engine.
#[derive(Clone, Debug)]
pub(crate) struct Engine {
    pub(super) identity: Identity,
    pub(super) method: Option<Method>,
    pub(super) player: Option<Player>,
    pub(super) fen_import: Support,
}

/// How an engine shows its moves.
#[derive(Clone, Debug)]
pub(super) enum Method {
    Perft(PerftDialect),
    MultiPv(MultiPv),
}

impl fmt::Display for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(name) = &self.identity.name {
            write!(f, "{name}, ")?;
        }
        match &self.method {
            Some(Method::Perft(perft)) if perft.listing.is_some() => {
                write!(f, "UCI with `{} N`", perft.command)
            }
            Some(Method::Perft(perft)) => write!(f, "UCI with the totals of `{} N`", perft.command),
            Some(Method::MultiPv(_)) => write!(f, "UCI with MultiPV searches"),
            None => write!(f, "UCI with no perft"),
        }?;
        match &self.player {
            Some(player) => write!(f, ", playing by `{}`", player.command),
            None => Ok(()),
        }
    }
}
