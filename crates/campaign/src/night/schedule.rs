//! Sharing a night's time among the targets.
//!
//! This is stride scheduling. Each target has a virtual time, which grows with the time that it
//! uses divided by its weight, and the one with the least goes next. So each gets time in
//! proportion to its weight, and none starves.

use std::time::Duration;

use parking_lot::Mutex;

use crate::work::Gain;

/// Each slice starts a process and loads a corpus, so short ones waste time; but what a slice
/// has added to the corpus is saved only when it ends.
const SHORTEST_SLICE: Duration = Duration::from_millis(500);
const LONGEST_SLICE: Duration = Duration::from_secs(300);

/// Enough turns for the weights to tell.
const TURNS_PER_TARGET: u32 = 6;

/// A target that gains in every slice has this many times the share of one that never does.
const GREATEST_WEIGHT: f64 = 8.0;

/// A target is given up when it cannot be run this many times running.
const MOST_ERRORS: u32 = 3;

pub struct Schedule {
    slice: Duration,
    shares: Mutex<Vec<Share>>,
}

#[derive(Clone, Default)]
struct Share {
    virtual_time: f64,
    /// From 0 to 1: an average of the gains, in which each counts for half of the next.
    recent_gain: f64,
    has_started: bool,
    errors: u32,
    is_given_up: bool,
}

impl Share {
    fn cost(&self, time: Duration) -> f64 {
        time.as_secs_f64() / (1.0 + (GREATEST_WEIGHT - 1.0) * self.recent_gain)
    }
}

/// One slice for one target.
pub struct Turn {
    pub target: usize,
    pub length: Duration,
    /// Charged at once, so that the next worker picks another target.
    charged: f64,
}

impl Schedule {
    pub fn new(targets: usize, workers: usize, time: Duration) -> Self {
        // A lone target has nobody to make way for.
        let slice = match targets {
            0 | 1 => LONGEST_SLICE,
            _ => time / TURNS_PER_TARGET / targets.div_ceil(workers) as u32,
        };
        Self {
            slice: slice.clamp(SHORTEST_SLICE, LONGEST_SLICE),
            shares: Mutex::new(vec![Share::default(); targets]),
        }
    }

    /// Who goes next. With no time left, that is only a target that has had no turn yet.
    pub fn next(&self, time_left: Duration) -> Option<Turn> {
        let mut shares = self.shares.lock();
        let has_time = time_left >= SHORTEST_SLICE / 2;
        let (target, share) = (shares.iter_mut().enumerate())
            .filter(|(_, share)| !share.is_given_up && (has_time || !share.has_started))
            .min_by(|(_, a), (_, b)| a.virtual_time.total_cmp(&b.virtual_time))?;
        let length = self.slice.min(time_left.max(SHORTEST_SLICE));
        let charged = share.cost(length);
        share.virtual_time += charged;
        share.has_started = true;
        Some(Turn {
            target,
            length,
            charged,
        })
    }

    /// Settles a turn. The gain is `None` if the target could not be run.
    pub fn finish(&self, turn: Turn, spent: Duration, gain: Option<Gain>) {
        let share = &mut self.shares.lock()[turn.target];
        let reward = match gain {
            Some(Gain::Coverage) => 1.0,
            Some(Gain::Features) => 0.25,
            _ => 0.0,
        };
        share.recent_gain = (share.recent_gain + reward) / 2.0;
        share.virtual_time += share.cost(spent) - turn.charged;
        share.errors = if gain.is_some() { 0 } else { share.errors + 1 };
        share.is_given_up |= share.errors >= MOST_ERRORS || gain == Some(Gain::Exhausted);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const NIGHT: Duration = Duration::from_secs(8 * 3600);

    /// How many turns each target gets in a night, if each always achieves the same.
    fn turns<const N: usize>(time: Duration, gains: [Option<Gain>; N]) -> [u32; N] {
        let schedule = Schedule::new(N, 1, time);
        let (mut turns, mut left) = ([0; N], time);
        while let Some(turn) = schedule.next(left) {
            let (target, length) = (turn.target, turn.length);
            turns[target] += 1;
            left = left.saturating_sub(length);
            schedule.finish(turn, length, gains[target]);
        }
        turns
    }

    #[test]
    fn a_target_that_gains_is_favoured_and_none_starves() {
        let [stale, slow, fresh] = turns(
            NIGHT,
            [Gain::Nothing, Gain::Features, Gain::Coverage].map(Some),
        );
        assert!(
            stale >= 5 && slow > 2 * stale && fresh > 2 * slow,
            "{stale} {slow} {fresh}"
        );
    }

    #[test]
    fn every_target_has_a_turn_however_short_the_night() {
        assert_eq!(turns(Duration::ZERO, [Some(Gain::Coverage); 3]), [1, 1, 1]);
    }

    #[test]
    fn a_target_that_cannot_run_leaves_its_time_to_the_others() {
        assert_eq!(
            turns(NIGHT, [None, Some(Gain::Exhausted), Some(Gain::Nothing)]),
            [3, 1, 92]
        );
    }

    #[test]
    fn workers_spread_over_the_targets() {
        let schedule = Schedule::new(3, 3, NIGHT);
        assert_eq!(
            [(); 3].map(|()| schedule.next(NIGHT).unwrap().target),
            [0, 1, 2]
        );
    }
}
