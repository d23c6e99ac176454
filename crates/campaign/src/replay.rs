//! Reproducing one finding.

use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;

use arbiter_conformance::report::text;
use arbiter_types::{Excerpt, printable};
use serde::Serialize;

use crate::error::{Error, Result};
use crate::history::TrackedFinding;
use crate::limit::Limit;
use crate::record::{Example, Fault, FindingId, TargetName};
use crate::regressions;
use crate::report::{REPORT_FORMAT, card, replay_command};
use crate::store::Store;
use crate::work::{Replay, Work};

/// A finding, with every example of it that the store holds.
pub struct StoredFinding {
    /// Never empty; the best comes first.
    examples: Vec<Example>,
    command: String,
}

/// What a replay showed. Its JSON is what `arbiter campaign replay --json` prints.
#[derive(Debug, Serialize)]
pub struct Replayed {
    format: u32,
    id: FindingId,
    target: TargetName,
    /// The fault as it shows now, or null.
    failure: Option<Fault>,
    /// The id of that fault, if it is not the stored one.
    #[serde(skip_serializing_if = "Option::is_none")]
    hidden_by: Option<FindingId>,
}

impl Store {
    /// Looks a finding up by its id, the start of its id, or its rule.
    ///
    /// # Errors
    ///
    /// No finding or several fit, or the store cannot be read.
    pub fn finding(&self, name: &str) -> Result<StoredFinding> {
        let records = self.records()?;
        let findings = records.findings(records.last_night());
        let fits = |finding: &&TrackedFinding| {
            finding.id.as_str().starts_with(name) || finding.example().fault.rule() == name
        };
        let line = |finding: &TrackedFinding| {
            let Example { target, fault, .. } = finding.example();
            format!("\n  {}  {target}  {}", finding.id, fault.title())
        };
        let name = Excerpt::new(name);
        let refusal = match findings.iter().filter(fits).collect::<Vec<_>>()[..] {
            [finding] => {
                let examples = finding.examples.iter().map(|&(_, it)| it.clone()).collect();
                let command = replay_command(self, finding.example());
                return Ok(StoredFinding { examples, command });
            }
            [] if findings.is_empty() => format!("{} holds no findings", self.root.display()),
            [] => {
                let all: String = findings.iter().map(line).collect();
                format!("there is no finding {name}; the store has:{all}")
            }
            ref several => {
                let several: String = several.iter().copied().map(line).collect();
                format!("{name} fits several findings:{several}")
            }
        };
        Err(Error::Usage(refusal))
    }
}

impl StoredFinding {
    /// The subject or fuzz target in which it was found.
    pub fn target(&self) -> &TargetName {
        &self.examples[0].target
    }

    /// Whether that is a fuzz target.
    pub fn is_of_fuzz_target(&self) -> bool {
        matches!(self.examples[0].fault, Fault::Fuzz(_))
    }

    /// The shell command that replays it as it was found. It comes from the store, which others
    /// may have written, so it is for showing.
    pub fn command(&self) -> &str {
        &self.command
    }

    /// Tries its examples on `work`. The store is not changed: only a night marks a finding.
    ///
    /// # Errors
    ///
    /// The target cannot be run, or the replay is undecided: no example shows a fault, but one
    /// could not be tried, as when the subject declines it or `stop` was set.
    pub fn replay(&self, work: &Work, stop: &AtomicBool) -> Result<Replayed> {
        let (id, target) = (self.examples[0].id(), self.target().clone());
        let limit = Limit::after(Limit::FOR_EVER, stop);
        let (mut failure, mut hidden_by, mut doubt) = (None, None, None);
        for example in &self.examples {
            match work.driver.replay(&[&example.fault], limit)?.remove(0) {
                _ if limit.is_stopped() => doubt = Some("It was interrupted.".to_owned()),
                Replay::Right => continue,
                Replay::SameFault(fault) => failure = Some(*fault),
                Replay::AnotherFault(fault) => {
                    hidden_by = Some(FindingId::of(&target, &fault));
                    failure = Some(*fault);
                }
                Replay::Undecided(why) => doubt = Some(why),
            }
            if failure.is_some() || limit.is_stopped() {
                break;
            }
        }
        if let (None, Some(why)) = (&failure, doubt) {
            return Err(Error::Usage(format!(
                "{id} is undecided. {}",
                printable(&why)
            )));
        }
        Ok(Replayed {
            format: REPORT_FORMAT,
            id,
            target,
            failure,
            hidden_by,
        })
    }

    /// Writes it as [`Store::export_regressions`] does, and gives the file if it is new.
    ///
    /// # Errors
    ///
    /// The file cannot be written.
    pub fn export_regression(&self, directory: &Path) -> Result<Option<PathBuf>> {
        regressions::export(&self.examples[0], directory)
    }
}

impl Replayed {
    /// Whether the target fails, in the same way or another.
    pub fn fails(&self) -> bool {
        self.failure.is_some()
    }

    /// The result for a terminal.
    pub fn text(&self) -> String {
        let Self { id, target, .. } = self;
        let Some(fault) = &self.failure else {
            return format!("{id} no longer fails in {target}.\n");
        };
        let card = text::card(&card(fault, ""));
        match self.hidden_by {
            Some(_) => format!("{card}\n{id} is not fixed: {target} now fails in another way.\n"),
            None => format!("{card}\n{id} still fails in {target}.\n"),
        }
    }
}
