//! `arbiter campaign replay`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, ensure};
use arbiter_campaign::Store;
use arbiter_types::printable;

use super::fuzz_args::FuzzArgs;
use super::run::BUILT_IN;
use super::{StoreArgs, announce_regressions, listener, subject_work};
use crate::commands::check::SubjectArgs;
use crate::exit::Outcome;
use crate::interrupt;

#[derive(clap::Args)]
pub struct Args {
    /// The finding's id, the start of it, or its rule
    #[arg(value_name = "FINDING")]
    finding: String,

    #[command(flatten)]
    store: StoreArgs,

    /// If it passes, write it here as chess text [default: corpus/regressions beside the fuzz directory, if it exists]
    #[arg(long, value_name = "DIR")]
    regressions: Option<PathBuf>,

    /// Print the result as JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    subject: SubjectArgs,

    #[command(flatten)]
    fuzz: FuzzArgs,
}

pub fn run(args: Args) -> anyhow::Result<Outcome> {
    let finding = Store::open(&args.store.dir, listener())?.finding(&args.finding)?;
    // A store may come from a cache or another machine, so a command in it is never run.
    let ask_for = |what: &str| {
        format!(
            "name the {what} to replay it with, as in:\n  {}",
            printable(finding.command())
        )
    };
    let target = finding.target().clone();
    let fuzz_target = if finding.is_of_fuzz_target() {
        let mut directory = args
            .fuzz
            .directory()
            .with_context(|| ask_for("fuzz directory"))?;
        directory.targets = vec![target.clone()];
        directory.build(&listener())?.pop()
    } else {
        ensure!(
            target.as_str() == BUILT_IN || !args.subject.target().command.is_empty(),
            ask_for("subject")
        );
        None
    };
    let stop = interrupt::flag()?;
    let work = fuzz_target.map_or_else(|| subject_work(target, &args.subject, &stop), Ok)?;

    let replayed = finding.replay(&work, &stop)?;
    if args.json {
        writeln!(io::stdout().lock(), "{}", serde_json::to_string(&replayed)?)?;
    } else {
        write!(io::stdout().lock(), "{}", replayed.text())?;
    }
    if replayed.fails() {
        return Ok(Outcome::RulesBroken);
    }
    if let Some(directory) = args
        .regressions
        .or_else(|| args.fuzz.directory()?.regressions())
    {
        announce_regressions(finding.export_regression(&directory)?)?;
    }
    Ok(Outcome::AllIsWell)
}
