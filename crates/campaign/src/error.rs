//! Why a campaign could not run.

use std::io;
use std::path::{Path, PathBuf};

use arbiter_conformance::SubjectError;

use crate::record::STORE_FORMAT;

/// Why a campaign could not run. This is never a finding.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A file operation failed.
    #[error("cannot {action} {}: {cause}", path.display())]
    Io {
        /// What was tried, such as `write`.
        action: &'static str,
        /// The file or directory.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// A later version of Arbiter wrote the store. Nothing in it has been changed.
    #[error(
        "{} has format {format}, which is newer than this version of Arbiter reads (format {STORE_FORMAT}); \
         upgrade Arbiter or use another directory",
        path.display()
    )]
    NewerFormat {
        /// The file that says so.
        path: PathBuf,
        /// Its format.
        format: u64,
    },
    /// There is no store at this path.
    #[error("{} is not a campaign store: it has no store.json", .0.display())]
    NotAStore(PathBuf),
    /// A store cannot be made beside this entry, whose name it needs.
    #[error("cannot make a campaign store beside {}; use an empty directory", .0.display())]
    Occupied(PathBuf),
    /// A finding could not be written, so it is given here instead.
    #[error("{cause}\nThis finding could not be saved:\n{finding}")]
    Unsaved {
        /// The finding, as it would have been stored.
        finding: String,
        /// Why it was not.
        cause: Box<Error>,
    },
    /// The subject would not start.
    #[error(transparent)]
    Subject(#[from] SubjectError),
    /// Fuzz targets could not be found, built or run.
    #[error("{0}")]
    Fuzz(String),
    /// What was asked for makes no sense for this store.
    #[error("{0}")]
    Usage(String),
}

pub(crate) type Result<T> = std::result::Result<T, Error>;

/// Names the file and the action in an I/O error.
pub(crate) trait Context<T> {
    fn cannot(self, action: &'static str, path: &Path) -> Result<T>;
}

impl<T> Context<T> for io::Result<T> {
    fn cannot(self, action: &'static str, path: &Path) -> Result<T> {
        self.map_err(|cause| Error::Io {
            action,
            path: path.to_owned(),
            cause,
        })
    }
}
