//! `ValidatePosition`.

use arbiter_oracle::{StartPosition, Unreachable};
use arbiter_types::{Rules, Variant};

use super::convert;
use super::line::read_fen;
use crate::fault::Fault;
use crate::v1;

pub(super) fn answer(
    request: &v1::ValidatePositionRequest,
) -> Result<v1::ValidatePositionResponse, Fault> {
    let setup = read_fen(&request.fen)?;
    let variant = Variant::from_chess960_flag(request.chess960);
    let (fen, defects) = match StartPosition::new(&setup, variant, Unreachable::Waive) {
        Ok(start) => (Some(start.position.fen(variant)), start.waived),
        Err(invalid) => (None, invalid.defects),
    };
    Ok(v1::ValidatePositionResponse {
        valid: defects.is_empty(),
        playable: fen.is_some(),
        defects: convert::defects(&defects),
        fen: fen.unwrap_or_default(),
        chess960_number: setup.chess960_number(),
    })
}
