//! Telling which part of a move's SAN is wrong.

use arbiter_notation::san;
use arbiter_reference::Position;
use arbiter_types::Move;

use crate::probe::MoveClass;

/// The part of a move's SAN that is wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum SanFlaw {
    CheckSuffix,
    MateSuffix,
    Castling,
    EnPassant,
    Promotion,
    CaptureSign,
    Disambiguation,
    Other,
}

impl SanFlaw {
    pub fn of(position: &Position, legal: Move, written: &str) -> Self {
        let right = san(position, legal);
        let is_mate = right.ends_with('#') || written.ends_with('#');
        let [right, written] =
            [right.as_str(), written].map(|text| text.trim_end_matches(['+', '#']));
        let is_piece_move = right.starts_with(|letter: char| letter.is_ascii_uppercase());
        match MoveClass::of(position, legal) {
            _ if right == written && is_mate => Self::MateSuffix,
            _ if right == written => Self::CheckSuffix,
            MoveClass::Castling => Self::Castling,
            MoveClass::EnPassant => Self::EnPassant,
            _ if right.contains('x') != written.contains('x') => Self::CaptureSign,
            MoveClass::Promotion => Self::Promotion,
            _ if is_piece_move
                && written.get(..1) == right.get(..1)
                && written.ends_with(&legal.to.to_string()) =>
            {
                Self::Disambiguation
            }
            _ => Self::Other,
        }
    }
}
