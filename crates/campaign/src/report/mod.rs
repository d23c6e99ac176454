//! The report of a night, and of the nights before it.

mod cards;
mod content;
mod html;
mod junit;
mod markdown;
mod nights;
mod plot;
mod text;
mod wording;

use arbiter_conformance::report::Format;

pub(crate) use self::cards::card;
pub use self::content::Report;
pub(crate) use self::content::{REPORT_FORMAT, replay_command};

impl Report {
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

    /// A few lines: any shards that are missing or findings undecided, the verdict, and the work done.
    pub fn summary(&self) -> String {
        wording::summary(self)
    }
}
