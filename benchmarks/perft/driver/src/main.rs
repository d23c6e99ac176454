//! Measures Arbiter's perft against a peer's. `run.sh` builds the peer and starts this.

mod timing;

use std::hint::black_box;
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::atomic::AtomicBool;

use anyhow::Context;
use arbiter_bitboard::perft::{Counter, InstructionSet, Method, Options};
use arbiter_bitboard::{MoveList, Position};
use arbiter_types::{Rules, Setup, Variant};
use clap::{Parser, ValueEnum};
use timing::{Job, Sample, by_cpu_time, mean_ratios, on_peers, race, race_to_agree, ratios};

/// The six standard perft positions, at depths that give each about 10^8 leaves.
fn standard() -> impl Iterator<Item = (u32, &'static str)> {
    include_str!("../../standard.txt").lines().map(|line| {
        let (depth, fen) = line.split_once(' ').expect("a depth and a FEN");
        (depth.parse().expect("a depth"), fen)
    })
}

#[derive(Clone, Copy, ValueEnum)]
enum Part {
    /// One thread and no table, against the peer
    Speed,
    /// Chess960 start positions against the standard one
    Chess960,
    /// Parsing a FEN and listing its moves, against the peer
    Fen,
    /// Each instruction set against the portable one
    Sets,
    /// Depth 8 with tables of several sizes
    Table,
}

#[derive(Parser)]
struct Benchmark {
    #[arg(default_values = ["speed", "sets", "chess960", "table", "fen"])]
    parts: Vec<Part>,
    /// A build of perft-peer; with several, the fastest counts each time
    #[arg(long)]
    peer: Vec<PathBuf>,
    /// How often to run each job
    #[arg(long, default_value_t = 5, value_parser = clap::value_parser!(u32).range(1..))]
    rounds: u32,
    /// portable, popcnt, sse4, avx2, avx512 or neon [default: the best supported]
    #[arg(long, value_parser = instruction_set)]
    instructions: Option<InstructionSet>,
}

fn instruction_set(name: &str) -> anyhow::Result<InstructionSet> {
    InstructionSet::supported()
        .find(|set| set.to_string() == name)
        .context("this processor has no such instruction set")
}

fn main() -> anyhow::Result<()> {
    let benchmark = Benchmark::parse();
    for part in &benchmark.parts {
        match part {
            Part::Speed => benchmark.speed()?,
            Part::Chess960 => benchmark.chess960()?,
            Part::Fen => benchmark.fen()?,
            Part::Sets => benchmark.sets()?,
            Part::Table => benchmark.table()?,
        }
    }
    Ok(())
}

/// Prints a figure as `benchmarks/figure.py` reads it.
fn report(what: &str, unit: &str, samples: &[f64], least: Option<f64>) -> io::Result<()> {
    let figure =
        serde_json::json!({"what": what, "unit": unit, "samples": samples, "least": least});
    writeln!(io::stdout(), "{figure}")
}

fn count(setup: Setup, depth: u32, options: Options) -> Job<'static> {
    by_cpu_time(move || {
        let position = Position::from_setup(&setup)?;
        let divide =
            Counter::new(options).divide(&position, depth, &AtomicBool::new(false), |_| {})?;
        Ok(divide.iter().map(|(_, nodes)| nodes).sum())
    })
}

fn each(rounds: &[Vec<Sample>], figure: impl Fn(&[Sample]) -> f64) -> Vec<f64> {
    rounds.iter().map(|round| figure(round)).collect()
}

impl Benchmark {
    fn options(&self) -> Options {
        Options::default().instructions(self.instructions.unwrap_or_else(InstructionSet::best))
    }

    fn speed(&self) -> anyhow::Result<()> {
        let mut races = Vec::new();
        for (depth, fen) in standard() {
            let setup = fen.parse()?;
            let ours = |method| count(setup, depth, self.options().method(method));
            let arguments = vec!["perft".into(), depth.to_string(), fen.into()];
            let peer = on_peers(&self.peer, arguments);
            let jobs = [peer, ours(Method::Shortcut), ours(Method::Plain)];
            races.push(race_to_agree(self.rounds, &jobs)?);
        }
        for (job, method) in [(1, "The default"), (2, "`--plain`")] {
            let what = format!("{method} against cozy-chess, geometric mean");
            report(&what, "×", &mean_ratios(&races, job, 0), None)?;
            for (number, race) in (1..).zip(&races) {
                let speeds = each(race, |round| round[job].millions_a_second());
                let what = format!("… leaves of position {number}");
                report(&what, "million a second", &speeds, None)?;
            }
        }
        Ok(())
    }

