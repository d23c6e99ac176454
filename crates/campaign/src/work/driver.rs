//! What a night asks of a target, whichever kind it is.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Instant;

use crate::error::Result;
use crate::limit::Limit;
use crate::record::{Digest, Fault, Measure, TargetName};
use crate::recorder::RunRecorder;
use crate::store::{Records, Store};

/// Something to spend a night on: a [subject](Self::subject), or one of the targets that
/// [`FuzzDirectory::build`](crate::FuzzDirectory::build) gives.
pub struct Work {
    pub(crate) name: TargetName,
    pub(crate) measure: Measure,
    pub(crate) driver: Box<dyn Driver>,
    pub(crate) arguments: Vec<String>,
}

impl Work {
    pub(super) fn new(name: TargetName, measure: Measure, driver: impl Driver + 'static) -> Self {
        Self {
            name,
            measure,
            driver: Box::new(driver),
            arguments: Vec::new(),
        }
    }

    /// Sets the command-line options that name this work, for the replay commands in reports.
    #[must_use]
    pub fn named_by(self, arguments: Vec<String>) -> Self {
        Self { arguments, ..self }
    }

    /// What it is called in the store.
    pub fn name(&self) -> &TargetName {
        &self.name
    }
}

/// Runs one target, for several workers at once. It starts no request or input after its limit.
pub(crate) trait Driver: Send + Sync {
    /// Takes up where the earlier nights ended.
    fn prepare(&self, store: &Store, records: &Records) -> Result<()>;

    /// Tries stored faults' inputs again, and gives an outcome for each.
    fn replay(&self, faults: &[&Fault], limit: Limit) -> Result<Vec<Replay>>;

    /// Shrinks and confirms a fault that was saved before that could be done.
    fn confirm(&self, fault: &Fault, limit: Limit) -> Result<Option<Fault>>;

    /// Searches for a while, and records its work, its faults and its new inputs.
    fn search(&self, slice: &Slice, recorder: &RunRecorder) -> Result<Gain>;

    /// Chooses inputs that cover all that `corpus` does.
    fn cover(&self, corpus: &Corpus, keep: Keep, limit: Limit) -> Result<BTreeSet<Digest>>;
}

pub(crate) type Corpus = BTreeMap<Digest, Vec<u8>>;

/// What came of trying a stored input. Only the first is a fix.
pub(crate) enum Replay {
    Right,
    SameFault(Box<Fault>),
    AnotherFault(Box<Fault>),
    /// It could not be tried, for this reason.
    Undecided(String),
}

impl Replay {
    pub fn undecided(reason: impl ToString) -> Self {
        Self::Undecided(reason.to_string())
    }
}

/// One turn at searching.
pub(crate) struct Slice<'a> {
    pub seed: u32,
    pub end: Instant,
    /// How far a target that is slow to start may stretch its turn.
    pub end_of_night: Instant,
    /// When even a failure that has been seen must be saved as it is.
    pub limit: Limit<'a>,
}

/// What a slice achieved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Gain {
    /// New edges or new rule situations.
    Coverage,
    /// Only new ways through known edges, such as a longer loop.
    Features,
    Nothing,
    /// Nothing, and no later slice can do better.
    Exhausted,
}

/// What the pruned corpus of a fuzz target must still reach. A subject's always keeps every
/// rule situation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Keep {
    /// Every edge, at every rough number of visits that libFuzzer tells apart.
    #[default]
    Features,
    /// Every edge. This takes far fewer inputs, which suits a corpus that is to be committed.
    Edges,
}
