//! The result of a whole check.

use std::collections::BTreeMap;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize};

use crate::{Convention, Doubt, Fields, Finding, Untested};

/// The version of the JSON report. Fields may be added without changing it.
pub const REPORT_FORMAT: u32 = 1;

/// The result of a check. Its JSON is the report that `arbiter check --json` prints. Reading
/// refuses a newer format.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Report {
    /// [`REPORT_FORMAT`].
    #[serde(deserialize_with = "known_format")]
    pub format: u32,
    /// The subject's name.
    #[serde(default)]
    pub subject: String,
    /// The seed of the generated cases.
    #[serde(default)]
    pub seed: u64,
    /// How many cases were drawn. With the seed, this repeats the run.
    #[serde(default)]
    pub cases: u64,
    /// How many positions were compared: one for each case that the subject answered, not
    /// counting the positions on the way, inside a divide, or asked while shrinking.
    pub positions: u64,
    /// How long the run took.
    #[serde(default)]
    pub seconds: f64,
    /// Why it ended.
    #[serde(default)]
    pub stopped: Stop,
    /// What kept the subject from being asked any more, if that ended a run which had findings.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub stop_cause: Option<String>,
    /// The faults, in the order found.
    pub findings: Vec<Finding>,
    /// The subject's harmless habits.
    pub conventions: Vec<Convention>,
    /// What the run did not test.
    pub untested: Vec<Untested>,
    /// The [offers](crate::Reply::offers) that the subject made. Any that were not compared are in
    /// [`untested`](Self::untested).
    #[serde(default, skip_serializing_if = "Fields::is_empty")]
    pub offers: Fields,
    /// The offers that the run would have taken up, had the subject made them. An engine, which has
    /// no way to, has none listed.
    #[serde(default, skip_serializing_if = "Fields::is_empty")]
    pub not_offered: Fields,
    /// The cases that the subject answered with `unsupported`.
    #[serde(default)]
    pub declined: Declined,
    /// Stored findings of which a replay showed nothing, by their [`key`](Finding::key).
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub undecided: BTreeMap<String, Doubt>,
    /// How many cases reached each rule situation with an answer that could have shown a fault in
    /// it, with 0 for those never reached.
    #[serde(default)]
    pub coverage: BTreeMap<String, u64>,
}

impl Report {
    /// A report of no work on this subject.
    pub fn new(subject: impl Into<String>) -> Self {
        Self {
            format: REPORT_FORMAT,
            subject: subject.into(),
            seed: 0,
            cases: 0,
            positions: 0,
            seconds: 0.0,
            stopped: Stop::default(),
            stop_cause: None,
            findings: Vec::new(),
            conventions: Vec::new(),
            untested: Vec::new(),
            offers: Fields::NONE,
            not_offered: Fields::NONE,
            declined: Declined::default(),
            undecided: BTreeMap::new(),
            coverage: BTreeMap::new(),
        }
    }

    /// Whether this was tested: it is neither [`untested`](Self::untested), nor an offer that the
    /// subject did not make.
    pub fn has_tested(&self, item: Untested) -> bool {
        let lacking = Fields::OFFERS.difference(self.offers);
        !self.untested.contains(&item) && !lacking.iter().any(|it| item == Untested::Field(it))
    }

    /// How many of the situations in [`coverage`](Self::coverage) were reached.
    pub fn situations_reached(&self) -> usize {
        self.coverage.values().filter(|&&count| count > 0).count()
    }

    /// Ends a test that has findings.
    ///
    /// # Panics
    ///
    /// If there are any, with the text of each; or if no position was compared.
    #[track_caller]
    pub fn assert_clean(&self) {
        let findings: Vec<String> = self.findings.iter().map(Finding::to_string).collect();
        assert!(
            findings.is_empty(),
            "{} breaks the rules (seed {}, {} cases):\n\n{}\n",
            self.subject,
            self.seed,
            self.cases,
            findings.join("\n\n"),
        );
        assert!(self.positions > 0, "{} answered no case", self.subject);
    }
}

/// The cases that a subject would not answer.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Declined {
    /// How many there were.
    pub requests: u64,
    /// How many of them were in each rule situation, for those that any was in.
    pub situations: BTreeMap<String, u64>,
}

/// Why a run ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Stop {
    /// It had sent all of its cases.
    #[default]
    Cases,
    /// Its time was up.
    Time,
    /// It had a finding, and was to stop at the first.
    FirstFinding,
    /// The stop flag was set.
    Interrupted,
    /// The subject failed on so many cases that going on would have shown nothing more.
    SubjectFailing,
}

fn known_format<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u32, D::Error> {
    match u32::deserialize(deserializer)? {
        format @ 1..=REPORT_FORMAT => Ok(format),
        format => Err(Error::custom(format_args!(
            "the report has format {format}, and this version of Arbiter reads format {REPORT_FORMAT}"
        ))),
    }
}
