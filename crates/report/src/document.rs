//! A report with its verdict.

use arbiter_protocol::{Comparison, Finding, Report};
use serde::Serialize;

/// A report, and how it compares with a baseline if there is one, ready to be rendered.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Document<'a> {
    #[serde(flatten)]
    pub(crate) report: &'a Report,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) baseline: Option<&'a Comparison>,
}

impl<'a> Document<'a> {
    /// With no baseline, every finding counts against the subject.
    pub fn new(report: &'a Report, baseline: Option<&'a Comparison>) -> Self {
        Self { report, baseline }
    }

    /// Whether there is no [failure](Self::has_failure), and no replay was undecided.
    pub fn is_pass(&self) -> bool {
        !self.has_failure() && self.report.undecided.is_empty()
    }

    /// Whether there is a finding beyond the baseline, or an entry of it that is out of date.
    pub fn has_failure(&self) -> bool {
        self.new_findings().next().is_some() || self.fixed().len() + self.changed().len() > 0
    }

    pub(crate) fn is_known(&self, finding: &Finding) -> bool {
        (self.baseline).is_some_and(|baseline| baseline.known.contains(&finding.key()))
    }

    pub(crate) fn new_findings(&self) -> impl Iterator<Item = &'a Finding> {
        let findings = self.report.findings.iter();
        findings.filter(|finding| !self.is_known(finding))
    }

    pub(crate) fn fixed(&self) -> &'a [String] {
        self.baseline.map_or(&[], |baseline| &baseline.fixed)
    }

    pub(crate) fn changed(&self) -> &'a [String] {
        self.baseline.map_or(&[], |baseline| &baseline.changed)
    }

    /// Whether the baseline has the finding, if there is a baseline.
    pub(crate) fn badge(&self, finding: &Finding) -> Option<&'static str> {
        (self.baseline).map(|_| {
            if self.is_known(finding) {
                "known"
            } else {
                "new"
            }
        })
    }
}
