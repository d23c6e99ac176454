//! Choosing what to generate next, by which situations are still rare.

use super::Origin;
use super::random::Random;
use super::scenes::SCENES;
use crate::situation::{Coverage, Situations};

/// One way to make a batch of cases. The number is a place in [`SCENES`].
#[derive(Clone, Copy, Debug)]
pub(super) enum Recipe {
    Staged(usize),
    Steered(usize),
    Game,
    LongGame,
}

impl Recipe {
    /// The percentage of its uses that are Chess960, where that is allowed.
    pub fn chess960_share(self) -> usize {
        match self {
            Self::Staged(scene) => SCENES[scene].chess960_share,
            Self::Game => 40,
            Self::Steered(_) | Self::LongGame => 0,
        }
    }
}

/// A situation is rare while fewer than one case in this many has reached it.
const RARITY: u64 = 1500;

/// A scene's rate is a running mean of how often it reaches something rare, out of this.
const FULL_RATE: u32 = 1024;

/// Weight that a scene keeps however common its situations are, since a fault need not lie in a
/// situation that has a name.
const FLOOR: u32 = 64;

#[derive(Clone, Debug)]
pub(super) struct SceneWeights {
    seen: Coverage,
    cases: u64,
    rare_rate: [u32; SCENES.len()],
}

impl SceneWeights {
    pub fn new(earlier: Coverage) -> Self {
        Self {
            // Coverage does not count cases, but the commonest situation holds in about half.
            cases: earlier.iter().map(|(_, count)| count).max().unwrap_or(0),
            seen: earlier,
            rare_rate: [FULL_RATE / 2; SCENES.len()],
        }
    }

    pub fn choose(&self, origin: Origin, rng: &mut Random) -> Recipe {
        let weights: [u32; SCENES.len()] =
            std::array::from_fn(|scene| SCENES[scene].weight * (FLOOR + self.rare_rate[scene]));
        let scene = rng.weighted(&weights);
        // Steering a game takes a few hundred times as long as staging a scene.
        match (origin, rng.below(1000)) {
            (Origin::AnyPosition, 0..20) | (Origin::InitialPosition, 0..150) => Recipe::Game,
            (Origin::AnyPosition, 20) | (Origin::InitialPosition, _) => Recipe::Steered(scene),
            (Origin::AnyPosition, _) => Recipe::Staged(scene),
        }
    }

    /// Counts a case, and says whether it reached something rare.
    pub fn note(&mut self, situations: &Situations) -> bool {
        let is_rare = self.seen.rarest(situations) <= self.cases / RARITY;
        self.seen.record(situations);
        self.cases = self.cases.saturating_add(1);
        is_rare
    }

    /// Counts the cases that a recipe has given, and adjusts its weight.
    pub fn reward<'a>(&mut self, recipe: Recipe, cases: impl Iterator<Item = &'a Situations>) {
        let rare = cases.filter(|situations| self.note(situations)).count();
        if let Recipe::Staged(scene) | Recipe::Steered(scene) = recipe {
            let rare_rate = &mut self.rare_rate[scene];
            *rare_rate = (*rare_rate * 15 + FULL_RATE * u32::from(rare > 0)) / 16;
        }
    }
}
