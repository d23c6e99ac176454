//! When to stop.
//!
//! New cases end at the run's *limit*: its time, and a little more for time that it lost. Each
//! later stage ends a fixed while after that, so the overrun has a bound.

use std::ops::RangeInclusive;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use crate::Options;

/// The interview, hangs and slow restarts are not charged to the run, so that they do not hide the
/// subject's faults. That may add twice the run's time, kept within these bounds.
const EXCUSABLE: RangeInclusive<Duration> = Duration::from_secs(5)..=Duration::from_secs(20);

/// How long past the limit a disagreement may be taken up, shrunk, and asked about at all.
const GRACE_TO_START: Duration = Duration::from_secs(3);
const GRACE_TO_SHRINK: Duration = Duration::from_secs(7);
const GRACE_TO_CONFIRM: Duration = Duration::from_secs(10);

pub(crate) struct Deadline {
    /// When the run's time began to count, once it has.
    start: Option<Instant>,
    time: Option<Duration>,
    /// How far the run may be extended, and when its named cases were done.
    longest: Option<Duration>,
    named_cases_done: Duration,
    excused: Duration,
    end: Option<Instant>,
    stop: Option<Arc<AtomicBool>>,
}

impl Deadline {
    pub fn new(options: &Options) -> Self {
        Self {
            start: None,
            time: options.time,
            longest: options.time_for_named_cases,
            named_cases_done: Duration::MAX,
            excused: Duration::ZERO,
            end: options.deadline,
            stop: options.stop.clone(),
        }
    }

    /// Starts counting the run's time, unless it has. All is excused until the interview is over.
    pub fn start(&mut self) {
        if self.start.is_none() {
            (self.start, self.excused) = (Some(Instant::now()), *EXCUSABLE.end());
        }
    }

    pub fn note_interview_over(&mut self) {
        self.excused = self.elapsed();
    }

    pub fn excuse(&mut self, time: Duration) {
        self.excused += time;
    }

    pub fn note_named_cases_done(&mut self) {
        self.named_cases_done = self.named_cases_done.min(self.elapsed());
    }

    pub fn is_timed(&self) -> bool {
        self.time.is_some()
    }

    pub fn is_interrupted(&self) -> bool {
        (self.stop.as_ref()).is_some_and(|stop| stop.load(Ordering::Relaxed))
    }

    pub fn bars_new_cases(&self) -> bool {
        self.has_passed(Duration::ZERO)
    }

    pub fn bars_new_inquiries(&self) -> bool {
        self.has_passed(GRACE_TO_START)
    }

    pub fn bars_shrinking(&self) -> bool {
        self.is_interrupted() || self.has_passed(GRACE_TO_SHRINK)
    }

    pub fn bars_requests(&self) -> bool {
        self.has_passed(GRACE_TO_CONFIRM)
    }

    /// The moment from which it [bars requests](Self::bars_requests).
    pub fn last_moment(&self) -> Option<Instant> {
        self.moment(GRACE_TO_CONFIRM)
    }

    fn elapsed(&self) -> Duration {
        self.start.map_or(Duration::ZERO, |start| start.elapsed())
    }

    fn has_passed(&self, grace: Duration) -> bool {
        (self.moment(grace)).is_some_and(|moment| Instant::now() >= moment)
    }

    fn moment(&self, grace: Duration) -> Option<Instant> {
        let own = self.start.zip(self.time).and_then(|(start, time)| {
            let excusable = (time.saturating_mul(2)).clamp(*EXCUSABLE.start(), *EXCUSABLE.end());
            let mut limit = time.saturating_add(self.excused.min(excusable));
            if let Some(longest) = self.longest {
                limit = limit.max(self.named_cases_done).min(longest.max(time));
            }
            start.checked_add(limit.saturating_add(grace))
        });
        own.into_iter().chain(self.end).min()
    }
}
