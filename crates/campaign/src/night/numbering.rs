//! Which night a run belongs to.

use std::hash::{BuildHasher, RandomState};
use std::time::UNIX_EPOCH;

use super::settings::Night;
use crate::record::{Ending, Run, STORE_FORMAT};
use crate::store::Records;

/// A shard that starts later than this after a night did belongs to the next one.
const LATECOMER_SECONDS: u64 = 12 * 3600;

/// The record of a run that is about to start.
pub fn begin(night: &Night, records: &Records) -> Run {
    let started = UNIX_EPOCH.elapsed().map_or(0, |since| since.as_secs());
    let number = number(night, records, started);
    let attempts = records
        .runs_of(number)
        .filter(|run| run.shard == night.shard);
    let random = || RandomState::new().hash_one(started);
    Run {
        format: STORE_FORMAT,
        id: format!("{:016x}", random()),
        night: number,
        night_name: night.name.clone(),
        shard: night.shard,
        attempt: attempts.map(|run| run.attempt + 1).max().unwrap_or(0),
        seed: night.seed.unwrap_or_else(|| random() >> 32),
        workers: night.workers.get(),
        started,
        ..Run::default()
    }
}

fn number(night: &Night, records: &Records, now: u64) -> u64 {
    let last = records.last_night();
    if let Some(name) = &night.name {
        return records.night_named(name).unwrap_or(last + 1);
    }
    let leaves_room = |run: &Run| {
        run.night_name.is_none()
            && run.shard.count() == night.shard.count()
            && now.saturating_sub(run.started) < LATECOMER_SECONDS
            && !(run.shard == night.shard && run.ending == Ending::Completed)
    };
    let is_awaited = night.shard.count() > 1 && last > 0 && records.runs_of(last).all(leaves_room);
    if is_awaited { last } else { last + 1 }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::record::Digest;
    use crate::testing::run;

    fn number_after(earlier: Run, shard: &str, name: Option<&str>, hours_later: u64) -> u64 {
        let mut records = Records::default();
        records.runs.insert(Digest::of(b""), earlier);
        let night = Night {
            shard: shard.parse().unwrap(),
            name: name.map(str::to_owned),
            ..Night::lasting(Duration::ZERO)
        };
        number(&night, &records, hours_later * 3600)
    }

    #[test]
    fn a_shard_joins_a_recent_night_that_lacks_it() {
        let killed = Run {
            ending: Ending::Unfinished,
            ..run(4, "1/2")
        };
        assert_eq!(number_after(run(4, "1/2"), "2/2", None, 1), 4);
        assert_eq!(number_after(killed, "1/2", None, 1), 4);
        assert_eq!(number_after(run(4, "1/2"), "2/2", None, 24), 5);
        assert_eq!(number_after(run(4, "1/2"), "1/2", None, 1), 5);
        assert_eq!(number_after(run(4, "1/2"), "2/3", None, 1), 5);
        assert_eq!(number_after(run(4, "1/1"), "1/1", None, 0), 5);
    }

    #[test]
    fn a_name_decides_whatever_the_clock_says() {
        let named = || Run {
            night_name: Some("a".to_owned()),
            ..run(4, "1/2")
        };
        assert_eq!(number_after(named(), "1/2", Some("a"), 100), 4);
        assert_eq!(number_after(named(), "2/2", Some("b"), 0), 5);
    }
}
