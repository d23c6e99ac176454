//! Putting one question to either engine, or to both.

use std::fmt::Debug;

use crate::fault::{Fault, Reason, known};
use crate::v1;

pub(super) type Bitboard = arbiter_bitboard::Position;
pub(super) type Reference = arbiter_reference::Position;

/// How much of each answer a disagreement quotes. A status must fit in a trailer.
const QUOTED_CHARS: usize = 600;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Engines {
    Bitboard,
    Reference,
    Both,
}

impl Engines {
    pub fn read(engine: i32) -> Result<Self, Fault> {
        Ok(match known(engine, "engine")? {
            v1::Engine::Unspecified | v1::Engine::Bitboard => Self::Bitboard,
            v1::Engine::Reference => Self::Reference,
            v1::Engine::Both => Self::Both,
        })
    }

    pub fn choose<T: Debug + PartialEq>(
        self,
        bitboard: impl FnOnce() -> Result<T, Fault>,
        reference: impl FnOnce() -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        match self {
            Self::Bitboard => bitboard(),
            Self::Reference => reference(),
            Self::Both => match (bitboard()?, reference()?) {
                (bitboard, reference) if bitboard == reference => Ok(reference),
                (bitboard, reference) => Err(disagreement(&bitboard, &reference)),
            },
        }
    }
}

fn disagreement(bitboard: &dyn Debug, reference: &dyn Debug) -> Fault {
    let [bitboard, reference] = [bitboard, reference].map(|answer| format!("{answer:?}"));
    let message = format!(
        "the engines disagree, which is a fault in Arbiter. \
         Bitboard: {bitboard:.QUOTED_CHARS$}. Reference: {reference:.QUOTED_CHARS$}"
    );
    Fault::new(Reason::EnginesDisagree, message)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_choice_asks_the_engine_that_it_names() {
        let choose = |engines: Engines| engines.choose(|| Ok("fast"), || Ok("plain"));
        assert_eq!(choose(Engines::Bitboard), Ok("fast"));
        assert_eq!(choose(Engines::Reference), Ok("plain"));

        let error = v1::Error::from(choose(Engines::Both).unwrap_err());
        assert_eq!(error.reason, "ENGINES_DISAGREE");
        assert!(
            error
                .message
                .ends_with(r#"Bitboard: "fast". Reference: "plain""#)
        );
    }
}
