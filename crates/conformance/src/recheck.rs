//! Asking about stored findings or a given request, outside a run.

use std::slice;

use crate::probes::{PROBES, Row};
use crate::run::Runner;
use crate::run::replay::{Recheck, is_declined};
use crate::{
    Doubt, Field, Finding, Options, Outcome, Reply, Report, Request, Subject, SubjectError,
    Untested,
};

/// Sends each stored finding's requests to a fresh subject, and says what became of each. Of the
/// options, only `strict`, `repeat` and `deadline` apply.
///
/// # Errors
///
/// The subject cannot be asked, or a finding's request is not legal.
pub fn recheck(
    subject: &mut dyn Subject,
    findings: &[Finding],
    options: &Options,
) -> Result<Vec<Recheck>, SubjectError> {
    recheck_each(&mut interviewed(subject, options)?, PROBES, findings)
}

/// As [`recheck`], but gives a report of the faults that show and of the replays that are undecided.
///
/// # Errors
///
/// As for [`recheck`].
pub fn recheck_report(
    subject: &mut dyn Subject,
    findings: &[Finding],
    options: &Options,
) -> Result<Report, SubjectError> {
    let mut runner = interviewed(subject, options)?;
    let rechecks = recheck_each(&mut runner, PROBES, findings)?;
    runner.tally.cases = findings.len() as u64;
    let mut report = runner.report();
    for (stored, recheck) in findings.iter().zip(rechecks) {
        if let Recheck::Undecided(doubt) = recheck {
            report.undecided.insert(stored.key(), doubt);
        }
    }
    Ok(report)
}

/// [`recheck`] for one finding. It returns the fault that shows, which has the same
/// [`key`](Finding::key) unless it is another. There is none if the answer is right.
///
/// # Errors
///
/// As for [`recheck`]; or the replay is undecided, and not merely because the fault is flaky.
pub fn replay(
    subject: &mut dyn Subject,
    finding: &Finding,
) -> Result<Option<Finding>, SubjectError> {
    match recheck(subject, slice::from_ref(finding), &Options::default())?.remove(0) {
        Recheck::Right | Recheck::Undecided(Doubt::Flaky) => Ok(None),
        Recheck::SameFault(finding) | Recheck::AnotherFault(finding) => Ok(Some(*finding)),
        Recheck::Undecided(doubt) => Err(SubjectError::new(format!(
            "the replay of {} is undecided. {doubt}",
            arbiter_types::printable(&finding.key())
        ))),
    }
}

/// Sends exactly these requests to a fresh subject, and reports on the last without shrinking it.
/// Of the options, only `strict`, `repeat` and `deadline` apply.
///
/// # Errors
///
/// The subject cannot be asked, declines the request or ignores its depth; or the request is not
/// legal.
pub fn check_request(
    subject: &mut dyn Subject,
    earlier: &[Request],
    request: &Request,
    options: &Options,
) -> Result<Report, SubjectError> {
    let mut runner = interviewed(subject, options)?;
    let probe = PROBES.iter().rfind(|probe| (probe.is_own)(request));
    let probe = probe.ok_or_else(|| SubjectError::new("no probe can judge this request"))?;
    let outcome = (probe.judge)(&mut runner, earlier, request)?;
    runner.tally.cases = 1;
    if let Outcome::Replied(Reply {
        legal: Some(legal),
        san: Some(san),
        ..
    }) = &outcome
        && san.len() < legal.len()
    {
        runner.tally.untested.insert(Untested::Field(Field::San));
    }
    let report = runner.report();
    let has_counts = matches!(&outcome, Outcome::Replied(it) if it.has_counts());
    if request.go.is_none() && !runner.connection.capabilities.lists_moves {
        Err(SubjectError::new(
            "the engine lists no moves; to judge the one that it plays, add --go quick",
        ))
    } else if is_declined(&outcome) {
        Err(SubjectError::new(
            "the subject answers that it does not support this request",
        ))
    } else if request.depth.is_some() && !has_counts && report.findings.is_empty() {
        Err(SubjectError::new(
            "the subject gives no divide, so the depth was not tested",
        ))
    } else {
        Ok(report)
    }
}

fn interviewed<'a>(
    subject: &'a mut dyn Subject,
    options: &'a Options,
) -> Result<Runner<'a>, SubjectError> {
    let mut runner = Runner::new(subject, options);
    for probe in PROBES {
        (probe.interview)(&mut runner.connection)?;
    }
    Ok(runner)
}

pub(crate) fn recheck_each(
    runner: &mut Runner<'_>,
    probes: &[Row],
    findings: &[Finding],
) -> Result<Vec<Recheck>, SubjectError> {
    let recheck = |stored: &Finding| {
        let probe = probes.iter().find(|probe| probe.name == stored.probe);
        let probe = probe.ok_or_else(|| SubjectError::new("no probe can judge this finding"))?;
        match (probe.recheck)(runner, stored) {
            Err(_) if runner.connection.deadline.bars_requests() => {
                Ok(Recheck::Undecided(Doubt::OutOfTime))
            }
            recheck => recheck,
        }
    };
    findings.iter().map(recheck).collect()
}
