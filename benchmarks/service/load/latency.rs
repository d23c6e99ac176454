//! The latency of one caller's `LegalMoves`, idle and under perft, in alternate rounds.

use std::io::{Write, stdout};
use std::time::Instant;

use arbiter_service::v1::PerftRequest;
use arbiter_service::v1::rules_service_client::RulesServiceClient;

use crate::positions::samples;
use crate::server::Server;
use crate::{quantile, spread};

/// The deepest count from the start that the default limit allows. It outlasts a round.
const DEPTH: u32 = 8;
const HEAVY: &str = "max-heavy-calls";

#[derive(clap::Args)]
pub struct Args {
    #[arg(long, default_value_t = 11)]
    rounds: usize,
    /// Calls in each half of a round
    #[arg(long, default_value_t = 5000)]
    calls: usize,
}

pub async fn measure(server: &Server, args: &Args) -> anyhow::Result<()> {
    let samples = samples();
    let slots = server.metric(&format!("arbiter_limit_capacity{{limit=\"{HEAVY}\"}}"))?;
    let mut counter = RulesServiceClient::new(server.endpoint.connect().await?);
    let mut rules = RulesServiceClient::new(server.endpoint.connect().await?);
    let mut time_calls = async || {
        let mut microseconds = Vec::with_capacity(args.calls);
        for sample in samples.iter().cycle().take(args.calls) {
            let start = Instant::now();
            let answer = rules.legal_moves(sample.request.clone()).await?;
            microseconds.push(start.elapsed().as_secs_f64() * 1e6);
            sample.verify(answer.get_ref())?;
        }
        anyhow::Ok(microseconds)
    };

    let _warm_up = time_calls().await?;
    let (mut all_idle, mut all_busy, mut ratios) = (Vec::new(), Vec::new(), Vec::new());
    for _ in 0..args.rounds {
        server.until_in_use(HEAVY, 0).await?;
        let mut idle = time_calls().await?;

        let mut counts = Vec::new();
        for _ in 0..slots {
            let request = PerftRequest {
                depth: DEPTH,
                ..Default::default()
            };
            counts.push(counter.perft(request).await?);
        }
        let mut busy = time_calls().await?;
        // This fails if a count has ended, so that its slot was not busy throughout.
        server.until_in_use(HEAVY, slots).await?;

        ratios.push(quantile(&mut busy, 0.99) / quantile(&mut idle, 0.99));
        all_idle.extend(idle);
        all_busy.extend(busy);
    }
    for (label, mut times) in [
        ("idle".to_owned(), all_idle),
        (format!("{slots} perfts"), all_busy),
    ] {
        let [p50, p99, p999] = [0.5, 0.99, 0.999].map(|share| quantile(&mut times, share));
        writeln!(
            stdout(),
            "{label:9} p50 {p50:.0} µs, p99 {p99:.0} µs, p99.9 {p999:.0} µs"
        )?;
    }
    writeln!(stdout(), "ratio of p99s {}", spread(&mut ratios))?;
    Ok(())
}
