//! Making a fault show on a fresh subject: alone if it will, or else after earlier requests.

use crate::probe::{Connection, LONG_GAME, ProbeEvidence, ProbeQuestion, Sighting};
use crate::{Failure, Outcome, Pace, Request, SubjectError};

pub(super) fn is_hang(evidence: &impl ProbeEvidence) -> bool {
    matches!(evidence.outcome(), Outcome::Failed(Failure::Hang, _))
}

/// The answer of a fresh subject, if it shows the fault every time.
pub(super) fn alone<E: ProbeEvidence>(
    connection: &mut Connection<'_>,
    sighting: &Sighting<E>,
) -> Result<Option<E>, SubjectError> {
    let question = sighting.evidence.question();
    for question in (question.easier_to_replay().into_iter()).chain([question.clone()]) {
        connection.restart()?;
        let evidence = E::obtain(connection, question)?;
        if evidence.shows(sighting.symptom) {
            return Ok(repeats(connection, &evidence, sighting.symptom)?.then_some(evidence));
        }
    }
    Ok(None)
}

/// Guards against a subject that errs at random and has done so twice by chance.
fn repeats<E: ProbeEvidence>(
    connection: &mut Connection<'_>,
    evidence: &E,
    symptom: E::Symptom,
) -> Result<bool, SubjectError> {
    let question = evidence.question();
    let times = match (evidence.outcome(), connection.capabilities.pace) {
        _ if is_hang(evidence) => 0,
        (Outcome::Failed(..), _) | (_, Pace::Slow) => 1,
        _ if question.case().moves.len() >= LONG_GAME => 1,
        _ => 4,
    };
    for _ in 0..times {
        if !E::obtain(connection, question.clone())?.shows(symptom) {
            // The fault may be one that only a subject's first request shows.
            connection.restart()?;
            if !E::obtain(connection, question.clone())?.shows(symptom) {
                return Ok(false);
            }
        }
    }
    Ok(true)
}

/// As few of the earlier requests as can be found after which a fresh subject shows the fault.
pub(super) fn with_history<E: ProbeEvidence>(
    connection: &mut Connection<'_>,
    sighting: &Sighting<E>,
    earlier: Vec<Request>,
) -> Result<Option<Vec<Request>>, SubjectError> {
    let mut search = Search {
        connection,
        sighting,
    };
    if earlier.is_empty() || !search.shows_after(&earlier)? {
        return Ok(None);
    }
    if is_hang(&sighting.evidence) {
        return Ok(Some(earlier));
    }
    let needed = search.minimise(earlier)?;
    let is_steady = search.shows_after(&needed)? && search.shows_after(&needed)?;
    Ok(is_steady.then_some(needed))
}

struct Search<'s, 'a, E: ProbeEvidence> {
    connection: &'s mut Connection<'a>,
    sighting: &'s Sighting<E>,
}

impl<E: ProbeEvidence> Search<'_, '_, E> {
    /// Each trial costs a restart.
    const MAX_TRIALS: usize = 40;

    fn minimise(&mut self, mut needed: Vec<Request>) -> Result<Vec<Request>, SubjectError> {
        // State most often leaks from the request just before.
        let last = needed[needed.len() - 1..].to_vec();
        if self.shows_after(&last)? {
            return Ok(last);
        }
        let (mut start, mut length) = (0, needed.len().div_ceil(2));
        for _ in 0..Self::MAX_TRIALS {
            if start >= needed.len() {
                (start, length) = (0, if length == 1 { 0 } else { length.div_ceil(2) });
            }
            if length == 0 || self.connection.deadline.bars_shrinking() {
                break;
            }
            let mut fewer = needed.clone();
            fewer.drain(start..needed.len().min(start + length));
            if !fewer.is_empty() && self.shows_after(&fewer)? {
                needed = fewer;
            } else {
                start += length;
            }
        }
        Ok(needed)
    }

    fn shows_after(&mut self, earlier: &[Request]) -> Result<bool, SubjectError> {
        let Sighting { evidence, symptom } = self.sighting;
        let (question, capabilities) = (evidence.question(), self.connection.capabilities);
        let outcome = self
            .connection
            .ask_afresh(&[earlier, &[question.request(&capabilities)]].concat())?
            .pop();
        Ok(outcome.is_some_and(|outcome| {
            E::judge(question.clone(), outcome, &capabilities).shows(*symptom)
        }))
    }
}
