//! Series of moves that bring the pieces back to where they stood.

use arbiter_bitboard::attacks;
use arbiter_types::{Move, Rules};

use super::random::Random;
use crate::game::{Game, Ply};

/// Plays until the board looks as it does now. The position need not be the same: a castling
/// right or a capture en passant may have gone, or the other side may have the move.
pub(super) fn play_a_lap(game: &mut Game, rng: &mut Random) -> Option<()> {
    let start = game.plies();
    (0..4).find_map(|_| {
        game.rewind(start);
        match rng.below(16) {
            0..10 => out_and_back(game, 1, rng),
            10..12 => out_and_back(game, 2, rng),
            12 => out_and_back(game, rng.between(3, 14), rng),
            _ => triangle(game, rng),
        }
    })
}

/// A lap of 40 to 140 plies, for a program that looks back only so far.
pub(super) fn play_a_long_lap(game: &mut Game, rng: &mut Random) -> Option<()> {
    let start = game.plies();
    (0..8).find_map(|_| {
        game.rewind(start);
        out_and_back(game, rng.between(10, 35), rng)
    })
}

/// Each side makes so many moves, and takes them back in the reverse order.
fn out_and_back(game: &mut Game, moves: usize, rng: &mut Random) -> Option<()> {
    let mut way_out = Vec::with_capacity(moves);
    for _ in 0..moves {
        way_out.push([step(game, rng, |_| true)?, step(game, rng, |_| true)?]);
    }
    let mut way_back = way_out.into_iter().rev().flatten();
    way_back.try_for_each(|out| game.try_play(Move::new(out.to, out.from)))
}

/// One side takes three moves to come back and the other two, which passes the turn.
fn triangle(game: &mut Game, rng: &mut Random) -> Option<()> {
    let first = step(game, rng, |_| true)?;
    let reply = step(game, rng, |_| true)?;
    let position = game.position();
    let near_home = attacks::of(
        position.piece_at(first.to)?,
        first.from,
        position.occupied(),
    );
    let second = step(game, rng, |next| {
        next.from == first.to && near_home.contains(next.to)
    })?;
    game.try_play(Move::new(reply.to, reply.from))?;
    game.try_play(Move::new(second.to, first.from))
}

/// Plays a move that can be taken back, and that leaves the opponent free to take back its own.
fn step(game: &mut Game, rng: &mut Random, suits: impl Fn(Move) -> bool) -> Option<Move> {
    let position = game.position();
    let next = rng.find(&position.move_list(), |next| {
        suits(next)
            && !next.is_castling()
            && Ply::new(position, next).is_quiet()
            && !position.after(next).is_check()
    })?;
    game.try_play(next).map(|()| next)
}
