//! What has become of stored findings.

use serde::{Deserialize, Serialize};
use strum::Display;

/// How a run differs from a baseline. Findings are named by their [`key`](crate::Finding::key).
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Comparison {
    /// Findings that the baseline lacks.
    pub new: Vec<String>,
    /// Findings that it has.
    pub known: Vec<String>,
    /// Entries of the baseline that now pass.
    pub fixed: Vec<String>,
    /// Entries whose request now shows another fault, and not their own.
    #[serde(default)]
    pub changed: Vec<String>,
}

/// Why replaying a finding shows neither a fault nor a fix. It displays as a sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Display)]
#[serde(rename_all = "kebab-case")]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum Doubt {
    #[strum(to_string = "The subject answers `unsupported`.")]
    Declined,
    #[strum(to_string = "The subject no longer sends the part of the answer that was wrong.")]
    NotSent,
    #[strum(to_string = "The subject does not answer a request that must come first.")]
    FailedEarlier,
    #[strum(to_string = "The fault is flaky, so one right answer proves nothing.")]
    Flaky,
    #[strum(to_string = "The time ran out.")]
    OutOfTime,
}
