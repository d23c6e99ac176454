//! Playing through a game's moves with the bitboard engine.

use arbiter_bitboard::Position;
use arbiter_notation::pgn::Game;
use arbiter_notation::{PieceLetters, SyntaxProblem};
use arbiter_oracle::Replay;
use arbiter_oracle::typed_move::{Cause, Refusal};

use super::report::{Place, Remark, turn};

const NULL_MOVE: Cause = Cause::Syntax(SyntaxProblem::NullMove);

/// Plays as many of the game's moves as can be played, and says why the next cannot.
pub(super) fn play(
    replay: &mut Replay<Position>,
    game: &Game,
    letters: &PieceLetters,
) -> Option<Refusal> {
    game.moves.iter().find_map(|text| {
        let refusal = replay.play(text, letters).err()?.refusal;
        let has_passed = refusal.cause == NULL_MOVE && replay.pass();
        (!has_passed).then_some(refusal)
    })
}

/// Whether the refused word is no move at all.
pub(super) fn is_unreadable(refusal: &Refusal) -> bool {
    matches!(refusal.cause, Cause::Syntax(_)) && refusal.cause != NULL_MOVE
}

/// The problem with the move at which replay stopped.
pub(super) fn problem(replay: &Replay<Position>, game: &Game, refusal: &Refusal) -> Remark {
    let (place, turn) = (place_of_ply(game, replay.plies() + 1), turn(replay.last()));
    let kind = match refusal.cause {
        Cause::Syntax(SyntaxProblem::NullMove) => {
            let message = format!("{turn}: a null move leaves the king in check");
            let remark = Remark::new("move/illegal", place, message);
            return remark.citing("check/not-answered", Some("3.9.2"));
        }
        Cause::Syntax(_) => "move/unreadable",
        Cause::Ambiguous(_) => "move/ambiguous",
        Cause::EnginesDisagree => refusal.rule(),
        _ => "move/illegal",
    };
    Remark::new(kind, place, format!("{turn}: {refusal}")).citing(refusal.rule(), refusal.article())
}

/// The note for a game with null moves, which databases use for moves that were lost.
pub(super) fn null_move_note(replay: &Replay<Position>, game: &Game) -> Option<Remark> {
    let &ply = replay.null_moves().first()?;
    let message = format!(
        "{} is a null move, which stands for no move that the Laws allow",
        turn(&replay.positions()[ply - 1])
    );
    Some(Remark::new("move/null", place_of_ply(game, ply), message))
}

/// Where the move of this ply is written.
pub(super) fn place_of_ply(game: &Game, ply: usize) -> Place {
    Place {
        line: game.line_of_move(ply - 1),
        ply,
    }
}

/// Where the game's result is written.
pub(super) fn place_of_result(game: &Game) -> Place {
    Place {
        line: game.line_of_move(game.moves.len()),
        ply: game.moves.len(),
    }
}
