//! Sending one request again and again, to learn how often a fault shows.

use std::slice;
use std::time::{Duration, Instant};

use crate::probe::{Connection, ProbeEvidence, ProbeQuestion};
use crate::{Failure, Outcome, Rate, Recurrence, Request, SubjectError};

/// This many sightings give a rate well enough, and each may cost a restart.
const ENOUGH_SIGHTINGS: u32 = 20;

/// An answer, with the raw lines of its own request.
#[derive(Clone)]
pub(crate) struct Shown<E> {
    pub evidence: E,
    pub transcript: Vec<String>,
}

impl<E> Shown<E> {
    /// For an answer whose lines are gone, since the subject has been asked more.
    pub fn some_time_ago(evidence: E) -> Self {
        Self {
            evidence,
            transcript: Vec::new(),
        }
    }

    /// For the answer that the subject has just given.
    pub fn just_now(connection: &Connection<'_>, evidence: E) -> Self {
        Self {
            evidence,
            transcript: connection.transcript(),
        }
    }
}

/// A request to be repeated in one process, and then in several.
pub(crate) struct Repetition<'r> {
    /// What each process is sent first.
    pub earlier: &'r [Request],
    pub request: &'r Request,
    /// How often to send it to the one process.
    pub times: u32,
    /// How long each of the two ways may take. With a limit, it also ends when shrinking would.
    pub time: Option<Duration>,
}

impl Repetition<'_> {
    /// How often the answer is faulty, and the first that is.
    pub fn run<E: ProbeEvidence>(
        &self,
        connection: &mut Connection<'_>,
        is_faulty: impl Fn(&E) -> bool,
    ) -> Result<(Recurrence, Option<Shown<E>>), SubjectError> {
        let question = E::Question::read(self.request)?;
        let whole = [self.earlier, slice::from_ref(self.request)].concat();
        let mut first = None;
        let mut measure = |times: u32, is_each_fresh: bool| {
            let (start, mut rate, mut is_running) = (Instant::now(), Rate::default(), false);
            while rate.asked < times && rate.shown < ENOUGH_SIGHTINGS {
                let deadline = &connection.deadline;
                if (self.time).is_some_and(|it| start.elapsed() > it || deadline.bars_shrinking()) {
                    break;
                } else if deadline.is_interrupted() {
                    return Err(SubjectError::new("the check was interrupted"));
                }
                let mut outcomes = match is_running {
                    true => connection.ask(vec![self.request.clone()])?,
                    false => connection.ask_afresh(&whole)?,
                };
                let Some(outcome) = outcomes.pop() else {
                    return Err(SubjectError::new(
                        "the subject did not answer an earlier request",
                    ));
                };
                is_running = !is_each_fresh && matches!(outcome, Outcome::Replied(_));
                let has_hung = matches!(outcome, Outcome::Failed(Failure::Hang, _));
                let evidence = E::judge(question.clone(), outcome, &connection.capabilities);
                rate.asked += 1;
                if is_faulty(&evidence) {
                    rate.shown += 1;
                    first.get_or_insert_with(|| Shown::just_now(connection, evidence));
                }
                // Each hang takes seconds.
                if has_hung {
                    break;
                }
            }
            Ok(rate)
        };
        let mut recurrence = Recurrence::default();
        recurrence.one_process = measure(self.times, false)?;
        let processes = self.times.div_ceil(Recurrence::REPEATS_PER_PROCESS);
        recurrence.fresh_processes = measure(processes, true)?;
        Ok((recurrence, first))
    }
}
