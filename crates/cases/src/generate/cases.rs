//! The endless stream of cases.

use std::collections::VecDeque;
use std::slice;

use arbiter_bitboard::Position;
use arbiter_types::Variant;

use super::batch::BatchBuilder;
use super::random::Random;
use super::weights::{Recipe, SceneWeights};
use super::{Named, Origin, Plan, Variants};
use crate::case::Case;
use crate::corpus::{self, NamedCase};
use crate::game::Game;
use crate::situation::{Coverage, Situations};

/// A long game costs a subject as much as a thousand short cases, so one comes only this often.
const CASES_BETWEEN_LONG_GAMES: u64 = 6000;

/// The first comes early, but leaves a slow subject time for some scenes.
const CASES_BEFORE_FIRST_LONG_GAME: u64 = 100;

/// A case, with what the generator already knows of its end.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Drawn {
    /// The case.
    pub case: Case,
    /// The position after its moves.
    pub position: Position,
    /// How often that position has occurred, by Article 9.2.3.
    pub occurrences: usize,
    /// The rule situations that hold there.
    pub situations: Situations,
    /// Its name, if it comes from the named corpus.
    pub name: Option<&'static str>,
}

impl Drawn {
    /// Describes a case from elsewhere, unless it cannot be played.
    pub fn of(case: &Case) -> Option<Self> {
        Game::of(case).as_ref().map(Self::at_end_of)
    }

    fn at_end_of(game: &Game) -> Self {
        Self {
            case: game.case().clone(),
            position: *game.position(),
            occurrences: game.occurrences(),
            situations: Situations::at_end_of(game),
            name: None,
        }
    }
}

/// An endless stream of plausible cases, which leans towards the rule situations that it has
/// reached least. No case goes on after the Laws have ended its game by mate, stalemate,
/// insufficient material, a fifth repetition or 75 moves.
#[derive(Clone, Debug)]
pub struct Cases {
    plan: Plan,
    rng: Random<'static>,
    named: slice::Iter<'static, NamedCase>,
    ready: VecDeque<Drawn>,
    weights: SceneWeights,
    coverage: Coverage,
    until_long_game: u64,
}

impl Cases {
    /// The stream that a plan describes.
    pub fn new(plan: &Plan) -> Self {
        Self {
            plan: plan.clone(),
            rng: Random::seeded(plan.seed),
            named: match plan.named {
                Named::First => corpus::all().iter(),
                Named::Skip => [].iter(),
            },
            ready: VecDeque::new(),
            weights: SceneWeights::new(Coverage::default()),
            coverage: Coverage::default(),
            until_long_game: CASES_BEFORE_FIRST_LONG_GAME,
        }
    }

    /// Steers as if these situations had been reached already, to carry on from an earlier run.
    #[must_use]
    pub fn steered_by(mut self, earlier: Coverage) -> Self {
        self.weights = SceneWeights::new(earlier);
        self
    }

    /// The situations that this stream's cases have reached so far.
    pub fn coverage(&self) -> &Coverage {
        &self.coverage
    }

    /// Changes which games the later cases come from.
    pub fn set_variants(&mut self, variants: Variants) {
        self.plan.variants = variants;
    }

    /// Changes where the later cases may start.
    pub fn set_origin(&mut self, origin: Origin) {
        self.plan.origin = origin;
    }

    /// Changes how long the later cases may be.
    pub fn set_max_plies(&mut self, max_plies: usize) {
        self.plan.max_plies = max_plies;
    }

    fn next_named(&mut self) -> Option<Drawn> {
        let named = self.named.find(|named| self.plan.admits(named.case()))?;
        let drawn = Drawn::of(named.case())?;
        self.weights.note(&drawn.situations);
        Some(Drawn {
            name: Some(&named.name),
            ..drawn
        })
    }

    fn next_generated(&mut self) -> Drawn {
        self.until_long_game = self.until_long_game.saturating_sub(1);
        loop {
            match self.ready.pop_front() {
                Some(drawn) if self.plan.admits(&drawn.case) => return drawn,
                Some(_) => {}
                None => self.refill(),
            }
        }
    }

    fn refill(&mut self) {
        let recipe = if self.until_long_game == 0 {
            self.until_long_game = CASES_BETWEEN_LONG_GAMES;
            Recipe::LongGame
        } else {
            self.weights.choose(self.plan.origin, &mut self.rng)
        };
        let is_shuffled = self.plan.has_chess960() && self.rng.below(100) < recipe.chess960_share();
        let mut batch = BatchBuilder {
            rng: &mut self.rng,
            variant: Variant::from_chess960_flag(is_shuffled),
            origin: self.plan.origin,
            max_plies: self.plan.max_plies,
            emit: &mut |game| self.ready.push_back(Drawn::at_end_of(game)),
        };
        batch.run(recipe);
        let reached = self.ready.iter().map(|drawn| &drawn.situations);
        self.weights.reward(recipe, reached);
    }
}

impl Iterator for Cases {
    type Item = Drawn;

    fn next(&mut self) -> Option<Drawn> {
        let drawn = self.next_named().unwrap_or_else(|| self.next_generated());
        self.coverage.record(&drawn.situations);
        Some(drawn)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (usize::MAX, None)
    }
}
