//! A long run of mixed requests. A wrong answer, an unexpected error or a leaked slot fails it.

mod caller;

use std::collections::BTreeMap;
use std::io::{Write, stderr};

use anyhow::{Context, ensure};
use tokio::task::JoinSet;

use self::caller::{Caller, Kind};
use crate::positions::samples;
use crate::report;
use crate::server::Server;

/// Memory is read between stages, with the connections still open.
const STAGES: usize = 10;

#[derive(clap::Args)]
pub struct Args {
    #[arg(long, default_value_t = 1_000_000)]
    requests: usize,
    #[arg(long, default_value_t = 256)]
    connections: usize,
}

pub async fn run(server: &Server, args: &Args) -> anyhow::Result<()> {
    let samples = samples();
    let new_caller = |seed| Caller::new(server.endpoint.clone(), samples, seed as u64);
    let mut callers: Vec<Caller> = (0..args.connections).map(new_caller).collect();
    let each = args.requests.div_ceil(STAGES * args.connections);
    for stage in 1..=STAGES {
        let mut tasks = JoinSet::new();
        for mut caller in callers {
            tasks.spawn(async move {
                for _ in 0..each {
                    let kind = caller.draw_kind();
                    caller
                        .send(kind)
                        .await
                        .with_context(|| format!("{kind:?}"))?;
                }
                anyhow::Ok(caller)
            });
        }
        callers = tasks
            .join_all()
            .await
            .into_iter()
            .collect::<anyhow::Result<_>>()?;
        if [1, STAGES / 2, STAGES].contains(&stage) {
            let what = format!("Memory after {}% of the soak test", stage * 100 / STAGES);
            report(&what, "MB", &[server.resident_megabytes()?], None)?;
        }
    }

    for limit in [
        "max-heavy-calls",
        "max-checks",
        "max-streams",
        "max-buffered-bytes",
    ] {
        server.until_in_use(limit, 0).await?;
    }
    let mut totals: BTreeMap<Kind, (u64, u64)> = BTreeMap::new();
    for (kind, was_busy) in callers.into_iter().flat_map(Caller::into_history) {
        let (sent, busy) = totals.entry(kind).or_default();
        *sent += 1;
        *busy += u64::from(was_busy);
    }
    let the_one_that_asks = 1;
    server
        .until_in_use("max-connections", the_one_that_asks)
        .await?;
    ensure!(
        server.metric("arbiter_calls_in_progress ")? == 0,
        "a call never ended"
    );
    for (kind, (sent, busy)) in totals {
        writeln!(
            stderr(),
            "{:18} {sent:7}, {busy} refused as busy",
            format!("{kind:?}")
        )?;
    }
    Ok(())
}
