//! Reading a move that someone has typed, with the reference's reason if it is refused.

use std::fmt;

use arbiter_notation::{MoveError, PieceLetters, SyntaxProblem, read_move, san};
use arbiter_reference::{IllegalMove, Position};
use arbiter_types::{Colour, Excerpt, Move, Rules, Variant};

/// A sentence gives no more than this many, however many pieces might have been meant.
const MOST_REASONS: usize = 3;

/// Why a typed move cannot be played. It displays as one plain sentence, without the article.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal {
    /// What was typed.
    pub text: Excerpt,
    /// What is wrong with it.
    pub cause: Cause,
}

/// What is wrong with a typed move.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cause {
    /// The text is not a move in any position.
    Syntax(SyntaxProblem),
    /// The moves most plausibly meant, each with the rule that it breaks. There is at least one.
    Illegal(Vec<(Move, IllegalMove)>),
    /// The move is illegal because the player has no piece that fits the text.
    NoSuchPiece {
        /// Who has the move.
        player: Colour,
        /// What the text calls for, such as `knight on the b-file`.
        piece: String,
    },
    /// The legal moves that fit the text, each with its SAN. There are at least two.
    Ambiguous(Vec<(Move, String)>),
    /// The reference would play the move that the other engine refused.
    EnginesDisagree,
}

/// The legal move that `text` names, in any form that [`read_move`] takes.
///
/// # Errors
///
/// The text is no move, an illegal one, or an ambiguous one.
pub fn read(
    position: &Position,
    text: &str,
    variant: Variant,
    letters: &PieceLetters,
) -> Result<Move, Refusal> {
    read_move(position, text, variant, letters).map_err(|error| explain(position, error))
}

fn explain(position: &Position, error: MoveError) -> Refusal {
    let (text, cause) = match error {
        MoveError::Syntax { text, problem } => (text, Cause::Syntax(problem)),
        MoveError::Ambiguous { text, candidates } => {
            let named = |legal| (legal, san(position, legal));
            let candidates = candidates.into_iter().map(named).collect();
            (text, Cause::Ambiguous(candidates))
        }
        MoveError::Illegal { text, meant, piece } => {
            let refused = |attempt| Some((attempt, position.require_legal(attempt).err()?));
            let attempts: Vec<_> = meant.into_iter().filter_map(refused).collect();
            if attempts.is_empty() {
                let player = position.side_to_move();
                (text, Cause::NoSuchPiece { player, piece })
            } else {
                (text, Cause::Illegal(attempts))
            }
        }
    };
    Refusal { text, cause }
}

impl Refusal {
    pub(crate) fn disputed(text: &str) -> Self {
        let (text, cause) = (Excerpt::new(text), Cause::EnginesDisagree);
        Self { text, cause }
    }

    /// Whether the text is a well-formed move that the Laws forbid.
    pub fn is_illegal(&self) -> bool {
        matches!(self.cause, Cause::Illegal(_) | Cause::NoSuchPiece { .. })
    }

    /// The move most plausibly meant and the rule that it breaks, if a piece fits the text.
    pub fn attempt(&self) -> Option<(Move, IllegalMove)> {
        match &self.cause {
            Cause::Illegal(attempts) => attempts.first().copied(),
            _ => None,
        }
    }

    /// The article that an illegal move breaks.
    pub fn article(&self) -> Option<&'static str> {
        match self.attempt() {
            Some((_, illegal)) => Some(illegal.article()),
            None => self.is_illegal().then_some("1.2"),
        }
    }

    /// A stable name for the fault: the reference's for an illegal move, or else
    /// `notation/syntax`, `notation/ambiguous` or `internal/engines-disagree`.
    pub fn rule(&self) -> &'static str {
        match (self.attempt(), &self.cause) {
            (Some((_, illegal)), _) => illegal.rule(),
            (None, Cause::Syntax(_)) => "notation/syntax",
            (None, Cause::Ambiguous(_)) => "notation/ambiguous",
            (None, Cause::EnginesDisagree) => "internal/engines-disagree",
            (None, _) => "turn/no-piece",
        }
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = &self.text;
        match &self.cause {
            Cause::Syntax(problem) => write!(f, "{text} is not a move: {problem}"),
            Cause::EnginesDisagree => {
                write!(
                    f,
                    "Arbiter's engines disagree on {text}, which is a fault in Arbiter"
                )
            }
            Cause::NoSuchPiece { player, piece } => {
                write!(f, "{text} is illegal: {player} has no {piece}")
            }
            Cause::Illegal(attempts) => {
                let mut reasons: Vec<_> = attempts.iter().map(|(_, why)| why.to_string()).collect();
                reasons.dedup();
                reasons.truncate(MOST_REASONS);
                write!(f, "{text} is illegal: {}", reasons.join("; "))
            }
            Cause::Ambiguous(candidates) => {
                let names: Vec<_> = candidates.iter().map(|(_, san)| san.as_str()).collect();
                write!(f, "{text} is ambiguous: it could be {}", names.join(" or "))
            }
        }
    }
}

impl std::error::Error for Refusal {}

#[cfg(test)]
mod tests {
    use super::*;

    fn refusal(text: &str) -> (String, Option<&'static str>, &'static str) {
        let setup = "4k3/8/8/8/1b6/2N5/R6R/4K3 w - -".parse().unwrap();
        let position = Position::from_setup(&setup).unwrap();
        let refusal = read(&position, text, Variant::Standard, &PieceLetters::ENGLISH).unwrap_err();
        (refusal.to_string(), refusal.article(), refusal.rule())
    }

    #[test]
    fn an_illegal_move_gets_the_reason_of_the_reference() {
        let (sentence, article, rule) = refusal("Nd5");
        assert!(sentence.starts_with("`Nd5` is illegal: the knight on c3 is pinned"));
        assert_eq!((article, rule), (Some("3.9.2"), "pin/exposes-king"));
    }

    #[test]
    fn a_missing_piece_is_named() {
        let sentence = "`Qd1` is illegal: White has no queen".to_owned();
        assert_eq!(refusal("Qd1"), (sentence, Some("1.2"), "turn/no-piece"));
    }

    #[test]
    fn an_ambiguous_move_lists_its_readings_and_breaks_no_article() {
        let sentence = "`Re2` is ambiguous: it could be Rae2+ or Rhe2+".to_owned();
        assert_eq!(refusal("Re2"), (sentence, None, "notation/ambiguous"));
    }
}
