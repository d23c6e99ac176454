//! `BatchLegalMoves`, shared among the cores and with other callers.
//!
//! Decoded, a batch takes ten times its bytes on the wire, and so does its answer. So both stay
//! encoded, and only the item in hand is not.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use bytes::{Buf, BufMut, Bytes};
use futures_util::future::try_join_all;
use prost::encoding::{DecodeContext, WireType, message, skip_field};
use prost::{DecodeError, Message};
use tokio::sync::OnceCell;

use super::legal_moves::{self, Listing};
use crate::fault::{Fault, Reason};
use crate::limits::Limit;
use crate::v1;
use crate::work::{BRIEF_PLIES, Held, Slot, Workers};

/// How long a batch works before other batches have a turn.
const TURN: Duration = Duration::from_millis(2);

/// How many requests a thread takes at a time.
const RUN: usize = 4;

/// A batch of no more requests than these starts as brief work, if it is short in bytes too.
const FEW: usize = 16;
const FEW_BYTES: usize = "e2e4  ".len() * BRIEF_PLIES;

/// An answer grows past this only while its batch has one of a few slots, so that large batches
/// finish one after another, and do not all hold half an answer.
const LARGE_ANSWER_BYTES: usize = 1024 * 1024;

/// The number of the one field of both messages.
const ITEMS: u32 = 1;

/// A `BatchLegalMovesRequest` whose requests are still encoded.
#[derive(Message)]
pub(crate) struct EncodedBatch {
    #[prost(bytes = "bytes", repeated, tag = "1")]
    requests: Vec<Bytes>,
}

/// A `LegalMovesResult`, which has one of these.
#[derive(Message)]
struct Item {
    #[prost(message, optional, tag = "1")]
    answer: Option<Listing>,
    #[prost(message, optional, tag = "2")]
    error: Option<v1::Error>,
}

/// A `BatchLegalMovesResponse`, as runs of its encoded results.
pub(crate) struct EncodedResults(Vec<Run>);

/// The results from one place in the batch on.
struct Run {
    start: usize,
    bytes: Vec<u8>,
    _held: Held,
}

struct MovesBatch {
    requests: Vec<Bytes>,
    workers: Arc<Workers>,
    /// The first request that no thread has taken.
    next: AtomicUsize,
    answer_bytes: AtomicUsize,
    large_slot: OnceCell<Slot>,
}

pub(super) async fn answer(
    EncodedBatch { requests }: EncodedBatch,
    workers: &Arc<Workers>,
) -> Result<EncodedResults, Fault> {
    let size = requests.len();
    let checked = (workers.limits).require(Limit::BatchSize, size as u64, "requests");
    checked.map_err(|fault| fault.in_field("requests"))?;
    let _list = (workers.memory).reserve((requests.capacity() * size_of::<Bytes>()) as u64)?;
    let is_small = size <= FEW && requests.iter().map(Bytes::len).sum::<usize>() <= FEW_BYTES;
    let batch = Arc::new(MovesBatch {
        requests,
        workers: Arc::clone(workers),
        next: AtomicUsize::new(0),
        answer_bytes: AtomicUsize::new(0),
        large_slot: OnceCell::new(),
    });

    let mut runs = Vec::new();
    if is_small {
        let batch = Arc::clone(&batch);
        runs = workers.brief(move |_| batch.take_turn()).await?;
    }
    // Dropping this, as a cancelled call or a failed turn does, stops every thread.
    let threads = workers.cores.min(size.div_ceil(FEW));
    let rest = try_join_all((0..threads).map(|_| batch.take_turns())).await?;
    runs.extend(rest.into_iter().flatten());
    runs.sort_unstable_by_key(|run| run.start);
    Ok(EncodedResults(runs))
}

impl MovesBatch {
    async fn take_turns(self: &Arc<Self>) -> Result<Vec<Run>, Fault> {
        let mut runs = Vec::new();
        while self.next.load(Relaxed) < self.requests.len() {
            if self.answer_bytes.load(Relaxed) > LARGE_ANSWER_BYTES {
                let take = || self.workers.large_batches.take();
                self.large_slot.get_or_init(take).await;
            }
            let batch = Arc::clone(self);
            runs.extend(self.workers.bulk(move |_| batch.take_turn()).await?);
        }
        Ok(runs)
    }

    /// Answers requests until the turn is over, or none is left.
    fn take_turn(&self) -> Result<Vec<Run>, Fault> {
        let (began, limits) = (Instant::now(), &self.workers.limits);
        let (mut runs, mut encoded) = (Vec::new(), Vec::new());
        while began.elapsed() < TURN {
            let start = self.next.fetch_add(RUN, Relaxed);
            let Some(requests) = self.requests.get(start..).filter(|rest| !rest.is_empty()) else {
                break;
            };
            encoded.clear();
            for request in requests.iter().take(RUN) {
                let request = v1::LegalMovesRequest::decode(&request[..])
                    .map_err(|error| Fault::new(Reason::MalformedMessage, error))?;
                let (answer, error) = match legal_moves::answer(&request, limits) {
                    Ok(listing) => (Some(listing), None),
                    Err(fault) => (None, Some(fault.into())),
                };
                message::encode(ITEMS, &Item { answer, error }, &mut encoded);
            }
            let before = self.answer_bytes.fetch_add(encoded.len(), Relaxed);
            limits.require_room_for_answer(before + encoded.len())?;
            runs.push(Run {
                _held: (self.workers.memory).reserve((encoded.len() + size_of::<Run>()) as u64)?,
                bytes: encoded.clone(),
                start,
            });
        }
        Ok(runs)
    }
}

impl Message for EncodedResults {
    fn encode_raw(&self, buffer: &mut impl BufMut) {
        self.0.iter().for_each(|run| buffer.put_slice(&run.bytes));
    }

    fn encoded_len(&self) -> usize {
        self.0.iter().map(|run| run.bytes.len()).sum()
    }

    /// The server never reads one.
    fn merge_field(
        &mut self,
        tag: u32,
        wire_type: WireType,
        buffer: &mut impl Buf,
        context: DecodeContext,
    ) -> Result<(), DecodeError> {
        skip_field(wire_type, tag, buffer, context)
    }

    fn clear(&mut self) {
        self.0.clear();
    }
}
