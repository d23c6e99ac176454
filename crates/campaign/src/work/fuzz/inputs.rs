//! Directories of inputs, as libFuzzer reads and writes them.

use std::fs;
use std::path::Path;

use crate::error::{Context, Result};
use crate::record::Digest;
use crate::store::files;

/// The files in a directory and below it, but for empty ones, which libFuzzer passes over too.
pub fn read_inputs(directory: &Path) -> Result<Vec<Vec<u8>>> {
    let mut inputs = Vec::new();
    for path in files::list(directory)? {
        if path.is_file() {
            inputs.extend(files::read(&path)?.filter(|input| !input.is_empty()));
        } else if path.is_dir() && !path.is_symlink() {
            inputs.extend(read_inputs(&path)?);
        }
    }
    Ok(inputs)
}

/// Writes inputs under their digests. Another worker may be loading the directory, and could at
/// worst fuzz from half of an input.
pub fn write_inputs<'a>(
    directory: &Path,
    inputs: impl IntoIterator<Item = &'a Vec<u8>>,
) -> Result<()> {
    inputs.into_iter().try_for_each(|input| {
        let path = directory.join(Digest::of(input).to_string());
        fs::write(&path, input).cannot("write", &path)
    })
}
