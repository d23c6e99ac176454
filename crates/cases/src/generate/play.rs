//! Ways to choose a move.

use arbiter_bitboard::{Bitboard, Position};
use arbiter_types::{File, Move, PieceKind, Rules, Square};

use super::draft::NextMove;
use super::random::Random;
use crate::game::{Game, Ply};
use crate::geometry::beside;

/// Plays a scene's move, if it can be played.
pub(super) fn follow(game: &mut Game, next: NextMove, rng: &mut Random) -> Option<()> {
    let next = match next {
        NextMove::Play(next) => next,
        NextMove::Wait => waiting(game.position(), rng)?,
    };
    game.try_play(next)
}

/// Plays any legal move, favouring those that have a rule of their own or that change a right.
pub(super) fn play_notable(game: &mut Game, rng: &mut Random) -> Option<()> {
    game.try_play(notable(game.position(), game.crossed_square(), rng)?)
}

fn notable(position: &Position, crossed: Option<Square>, rng: &mut Random) -> Option<Move> {
    let legal = position.move_list();
    let mover = position.side_to_move();
    let rights = position.castling_rooks();
    let enemies = position.by_colour(mover.opponent());
    let pawns = position.by_kind(PieceKind::Pawn);
    let mut right_holders = rights;
    if rights.intersects(!enemies) {
        right_holders |= Bitboard::of(position.king(mover));
    }
    let king_squares = Bitboard::END_RANKS & Bitboard::file(File::E);

    let weight = |&candidate: &Move| -> u32 {
        let Move { from, to, .. } = candidate;
        let is_pawn = pawns.contains(from);
        if candidate.is_castling() {
            80
        } else if Some(to) == crossed {
            if is_pawn { 120 } else { 30 }
        } else if rights.contains(to) {
            40
        } else if candidate.promotion().is_some() {
            12
        } else if enemies.contains(to) {
            8
        } else if is_pawn && from.index().abs_diff(to.index()) == 16 {
            if beside(to).intersects(pawns & enemies) {
                60
            } else {
                4
            }
        } else if right_holders.contains(from) || king_squares.contains(from) {
            2
        } else {
            1
        }
    };
    let weights: Vec<u32> = legal.iter().map(weight).collect();
    legal.get(rng.weighted(&weights)).copied()
}

/// A move that mates or stalemates.
pub(super) fn ending(position: &Position, rng: &mut Random) -> Option<Move> {
    rng.find(&position.move_list(), |next| {
        !position.after(next).has_legal_move()
    })
}

/// A move that keeps the halfmove clock running, and that the opponent can answer in kind.
pub(super) fn quiet(position: &Position, rng: &mut Random) -> Option<Move> {
    rng.find(&position.move_list(), |next| {
        Ply::new(position, next).is_quiet() && is_unforcing(&position.after(next))
    })
}

/// A move that changes as little as possible: no capture, no check, and no right lost.
fn waiting(position: &Position, rng: &mut Random) -> Option<Move> {
    rng.find(&position.move_list(), |next| {
        let (ply, after) = (Ply::new(position, next), position.after(next));
        !ply.is_capture()
            && !ply.is_promotion()
            && after.castling_rooks() == position.castling_rooks()
            && is_unforcing(&after)
    })
}

fn is_unforcing(position: &Position) -> bool {
    !position.is_check() && position.has_legal_move()
}

/// Plays a move that lets the game go on for long. A game has only so many captures and pawn
/// moves in it, and it needs one every 75 moves, so they are spent sparingly.
pub(super) fn prolong(game: &mut Game, rng: &mut Random) -> Option<()> {
    if game.is_drawn() {
        return None;
    }
    let position = *game.position();
    let legal = position.move_list();
    let wants_quiet = position.halfmove_clock() < 110 && !rng.one_in(spacing(game.plies()));
    let mut goes_on = |next| {
        game.play(next);
        let is_alive = !game.is_drawn() && game.position().has_legal_move();
        game.rewind(game.plies() - 1);
        is_alive
    };
    let suits = |next| Ply::new(&position, next).is_quiet() == wants_quiet;
    let next = (rng.find(&legal, |next| suits(next) && goes_on(next)))
        .or_else(|| rng.find(&legal, goes_on))?;
    game.play(next);
    Some(())
}

/// The mean number of plies between captures or pawn moves. The opening is brisk, to free the pieces.
fn spacing(plies: usize) -> usize {
    (2 + plies / 8).min(200)
}
