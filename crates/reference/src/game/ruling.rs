//! What the arbiter says.

use std::fmt;

use crate::{Ending, IllegalMove};

/// One statement by the arbiter. It displays as its sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ruling {
    /// What sort of statement it is.
    pub kind: RulingKind,
    /// The article that decides it, such as `4.3.1`.
    pub article: &'static str,
    /// Other articles that apply.
    pub also: Vec<&'static str>,
    /// A stable name, such as `touch/must-move`.
    pub rule: &'static str,
    /// The ruling in plain words, with no full stop.
    pub sentence: String,
}

/// The sorts of [`Ruling`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum RulingKind {
    /// The event was in order, and this is what follows from it.
    Noted,
    /// The event broke the Laws, or asked for something that they do not give.
    Breach,
    /// The opponent is given time.
    Penalty,
    /// The Laws leave this to the arbiter's judgement.
    ArbiterMustDecide,
    /// The game is over.
    Ending,
}

impl RulingKind {
    /// A stable name, such as `arbiter-must-decide`.
    pub fn name(self) -> &'static str {
        self.into()
    }
}

impl Ruling {
    pub(crate) fn new(
        kind: RulingKind,
        article: &'static str,
        rule: &'static str,
        sentence: String,
    ) -> Self {
        Self {
            kind,
            article,
            also: Vec::new(),
            rule,
            sentence,
        }
    }

    pub(crate) fn noted(
        article: &'static str,
        rule: &'static str,
        sentence: impl Into<String>,
    ) -> Self {
        Self::new(RulingKind::Noted, article, rule, sentence.into())
    }

    pub(crate) fn breach(
        article: &'static str,
        rule: &'static str,
        sentence: impl Into<String>,
    ) -> Self {
        Self::new(RulingKind::Breach, article, rule, sentence.into())
    }

    /// `facts` says what has happened.
    pub(crate) fn for_the_arbiter(article: &'static str, rule: &'static str, facts: &str) -> Self {
        Self::new(
            RulingKind::ArbiterMustDecide,
            article,
            rule,
            format!("{facts}; the arbiter must decide"),
        )
    }

    pub(crate) fn citing(mut self, article: &'static str) -> Self {
        self.also.push(article);
        self
    }
}

impl From<IllegalMove> for Ruling {
    fn from(illegal: IllegalMove) -> Self {
        Self::breach(
            illegal.article(),
            illegal.rule(),
            format!("the move is illegal: {illegal}"),
        )
    }
}

impl From<Ending> for Ruling {
    fn from(ending: Ending) -> Self {
        Self::new(
            RulingKind::Ending,
            ending.article(),
            ending.rule(),
            ending.to_string(),
        )
    }
}

impl fmt::Display for Ruling {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.sentence)
    }
}
