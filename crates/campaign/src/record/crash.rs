//! The failure of a fuzz target.

use std::ops::Not;

use arbiter_protocol::FailureRecord;
use serde::{Deserialize, Serialize};

/// What a target said of its failure, or was seen to do, and the input that caused it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Crash {
    #[serde(flatten)]
    pub record: FailureRecord,
    /// The input in hexadecimal, where the record has no text that shows the fault.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bytes: Option<String>,
    /// What the target printed as it failed.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub output: String,
    pub flaky: bool,
    #[serde(skip_serializing_if = "Not::not")]
    pub unconfirmed: bool,
    /// Known only of a failure that has just been seen.
    #[serde(skip)]
    pub is_hang: bool,
}

impl Crash {
    pub fn new(record: FailureRecord, output: String) -> Self {
        Self {
            record,
            output,
            ..Self::default()
        }
    }

    pub fn is_grouped_with(&self, other: &Self) -> bool {
        self.record.rule == other.record.rule && self.record.kind == other.record.kind
    }

    /// Whether `other`, which came of the same input, is the same fault. A panic's kind is its
    /// file and line, and an edit further up the file moves the line.
    pub fn is_same_as(&self, other: &Self) -> bool {
        fn all_but_line(record: &FailureRecord) -> Option<[&str; 3]> {
            let (file, _) = record.kind.rsplit_once(':')?;
            Some([&record.rule, file, &record.summary])
        }
        let place = all_but_line(&self.record);
        self.is_grouped_with(other) || (place.is_some() && place == all_but_line(&other.record))
    }

    /// What to give the target, unless it died without saving its input.
    pub fn input(&self) -> Option<Vec<u8>> {
        match &self.bytes {
            Some(bytes) => hex::decode(bytes).ok(),
            None => self.record.text.clone().map(String::into_bytes),
        }
    }
}

/// A record's position and moves, as the chess text of a case.
pub fn case_text(record: &FailureRecord) -> Option<String> {
    let variant = if record.chess960 { "chess960 " } else { "" };
    let text = format!(
        "{variant}{} moves {}",
        record.fen.as_ref()?,
        record.moves.join(" ")
    );
    Some(text.trim_end_matches(" moves ").to_owned())
}
