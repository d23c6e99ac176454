//! Opening a store, by the `store.json` that marks its directory and gives its format.

use std::path::Path;

use super::files;
use super::layout::{Access, CORPUS, DAMAGED, FINDINGS, MARKER, RUNS, Store};
use super::records::readable_format;
use crate::error::{Error, Result};
use crate::event::Listener;
use crate::record::STORE_FORMAT;

impl Store {
    /// Opens the store in a directory, making both if need be.
    ///
    /// # Errors
    ///
    /// As for [`open`](Self::open), or the directory holds other things under a store's names.
    pub fn create(root: &Path, listener: Listener) -> Result<Self> {
        let store = Self::at(root, Access::Repair, listener);
        match store.require_known_format() {
            Err(Error::NotAStore(_)) => store.write_first_marker()?,
            checked => checked?,
        }
        for directory in [root, &root.join(FINDINGS), &root.join(RUNS)] {
            files::sweep(directory)?;
        }
        Ok(store)
    }

    /// Opens an existing store. Whenever a damaged file is met, the listener hears its name and
    /// it is moved to `damaged/`.
    ///
    /// # Errors
    ///
    /// There is no store there, it cannot be read, or its format is newer.
    pub fn open(root: &Path, listener: Listener) -> Result<Self> {
        let store = Self::at(root, Access::Repair, listener);
        store.require_known_format()?;
        Ok(store)
    }

    pub(super) fn at(root: &Path, access: Access, listener: Listener) -> Self {
        Self {
            root: root.to_owned(),
            access,
            listener,
        }
    }

    /// Refuses a store that is, or holds anything, of a newer format. Each record has a format of
    /// its own, so a lost or damaged marker can be restored.
    pub(super) fn require_known_format(&self) -> Result<()> {
        let path = self.root.join(MARKER);
        let marker = files::read(&path)?.map(|bytes| readable_format(&path, &bytes));
        let marker = marker.transpose()?;
        let (records, _) = self.scan()?;
        let has_records = !records.runs.is_empty() || !records.examples.is_empty();
        match marker {
            Some(Some(STORE_FORMAT)) => return Ok(()),
            Some(_) => self.set_aside((path, "it gives no format".to_owned())),
            None if !has_records => return Err(Error::NotAStore(self.root.clone())),
            // Another process has made the store since the marker was looked for.
            None if path.exists() => return Ok(()),
            None => self.listener.warn(format!("{} is missing", path.display())),
        }
        match self.access {
            Access::Repair => self.write_marker(),
            Access::ReadOnly => Ok(()),
        }
    }

    /// Somebody else's `corpus/` would look like a heap of damaged files, so it is refused.
    fn write_first_marker(&self) -> Result<()> {
        let parts = [FINDINGS, RUNS, CORPUS, DAMAGED].map(|name| self.root.join(name));
        match parts.into_iter().find(|path| path.exists()) {
            Some(path) if !self.root.join(MARKER).exists() => Err(Error::Occupied(path)),
            _ => self.write_marker(),
        }
    }

    /// One that another process has written stays, since pruning locks that very file.
    fn write_marker(&self) -> Result<()> {
        let path = self.root.join(MARKER);
        if path.exists() {
            return Ok(());
        }
        files::write(
            &path,
            format!("{{\"format\": {STORE_FORMAT}}}\n").as_bytes(),
        )
    }
}
