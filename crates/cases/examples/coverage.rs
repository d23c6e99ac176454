//! Measures the generators: their speed, and how soon they reach each rule situation.
//!
//! `cargo run --release -p arbiter-cases --example coverage -- [CASES] [SEED] [initial]`

use std::error::Error;
use std::io::{self, Write};
use std::time::Instant;

use arbiter_cases::generate::{Cases, Origin, Plan, Variants};

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    let count: usize = arguments.next().map_or(Ok(20_000), |text| text.parse())?;
    let mut plan = Plan::new(arguments.next().map_or(Ok(0), |text| text.parse())?);
    plan.variants = Variants::Both;
    if arguments.next().is_some_and(|word| word == "initial") {
        plan.origin = Origin::InitialPosition;
    }

    let mut cases = Cases::new(&plan);
    let start = Instant::now();
    let lengths = cases
        .by_ref()
        .take(count)
        .map(|drawn| drawn.case.moves.len());
    let plies: usize = lengths.sum();
    let seconds = start.elapsed().as_secs_f64();

    let mut out = io::stdout().lock();
    let mut counts: Vec<_> = cases.coverage().iter().collect();
    counts.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    for (situation, count) in &counts {
        writeln!(out, "{count:>9} {}", situation.name())?;
    }
    writeln!(
        out,
        "{} of {} situations in {count} cases, of {:.1} plies on average, at {:.0} a second",
        cases.coverage().reached(),
        counts.len(),
        plies as f64 / count as f64,
        count as f64 / seconds,
    )?;
    Ok(())
}
