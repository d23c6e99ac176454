//! All that must be known of a program before it can be asked.

use std::fmt;

use arbiter_protocol::{Subject, SubjectError};

use crate::lines::Lines;
use crate::perftree::Perftree;
use crate::uci::{Engine, Uci, discover};
use crate::xboard::{self, Xboard, XboardEngine};
use crate::{EngineSettings, Launch, Protocol, detect};

/// A program's protocol, and for a UCI engine the command that shows its moves. It displays as a
/// phrase for people, which may hold the engine's own text.
#[derive(Clone, Debug)]
pub struct Dialect(Speech);

#[derive(Clone, Debug)]
enum Speech {
    Uci(Box<Engine>),
    Xboard(XboardEngine),
    Lines,
    Perftree,
}

impl Dialect {
    /// Runs the program to find its dialect, and its protocol unless that is given.
    ///
    /// # Errors
    ///
    /// The program will not start, speaks none of the protocols, or does not reveal its moves.
    pub fn detect(launch: &Launch, protocol: Option<Protocol>) -> Result<Self, SubjectError> {
        let protocol = match protocol {
            None if launch.settings.has_templates() => Protocol::Uci,
            None => detect::protocol(launch)?,
            Some(protocol) => require_start(launch, protocol).map(|()| protocol)?,
        };
        if protocol == Protocol::Xboard && launch.settings.has_templates() {
            return Err(launch.unusable(
                "speaks xboard, but --position-command and --perft-command are for UCI engines.",
            ));
        }
        let is_engine = matches!(protocol, Protocol::Uci | Protocol::Xboard);
        if !is_engine && launch.settings != EngineSettings::default() {
            return Err(launch.unusable(&format!(
                "speaks the {protocol} protocol, but --option, --init, --position-command and \
                 --perft-command are for UCI engines."
            )));
        }
        Ok(Self(match protocol {
            Protocol::Uci => Speech::Uci(Box::new(discover(launch)?)),
            Protocol::Xboard => Speech::Xboard(xboard::discover(launch)?),
            Protocol::Lines => Speech::Lines,
            Protocol::Perftree => Speech::Perftree,
        }))
    }

    /// A new subject, whose program starts when it is first asked.
    pub fn open(self, launch: Launch) -> Box<dyn Subject + Send> {
        match self.0 {
            Speech::Uci(engine) => Box::new(Uci::new(launch, *engine)),
            Speech::Xboard(engine) => Box::new(Xboard::new(launch, engine)),
            Speech::Lines => Box::new(Lines::new(launch)),
            Speech::Perftree => Box::new(Perftree::new(launch)),
        }
    }
}

impl fmt::Display for Dialect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Speech::Uci(engine) => engine.fmt(f),
            Speech::Xboard(engine) => engine.fmt(f),
            Speech::Lines => f.write_str("the lines protocol"),
            Speech::Perftree => f.write_str("a perftree script"),
        }
    }
}

/// Tells a program that cannot start from one that goes wrong later, which is a finding.
fn require_start(launch: &Launch, protocol: Protocol) -> Result<(), SubjectError> {
    match protocol {
        // Looking for its perft command shows as much.
        Protocol::Uci | Protocol::Xboard => Ok(()),
        Protocol::Lines => Lines::require_start(launch),
        Protocol::Perftree => {
            match Perftree::new(launch.clone()).try_out(launch.start_timeout())? {
                None => Ok(()),
                Some(account) => Err(launch.unusable(&format!(
                    "cannot start: given depth 1 and the initial position, it {account}"
                ))),
            }
        }
    }
}
