//! The move syntax of the Universal Chess Interface.

use std::fmt;
use std::str::FromStr;

use crate::{Excerpt, File, Move, MoveKind, PieceKind, Rank, Rules, Square, Variant, Wing};

/// A move as UCI spells it, such as `e2e4` or `e7e8q`. It orders as its text does.
#[derive(Clone, Copy, PartialEq, Eq, Hash, derive_more::Debug)]
#[debug("{}", self)]
pub struct UciMove {
    /// The first square.
    pub from: Square,
    /// The second square.
    pub to: Square,
    /// The letter after them. A king or a pawn is read too, so that the rules can refuse it.
    pub promotion: Option<PieceKind>,
}

impl Move {
    /// Spells the move. Castling is `e1g1` in standard chess and king-takes-rook in Chess960;
    /// castling from squares that standard chess lacks is king-takes-rook in both.
    #[inline]
    pub fn to_uci(self, variant: Variant) -> UciMove {
        let to = match (self.kind, variant, self.from.file(), self.to.file()) {
            (MoveKind::Castling, Variant::Standard, File::E, File::H) => {
                Square::new(File::G, self.to.rank())
            }
            (MoveKind::Castling, Variant::Standard, File::E, File::A) => {
                Square::new(File::C, self.to.rank())
            }
            _ => self.to,
        };
        UciMove {
            from: self.from,
            to,
            promotion: self.promotion(),
        }
    }
}

impl UciMove {
    /// The move that this text means in `position`, legal or not.
    ///
    /// In standard chess `e1g1` is castling, and so is `e1h1`, which some programs write.
    /// In Chess960 only the king taking its own rook on the first rank is.
    #[inline]
    pub fn to_move(self, position: &impl Rules, variant: Variant) -> Move {
        let Self {
            from,
            to,
            promotion,
        } = self;
        if let Some(piece) = promotion {
            return Move::promoting(from, to, piece);
        }
        let mover = position.side_to_move();
        let home = Rank::First.relative_to(mover);
        if from.rank() != home
            || to.rank() != home
            || position.piece_at(from) != Some(PieceKind::King.of(mover))
        {
            return Move::new(from, to);
        }
        let takes_own_rook = position.piece_at(to) == Some(PieceKind::Rook.of(mover));
        match (variant, from.file(), to.file()) {
            (Variant::Standard, File::E, File::G) => {
                Move::castling(from, Wing::Kingside.corner(mover))
            }
            (Variant::Standard, File::E, File::C) => {
                Move::castling(from, Wing::Queenside.corner(mover))
            }
            (Variant::Standard, File::E, File::A | File::H) | (Variant::Chess960, ..)
                if takes_own_rook =>
            {
                Move::castling(from, to)
            }
            _ => Move::new(from, to),
        }
    }

    /// Appends the text, faster than formatting does.
    #[inline]
    pub fn push_to(self, text: &mut String) {
        for square in [self.from, self.to] {
            text.push(square.file().letter());
            text.push(square.rank().digit());
        }
        if let Some(piece) = self.promotion {
            text.push(piece.letter());
        }
    }

    /// The characters, padded with a zero byte.
    #[inline]
    fn bytes(self) -> [u8; 5] {
        [
            self.from.file().letter(),
            self.from.rank().digit(),
            self.to.file().letter(),
            self.to.rank().digit(),
            self.promotion.map_or('\0', PieceKind::letter),
        ]
        .map(|character| character as u8)
    }
}

impl Ord for UciMove {
    #[inline]
    fn cmp(&self, other: &Self) -> std::cmp::Ordering {
        let key = |uci: &Self| {
            let [a, b, c, d, e] = uci.bytes();
            u64::from_be_bytes([0, 0, 0, a, b, c, d, e])
        };
        key(self).cmp(&key(other))
    }
}

impl PartialOrd for UciMove {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for UciMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let bytes = self.bytes();
        let length = 4 + usize::from(self.promotion.is_some());
        f.pad(str::from_utf8(&bytes[..length]).map_err(|_| fmt::Error)?)
    }
}

/// The text is not a UCI move.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{text} is not a UCI move: {problem}")]
pub struct UciError {
    /// What was read.
    pub text: Excerpt,
    /// What is wrong with it.
    pub problem: UciProblem,
}

/// Why some text is not a UCI move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum UciProblem {
    #[error("expected two squares and perhaps a promotion letter, as in e2e4 or e7e8q")]
    Shape,
    #[error("it is the null move, which the Laws do not allow")]
    NullMove,
    #[error("it does not start with a square from a1 to h8")]
    Origin,
    #[error("its second square is not one from a1 to h8")]
    Destination,
    #[error("its last letter is not a piece")]
    Promotion,
}

impl FromStr for UciMove {
    type Err = UciError;

    /// Reads a move in either letter case.
    #[inline]
    fn from_str(text: &str) -> Result<Self, UciError> {
        read(text.as_bytes()).map_err(|problem| UciError {
            text: Excerpt::new(text),
            problem,
        })
    }
}

#[inline]
fn read(text: &[u8]) -> Result<UciMove, UciProblem> {
    let (squares, letter) = match *text {
        [b'0', b'0', b'0', b'0'] => return Err(UciProblem::NullMove),
        [a, b, c, d] => ([a, b, c, d], None),
        [a, b, c, d, letter] => ([a, b, c, d], Some(char::from(letter))),
        _ => return Err(UciProblem::Shape),
    };
    let [a, b, c, d] = squares.map(|byte| char::from(byte.to_ascii_lowercase()));
    Ok(UciMove {
        from: Square::from_chars(a, b).ok_or(UciProblem::Origin)?,
        to: Square::from_chars(c, d).ok_or(UciProblem::Destination)?,
        promotion: letter
            .map(|letter| PieceKind::from_letter(letter).ok_or(UciProblem::Promotion))
            .transpose()?,
    })
}
