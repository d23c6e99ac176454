//! Merging stores.

use std::path::{Path, PathBuf};

use serde::Serialize;

use super::files;
use super::layout::{Access, FINDINGS, RUNS, Store};
use crate::error::{Error, Result};
use crate::event::Listener;
use crate::record::Digest;

/// What a merge added.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Merged {
    /// How many stores were read.
    pub stores: usize,
    /// How many runs were new, or had got further.
    pub runs: usize,
    /// How many examples of findings were new.
    pub examples: usize,
    /// How many corpus inputs were new.
    pub inputs: usize,
}

impl Store {
    /// Adds the stores at `sources` to the one at `root`, which is made if need be. The result is
    /// the same, file for file, in any order or grouping and however often it is repeated.
    ///
    /// The sources are not changed, and may be in use. One that is no store is passed over with a
    /// warning, since that is what a shard that never started leaves.
    ///
    /// # Errors
    ///
    /// No source is a store, or a file cannot be read or written. If any store has a newer
    /// format, nothing is changed.
    pub fn merge(root: &Path, sources: &[PathBuf], listener: Listener) -> Result<(Self, Merged)> {
        let mut stores = Vec::new();
        for path in sources {
            let source = Self::at(path, Access::ReadOnly, listener.clone());
            let checked = if path.is_dir() {
                source.require_known_format()
            } else {
                Err(Error::NotAStore(path.clone()))
            };
            match checked {
                Ok(()) => stores.push(source),
                Err(error @ Error::NotAStore(_)) => listener.warn(error.to_string()),
                Err(error) => return Err(error),
            }
        }
        if stores.is_empty() {
            return Err(Error::Usage("there is no store to merge".to_owned()));
        }
        let store = Self::create(root, listener)?;
        // Setting damage aside first lets a source's intact copy take its place.
        let before = store.inspect()?;
        let mut merged = Merged {
            stores: stores.len(),
            ..Merged::default()
        };
        for source in &stores {
            store.absorb(source, &mut merged)?;
        }
        let after = store.records()?;
        store.remove_superseded(&after)?;
        let is_new = |run: &&Digest| !before.runs.contains_key(run);
        merged.runs = after.runs.keys().filter(is_new).count();
        Ok((store, merged))
    }

    fn absorb(&self, source: &Self, merged: &mut Merged) -> Result<()> {
        let records = source.records()?;
        // Examples go first, so that a merge cut short leaves no run that refers to a missing one.
        for &digest in records.examples.keys() {
            merged.examples += usize::from(self.copy_record(source, FINDINGS, digest)?);
        }
        for (&digest, run) in &records.runs {
            let is_there =
                self.copy_record(source, RUNS, digest)? || self.record_path(RUNS, digest).exists();
            if !is_there {
                // The run is still going, and has replaced this revision since it was read.
                self.save_run(run)?;
            }
        }
        for target in source.corpus_names()? {
            for input in source.corpus(&target)?.values() {
                merged.inputs += usize::from(self.save_input(&target, input)?);
            }
        }
        Ok(())
    }

    /// Copies the very bytes, which keeps any fields that a later version has added.
    fn copy_record(&self, source: &Self, directory: &str, digest: Digest) -> Result<bool> {
        let path = self.record_path(directory, digest);
        if path.exists() {
            return Ok(false);
        }
        let Some(bytes) = files::read(&source.record_path(directory, digest))? else {
            return Ok(false);
        };
        files::write(&path, &bytes)?;
        Ok(true)
    }
}
