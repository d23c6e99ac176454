//! The caller, as a subject of the checker.

use std::sync::Arc;
use std::time::{Duration, Instant};

use arbiter_conformance::{Failure, Fields, Outcome, Profile, Request, Subject, SubjectError};
use humantime::format_duration;
use tonic::{Status, Streaming};

use super::messages;
use crate::Limits;
use crate::fault::{Fault, Reason, known};
use crate::limits::Limit;
use crate::v1;
use crate::v1::check_request::Message as Received;
use crate::v1::check_response::Message as Sent;
use crate::work::Outbox;

/// The most requests that await a reply.
const WINDOW: usize = 1024;

/// Room for a window of requests and more. Sending then never waits for a caller who, in turn,
/// reads nothing until a reply has been taken.
pub(super) const BACKLOG: usize = 2 * WINDOW;

impl From<Sent> for v1::CheckResponse {
    fn from(message: Sent) -> Self {
        Self {
            message: Some(message),
        }
    }
}

/// What was settled when the call began.
pub(super) struct Terms {
    pub name: String,
    /// How long a reply may take.
    pub timeout: Duration,
    pub limits: Arc<Limits>,
}

pub(super) struct Remote<'a> {
    terms: &'a Terms,
    inbox: Streaming<v1::CheckRequest>,
    outbox: &'a Outbox<v1::CheckResponse>,
    /// How long a reply may take now.
    timeout: Duration,
    /// The fields that the subject has given at some time.
    given: Fields,
    /// Why the stream can carry no more, which the checker's own error cannot say.
    breakdown: Option<Status>,
}

impl<'a> Remote<'a> {
    pub fn new(
        terms: &'a Terms,
        inbox: Streaming<v1::CheckRequest>,
        outbox: &'a Outbox<v1::CheckResponse>,
    ) -> Self {
        Self {
            terms,
            inbox,
            outbox,
            timeout: terms.timeout,
            given: Fields::NONE,
            breakdown: None,
        }
    }

    pub fn into_breakdown(self) -> Option<Status> {
        self.breakdown
    }

    fn exchange(
        &mut self,
        requests: &[Request],
        deadline: Option<Instant>,
    ) -> Result<Vec<Outcome>, Status> {
        for request in requests {
            let request = messages::request(request);
            self.outbox.send(Sent::Request(request).into())?;
        }
        let mut outcomes = Vec::with_capacity(requests.len());
        for request in requests {
            let outcome = self.outcome(request)?;
            let has_failed = matches!(outcome, Outcome::Failed(..));
            outcomes.push(outcome);
            if has_failed || deadline.is_some_and(|deadline| Instant::now() >= deadline) {
                break;
            }
        }
        Ok(outcomes)
    }

    fn outcome(&mut self, request: &Request) -> Result<Outcome, Status> {
        let timeout = self.timeout;
        Ok(match self.receive(timeout)? {
            None => {
                let evidence = format!("no reply within {}", format_duration(timeout));
                Outcome::Failed(Failure::Hang, evidence)
            }
            Some(Received::Reply(reply)) => {
                let outcome = messages::outcome(reply, request, self.given);
                if let Outcome::Replied(reply) = &outcome {
                    self.given = self.given.union(reply.fields());
                }
                outcome
            }
            Some(Received::Failure(failure)) => {
                let kind = match known(failure.kind, "failure.kind")? {
                    v1::FailureKind::Unspecified | v1::FailureKind::Crash => Failure::Crash,
                    v1::FailureKind::Hang => Failure::Hang,
                    v1::FailureKind::Garbage => Failure::Garbage,
                    v1::FailureKind::Flood => Failure::Flood,
                };
                Outcome::Failed(kind, failure.evidence)
            }
            Some(_) => return Err(unexpected("a `reply` or `failure` was due")),
        })
    }

    fn start_afresh(&mut self) -> Result<(), Status> {
        self.outbox.send(Sent::Restart(v1::Restart {}).into())?;
        let limits = &self.terms.limits;
        for _ in 0..=WINDOW {
            match self.receive(limits.idle_timeout)? {
                Some(Received::Restarted(_)) => return Ok(()),
                Some(Received::Reply(_) | Received::Failure(_)) => {}
                Some(_) => break,
                None => {
                    let what = "`restart` was not answered with `restarted`";
                    return Err(limits.timed_out(Limit::IdleTime, what).into());
                }
            }
        }
        Err(unexpected("`restarted` was due"))
    }

    /// The next message but `stop`, if one comes in time.
    fn receive(&mut self, time: Duration) -> Result<Option<Received>, Status> {
        let deadline = Instant::now() + time;
        while let Some(left) = deadline.checked_duration_since(Instant::now()) {
            let Some(received) = self.outbox.wait_for(left, self.inbox.message())? else {
                break;
            };
            let Some(received) = received? else {
                let message =
                    "the caller closed its stream before the report; `stop` asks for it early";
                return Err(Fault::new(Reason::CheckAborted, message).into());
            };
            match received.message {
                Some(Received::Stop(_)) => self.outbox.stop().set(),
                Some(message) => return Ok(Some(message)),
                None => return Err(unexpected("the message is empty")),
            }
        }
        Ok(None)
    }

    fn or_break_down<T>(
        &mut self,
        step: impl FnOnce(&mut Self) -> Result<T, Status>,
    ) -> Result<T, SubjectError> {
        let outcome = match self.breakdown.take() {
            Some(status) => Err(status),
            None => step(self),
        };
        outcome.map_err(|status| SubjectError::new(self.breakdown.insert(status).message()))
    }
}

fn unexpected(message: &str) -> Status {
    let fault = Fault::new(Reason::UnexpectedMessage, message);
    fault.in_field("message").into()
}

impl Subject for Remote<'_> {
    fn profile(&self) -> Profile {
        Profile::named(&self.terms.name)
    }

    fn ask(&mut self, requests: &[Request]) -> Result<Vec<Outcome>, SubjectError> {
        self.ask_until(requests, None)
    }

    fn ask_until(
        &mut self,
        requests: &[Request],
        deadline: Option<Instant>,
    ) -> Result<Vec<Outcome>, SubjectError> {
        let window = &requests[..requests.len().min(WINDOW)];
        self.or_break_down(|remote| remote.exchange(window, deadline))
    }

    fn restart(&mut self) -> Result<(), SubjectError> {
        self.or_break_down(Self::start_afresh)
    }

    fn hurry(&mut self, limit: Option<Duration>) -> bool {
        self.timeout = self.terms.timeout.min(limit.unwrap_or(Duration::MAX));
        true
    }
}
