//! From a disagreement to a finding: descend, shrink, trace the cause, name, confirm.

mod cause;
mod confirm;
mod deadline;
mod ledger;
mod trial;
mod write_up;

use std::ops::Range;
use std::time::{Duration, Instant};

pub(crate) use cause::in_same_reply;
pub(crate) use deadline::Deadline;
pub(crate) use ledger::{Entry, EntryId, Ledger};
pub(crate) use write_up::write_up;

use self::trial::{Budget, Freshness, Trial};
use crate::diagnose::{Diagnosis, describe_plainly, diagnose};
use crate::evidence::{Evidence, Symptom};
use crate::question::Question;
use crate::session::Session;
use crate::shrink::{Scope, shrink};
use crate::{Failure, Finding, Options, Pace, Subject, SubjectError};

/// How many times a symptom may be traded for the one behind it.
const MAX_CAUSES: usize = 5;

/// While a hang is shrunk, a reply may take this long, or longer for a subject slow to start.
const HURRIED_LIMIT: Duration = Duration::from_millis(250);

/// Shrinking one fault may make the subject fail this often, or for this long.
const MAX_FAILURES: usize = 40;
const TIME_FOR_RESTARTS: Duration = Duration::from_secs(10);

const HANG: Symptom = Symptom::Failed(Failure::Hang);

/// One symptom, and an answer that shows it.
#[derive(Clone)]
pub(crate) struct Sighting {
    pub evidence: Evidence,
    pub symptom: Symptom,
}

/// What surrounded a request when it went wrong.
#[derive(Default)]
pub(crate) struct Circumstances {
    /// The ids of the requests that the same process had answered before.
    pub earlier: Range<u64>,
    /// The questions that had been sent behind it, and were lost when the subject failed.
    pub in_flight: Vec<Question>,
}

/// A subject, and what has been found out about it.
pub(crate) struct Investigator<'a> {
    pub session: Session<'a>,
    pub ledger: Ledger,
    pub deadline: Deadline,
    /// Findings entered or improved since these were last taken.
    pub news: Vec<Finding>,
}

type Verdict = Result<Option<EntryId>, SubjectError>;

/// Where shrinking ends.
enum Reduced {
    Known(EntryId),
    To(Box<Sighting>),
}

impl<'a> Investigator<'a> {
    pub fn new(subject: &'a mut dyn Subject, options: &Options) -> Self {
        Self {
            session: Session::new(subject, options.chess960),
            ledger: Ledger::default(),
            deadline: Deadline::starting_now(options),
            news: Vec::new(),
        }
    }

    /// The finding that a sighting amounts to. There is none if the reference finds no fault.
    pub fn investigate(
        &mut self,
        Sighting { evidence, symptom }: Sighting,
        circumstances: Circumstances,
    ) -> Verdict {
        let evidence = Evidence::judge(evidence.question, evidence.outcome, &self.session.habits);
        if !evidence.shows(symptom) {
            return Ok(None);
        }
        let seen = Sighting { evidence, symptom };
        let mut budget = self.budget(Freshness::Running);
        if symptom == HANG
            && let Some(id) = self.prepare_for_hang(&mut budget)?
        {
            return Ok(Some(id));
        }
        let reduced = self.reduce_on_running_subject(&seen, circumstances.in_flight, budget);
        self.session.hurry(None);
        if let Some(reduced) = reduced?
            && let Some(id) = self.conclude(reduced)?
        {
            return Ok(Some(id));
        }

        // The subject's answers depend on its past, so only a fresh one can be trusted.
        match confirm::alone(&mut self.session, &seen)? {
            Some(evidence) => self.conclude_on_fresh_subjects(Sighting { evidence, symptom }),
            None => self.blame_circumstances(&seen, circumstances.earlier),
        }
        .map(Some)
    }

    /// Times a fresh subject's first answer, and stops waiting much longer than that. A subject
    /// that hangs even on the initial position needs no shrinking.
    fn prepare_for_hang(&mut self, budget: &mut Budget) -> Verdict {
        self.session.restart()?;
        let start = Instant::now();
        let evidence = self.session.examine(Question::initial())?;
        if evidence.shows(HANG) {
            let diagnosis = diagnose(&evidence, HANG, &self.session.habits);
            return Ok(Some(self.enter(&evidence, &evidence, HANG, diagnosis)));
        }
        let can_hurry = self
            .session
            .hurry(Some(HURRIED_LIMIT.max(3 * start.elapsed())));
        budget.failures = if can_hurry { 20 } else { 2 };
        Ok(None)
    }

    fn reduce_on_running_subject(
        &mut self,
        seen: &Sighting,
        in_flight: Vec<Question>,
        mut budget: Budget,
    ) -> Result<Option<Reduced>, SubjectError> {
        // A subject that buffers its output loses earlier replies when it fails, so the request
        // to blame may be any that was in flight.
        for question in [seen.evidence.question.clone()]
            .into_iter()
            .chain(in_flight)
        {
            let evidence = self.session.examine(question)?;
            if evidence.shows(seen.symptom) {
                // If the subject had failed, that question has just timed its restart.
                budget.failures = budget.failures.min(self.affordable_failures());
                return self
                    .reduce(Sighting { evidence, ..*seen }, budget)
                    .map(Some);
            }
        }
        Ok(None)
    }

