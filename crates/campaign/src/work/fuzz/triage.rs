//! From a failure to a finding: reproduce it, minimise it, and put it in a lasting form.

use std::time::{Duration, Instant};

use super::binary::FuzzBinary;
use super::minimise::{Attempt, minimise};
use super::process::Exit;
use crate::error::Result;
use crate::limit::Limit;
use crate::record::{Crash, Fault};
use crate::recorder::RunRecorder;
use crate::work::driver::Slice;

/// A failure that shows in none of this many runs of its input is flaky.
const TRIES: usize = 3;

const TIME_TO_MINIMISE: Duration = Duration::from_secs(15);

impl FuzzBinary {
    /// Saves a failure that was met with `input`, unless it is already known to fail tonight.
    pub fn triage(
        &self,
        mut seen: Crash,
        input: Option<&[u8]>,
        slice: &Slice,
        recorder: &RunRecorder,
    ) -> Result<()> {
        let is_known =
            |crash: &Crash| recorder.has_reproduced(&self.name, &Fault::Fuzz(crash.clone()));
        if is_known(&seen) {
            return Ok(());
        }
        for input in input.iter().cycle().take(TRIES) {
            match self.execute(input, slice.limit)? {
                Exit::Failure(crash) if is_known(&crash) => return Ok(()),
                Exit::Failure(crash) => {
                    let crash = self.minimised(*crash, input, slice.limit)?;
                    return recorder.found(&self.name, Fault::Fuzz(crash));
                }
                Exit::CutShort => seen.unconfirmed = true,
                Exit::Success => {}
            }
        }
        seen.flaky = !seen.unconfirmed;
        // Text that has not been tried may not show the fault, so the bytes come first.
        seen.record
            .text
            .take_if(|text| text.is_empty() || (seen.unconfirmed && input.is_some()));
        seen.bytes = (input.filter(|_| seen.record.text.is_none())).map(hex::encode);
        let output = format!("{}\nlibFuzzer had -seed={}.", seen.output, slice.seed);
        seen.output = output.trim().to_owned();
        recorder.found(&self.name, Fault::Fuzz(seen))
    }

    pub fn minimised(&self, mut crash: Crash, input: &[u8], limit: Limit) -> Result<Crash> {
        let minimising = limit.ending_at(limit.end.min(Instant::now() + TIME_TO_MINIMISE));
        let smallest = minimise(input.to_vec(), |candidate| {
            // Each step towards a smaller hang would cost a whole timeout.
            if crash.is_hang || minimising.is_reached() {
                return Attempt::Abandoned;
            }
            match self.execute(candidate, minimising) {
                Ok(Exit::Failure(smaller)) if smaller.is_grouped_with(&crash) => {
                    crash = *smaller;
                    Attempt::SameFault
                }
                Ok(_) => Attempt::Other,
                Err(_) => Attempt::Abandoned,
            }
        });
        self.with_input(crash, &smallest, limit)
    }

    /// Keeps the target's chess text if that shows the fault too, and otherwise the bytes.
    pub fn with_input(&self, mut crash: Crash, input: &[u8], limit: Limit) -> Result<Crash> {
        if let Some(text) = crash.record.text.as_ref().filter(|text| !text.is_empty())
            && let Exit::Failure(again) = self.execute(text.as_bytes(), limit)?
            && again.is_grouped_with(&crash)
        {
            return Ok(crash);
        }
        (crash.record.text, crash.bytes) = (None, Some(hex::encode(input)));
        Ok(crash)
    }
}
