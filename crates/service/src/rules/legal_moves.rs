//! `LegalMoves`.

use arbiter_oracle::Replay;
use arbiter_types::{Move, Rules};

use super::convert::{move_detail, sorted_by_uci, uci_texts};
use super::engines::Engines;
use super::line::{MoveLine, read_start};
use crate::Limits;
use crate::fault::Fault;
use crate::v1;

pub(super) fn answer(
    request: &v1::LegalMovesRequest,
    limits: &Limits,
) -> Result<v1::LegalMovesResponse, Fault> {
    let start = read_start(&request.fen, request.chess960, request.waive_defects)?;
    let line = MoveLine::read(start, &request.moves, limits)?;
    let listing = line.ask(
        Engines::read(request.engine)?,
        |game| list(&game, request.detail),
        |game| list(&game, request.detail),
    )?;
    Ok(listing.unwrap_or_else(|illegal| v1::LegalMovesResponse {
        illegal_move: Some(*illegal),
        ..Default::default()
    }))
}

fn list(game: &Replay<impl Rules>, has_detail: bool) -> v1::LegalMovesResponse {
    let (position, variant) = (game.last(), game.variant());
    let legal = sorted_by_uci(&position.legal_moves(), variant);
    let describe = |&legal: &Move| move_detail(position, legal, variant);
    v1::LegalMovesResponse {
        details: legal.iter().filter(|_| has_detail).map(describe).collect(),
        legal: uci_texts(&legal, variant),
        fen: game.fen(),
        illegal_move: None,
    }
}
