//! Every way of counting gives the published totals, and can be stopped.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicBool, Ordering};

use arbiter_bitboard::perft::Event;
use arbiter_oracle::in_engine;
use arbiter_oracle::perft::{Divide, DivideError, Engine, Perft};
use arbiter_types::{START_FEN, Variant};

use crate::start;

/// Position 3 of the Chess Programming Wiki's "Perft Results". Some of its lines end in mate.
const ENDGAME: &str = "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -";

fn perft(engine: Engine, threads: usize, max_nodes: Option<u128>, stop: &AtomicBool) -> Perft<'_> {
    let threads = NonZeroUsize::new(threads).unwrap();
    Perft {
        engine,
        threads,
        max_nodes,
        stop,
    }
}

fn divide(perft: Perft<'_>, fen: &str, depth: u32) -> Result<Divide, DivideError> {
    let position: arbiter_bitboard::Position = in_engine(&start(fen).position);
    perft.divide(&position, Variant::Standard, depth, drop)
}

fn bitboard() -> Engine {
    Engine::Bitboard(Default::default())
}

#[test]
fn engines_threads_and_limits_change_no_count() {
    let never = AtomicBool::new(false);
    for (engine, depth, published) in [
        (Engine::Reference, 0, 1),
        (Engine::Reference, 4, 43_238),
        (bitboard(), 6, 11_030_083),
    ] {
        let expected = divide(perft(bitboard(), 1, None, &never), ENDGAME, depth).unwrap();
        assert_eq!(expected.nodes, Some(published));
        for threads in [1, 3] {
            let limited = perft(engine, threads, Some(published), &never);
            assert_eq!(divide(limited, ENDGAME, depth).unwrap(), expected);
        }
    }
}

#[test]
fn a_limit_ends_a_count_that_would_take_years() {
    let never = AtomicBool::new(false);
    for engine in [bitboard(), Engine::Reference] {
        let counted = divide(perft(engine, 2, Some(10_000), &never), START_FEN, 20);
        assert!(matches!(counted, Err(DivideError::TooManyNodes(10_001..))));
    }
}

#[test]
fn a_stop_keeps_the_moves_that_were_counted_in_full() {
    let stop = AtomicBool::new(false);
    let stop_after_one = |event| {
        stop.fetch_or(matches!(event, Event::RootMove { .. }), Ordering::Relaxed);
    };
    let position = start(START_FEN).position;
    let perft = perft(Engine::Reference, 2, None, &stop);
    let counted = perft
        .divide(&position, Variant::Standard, 4, stop_after_one)
        .unwrap();
    assert_eq!(counted.nodes, None);
    assert!(
        counted
            .moves
            .into_iter()
            .eq([("a2a3".parse().unwrap(), 8_457)])
    );
}
