//! `LegalMoves`.

use arbiter_types::{Move, Rules};

use super::convert::{move_detail, sorted_by_uci, uci_texts};
use super::engines::{Engines, Question};
use super::line::{Line, read_start};
use crate::Limits;
use crate::fault::Fault;
use crate::v1;

pub(super) fn answer(
    request: &v1::LegalMovesRequest,
    limits: &Limits,
) -> Result<v1::LegalMovesResponse, Fault> {
    let start = read_start(&request.fen, request.chess960, request.waive_defects)?;
    let line = Line::read(start, &request.moves, limits)?;
    Engines::read(request.engine)?.ask(&Listing {
        line,
        has_detail: request.detail,
    })
}

struct Listing {
    line: Line,
    has_detail: bool,
}

impl Question for Listing {
    type Answer = v1::LegalMovesResponse;

    fn ask<R: Rules>(&self) -> Result<Self::Answer, Fault> {
        let mut response = Self::Answer::default();
        match self.line.replay::<R>()? {
            Err(illegal) => response.illegal_move = Some(*illegal),
            Ok(game) => {
                let (position, variant) = (game.last(), self.line.start.variant);
                let legal = sorted_by_uci(&position.legal_moves(), variant);
                if self.has_detail {
                    let describe = |&legal: &Move| move_detail(position, legal, variant);
                    response.details = legal.iter().map(describe).collect();
                }
                response.legal = uci_texts(&legal, variant);
                response.fen = position.fen(variant);
            }
        }
        Ok(response)
    }
}
