//! Putting the shrinker's candidates to the subject, within a budget.

use std::time::Duration;

use super::{EntryId, Findings, Size};
use crate::probe::{Connection, LONG_GAME, Probe, ProbeEvidence, ProbeQuestion, Sighting, Witness};
use crate::{Outcome, Pace, SubjectError};

/// Shrinking one fault may make the subject fail this often, or for this long.
const MAX_FAILURES: usize = 40;
const TIME_FOR_RESTARTS: Duration = Duration::from_secs(10);

/// What shrinking one sighting may spend. It is counted, not timed, so that runs repeat.
#[derive(Clone, Copy)]
pub(super) struct Budget {
    /// In short requests; a long game counts as several.
    requests: usize,
    /// How often the subject may fail, since each time costs a restart or a wait.
    pub failures: usize,
    subject: Freshness,
}

impl Budget {
    pub fn new(connection: &Connection<'_>, subject: Freshness) -> Self {
        let requests = match (subject, connection.capabilities.pace) {
            (Freshness::Restarted, _) => 60,
            (_, Pace::Slow) => 250,
            _ => 2000,
        };
        let mut budget = Self {
            requests,
            failures: MAX_FAILURES,
            subject,
        };
        budget.afford_restarts(connection);
        budget
    }

    /// Each failure while shrinking costs a restart. Only a run with a time limit looks at the
    /// clock, so that a seed and a case count always give the same findings.
    pub fn afford_restarts(&mut self, connection: &Connection<'_>) {
        if let Some(time) = (connection.restart_time()).filter(|_| connection.deadline.is_timed()) {
            let affordable = TIME_FOR_RESTARTS.div_duration_f64(time) as usize;
            self.failures = self.failures.min(affordable.max(4));
        }
    }
}

/// Whether candidates go to the running subject, or each to a fresh one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Freshness {
    Running,
    Restarted,
}

pub(super) struct Trial<'s, 'a, P: Probe> {
    pub connection: &'s mut Connection<'a>,
    pub findings: &'s Findings,
    pub budget: &'s mut Budget,
    /// The smallest question so far that shows the fault.
    pub best: &'s mut Sighting<P::Evidence>,
    /// The finding that it has turned out to be.
    pub settled: Option<EntryId>,
}

impl<P: Probe> Witness<P::Question> for Trial<'_, '_, P> {
    fn shows_fault(&mut self, question: &P::Question) -> Result<bool, SubjectError> {
        let Budget {
            requests,
            failures,
            subject,
        } = self.budget;
        if *subject == Freshness::Restarted {
            self.connection.restart()?;
        }
        let evidence = P::Evidence::obtain(self.connection, question.clone())?;
        *requests = requests.saturating_sub(cost(question.case().moves.len()));
        if matches!(evidence.outcome(), Outcome::Failed(..)) {
            *failures = failures.saturating_sub(1);
        }
        let shows = evidence.shows(self.best.symptom);
        if shows {
            self.best.evidence = evidence;
        }
        let Sighting { evidence, symptom } = &*self.best;
        let diagnosis = P::diagnose(evidence, *symptom, &self.connection.capabilities);
        self.settled = self
            .findings
            .settle(&diagnosis, Size::of(evidence.question()));
        Ok(shows)
    }

    fn has_seen_enough(&self) -> bool {
        self.settled.is_some()
            || self.budget.requests == 0
            || self.budget.failures == 0
            || self.connection.deadline.bars_shrinking()
    }
}

/// What asking about a game costs, in short requests. A long one may take a slow library a second,
/// so a budget buys only enough of them to find where the fault begins and ends.
fn cost(plies: usize) -> usize {
    if plies < LONG_GAME {
        1 + plies / 16
    } else {
        64
    }
}
