//! Checking one request or case, outside a run.

use std::fmt;

use arbiter_types::{EnPassantField, Rules};

use super::jobs::affordable_depth;
use super::tally::unsent;
use crate::compare::{Difference, Truth, differences};
use crate::diagnose::{describe_plainly, diagnose};
use crate::evidence::{Evidence, Symptom};
use crate::generate::Case;
use crate::habits::interview;
use crate::investigate::{
    Circumstances, Entry, Investigator, Sighting, in_same_reply, name, write_up,
};
use crate::question::Question;
use crate::session::Session;
use crate::{Field, Finding, Options, Report, Request, Subject, SubjectError};

/// Sends a stored finding's requests to a fresh subject. If the fault still shows, returns it with
/// the same [`key`](Finding::key) and today's answer. Any other fault there is not reported.
///
/// # Errors
///
/// The subject cannot be asked, or the finding's request is not legal.
pub fn replay(
    subject: &mut dyn Subject,
    finding: &Finding,
) -> Result<Option<Finding>, SubjectError> {
    let mut session = Session::new(subject, finding.chess960);
    interview(&mut session)?;
    Ok(replay_in(&mut session, finding)?.map(|entry| entry.finding))
}

pub(super) fn replay_in(
    session: &mut Session<'_>,
    stored: &Finding,
) -> Result<Option<Entry>, SubjectError> {
    let Some(evidence) = send(session, &stored.earlier, &stored.request())? else {
        return Ok(None);
    };
    for symptom in evidence.symptoms() {
        let mut entry = entry_for(session, &evidence, symptom, &stored.earlier)?;
        let is_harmless = matches!(symptom, Symptom::Convention(_));
        if entry.finding.key() == stored.key() || (stored.flaky && !is_harmless) {
            let now = std::mem::replace(&mut entry.finding, stored.clone());
            let finding = &mut entry.finding;
            (finding.expected, finding.actual) = (now.expected, now.actual);
            (finding.disputed, finding.field) = (now.disputed, now.field);
            (finding.occurrences, finding.first_case) = (0, 0);
            return Ok(Some(entry));
        }
    }
    Ok(None)
}

/// Sends exactly these requests to a fresh subject, and reports on the last without shrinking it.
/// Of the options, only `strict` applies.
///
/// # Errors
///
/// The subject cannot be asked, or the request is not legal.
pub fn check_request(
    subject: &mut dyn Subject,
    earlier: &[Request],
    request: &Request,
    options: &Options,
) -> Result<Report, SubjectError> {
    let mut report = Report::new(subject.profile().name);
    let mut investigator = Investigator::new(subject, options);
    let Investigator {
        session,
        ledger,
        deadline,
        ..
    } = &mut investigator;
    interview(session)?;
    let evidence = send(session, earlier, request)?.ok_or_else(|| {
        SubjectError::new("the subject failed on an earlier request, and never had the last")
    })?;
    for symptom in evidence.symptoms() {
        if let Symptom::Convention(convention) = symptom {
            report.conventions.push(convention);
        }
        if (options.strict || !matches!(symptom, Symptom::Convention(_)))
            && in_same_reply(&evidence, symptom).is_none()
        {
            let mut entry = entry_for(session, &evidence, symptom, earlier)?;
            (entry.finding.occurrences, entry.finding.first_case) = (1, 1);
            ledger.enter(entry);
        }
    }
    if evidence.reply().is_none() && evidence.differences.is_empty() {
        return Err(SubjectError::new(
            "the subject answers that it does not support this request",
        ));
    }
    let fields = evidence
        .reply()
        .map(|reply| reply.fields())
        .unwrap_or_default();

    report.cases = 1;
    report.positions = evidence.reply().is_some().into();
    report.seconds = deadline.elapsed().as_secs_f64();
    report.findings = ledger.findings();
    report.untested = unsent(fields).collect();
    Ok(report)
}

/// A fresh subject's answer to the last request, unless it fails before that.
fn send(
    session: &mut Session<'_>,
    earlier: &[Request],
    request: &Request,
) -> Result<Option<Evidence>, SubjectError> {
    let question = Question::read(request)?;
    let outcome = session.ask_afresh(&[earlier, std::slice::from_ref(request)].concat())?;
    Ok(outcome.map(|outcome| Evidence::judge(question, outcome, &session.habits)))
}

