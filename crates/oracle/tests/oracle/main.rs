//! The oracle's answers, through its public interface.

mod ending;
mod parallel;
mod perft;
mod replay;

use arbiter_notation::PieceLetters;
use arbiter_oracle::{Replay, StartPosition, Unreachable};
use arbiter_types::{Rules, Variant};

fn start(fen: &str) -> StartPosition {
    StartPosition::new(
        &fen.parse().unwrap(),
        Variant::Standard,
        Unreachable::Refuse,
    )
    .unwrap()
}

fn game<R: Rules>(fen: &str, moves: &str) -> Replay<R> {
    let mut game = start(fen).replay(&[]).unwrap();
    for text in moves.split_whitespace() {
        game.play(text, &PieceLetters::ENGLISH).unwrap();
    }
    game
}
