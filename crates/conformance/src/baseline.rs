//! Known findings, so that CI fails only when something changes.

use serde::{Deserialize, Serialize};

use crate::{Comparison, Finding, Report, Subject, SubjectError, replay};

/// The version of a baseline file.
const FORMAT: u32 = 1;

/// Findings that are accepted for now. Its file has `format` and `findings` as a JSON report
/// does, so a report can serve as one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Baseline {
    format: u32,
    findings: Vec<Finding>,
}

/// A text is not a baseline that this version can read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum BaselineError {
    /// It is not the JSON of a baseline or report.
    #[error("it is not a baseline or a JSON report: {0}")]
    Malformed(serde_json::Error),
    /// Another version wrote it.
    #[error("it has format {0}, and this version of Arbiter reads format {FORMAT}")]
    Format(u32),
}

impl Baseline {
    /// Accepts these findings. What varies from run to run is left out, to keep diffs small.
    pub fn of(findings: &[Finding]) -> Self {
        let mut findings = findings.to_vec();
        findings.sort_by_key(Finding::key);
        for finding in &mut findings {
            (finding.occurrences, finding.first_case, finding.replay) = (0, 0, None);
        }
        Self {
            format: FORMAT,
            findings,
        }
    }

    /// Reads a baseline or a JSON report.
    ///
    /// # Errors
    ///
    /// It is neither, or has an unknown format.
    pub fn from_json(text: &str) -> Result<Self, BaselineError> {
        #[derive(Deserialize)]
        struct Header {
            format: u32,
        }
        match serde_json::from_str(text).map_err(BaselineError::Malformed)? {
            Header { format: FORMAT } => {
                serde_json::from_str(text).map_err(BaselineError::Malformed)
            }
            Header { format } => Err(BaselineError::Format(format)),
        }
    }

    /// The text of its file.
    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).expect("a baseline is plain data") + "\n"
    }

    /// The accepted findings.
    pub fn findings(&self) -> &[Finding] {
        &self.findings
    }

    /// Compares a run with the baseline. A run may miss a fault by chance, so each entry that it
    /// did not meet is put to the subject, and joins the report if the subject still fails it.
    /// A flaky entry is never called fixed.
    ///
    /// # Errors
    ///
    /// The subject cannot be asked, or an entry's request is not legal.
    pub fn compare(
        &self,
        report: &mut Report,
        subject: &mut dyn Subject,
    ) -> Result<Comparison, SubjectError> {
        let mut fixed = Vec::new();
        for entry in &self.findings {
            if has_key(&report.findings, entry) {
                continue;
            }
            if let Some(finding) = replay(subject, entry)?
                && !has_key(&report.findings, &finding)
            {
                report.findings.push(finding);
            }
            if !has_key(&report.findings, entry) && !entry.flaky {
                fixed.push(entry.key());
            }
        }
        let mut comparison = self.classify(report);
        comparison.fixed = fixed;
        Ok(comparison)
    }

    /// Sorts a run's findings into new and known, and calls no entry fixed.
    pub fn classify(&self, report: &Report) -> Comparison {
        let keys = |is_known: bool| {
            let findings = report.findings.iter();
            let chosen = findings.filter(|finding| has_key(&self.findings, finding) == is_known);
            chosen.map(Finding::key).collect()
        };
        let mut comparison = Comparison::default();
        (comparison.new, comparison.known) = (keys(false), keys(true));
        comparison
    }
}

fn has_key(findings: &[Finding], like: &Finding) -> bool {
    (findings.iter()).any(|finding| finding.rule == like.rule && finding.kind == like.kind)
}