/// Names a symptom as a run would, had it shrunk the case to this.
fn entry_for(
    session: &mut Session<'_>,
    evidence: &Evidence,
    symptom: Symptom,
    earlier: &[Request],
) -> Result<Entry, SubjectError> {
    let mut telling = evidence.clone();
    let blames_san = |evidence: &Evidence| {
        diagnose(evidence, symptom, &session.habits)
            .rule
            .ends_with("/san")
    };
    if (symptom.is_silence() || symptom == Symptom::Count)
        && earlier.is_empty()
        && blames_san(evidence)
    {
        let want = evidence.question.want.without(Field::San);
        let without_san = session.examine(Question {
            want,
            ..evidence.question.clone()
        })?;
        if without_san.shows(symptom) {
            telling = without_san;
        }
    }
    let mut diagnosis = name(session, &telling, symptom)?;
    if !earlier.is_empty() && !matches!(symptom, Symptom::Convention(_)) {
        diagnosis = describe_plainly(evidence, symptom, &session.habits).after_earlier_requests();
    }
    let mut finding = write_up(evidence, symptom, &diagnosis, &session.habits);
    finding.earlier = earlier.to_vec();
    Ok(Entry::new(finding, &telling, diagnosis))
}

/// Why [`compare`] failed.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Divergence {
    /// The subject breaks a rule.
    Finding(Box<Finding>),
    /// The subject could not be asked, or the case is not legal.
    Unchecked(SubjectError),
}

impl fmt::Display for Divergence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Finding(finding) => finding.fmt(f),
            Self::Unchecked(error) => error.fmt(f),
        }
    }
}

impl std::error::Error for Divergence {}

impl From<SubjectError> for Divergence {
    fn from(error: SubjectError) -> Self {
        Self::Unchecked(error)
    }
}

/// Compares every field for one case, with a small divide for some, as a fuzz target needs. It
/// costs one request unless the answer differs. Conventions pass, and so does a case that the
/// subject does not support.
///
/// # Errors
///
/// The first fault, shrunk, named and confirmed as in a run.
pub fn compare(subject: &mut dyn Subject, case: &Case) -> Result<(), Divergence> {
    let is_bitboard_engine = subject.profile().is_bitboard_engine;
    let options = Options {
        time: None,
        chess960: true,
        ..Options::default()
    };
    let mut investigator = Investigator::new(subject, &options);
    let habits = investigator.session.habits;
    if !habits.suit(case) {
        return Ok(());
    }
    let last: arbiter_reference::Position = case
        .position()
        .ok_or_else(|| SubjectError::new(format!("the case is not legal: {case}")))?;
    let mut question = Question::about(case.clone());
    if (case.moves.len() + case.setup.board.pieces().count()).is_multiple_of(4) {
        question.depth = affordable_depth(&last.to_setup(EnPassantField::Always), &habits);
    }
    let outcome = investigator
        .session
        .ask(vec![question.request(&habits)])?
        .remove(0);
    let is_suspect = |found: Vec<Difference>| {
        found
            .iter()
            .any(|difference| !matches!(difference, Difference::Convention(_)))
    };
    if !is_bitboard_engine
        && let Some(line) = case.positions::<arbiter_bitboard::Position>()
        && !is_suspect(differences(
            &Truth::of(&question, &line, &habits),
            &outcome,
            &habits,
        ))
    {
        return Ok(());
    }
    if !is_suspect(Evidence::judge(question.clone(), outcome.clone(), &habits).differences) {
        return Ok(());
    }
    // Some harmless habits take more than one reply to recognise.
    interview(&mut investigator.session)?;
    let habits = investigator.session.habits;
    let evidence = Evidence::judge(question, outcome, &habits);
    let is_fault = |&symptom: &Symptom| {
        !matches!(symptom, Symptom::Convention(_)) && in_same_reply(&evidence, symptom).is_none()
    };
    let Some(symptom) = evidence.symptoms().into_iter().find(is_fault) else {
        return Ok(());
    };
    match investigator.investigate(Sighting { evidence, symptom }, Circumstances::default())? {
        Some(id) => Err(Divergence::Finding(Box::new(
            investigator.ledger.get(id).finding.clone(),
        ))),
        None => Ok(()),
    }
}
