//! Accepting a position to play from.

use arbiter_reference::{Defect, InvalidPosition, Position};
use arbiter_types::{EnPassantField, Rules, Setup, Variant};

/// The variant to play a setup in, for every command that reads positions from people or files.
///
/// It is Chess960 if that was `asked` for, or if either side has a castling right that standard
/// chess cannot have: its rook is on the board, and the king is on that rank but off the e-file,
/// or the rook is not in a corner. It does not matter whether the right is written `K` or `F`.
/// Standard chess refuses every such setup, so the guess changes the meaning of no other.
pub fn guess_variant(setup: &Setup, asked: Variant) -> Variant {
    match asked {
        Variant::Standard => setup.implied_variant(),
        Variant::Chess960 => asked,
    }
}

/// What to do with a position that no game reaches, but whose moves are well defined.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Unreachable {
    Refuse,
    Waive,
}

impl Unreachable {
    /// Reads a flag such as `--allow-unreachable` or `waive_defects`.
    pub fn from_waive_flag(waive: bool) -> Self {
        if waive { Self::Waive } else { Self::Refuse }
    }
}

/// A position that the reference has accepted in some variant.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct StartPosition {
    /// The position, less any castling right or en passant square whose pieces are not there.
    pub position: Position,
    /// Which castling rights are valid, and how moves and FENs are spelt.
    pub variant: Variant,
    /// Why no game reaches it, where that was waived.
    pub waived: Vec<Defect>,
}

impl StartPosition {
    /// Validates a setup.
    ///
    /// # Errors
    ///
    /// Every defect that it has, unless they may all be waived.
    pub fn new(
        setup: &Setup,
        variant: Variant,
        unreachable: Unreachable,
    ) -> Result<Self, InvalidPosition> {
        let (position, waived) = match unreachable {
            Unreachable::Refuse => (Position::new(setup, variant)?, Vec::new()),
            Unreachable::Waive => Position::waiving_defects(setup, variant)?,
        };
        Ok(Self {
            position,
            variant,
            waived,
        })
    }
}

/// The same position in another engine.
///
/// # Panics
///
/// If that engine refuses it, which [`Rules::from_setup`] forbids.
pub fn in_engine<R: Rules>(position: &impl Rules) -> R {
    R::from_setup(&position.to_setup(EnPassantField::Always))
        .expect("every engine accepts a position whose moves are well defined")
}
