//! Causes that account for a whole answer, where its single moves would each get another name.
//! Each is given only if further questions bear it out.

mod false_check;
mod full_list;
pub(super) mod ignored_moves;
mod misread_piece;
mod omitted_piece;
mod twin;

use super::evidence::{Evidence, Symptom};
use crate::SubjectError;
use crate::probe::{Connection, Diagnosis};

/// A better diagnosis than `usual`, which is read from the one move alone.
pub(super) fn explain(
    connection: &mut Connection<'_>,
    evidence: &Evidence,
    symptom: Symptom,
    usual: &Diagnosis,
) -> Result<Option<Diagnosis>, SubjectError> {
    // A misread piece can give check or have no moves, and a false check freezes pieces.
    for experiment in [
        ignored_moves::explain,
        misread_piece::explain,
        full_list::explain,
        false_check::explain,
        omitted_piece::explain,
    ] {
        if let Some(diagnosis) = experiment(connection, evidence, symptom, usual)? {
            return Ok(Some(diagnosis));
        }
    }
    Ok(None)
}
