//! When to give up a job.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

/// A time, and a flag that may end the job sooner.
#[derive(Clone, Copy)]
pub struct Limit<'a> {
    pub end: Instant,
    pub stop: &'a AtomicBool,
}

impl<'a> Limit<'a> {
    /// Longer than any job, and short enough to add to an [`Instant`].
    pub const FOR_EVER: Duration = Duration::from_secs(100 * 365 * 86_400);

    pub fn after(time: Duration, stop: &'a AtomicBool) -> Self {
        let end = Instant::now() + time.min(Self::FOR_EVER);
        Self { end, stop }
    }

    pub fn ending_at(self, end: Instant) -> Self {
        Self { end, ..self }
    }

    pub fn is_stopped(self) -> bool {
        self.stop.load(Ordering::Relaxed)
    }

    pub fn is_reached(self) -> bool {
        self.is_stopped() || Instant::now() >= self.end
    }
}
