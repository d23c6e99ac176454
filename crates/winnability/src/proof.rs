//! Why a side cannot mate.

use std::fmt;

use arbiter_types::Colour;

use crate::squares::{self, Squares};

/// Why one side cannot mate. It displays as a clause for people, whose wording may change.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Proof {
    pub(crate) winner: Colour,
    pub(crate) reason: ProofReason,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ProofReason {
    Mated,
    Stalemate,
    Material(Shortage),
    Blockade {
        /// The pieces that can never move or be captured.
        fixed: Squares,
        /// Where the loser's king may go.
        king: Squares,
        /// Whether it may be checked on one of them.
        may_be_checked: bool,
    },
    Exhausted {
        positions: usize,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shortage {
    BareKing,
    LoneKnight,
    BishopsOfOneColour,
}

impl Proof {
    /// A stable name for the kind of proof: `game-over`, `material`, `blockade` or `exhausted`.
    pub fn name(&self) -> &'static str {
        match self.reason {
            ProofReason::Mated | ProofReason::Stalemate => "game-over",
            ProofReason::Material(_) => "material",
            ProofReason::Blockade { .. } => "blockade",
            ProofReason::Exhausted { .. } => "exhausted",
        }
    }
}

impl fmt::Display for Proof {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (winner, loser) = (self.winner, self.winner.opponent());
        match self.reason {
            ProofReason::Mated => write!(f, "{winner} is already checkmated"),
            ProofReason::Stalemate => f.write_str("the position is stalemate"),
            ProofReason::Material(Shortage::BareKing) => write!(f, "{winner} has only a king"),
            ProofReason::Material(Shortage::LoneKnight) => write!(
                f,
                "{winner} has a lone knight, and {loser} has no piece that could hem in the king without being able to take it"
            ),
            ProofReason::Material(Shortage::BishopsOfOneColour) => write!(
                f,
                "{winner} has only a bishop or bishops on one colour of square, and {loser} has no piece that could hem in the king without being able to answer the check"
            ),
            ProofReason::Blockade {
                fixed,
                king,
                may_be_checked,
            } => {
                if fixed != 0 {
                    write!(
                        f,
                        "nothing on {} can ever move or be captured; ",
                        Listed(fixed)
                    )?;
                }
                match king {
                    Squares::MAX => write!(f, "{loser}'s king may go anywhere")?,
                    _ => write!(f, "{loser}'s king is confined to {}", Listed(king))?,
                }
                if may_be_checked {
                    write!(
                        f,
                        ", but {winner} can never check it with every flight square closed"
                    )
                } else {
                    write!(f, ", where {winner} can never check it")
                }
            }
            ProofReason::Exhausted { positions } => write!(
                f,
                "no series of moves lets {winner} mate: each repeats, ends the game, or leaves too little material or a blockade ({positions} positions searched)"
            ),
        }
    }
}

/// Squares rank by rank, with runs shortened: `a1-d1, f1, a2`.
struct Listed(Squares);

impl fmt::Display for Listed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let firsts = squares::each(self.0 & !squares::east(self.0));
        let lasts = squares::each(self.0 & !squares::west(self.0));
        for (index, (first, last)) in firsts.zip(lasts).enumerate() {
            write!(f, "{}{first}", if index == 0 { "" } else { ", " })?;
            if last != first {
                write!(f, "-{last}")?;
            }
        }
        Ok(())
    }
}
