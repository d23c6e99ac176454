//! What a failing fuzz target tells a campaign.

use std::fmt::Display;

use serde::{Deserialize, Serialize};

use crate::finding::Finding;

/// One failure of a fuzz target. Failures with the same rule and kind are one fault.
///
/// A target prints it as [one line](Self::to_line) on standard error, and then dies. Fields may be
/// added without changing the line's format. None of the text is escaped.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct FailureRecord {
    /// A stable name such as `castling/route-attacked`, or `panic`.
    pub rule: String,
    /// How the answers differ, such as `extra-move`.
    pub kind: String,
    /// The article that is broken.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub article: Option<String>,
    /// What is wrong in a sentence, or empty.
    pub summary: String,
    /// Where the case starts.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fen: Option<String>,
    /// The moves that it plays.
    pub moves: Vec<String>,
    /// Whether it is Chess960.
    pub chess960: bool,
    /// The FEN after the moves, for a diagram.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub position: Option<String>,
    /// The right answer.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expected: Option<String>,
    /// The answer given.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub actual: Option<String>,
    /// The whole input as a regression file, which outlives changes to the generators.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
}

impl FailureRecord {
    /// How the line starts.
    pub const PREFIX: &str = "arbiter-failure: ";

    /// The version of the line.
    pub const FORMAT: u64 = 1;

    /// A failure with no case and no answers.
    pub fn new(rule: impl Display, kind: impl Display, summary: impl Display) -> Self {
        Self {
            rule: rule.to_string(),
            kind: kind.to_string(),
            summary: summary.to_string(),
            ..Self::default()
        }
    }

    /// The record as a JSON object, with its `format`.
    pub fn to_json(&self) -> serde_json::Value {
        let mut json = serde_json::json!(self);
        json["format"] = Self::FORMAT.into();
        json
    }

    /// The prefix and the JSON, with no line end.
    pub fn to_line(&self) -> String {
        format!("{}{}", Self::PREFIX, self.to_json())
    }

    /// Reads a line of a target's output, if it is a record of this format.
    pub fn from_line(line: &str) -> Option<Self> {
        // A panic's message may go on after the record.
        let mut reader = serde_json::Deserializer::from_str(line.strip_prefix(Self::PREFIX)?);
        let json = serde_json::Value::deserialize(&mut reader).ok()?;
        (json["format"] == Self::FORMAT).then(|| Self::deserialize(json).ok())?
    }
}

impl From<&Finding> for FailureRecord {
    fn from(finding: &Finding) -> Self {
        Self {
            article: Some(finding.article.clone()),
            fen: Some(finding.fen.clone()),
            moves: finding.moves.iter().map(ToString::to_string).collect(),
            chess960: finding.chess960,
            position: Some(finding.position.clone()).filter(|fen| !fen.is_empty()),
            expected: Some(finding.expected.to_string()),
            actual: Some(finding.actual.to_string()),
            ..Self::new(&finding.rule, finding.kind, &finding.summary)
        }
    }
}
