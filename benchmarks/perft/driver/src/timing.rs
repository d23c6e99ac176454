//! Timing rivals in turn, so that a change in the machine's load falls on all alike.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, ensure};
use cpu_time::ProcessTime;

/// One timed run.
#[derive(Clone, Copy)]
pub struct Sample {
    /// How many nodes or moves it found.
    pub result: u128,
    pub seconds: f64,
}

impl Sample {
    pub fn millions_a_second(self) -> f64 {
        self.result as f64 / self.seconds / 1e6
    }
}

pub type Job<'a> = Box<dyn Fn() -> anyhow::Result<Sample> + 'a>;

pub fn by_cpu_time<'a>(work: impl Fn() -> anyhow::Result<u128> + 'a) -> Job<'a> {
    Box::new(move || {
        let start = ProcessTime::now();
        let result = work()?;
        let seconds = start.elapsed().as_secs_f64();
        Ok(Sample { result, seconds })
    })
}

/// Runs the job on every build of the peer, which times itself, and keeps the fastest.
pub fn on_peers<'a>(peers: &'a [impl AsRef<Path>], arguments: Vec<String>) -> Job<'a> {
    Box::new(move || {
        let samples = peers.iter().map(|peer| run_peer(peer.as_ref(), &arguments));
        let samples = samples.collect::<anyhow::Result<Vec<_>>>()?;
        samples
            .into_iter()
            .min_by(|one, other| one.seconds.total_cmp(&other.seconds))
            .context("no --peer was given")
    })
}

fn run_peer(peer: &Path, arguments: &[String]) -> anyhow::Result<Sample> {
    let output = Command::new(peer).args(arguments).output();
    let output = output.with_context(|| format!("cannot run {}", peer.display()))?;
    ensure!(
        output.status.success(),
        "the peer failed: {}",
        String::from_utf8_lossy(&output.stderr)
    );
    let text = String::from_utf8(output.stdout)?;
    let (result, seconds) = text
        .trim()
        .split_once(' ')
        .context("the peer gave no time")?;
    Ok(Sample {
        result: result.parse()?,
        seconds: seconds.parse()?,
    })
}

/// For each round, a sample of each job.
pub fn race(rounds: u32, jobs: &[Job<'_>]) -> anyhow::Result<Vec<Vec<Sample>>> {
    let round = |_| jobs.iter().map(|job| job()).collect();
    (0..rounds).map(round).collect()
}

/// [`race`], for jobs that must all find the same number.
pub fn race_to_agree(rounds: u32, jobs: &[Job<'_>]) -> anyhow::Result<Vec<Vec<Sample>>> {
    let samples = race(rounds, jobs)?;
    let results: Vec<_> = samples.iter().flatten().map(|it| it.result).collect();
    ensure!(
        results.iter().all(|&result| result == results[0]),
        "the results differ: {results:?}"
    );
    Ok(samples)
}

/// One job's speed against another's, in each round.
pub fn ratios(rounds: &[Vec<Sample>], job: usize, rival: usize) -> Vec<f64> {
    let ratio =
        |round: &Vec<Sample>| round[job].millions_a_second() / round[rival].millions_a_second();
    rounds.iter().map(ratio).collect()
}

/// For each round, the geometric mean of the [`ratios`] in several races.
pub fn mean_ratios(races: &[Vec<Vec<Sample>>], job: usize, rival: usize) -> Vec<f64> {
    let table: Vec<_> = races.iter().map(|race| ratios(race, job, rival)).collect();
    let mean = |round: usize| {
        let product: f64 = table.iter().map(|ratios| ratios[round]).product();
        product.powf(1.0 / table.len() as f64)
    };
    (0..table[0].len()).map(mean).collect()
}
