//! Both engines give the same divide. Counting takes other code than listing and playing moves.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;
use std::sync::atomic::AtomicBool;

use arbiter_bitboard::perft::{Counter, InstructionSet, Method, Options};
use arbiter_conformance::generate::{CaseError, ValidPosition};
use arbiter_types::{Rules, UciMove};
use arbitrary::{Arbitrary, Unstructured};

use crate::Failure;
use crate::agreement::{self, Game};
use crate::failure::require_same;

/// The reference lists the moves of no more positions than this on the last level.
const BUDGET: usize = 150;

const MAX_DEPTH: u32 = 5;

/// A position and a depth. As text it is `depth N`, and then the position.
#[derive(Clone, Debug)]
pub struct Input {
    position: ValidPosition,
    depth: u32,
}

/// Compares the reference's divide with the bitboard engine's, by each method of counting and with
/// every instruction set that the processor has.
///
/// # Errors
///
/// They differ.
pub fn check(input: &Input) -> Result<(), Failure> {
    let case = input.position.case();
    let Some(Game { pair, .. }) = agreement::along(&case)? else {
        return Ok(());
    };
    let expected: BTreeMap<UciMove, u128> = (pair.reference.legal_moves().into_iter())
        .map(|legal| {
            let count = pair.reference.after(legal).perft(input.depth - 1);
            (legal.to_uci(case.variant), count.into())
        })
        .collect();
    for (rule, method) in [
        ("perft/plain", Method::Plain),
        ("perft/shortcut", Method::Shortcut),
    ] {
        for instructions in InstructionSet::supported() {
            let counter =
                Counter::new(Options::default().method(method).instructions(instructions));
            let actual = (counter.divide(&pair.fast, input.depth, &AtomicBool::new(false), |_| {}))
                .map_err(|error| Failure::new(rule, "refusal", "a divide", error).at(&case))?;
            let spelt =
                (actual.into_iter()).map(|(legal, count)| (legal.to_uci(case.variant), count));
            require_same(rule, "wrong-count", &expected, &spelt.collect())
                .map_err(|failure| failure.at(&case))?;
        }
    }
    Ok(())
}

impl<'a> Arbitrary<'a> for Input {
    /// The depth is the greatest that the budget allows.
    fn arbitrary(bytes: &mut Unstructured<'a>) -> arbitrary::Result<Self> {
        let position: ValidPosition = bytes.arbitrary()?;
        let mut level: Vec<arbiter_bitboard::Position> =
            position.case().position().into_iter().collect();
        let mut depth = 1;
        while depth < MAX_DEPTH {
            let successors = level.iter().flat_map(|parent| {
                (parent.legal_moves().into_iter()).map(|legal| parent.after(legal))
            });
            level = successors.take(BUDGET + 1).collect();
            if level.len() > BUDGET {
                break;
            }
            depth += 1;
        }
        Ok(Self { position, depth })
    }
}

impl fmt::Display for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "depth {} {}", self.depth, self.position)
    }
}

/// Why some text is not an [`Input`].
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs)]
pub enum InputError {
    #[error("expected `depth N`, with N from 1 to {MAX_DEPTH}, and then a position")]
    Depth,
    #[error(transparent)]
    Position(#[from] CaseError),
}

impl FromStr for Input {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        let fields = text
            .strip_prefix("depth ")
            .and_then(|rest| rest.split_once(' '));
        let (depth, position) = fields.ok_or(InputError::Depth)?;
        let depth = depth
            .parse()
            .ok()
            .filter(|depth| (1..=MAX_DEPTH).contains(depth));
        Ok(Self {
            depth: depth.ok_or(InputError::Depth)?,
            position: position.parse()?,
        })
    }
}
