//! The UCI reader refuses text with a printable reason, or gives a move that means the same to
//! both engines.

use std::fmt;
use std::str::FromStr;

use arbiter_conformance::generate::{CaseError, ValidPosition};
use arbiter_types::{Rules, UciMove};
use arbitrary::{Arbitrary, Unstructured};

use crate::agreement::{self, Pair};
use crate::failure::require_same;
use crate::fen::require_printable;
use crate::{Failure, Text, TextError};

/// A position, and a word that is often nearly one of its moves. As text they take a line each.
#[derive(Clone, Debug)]
pub struct Input {
    position: ValidPosition,
    word: Text,
}

/// Writes and reads back every legal move, and then reads the word.
///
/// # Errors
///
/// A move changes on the way, the engines differ, or a refusal is not fit to print.
pub fn check(input: &Input) -> Result<(), Failure> {
    let case = input.position.case();
    match agreement::along(&case)? {
        Some(game) => check_words(input, &game.pair).map_err(|failure| failure.at(&case)),
        None => Ok(()),
    }
}

fn check_words(input: &Input, Pair { reference, fast }: &Pair) -> Result<(), Failure> {
    let variant = input.position.variant;
    let legal = reference.legal_moves();
    for &next in &legal {
        let read = next.to_uci(variant).to_string().parse::<UciMove>();
        let meant = read.map(|uci| uci.to_move(fast, variant));
        require_same("uci/round-trip", "wrong-move", Ok(next), meant)?;
    }

    let word = input.word.lossy();
    let uci: UciMove = match word.parse() {
        Ok(uci) => uci,
        Err(refusal) => return require_printable("uci/refusal", refusal),
    };
    require_same(
        "uci/spelling",
        "wrong-move",
        word.to_ascii_lowercase(),
        uci.to_string(),
    )?;
    let meant = uci.to_move(reference, variant);
    require_same(
        "uci/meaning",
        "wrong-move",
        meant,
        uci.to_move(fast, variant),
    )?;
    let answers = [reference.is_legal(meant), fast.is_legal(meant)];
    require_same(
        "legality",
        "wrong-status",
        [legal.contains(&meant); 2],
        answers,
    )
}

impl<'a> Arbitrary<'a> for Input {
    fn arbitrary(bytes: &mut Unstructured<'a>) -> arbitrary::Result<Self> {
        let (choice, keep, place, letter): (u8, u8, u8, u8) = bytes.arbitrary()?;
        let length = bytes.int_in_range(0..=7)?.min(bytes.len());
        let ending = bytes.bytes(length)?;
        let position: ValidPosition = bytes.arbitrary()?;

        // The word is a legal move, cut short, lengthened, and with one character changed.
        let start: Option<arbiter_bitboard::Position> = position.case().position();
        let legal = start.map_or_else(Vec::new, |start| start.legal_uci_moves(position.variant));
        let chosen = legal.get(usize::from(choice) % legal.len().max(1));
        let mut word = chosen
            .map_or_else(String::new, UciMove::to_string)
            .into_bytes();
        word.truncate(5 - usize::from(keep % 6));
        word.extend(ending);
        if let Some(character) = word.get_mut(usize::from(place % 8)) {
            *character = letter;
        }
        let word = Text::from(&word[..]);
        Ok(Self { position, word })
    }
}

impl fmt::Display for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}\n{}", self.position, self.word)
    }
}

/// Why some text is not an [`Input`].
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs)]
pub enum InputError {
    #[error(transparent)]
    Position(#[from] CaseError),
    #[error(transparent)]
    Word(#[from] TextError),
}

impl FromStr for Input {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        let (position, word) = text.split_once('\n').unwrap_or((text, ""));
        Ok(Self {
            position: position.parse()?,
            word: word.parse()?,
        })
    }
}
