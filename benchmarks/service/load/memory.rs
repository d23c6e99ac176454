//! The server's peak memory while many batches of long games wait.

use arbiter_service::v1::rules_service_client::RulesServiceClient;
use arbiter_service::v1::*;
use prost::Message;
use tokio::task::JoinSet;
use tonic::Code;

use crate::positions::samples;
use crate::report;
use crate::server::Server;

#[derive(clap::Args)]
pub struct Args {
    /// Batches of about 3.7 MB, sent at once
    #[arg(long, default_value_t = 120)]
    batches: usize,
}

pub async fn measure(server: &Server, args: &Args) -> anyhow::Result<()> {
    let games = samples().iter().filter(|sample| sample.moves.len() > 22);
    let slow = games.cycle().take(10_000).map(|sample| LegalMovesRequest {
        moves: sample.moves.clone(),
        engine: Engine::Both.into(),
        ..Default::default()
    });
    let batch = BatchLegalMovesRequest {
        requests: slow.collect(),
    };
    let wire = (args.batches * batch.encoded_len()) as f64 / 1e6;
    let mut calls = JoinSet::new();
    for _ in 0..args.batches {
        let (mut rules, batch) = (
            RulesServiceClient::new(server.endpoint.connect_lazy()),
            batch.clone(),
        );
        calls.spawn(async move { rules.batch_legal_moves(batch).await.map(drop) });
    }
    for status in calls.join_all().await.into_iter().filter_map(Result::err) {
        anyhow::ensure!(status.code() == Code::ResourceExhausted, "{status}");
    }
    let what = format!(
        "Peak memory with {} batches, {wire:.0} MB in all, sent at once",
        args.batches
    );
    Ok(report(&what, "MB", &[server.peak_megabytes()?], None)?)
}
