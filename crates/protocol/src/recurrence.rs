//! How often a fault that comes and goes came back.

use std::fmt;

use serde::{Deserialize, Serialize};

/// How many of some equal requests showed a fault.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rate {
    /// How often the fault showed.
    pub shown: u32,
    /// How often the request was sent.
    pub asked: u32,
}

/// What came of repeating one request. It displays as a sentence.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Recurrence {
    /// In one process, which was replaced only when it failed.
    pub one_process: Rate,
    /// As the first request of each of several processes.
    pub fresh_processes: Rate,
}

impl Recurrence {
    /// A request is sent to one fresh process for this many repeats in the same one.
    pub const REPEATS_PER_PROCESS: u32 = 10;

    /// How many sightings a replay should expect if the fault is still there. At half the measured
    /// rate, fewer than one replay in a hundred then sees none.
    const EXPECTED_SIGHTINGS: u32 = 10;

    /// How many repeats must be right for the fault to count as gone. No number is enough for one
    /// that never came back.
    pub fn repeats_needed(self) -> Option<u32> {
        let needed = |Rate { shown, asked }, factor: u32| {
            let requests = asked.saturating_mul(Self::EXPECTED_SIGHTINGS * factor);
            (shown > 0).then(|| requests.div_ceil(shown))
        };
        let in_fresh = needed(self.fresh_processes, Self::REPEATS_PER_PROCESS);
        needed(self.one_process, 1)
            .into_iter()
            .chain(in_fresh)
            .min()
    }
}

impl fmt::Display for Recurrence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (one, fresh) = (self.one_process, self.fresh_processes);
        let opening = match self.repeats_needed() {
            Some(_) => "This comes and goes",
            None => "This was seen, but did not come back",
        };
        write!(
            f,
            "{opening}: it showed in {} of {} repeats in one process, and in {} of {} fresh processes.",
            one.shown, one.asked, fresh.shown, fresh.asked
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_replay_repeats_enough_to_expect_ten_sightings_either_way() {
        let needed = |in_one, in_fresh| {
            let rate = |shown, asked| Rate { shown, asked };
            let recurrence = Recurrence {
                one_process: rate(in_one, 200),
                fresh_processes: rate(in_fresh, 20),
            };
            recurrence.repeats_needed()
        };
        assert_eq!(needed(0, 0), None);
        assert_eq!(needed(4, 0), Some(500));
        assert_eq!(needed(1, 10), Some(200));
    }
}
