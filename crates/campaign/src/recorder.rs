//! The record of a run in progress, which all of its workers write to.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use arbiter_conformance::Finding;
use parking_lot::Mutex;

use crate::error::{Error, Result};
use crate::record::{
    Digest, Example, Fault, Figures, FindingId, Inconclusive, Run, STORE_FORMAT, TargetName,
    Verdict,
};
use crate::store::{Records, Store};

pub struct RunRecorder<'a> {
    pub store: &'a Store,
    pub stop: &'a Arc<AtomicBool>,
    pub started: Instant,
    earlier: &'a Records,
    /// The command-line options that name each target.
    arguments: BTreeMap<TargetName, Vec<String>>,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    run: Run,
    saved: Option<Digest>,
    /// The faults that have been reproduced tonight, under the names that they have now.
    reproduced: BTreeMap<FindingId, (TargetName, Fault)>,
    /// The examples that this run has saved.
    examples: BTreeMap<FindingId, Vec<Digest>>,
    /// The targets that have a problem in the run.
    troubled: BTreeSet<TargetName>,
}

impl<'a> RunRecorder<'a> {
    /// Saves the run at once, so that the store shows it even if it is killed.
    pub fn open(
        store: &'a Store,
        earlier: &'a Records,
        run: Run,
        arguments: BTreeMap<TargetName, Vec<String>>,
        stop: &'a Arc<AtomicBool>,
    ) -> Result<Self> {
        let state = State {
            run,
            ..State::default()
        };
        let recorder = Self {
            store,
            stop,
            started: Instant::now(),
            earlier,
            arguments,
            state: Mutex::new(state),
        };
        recorder.checkpoint()?;
        Ok(recorder)
    }

    pub fn is_stopped(&self) -> bool {
        self.stop.load(Ordering::Relaxed)
    }

    /// Ends the night for every worker.
    pub fn halt(&self) {
        self.stop.store(true, Ordering::Relaxed);
    }

    pub fn with_run<T>(&self, change: impl FnOnce(&mut Run) -> T) -> T {
        change(&mut self.state.lock().run)
    }

    pub fn update<T>(&self, target: &TargetName, change: impl FnOnce(&mut Figures) -> T) -> T {
        self.with_run(|run| change(run.targets.entry(target.clone()).or_default()))
    }

    /// Whether this fault has been reproduced tonight, so that meeting it again tells nothing.
    pub fn has_reproduced(&self, target: &TargetName, fault: &Fault) -> bool {
        let id = FindingId::of(target, fault);
        self.state.lock().reproduced.contains_key(&id)
    }

    pub fn reproduced_findings(&self, subject: &TargetName) -> Vec<Finding> {
        let state = self.state.lock();
        let own = state.reproduced.values().filter(|(it, _)| it == subject);
        own.filter_map(|(_, fault)| fault.as_finding().cloned())
            .collect()
    }

    /// Notes that a finding's last example was answered rightly, which counts if the others were.
    pub fn passes(&self, id: &FindingId) {
        let run = &mut self.state.lock().run;
        if !run.inconclusive.contains_key(id) {
            run.verdicts.entry(id.clone()).or_insert(Verdict::Passes);
        }
    }

    /// Notes why an example showed neither a fix nor its own fault.
    pub fn leave_open(&self, id: &FindingId, why: Inconclusive) {
        let run = &mut self.state.lock().run;
        let standing = run.inconclusive.entry(id.clone()).or_insert(why.clone());
        *standing = why.min(standing.clone());
    }

    /// Notes that a stored example has failed again, this time as `fault`.
    pub fn still_fails(&self, digest: Digest, example: &Example, fault: &Fault) {
        let State {
            run, reproduced, ..
        } = &mut *self.state.lock();
        run.verdicts.insert(example.id(), Verdict::Fails(digest));
        if fault.is_reproduced() && !example.fault.is_unconfirmed() {
            let id = FindingId::of(&example.target, fault);
            reproduced.insert(id, (example.target.clone(), fault.clone()));
        }
    }

