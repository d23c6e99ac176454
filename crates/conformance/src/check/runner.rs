//! The loop: send a batch, compare each reply, and take up what differs.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use arbiter_types::Rules;

use super::jobs::Job;
use super::pacing::Pacing;
use super::tally::Tally;
use super::triage::{Decision, Triage, should_avoid};
use super::{Check, Run};
use crate::compare::{Difference, differences};
use crate::evidence::Evidence;
use crate::investigate::{Circumstances, Investigator, Sighting, in_same_reply};
use crate::{Failure, Outcome, Progress, Report, Request, Stop, SubjectError, Untested};

const MAX_BATCH: usize = 1024;

/// Batches are sized to take about this long, so that the run notices its deadline.
const BATCH_TIME: Duration = Duration::from_millis(50);

/// A reply that is wrong in more ways than this is wrong through and through.
const MAX_SYMPTOMS: usize = 12;

/// The run gives up after this many failures in a row.
const MAX_FAILURES_IN_A_ROW: u32 = 40;

/// A hang counts as this many failures, since each takes seconds.
const HANG_WEIGHT: u32 = 20;

/// What is done with a job.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Fate {
    Sent,
    Avoided,
    TooLong,
}

pub(super) struct Runner<'c, 'a> {
    check: Check<'c>,
    pub investigator: Investigator<'a>,
    triage: Triage,
    tally: Tally,
    pacing: Pacing,
    failures_in_a_row: u32,
}

impl<'c, 'a> Runner<'c, 'a> {
    pub fn new(check: Check<'c>, investigator: Investigator<'a>) -> Self {
        Self {
            tally: Tally::starting_from(check.coverage.clone()),
            pacing: Pacing::new(check.options),
            check,
            investigator,
            triage: Triage::default(),
            failures_in_a_row: 0,
        }
    }

