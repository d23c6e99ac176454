//! A cargo-fuzz directory, and how to use it.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use crate::record::TargetName;

/// A directory of cargo-fuzz targets. Start from [`FuzzDirectory::new`] and set what differs.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct FuzzDirectory {
    /// The directory, which holds a `Cargo.toml`.
    pub path: PathBuf,
    /// The targets to use; all of them if this is empty.
    pub targets: Vec<TargetName>,
    /// What to build them with.
    pub sanitizer: Sanitizer,
    /// How long one input may take; 20 seconds by default.
    pub timeout: Duration,
    /// More options for `cargo fuzz build`, such as `--features=variants`.
    pub build_arguments: Vec<OsString>,
    /// More options for libFuzzer, such as `-max_len=256`.
    pub fuzzer_arguments: Vec<OsString>,
}

/// Whether to detect memory errors too.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Sanitizer {
    /// AddressSanitizer where a nightly toolchain is installed and can build the targets.
    #[default]
    Auto,
    /// AddressSanitizer, or an error.
    Address,
    /// None, which works on stable Rust.
    None,
}

impl FuzzDirectory {
    /// Every target of the directory at `path`.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self {
            path: path.into(),
            targets: Vec::new(),
            sanitizer: Sanitizer::default(),
            timeout: Duration::from_secs(20),
            build_arguments: Vec::new(),
            fuzzer_arguments: Vec::new(),
        }
    }

    /// The directory's `corpus/regressions`, if it stands beside one as Arbiter's own does.
    pub fn regressions(&self) -> Option<PathBuf> {
        let root = self.path.canonicalize().ok()?;
        Some(root.parent()?.join("corpus/regressions")).filter(|path| path.is_dir())
    }
}
