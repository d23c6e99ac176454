//! Records and settings that the unit tests share.

use arbiter_protocol::FailureRecord;
use proptest::test_runner::{Config, RngSeed};

use crate::record::{Crash, Ending, Example, Fault, Run, STORE_FORMAT};

pub fn seeded() -> Config {
    Config {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    }
}

pub fn example(rule: &str, night: u64, flaky: bool) -> Example {
    Example {
        format: STORE_FORMAT,
        target: "moves".parse().unwrap(),
        night,
        arguments: Vec::new(),
        fault: Fault::Fuzz(Crash {
            record: FailureRecord::new(rule, "kind", ""),
            flaky,
            ..Crash::default()
        }),
    }
}

pub fn run(night: u64, shard: &str) -> Run {
    Run {
        format: STORE_FORMAT,
        id: format!("{night} {shard}"),
        night,
        shard: shard.parse().unwrap(),
        ending: Ending::Completed,
        ..Run::default()
    }
}
