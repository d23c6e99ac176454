//! Following a divide down to the position that is wrong.

use arbiter_types::{Move, Rules};

use super::compare::Difference;
use super::evidence::{Evidence, Symptom};
use crate::SubjectError;
use crate::probe::{Connection, ProbeEvidence, Sighting};

pub(super) type Cause = Result<Option<Sighting<Evidence>>, SubjectError>;

/// Follows a wrong count or a failure down a divide, for as long as a smaller divide shows one.
pub(super) fn descend(
    connection: &mut Connection<'_>,
    sighting: &mut Sighting<Evidence>,
) -> Result<(), SubjectError> {
    while let Some(deeper) = below(connection, sighting)? {
        *sighting = deeper;
    }
    Ok(())
}

/// A fault one move down a divide, or in its own list of moves.
pub(super) fn below(
    connection: &mut Connection<'_>,
    Sighting { evidence, symptom }: &Sighting<Evidence>,
) -> Cause {
    let question = &evidence.question;
    if question.depth.is_none() || !(*symptom == Symptom::Count || symptom.is_silence()) {
        return Ok(None);
    }
    let wrong_below = evidence
        .differences
        .iter()
        .filter_map(|difference| match difference {
            Difference::Count(first) => *first,
            _ => None,
        });
    let mut suspects: Vec<Move> = wrong_below.collect();
    let mut questions = Vec::new();
    if suspects.is_empty() {
        // A total or a failure names no move, and the fault may be in this very position.
        questions.push(question.with_depth(None));
        suspects = evidence.position().legal_moves();
    }
    if connection.capabilities.plays_moves {
        questions.extend(suspects.into_iter().map(|first| question.below(first)));
    }
    for question in questions {
        let evidence = Evidence::obtain(connection, question)?;
        let symptoms = evidence.symptoms();
        let in_list = symptoms.iter().find(|found| found.is_in_move_list());
        if let Some(&symptom) = in_list.or_else(|| symptoms.iter().find(|&found| found == symptom))
        {
            return Ok(Some(Sighting { evidence, symptom }));
        }
    }
    Ok(None)
}
