//! Random games from cramped positions, against which the over-estimates are tested.

use arbiter_bitboard::Position;
use arbiter_types::Rules;
use fastrand::Rng;

const STARTS: [&str; 10] = [
    "4k3/8/6p1/p1p2pP1/P1Pp1P2/3P4/8/4K3 w - f6",
    "4k3/5p2/6p1/p1p3P1/P1Pp1P2/3P4/8/4K3 b - -",
    "k7/8/8/8/5p1p/3p1P1P/3P1PB1/4BKRB b G -",
    "r3k2r/8/8/p2p2p1/P2P2P1/8/8/R3K2R w KQkq -",
    "8/1p5p/1Pp5/k1P5/p1P5/P7/7B/3K2B1 b - -",
    "1b2k1b1/p5p1/8/3p4/3P4/P5P1/P5P1/1B2K1B1 w - -",
    "k1b5/1p1p4/1P1P4/8/4p1p1/4P1Pp/7P/5BRK w - -",
    "6rk/6pp/2p5/1P1P4/4p1p1/8/PP3P2/KR3N1q w - -",
    "kb6/p1P3n1/P7/1pP5/8/3b3p/1Q3p1P/6BK w - b6",
    "7k/5p1p/5P1P/2b5/2B5/p1p5/P1P5/K7 b - -",
];

/// Every position of each game. A mate is played whenever there is one.
pub(crate) fn games() -> impl Iterator<Item = Vec<Position>> {
    (0..1_000).map(|seed| {
        let mut rng = Rng::with_seed(seed);
        let fen = STARTS[rng.usize(..STARTS.len())];
        let start = Position::from_setup(&fen.parse().unwrap()).unwrap();
        let next = move |position: &Position| {
            let moves = position.move_list();
            let mate = moves
                .iter()
                .find(|&&legal| position.after(legal).is_checkmate());
            Some(position.after(*mate.or_else(|| rng.choice(&moves[..]))?))
        };
        std::iter::successors(Some(start), next).take(80).collect()
    })
}
