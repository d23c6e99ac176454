//! Measures `arbiter serve` under load, on Linux. It starts a server of its own on loopback.
//! `python3 -m benchmarks.run service` builds and runs it.

mod fairness;
mod latency;
mod memory;
mod positions;
mod rate;
mod server;
mod soak;

use std::io::{self, Write};
use std::path::PathBuf;

use clap::Parser;

use crate::server::Server;

#[derive(Parser)]
struct Cli {
    /// The `arbiter` binary
    arbiter: PathBuf,
    #[command(subcommand)]
    measurement: Measurement,
    /// Further options of `arbiter serve`
    #[arg(last = true, global = true)]
    options: Vec<String>,
}

#[derive(clap::Subcommand)]
enum Measurement {
    /// The rate of unary LegalMoves against that of health checks
    Rate(rate::Args),
    /// The latency of LegalMoves with every heavy slot busy, against an idle server
    Latency(latency::Args),
    /// The latency of small calls beside a large batch, against an idle server
    Fairness(fairness::Args),
    /// The server's peak memory with many large batches queued
    Memory(memory::Args),
    /// Mixed good and bad requests over many connections, with every answer checked
    Soak(soak::Args),
}

// One thread, which leaves the server a core even on a small machine.
#[tokio::main(flavor = "current_thread")]
async fn main() -> anyhow::Result<()> {
    let cli = Cli::parse();
    let server = Server::start(&cli.arbiter, &cli.options)?;
    match cli.measurement {
        Measurement::Rate(args) => rate::measure(&server, &args).await,
        Measurement::Latency(args) => latency::measure(&server, &args).await,
        Measurement::Fairness(args) => fairness::measure(&server, &args).await,
        Measurement::Memory(args) => memory::measure(&server, &args).await,
        Measurement::Soak(args) => soak::run(&server, &args).await,
    }
}

/// The value below which this share of the samples lies.
fn quantile(samples: &mut [f64], share: f64) -> f64 {
    samples.sort_by(f64::total_cmp);
    samples[((samples.len() - 1) as f64 * share).round() as usize]
}

/// Prints a figure as `benchmarks/figure.py` reads it.
fn report(what: &str, unit: &str, samples: &[f64], least: Option<f64>) -> io::Result<()> {
    let figure =
        serde_json::json!({"what": what, "unit": unit, "samples": samples, "least": least});
    writeln!(io::stdout(), "{figure}")
}
