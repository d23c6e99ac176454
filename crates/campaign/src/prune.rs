//! Keeping a store small.

use std::num::NonZeroU64;
use std::sync::atomic::AtomicBool;

use serde::Serialize;

use crate::error::{Error, Result};
use crate::limit::Limit;
use crate::record::{Measure, TargetName};
use crate::store::{PruningLock, Store};
use crate::work::{Keep, Work};

/// What pruning did to one corpus.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Pruned {
    /// Whose corpus it is.
    pub target: TargetName,
    /// How many inputs it had.
    pub before: usize,
    /// How many it has now.
    pub after: usize,
    /// Their total size.
    pub bytes: usize,
}

impl Store {
    /// Removes the inputs that add no coverage, from the corpus of every subject and of the fuzz
    /// targets in `work`. An input on which its target fails is kept, since what it covers is
    /// unknown. Runs may go on meanwhile.
    ///
    /// # Errors
    ///
    /// Another process is pruning, a target cannot be run, or `stop` was set. Each corpus is then
    /// pruned or as it was.
    pub fn prune(&self, work: &[Work], keep: Keep, stop: &AtomicBool) -> Result<Vec<Pruned>> {
        let root = self.root.display();
        let busy = || Error::Usage(format!("another process is pruning {root}"));
        let lock = self.lock_for_pruning()?.ok_or_else(busy)?;
        let records = self.records()?;
        let limit = Limit::after(Limit::FOR_EVER, stop);
        let mut pruned = Vec::new();
        for target in self.corpus_names()? {
            let mut figures = records
                .runs
                .values()
                .filter_map(|run| run.targets.get(&target));
            let is_subject = figures.any(|figures| figures.measure == Measure::Situations);
            let absent = is_subject.then(|| Work::absent_subject(target.clone()));
            match work.iter().chain(&absent).find(|work| work.name == target) {
                Some(work) => pruned.push(self.prune_target(&lock, work, keep, limit)?),
                None => self.listener.warn(format!(
                    "the corpus of {target} was left alone: that needs its fuzz target"
                )),
            }
        }
        Ok(pruned)
    }

    pub(crate) fn prune_target(
        &self,
        lock: &PruningLock,
        work: &Work,
        keep: Keep,
        limit: Limit,
    ) -> Result<Pruned> {
        let corpus = self.corpus(work.name())?;
        let kept = work.driver.cover(&corpus, keep, limit)?;
        let spare = corpus.keys().copied().filter(|input| !kept.contains(input));
        self.remove_inputs(lock, work.name(), spare)?;
        Ok(Pruned {
            target: work.name().clone(),
            before: corpus.len(),
            after: kept.len(),
            bytes: kept.iter().map(|input| corpus[input].len()).sum(),
        })
    }

    /// Removes the runs of all but the last few nights, and gives how many it removed. The
    /// nights on which a finding's status rests stay, and so do all findings.
    ///
    /// # Errors
    ///
    /// The store cannot be read or changed.
    pub fn forget_old_nights(&self, keep: NonZeroU64) -> Result<usize> {
        let records = self.records()?;
        self.remove_superseded(&records)?;
        let last = records.last_night();
        let needed = records.nights_that_decide();
        let mut old = records.runs;
        old.retain(|_, run| run.night.saturating_add(keep.get()) <= last);
        old.retain(|_, run| !needed.contains(&run.night));
        old.keys().try_for_each(|&digest| self.remove_run(digest))?;
        Ok(old.len())
    }
}
