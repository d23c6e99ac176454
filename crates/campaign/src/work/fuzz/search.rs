//! One slice of fuzzing.

use std::collections::BTreeMap;
use std::path::Path;
use std::time::{Duration, Instant};

use serde::Deserialize;

use super::binary::{COUNTS_VARIABLE, FuzzBinary, flag};
use super::inputs::{read_inputs, write_inputs};
use super::log::{Log, Totals};
use super::process::{Exit, Process};
use crate::error::{Error, Result};
use crate::record::Digest;
use crate::recorder::RunRecorder;
use crate::store::files;
use crate::work::driver::{Gain, Keep, Slice};

/// A slice is stretched until it has fuzzed for this many times as long as loading the corpus took.
const FUZZING_PER_LOADING: u32 = 4;

/// A target that is asked to finish before libFuzzer is listening dies, having done nothing.
const TIME_TO_START: Duration = Duration::from_secs(10);

/// What Arbiter's own targets write to the file that [`COUNTS_VARIABLE`] names.
#[derive(Deserialize)]
struct SituationCounts {
    comparisons: u64,
    situations: BTreeMap<String, u64>,
}

impl FuzzBinary {
    pub fn fuzz(&self, slice: &Slice, recorder: &RunRecorder) -> Result<Gain> {
        let new = || self.scratch.subdirectory();
        let (fresh, artifacts, notes) = (new()?, new()?, new()?);
        let dictionary = (self.directory.path).join(format!("dictionaries/{}.dict", self.name));
        let counts = notes.path().join("counts.json");
        let mut command = self.command(artifacts.path());
        command
            .args(dictionary.is_file().then(|| flag("-dict=", &dictionary)))
            .arg(format!("-seed={}", slice.seed))
            .args(["-print_final_stats=1", "-print_funcs=0"])
            .args(["-reload=0", "-report_slow_units=86400"])
            .args([fresh.path(), self.corpus.path()])
            .env(COUNTS_VARIABLE, &counts);
        let (end, log) = self.watch(Process::start(command)?, slice, recorder)?;
        self.enter_counts(&counts, recorder)?;

        let artifact = files::list(artifacts.path())?.pop();
        let artifact = artifact.map_or(Ok(None), |path| files::read(&path))?;
        let has_failed = matches!(end, Exit::Failure(_));
        if let Exit::Failure(crash) = end {
            self.triage(*crash, artifact.as_deref(), slice, recorder)?;
        }
        let inputs = read_inputs(fresh.path())?;
        for input in &inputs {
            recorder.store.save_input(&self.name, input)?;
        }
        write_inputs(self.corpus.path(), &inputs)?;

        Ok(match log.loaded {
            Some(loaded) if log.totals.edges > loaded.edges => Gain::Coverage,
            Some(loaded) if log.totals.features > loaded.features => Gain::Features,
            // libFuzzer always starts with the empty input, so there is no way past this fault.
            None if has_failed && artifact.is_some_and(|input| input.is_empty()) => Gain::Exhausted,
            None if has_failed => self.withdraw_failing_inputs(slice, recorder)?,
            _ => Gain::Nothing,
        })
    }

    /// Passes on the figures until the slice is over or the target fails.
    fn watch(
        &self,
        mut process: Process,
        slice: &Slice,
        recorder: &RunRecorder,
    ) -> Result<(Exit, Log)> {
        let mut counted = 0;
        let mut enter = |totals: Totals| {
            recorder.update(&self.name, |figures| {
                figures.executions += totals.executions.saturating_sub(counted);
                figures.coverage = figures.coverage.max(totals.edges);
            });
            counted = counted.max(totals.executions);
        };
        let started = Instant::now();
        let end_of_loading = slice.end_of_night.max(started + TIME_TO_START);
        let mut end = None;
        while process.is_running()
            && !slice.limit.is_reached()
            && Instant::now() < end.unwrap_or(end_of_loading)
        {
            let log = process.log.lock();
            if end.is_none() && log.loaded.is_some() {
                let worthwhile = Instant::now() + started.elapsed() * FUZZING_PER_LOADING;
                end = Some(slice.end.max(worthwhile).min(slice.end_of_night));
            }
            enter(log.totals);
        }
        process.ask_to_finish();
        let (end, log) = process.finish(self.limit_for_one_input(slice.limit.stop))?;
        enter(log.totals);
        Ok((end, log))
    }

    fn enter_counts(&self, path: &Path, recorder: &RunRecorder) -> Result<()> {
        let json = files::read(path)?.unwrap_or_default();
        if let Ok(counts) = serde_json::from_slice::<SituationCounts>(&json) {
            recorder.update(&self.name, |figures| {
                figures.comparisons += counts.comparisons;
                figures.add_situations(&counts.situations);
            });
        }
        Ok(())
    }

    /// After a change to the code, inputs that used to pass may stop libFuzzer as it loads them.
    /// They are findings, and stay out of tonight's corpus, though not out of the store.
    fn withdraw_failing_inputs(&self, slice: &Slice, recorder: &RunRecorder) -> Result<Gain> {
        let end = slice.end_of_night.min(slice.limit.end);
        let limit = slice.limit.ending_at(end);
        let inputs = read_inputs(self.corpus.path())?;
        let failing = match self.choose_cover(&inputs, Keep::Edges, limit) {
            Err(Error::Fuzz(_)) if limit.is_reached() => return Ok(Gain::Nothing),
            cover => cover?.failing,
        };
        let is_failing = |input: &&Vec<u8>| failing.contains(&Digest::of(input));
        for input in inputs.iter().filter(is_failing) {
            files::remove(&self.corpus.path().join(Digest::of(input).to_string()))?;
            if !limit.is_reached()
                && let Exit::Failure(crash) = self.execute(input, limit)?
            {
                self.triage(*crash, Some(input), slice, recorder)?;
            }
        }
        Ok(Gain::Nothing)
    }
}
