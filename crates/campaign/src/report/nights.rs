//! Adding up the runs of a night.

use std::collections::{BTreeMap, BTreeSet};
use std::time::{Duration, UNIX_EPOCH};

use itertools::Itertools;
use serde::Serialize;

use crate::error::Result;
use crate::record::{Ending, Figures, Measure, Run, Sample, TargetName, untested_by_both};
use crate::shard::Shard;
use crate::store::{Records, Store};

/// How many steps a night's plot has.
const STEPS: u32 = 60;

/// The last second that RFC 3339 can write.
const END_OF_9999: u64 = 253_402_300_799;

/// Which parts of a night are in the store.
#[derive(Debug, Default, Serialize)]
pub struct Shards {
    pub completed: Vec<Shard>,
    /// Stopped by Ctrl-C or a scheduler's signal.
    pub interrupted: Vec<Shard>,
    /// Killed, failed or still going.
    pub unfinished: Vec<Shard>,
    pub missing: Vec<Shard>,
}

impl Shards {
    pub fn of(records: &Records, night: u64) -> Self {
        let runs = || records.runs_of(night);
        let divisions = (runs().map(|run| run.shard).sorted()).unique_by(|shard| shard.count());
        let endings = (runs()
            .map(|run| (run.shard, run.ending))
            .into_grouping_map())
        .max();
        let mut shards = Self::default();
        for shard in divisions.flat_map(Shard::siblings) {
            match endings.get(&shard) {
                Some(Ending::Completed) => shards.completed.push(shard),
                Some(Ending::Interrupted) => shards.interrupted.push(shard),
                Some(Ending::Failed | Ending::Unfinished) => shards.unfinished.push(shard),
                None => shards.missing.push(shard),
            }
        }
        shards
    }
}

/// One target's night, over all shards.
#[derive(Debug, Serialize)]
pub struct TargetSummary {
    pub name: TargetName,
    pub measure: Measure,
    pub seconds: f64,
    pub executions: u64,
    pub comparisons: u64,
    pub coverage: u64,
    pub situations: usize,
    pub corpus: usize,
    pub untested: BTreeSet<String>,
    pub samples: Vec<Sample>,
}

impl TargetSummary {
    pub fn all(store: &Store, records: &Records, night: u64) -> Result<Vec<Self>> {
        let runs: Vec<&Run> = records.runs_of(night).collect();
        let summarise = |(name, shards): (&TargetName, Vec<&Figures>)| {
            let tried = shards.iter().filter(|it| it.executions > 0);
            let untested = tried
                .map(|it| it.untested.clone())
                .reduce(|a, b| untested_by_both(&a, &b));
            let totals = TargetTotals::of(&shards);
            Ok(Self {
                name: name.clone(),
                measure: totals.measure,
                seconds: shards.iter().map(|figures| figures.seconds).sum(),
                executions: totals.executions,
                comparisons: total(shards.iter().map(|figures| figures.comparisons)),
                coverage: totals.coverage,
                situations: situations(&shards),
                corpus: store.corpus_size(name)?,
                untested: untested.unwrap_or_default(),
                samples: combined_samples(&shards, longest(&runs)),
            })
        };
        by_target(&runs).map(summarise).collect()
    }
}

/// One night, over all shards and targets.
#[derive(Debug, Serialize)]
pub struct NightSummary {
    pub night: u64,
    pub name: Option<String>,
    /// In RFC 3339.
    pub started: String,
    /// The length of its longest run.
    pub seconds: f64,
    pub executions: u64,
    /// How many findings any of its runs saw fail.
    pub failing: usize,
    pub targets: BTreeMap<TargetName, TargetTotals>,
}

/// One target's totals, over all shards.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct TargetTotals {
    pub measure: Measure,
    pub executions: u64,
    pub coverage: u64,
}

impl TargetTotals {
    /// Situations have names, so the shards' can be joined. Edges are only counted, so the best
    /// shard's count stands for all.
    fn of(shards: &[&Figures]) -> Self {
        let best = shards.iter().map(|it| it.coverage).max().unwrap_or(0);
        Self {
            measure: shards[0].measure,
            executions: total(shards.iter().map(|it| it.executions)),
            coverage: match shards[0].measure {
                Measure::Situations => best.max(situations(shards) as u64),
                Measure::Edges => best,
            },
        }
    }
}

impl NightSummary {
    pub fn up_to(records: &Records, last: u64) -> Vec<Self> {
        let nights = records.runs_up_to(last).into_group_map_by(|run| run.night);
        let summaries = nights.iter().map(|(&night, runs)| Self::of(night, runs));
        summaries.sorted_by_key(|summary| summary.night).collect()
    }

    fn of(night: u64, runs: &[&Run]) -> Self {
        let started = runs
            .iter()
            .map(|run| run.started)
            .fold(END_OF_9999, u64::min);
        let targets: BTreeMap<_, _> = by_target(runs)
            .map(|(name, shards)| (name.clone(), TargetTotals::of(&shards)))
            .collect();
        Self {
            night,
            name: runs.iter().find_map(|run| run.night_name.clone()),
            started: humantime::format_rfc3339_seconds(UNIX_EPOCH + Duration::from_secs(started))
                .to_string(),
            seconds: longest(runs),
            executions: total(targets.values().map(|target| target.executions)),
            failing: runs.iter().flat_map(|run| run.failing()).unique().count(),
            targets,
        }
    }
}

fn by_target<'a>(runs: &[&'a Run]) -> impl Iterator<Item = (&'a TargetName, Vec<&'a Figures>)> {
    let targets = runs.iter().flat_map(|run| &run.targets).into_group_map();
    targets.into_iter().sorted_by_key(|&(name, _)| name)
}

fn longest(runs: &[&Run]) -> f64 {
    runs.iter().map(|run| run.seconds).fold(0.0, f64::max)
}

fn total(counts: impl Iterator<Item = u64>) -> u64 {
    counts.fold(0, u64::saturating_add)
}

fn situations(shards: &[&Figures]) -> usize {
    let names = shards.iter().flat_map(|it| it.situations.keys());
    names.unique().count()
}

/// Lays the runs side by side, as if they had started together.
fn combined_samples(shards: &[&Figures], length: f64) -> Vec<Sample> {
    let at = |step: u32| {
        let seconds = (length * 1000.0 * f64::from(step) / f64::from(STEPS)).ceil() / 1000.0;
        let is_taken = |sample: &&Sample| sample.seconds <= seconds;
        let latest = || (shards.iter()).filter_map(|it| it.samples.iter().rfind(is_taken));
        Sample {
            seconds,
            executions: total(latest().map(|sample| sample.executions)),
            coverage: latest().map(|sample| sample.coverage).max().unwrap_or(0),
        }
    };
    (0..=STEPS).map(at).collect()
}
