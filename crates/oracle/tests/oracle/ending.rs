//! Where a game ended.

use std::sync::atomic::AtomicBool;

use arbiter_bitboard::Position;
use arbiter_oracle::{GameEnd, MateFinder, Replay, in_engine};
use arbiter_reference::automatic_ending;
use arbiter_types::{Colour, Rules, START_FEN};
use arbiter_winnability::DEFAULT_BUDGET;

use crate::game;

static NEVER: AtomicBool = AtomicBool::new(false);

const THERE_AND_BACK: &str = "Nf3 Nf6 Ng1 Ng8 ";

fn end(game: &Replay<Position>, budget: u64) -> GameEnd {
    game.end(&mut MateFinder::new(budget, &NEVER), None)
        .unwrap()
}

fn ending(fen: &str, moves: &str) -> Option<(&'static str, usize)> {
    let end = end(&game(fen, moves), DEFAULT_BUDGET);
    assert!(!end.is_undetermined);
    end.ending.map(|(ending, ply)| (ending.article(), ply))
}

#[test]
fn the_first_ending_counts_and_later_moves_change_nothing() {
    assert_eq!(ending(START_FEN, &THERE_AND_BACK.repeat(3)), None);
    let mate_too_late = THERE_AND_BACK.repeat(4) + "f3 e5 g4 Qh4#";
    assert_eq!(ending(START_FEN, &mate_too_late), Some(("9.6.1", 16)));
}

#[test]
fn mate_and_stalemate_on_the_seventy_fifth_move_stand() {
    let fen = "7k/8/6K1/8/8/8/8/5Q2 w - - 149 100";
    assert_eq!(ending(fen, "Qf8#"), Some(("5.1.1", 1)));
    assert_eq!(ending(fen, "Qf7"), Some(("5.2.1", 1)));
    assert_eq!(ending(fen, "Qf2 Kg8 Qf7+"), Some(("9.6.2", 1)));
}

#[test]
fn a_position_is_dead_before_the_forced_capture_that_bares_the_kings() {
    let fen = "7k/8/8/8/8/8/8/K5Q1 w - - 0 1";
    assert_eq!(ending(fen, "Qg8+ Kxg8 Kb2"), Some(("5.2.2", 1)));
}

#[test]
fn a_budget_that_decides_nothing_says_so() {
    let end = end(&game(START_FEN, "e4 e5"), 1);
    assert_eq!((end.ending, end.is_undetermined), (None, true));
}

#[test]
fn a_stopped_search_is_no_answer() {
    let stopped = AtomicBool::new(true);
    let game = game::<Position>("8/8/3k4/p1p1p1p1/P1P1P3/3K2P1/8/8 w - - 0 1", "Kd2");
    assert!(
        game.status(&mut MateFinder::new(DEFAULT_BUDGET, &stopped))
            .is_err()
    );
}

#[test]
fn claims_are_open_only_until_the_game_has_ended() {
    for (laps, is_open) in [(1, false), (2, true), (4, false)] {
        let game = game::<Position>(START_FEN, &THERE_AND_BACK.repeat(laps));
        let status = game.status(&mut MateFinder::new(DEFAULT_BUDGET, &NEVER));
        assert_eq!(status.unwrap().claims.threefold, is_open, "{laps} laps");
    }
}

/// The Laws' own way: the reference looks at each position in turn.
fn ending_ply_by_ply(game: &Replay<Position>, budget: u64) -> Option<(&'static str, usize)> {
    let mut mates = MateFinder::new(budget, &NEVER);
    let positions: Vec<_> = game.positions().iter().map(in_engine).collect();
    (0..positions.len()).find_map(|ply| {
        let can_mate = |position: &_, side: Colour| mates.can_mate(position, side);
        let ending = automatic_ending(&positions[ply], &positions[..ply], can_mate)?;
        Some((ending.article(), ply))
    })
}

#[test]
fn random_games_end_where_the_reference_ends_them() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut articles = std::collections::BTreeSet::new();
    for fen in [
        "7k/8/6K1/8/8/8/8/5Q2 w - - 120 100",
        "8/8/3k4/p1p1p1p1/P1P1P3/3K2P1/8/8 w - - 0 1",
        "k7/2K5/8/1P6/8/8/8/8 w - - 0 1",
        "4k3/4r3/8/8/8/8/3N4/3K4 w - - 100 100",
    ] {
        for _ in 0..25 {
            let mut game = game::<Position>(fen, "");
            for _ in 0..60 {
                let moves = game.last().legal_uci_moves(Default::default());
                let Some(chosen) = rng.choice(moves) else {
                    break;
                };
                let letters = arbiter_notation::PieceLetters::ENGLISH;
                game.play(&chosen.to_string(), &letters).unwrap();
            }
            let found = end(&game, DEFAULT_BUDGET).ending;
            let found = found.map(|(ending, ply)| (ending.article(), ply));
            assert_eq!(found, ending_ply_by_ply(&game, DEFAULT_BUDGET), "{game:?}");
            articles.extend(found.map(|(article, _)| article));
        }
    }
    assert!(
        articles
            .into_iter()
            .eq(["5.1.1", "5.2.1", "5.2.2", "9.6.2"])
    );
}