    pub fn check(&mut self) -> &mut Check<'c> {
        &mut self.check
    }

    /// Works through the jobs until there is a reason to stop.
    pub fn work<R: Rules>(
        &mut self,
        mut jobs: impl Iterator<Item = Job<R>>,
    ) -> Result<Stop, SubjectError> {
        let mut pending = VecDeque::new();
        let mut size: usize = 1;
        loop {
            if let Some(stop) = self.reason_to_stop() {
                return Ok(stop);
            }
            if self.tally.cases > 0 && self.investigator.deadline.bars_new_cases() {
                return Ok(Stop::Time);
            }
            pending.extend(jobs.by_ref().take(size.saturating_sub(pending.len())));
            if pending.is_empty() {
                return Ok(Stop::Cases);
            }
            size = self.work_batch(&mut pending, size)?;
            self.report_progress();
        }
    }

    /// Takes some jobs off the front, and returns the size for the next batch.
    fn work_batch<R: Rules>(
        &mut self,
        pending: &mut VecDeque<Job<R>>,
        size: usize,
    ) -> Result<usize, SubjectError> {
        let (fates, requests) = self.select(pending.iter_mut().take(size));
        let session = &mut self.investigator.session;
        let start = Instant::now();
        let outcomes = if requests.is_empty() {
            Vec::new()
        } else {
            session.ask(requests)?
        };
        let time = start.elapsed();
        if !matches!(outcomes.last(), Some(Outcome::Failed(..))) {
            self.pacing.note_time(time);
        }
        let (history, restarts) = (session.history(), session.restarts());
        let mut outcomes = (history.end - outcomes.len() as u64..).zip(outcomes);

        for (index, &fate) in fates.iter().enumerate() {
            let outcome = match fate {
                Fate::Sent => outcomes.next(),
                Fate::Avoided | Fate::TooLong => None,
            };
            if fate == Fate::Sent && outcome.is_none() {
                return Ok(index.max(1));
            }
            let Some(job) = pending.pop_front() else {
                break;
            };
            self.note(&job, fate);
            let Some((id, outcome)) = outcome else {
                continue;
            };
            let has_failed = matches!(outcome, Outcome::Failed(..));
            let Some(evidence) = self.compare(job, outcome) else {
                continue;
            };
            let behind = pending.iter().zip(&fates[index + 1..]);
            let lost = behind.filter(|&(_, &fate)| has_failed && fate == Fate::Sent);
            self.take_up(evidence, || Circumstances {
                earlier: history.start..id,
                in_flight: lost.clone().map(|(job, _)| job.question.clone()).collect(),
            })?;
            // Replies from a subject that has since been replaced are asked for again.
            let is_replaced = has_failed || self.investigator.session.restarts() != restarts;
            if is_replaced || self.reason_to_stop().is_some() {
                return Ok(1);
            }
        }
        Ok(if time < BATCH_TIME {
            (size * 2).min(MAX_BATCH)
        } else {
            size.div_ceil(2)
        })
    }

    /// Decides which jobs to send, and gives their requests.
    fn select<'j, R: 'j>(
        &self,
        jobs: impl Iterator<Item = &'j mut Job<R>>,
    ) -> (Vec<Fate>, Vec<Request>) {
        let Investigator {
            session, ledger, ..
        } = &self.investigator;
        let (mut fates, mut requests) = (Vec::new(), Vec::new());
        for job in jobs {
            let plies = job.question.case.moves.len();
            if !self.pacing.affords(plies) {
                fates.push(Fate::TooLong);
            } else if should_avoid(&job.question, job.number, ledger) {
                fates.push(Fate::Avoided);
            } else {
                fates.push(Fate::Sent);
                let prepared = job.request.take();
                requests.push(prepared.unwrap_or_else(|| job.question.request(&session.habits)));
            }
        }
        (fates, requests)
    }

    fn note<R>(&mut self, job: &Job<R>, fate: Fate) {
        self.tally.note_drawn(job);
        let plies = job.question.case.moves.len();
        match fate {
            Fate::Sent => self.pacing.note_sent(plies),
            Fate::TooLong => self.pacing.note_left_out(plies),
            Fate::Avoided => self.tally.has_avoided = true,
        }
    }

    fn note_failure(&mut self, outcome: &Outcome) {
        match outcome {
            Outcome::Failed(Failure::Hang, _) => self.failures_in_a_row += HANG_WEIGHT,
            Outcome::Failed(..) => self.failures_in_a_row += 1,
            Outcome::Replied(_) => self.failures_in_a_row = 0,
        }
    }

    /// Counts an outcome, and returns it if it needs looking into.
    fn compare<R: Rules>(&mut self, job: Job<R>, outcome: Outcome) -> Option<Evidence> {
        self.note_failure(&outcome);
        if let Outcome::Replied(reply) = &outcome {
            self.tally.note_reply(&job, reply);
        }
        let mut found = differences(&job.truth, &outcome, &self.investigator.session.habits);
        found.retain(|difference| match *difference {
            Difference::Convention(convention) => {
                self.tally.note_convention(convention);
                self.check.options.strict
            }
            _ => true,
        });
        (!found.is_empty()).then(|| Evidence::alleging(job.question, outcome, found))
    }

    /// Takes up a fault that showed before the first case.
    pub fn take_up_early(&mut self, evidence: Evidence) -> Result<(), SubjectError> {
        self.note_failure(&evidence.outcome);
        self.take_up(evidence, Circumstances::default)
    }

    /// Counts each symptom of a reply for its finding, investigating those that may be new.
    fn take_up(
        &mut self,
        evidence: Evidence,
        circumstances: impl Fn() -> Circumstances,
    ) -> Result<(), SubjectError> {
        let case = self.tally.cases;
        let mut symptoms = evidence.symptoms();
        symptoms.truncate(MAX_SYMPTOMS);
        symptoms.retain(|&symptom| in_same_reply(&evidence, symptom).is_none());
        let mut verdicts = Vec::new();
        for symptom in symptoms {
            self.allow_for_waiting();
            if self
                .reason_to_stop()
                .is_some_and(|stop| stop != Stop::SubjectFailing)
            {
                break;
            }
            let investigator = &mut self.investigator;
            let decision = self.triage.decide(
                &evidence,
                symptom,
                case,
                &investigator.ledger,
                &investigator.session.habits,
            );
            verdicts.extend(match decision {
                Decision::Count(verdict) => verdict,
                Decision::Investigate(signature) => {
                    let before = investigator.session.requests();
                    let sighting = Sighting {
                        evidence: evidence.clone(),
                        symptom,
                    };
                    let verdict = investigator
                        .investigate(sighting, circumstances())
                        .inspect_err(|_| self.tally.has_unconfirmed = true)?;
                    // Asking about a long game costs as much as many short requests.
                    let requests = (investigator.session.requests() - before)
                        * (1 + evidence.moves().len() as u64 / 64);
                    self.triage.record(signature, verdict, requests);
                    verdict
                }
            });
            for finding in self.investigator.news.drain(..) {
                (self.check.on_finding)(&finding);
            }
        }
        self.allow_for_waiting();
        self.investigator.ledger.count(&verdicts, case);
        Ok(())
    }

    fn allow_for_waiting(&mut self) {
        let Investigator {
            session, deadline, ..
        } = &mut self.investigator;
        deadline.allow_for_waiting(session.time_waiting());
    }

    /// A reason to stop even in the middle of a batch.
    fn reason_to_stop(&self) -> Option<Stop> {
        let Investigator {
            ledger, deadline, ..
        } = &self.investigator;
        let has_new_finding = ledger.iter().any(|(_, entry)| !entry.was_known);
        if deadline.is_interrupted() {
            Some(Stop::Interrupted)
        } else if has_new_finding && self.check.options.fail_fast {
            Some(Stop::FirstFinding)
        } else if has_new_finding && deadline.bars_new_inquiries() {
            Some(Stop::Time)
        } else {
            (self.failures_in_a_row >= MAX_FAILURES_IN_A_ROW).then_some(Stop::SubjectFailing)
        }
    }

    fn report_progress(&mut self) {
        (self.check.on_progress)(&Progress {
            cases: self.tally.cases,
            positions: self.tally.positions,
            findings: self.investigator.ledger.iter().count(),
            situations: self.tally.coverage.reached(),
            elapsed: self.investigator.deadline.elapsed(),
        });
    }

    pub fn finish(self, subject: String, stopped: Stop) -> Run {
        let Self {
            mut tally,
            investigator,
            ..
        } = self;
        let mut untested = tally.untested(&investigator.session.habits);
        untested.extend(
            self.pacing
                .has_left_out_the_longest()
                .then_some(Untested::LongGames),
        );
        let mut report = Report::new(subject);
        report.seed = self.check.options.seed;
        report.cases = tally.cases;
        report.positions = tally.positions;
        report.seconds = investigator.deadline.elapsed().as_secs_f64();
        report.stopped = stopped;
        report.findings = investigator.ledger.findings();
        report.conventions = tally.conventions();
        report.untested = untested;
        report.coverage = tally.coverage.to_map();
        tally.coverage.merge(&tally.earlier_coverage);
        Run {
            report,
            coverage: tally.coverage,
            novel: tally.novel,
        }
    }
}
