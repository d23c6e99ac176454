//! Tracing a symptom back to the wrong move list behind it.

use super::evidence::{Evidence, Symptom};
use super::question::Question;
use crate::SubjectError;
use crate::probe::{Connection, ProbeEvidence, Sighting};

/// How many of the last moves are each suspected of having been dropped.
const SUSPECT_PLIES: usize = 8;

/// An illegal move may follow from an earlier one that the engine dropped. A wrong variation or
/// mate may come from a wrong move list somewhere along the variation.
pub(super) fn behind(
    connection: &mut Connection<'_>,
    Sighting { evidence, symptom }: &Sighting<Evidence>,
) -> Result<Option<Sighting<Evidence>>, SubjectError> {
    let mut game = evidence.question.game.clone();
    let plies = game.case.moves.len();
    let (lengths, is_cause): (_, fn(&Symptom) -> bool) = match symptom {
        Symptom::Ponder | Symptom::Variation | Symptom::FalseMate => {
            game.case.moves.extend(&evidence.fault(*symptom).leading);
            (plies + 1..game.case.moves.len() + 1, |it| {
                it.is_about_the_move()
            })
        }
        _ if symptom.is_about_the_move() => {
            (plies.saturating_sub(SUSPECT_PLIES).max(1)..plies, |&it| {
                it == Symptom::WrongSide
            })
        }
        _ => return Ok(None),
    };
    for length in lengths {
        let evidence = Evidence::obtain(connection, Question::quick(game.prefix(length).case))?;
        if let Some(symptom) = evidence.symptoms().into_iter().find(is_cause) {
            return Ok(Some(Sighting { evidence, symptom }));
        }
    }
    Ok(None)
}
