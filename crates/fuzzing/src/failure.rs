//! What a check reports.

use std::fmt::{self, Display};

use arbiter_conformance::Finding;
use arbiter_conformance::corpus::regression;
use arbiter_conformance::generate::Case;
use arbiter_protocol::FailureRecord;
use arbiter_reference::Position;
use arbiter_types::{Rules, Setup, Variant, printable};

/// Two answers that should have been the same. Failures with one rule and kind are one fault.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Failure(Box<FailureRecord>);

impl Failure {
    /// The start of the line that a failing target prints for programs, before its JSON.
    pub const PREFIX: &str = FailureRecord::PREFIX;

    /// `rule` is a stable name such as `castling/route-attacked`, and `kind` says how the answers
    /// differ, as `extra-move` does. `expected` is the reference's answer.
    pub fn new(
        rule: impl Display,
        kind: impl Display,
        expected: impl Display,
        actual: impl Display,
    ) -> Self {
        let mut record = FailureRecord::new(rule, kind, "");
        (record.expected, record.actual) = (Some(expected.to_string()), Some(actual.to_string()));
        Self(Box::new(record))
    }

    /// Says that it shows at the end of this case.
    #[must_use]
    pub fn at(mut self, case: &Case) -> Self {
        self.0.fen = Some(case.fen());
        self.0.moves = case.uci_moves().map(|uci| uci.to_string()).collect();
        self.0.chess960 = case.variant.is_chess960();
        self.0.position = (case.position()).map(|end: Position| end.fen(case.variant));
        self
    }

    /// Says that it shows in this position.
    #[must_use]
    pub fn in_position(self, setup: &Setup, variant: Variant) -> Self {
        self.at(&Case::new(*setup, variant))
    }

    /// Names the article that is broken.
    #[must_use]
    pub fn citing(mut self, article: impl Display) -> Self {
        self.0.article = Some(article.to_string());
        self
    }

    /// The rule's name.
    pub fn rule(&self) -> &str {
        &self.0.rule
    }

    /// How the answers differ.
    pub fn kind(&self) -> &str {
        &self.0.kind
    }

    /// The input as a regression file; empty unless a [`FuzzTarget`](crate::FuzzTarget) found the failure.
    pub fn regression(&self) -> &str {
        self.0.text.as_deref().unwrap_or_default()
    }

    /// One line of JSON, as `docs/fuzzing.md` describes it.
    pub fn to_json(&self, target: &str) -> String {
        let mut json = self.0.to_json();
        json["text"] = self.regression().into();
        json["target"] = target.into();
        json.to_string()
    }

    pub(crate) fn with_input(mut self, input: impl Display) -> Self {
        self.0.text = Some(regression::write(&self.to_string(), input));
        self
    }
}

impl From<Finding> for Failure {
    fn from(finding: Finding) -> Self {
        Self(Box::new((&finding).into()))
    }
}

impl Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let record = &self.0;
        write!(f, "{} ({})", record.rule, record.kind)?;
        let moves = record.moves.join(" ");
        let lines = [
            ("article:", record.article.as_deref()),
            (
                "summary:",
                Some(&*record.summary).filter(|it| !it.is_empty()),
            ),
            ("variant:", record.chess960.then_some("Chess960")),
            ("fen:", record.fen.as_deref()),
            ("moves:", Some(&*moves).filter(|it| !it.is_empty())),
            ("expected:", record.expected.as_deref()),
            ("actual:", record.actual.as_deref()),
        ];
        for (label, value) in lines {
            // The answers may quote the fuzzer's bytes, which must not reach a terminal raw.
            if let Some(value) = value {
                write!(f, "\n  {label:<9} {}", printable(value))?;
            }
        }
        Ok(())
    }
}

impl std::error::Error for Failure {}

/// Fails unless two answers are equal.
pub(crate) fn require_same<T: PartialEq + fmt::Debug>(
    rule: &str,
    kind: &str,
    expected: T,
    actual: T,
) -> Result<(), Failure> {
    if expected == actual {
        return Ok(());
    }
    let [expected, actual] = [expected, actual].map(|answer| format!("{answer:?}"));
    Err(Failure::new(rule, kind, expected, actual))
}
