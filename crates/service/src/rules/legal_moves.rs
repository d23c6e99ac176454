//! `LegalMoves`.

use arbiter_oracle::Replay;
use arbiter_types::{Move, Rules, UciMove};
use bytes::{Buf, BufMut};
use prost::encoding::{DecodeContext, WireType, skip_field, string};
use prost::{DecodeError, Message};

use super::convert::{move_detail, sorted_by_uci, uci_text};
use super::engines::Engines;
use super::line::{MoveLine, read_start};
use crate::Limits;
use crate::fault::Fault;
use crate::v1;

/// The number of the field `legal`.
const LEGAL: u32 = 1;

/// A `LegalMovesResponse` whose moves are spelt only as it is encoded. A string for each would
/// cost more than finding them.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct Listing {
    legal: Vec<UciMove>,
    /// Every other field.
    rest: v1::LegalMovesResponse,
}

pub(super) fn answer(request: &v1::LegalMovesRequest, limits: &Limits) -> Result<Listing, Fault> {
    let start = read_start(&request.fen, request.chess960, request.waive_defects)?;
    let line = MoveLine::read(start, &request.moves, limits)?;
    let listing = line.ask(
        Engines::read(request.engine)?,
        |game| list(&game, request.detail),
        |game| list(&game, request.detail),
    )?;
    Ok(listing.unwrap_or_else(|illegal| Listing {
        legal: Vec::new(),
        rest: v1::LegalMovesResponse {
            illegal_move: Some(*illegal),
            ..Default::default()
        },
    }))
}

fn list(game: &Replay<impl Rules>, has_detail: bool) -> Listing {
    let (position, variant) = (game.last(), game.variant());
    let legal = sorted_by_uci(&position.legal_moves(), variant);
    let describe = |&legal: &Move| move_detail(position, legal, variant);
    Listing {
        legal: legal.iter().map(|legal| legal.to_uci(variant)).collect(),
        rest: v1::LegalMovesResponse {
            details: legal.iter().filter(|_| has_detail).map(describe).collect(),
            fen: game.fen(),
            ..Default::default()
        },
    }
}

impl From<Listing> for v1::LegalMovesResponse {
    fn from(Listing { legal, rest }: Listing) -> Self {
        let legal = legal.into_iter().map(uci_text).collect();
        Self { legal, ..rest }
    }
}

impl Message for Listing {
    fn encode_raw(&self, buffer: &mut impl BufMut) {
        // One write of the whole field is quicker than several for each move.
        let (mut text, mut field) = (String::new(), Vec::with_capacity(self.legal.len() * 7));
        for uci in &self.legal {
            text.clear();
            uci.push_to(&mut text);
            string::encode(LEGAL, &text, &mut field);
        }
        buffer.put_slice(&field);
        self.rest.encode_raw(buffer);
    }

    fn encoded_len(&self) -> usize {
        // A move has a byte for its key, one for its length, and four letters or five.
        let length = |uci: &UciMove| 6 + usize::from(uci.promotion.is_some());
        self.legal.iter().map(length).sum::<usize>() + self.rest.encoded_len()
    }

    /// The server never reads one.
    fn merge_field(
        &mut self,
        tag: u32,
        wire_type: WireType,
        buffer: &mut impl Buf,
        context: DecodeContext,
    ) -> Result<(), DecodeError> {
        skip_field(wire_type, tag, buffer, context)
    }

    fn clear(&mut self) {
        *self = Self::default();
    }
}
