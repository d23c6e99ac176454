//! `ExplainMove`.

use arbiter_notation::PieceLetters;
use arbiter_oracle::Replay;
use arbiter_types::Rules;

use super::convert::move_detail;
use super::engines::Engines;
use super::line::{MoveLine, Played, played, read_letters, read_start};
use crate::Limits;
use crate::fault::Fault;
use crate::v1;

pub(super) fn answer(
    request: &v1::ExplainMoveRequest,
    limits: &Limits,
) -> Result<v1::ExplainMoveResponse, Fault> {
    let start = read_start(&request.fen, request.chess960, request.waive_defects)?;
    let line = MoveLine::read(start, &request.moves, limits)?;
    let (text, letters) = (&request.r#move, read_letters(&request.letters, "letters")?);
    let answer = line.ask(
        Engines::read(request.engine)?,
        |game| attempt(game, text, &letters),
        |game| attempt(game, text, &letters),
    )?;
    Ok(match answer.unwrap_or_else(|illegal| Ok(Err(illegal)))? {
        Ok(detail) => v1::ExplainMoveResponse {
            legal: true,
            detail: Some(detail),
            illegal_move: None,
        },
        Err(illegal) => v1::ExplainMoveResponse {
            illegal_move: Some(*illegal),
            ..Default::default()
        },
    })
}

fn attempt(
    mut game: Replay<impl Rules>,
    text: &str,
    letters: &PieceLetters,
) -> Result<Played<v1::MoveDetail>, Fault> {
    let (position, variant) = (game.last().clone(), game.variant());
    let legal = played(game.play(text, letters), variant, |_| "move".to_owned())?;
    Ok(legal.map(|legal| move_detail(&position, legal, variant)))
}
