//! Checking Rust code without leaving the process.

use std::any::{Any, type_name};
use std::panic::{self, AssertUnwindSafe};
use std::time::Instant;

use crate::{Failure, Outcome, Profile, Reply, Request, Subject, SubjectError};

/// Rust code to be checked. Any `FnMut(&Request) -> Reply` is one. Wrap it in [`InProcess`].
pub trait MoveGenerator {
    /// Loads the request's FEN, plays its moves, and describes the position that they reach.
    fn answer(&mut self, request: &Request) -> Reply;

    /// What the generator is called, and what it can be asked.
    fn profile(&self) -> Profile {
        Profile::named(type_name::<Self>())
    }
}

impl<F: FnMut(&Request) -> Reply> MoveGenerator for F {
    fn answer(&mut self, request: &Request) -> Reply {
        self(request)
    }
}

/// A [`MoveGenerator`] as a [`Subject`]. A panic in it is a finding, if panics unwind. An endless
/// loop cannot be stopped from inside the process, so it hangs the check.
#[derive(Clone, Debug)]
pub struct InProcess<G> {
    fresh: G,
    running: G,
}

impl<G: MoveGenerator + Clone> InProcess<G> {
    /// Takes a generator that has not been used. Each restart begins from a clone of it.
    pub fn new(generator: G) -> Self {
        Self {
            running: generator.clone(),
            fresh: generator,
        }
    }
}

impl<G: MoveGenerator + Clone> Subject for InProcess<G> {
    fn profile(&self) -> Profile {
        self.fresh.profile()
    }

    fn ask(&mut self, requests: &[Request]) -> Result<Vec<Outcome>, SubjectError> {
        self.ask_until(requests, None)
    }

    fn ask_until(
        &mut self,
        requests: &[Request],
        deadline: Option<Instant>,
    ) -> Result<Vec<Outcome>, SubjectError> {
        let mut outcomes = Vec::with_capacity(requests.len());
        for request in requests {
            // A generator that has panicked is replaced before it is asked again.
            match panic::catch_unwind(AssertUnwindSafe(|| self.running.answer(request))) {
                Ok(reply) => outcomes.push(Outcome::Replied(reply)),
                Err(payload) => {
                    outcomes.push(Outcome::Failed(Failure::Crash, describe(&*payload)));
                    break;
                }
            }
            if deadline.is_some_and(|deadline| Instant::now() >= deadline) {
                break;
            }
        }
        Ok(outcomes)
    }

    fn restart(&mut self) -> Result<(), SubjectError> {
        self.running = self.fresh.clone();
        Ok(())
    }
}

fn describe(payload: &(dyn Any + Send)) -> String {
    let owned = payload.downcast_ref::<String>().map(String::as_str);
    match owned.or(payload.downcast_ref::<&str>().copied()) {
        Some(message) => format!("panicked: {message}"),
        None => "panicked".to_owned(),
    }
}
