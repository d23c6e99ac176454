//! UCI engines. The protocol has no command for listing moves, so several are tried on each engine.

mod discover;
mod engine;
mod multipv;
mod perft;
mod running;

use std::time::Duration;

use arbiter_protocol::{Outcome, Pace, Profile, Reply, Request, Subject, SubjectError, Support};

pub(crate) use self::discover::discover;
pub(crate) use self::engine::Engine;
use self::engine::Method;
use self::running::RunningEngine;
use crate::Launch;
use crate::process::Silence;

/// A UCI engine as a subject. It is asked one thing at a time, because UCI does not allow a new
/// position while the engine is at work.
pub(crate) struct Uci {
    launch: Launch,
    engine: Engine,
    /// An engine that is idle. There is none until it is needed.
    running: Option<RunningEngine>,
}

impl Uci {
    pub(crate) fn new(launch: Launch, engine: Engine) -> Self {
        Self {
            launch,
            engine,
            running: None,
        }
    }

    fn answer(&mut self, request: &Request) -> Result<Outcome, SubjectError> {
        let Engine {
            method, fen_import, ..
        } = &self.engine;
        let mut running = match (self.running.take(), method) {
            (Some(running), _) => running,
            (None, Method::Perft(_)) => RunningEngine::start(&self.launch, &[])?,
            (None, Method::MultiPv(search)) => {
                RunningEngine::start(&self.launch, &search.options())?
            }
        };
        let answer = match method {
            Method::Perft(perft) => {
                running.process.expect_answer(self.launch.patience());
                perft.ask(&mut running, request, *fen_import)
            }
            Method::MultiPv(search) => {
                let patience = self.launch.hang_timeout / 20;
                running.process.expect_answer(patience);
                match search.ask(&mut running, request, *fen_import) {
                    // On a board full of captures even the shallowest search can take minutes.
                    // That breaks no rule, so the position is passed over.
                    Err(Silence::TimedOut) => {
                        self.running = running.stop_search(patience).is_ok().then_some(running);
                        return Ok(Outcome::Replied(Reply::unsupported()));
                    }
                    answer => answer,
                }
            }
        };
        match answer {
            Ok(reply) => {
                self.running = Some(running);
                Ok(Outcome::Replied(reply))
            }
            Err(silence) => running.process.failure(silence),
        }
    }
}

impl Subject for Uci {
    fn profile(&self) -> Profile {
        let mut profile = Profile::named(&self.launch.name);
        if self.engine.identity.offers("UCI_Chess960") {
            profile.chess960 = Support::Offered;
        }
        profile.fen_import = self.engine.fen_import;
        if matches!(self.engine.method, Method::MultiPv(_)) {
            profile.pace = Pace::Slow;
        }
        profile
    }

    fn ask(&mut self, requests: &[Request]) -> Result<Vec<Outcome>, SubjectError> {
        crate::batch::ask_in_turn(requests, |request| self.answer(request))
    }

    fn hurry(&mut self, limit: Option<Duration>) -> bool {
        self.launch.hurry = limit;
        true
    }

    fn restart(&mut self) -> Result<(), SubjectError> {
        self.running = None;
        Ok(())
    }
}
