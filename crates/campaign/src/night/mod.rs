//! One run: replay what is known, search for more, and prune.

mod known;
mod monitor;
mod numbering;
mod schedule;
mod settings;

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use itertools::Itertools;
use rayon::ThreadPoolBuilder;
use rayon::prelude::*;

use self::schedule::Schedule;
pub use self::settings::Night;
use crate::error::{Error, Result};
use crate::history::{Status, TrackedFinding};
use crate::limit::Limit;
use crate::record::{Digest, Ending};
use crate::recorder::RunRecorder;
use crate::report::Report;
use crate::store::{Records, Store};
use crate::work::{Keep, Slice, Work};

/// No request or input is started later than this after the night's time. Replays may use half of
/// it, which leaves the rest for every target to have a turn and for findings to be shrunk.
const GRACE: Duration = Duration::from_secs(30);

/// Pruning may take a tenth as long as the search, or this long if that is more.
const LEAST_TIME_TO_PRUNE: Duration = Duration::from_secs(30);

impl Night {
    /// Runs the night. Findings are saved as they are confirmed. A target that can no longer be
    /// run is named in the report, and the others go on.
    ///
    /// # Errors
    ///
    /// The store cannot be read or written. What was saved until then is intact.
    pub fn run(&self, store: &Store, work: &[Work]) -> Result<Report> {
        if let Some(twin) = work.iter().map(Work::name).duplicates().next() {
            return Err(Error::Usage(format!("two targets are called `{twin}`")));
        }
        let count = self.workers.get();
        let workers = (ThreadPoolBuilder::new().num_threads(count).build())
            .map_err(|error| Error::Usage(format!("cannot start {count} workers: {error}")))?;
        let records = store.records()?;
        store.remove_superseded(&records)?;
        let mut run = numbering::begin(self, &records);
        for work in work {
            work.driver.prepare(store, &records)?;
            run.targets.entry(work.name.clone()).or_default().measure = work.measure;
        }
        let number = run.night;
        let seed = Digest::of(format!("{} {number} {}", run.seed, run.attempt).as_bytes());
        let arguments = (work.iter()).map(|work| (work.name.clone(), work.arguments.clone()));
        let recorder = RunRecorder::open(store, &records, run, arguments.collect(), &self.stop)?;
        let steps = || {
            let time = Limit::after(self.time, &self.stop);
            self.replay(
                &recorder,
                &records,
                work,
                time.ending_at(time.end + GRACE / 2),
            )?;
            self.search(&recorder, work, seed.prefix(), time)?;
            self.prune(&recorder, work);
            Ok(())
        };
        let outcome = monitor::during(&recorder, self.time, || workers.install(steps));
        let ending = match outcome {
            Err(_) => Ending::Failed,
            Ok(()) if recorder.is_stopped() => Ending::Interrupted,
            Ok(()) => Ending::Completed,
        };
        recorder.with_run(|run| run.ending = ending);
        outcome.and(recorder.checkpoint())?;
        Report::of_night(store, &store.records()?, number).map(Report::before_merging)
    }

    fn replay(
        &self,
        recorder: &RunRecorder,
        records: &Records,
        work: &[Work],
        limit: Limit,
    ) -> Result<()> {
        let mut findings = records.findings(records.last_night());
        // Release 0.1.0 let quiet nights fix a finding that has no input, and there it rests.
        findings.retain(|it| it.status != Status::Fixed || it.example().fault.has_input());
        work.par_iter().try_for_each(|work| {
            let is_own = |finding: &&TrackedFinding| finding.example().target == work.name;
            let own: Vec<&TrackedFinding> = findings.iter().filter(is_own).collect();
            own.par_chunks(own.len().div_ceil(self.workers.get()).max(1))
                .try_for_each(|share| known::replay(recorder, work, share, limit))
                .inspect_err(|_| recorder.halt())
        })?;
        recorder.checkpoint()
    }

    fn search(&self, recorder: &RunRecorder, work: &[Work], seed: u64, time: Limit) -> Result<()> {
        let schedule = Schedule::new(work.len(), self.workers.get(), self.time);
        let (places, limit) = (AtomicU64::new(seed), time.ending_at(time.end + GRACE));
        let take_turns = || {
            while !limit.is_reached() {
                let started = Instant::now();
                let Some(turn) = schedule.next(time.end.saturating_duration_since(started)) else {
                    break;
                };
                let Work { name, driver, .. } = &work[turn.target];
                let slice = Slice {
                    seed: self.shard.seed(places.fetch_add(1, Ordering::Relaxed)),
                    end: started + turn.length,
                    end_of_night: time.end.max(started + turn.length),
                    limit,
                };
                let gain = recorder.tolerate(name, driver.search(&slice, recorder))?;
                let spent = started.elapsed();
                recorder.update(name, |figures| figures.seconds += spent.as_secs_f64());
                schedule.finish(turn, spent, gain);
            }
            Ok(())
        };
        let ends = rayon::broadcast(|_| take_turns().inspect_err(|_| recorder.halt()));
        ends.into_iter().collect::<Result<()>>()?;
        for name in work.iter().map(Work::name) {
            if recorder.update(name, |figures| figures.executions) == 0 {
                recorder.note_problem(name, "the night ended with no position or input tested");
            }
        }
        Ok(())
    }

    /// Pruning only saves room and time, so whatever prevents it is no more than a warning.
    fn prune(&self, recorder: &RunRecorder, work: &[Work]) {
        let store = recorder.store;
        let warn = |error| (store.listener).warn(format!("a corpus was not pruned: {error}"));
        let Some(lock) = store.lock_for_pruning().map_err(warn).ok().flatten() else {
            return;
        };
        let limit = Limit::after(LEAST_TIME_TO_PRUNE.max(self.time / 10), &self.stop);
        work.par_iter()
            .filter(|_| !limit.is_stopped())
            .for_each(
                |work| match store.prune_target(&lock, work, Keep::Features, limit) {
                    Err(error) if !limit.is_stopped() => warn(error),
                    _ => {}
                },
            );
    }
}
