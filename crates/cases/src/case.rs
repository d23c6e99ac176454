//! A position and the moves played from it, and its form as chess text.

use std::fmt;
use std::str::FromStr;

use arbiter_reference::{IllegalMove, InvalidPosition, Position};
use arbiter_types::{CastlingField, FenError, Move, Rules, Setup, UciError, UciMove, Variant};

use crate::plausibility::fit_counters;

/// A question for a subject: a position to load, and moves to play from it.
///
/// As chess text it is one line, `[chess960] FEN [moves UCI…]`. Reading has the reference confirm
/// that the position can be played and that each move is legal.
///
/// ```
/// use arbiter_cases::generate::Case;
///
/// let text = "4k3/8/8/8/8/8/8/4K2R w K - 0 1 moves e1g1";
/// let case: Case = text.parse()?;
/// assert!(case.moves[0].is_castling());
/// assert_eq!(case.to_string(), text);
/// # Ok::<(), arbiter_cases::generate::CaseError>(())
/// ```
#[derive(Clone, derive_more::Debug, PartialEq, Eq, Hash)]
#[debug("{self}")]
pub struct Case {
    /// Where it starts.
    pub setup: Setup,
    /// What is played from there.
    pub moves: Vec<Move>,
    /// How castling is spelt, and from where it may start.
    pub variant: Variant,
}

impl Case {
    /// A case with no moves.
    pub fn new(setup: Setup, variant: Variant) -> Self {
        Self {
            setup,
            moves: Vec::new(),
            variant,
        }
    }

    /// The start as a request spells it: FEN, or Shredder-FEN in Chess960.
    pub fn fen(&self) -> String {
        self.setup.to_fen(CastlingField::of(self.variant))
    }

    /// The moves as a request spells them.
    pub fn uci_moves(&self) -> impl ExactSizeIterator<Item = UciMove> + '_ {
        self.moves.iter().map(|played| played.to_uci(self.variant))
    }

    /// The position after the moves, unless the engine refuses the start or a move.
    pub fn position<R: Rules>(&self) -> Option<R> {
        let start = R::from_setup(&self.setup).ok()?;
        self.moves.iter().try_fold(start, |position, &next| {
            position.is_legal(next).then(|| position.after(next))
        })
    }

    /// Every position from the start to the end, unless the engine refuses the start or a move.
    pub fn positions<R: Rules>(&self) -> Option<Vec<R>> {
        let mut positions = Vec::with_capacity(self.moves.len() + 1);
        let mut position = R::from_setup(&self.setup).ok()?;
        for &next in &self.moves {
            let after = position.is_legal(next).then(|| position.after(next))?;
            positions.push(std::mem::replace(&mut position, after));
        }
        positions.push(position);
        Some(positions)
    }

    /// The same case with the players exchanged.
    #[must_use]
    pub fn flip_colours(&self) -> Self {
        let mut setup = self.setup.flip_colours();
        fit_counters(&mut setup);
        Self {
            setup,
            moves: self.moves.iter().map(|played| played.flip_rank()).collect(),
            variant: self.variant,
        }
    }

    /// The same case on the other wing. Castling has no mirror image, so a case with a right has
    /// none either.
    pub fn flip_files(&self) -> Option<Self> {
        self.setup.castling.is_empty().then(|| Self {
            setup: self.setup.flip_files(),
            moves: self.moves.iter().map(|played| played.flip_file()).collect(),
            variant: self.variant,
        })
    }
}

impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.variant.is_chess960() {
            f.write_str("chess960 ")?;
        }
        f.write_str(&self.fen())?;
        if !self.moves.is_empty() {
            f.write_str(" moves")?;
        }
        self.uci_moves().try_for_each(|uci| write!(f, " {uci}"))
    }
}

/// Why some text is not a [`Case`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum CaseError {
    #[error(transparent)]
    Fen(#[from] FenError),
    #[error(transparent)]
    Position(#[from] InvalidPosition),
    #[error("ply {ply}: {error}")]
    Syntax { ply: usize, error: UciError },
    #[error("ply {ply}, {uci}, is illegal: {reason}")]
    Illegal {
        ply: usize,
        uci: UciMove,
        reason: IllegalMove,
    },
}

impl FromStr for Case {
    type Err = CaseError;

    fn from_str(text: &str) -> Result<Self, CaseError> {
        Self::read(text).map(|(case, _)| case)
    }
}

impl Case {
    /// Reads chess text, and gives the position at its end as well.
    pub(crate) fn read(text: &str) -> Result<(Self, Position), CaseError> {
        let (variant, text) = match text.trim_start().strip_prefix("chess960") {
            Some(rest) => (Variant::Chess960, rest),
            None => (Variant::Standard, text),
        };
        let (fen, moves) = text.split_once("moves").unwrap_or((text, ""));
        let mut case = Self::new(fen.parse()?, variant);
        let (mut position, _) = Position::waiving_defects(&case.setup, variant)?;
        for (ply, word) in (1..).zip(moves.split_whitespace()) {
            let uci: UciMove = (word.parse()).map_err(|error| CaseError::Syntax { ply, error })?;
            let next = uci.to_move(&position, variant);
            position =
                (position.play(next)).map_err(|reason| CaseError::Illegal { ply, uci, reason })?;
            case.moves.push(next);
        }
        Ok((case, position))
    }
}
