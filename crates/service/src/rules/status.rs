//! `GameStatus`.

use arbiter_adjudication::script::{ClaimsOpen, Statement};
use arbiter_oracle::{MateFinder, Replay};
use arbiter_reference::Ruling;
use arbiter_types::Rules;

use super::convert::colour;
use super::engines::Engines;
use super::events::{claims, ruling};
use super::line::{MoveLine, read_start};
use crate::Limits;
use crate::fault::Fault;
use crate::v1;
use crate::work::StopFlag;

/// A few milliseconds of search, which settle all but contrived positions.
pub(super) const BRIEF_BUDGET: u64 = 50_000;

pub(super) fn answer(
    request: &v1::GameStatusRequest,
    budget: u64,
    limits: &Limits,
    stop: &StopFlag,
) -> Result<v1::GameStatusResponse, Fault> {
    let start = read_start(&request.fen, request.chess960, request.waive_defects)?;
    let line = MoveLine::read(start, &request.moves, limits)?;
    let described = line.ask(Engines::read(request.engine)?, describe, describe)?;
    let (mut response, game) = match (described, line.replay()?) {
        (Ok(response), Ok(game)) => (response, game),
        (Err(illegal), _) | (_, Err(illegal)) => {
            return Ok(v1::GameStatusResponse {
                illegal_move: Some(*illegal),
                ..Default::default()
            });
        }
    };
    let status = game.status(&mut MateFinder::new(budget, stop.flag()))?;
    if let Some((ending, ply)) = status.end.ending {
        response.ending = Some(ruling(Statement::from(Ruling::from(ending))));
        response.ending_ply = Some(ply as u32);
        response.result = (ending.result()).map_or_else(String::new, |result| result.to_string());
    }
    response.claims = Some(claims(ClaimsOpen::new(&status.claims, game.variant())));
    response.undetermined = status.end.is_undetermined;
    Ok(response)
}

/// What either engine can say.
fn describe<R: Rules>(game: Replay<R>) -> v1::GameStatusResponse {
    let position = game.last();
    v1::GameStatusResponse {
        fen: game.fen(),
        side_to_move: colour(position.side_to_move()).into(),
        check: position.is_check(),
        checkmate: position.is_checkmate(),
        stalemate: position.is_stalemate(),
        insufficient: position.has_insufficient_material(),
        occurrences: game.occurrences() as u32,
        halfmove_clock: position.halfmove_clock(),
        ..Default::default()
    }
}
