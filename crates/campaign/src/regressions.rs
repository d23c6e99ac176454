//! Turning fixed findings into files that ordinary tests run.

use std::path::{Path, PathBuf};

use arbiter_conformance::corpus::regression;
use arbiter_protocol::FailureRecord;

use crate::error::Result;
use crate::history::Status;
use crate::record::{Example, Fault, case_text};
use crate::store::{Store, files};

/// The fuzz target whose input is a position and moves, as a subject's finding is.
const GAMES_TARGET: &str = "games";

impl Store {
    /// Writes each fixed finding that has a form as chess text to
    /// `directory/TARGET/RULE-ID.txt`, and gives the files that were not there before.
    ///
    /// # Errors
    ///
    /// The store cannot be read, or a file cannot be written.
    pub fn export_regressions(&self, directory: &Path) -> Result<Vec<PathBuf>> {
        let records = self.records()?;
        let mut written = Vec::new();
        for finding in records.findings(records.last_night()) {
            if finding.status == Status::Fixed && finding.inconclusive.is_none() {
                written.extend(export(finding.example(), directory)?);
            }
        }
        Ok(written)
    }
}

pub(crate) fn export(example: &Example, directory: &Path) -> Result<Option<PathBuf>> {
    let (target, text) = match &example.fault {
        Fault::Fuzz(crash) => (example.target.as_str(), crash.record.text.clone()),
        Fault::Subject(finding) => {
            let case = case_text(&FailureRecord::from(finding));
            let notes = format!("{}\n{}", finding.key(), finding.summary);
            (
                GAMES_TARGET,
                case.map(|case| regression::write(&notes, case)),
            )
        }
    };
    let rule = example.fault.rule().chars().take(60);
    let rule: String = rule
        .map(|c| if c.is_ascii_alphanumeric() { c } else { '-' })
        .collect();
    let path = directory.join(format!("{target}/{rule}-{}.txt", example.id()));
    match text {
        Some(text) if !path.exists() => files::write(&path, text.as_bytes()).map(|()| Some(path)),
        _ => Ok(None),
    }
}
