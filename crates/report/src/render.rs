//! Choosing a format.

use crate::{Document, Format, html, junit, markdown, text, wording};

impl Document<'_> {
    /// The whole text of a report file.
    pub fn render(&self, format: Format) -> String {
        match format {
            Format::Json => {
                serde_json::to_string_pretty(self).expect("a report is plain data") + "\n"
            }
            Format::JUnit => junit::document(self),
            Format::Html => html::document(self),
            Format::Markdown => markdown::document(self),
        }
    }

    /// The report for a terminal, ending with the [`summary`](Self::summary).
    pub fn text(&self) -> String {
        text::document(self)
    }

    /// The verdict and the work done, in two lines.
    pub fn summary(&self) -> String {
        wording::summary(self)
    }
}
