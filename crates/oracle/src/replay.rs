//! Playing moves on either engine. They follow Article 3 alone, and go on past any ending.

use std::fmt;

use arbiter_notation::{PieceLetters, read_move};
use arbiter_reference as reference;
use arbiter_types::{Colour, EnPassantField, Move, Rules, UciError, UciMove, Variant};

use crate::typed_move::{self, Refusal};
use crate::{StartPosition, in_engine};

/// Some text in a list of moves is not UCI.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("ply {ply}: {error}")]
#[non_exhaustive]
pub struct MalformedMove {
    /// Its place in the list, from 1.
    pub ply: usize,
    /// What is wrong with it.
    pub error: UciError,
}

/// Reads a list of moves in UCI.
///
/// # Errors
///
/// The first that is malformed.
pub fn read_uci<'a>(
    texts: impl IntoIterator<Item = &'a str>,
) -> Result<Vec<UciMove>, MalformedMove> {
    let read = |(text, ply): (&str, _)| text.parse().map_err(|error| MalformedMove { ply, error });
    texts.into_iter().zip(1..).map(read).collect()
}

/// A move that could not be played, with the reference's reason.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub struct RefusedMove {
    /// Its place in the game, from 1.
    pub ply: usize,
    /// How it was written.
    pub text: String,
    /// The position in which it was tried.
    pub fen: String,
    /// Why it was refused.
    pub refusal: Refusal,
}

impl fmt::Display for RefusedMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "ply {}: {}", self.ply, self.refusal)?;
        let article = self.refusal.article();
        article.map_or(Ok(()), |article| write!(f, " (Article {article})"))
    }
}

impl StartPosition {
    /// The game that these moves make.
    ///
    /// # Errors
    ///
    /// The first that is illegal.
    pub fn replay<R: Rules>(&self, moves: &[UciMove]) -> Result<Replay<R>, Box<RefusedMove>> {
        let mut game = Replay::<R>::new(in_engine(&self.position), self.variant, moves.len());
        for uci in moves {
            let candidate = uci.to_move(game.last(), self.variant);
            if !game.last().is_legal(candidate) {
                return Err(game.refuse(&uci.to_string(), &PieceLetters::ENGLISH));
            }
            game.positions.push(game.last().after(candidate));
        }
        Ok(game)
    }
}

/// The positions of a game, on one engine.
#[derive(Clone, Debug)]
pub struct Replay<R> {
    variant: Variant,
    positions: Vec<R>,
    null_moves: Vec<usize>,
}

impl<R: Rules> Replay<R> {
    /// A game with no moves yet, and room for this many plies.
    pub fn new(start: R, variant: Variant, plies: usize) -> Self {
        let mut positions = Vec::with_capacity(plies + 1);
        positions.push(start);
        Self {
            variant,
            positions,
            null_moves: Vec::new(),
        }
    }

    /// Plays a move written in any form that [`read_move`] takes, and returns it.
    ///
    /// # Errors
    ///
    /// The text is no move, an illegal one, or an ambiguous one. The game stays as it was.
    #[inline]
    pub fn play(&mut self, text: &str, letters: &PieceLetters) -> Result<Move, Box<RefusedMove>> {
        let legal = read_move(self.last(), text, self.variant, letters)
            .map_err(|_| self.refuse(text, letters))?;
        self.positions.push(self.last().after(legal));
        Ok(legal)
    }

    /// Plays a null move, as databases do for a move that was lost, unless the player is in check.
    /// Says whether it did.
    pub fn pass(&mut self) -> bool {
        let mut setup = self.last().to_setup(EnPassantField::Always);
        let completes_a_move = u32::from(setup.side_to_move == Colour::Black);
        setup.fullmove_number = setup.fullmove_number.saturating_add(completes_a_move);
        setup.halfmove_clock = setup.halfmove_clock.saturating_add(1);
        setup.side_to_move = setup.side_to_move.opponent();
        setup.en_passant = None;
        let Ok(next) = R::from_setup(&setup) else {
            return false;
        };
        self.null_moves.push(self.positions.len());
        self.positions.push(next);
        true
    }

    /// Takes back the last ply, if there is one.
    pub fn take_back(&mut self) {
        let plies = self.plies();
        self.null_moves.retain(|&ply| ply < plies);
        self.positions.truncate(plies.max(1));
    }

    /// How its moves and FENs are spelt.
    pub fn variant(&self) -> Variant {
        self.variant
    }

    /// The start, and the position after each ply.
    pub fn positions(&self) -> &[R] {
        &self.positions
    }

    /// The plies that were null moves, from 1.
    pub fn null_moves(&self) -> &[usize] {
        &self.null_moves
    }

    /// How many plies have been played.
    pub fn plies(&self) -> usize {
        self.positions.len() - 1
    }

    /// The position after them.
    pub fn last(&self) -> &R {
        &self.positions[self.plies()]
    }

    /// That position's FEN.
    pub fn fen(&self) -> String {
        self.last().fen(self.variant)
    }

    /// How often that position has occurred, this time included.
    pub fn occurrences(&self) -> usize {
        self.last().occurrences(&self.positions[..self.plies()])
    }

    /// That position and the earlier ones that could recur, as the reference's rulings take them.
    pub fn for_reference(&self) -> (reference::Position, Vec<reference::Position>) {
        (in_engine(self.last()), repeatable(&self.positions))
    }

    #[cold]
    fn refuse(&self, text: &str, letters: &PieceLetters) -> Box<RefusedMove> {
        let verdict = typed_move::read(&in_engine(self.last()), text, self.variant, letters);
        Box::new(RefusedMove {
            ply: self.positions.len(),
            text: text.to_owned(),
            fen: self.fen(),
            refusal: verdict.err().unwrap_or_else(|| Refusal::disputed(text)),
        })
    }
}

/// The positions before the last, back to the last capture or pawn move.
pub(crate) fn repeatable(positions: &[impl Rules]) -> Vec<reference::Position> {
    let [earlier @ .., last] = positions else {
        return Vec::new();
    };
    let start = earlier.len().saturating_sub(last.halfmove_clock() as usize);
    earlier[start..].iter().map(in_engine).collect()
}
