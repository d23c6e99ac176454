//! The lists of moves hold whatever passes `require_legal`, and nothing else.

use arbiter_reference::Position;
use arbiter_types::{Move, PieceKind, Rules, START_FEN, Square};

use crate::support::position;

fn every_move_that_passes(position: &Position) -> Vec<Move> {
    let mut legal = Vec::new();
    for from in Square::ALL {
        for to in Square::ALL {
            let promotions = PieceKind::ALL.map(|kind| Move::promoting(from, to, kind));
            let candidates = [Move::new(from, to), Move::castling(from, to)];
            let candidates = candidates.into_iter().chain(promotions);
            legal.extend(candidates.filter(|&it| position.require_legal(it).is_ok()));
        }
    }
    sorted(legal)
}

fn sorted(mut moves: Vec<Move>) -> Vec<Move> {
    moves.sort();
    moves
}

#[test]
fn no_list_leaves_out_a_legal_move() {
    for fen in [
        START_FEN,
        "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1",
        "n1n5/PPPk4/8/8/8/8/4Kppp/5N1N b - - 0 1",
        "1r3kr1/8/8/8/8/8/8/RK5R w HAgb - 0 1",
    ] {
        let start = position(fen);
        for position in start.legal_moves().into_iter().map(|it| start.after(it)) {
            let mut expected = every_move_that_passes(&position);
            assert_eq!(sorted(position.legal_moves()), expected, "{position:?}");

            let mut by_target = Vec::new();
            for kind in PieceKind::ALL {
                for to in Square::ALL {
                    position.for_each_legal_move_to(kind, to, |legal| by_target.push(legal));
                }
            }
            expected.retain(|legal| !legal.is_castling());
            assert_eq!(sorted(by_target), expected, "{position:?}");
        }
    }
}
