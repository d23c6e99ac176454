//! Perft's two-ply shortcut gives the same counts as the plain method and as the reference, with
//! every instruction set that the processor has.

use std::sync::atomic::AtomicBool;

use arbiter_bitboard::perft::{self, Counter, InstructionSet, Method, Options};
use arbiter_conformance::generate::{Case, ValidPosition};
use arbiter_types::{Move, Rules};

use crate::Failure;
use crate::agreement::{self, Game};
use crate::failure::require_same;

/// A standard or Chess960 position.
pub type Input = ValidPosition;

/// Compares two-ply counts: the position's own with the reference's, and each successor's between
/// the methods, since the reference is too slow to fuzz a ply deeper.
///
/// # Errors
///
/// They differ.
pub fn check(input: &Input) -> Result<(), Failure> {
    let case = input.case();
    let Some(Game { pair, .. }) = agreement::along(&case)? else {
        return Ok(());
    };
    let expected = u128::from(pair.reference.perft(2));
    require_same(
        "perft/shortcut",
        "wrong-count",
        expected,
        perft::count(&pair.fast, 2),
    )
    .map_err(|failure| failure.at(&case))?;

    let divide = |options| {
        (Counter::new(options).divide(&pair.fast, 3, &AtomicBool::new(false), |_| {}))
            .map_err(|error| Failure::new("perft/shortcut", "refusal", "a divide", error).at(&case))
    };
    let plain = divide(Options::default().method(Method::Plain))?;
    for instructions in InstructionSet::supported() {
        let shortcut = divide(Options::default().instructions(instructions))?;
        let difference = plain
            .iter()
            .zip(shortcut)
            .find(|(plain, shortcut)| *plain != shortcut);
        if let Some((&(legal, plain), (_, shortcut))) = difference {
            let expected = pair.reference.after(legal).perft(2);
            let actual =
                format!("{shortcut} by the shortcut with {instructions}, and {plain} plainly");
            let failure = Failure::new("perft/shortcut", "wrong-count", expected, actual);
            return Err(failure.at(&continued(case, legal)));
        }
    }
    Ok(())
}

fn continued(mut case: Case, legal: Move) -> Case {
    case.moves.push(legal);
    case
}
