//! The latency of small calls, idle and beside another caller's large batches, in alternate rounds.

use std::time::Instant;

use arbiter_service::v1::rules_service_client::RulesServiceClient;
use arbiter_service::v1::*;
use tokio::runtime::Builder;
use tokio_util::sync::CancellationToken;
use tonic::transport::{Channel, Endpoint};

use crate::positions::{Sample, samples};
use crate::server::Server;
use crate::{quantile, report};

const METHODS: [&str; 3] = ["`GameStatus`", "`ConvertNotation`", "a batch of one"];

#[derive(clap::Args)]
pub struct Args {
    #[arg(long, default_value_t = 7)]
    rounds: usize,
    /// Calls of each method in each half of a round
    #[arg(long, default_value_t = 1000)]
    calls: usize,
}

pub async fn measure(server: &Server, args: &Args) -> anyhow::Result<()> {
    let samples = samples();
    let mut rules = RulesServiceClient::new(server.endpoint.connect().await?);
    let mut rows = METHODS.map(|_| Vec::new());
    for _ in 0..args.rounds {
        server.until_in_use("max-buffered-bytes", 0).await?;
        let idle = p99s(&mut rules, samples, args.calls).await?;

        // The other caller has a thread of its own, so that its decoding delays no timed call.
        let (endpoint, stop) = (server.endpoint.clone(), CancellationToken::new());
        let load = stop
            .clone()
            .run_until_cancelled_owned(send_batches(endpoint, samples));
        let other = std::thread::spawn(move || {
            let runtime = Builder::new_current_thread().enable_all().build()?;
            runtime.block_on(load).unwrap_or(Ok(()))
        });
        while server.metric("arbiter_calls_in_progress ")? == 0 && !other.is_finished() {}
        let busy = p99s(&mut rules, samples, args.calls).await?;
        stop.cancel();
        other.join().expect("the other caller does not panic")?;

        for ((row, idle), busy) in rows.iter_mut().zip(idle).zip(busy) {
            row.push(busy / idle);
        }
    }
    for (method, row) in METHODS.into_iter().zip(rows) {
        let what = format!("The p99 of {method} beside large batches, against idle");
        report(&what, "×", &row, None)?;
    }
    Ok(())
}

/// Sends batches of 5,000 positions, with `detail` and both engines, one after another.
async fn send_batches(endpoint: Endpoint, samples: &[Sample]) -> anyhow::Result<()> {
    let rules = RulesServiceClient::new(endpoint.connect().await?);
    let mut rules = rules.max_decoding_message_size(usize::MAX);
    let slow = |sample: &Sample| LegalMovesRequest {
        detail: true,
        engine: Engine::Both.into(),
        ..sample.request.clone()
    };
    loop {
        let requests = samples.iter().cycle().take(5000).map(slow).collect();
        rules
            .batch_legal_moves(BatchLegalMovesRequest { requests })
            .await?;
    }
}

/// In milliseconds, for each of the methods.
async fn p99s(
    rules: &mut RulesServiceClient<Channel>,
    samples: &[Sample],
    calls: usize,
) -> anyhow::Result<[f64; 3]> {
    let mut times = METHODS.map(|_| Vec::new());
    for sample in samples.iter().cycle().take(calls) {
        let status = GameStatusRequest {
            moves: sample.moves.clone(),
            ..Default::default()
        };
        let conversion = ConvertNotationRequest {
            moves: sample.moves.clone(),
            ..Default::default()
        };
        let requests = vec![sample.request.clone()];
        let mut start = Instant::now();
        let mut lap = |method: usize| {
            times[method].push(start.elapsed().as_secs_f64() * 1e3);
            start = Instant::now();
        };
        let status = rules.game_status(status).await?.into_inner();
        lap(0);
        let converted = rules.convert_notation(conversion).await?.into_inner();
        lap(1);
        rules
            .batch_legal_moves(BatchLegalMovesRequest { requests })
            .await?;
        lap(2);
        anyhow::ensure!(
            [status.fen, converted.fen] == [&*sample.expected.fen; 2],
            "a wrong FEN"
        );
    }
    Ok(times.map(|mut times| quantile(&mut times, 0.99)))
}
