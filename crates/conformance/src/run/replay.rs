//! Putting given requests to a fresh subject, for any probe. Nothing is shrunk.

use std::{mem, slice};

use super::runner::Runner;
use crate::investigate::Entry;
use crate::probe::{Connection, Diagnosis, Probe, ProbeEvidence, ProbeQuestion, SymptomOf};
use crate::situation::Situations;
use crate::{Doubt, Fields, Finding, Outcome, Reply, Request, Rule, SubjectError};

/// What replaying a stored finding shows. Only [`Right`](Self::Right) is a fix.
#[derive(Clone, Debug, PartialEq)]
pub enum Recheck {
    /// The subject gives the part of the answer that was wrong, and all that it gives is right.
    Right,
    /// The fault still shows. This is the stored finding, with today's answer.
    SameFault(Box<Finding>),
    /// The fault does not show, but this one does, and may be hiding it.
    AnotherFault(Box<Finding>),
    /// Nothing was learnt, for this reason.
    Undecided(Doubt),
}

/// Replays a finding, and enters any fault in the runner's findings.
pub(crate) fn recheck<P: Probe>(
    runner: &mut Runner<'_>,
    stored: &Finding,
) -> Result<Recheck, SubjectError> {
    if !P::suits(&runner.connection.capabilities) {
        return Ok(Recheck::Undecided(Doubt::Declined));
    }
    let Some((evidence, is_prepared)) = send::<P>(runner, &stored.earlier, &stored.request())?
    else {
        return Ok(Recheck::Undecided(Doubt::FailedEarlier));
    };
    let name = Rule::named(&stored.rule).map(|rule| (rule, stored.kind));
    let mut other = None;
    for symptom in evidence.symptoms() {
        let mut entry = entry::<P>(&mut runner.connection, &evidence, symptom, &stored.earlier)?;
        let is_fault = runner.is_fault::<P>(symptom);
        let is_stored = |diagnosis: &Diagnosis| Some(diagnosis.name()) == name;
        let plain = P::describe(&evidence, symptom, &runner.connection.capabilities);
        // The rule of an unconfirmed finding is no more than a guess.
        let is_as_guessed =
            stored.unconfirmed && (plain.kind, entry.finding.field) == (stored.kind, stored.field);
        if is_fault && is_stored(&plain.clone().unrepeatable()) {
            entry.diagnosis = plain.unrepeatable();
        } else if !(is_stored(&entry.diagnosis) || is_as_guessed) {
            other = other.or((is_fault && !P::is_explained(&evidence, symptom)).then_some(entry));
            continue;
        }
        let now = mem::replace(&mut entry.finding, stored.clone());
        let finding = &mut entry.finding;
        (finding.expected, finding.actual) = (now.expected, now.actual);
        (finding.disputed, finding.field) = (now.disputed, now.field);
        (finding.occurrences, finding.first_case) = (0, 0);
        let same = Recheck::SameFault(Box::new(finding.clone()));
        entry.was_known = true;
        runner.findings.enter(entry);
        return Ok(same);
    }
    if let Some(entry) = other {
        let another = Recheck::AnotherFault(Box::new(entry.finding.clone()));
        if runner.findings.find(&entry.diagnosis).is_none() {
            runner.findings.enter(entry);
        }
        return Ok(another);
    }
    Ok(if is_declined(evidence.outcome()) {
        Recheck::Undecided(Doubt::Declined)
    } else if !is_prepared {
        Recheck::Undecided(Doubt::FailedEarlier)
    } else if !P::could_show(&evidence, stored, &runner.connection.capabilities) {
        Recheck::Undecided(Doubt::NotSent)
    } else if stored.flaky {
        Recheck::Undecided(Doubt::Flaky)
    } else {
        Recheck::Right
    })
}

/// Enters every fault of the answer to one request in the runner's findings.
pub(crate) fn judge<P: Probe>(
    runner: &mut Runner<'_>,
    earlier: &[Request],
    request: &Request,
) -> Result<Outcome, SubjectError> {
    if !P::suits(&runner.connection.capabilities) {
        return Ok(Outcome::Replied(Reply::unsupported()));
    }
    let failed_earlier = || SubjectError::new("the subject did not answer an earlier request");
    let (evidence, is_prepared) =
        send::<P>(runner, earlier, request)?.ok_or_else(failed_earlier)?;
    for symptom in evidence.symptoms() {
        if runner.is_fault::<P>(symptom) && !P::is_explained(&evidence, symptom) {
            let mut entry = entry::<P>(&mut runner.connection, &evidence, symptom, earlier)?;
            (entry.finding.occurrences, entry.finding.first_case) = (1, 1);
            entry.diagnosis = entry.diagnosis.or_broader();
            runner.findings.enter(entry);
        }
    }
    (is_prepared || runner.findings.has_new())
        .then(|| evidence.outcome().clone())
        .ok_or_else(failed_earlier)
}

pub(crate) fn is_declined(outcome: &Outcome) -> bool {
    matches!(outcome, Outcome::Replied(reply) if reply.unsupported)
}

/// A fresh subject's answer to the last request, unless it fails before that; and whether it took
/// the earlier ones.
fn send<P: Probe>(
    runner: &mut Runner<'_>,
    earlier: &[Request],
    request: &Request,
) -> Result<Option<(P::Evidence, bool)>, SubjectError> {
    let Runner {
        connection, tally, ..
    } = runner;
    let question = P::Question::read(request)?;
    let mut outcomes = connection.ask_afresh(&[earlier, slice::from_ref(request)].concat())?;
    let is_taken = |outcome: &Outcome| matches!(outcome, Outcome::Replied(it) if it.fields() != Fields::NONE || it.search.is_some());
    Ok(outcomes.pop().map(|outcome| {
        let capabilities = &connection.capabilities;
        tally.note_outcome(
            &outcome,
            question.case(),
            &Situations::default(),
            capabilities,
        );
        let evidence = P::Evidence::judge(question, outcome, capabilities);
        (tally.conventions).extend(evidence.symptoms().into_iter().filter_map(P::convention));
        (evidence, outcomes.iter().all(is_taken))
    }))
}

/// Names a symptom as a run would, had it shrunk the case to this.
fn entry<P: Probe>(
    connection: &mut Connection<'_>,
    evidence: &P::Evidence,
    symptom: SymptomOf<P>,
    earlier: &[Request],
) -> Result<Entry, SubjectError> {
    let diagnosis = if earlier.is_empty() || P::convention(symptom).is_some() {
        P::name(connection, evidence, symptom)?
    } else {
        P::describe(evidence, symptom, &connection.capabilities).after_earlier_requests()
    };
    let mut entry = Entry::new::<P>(evidence, symptom, diagnosis, &connection.capabilities);
    entry.finding.earlier = earlier.to_vec();
    Ok(entry)
}
