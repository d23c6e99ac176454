//! Article 10: points.

use std::fmt;

use arbiter_types::Colour;

/// Who won. It displays as `1-0`, `0-1` or `1/2-1/2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum GameResult {
    /// This player won.
    Win(Colour),
    /// Nobody did.
    Draw,
}

/// What one player gets for a game. It displays as `1`, `½` or `0`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, strum::Display)]
#[allow(missing_docs)]
pub enum Score {
    #[strum(to_string = "0")]
    Zero,
    #[strum(to_string = "½")]
    Half,
    #[strum(to_string = "1")]
    One,
}

impl GameResult {
    /// Article 10.1: a win scores one point, a draw half a point, and a loss nothing.
    pub fn score(self, player: Colour) -> Score {
        match self {
            Self::Win(winner) if winner == player => Score::One,
            Self::Win(_) => Score::Zero,
            Self::Draw => Score::Half,
        }
    }
}

impl Score {
    /// The score as a number.
    pub fn points(self) -> f64 {
        match self {
            Self::Zero => 0.0,
            Self::Half => 0.5,
            Self::One => 1.0,
        }
    }
}

impl fmt::Display for GameResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Win(Colour::White) => "1-0",
            Self::Win(Colour::Black) => "0-1",
            Self::Draw => "1/2-1/2",
        })
    }
}
