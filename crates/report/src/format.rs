//! The formats of report files.

use std::path::Path;

/// A format that a report can be saved in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// `.json`.
    Json,
    /// `.xml`, for the test views of CI systems.
    JUnit,
    /// `.html`: one page that needs no other file.
    Html,
    /// `.md`, for job summaries.
    Markdown,
}

/// A file's extension names no [`Format`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a report's name must end in .json, .xml (JUnit), .html or .md")]
#[non_exhaustive]
pub struct UnknownFormat;

impl Format {
    /// The format of a file's extension, in either letter case.
    ///
    /// # Errors
    ///
    /// The extension is missing or unknown.
    pub fn of_path(path: &Path) -> Result<Self, UnknownFormat> {
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        match extension.to_str() {
            Some("json") => Ok(Self::Json),
            Some("xml") => Ok(Self::JUnit),
            Some("html" | "htm") => Ok(Self::Html),
            Some("md" | "markdown") => Ok(Self::Markdown),
            _ => Err(UnknownFormat),
        }
    }
}
