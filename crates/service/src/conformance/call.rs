//! One call of `Check`, from its options to its report.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use arbiter_conformance::report::Format;
use arbiter_conformance::{Check, Options, Progress};
use tonic::{Status, Streaming};

use super::remote::{Remote, Terms};
use super::report;
use crate::Limits;
use crate::fault::{Fault, Reason};
use crate::limits::Limit;
use crate::v1;
use crate::v1::check_response::Message;
use crate::work::Outbox;

const DEFAULT_NAME: &str = "the caller";
const MAX_NAME_BYTES: usize = 256;
const MAX_REPORT_FILES: usize = 8;
const DEFAULT_TIMEOUT: Duration = Duration::from_secs(5);
const PROGRESS_INTERVAL: Duration = Duration::from_secs(1);

pub(super) struct CheckCall {
    terms: Terms,
    options: Options,
    files: Vec<(String, Format)>,
}

impl CheckCall {
    pub fn read(start: v1::CheckStart, limits: &Arc<Limits>) -> Result<Self, Fault> {
        let mut options = start
            .cases
            .map_or_else(Options::default, Options::with_cases);
        if let Some(time) = start.time {
            options.time = Some(duration(time, "start.time", Limit::CallTime, limits)?);
        } else if start.cases.is_none() {
            // The call must be left time to finish its last finding and report.
            let half_the_call = Duration::from_millis(limits.of(Limit::CallTime) / 2);
            options.time_for_named_cases = Some(Options::TIME_FOR_NAMED_CASES.min(half_the_call));
        }
        options.seed = start.seed;
        options.chess960 = start.chess960;
        options.strict = start.strict;
        options.fail_fast = start.fail_fast;
        options.max_plies = match start.max_plies {
            None => limits.max_plies.min(options.max_plies as u64) as usize,
            Some(plies) => {
                let checked = limits.require(Limit::Plies, plies.into(), "plies");
                checked.map_err(|fault| fault.in_field("start.max_plies"))?;
                plies as usize
            }
        };
        let timeout = match start.timeout {
            None => DEFAULT_TIMEOUT,
            Some(timeout) => duration(timeout, "start.timeout", Limit::IdleTime, limits)?,
        };
        let name = match start.name.len() {
            0 => DEFAULT_NAME.to_owned(),
            1..=MAX_NAME_BYTES => start.name,
            _ => {
                let message = format!("it is longer than {MAX_NAME_BYTES} bytes");
                return Err(Fault::new(Reason::InvalidValue, message).in_field("start.name"));
            }
        };
        Ok(Self {
            terms: Terms {
                name,
                timeout,
                limits: Arc::clone(limits),
            },
            options,
            files: report_files(start.reports)?,
        })
    }

    /// Runs the check, and returns its last message.
    pub fn run(
        mut self,
        inbox: Streaming<v1::CheckRequest>,
        outbox: &Outbox<v1::CheckResponse>,
    ) -> Result<v1::CheckResponse, Status> {
        self.options.stop = Some(Arc::clone(outbox.stop().flag()));
        let mut remote = Remote::new(&self.terms, inbox, outbox);
        let mut next_progress = PROGRESS_INTERVAL;
        let tell_progress = |progress: &Progress| {
            if progress.elapsed >= next_progress {
                next_progress = progress.elapsed + PROGRESS_INTERVAL;
                // If the caller has gone, the next request will find that out.
                let _ = outbox.send(Message::Progress(report::progress(progress)).into());
            }
        };
        let run = Check::new(&self.options)
            .on_progress(tell_progress)
            .run(&mut remote);
        match (remote.into_breakdown(), run) {
            (Some(status), _) => Err(status),
            (None, Err(error)) => Err(Fault::new(Reason::CheckAborted, error).into()),
            (None, Ok(run)) => Ok(Message::Report(report::convert(run.report, &self.files)).into()),
        }
    }
}

fn report_files(names: Vec<String>) -> Result<Vec<(String, Format)>, Fault> {
    let invalid = |why: String| Fault::new(Reason::InvalidValue, why).in_field("start.reports");
    if names.len() > MAX_REPORT_FILES {
        return Err(invalid(format!("there are more than {MAX_REPORT_FILES}")));
    }
    let with_format = |name: String| match Format::of_path(Path::new(&name)) {
        Ok(format) => Ok((name, format)),
        Err(error) => Err(invalid(error.to_string())),
    };
    names.into_iter().map(with_format).collect()
}

/// Reads a time that must be positive, and less than a limit.
fn duration(
    asked: prost_types::Duration,
    field: &str,
    limit: Limit,
    limits: &Limits,
) -> Result<Duration, Fault> {
    let fault = match Duration::try_from(asked) {
        Ok(Duration::ZERO) | Err(_) => Fault::new(Reason::InvalidValue, "it must be positive"),
        Ok(time) if time.as_millis() < limits.of(limit).into() => return Ok(time),
        Ok(_) => limits.exceeded(limit, format_args!("{asked} is too long")),
    };
    Err(fault.in_field(field))
}
