//! What one process did in one night.

use std::collections::{BTreeMap, BTreeSet};

use arbiter_conformance::Untested;
use arbiter_conformance::situation::Coverage;
use serde::{Deserialize, Serialize};

use super::digest::Digest;
use super::example::FindingId;
use super::target_name::TargetName;
use crate::shard::Shard;

/// A run, as far as it had got. It is written again every so often, and the copy with the
/// highest `revision` replaces the others.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Run {
    pub format: u64,
    pub id: String,
    pub revision: u64,
    /// Nights are counted, not dated, so that their order does not rest on anybody's clock.
    pub night: u64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub night_name: Option<String>,
    pub shard: Shard,
    /// How many runs of this shard the night already had.
    pub attempt: u64,
    pub seed: u64,
    pub workers: usize,
    /// Seconds since 1970.
    pub started: u64,
    pub seconds: f64,
    pub ending: Ending,
    pub targets: BTreeMap<TargetName, Figures>,
    /// The findings that were replayed or met.
    pub verdicts: BTreeMap<FindingId, Verdict>,
    /// The findings whose replay showed neither a fix nor the same fault.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub inconclusive: BTreeMap<FindingId, Inconclusive>,
    /// Why the run, or one of its targets, could not go on.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub problems: Vec<String>,
}

impl Run {
    /// The findings that it saw fail.
    pub fn failing(&self) -> impl Iterator<Item = &FindingId> {
        let verdicts = self.verdicts.iter();
        verdicts.filter_map(|(id, verdict)| (*verdict != Verdict::Passes).then_some(id))
    }

    /// The unconfirmed findings that it confirmed under another name.
    pub fn replaced(&self) -> impl Iterator<Item = &FindingId> {
        let reasons = self.inconclusive.iter();
        reasons.filter_map(|(id, why)| matches!(why, Inconclusive::ReplacedBy(_)).then_some(id))
    }
}

/// How a run ended, from worst to best.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Ending {
    /// It was killed, or is still going.
    #[default]
    Unfinished,
    /// It could not go on, as when the disk is full.
    Failed,
    /// It was asked to stop.
    Interrupted,
    /// It used its time.
    Completed,
}

impl Ending {
    /// Whether the run lived to tell anybody of its findings.
    pub fn has_reported(self) -> bool {
        matches!(self, Self::Interrupted | Self::Completed)
    }
}

/// What a run saw of a finding.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    /// Every example was answered rightly, and it was not met again.
    Passes,
    /// This example shows it.
    Fails(Digest),
}

/// Why a replay gave no [`Verdict`], from the most telling reason to the least.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Inconclusive {
    /// It had been saved unconfirmed, and proves to be this finding.
    ReplacedBy(FindingId),
    /// Its input now shows this other fault.
    HiddenBy(FindingId),
    /// Its input could not be tried, for this reason.
    Undecided(String),
}

/// The work done on one target.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Figures {
    pub measure: Measure,
    /// Summed over the workers.
    pub seconds: f64,
    pub executions: u64,
    /// Positions on which two engines were compared, where the target counts them.
    pub comparisons: u64,
    pub coverage: u64,
    pub samples: Vec<Sample>,
    /// How often each rule situation was reached, leaving out those that never were.
    pub situations: BTreeMap<String, u64>,
    /// What a subject could not be asked.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub untested: BTreeSet<String>,
}

impl Figures {
    /// The situations that any of these reached.
    pub fn situations_of<'a>(all: impl IntoIterator<Item = &'a Self>) -> Coverage {
        let mut coverage = Coverage::default();
        for figures in all {
            coverage.merge(&Coverage::from_map(&figures.situations));
        }
        coverage
    }

    pub fn add_situations(&mut self, counts: &BTreeMap<String, u64>) {
        for (name, &count) in counts.iter().filter(|(_, count)| **count > 0) {
            let total = self.situations.entry(name.clone()).or_default();
            *total = total.saturating_add(count);
        }
    }
}

/// What two spells of work on a subject leave untested. Either may fill the other's gaps, but
/// requests that one saw declined stay so.
pub fn untested_by_both(one: &BTreeSet<String>, other: &BTreeSet<String>) -> BTreeSet<String> {
    let declined = (one | other).take(Untested::Declined.name());
    one.intersection(other).cloned().chain(declined).collect()
}

/// What a target's coverage counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Measure {
    /// Rule situations, for a subject.
    #[default]
    Situations,
    /// Edges of the control-flow graph, for a fuzz target.
    Edges,
}

/// A target's totals at some moment of a run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Sample {
    pub seconds: f64,
    pub executions: u64,
    pub coverage: u64,
}
