//! Replaying the findings of earlier nights.

use std::iter;

use crate::error::Result;
use crate::history::TrackedFinding;
use crate::limit::Limit;
use crate::record::{Fault, FindingId, Inconclusive};
use crate::recorder::RunRecorder;
use crate::work::{Replay, Work};

/// Records what has become of some findings of one target. A finding passes only if all of its
/// examples do. They go in rounds, the best first, so that a subject is started once for many.
pub fn replay(
    recorder: &RunRecorder,
    work: &Work,
    findings: &[&TrackedFinding],
    limit: Limit,
) -> Result<()> {
    let (name, mut open, mut unconfirmed) = (&work.name, findings.to_vec(), Vec::new());
    let mut round = 0;
    while !open.is_empty() {
        let faults: Vec<&Fault> = open.iter().map(|it| &it.examples[round].1.fault).collect();
        let outcomes = recorder.tolerate(name, work.driver.replay(&faults, limit))?;
        // The signal that stops a run may reach the target too, and spoil its answers.
        if limit.is_stopped() {
            return Ok(());
        }
        let not_run = iter::repeat_with(|| Replay::undecided("Its target could not be run."));
        for (finding, outcome) in open
            .iter()
            .zip(outcomes.into_iter().flatten().chain(not_run))
        {
            let (id, (digest, example)) = (&finding.id, finding.examples[round]);
            match outcome {
                Replay::Right if round + 1 == finding.examples.len() => recorder.passes(id),
                Replay::Right => {}
                Replay::SameFault(fault) => {
                    recorder.still_fails(digest, example, &fault);
                    unconfirmed.extend(example.fault.is_unconfirmed().then_some((id, fault)));
                }
                Replay::AnotherFault(fault) => {
                    recorder.leave_open(id, Inconclusive::HiddenBy(FindingId::of(name, &fault)));
                    recorder.found(name, *fault)?;
                }
                Replay::Undecided(why) => recorder.leave_open(id, Inconclusive::Undecided(why)),
            }
        }
        round += 1;
        let is_failing = |id| recorder.with_run(|run| run.failing().any(|failing| failing == id));
        open.retain(|finding| round < finding.examples.len() && !is_failing(&finding.id));
    }
    for (id, fault) in unconfirmed.into_iter().take_while(|_| !limit.is_reached()) {
        let confirmed = recorder.tolerate(name, work.driver.confirm(&fault, limit))?;
        if let Some(fault) = confirmed.flatten().filter(Fault::is_reproduced) {
            let new_id = FindingId::of(name, &fault);
            recorder.found(name, fault)?;
            if new_id != *id {
                recorder.leave_open(id, Inconclusive::ReplacedBy(new_id));
            }
        }
    }
    Ok(())
}
