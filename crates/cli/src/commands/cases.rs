//! `arbiter cases`: the named corpus, listed or exported.

use std::fs;
use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Context;
use arbiter_adjudication::script::{self, Entry, Options, Scenario};
use arbiter_conformance::corpus::{self, NamedCase};
use serde::Serialize;

use crate::exit::Outcome;

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    action: CasesAction,
}

#[derive(clap::Subcommand)]
enum CasesAction {
    /// Print the name of each case, and what it shows
    List,
    /// Write the whole corpus as one JSON document, for other projects' tests
    Export {
        /// Where to write it [default: standard output]
        file: Option<PathBuf>,

        /// Accepted for symmetry with the other commands; the export is always JSON
        #[arg(long, hide = true)]
        json: bool,
    },
}

#[derive(Serialize)]
struct Export {
    format: u32,
    positions: &'static [NamedCase],
    rulings: Vec<RuledScenario>,
}

#[derive(Serialize)]
struct RuledScenario {
    #[serde(flatten)]
    scenario: Scenario,
    entries: Vec<Entry>,
}

pub fn run(args: Args) -> anyhow::Result<Outcome> {
    let mut out = io::BufWriter::new(io::stdout().lock());
    match args.action {
        CasesAction::List => {
            for case in corpus::all() {
                writeln!(out, "{}\t{}", case.name, case.description)?;
            }
            for scenario in script::scenarios() {
                writeln!(out, "rulings/{}\t{}", scenario.name, scenario.description)?;
            }
        }
        CasesAction::Export { file, .. } => {
            let json = serde_json::to_string_pretty(&export()?)? + "\n";
            match file.filter(|file| file.as_os_str() != "-") {
                Some(file) => fs::write(&file, json)
                    .with_context(|| format!("cannot write {}", file.display()))?,
                None => out.write_all(json.as_bytes())?,
            }
        }
    }
    out.flush()?;
    Ok(Outcome::AllIsWell)
}

/// Each scenario is run, so the export holds every ruling, and not only those that it expects.
fn export() -> anyhow::Result<Export> {
    let mut rulings = Vec::new();
    for scenario in script::scenarios() {
        let entries = script::run(&scenario.script.join("\n"), &Options::default())
            .context(scenario.name.clone())?;
        rulings.push(RuledScenario { scenario, entries });
    }
    Ok(Export {
        format: corpus::FORMAT,
        positions: corpus::all(),
        rulings,
    })
}
