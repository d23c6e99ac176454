//! `arbiter rule`: rulings on a script of over-the-board events.

use std::io::{self, BufRead, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Context;
use arbiter_adjudication::script::{Entry, Options, Problem, ScriptError, ScriptRunner, Statement};
use arbiter_types::printable;

use crate::exit::Outcome;
use crate::input::Input;

/// Far more than the longest possible game takes.
const MAX_SCRIPT_BYTES: u64 = 4 << 20;

#[derive(clap::Args)]
#[command(after_help = "\
A script has one event a line, after any lines that set the game up:

  clock 3+2            also: fen FEN, chess960 518, odds b1, blitz, unsupervised
  play e4 e5           moves, each completed by pressing the clock
  touch g1             also: adjust, release g1 f3, remove d5, place queen e8
  move Nf3 after 10s   a move with the clock not yet pressed; then: press
  claim threefold Nf3  also: claim fifty, claim illegal, complain
  offer                also: accept, decline, resign black, flag white")]
pub struct Args {
    /// The script, or - for standard input; at a terminal, each line is ruled on as it is typed
    file: PathBuf,

    /// Print one JSON line for each event
    #[arg(long)]
    json: bool,

    /// The nodes that each question of whether a side can mate may take
    #[arg(long, value_name = "NODES", default_value_t = Options::default().budget)]
    budget: u64,
}

pub fn run(args: Args) -> anyhow::Result<Outcome> {
    let mut options = Options::default();
    options.budget = args.budget;
    let mut runner = ScriptRunner::new(&options);
    let mut has_seen_breach = false;
    let mut entries = Vec::new();

    if args.file == Path::new("-") && io::stdin().is_terminal() {
        for line in io::stdin().lock().lines() {
            let read = runner.read_line(&line?, &mut entries);
            has_seen_breach |= print(&mut entries, args.json)?;
            if let Err(error) = read {
                writeln!(io::stderr(), "error: {}", error.problem)?;
            }
        }
    } else {
        let input = Input::open(&args.file)?;
        let name = input.name.clone();
        let read = runner.read_script(&input.read_text(MAX_SCRIPT_BYTES)?, &mut entries);
        has_seen_breach |= print(&mut entries, args.json)?;
        match read {
            Err(
                error @ ScriptError {
                    problem: Problem::Start(_) | Problem::Unmet { .. },
                    ..
                },
            ) => {
                writeln!(io::stderr(), "{name}: {error}")?;
                return Ok(Outcome::RulesBroken);
            }
            other => other.context(name)?,
        }
    }
    // A script with expectations is a test, in which a breach may be the very thing expected.
    let is_broken = has_seen_breach && !runner.has_expectations();
    Ok(Outcome::broken_if(is_broken))
}

/// Prints the entries and takes them away. Says whether any finds a breach.
fn print(entries: &mut Vec<Entry>, is_json: bool) -> anyhow::Result<bool> {
    let mut out = io::BufWriter::new(io::stdout().lock());
    let mut has_breach = false;
    for entry in entries.drain(..) {
        has_breach |= entry.rulings.iter().any(Statement::is_breach);
        if is_json {
            writeln!(out, "{}", serde_json::to_string(&entry)?)?;
        } else {
            write_entry(&mut out, &entry)?;
        }
    }
    out.flush()?;
    Ok(has_breach)
}

fn write_entry(out: &mut impl Write, entry: &Entry) -> io::Result<()> {
    match (&*entry.event, &entry.game) {
        ("start", Some(name)) => writeln!(out, "\ngame {}\nstart {}", printable(name), entry.fen)?,
        ("start", None) => writeln!(out, "start {}", entry.fen)?,
        (event, _) => writeln!(out, "{}: {}", entry.line, printable(event))?,
    }
    for ruling in &entry.rulings {
        let mark = if ruling.is_breach() { '!' } else { ' ' };
        let articles = [&[ruling.article], &ruling.also[..]].concat().join(", ");
        writeln!(out, "  {mark} {} [{articles}]", ruling.sentence)?;
    }
    if entry.ending.is_some() {
        if let (Some(result), Some(scores)) = (&entry.result, entry.scores) {
            writeln!(
                out,
                "    result: {result} (White {}, Black {})",
                scores.white, scores.black
            )?;
        }
        return Ok(());
    }
    if entry.is_restricted {
        writeln!(out, "    permitted: {}", entry.permitted.join(" "))?;
    }
    for claim in entry.claims.sentences() {
        writeln!(out, "    may claim: {claim}")?;
    }
    if let Some(clocks) = entry.clocks {
        let [white, black] = [clocks.white_ms, clocks.black_ms]
            .map(|ms| humantime::format_duration(Duration::from_millis(ms)));
        writeln!(out, "    clocks: White {white}, Black {black}")?;
    }
    Ok(())
}
