//! The scenes. Each draws the pieces that make some rule matter, or only just fail to, with White
//! to move; what it leaves open is chosen at random, which crosses the rules with one another.

mod boards;
mod castling;
mod checks;
mod en_passant;
mod promotion;
mod rights;

use super::draft::{DraftPosition, NextMove, any_kind, region};
use super::random::Random;

type Draw = fn(&mut DraftPosition, &mut Random) -> Option<()>;

pub(super) struct Scene {
    pub draw: Draw,
    /// Its share of the cases, before rare situations add to it.
    pub weight: u32,
    /// The percentage of its uses that are Chess960, where that is allowed.
    pub chess960_share: usize,
}

const fn scene(draw: Draw, weight: u32, chess960_share: usize) -> Scene {
    Scene {
        draw,
        weight,
        chess960_share,
    }
}

pub(super) const SCENES: [Scene; 20] = [
    scene(en_passant::and_our_king, 20, 3),
    scene(en_passant::and_their_king, 6, 3),
    scene(castling::under_attack, 22, 35),
    scene(castling::among_pieces, 10, 50),
    scene(castling::beyond_the_rook, 2, 100),
    scene(rights::rook_captured, 5, 30),
    scene(rights::given_up, 5, 30),
    scene(rights::other_rook_moves, 2, 30),
    scene(rights::look_alike, 1, 10),
    scene(promotion::promotion, 10, 5),
    scene(checks::pins, 8, 3),
    scene(checks::check, 10, 3),
    scene(checks::pawn_blocks, 2, 3),
    scene(checks::discovery, 3, 3),
    scene(checks::stalemate, 4, 3),
    scene(boards::little_material, 6, 3),
    scene(boards::rivals, 4, 3),
    scene(boards::edges, 3, 3),
    scene(boards::promoted_crowd, 1, 3),
    scene(boards::scattered, 4, 3),
];
