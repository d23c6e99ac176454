//! `ExplainMove`.

use arbiter_notation::PieceLetters;
use arbiter_types::Rules;

use super::convert::move_detail;
use super::engines::{Engines, Question};
use super::line::{Line, Played, played, read_letters, read_start};
use crate::Limits;
use crate::fault::Fault;
use crate::v1;

pub(super) fn answer(
    request: &v1::ExplainMoveRequest,
    limits: &Limits,
) -> Result<v1::ExplainMoveResponse, Fault> {
    let start = read_start(&request.fen, request.chess960, request.waive_defects)?;
    let attempt = Engines::read(request.engine)?.ask(&Attempt {
        line: Line::read(start, &request.moves, limits)?,
        text: &request.r#move,
        letters: read_letters(&request.letters, "letters")?,
    })?;
    Ok(match attempt {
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

struct Attempt<'a> {
    line: Line,
    text: &'a str,
    letters: PieceLetters,
}

impl Question for Attempt<'_> {
    type Answer = Played<v1::MoveDetail>;

    fn ask<R: Rules>(&self) -> Result<Self::Answer, Fault> {
        let mut game = match self.line.replay::<R>()? {
            Ok(game) => game,
            Err(illegal) => return Ok(Err(illegal)),
        };
        let (position, variant) = (game.last().clone(), self.line.start.variant);
        let attempt = played(game.play(self.text, &self.letters), variant, |_| {
            "move".to_owned()
        })?;
        Ok(attempt.map(|legal| move_detail(&position, legal, variant)))
    }
}
