//! Known findings, so that CI fails only when something changes.

use serde::{Deserialize, Serialize};

use crate::{Comparison, Doubt, Finding, Options, Recheck, Report, Subject, SubjectError, recheck};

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
            finding.transcript.clear();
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
    /// did not meet is put to the subject, with the result that [`apply`](Self::apply) describes.
    ///
    /// # Errors
    ///
    /// The subject cannot be asked, or an entry's request is not legal.
    pub fn compare(
        &self,
        report: &mut Report,
        subject: &mut dyn Subject,
    ) -> Result<Comparison, SubjectError> {
        let mut unmet = self.clone();
        unmet
            .findings
            .retain(|entry| !has_key(&report.findings, entry));
        let rechecks = recheck(subject, &unmet.findings, &Options::default())?;
        let mut comparison = unmet.apply(report, &rechecks);
        let sorted = self.classify(report);
        (comparison.new, comparison.known) = (sorted.new, sorted.known);
        Ok(comparison)
    }

    /// Compares a run with the baseline, given the replay of each entry. Any fault that a replay
    /// shows joins the report, and so does the reason why one is undecided. Only an entry that is
    /// answered rightly is called fixed, and a flaky one only if it was repeated often enough.
    pub fn apply(&self, report: &mut Report, rechecks: &[Recheck]) -> Comparison {
        for recheck in rechecks {
            if let Recheck::SameFault(finding) | Recheck::AnotherFault(finding) = recheck
                && !has_key(&report.findings, finding)
            {
                report.findings.push((**finding).clone());
            }
        }
        report.findings.sort_by_key(|finding| finding.severity);
        let mut comparison = self.classify(report);
        let replays = self.findings.iter().zip(rechecks);
        for (entry, recheck) in replays.filter(|(entry, _)| !has_key(&report.findings, entry)) {
            match *recheck {
                Recheck::Right => comparison.fixed.push(entry.key()),
                Recheck::AnotherFault(_) if !entry.flaky => comparison.changed.push(entry.key()),
                Recheck::Undecided(doubt) if doubt != Doubt::Flaky => {
                    report.undecided.insert(entry.key(), doubt);
                }
                _ => {}
            }
        }
        comparison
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
