//! `arbiter winnable`.

mod analysis;
mod lines;
mod output;
mod pipeline;

use std::io::{self, BufWriter, Cursor, Write};
use std::num::NonZero;
use std::path::PathBuf;
use std::thread;

use anyhow::Context;
use arbiter_notation::decoded;
use arbiter_types::Variant;
use arbiter_winnability::DEFAULT_BUDGET;

use crate::exit::Outcome;
use crate::input::Input;
use crate::progress;
use analysis::{Analyst, Effort};
use lines::Lines;
use output::{Format, Page, Tally};
use pipeline::Pipeline;

#[derive(clap::Args)]
pub struct Args {
    /// A file with one FEN a line, or - for standard input
    #[arg(required_unless_present = "fen")]
    file: Option<PathBuf>,
    /// Analyse this position instead of a file
    #[arg(long, conflicts_with = "file")]
    fen: Option<String>,
    /// Print one JSON object for each position
    #[arg(long)]
    json: bool,
    /// The nodes to spend on each side of each position before answering "undetermined"
    #[arg(long, value_name = "NODES", default_value_t = DEFAULT_BUDGET)]
    budget: u64,
    /// Only look for cheap proofs that a side cannot mate; all else is "undetermined"
    #[arg(long, conflicts_with = "budget")]
    quick: bool,
    /// Treat every position as Chess960, not only those whose castling rights show it
    #[arg(long)]
    chess960: bool,
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

pub fn run(args: Args) -> anyhow::Result<Outcome> {
    let Input { name, size, bytes } = match args.file {
        Some(path) => Input::open(&path)?,
        None => Input {
            name: "--fen".to_owned(),
            size: None,
            bytes: Box::new(Cursor::new(args.fen.unwrap_or_default())),
        },
    };
    let effort = if args.quick {
        Effort::Quick
    } else {
        Effort::Nodes(args.budget)
    };
    let format = if args.json {
        Format::Json
    } else {
        Format::Text
    };
    let variant = Variant::from_chess960_flag(args.chess960);
    let cores = || thread::available_parallelism().map_or(1, NonZero::get);
    let threads = args.threads.map_or_else(cores, usize::from);

    let mut pages = Pipeline::start(Lines::new(decoded(bytes)), threads, || {
        let mut analyst = Analyst::new(effort, variant);
        move |batch: Vec<lines::Line>| {
            let mut page = Page::default();
            for line in batch {
                page.add(&line, analyst.analyse(&line), format);
            }
            page
        }
    })
    .context("cannot start the threads")?;

    let bar = progress::bar(size);
    let mut tally = Tally::default();
    let mut out = BufWriter::new(io::stdout().lock());
    while let Some(page) = pages.next_result() {
        let page = page.with_context(|| format!("cannot read {name}"))?;
        bar.suspend(|| {
            // Losing a warning is no reason to lose the results.
            let _ = io::stderr().write_all(page.warnings.as_bytes());
            out.write_all(&page.results)?;
            out.flush()
        })?;
        tally.add(&page.tally);
        bar.set_position(page.end);
        bar.set_message(format!("{} positions", tally.positions));
    }
    drop(bar);

    match format {
        Format::Json => writeln!(io::stderr(), "{tally}")?,
        Format::Text => writeln!(out, "{tally}")?,
    }
    out.flush()?;
    Ok(if tally.errors == 0 {
        Outcome::AllIsWell
    } else {
        Outcome::RulesBroken
    })
}
