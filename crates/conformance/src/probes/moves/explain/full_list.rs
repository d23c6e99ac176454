//! A list with room for only so many moves.

use arbiter_types::{Rules, Setup, Variant};

use crate::generate::Case;
use crate::probe::{Connection, Diagnosis, ProbeEvidence};
use crate::probes::moves::evidence::{Evidence, Symptom};
use crate::probes::moves::question::Question;
use crate::{Kind, Rule, SubjectError};

/// A position with the most legal moves known.
const CROWDED: &str = "R6R/3Q4/1Q4Q1/4Q3/2Q4Q/Q4Q2/pp1Q4/kBNN1KB1 w - - 0 1";
const MOST_MOVES: usize = 218;

/// The initial position has this many moves, so no list is smaller.
const SMALLEST_LIST: usize = 20;

/// A full list is as long in a position that has still more moves, and in its mirror image.
pub(super) fn explain(
    connection: &mut Connection<'_>,
    evidence: &Evidence,
    _: Symptom,
    usual: &Diagnosis,
) -> Result<Option<Diagnosis>, SubjectError> {
    let is_open = usual.kind == Kind::MissingMove && connection.capabilities.loads_fen;
    let legal = evidence.position().legal_moves().len();
    let is_short = |listed: &usize| is_open && (SMALLEST_LIST..legal).contains(listed);
    let Some(listed) = evidence.moves_claimed().filter(is_short) else {
        return Ok(None);
    };
    let crowded: Setup = CROWDED.parse().expect("the FEN is well formed");
    let mut longest = listed;
    for setup in [crowded, crowded.flip_colours().flip_files()] {
        let question = Question::about(Case::new(setup, Variant::Standard));
        // Illegal moves may take up some of the room before they are weeded out.
        let alike = listed - listed / 8..MOST_MOVES.min(listed + listed / 4);
        match Evidence::obtain(connection, question)?.moves_claimed() {
            Some(length) if alike.contains(&length) => longest = longest.max(length),
            _ => return Ok(None),
        }
    }
    let summary = format!(
        "The subject's list ends at {listed} of the {legal} legal moves. It lists no more than \
         {longest} in two positions that have {MOST_MOVES}."
    );
    let diagnosis = Diagnosis::new(Rule::MovesListCapacity, Kind::MissingMove, summary);
    Ok(Some(diagnosis))
}
