//! The shared vocabulary, as the protos spell it.

use arbiter_notation::san;
use arbiter_oracle::captured_by;
use arbiter_reference::Defect;
use arbiter_types::{Colour, Move, PieceKind, Rules, Square, UciMove, Variant, Wing};

use crate::v1;

/// Quicker than `to_string`, which matters at thirty moves a position.
pub(super) fn uci_text(uci: UciMove) -> String {
    let mut text = String::with_capacity(5);
    uci.push_to(&mut text);
    text
}

pub(super) fn uci_texts(moves: &[Move], variant: Variant) -> Vec<String> {
    let spell = |legal: &Move| uci_text(legal.to_uci(variant));
    moves.iter().map(spell).collect()
}

/// The moves in the order of their UCI text. Each becomes a number, with its index in the low
/// half, since numbers sort several times faster than texts.
pub(super) fn sorted_by_uci(moves: &[Move], variant: Variant) -> Vec<Move> {
    let place = |square: Square| square.file() as u8 * 8 + square.rank() as u8;
    let key = |(legal, index): (&Move, u32)| {
        let uci = legal.to_uci(variant);
        let letter = uci.promotion.map_or(0, |piece| piece.letter() as u8);
        let text = u32::from_be_bytes([0, place(uci.from), place(uci.to), letter]);
        u64::from(text) << 32 | u64::from(index)
    };
    let mut keys: Vec<u64> = moves.iter().zip(0..).map(key).collect();
    keys.sort_unstable();
    keys.iter().map(|&key| moves[key as u32 as usize]).collect()
}

pub(super) fn colour(colour: Colour) -> v1::Colour {
    match colour {
        Colour::White => v1::Colour::White,
        Colour::Black => v1::Colour::Black,
    }
}

fn piece(kind: Option<PieceKind>) -> v1::Piece {
    match kind {
        None => v1::Piece::Unspecified,
        Some(PieceKind::Pawn) => v1::Piece::Pawn,
        Some(PieceKind::Knight) => v1::Piece::Knight,
        Some(PieceKind::Bishop) => v1::Piece::Bishop,
        Some(PieceKind::Rook) => v1::Piece::Rook,
        Some(PieceKind::Queen) => v1::Piece::Queen,
        Some(PieceKind::King) => v1::Piece::King,
    }
}

pub(super) fn defects(defects: &[Defect]) -> Vec<v1::Defect> {
    let convert = |defect: &Defect| v1::Defect {
        article: defect.article().to_owned(),
        rule: defect.rule().to_owned(),
        explanation: defect.to_string(),
        waivable: defect.is_waivable(),
    };
    defects.iter().map(convert).collect()
}

pub(super) fn move_detail(position: &impl Rules, legal: Move, variant: Variant) -> v1::MoveDetail {
    let capture = captured_by(position, legal);
    let castling = match legal.castling_wing() {
        Some(Wing::Kingside) => v1::Castling::Kingside,
        Some(Wing::Queenside) => v1::Castling::Queenside,
        None => v1::Castling::Unspecified,
    };
    let next = position.after(legal);
    v1::MoveDetail {
        uci: uci_text(legal.to_uci(variant)),
        san: san(position, legal),
        piece: piece(position.piece_at(legal.from).map(|mover| mover.kind)).into(),
        capture: piece(capture.map(|(kind, _)| kind)).into(),
        en_passant: capture.is_some_and(|(_, square)| square != legal.to),
        castling: castling.into(),
        promotion: piece(legal.promotion()).into(),
        check: next.is_check(),
        checkmate: next.is_checkmate(),
        next_fen: next.fen(variant),
    }
}