    /// Saves a fault, unless the store already has as good an example of it.
    pub fn found(&self, target: &TargetName, fault: Fault) -> Result<()> {
        let id = FindingId::of(target, &fault);
        let state = &mut *self.state.lock();
        let is_bettered = match state.reproduced.get(&id) {
            _ if !fault.is_reproduced() => state.run.failing().any(|failing| *failing == id),
            best => best.is_some_and(|(_, best)| best.size() <= fault.size()),
        };
        // The signal that stops a run may reach the subject too, and look like a crash.
        if is_bettered || (fault.is_flaky() && self.is_stopped()) {
            return Ok(());
        }
        let mut earlier = self.earlier.examples.iter().filter(|_| fault.is_flaky());
        let digest = match earlier.find(|(_, it)| it.fault.is_flaky() && it.id() == id) {
            Some((&digest, _)) => digest,
            None => self.save_example(state, target, &fault)?,
        };
        (state.run.verdicts).insert(id.clone(), Verdict::Fails(digest));
        if fault.is_reproduced() {
            state.reproduced.insert(id, (target.clone(), fault));
        }
        self.save_run(state)
    }

    fn save_example(
        &self,
        state: &mut State,
        target: &TargetName,
        fault: &Fault,
    ) -> Result<Digest> {
        let example = Example {
            format: STORE_FORMAT,
            target: target.clone(),
            night: state.run.night,
            arguments: self.arguments.get(target).cloned().unwrap_or_default(),
            fault: fault.clone(),
        };
        let digest = self.store.save_example(&example)?;
        let examples = state.examples.entry(example.id()).or_default();
        if examples.is_empty() {
            let note = format!("Saved {} from {target}: {}", example.id(), fault.title());
            self.store.listener.note(note);
        }
        examples.push(digest);
        Ok(digest)
    }

    /// Takes back a finding of tonight that has proved to be a case of a broader one, which must
    /// have been saved. One that an earlier night knew stays, so that its history does not end.
    pub fn withdraw(&self, target: &TargetName, fault: &Fault) -> Result<()> {
        let id = FindingId::of(target, fault);
        let state = &mut *self.state.lock();
        let was_known = self.earlier.examples.values().any(|it| it.id() == id);
        if was_known || !state.examples.contains_key(&id) {
            return Ok(());
        }
        state.reproduced.remove(&id);
        state.run.verdicts.remove(&id);
        self.save_run(state)?;
        let note = format!("Folded {id} into a broader finding");
        self.store.listener.note(note);
        let mut examples = state.examples.remove(&id).into_iter().flatten();
        examples.try_for_each(|digest| self.store.remove_example(digest))
    }

    /// Turns an error that concerns one target into `None`, so that the others can go on.
    pub fn tolerate<T>(&self, target: &TargetName, result: Result<T>) -> Result<Option<T>> {
        match result {
            Err(error @ (Error::Subject(_) | Error::Fuzz(_))) => {
                if !self.is_stopped() {
                    self.note_problem(target, &error.to_string());
                }
                Ok(None)
            }
            result => result.map(Some),
        }
    }

    /// Keeps the first reason why a target could not be run.
    pub fn note_problem(&self, target: &TargetName, cause: &str) {
        let state = &mut *self.state.lock();
        if state.troubled.insert(target.clone()) {
            let problem = format!("{target} could not be run: {cause}");
            self.store.listener.warn(problem.clone());
            state.run.problems.push(problem);
        }
    }

    pub fn checkpoint(&self) -> Result<()> {
        self.save_run(&mut self.state.lock())
    }

    /// The new revision is in place before the old one goes, so the store never lacks the run.
    fn save_run(&self, state: &mut State) -> Result<()> {
        state.run.revision += 1;
        state.run.seconds = self.seconds();
        let earlier = state.saved.replace(self.store.save_run(&state.run)?);
        earlier.map_or(Ok(()), |earlier| self.store.remove_run(earlier))
    }

    pub fn seconds(&self) -> f64 {
        self.started.elapsed().as_millis() as f64 / 1000.0
    }
}
