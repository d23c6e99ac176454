//! `arbiter campaign run`.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::anyhow;
use arbiter_campaign::{Event, Listener, Night, Shard, Store, TargetName};
use arbiter_conformance::report::grouped;
use clap::builder::{NonEmptyStringValueParser, RangedU64ValueParser};
use indicatif::ProgressBar;

use super::fuzz_args::FuzzArgs;
use super::{StoreArgs, announce_regressions, show, subject_work, write_report};
use crate::commands::check::{OutputArgs, SubjectArgs, positive_duration};
use crate::exit::Outcome;
use crate::{interrupt, progress};

/// The steps of the progress bar.
const STEPS: u64 = 1000;

const MOST_THREADS: u64 = 4096;

/// What the built-in engine is called in a store.
pub const BUILT_IN: &str = "bitboard";

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    store: StoreArgs,

    /// How long to replay and search. Finishing may add 30s and one answer. Building comes before, and pruning after
    #[arg(long, value_name = "T", value_parser = positive_duration)]
    time: Duration,

    /// Which part of the night this is, from 1/N to N/N
    #[arg(long, value_name = "I/N", default_value_t = Shard::WHOLE)]
    shard: Shard,

    /// A name that all shards of one night give, such as the job's number
    #[arg(long, value_name = "NAME", value_parser = NonEmptyStringValueParser::new())]
    night: Option<String>,

    /// How many workers to run [default: one for each core]
    #[arg(long, value_name = "N", value_parser = RangedU64ValueParser::<usize>::new().range(1..=MOST_THREADS))]
    threads: Option<usize>,

    /// Decides the seeds, with the night's number and the shard [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// What to call the subject, where one store holds several [default: subject]
    #[arg(long, value_name = "NAME", requires = "command")]
    name: Option<TargetName>,

    /// Check the built-in engine as well as the fuzz targets
    #[arg(long, requires = "fuzz_dir", conflicts_with = "command")]
    bitboard: bool,

    /// Write fixed findings here as chess text [default: corpus/regressions beside the fuzz directory, if it exists]
    #[arg(long, value_name = "DIR")]
    regressions: Option<PathBuf>,

    #[command(flatten)]
    subject: SubjectArgs,

    #[command(flatten)]
    fuzz: FuzzArgs,

    #[command(flatten)]
    output: OutputArgs,
}

impl Args {
    /// What the subject is called, unless the night has only fuzz targets.
    fn subject_name(&self) -> anyhow::Result<Option<TargetName>> {
        let default = if !self.subject.target().command.is_empty() {
            "subject"
        } else if self.bitboard || self.fuzz.directory().is_none() {
            BUILT_IN
        } else {
            return Ok(None);
        };
        let default = default.parse().map_err(|error: String| anyhow!(error))?;
        Ok(Some(self.name.clone().unwrap_or(default)))
    }

    fn night(&self) -> Night {
        let mut night = Night::lasting(self.time);
        night.workers = self
            .threads
            .and_then(NonZeroUsize::new)
            .unwrap_or(night.workers);
        night.shard = self.shard;
        night.name.clone_from(&self.night);
        night.seed = self.seed;
        night
    }
}

pub fn run(args: Args) -> anyhow::Result<Outcome> {
    args.output.prepare()?;
    let bar = progress::bar(Some(STEPS));
    let store = Store::create(&args.store.dir, listener_with(bar.clone(), args.time))?;
    let mut work = args.fuzz.work()?;
    let mut night = args.night();
    night.stop = interrupt::flag()?;
    if let Some(name) = args.subject_name()? {
        work.insert(0, subject_work(name, &args.subject, &night.stop)?);
    }

    bar.reset_elapsed();
    let report = night.run(&store, &work);
    bar.finish_and_clear();
    let outcome = write_report(&report?, &args.output);
    if let Some(directory) = args
        .regressions
        .or_else(|| args.fuzz.directory()?.regressions())
    {
        announce_regressions(store.export_regressions(&directory)?)?;
    }
    outcome
}

fn listener_with(bar: ProgressBar, time: Duration) -> Listener {
    Listener::new(move |event| match event {
        Event::Progress {
            elapsed,
            executions,
            failing,
            ..
        } => {
            bar.set_position((elapsed.div_duration_f64(time).min(1.0) * STEPS as f64) as u64);
            bar.set_message(format!(
                "{} executions, {failing} failing",
                grouped(executions)
            ));
        }
        event => show(&event, &bar),
    })
}