    fn sets(&self) -> anyhow::Result<()> {
        let sets: Vec<_> = InstructionSet::supported().collect();
        let portable = sets.iter().position(|set| set.to_string() == "portable");
        let portable = portable.context("every processor has the portable set")?;
        let mut races = Vec::new();
        for (depth, fen) in standard() {
            let setup = fen.parse()?;
            let job = |&set| count(setup, depth, Options::default().instructions(set));
            let jobs: Vec<_> = sets.iter().map(job).collect();
            races.push(race_to_agree(self.rounds, &jobs)?);
        }
        for (job, set) in sets.iter().enumerate().filter(|&(job, _)| job != portable) {
            let what = format!("The default with `{set}` against `portable`, geometric mean");
            let least = (set.to_string() != "popcnt").then_some(1.3);
            report(&what, "×", &mean_ratios(&races, job, portable), least)?;
        }
        Ok(())
    }

    /// A short count of every start picks the ones to time properly.
    fn chess960(&self) -> anyhow::Result<()> {
        const SUSPECTS: usize = 12;
        let starts: Vec<_> = (0..).map_while(Setup::chess960).collect();
        for (name, method) in [
            ("the default", Method::Shortcut),
            ("`--plain`", Method::Plain),
        ] {
            let job = |setup, depth| count(setup, depth, self.options().method(method));
            let jobs: Vec<_> = starts.iter().map(|&start| job(start, 5)).collect();
            let screen = race(2, &jobs)?;
            let best = |number: usize| {
                let speeds = screen.iter().map(|round| round[number].millions_a_second());
                speeds.fold(0.0, f64::max)
            };
            let mut numbers: Vec<usize> = (0..starts.len()).collect();
            numbers.sort_by(|&one, &other| best(one).total_cmp(&best(other)));

            let against_standard = |number: usize| {
                let jobs = [job(starts[number], 6), job(Setup::standard(), 6)];
                anyhow::Ok((number, ratios(&race(self.rounds, &jobs)?, 0, 1)))
            };
            let (_, middle) = against_standard(numbers[starts.len() / 2])?;
            let what = format!("The median Chess960 start against the standard one, {name}");
            report(&what, "×", &middle, None)?;

            let suspects = numbers[..SUSPECTS].iter().copied().map(against_standard);
            let sum = |(_, ratios): &(usize, Vec<f64>)| ratios.iter().sum::<f64>();
            let (number, slowest) = (suspects.collect::<anyhow::Result<Vec<_>>>()?.into_iter())
                .min_by(|one, other| sum(one).total_cmp(&sum(other)))
                .context("there are no starts")?;
            report(
                &format!("… the slowest, number {number}"),
                "×",
                &slowest,
                Some(0.85),
            )?;
        }
        Ok(())
    }

    fn fen(&self) -> anyhow::Result<()> {
        const PASSES: usize = 1000;
        let mut fens = Vec::new();
        for (_, fen) in standard() {
            let position = Position::from_setup(&fen.parse()?)?;
            let moves = position.move_list();
            fens.extend(
                moves
                    .iter()
                    .map(|&legal| position.after(legal).fen(Variant::Standard)),
            );
        }
        let ours = by_cpu_time(|| {
            let (mut list, mut listed) = (MoveList::default(), 0);
            for fen in (0..PASSES).flat_map(|_| &fens) {
                Position::from_setup(&black_box(fen).parse()?)?.fill_move_list(&mut list);
                listed += black_box(&list).len() as u128;
            }
            Ok(listed)
        });
        let arguments = [vec!["list".into(), PASSES.to_string()], fens.clone()].concat();
        let rounds = race_to_agree(self.rounds, &[ours, on_peers(&self.peer, arguments)])?;
        let what = "Parsing a FEN and listing its moves, against cozy-chess";
        Ok(report(what, "×", &ratios(&rounds, 0, 1), None)?)
    }

    fn table(&self) -> anyhow::Result<()> {
        const MEGABYTES: [usize; 2] = [16, 256];
        let job = |size| count(Setup::standard(), 8, self.options().hash_megabytes(size));
        let rounds = race_to_agree(self.rounds, &MEGABYTES.map(job))?;
        for (job, size) in MEGABYTES.into_iter().enumerate() {
            let what = format!("Depth 8 from the start, with a table of {size} MB");
            report(&what, "s", &each(&rounds, |round| round[job].seconds), None)?;
        }
        Ok(())
    }
}
