//! Keeping long games from using up a slow subject's time.

use std::time::Duration;

use crate::Options;
use crate::probe::LONG_GAME;

/// Long games may take this share of a timed run.
const SHARE_OF_TIME: f64 = 0.3;

/// A request with no moves is taken to cost as much as this many plies.
const PLIES_PER_REQUEST: usize = 8;

/// What plies cost this subject, and how many have gone on long games.
#[derive(Default)]
pub(super) struct Pacing {
    /// Seconds for long games. A run with a case count has no limit, so that it repeats exactly.
    allowance: Option<f64>,
    seconds: f64,
    plies: usize,
    long_plies: usize,
    longest_sent: usize,
    longest_left_out: usize,
}

impl Pacing {
    pub fn new(options: &Options) -> Self {
        let time = options.time.filter(|_| options.cases.is_none());
        Self {
            allowance: time.map(|time| time.as_secs_f64() * SHARE_OF_TIME),
            ..Self::default()
        }
    }

    /// Whether there is time for a game of this length.
    pub fn affords(&self, plies: usize) -> bool {
        let cost = || (self.long_plies + plies) as f64 * self.seconds / self.plies.max(1) as f64;
        plies < LONG_GAME || self.allowance.is_none_or(|allowance| cost() <= allowance)
    }

    pub fn note_time(&mut self, time: Duration) {
        self.seconds += time.as_secs_f64();
    }

    pub fn note_sent(&mut self, plies: usize) {
        self.plies += plies + PLIES_PER_REQUEST;
        self.long_plies += if plies < LONG_GAME { 0 } else { plies };
        self.longest_sent = self.longest_sent.max(plies);
    }

    pub fn note_left_out(&mut self, plies: usize) {
        self.longest_left_out = self.longest_left_out.max(plies);
    }

    pub fn has_left_out_the_longest(&self) -> bool {
        self.longest_left_out > self.longest_sent
    }
}
