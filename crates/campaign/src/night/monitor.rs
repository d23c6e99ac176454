//! Reporting progress, taking samples and saving a run while it works.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{panic, thread};

use crate::error::Result;
use crate::event::Event;
use crate::record::Sample;
use crate::recorder::RunRecorder;

const TICK: Duration = Duration::from_millis(100);

/// About how many points a target's plot has.
const SAMPLES: u32 = 60;

/// A killed run loses at most this much of its figures, and none of its findings.
const LONGEST_UNSAVED: Duration = Duration::from_secs(60);
const SHORTEST_UNSAVED: Duration = Duration::from_secs(1);

/// Does `job`, which should take about `time`, while another thread watches the run.
pub fn during(
    recorder: &RunRecorder,
    time: Duration,
    job: impl FnOnce() -> Result<()>,
) -> Result<()> {
    let (running, ended) = mpsc::channel::<()>();
    let watch = move || {
        let (mut sampled, mut saved) = (Instant::now(), Instant::now());
        while ended.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
            announce_progress(recorder);
            if sampled.elapsed() >= time.max(recorder.started.elapsed()) / SAMPLES {
                sampled = Instant::now();
                sample(recorder);
            }
            if saved.elapsed() >= (time / SAMPLES).clamp(SHORTEST_UNSAVED, LONGEST_UNSAVED) {
                saved = Instant::now();
                recorder.checkpoint().inspect_err(|_| recorder.halt())?;
            }
        }
        sample(recorder);
        Ok(())
    };
    thread::scope(|scope| {
        let watcher = scope.spawn(watch);
        let done = job();
        drop(running);
        done.and((watcher.join()).unwrap_or_else(|payload| panic::resume_unwind(payload)))
    })
}

fn announce_progress(recorder: &RunRecorder) {
    let progress = recorder.with_run(|run| Event::Progress {
        elapsed: recorder.started.elapsed(),
        executions: run.targets.values().map(|it| it.executions).sum(),
        failing: run.failing().count(),
    });
    recorder.store.listener.send(progress);
}

fn sample(recorder: &RunRecorder) {
    recorder.with_run(|run| {
        for figures in run.targets.values_mut() {
            figures.samples.push(Sample {
                seconds: recorder.seconds(),
                executions: figures.executions,
                coverage: figures.coverage,
            });
        }
    });
}
