//! `ConvertNotation`.

use arbiter_notation::{PieceLetters, fide_notation, san};
use arbiter_oracle::{Replay, StartPosition, in_engine};
use arbiter_types::{CastlingField, EnPassantField, Rules};

use super::convert::uci_text;
use super::engines::{Engines, Question};
use super::line::{move_field, played, read_letters, read_start, require_few};
use crate::Limits;
use crate::fault::Fault;
use crate::v1;
use crate::work::Stop;

pub(super) fn answer(
    request: &v1::ConvertNotationRequest,
    limits: &Limits,
    stop: &Stop,
) -> Result<v1::ConvertNotationResponse, Fault> {
    require_few(&request.moves, limits)?;
    let start = read_start(&request.fen, request.chess960, request.waive_defects)?;
    Engines::read(request.engine)?.ask(&Conversion {
        start,
        moves: &request.moves,
        letters: read_letters(&request.letters, "letters")?,
        fide_letters: read_letters(&request.fide_letters, "fide_letters")?,
        stop,
    })
}

struct Conversion<'a> {
    start: StartPosition,
    moves: &'a [String],
    letters: PieceLetters,
    fide_letters: PieceLetters,
    stop: &'a Stop,
}

impl Question for Conversion<'_> {
    type Answer = v1::ConvertNotationResponse;

    fn ask<R: Rules>(&self) -> Result<Self::Answer, Fault> {
        let variant = self.start.variant;
        let mut game = Replay::<R>::new(in_engine(&self.start.position), variant, self.moves.len());
        let mut response = Self::Answer::default();
        for text in self.moves {
            self.stop.check()?;
            let position = game.last().clone();
            let legal = match played(game.play(text, &self.letters), variant, move_field)? {
                Ok(legal) => legal,
                Err(illegal) => {
                    response.illegal_move = Some(*illegal);
                    break;
                }
            };
            response.uci.push(uci_text(legal.to_uci(variant)));
            response.san.push(san(&position, legal));
            response
                .fide
                .push(fide_notation(&position, legal, &self.fide_letters));
        }
        let setup = game.last().to_setup(EnPassantField::WhenLegal);
        response.fen = game.fen();
        response.x_fen = setup.to_fen(CastlingField::XFen);
        response.shredder_fen = setup.to_fen(CastlingField::Shredder);
        Ok(response)
    }
}
