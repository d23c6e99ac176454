//! Both engines keep the same rights, counters and count of repetitions through a long game.

use arbiter_conformance::generate::{Case, LongGame};
use arbiter_reference::Position as Reference;
use arbiter_types::{Move, Rules};

use crate::Failure;
use crate::agreement::{self, Game};
use crate::failure::require_same;

/// A game with repetitions and long runs of quiet moves.
pub type Input = LongGame;

/// Enough laps of four plies to outrun any window or counter that fits in a byte.
const LAPS: usize = 70;

/// Compares the engines in every position, and again after shuffling to and fro at the end.
///
/// # Errors
///
/// They differ.
pub fn check(input: &Input) -> Result<(), Failure> {
    let game = agreement::along(&input.case)?;
    agreement::by_the_checker(&input.case)?;
    game.map_or(Ok(()), |game| agree_after_laps(game, input.case.clone()))
}

/// A move by each side, and the two that take them back.
fn lap(position: &Reference) -> Option<[Move; 4]> {
    let back = |out: Move| Move::new(out.to, out.from);
    position.legal_moves().into_iter().find_map(|first| {
        let next = position.after(first);
        next.legal_moves().into_iter().find_map(|reply| {
            let home = next.after(reply).play(back(first)).ok()?;
            home.is_legal(back(reply))
                .then(|| [first, reply, back(first), back(reply)])
        })
    })
}

/// Generated games stop at a fifth occurrence or 75 moves, but both engines must count on.
fn agree_after_laps(mut game: Game, mut case: Case) -> Result<(), Failure> {
    for next in lap(&game.pair.reference).map_or(Vec::new(), |lap| lap.repeat(LAPS)) {
        // A capture in the first lap may have made a move of the second illegal.
        let is_legal = game.pair.reference.is_legal(next);
        require_same(
            "legality",
            "wrong-status",
            is_legal,
            game.pair.fast.is_legal(next),
        )
        .map_err(|failure| failure.at(&case))?;
        if !is_legal {
            break;
        }
        game.play(next);
        case.moves.push(next);
    }
    game.agree_on_counts().map_err(|failure| failure.at(&case))
}
