//! `GameStatus`.

use arbiter_adjudication::script::{ClaimsOpen, Statement};
use arbiter_oracle::MateFinder;
use arbiter_reference::Ruling;
use arbiter_types::Rules;

use super::convert::colour;
use super::engines::{Engines, Question};
use super::events::{claims, ruling};
use super::line::{Line, read_start};
use crate::Limits;
use crate::fault::Fault;
use crate::v1;
use crate::work::Stop;

/// A few milliseconds of search, which settle all but contrived positions.
pub(super) const BRIEF_BUDGET: u64 = 50_000;

pub(super) fn answer(
    request: &v1::GameStatusRequest,
    budget: u64,
    limits: &Limits,
    stop: &Stop,
) -> Result<v1::GameStatusResponse, Fault> {
    let start = read_start(&request.fen, request.chess960, request.waive_defects)?;
    let line = Line::read(start, &request.moves, limits)?;
    let mut response = Engines::read(request.engine)?.ask(&LastPosition(&line))?;
    let Ok(game) = line.replay()? else {
        return Ok(response);
    };
    let status = game.status(&mut MateFinder::new(budget, stop.flag()))?;
    if let Some((ending, ply)) = status.end.ending {
        response.ending = Some(ruling(Statement::from(Ruling::from(ending))));
        response.ending_ply = Some(ply as u32);
        response.result = (ending.result()).map_or_else(String::new, |result| result.to_string());
    }
    response.claims = Some(claims(ClaimsOpen::new(&status.claims, line.start.variant)));
    response.undetermined = status.end.is_undetermined;
    Ok(response)
}

/// What either engine can say.
struct LastPosition<'a>(&'a Line);

impl Question for LastPosition<'_> {
    type Answer = v1::GameStatusResponse;

    fn ask<R: Rules>(&self) -> Result<Self::Answer, Fault> {
        Ok(match self.0.replay::<R>()? {
            Ok(game) => Self::Answer {
                fen: game.fen(),
                side_to_move: colour(game.last().side_to_move()).into(),
                check: game.last().is_check(),
                checkmate: game.last().is_checkmate(),
                stalemate: game.last().is_stalemate(),
                insufficient: game.last().has_insufficient_material(),
                occurrences: game.occurrences() as u32,
                halfmove_clock: game.last().halfmove_clock(),
                ..Default::default()
            },
            Err(illegal) => Self::Answer {
                illegal_move: Some(*illegal),
                ..Default::default()
            },
        })
    }
}
