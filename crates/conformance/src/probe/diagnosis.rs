//! The name of a fault, and a sentence about it.

use crate::{Finding, Kind, Request, Rule};

#[derive(Clone, Debug)]
pub(crate) struct Diagnosis {
    pub rule: Rule,
    pub kind: Kind,
    pub summary: String,
    /// Faults that nothing has told apart from this one. If the subject has one of them, this is
    /// taken to be the same bug.
    pub may_be: Vec<(Rule, Kind)>,
}

impl Diagnosis {
    pub fn new(rule: Rule, kind: Kind, summary: impl Into<String>) -> Self {
        Self {
            rule,
            kind,
            summary: summary.into(),
            may_be: Vec::new(),
        }
    }

    pub fn name(&self) -> (Rule, Kind) {
        (self.rule, self.kind)
    }

    /// Notes that it may be a fault of the same kind against one of these rules.
    pub fn or(mut self, rules: &[Rule]) -> Self {
        let others = rules.iter().filter(|&&rule| rule != self.rule);
        self.may_be.extend(others.map(|&rule| (rule, self.kind)));
        self
    }

    /// Notes that it may be a fault against a rule of which its own is a special case.
    pub fn or_broader(self) -> Self {
        let broader = self.rule.broader();
        self.or(broader)
    }

    /// Renames a fault that a fresh subject shows only after other requests.
    pub fn after_earlier_requests(self) -> Self {
        let circumstance =
            "Requests should stand alone, but this goes wrong only after earlier ones.";
        self.caused_by(Rule::StateEarlierRequests, circumstance)
    }

    /// Renames a fault that a fresh subject would not show again.
    pub fn unrepeatable(self) -> Self {
        let circumstance = "This was seen, but would not repeat.";
        self.caused_by(Rule::StateUnrepeatable, circumstance)
    }

    /// Renames a fault whose cause is not in the position. Its wrong answers may be of any sort,
    /// so they count as one kind.
    pub fn caused_by(self, rule: Rule, circumstance: &str) -> Self {
        let kind = Some(self.kind).filter(|kind| kind.is_failure());
        let summary = format!("{circumstance} {}", self.summary);
        Self::new(rule, kind.unwrap_or(Kind::WrongAnswer), summary)
    }

    /// A finding with this name and sentence.
    pub fn finding(&self, request: Request) -> Finding {
        let mut finding = Finding::new(self.rule, self.kind, request);
        finding.summary.clone_from(&self.summary);
        finding
    }
}
