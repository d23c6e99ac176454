//! Reading and saving examples and runs.

use std::collections::BTreeMap;
use std::io;
use std::path::Path;

use arbiter_notation::decoded;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::damage::{Damaged, read_intact};
use super::files;
use super::layout::{FINDINGS, RUNS, Store};
use crate::error::{Context, Error, Result};
use crate::record::{Digest, Example, Run, STORE_FORMAT};

/// The findings and runs of a store at one moment.
#[derive(Default)]
pub(crate) struct Records {
    pub examples: BTreeMap<Digest, Example>,
    /// The last revision of each run.
    pub runs: BTreeMap<Digest, Run>,
    /// Earlier revisions that were not yet removed.
    superseded: Vec<Digest>,
}

/// The one field that the marker and every record will always have.
#[derive(Deserialize)]
struct Versioned {
    format: u64,
}

/// The format that a file gives, which must not be newer than this version reads.
pub fn readable_format(path: &Path, bytes: &[u8]) -> Result<Option<u64>> {
    match serde_json::from_reader(decoded(bytes)) {
        Ok(Versioned { format }) if format > STORE_FORMAT => {
            let path = path.to_owned();
            Err(Error::NewerFormat { path, format })
        }
        read => Ok(read.ok().map(|Versioned { format }| format)),
    }
}

impl Store {
    pub(crate) fn records(&self) -> Result<Records> {
        // Damage is dealt with last, since a newer record must leave the store untouched.
        let (records, damaged) = self.scan()?;
        damaged.into_iter().for_each(|file| self.set_aside(file));
        Ok(records)
    }

    pub(super) fn scan(&self) -> Result<(Records, Vec<Damaged>)> {
        let mut damaged = Vec::new();
        // An example is saved before any run refers to it, so the runs are read first.
        let mut revisions: Vec<(Digest, Run)> =
            self.read_records(RUNS, &mut damaged)?.into_iter().collect();
        let mut records = Records {
            examples: self.read_records(FINDINGS, &mut damaged)?,
            ..Records::default()
        };
        revisions.sort_by_key(|(_, run)| run.revision);
        let mut latest = BTreeMap::new();
        for (digest, run) in revisions {
            let earlier = latest.insert(run.id.clone(), (digest, run));
            records.superseded.extend(earlier.map(|(digest, _)| digest));
        }
        records.runs = latest.into_values().collect();
        Ok((records, damaged))
    }

    fn read_records<R: DeserializeOwned>(
        &self,
        directory: &str,
        damaged: &mut Vec<Damaged>,
    ) -> Result<BTreeMap<Digest, R>> {
        let mut records = BTreeMap::new();
        for (digest, bytes) in read_intact(&self.root.join(directory), ".json", damaged)? {
            let path = self.record_path(directory, digest);
            readable_format(&path, &bytes)?;
            match serde_json::from_slice(&bytes) {
                Ok(record) => drop(records.insert(digest, record)),
                Err(error) => damaged.push((path, format!("it is no valid record ({error})"))),
            }
        }
        Ok(records)
    }

    pub(crate) fn save_example(&self, example: &Example) -> Result<Digest> {
        self.save(FINDINGS, example)
            .map_err(|cause| Error::Unsaved {
                finding: serde_json::to_string(example).unwrap_or_default(),
                cause: Box::new(cause),
            })
    }

    pub(crate) fn remove_example(&self, digest: Digest) -> Result<()> {
        files::remove(&self.record_path(FINDINGS, digest))
    }

    pub(crate) fn save_run(&self, run: &Run) -> Result<Digest> {
        self.save(RUNS, run)
    }

    pub(crate) fn remove_run(&self, digest: Digest) -> Result<()> {
        files::remove(&self.record_path(RUNS, digest))
    }

    /// Removes the revisions that a kill or a merge has left beside later ones.
    pub(crate) fn remove_superseded(&self, records: &Records) -> Result<()> {
        (records.superseded.iter()).try_for_each(|&digest| self.remove_run(digest))
    }

    fn save(&self, directory: &str, record: &impl Serialize) -> Result<Digest> {
        let json = serde_json::to_vec(record).map_err(io::Error::from);
        let mut bytes = json.cannot("write to", &self.root)?;
        bytes.push(b'\n');
        let digest = Digest::of(&bytes);
        files::write(&self.record_path(directory, digest), &bytes)?;
        Ok(digest)
    }
}
