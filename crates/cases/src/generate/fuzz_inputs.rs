//! Inputs for fuzz targets, which turn any bytes into a valid position or game.
//!
//! What the bytes mean may change between versions, so save a failure as chess text.

use std::fmt;
use std::str::FromStr;

use arbiter_types::{EnPassantField, Rules, Setup, Variant};
use arbitrary::{Arbitrary, Error, Result, Unstructured};

use super::dice::Dice;
use super::episode::opening;
use super::scenes::SCENES;
use super::{Case, CaseError, Game, is_plausible, play, repetition, staging};

/// A plausible position of either variant, most often one in which a rare rule matters.
/// It displays and parses as a [`Case`] with no moves.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct ValidPosition {
    /// The position.
    pub setup: Setup,
    /// Its variant.
    pub variant: Variant,
}

/// A plausible position of either variant and up to 16 legal moves, leaning towards rare rules.
///
/// ```
/// use arbiter_cases::generate::Playout;
/// use arbitrary::{Arbitrary, Unstructured};
///
/// let playout = Playout::arbitrary(&mut Unstructured::new(b"any bytes at all"))?;
/// assert!(playout.case.position::<arbiter_reference::Position>().is_some());
/// # Ok::<(), arbitrary::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Playout {
    /// The position and the moves.
    pub case: Case,
}

/// A game of either variant, of up to 600 plies, with repetitions and long runs of quiet moves.
#[derive(Clone, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct LongGame {
    /// The position and the moves.
    pub case: Case,
}

const PLAYOUT_PLIES: usize = 16;
const LONG_GAME_PLIES: usize = 600;

impl<'a> Arbitrary<'a> for ValidPosition {
    fn arbitrary(bytes: &mut Unstructured<'a>) -> Result<Self> {
        construct(bytes, |dice| {
            let game = playout(dice.below(4), dice)?;
            let variant = game.variant();
            let end = game.reloaded(EnPassantField::Always).case().setup;
            let setup = if is_plausible(&end, variant) {
                end
            } else {
                game.case().setup
            };
            Some(Self { setup, variant })
        })
    }
}

impl<'a> Arbitrary<'a> for Playout {
    fn arbitrary(bytes: &mut Unstructured<'a>) -> Result<Self> {
        construct(bytes, |dice| {
            let case = playout(PLAYOUT_PLIES, dice)?.case().clone();
            Some(Self { case })
        })
    }
}

impl<'a> Arbitrary<'a> for LongGame {
    fn arbitrary(bytes: &mut Unstructured<'a>) -> Result<Self> {
        construct(bytes, |dice| {
            let mut game = playout(dice.below(6), dice)?;
            while dice.unused() > 0 && game.plies() < LONG_GAME_PLIES && !game.is_drawn() {
                extend(&mut game, dice);
            }
            game.rewind(LONG_GAME_PLIES);
            let case = game.case().clone();
            Some(Self { case })
        })
    }
}

/// Lets a construction read its choices from the bytes, and consumes those that it has read.
fn construct<T>(bytes: &mut Unstructured, build: impl FnOnce(&mut Dice) -> Option<T>) -> Result<T> {
    let available = bytes.peek_bytes(bytes.len()).unwrap_or_default();
    let mut dice = Dice::loaded_with(available);
    let built = build(&mut dice);
    bytes.bytes(available.len() - dice.unused())?;
    built.ok_or(Error::IncorrectFormat)
}

/// A scene and its own moves, or an opening; then a move for each byte that is left.
fn playout(max_plies: usize, dice: &mut Dice) -> Option<Game> {
    let variant = Variant::from_chess960_flag(dice.one_in(4));
    let scene = SCENES.get(dice.below(SCENES.len() + 1));
    let (mut game, cues) = match scene.and_then(|scene| staging::stage(scene, variant, dice)) {
        Some(staged) => staged,
        None => (opening(variant, dice)?, Vec::new()),
    };
    let mut cues = cues.into_iter().take(max_plies);
    if cues.all(|cue| play::follow(&mut game, cue, dice).is_some()) {
        while dice.unused() > 0 && game.plies() < max_plies {
            if play::play_notable(&mut game, dice).is_none() {
                break;
            }
        }
    }
    Some(game)
}

fn extend(game: &mut Game, dice: &mut Dice) -> Option<()> {
    match dice.below(8) {
        0..3 => play::play_notable(game, dice),
        3 => repetition::play_a_long_lap(game, dice),
        4 | 5 => (0..dice.between(1, 3)).try_for_each(|_| repetition::play_a_lap(game, dice)),
        6 => (0..dice.between(1, 60))
            .try_for_each(|_| game.try_play(play::quiet(game.position(), dice)?)),
        _ => (0..dice.between(1, 100)).try_for_each(|_| play::prolong(game, dice)),
    }
}

impl ValidPosition {
    /// The position as a case with no moves.
    pub fn case(&self) -> Case {
        Case::new(self.setup, self.variant)
    }
}

impl fmt::Display for ValidPosition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.case().fmt(f)
    }
}

impl FromStr for ValidPosition {
    type Err = CaseError;

    /// Reads a [`Case`], and takes the position at its end.
    fn from_str(text: &str) -> std::result::Result<Self, CaseError> {
        let (case, end) = Case::read(text)?;
        Ok(Self {
            setup: end.to_setup(EnPassantField::Always),
            variant: case.variant,
        })
    }
}

/// Games display and parse as their case does.
macro_rules! as_chess_text {
    ($($game:ident),*) => {$(
        impl fmt::Display for $game {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.case.fmt(f)
            }
        }

        impl FromStr for $game {
            type Err = CaseError;

            fn from_str(text: &str) -> std::result::Result<Self, CaseError> {
                text.parse().map(|case| Self { case })
            }
        }
    )*};
}

as_chess_text!(Playout, LongGame);

/// cargo-fuzz shows a failing input by `Debug`, and chess text is what its reader wants.
macro_rules! debug_as_display {
    ($($input:ident),*) => {$(
        impl fmt::Debug for $input {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                fmt::Display::fmt(self, f)
            }
        }
    )*};
}

debug_as_display!(ValidPosition, Playout, LongGame);
