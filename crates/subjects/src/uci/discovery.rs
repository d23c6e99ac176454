//! Running an engine to try things that may kill it or set it searching.

use std::time::Duration;

use arbiter_protocol::SubjectError;

use super::running::{Access, RunningEngine};
use crate::Launch;
use crate::process::Silence;

/// An engine that is started again whenever a try has left it in doubt.
pub(super) struct Discovery<'a> {
    pub launch: &'a Launch,
    access: Access,
    /// An engine that is known to be idle.
    pub running: Option<RunningEngine>,
    /// Others, kept because starting can be slow.
    spares: Vec<(Access, RunningEngine)>,
}

impl<'a> Discovery<'a> {
    pub fn new(launch: &'a Launch) -> Self {
        Self {
            launch,
            access: Access::default(),
            running: None,
            spares: Vec::new(),
        }
    }

    pub fn reach_by(&mut self, access: Access) {
        self.spares
            .extend(self.running.take().map(|running| (self.access, running)));
        let spare = self.spares.iter().position(|spare| spare.0 == access);
        self.running = spare.map(|index| self.spares.swap_remove(index).1);
        self.access = access;
    }

    pub fn running(&mut self) -> Result<&mut RunningEngine, SubjectError> {
        let running = match self.running.take() {
            Some(running) => running,
            None => RunningEngine::start(self.launch, self.access)?,
        };
        Ok(self.running.insert(running))
    }

    /// How long a try may take. They are all small, so this is less than a hang.
    pub fn patience(&self) -> Duration {
        let hang = self.launch.hang_timeout;
        hang.min((hang / 4).max(Duration::from_secs(1)))
    }

    /// Ends an engine that has not answered, and says what it did instead.
    pub fn abandon(&mut self, silence: Silence) -> Result<String, SubjectError> {
        let running = self.running.take();
        running.map_or(Ok(String::new()), |mut it| it.process.account(silence))
    }
}
