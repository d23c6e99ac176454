//! How to run a night.

use std::num::NonZeroUsize;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::thread;
use std::time::Duration;

use crate::shard::Shard;

/// How to run a night, or one shard of it. Start from [`Night::lasting`] and set what differs.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Night {
    /// How long to replay and search. Finishing may take 30 seconds more, and then the wait for one
    /// answer or input. Pruning follows, for a tenth of this time or 30 seconds.
    pub time: Duration,
    /// How many targets to run at once; by default, one for each core.
    pub workers: NonZeroUsize,
    /// Which part of the night this is.
    pub shard: Shard,
    /// Runs that give the same name belong to the same night. Without one, a run starts a new
    /// night, unless it is a shard that a night begun in the last twelve hours still lacks.
    pub name: Option<String>,
    /// Decides the seeds, together with the night's number and the shard. By default it is random.
    pub seed: Option<u64>,
    /// Ends the night early, with a report. The night also sets it if the store fails.
    pub stop: Arc<AtomicBool>,
}

impl Night {
    /// A whole night of this length.
    pub fn lasting(time: Duration) -> Self {
        Self {
            time,
            workers: thread::available_parallelism().unwrap_or(NonZeroUsize::MIN),
            shard: Shard::WHOLE,
            name: None,
            seed: None,
            stop: Arc::default(),
        }
    }
}
