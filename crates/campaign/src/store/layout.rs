//! Where a store keeps what.

use std::path::PathBuf;

use crate::event::Listener;
use crate::record::{Digest, TargetName};

pub const MARKER: &str = "store.json";
pub const FINDINGS: &str = "findings";
pub const RUNS: &str = "runs";
pub const CORPUS: &str = "corpus";
pub const DAMAGED: &str = "damaged";

/// A campaign's findings, history and corpus. Any number of processes may use one at once.
pub struct Store {
    pub(crate) root: PathBuf,
    pub(super) access: Access,
    pub(crate) listener: Listener,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Access {
    /// Damaged files are set aside.
    Repair,
    /// Damaged files are passed over, and nothing is changed.
    ReadOnly,
}

impl Store {
    pub(super) fn record_path(&self, directory: &str, digest: Digest) -> PathBuf {
        self.root.join(directory).join(format!("{digest}.json"))
    }

    pub(super) fn corpus_path(&self, target: &TargetName) -> PathBuf {
        self.root.join(CORPUS).join(target.as_str())
    }
}
