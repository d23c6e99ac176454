//! Unary `LegalMoves` against the same server's health check, in alternate rounds.

use std::time::Instant;

use arbiter_service::v1::rules_service_client::RulesServiceClient;
use tokio::task::JoinSet;
use tonic::transport::Channel;
use tonic_health::pb::HealthCheckRequest;
use tonic_health::pb::health_client::HealthClient;

use crate::positions::{Sample, samples};
use crate::report;
use crate::server::Server;

#[derive(clap::Args)]
pub struct Args {
    #[arg(long, default_value_t = 15)]
    rounds: usize,
    /// Calls of each method in a round
    #[arg(long, default_value_t = 20_000)]
    calls: usize,
    #[arg(long, default_value_t = 4)]
    connections: usize,
    /// Calls in progress at once, over all connections
    #[arg(long, default_value_t = 32)]
    callers: usize,
}

#[derive(Clone, Copy)]
enum Method {
    Health,
    LegalMoves,
}

pub async fn measure(server: &Server, args: &Args) -> anyhow::Result<()> {
    let samples = samples();
    let channels: Vec<_> = (0..args.connections)
        .map(|_| server.endpoint.connect_lazy())
        .collect();
    let calls_each = args.calls.div_ceil(args.callers);
    let calls = (calls_each * args.callers) as f64;
    let round = async |method| {
        let (start, cpu_before) = (Instant::now(), server.cpu_time()?);
        let mut callers = JoinSet::new();
        for (caller, channel) in channels.iter().cycle().take(args.callers).enumerate() {
            let own = samples
                .iter()
                .cycle()
                .skip(caller * calls_each)
                .take(calls_each);
            callers.spawn(call(method, channel.clone(), own));
        }
        callers
            .join_all()
            .await
            .into_iter()
            .collect::<anyhow::Result<()>>()?;
        let rate = calls / start.elapsed().as_secs_f64();
        let cpu_microseconds = (server.cpu_time()? - cpu_before).as_secs_f64() / calls * 1e6;
        anyhow::Ok((rate, cpu_microseconds))
    };

    let _warm_up = round(Method::LegalMoves).await?;
    let mut rows = [
        ("Unary `LegalMoves`", "a second", None),
        ("… against health checks", "×", Some(0.8)),
        ("The server's processor time for one", "µs", None),
        ("… and for a health check", "µs", None),
    ]
    .map(|heading| (heading, Vec::new()));
    for _ in 0..args.rounds {
        let (health, moves) = (
            round(Method::Health).await?,
            round(Method::LegalMoves).await?,
        );
        let figures = [moves.0, moves.0 / health.0, moves.1, health.1];
        for ((_, row), figure) in rows.iter_mut().zip(figures) {
            row.push(figure);
        }
    }
    for ((what, unit, least), row) in rows {
        report(what, unit, &row, least)?;
    }
    Ok(())
}

async fn call(
    method: Method,
    channel: Channel,
    samples: impl Iterator<Item = &'static Sample>,
) -> anyhow::Result<()> {
    let mut health = HealthClient::new(channel.clone());
    let mut rules = RulesServiceClient::new(channel);
    for sample in samples {
        match method {
            Method::Health => drop(health.check(HealthCheckRequest::default()).await?),
            Method::LegalMoves => {
                sample.verify(rules.legal_moves(sample.request.clone()).await?.get_ref())?;
            }
        }
    }
    Ok(())
}
