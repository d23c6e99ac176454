//! Checking one case, as a fuzz target does.

use std::fmt;

use crate::generate::Case;
use crate::investigate::{Circumstances, Findings, investigate};
use crate::probe::{Connection, Probe, ProbeEvidence, ProbeQuestion, Sighting};
use crate::probes::moves::{self, Moves};
use crate::{FailureRecord, Finding, Options, Subject, SubjectError};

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
            Self::Finding(finding) => write!(
                f,
                "{finding}\n{}",
                FailureRecord::from(&**finding).to_line()
            ),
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
    let options = Options {
        time: None,
        chess960: true,
        ..Options::default()
    };
    let connection = &mut Connection::new(subject, &options);
    let assumed = connection.capabilities;
    if !assumed.suit(case) {
        return Ok(());
    }
    let (question, expectation) = moves::everything_about(case, &assumed)
        .ok_or_else(|| SubjectError::new(format!("the case is not legal: {case}")))?;
    let outcome = connection.ask(vec![question.request(&assumed)])?.remove(0);
    if Moves::screen(&question, &expectation, &outcome, &assumed, |_| false).is_none() {
        return Ok(());
    }
    // Some conventions take more than one reply to recognise.
    Moves::interview(connection)?;
    let evidence = <Moves as Probe>::Evidence::judge(question, outcome, &connection.capabilities);
    let is_fault = |&it: &_| Moves::convention(it).is_none() && !Moves::is_explained(&evidence, it);
    let Some(symptom) = evidence.symptoms().into_iter().find(is_fault) else {
        return Ok(());
    };
    let (mut findings, sighting) = (Findings::default(), Sighting { evidence, symptom });
    match investigate::<Moves>(connection, &mut findings, sighting, Circumstances::NONE)? {
        Some(id) => Err(Divergence::Finding(Box::new(
            findings.get(id).finding.clone(),
        ))),
        None => Ok(()),
    }
}