    fn reduce(&mut self, sighting: Sighting, mut budget: Budget) -> Result<Reduced, SubjectError> {
        let scope = if self.session.habits.loads_fen {
            Scope::Everything
        } else {
            Scope::Moves
        };
        let mut best = cause::descend(&mut self.session, sighting)?;
        for causes_left in (0..=MAX_CAUSES).rev() {
            let question = best.evidence.question.clone();
            let mut trial = Trial {
                session: &mut self.session,
                ledger: &self.ledger,
                deadline: &self.deadline,
                budget: &mut budget,
                best,
                settled: None,
            };
            shrink(&question, scope, &mut trial)?;
            if let Some(id) = trial.settled {
                return Ok(Reduced::Known(id));
            }
            best = trial.best;
            if causes_left == 0 || self.deadline.is_interrupted() {
                break;
            }
            match cause::behind(&mut self.session, &best)? {
                Some(cause) => best = cause,
                None => break,
            }
        }
        Ok(Reduced::To(Box::new(best)))
    }

    /// Enters a shrunk sighting, unless a fresh subject does not bear it out.
    fn conclude(&mut self, reduced: Reduced) -> Verdict {
        let small = match reduced {
            Reduced::Known(id) => return Ok(Some(id)),
            Reduced::To(small) => small,
        };
        let diagnosis = name(&mut self.session, &small.evidence, small.symptom)?;
        if let Some(id) = self.ledger.absorb(&diagnosis, &small.evidence) {
            return Ok(Some(id));
        }
        let confirmed = confirm::alone(&mut self.session, &small)?;
        Ok(confirmed
            .map(|confirmed| self.enter(&small.evidence, &confirmed, small.symptom, diagnosis)))
    }

    fn conclude_on_fresh_subjects(&mut self, confirmed: Sighting) -> Result<EntryId, SubjectError> {
        if confirmed.symptom != HANG {
            let reduced = self.reduce(confirmed.clone(), self.budget(Freshness::Restarted))?;
            if let Some(id) = self.conclude(reduced)? {
                return Ok(id);
            }
        }
        let Sighting { evidence, symptom } = confirmed;
        let diagnosis = name(&mut self.session, &evidence, symptom)?;
        let known = self.ledger.find(&diagnosis);
        Ok(known.unwrap_or_else(|| self.enter(&evidence, &evidence, symptom, diagnosis)))
    }

    /// Enters a fault that does not show alone: it needs earlier requests, or is flaky.
    fn blame_circumstances(
        &mut self,
        seen: &Sighting,
        earlier: Range<u64>,
    ) -> Result<EntryId, SubjectError> {
        let Sighting { evidence, symptom } = seen;
        let diagnosis = describe_plainly(evidence, *symptom, &self.session.habits);
        let (leak, flake) = (
            diagnosis.clone().after_earlier_requests(),
            diagnosis.unrepeatable(),
        );
        if let Some(id) = self.ledger.find(&leak).or_else(|| self.ledger.find(&flake)) {
            return Ok(id);
        }
        let earlier = self.session.recall(earlier);
        let needed = confirm::with_history(&mut self.session, seen, earlier, || {
            self.deadline.bars_shrinking()
        })?;
        let diagnosis = if needed.is_some() { leak } else { flake };
        let mut finding = write_up(evidence, *symptom, &diagnosis, &self.session.habits);
        finding.flaky = needed.is_none();
        finding.earlier = needed.unwrap_or_default();
        for (id, request) in (1..).zip(&mut finding.earlier) {
            request.id = id;
        }
        Ok(self.publish(Entry::new(finding, evidence, diagnosis)))
    }

    /// `shrunk` and `confirmed` differ at most in the fields that they ask for.
    fn enter(
        &mut self,
        shrunk: &Evidence,
        confirmed: &Evidence,
        symptom: Symptom,
        diagnosis: Diagnosis,
    ) -> EntryId {
        let finding = write_up(confirmed, symptom, &diagnosis, &self.session.habits);
        self.publish(Entry::new(finding, shrunk, diagnosis))
    }

    fn publish(&mut self, entry: Entry) -> EntryId {
        self.news.push(entry.finding.clone());
        self.ledger.enter(entry)
    }

    fn budget(&self, subject: Freshness) -> Budget {
        let requests = match (subject, self.session.habits.pace) {
            (Freshness::Restarted, _) => 60,
            (_, Pace::Slow) => 250,
            _ => 2000,
        };
        Budget {
            requests,
            failures: self.affordable_failures(),
            subject,
        }
    }

    /// Each failure while shrinking costs a restart. Only a run with a time limit looks at the
    /// clock, so that a seed and a case count always give the same findings.
    fn affordable_failures(&self) -> usize {
        match self.session.restart_time() {
            Some(time) if self.deadline.is_timed() => {
                (TIME_FOR_RESTARTS.div_duration_f64(time) as usize).clamp(4, MAX_FAILURES)
            }
            _ => MAX_FAILURES,
        }
    }
}

/// The final name of a symptom, which may take two more questions to decide.
pub(crate) fn name(
    session: &mut Session<'_>,
    evidence: &Evidence,
    symptom: Symptom,
) -> Result<Diagnosis, SubjectError> {
    // The moves are blamed because shrinking has kept them, but it may have been cut short.
    if cause::shows_when_loaded(session, evidence, symptom)? {
        return Ok(describe_plainly(evidence, symptom, &session.habits));
    }
    let diagnosis = diagnose(evidence, symptom, &session.habits);
    if cause::is_in_loading_en_passant(session, evidence, symptom)? {
        return Ok(diagnosis.in_loading_en_passant());
    }
    Ok(diagnosis)
}
