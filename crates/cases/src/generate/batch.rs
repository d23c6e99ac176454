//! Turning one scene or one game into a batch of cases.

use arbiter_types::{EnPassantField, Rules, Variant};

use super::draft::NextMove;
use super::random::Random;
use super::scenes::SCENES;
use super::weights::Recipe;
use super::{Origin, play, repetition, staging, steered};
use crate::game::Game;
use crate::plausibility::fits_a_game;

/// Clock values at which some rule, mistaken rule or narrow integer takes effect.
const CLOCK_EDGES: [u32; 9] = [49, 50, 75, 99, 100, 101, 128, 149, 150];

pub(super) struct BatchBuilder<'a, 'bytes> {
    pub rng: &'a mut Random<'bytes>,
    pub variant: Variant,
    pub origin: Origin,
    pub max_plies: usize,
    /// Takes each case.
    pub emit: &'a mut dyn FnMut(&Game),
}

impl BatchBuilder<'_, '_> {
    /// A construction that fails gives no cases.
    pub fn run(&mut self, recipe: Recipe) -> Option<()> {
        match recipe {
            Recipe::Staged(scene) => {
                let (game, next_moves) = staging::stage(&SCENES[scene], self.variant, self.rng)?;
                self.play_scene(game, &next_moves, 2);
            }
            Recipe::Steered(scene) => {
                let (game, next_moves) =
                    steered::approach(&SCENES[scene], self.max_plies, self.rng)?;
                // The way there was dear, so more is made of it.
                self.play_scene(game, &next_moves, 8);
            }
            Recipe::Game => self.game()?,
            Recipe::LongGame => self.long_game()?,
        }
        Some(())
    }

    /// Plays a scene's own moves, and then several continuations from where they end.
    fn play_scene(&mut self, mut game: Game, next_moves: &[NextMove], continuations: usize) {
        for &next in next_moves {
            let before = game.plies();
            if play::follow(&mut game, next, self.rng).is_none() {
                break;
            }
            if before == 0 || self.rng.one_in(2) {
                self.add_both_ways(&game);
            } else {
                self.add(&game);
            }
        }
        if game.plies() == 0 || next_moves.is_empty() {
            self.add(&game);
        }
        let focus = game.plies();
        for _ in 0..continuations {
            self.carry_on(&mut game);
            game.rewind(focus);
        }
    }

    fn carry_on(&mut self, game: &mut Game) -> Option<()> {
        let rng = &mut *self.rng;
        match rng.below(400) {
            0..300 => return self.play_notable_moves(game),
            300..340 => game.try_play(play::ending(game.position(), rng)?)?,
            // Whatever was possible only at once has lapsed, and everything else has not.
            340..372 => {
                play::follow(game, NextMove::Wait, rng)?;
                play::follow(game, NextMove::Wait, rng)?;
            }
            372..399 => return self.repeat(game),
            _ => return self.run_the_clock(game),
        }
        self.add_both_ways(game);
        Some(())
    }

    fn play_notable_moves(&mut self, game: &mut Game) -> Option<()> {
        for _ in 0..self.rng.pick([1, 1, 1, 2, 2, 4]) {
            play::play_notable(game, self.rng)?;
            if self.rng.one_in(6) {
                self.add_both_ways(game);
            } else {
                self.add(game);
            }
        }
        Some(())
    }

    fn repeat(&mut self, game: &mut Game) -> Option<()> {
        // A loaded first occurrence is remembered by other code than a played one.
        let mut loaded = self.rng.one_in(2).then(|| self.reloaded(game)).flatten();
        let game = loaded.as_mut().unwrap_or(game);
        for lap in 0..self.rng.pick([2, 2, 2, 3, 4]) {
            if lap == 0 && self.rng.one_in(16) {
                repetition::play_a_long_lap(game, self.rng)?;
            } else {
                repetition::play_a_lap(game, self.rng)?;
            }
            if lap > 0 || self.rng.one_in(2) {
                self.add(game);
            }
        }
        // A repetition is over once the position has changed.
        play::play_notable(game, self.rng)?;
        self.add(game);
        Some(())
    }

    fn run_the_clock(&mut self, game: &mut Game) -> Option<()> {
        loop {
            game.try_play(play::quiet(game.position(), self.rng)?)?;
            if CLOCK_EDGES.contains(&game.position().halfmove_clock()) {
                self.add(game);
                // A capture or a pawn move must still reset a clock that has run so far.
                let quiet_plies = game.plies();
                self.play_notable_moves(game);
                game.rewind(quiet_plies);
            }
        }
    }

    fn game(&mut self) -> Option<()> {
        let mut game = staging::opening(self.variant, self.rng)?;
        let length = self.rng.pick([4, 12, 30, 30, 60, 60, 120]);
        while game.plies() < length.min(self.max_plies) {
            if play::play_notable(&mut game, self.rng).is_none() {
                break;
            }
            let is_special = game.position().legal_en_passant().is_some()
                || game
                    .case()
                    .moves
                    .last()
                    .is_some_and(|last| last.is_castling());
            if is_special || self.rng.one_in(length / 4) {
                self.add(&game);
            }
        }
        self.add_both_ways(&game);
        self.carry_on(&mut game)
    }

    fn long_game(&mut self) -> Option<()> {
        let mut game = staging::opening(self.variant, self.rng)?;
        while game.plies() < self.max_plies && play::prolong(&mut game, self.rng).is_some() {
            // A history of fixed size is most likely to hold a power of two.
            let passed = game.plies().saturating_sub(3);
            if passed >= 128 && passed.is_power_of_two() {
                self.add(&game);
            }
        }
        self.add_both_ways(&game);
        // Late in a game, a program must still remember the positions just before.
        game.rewind(self.rng.between(game.plies() / 4, game.plies() / 2));
        for _ in 0..2 {
            repetition::play_a_lap(&mut game, self.rng)?;
        }
        self.add(&game);
        Some(())
    }

    fn add(&mut self, game: &Game) {
        if game.plies() <= self.max_plies {
            (self.emit)(game);
        }
    }

    /// Loading a position and playing up to it fail separately.
    fn add_both_ways(&mut self, game: &Game) {
        self.add(game);
        if let Some(loaded) = self.reloaded(game) {
            self.add(&loaded);
        }
    }

    fn reloaded(&self, game: &Game) -> Option<Game> {
        let may_load = self.origin == Origin::AnyPosition && game.plies() > 0;
        let loaded = may_load.then(|| game.reloaded(EnPassantField::Always))?;
        fits_a_game(loaded.position(), &loaded.case().setup, loaded.variant()).then_some(loaded)
    }
}
