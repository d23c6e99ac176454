//! Progress on standard error, which stays silent for a short run.

use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

use arbiter_bitboard::perft::Event;
use indicatif::ProgressBar;

use crate::progress;

const BAR_DELAY: Duration = Duration::from_millis(300);
const BAR_STEPS: u64 = 10_000;
const LOG_INTERVAL: Duration = Duration::from_secs(5);

/// Hears a count's events, and tells `show` what fraction is done.
pub fn on_progress(mut show: impl FnMut(f64)) -> impl FnMut(Event) {
    move |event| {
        if let Event::Progress { done, total } = event {
            show(done as f64 / total as f64);
        }
    }
}

/// A bar on a terminal, and an occasional line anywhere else.
pub struct Meter {
    start: Instant,
    display: MeterOutput,
}

enum MeterOutput {
    BarToCome,
    Bar(ProgressBar),
    Log { next_line: Duration },
}

impl Meter {
    pub fn start() -> Self {
        Self {
            start: Instant::now(),
            display: if io::stderr().is_terminal() {
                MeterOutput::BarToCome
            } else {
                MeterOutput::Log {
                    next_line: LOG_INTERVAL,
                }
            },
        }
    }

    pub fn show(&mut self, fraction: f64) {
        let elapsed = self.start.elapsed();
        match &mut self.display {
            MeterOutput::BarToCome if elapsed >= BAR_DELAY => {
                let position = (fraction * BAR_STEPS as f64) as u64;
                let bar = progress::bar(Some(BAR_STEPS)).with_elapsed(elapsed);
                bar.set_position(position);
                bar.reset_eta();
                self.display = MeterOutput::Bar(bar);
            }
            MeterOutput::Bar(bar) => bar.set_position((fraction * BAR_STEPS as f64) as u64),
            MeterOutput::Log { next_line } if elapsed >= *next_line => {
                // The gaps grow, so that a night's run does not flood its log.
                *next_line = elapsed + LOG_INTERVAL.max(elapsed / 10);
                let time = humantime::format_duration(Duration::from_secs(elapsed.as_secs()));
                let _ = writeln!(io::stderr(), "{:.1}% counted in {time}", 100.0 * fraction);
            }
            _ => {}
        }
    }

    /// Prints without tearing the bar.
    pub fn suspend<T>(&self, print: impl FnOnce() -> T) -> T {
        match &self.display {
            MeterOutput::Bar(bar) => bar.suspend(print),
            _ => print(),
        }
    }
}
