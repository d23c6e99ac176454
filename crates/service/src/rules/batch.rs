//! `BatchLegalMoves`, shared among the cores.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use futures_util::future::try_join_all;
use prost::Message;

use super::legal_moves;
use crate::fault::Fault;
use crate::limits::Limit;
use crate::v1;
use crate::v1::legal_moves_result::Result::{Answer, Error};
use crate::work::{StopFlag, Workers};

/// Fewer requests than these are not worth another thread.
const MIN_PART: usize = 250;

struct MovesBatch {
    requests: Vec<v1::LegalMovesRequest>,
    workers: Arc<Workers>,
    answer_bytes: AtomicUsize,
}

pub(super) async fn answer(
    requests: Vec<v1::LegalMovesRequest>,
    workers: &Arc<Workers>,
) -> Result<v1::BatchLegalMovesResponse, Fault> {
    let size = requests.len();
    let checked = workers
        .limits
        .require(Limit::BatchSize, size as u64, "requests");
    checked.map_err(|fault| fault.in_field("requests"))?;
    let batch = Arc::new(MovesBatch {
        requests,
        workers: Arc::clone(workers),
        answer_bytes: AtomicUsize::new(0),
    });

    // Dropping this, as a cancelled call or a failed part does, stops every part.
    let part = size.div_ceil(workers.cores).max(MIN_PART);
    let parts = try_join_all((0..size).step_by(part).map(|start| {
        let batch = Arc::clone(&batch);
        workers.brief(move |stop| batch.answer_part(start, part, stop))
    }));
    let results = parts.await?.into_iter().flatten().collect();
    Ok(v1::BatchLegalMovesResponse { results })
}

impl MovesBatch {
    fn answer_part(
        &self,
        start: usize,
        count: usize,
        stop: &StopFlag,
    ) -> Result<Vec<v1::LegalMovesResult>, Fault> {
        let limits = &self.workers.limits;
        let answer_one = |request| {
            stop.check()?;
            let answer = legal_moves::answer(request, limits);
            let result = v1::LegalMovesResult {
                result: Some(answer.map_or_else(|fault| Error(fault.into()), Answer)),
            };
            let bytes = result.encoded_len();
            let before = self.answer_bytes.fetch_add(bytes, Ordering::Relaxed);
            limits.require_room_for_answer(before + bytes)?;
            Ok(result)
        };
        self.requests[start..]
            .iter()
            .take(count)
            .map(answer_one)
            .collect()
    }
}
