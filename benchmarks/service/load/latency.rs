//! The latency of one caller's `LegalMoves`, idle and under perft, in alternate rounds.

use std::time::Instant;

use arbiter_service::v1::PerftRequest;
use arbiter_service::v1::rules_service_client::RulesServiceClient;

use crate::positions::samples;
use crate::server::Server;
use crate::{quantile, report};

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
    let (mut idle_p99s, mut ratios) = (Vec::new(), Vec::new());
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

        let idle_p99 = quantile(&mut idle, 0.99);
        ratios.push(quantile(&mut busy, 0.99) / idle_p99);
        idle_p99s.push(idle_p99);
    }
    report(
        "The p99 latency of one caller's `LegalMoves`",
        "µs",
        &idle_p99s,
        None,
    )?;
    let what = format!("… with all {slots} heavy slots in perft, against idle");
    Ok(report(&what, "×", &ratios, None)?)
}
