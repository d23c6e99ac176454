//! What a check reports.

use std::fmt::{self, Display};

use arbiter_conformance::Finding;
use arbiter_conformance::corpus::regression;
use arbiter_conformance::generate::Case;
use arbiter_reference::Position;
use arbiter_types::{Rules, Setup, Variant};
use serde::Serialize;

/// Two answers that should have been the same. Failures with one rule and kind are one fault.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Failure(Box<Details>);

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
struct Details {
    rule: String,
    kind: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    article: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    summary: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    fen: Option<String>,
    moves: Vec<String>,
    chess960: bool,
    /// The FEN after the moves.
    #[serde(skip_serializing_if = "Option::is_none")]
    position: Option<String>,
    expected: String,
    actual: String,
    /// The whole input as a regression file, which the harness adds.
    text: String,
}

impl Failure {
    /// The start of the line that a failing target prints for programs, before its JSON.
    pub const PREFIX: &str = "arbiter-failure: ";

    /// `rule` is a stable name such as `castling/route-attacked`, and `kind` says how the answers
    /// differ, as `extra-move` does. `expected` is the reference's answer.
    pub fn new(
        rule: impl Display,
        kind: impl Display,
        expected: impl Display,
        actual: impl Display,
    ) -> Self {
        Self(Box::new(Details {
            rule: rule.to_string(),
            kind: kind.to_string(),
            expected: expected.to_string(),
            actual: actual.to_string(),
            ..Details::default()
        }))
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
        &self.0.text
    }

    /// One line of JSON, as `docs/fuzzing.md` describes it.
    pub fn to_json(&self, target: &str) -> String {
        let mut json = serde_json::json!(self.0);
        json["format"] = 1.into();
        json["target"] = target.into();
        json.to_string()
    }

    pub(crate) fn with_input(mut self, input: impl Display) -> Self {
        self.0.text = regression::write(&self.to_string(), input);
        self
    }
}

impl From<Finding> for Failure {
    fn from(finding: Finding) -> Self {
        Self(Box::new(Details {
            rule: finding.rule,
            kind: finding.kind.to_string(),
            article: Some(finding.article),
            summary: Some(finding.summary),
            fen: Some(finding.fen),
            moves: finding.moves.iter().map(ToString::to_string).collect(),
            chess960: finding.chess960,
            position: Some(finding.position),
            expected: finding.expected.to_string(),
            actual: finding.actual.to_string(),
            text: String::new(),
        }))
    }
}

impl Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let details = &self.0;
        write!(f, "{} ({})", details.rule, details.kind)?;
        let moves = (!details.moves.is_empty()).then(|| details.moves.join(" "));
        let lines = [
            ("article:", details.article.as_deref()),
            ("summary:", details.summary.as_deref()),
            ("variant:", details.chess960.then_some("Chess960")),
            ("fen:", details.fen.as_deref()),
            ("moves:", moves.as_deref()),
            ("expected:", Some(&details.expected)),
            ("actual:", Some(&details.actual)),
        ];
        for (label, value) in lines {
            let Some(value) = value else { continue };
            write!(f, "\n  {label:<9} ")?;
            // The answers may quote the fuzzer's bytes, which must not reach a terminal raw.
            for character in value.chars() {
                if character.is_control() {
                    write!(f, "{}", character.escape_debug())?;
                } else {
                    write!(f, "{character}")?;
                }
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
