//! Inputs for fuzz targets, which turn any bytes into a valid position or game.
//!
//! What the bytes mean may change between versions, so save a failure as chess text. `Debug`
//! gives that too, since it is how cargo-fuzz shows a failing input.

use arbiter_types::{EnPassantField, Rules, Setup, Variant};
use arbitrary::{Arbitrary, Error, Result, Unstructured};
use derive_more::{Debug, Display, FromStr};

use super::random::Random;
use super::scenes::SCENES;
use super::{play, repetition, staging};
use crate::case::{Case, CaseError};
use crate::game::Game;
use crate::plausibility::is_plausible;

/// A plausible position of either variant, most often one in which a rare rule matters.
/// It displays and parses as a [`Case`] with no moves.
#[derive(Clone, Copy, Debug, Display, PartialEq, Eq, Hash)]
#[display("{}", self.case())]
#[debug("{self}")]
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
#[derive(Clone, Debug, Display, FromStr, PartialEq, Eq, Hash)]
#[debug("{case}")]
#[non_exhaustive]
pub struct Playout {
    /// The position and the moves.
    pub case: Case,
}

/// A game of either variant, of up to 600 plies, with repetitions and long runs of quiet moves.
#[derive(Clone, Debug, Display, FromStr, PartialEq, Eq, Hash)]
#[debug("{case}")]
#[non_exhaustive]
pub struct LongGame {
    /// The position and the moves.
    pub case: Case,
}

const PLAYOUT_PLIES: usize = 16;
const LONG_GAME_PLIES: usize = 600;

impl<'a> Arbitrary<'a> for ValidPosition {
    fn arbitrary(bytes: &mut Unstructured<'a>) -> Result<Self> {
        construct(bytes, |rng| {
            let game = playout(rng.below(4), rng)?;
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
        construct(bytes, |rng| {
            let case = playout(PLAYOUT_PLIES, rng)?.case().clone();
            Some(Self { case })
        })
    }
}

impl<'a> Arbitrary<'a> for LongGame {
    fn arbitrary(bytes: &mut Unstructured<'a>) -> Result<Self> {
        construct(bytes, |rng| {
            let mut game = playout(rng.below(6), rng)?;
            while rng.unused() > 0 && game.plies() < LONG_GAME_PLIES && !game.is_drawn() {
                extend(&mut game, rng);
            }
            game.rewind(LONG_GAME_PLIES);
            let case = game.case().clone();
            Some(Self { case })
        })
    }
}

/// Lets a construction read its choices from the bytes, and consumes those that it has read.
fn construct<T>(
    bytes: &mut Unstructured,
    build: impl FnOnce(&mut Random) -> Option<T>,
) -> Result<T> {
    let available = bytes.peek_bytes(bytes.len()).unwrap_or_default();
    let mut rng = Random::from_bytes(available);
    let built = build(&mut rng);
    bytes.bytes(available.len() - rng.unused())?;
    built.ok_or(Error::IncorrectFormat)
}

/// A scene and its own moves, or an opening; then a move for each byte that is left.
fn playout(max_plies: usize, rng: &mut Random) -> Option<Game> {
    let variant = Variant::from_chess960_flag(rng.one_in(4));
    let scene = SCENES.get(rng.below(SCENES.len() + 1));
    let (mut game, next_moves) = match scene.and_then(|scene| staging::stage(scene, variant, rng)) {
        Some(staged) => staged,
        None => (staging::opening(variant, rng)?, Vec::new()),
    };
    let mut next_moves = next_moves.into_iter().take(max_plies);
    if next_moves.all(|next| play::follow(&mut game, next, rng).is_some()) {
        while rng.unused() > 0 && game.plies() < max_plies {
            if play::play_notable(&mut game, rng).is_none() {
                break;
            }
        }
    }
    Some(game)
}

fn extend(game: &mut Game, rng: &mut Random) -> Option<()> {
    match rng.below(8) {
        0..3 => play::play_notable(game, rng),
        3 => repetition::play_a_long_lap(game, rng),
        4 | 5 => (0..rng.between(1, 3)).try_for_each(|_| repetition::play_a_lap(game, rng)),
        6 => (0..rng.between(1, 60))
            .try_for_each(|_| game.try_play(play::quiet(game.position(), rng)?)),
        _ => (0..rng.between(1, 100)).try_for_each(|_| play::prolong(game, rng)),
    }
}

impl ValidPosition {
    /// The position as a case with no moves.
    pub fn case(&self) -> Case {
        Case::new(self.setup, self.variant)
    }
}

impl std::str::FromStr for ValidPosition {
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
