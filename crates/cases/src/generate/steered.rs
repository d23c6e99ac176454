//! Games from the initial position that both players steer towards a scene, for subjects that
//! cannot load one.

use arbiter_bitboard::{Bitboard, Position, attacks};
use arbiter_types::PieceKind::{Bishop, King, Knight, Pawn};
use arbiter_types::{Colour, Move, Piece, Rank, Rules, Square, Variant};

use super::draft::{DraftPosition, NextMove};
use super::random::Random;
use super::scenes::Scene;
use super::staging;
use crate::game::{Game, Ply};

/// A game that has come no nearer for this many plies is unlikely to arrive.
const PATIENCE: usize = 40;

const LONGEST_APPROACH: usize = 240;

/// The distance of a square that no piece on the board can reach.
const OUT_OF_REACH: u32 = 20;

/// Plays towards a scene, and gives its next moves if the game has arrived. A game that has not
/// is still a game, and has none.
pub(super) fn approach(
    scene: &Scene,
    max_plies: usize,
    rng: &mut Random,
) -> Option<(Game, Vec<NextMove>)> {
    let (goal, next_moves) = (0..20).find_map(|_| SceneGoal::draw(scene, rng))?;
    let mut game = staging::opening(Variant::Standard, rng)?;
    let (mut nearest, mut deadline) = (u32::MAX, PATIENCE);
    while game.plies() < deadline.min(LONGEST_APPROACH).min(max_plies) {
        let distance = goal.distance(game.position());
        if distance == 0 && game.position().side_to_move() == goal.side_to_move {
            return Some((game, next_moves));
        }
        if distance < nearest {
            (nearest, deadline) = (distance, game.plies() + PATIENCE);
        }
        let next = goal.best_move(game.position(), rng);
        if next.and_then(|next| game.try_play(next)).is_none() {
            break;
        }
    }
    Some((game, Vec::new()))
}

struct SceneGoal {
    pieces: Vec<(Square, Piece)>,
    empty: Bitboard,
    rights: Bitboard,
    side_to_move: Colour,
    /// Whether the scene depends on there being no other pieces.
    is_bare: bool,
}

impl SceneGoal {
    fn draw(scene: &Scene, rng: &mut Random) -> Option<(Self, Vec<NextMove>)> {
        let mut draft = DraftPosition::new(Variant::Standard, rng);
        (scene.draw)(&mut draft, rng)?;
        let is_bare = draft.max_bystanders == 0 || draft.hemmed_in.is_some();
        if let Some(colour) = draft.hemmed_in {
            staging::hem_in(&mut draft, colour, rng);
        }
        if let Some(last_move) = draft.last_move {
            staging::take_back(&mut draft, last_move)?;
            draft.reserved |= Bitboard::of(last_move.to);
        }
        draft.reserved &= !draft.occupied();
        let (setup, empty, next_moves) = draft.in_either_colour(rng);
        let goal = Self {
            pieces: setup.board.pieces().collect(),
            empty,
            rights: Bitboard(setup.castling.bits()),
            side_to_move: setup.side_to_move,
            is_bare,
        };
        Some((goal, next_moves))
    }

    fn best_move(&self, position: &Position, rng: &mut Random) -> Option<Move> {
        let legal = position.move_list();
        let keeps_rights = |after: &Position| after.castling_rooks() & self.rights == self.rights;
        let scored = legal.iter().filter_map(|&next| {
            let after = position.after(next);
            if !keeps_rights(&after) {
                return None;
            }
            let distance = self.distance(&after);
            if distance > 0 && !after.has_legal_move() {
                return None;
            }
            // Captures open lines, but a side with few pieces needs them to pass the time.
            let clears = Ply::new(position, next).is_capture()
                && after.by_colour(after.side_to_move()).len() > 7;
            let noise = rng.below(if clears { 3 } else { 11 }) as u32;
            Some((distance * 8 + noise, next))
        });
        scored.min().map(|(_, next)| next)
    }

    /// Roughly how many moves are still needed.
    fn distance(&self, position: &Position) -> u32 {
        let mut distance = (position.occupied() & self.empty).len();
        let mut assigned = Bitboard::EMPTY;
        for &(square, piece) in &self.pieces {
            if position.by_piece(piece).contains(square) {
                assigned |= Bitboard::of(square);
            }
        }
        let in_place = assigned;
        for &(square, piece) in &self.pieces {
            if in_place.contains(square) {
                continue;
            }
            let candidates = (position.by_piece(piece) & !assigned).into_iter();
            let nearest =
                candidates.map(|from| (moves_needed(position, piece, from, square), from));
            let best = nearest.min().filter(|&(moves, _)| moves < OUT_OF_REACH);
            let (moves, chosen) = (best.or_else(|| promotion(position, piece, assigned))).unzip();
            assigned |= chosen.map_or(Bitboard::EMPTY, Bitboard::of);
            distance +=
                moves.unwrap_or(OUT_OF_REACH) + u32::from(position.occupied().contains(square));
        }
        if self.is_bare {
            distance += (position.occupied() & !assigned & !position.by_kind(King)).len();
        }
        distance
    }
}

/// The pawn, not yet assigned to another square, that can soonest become this piece, and roughly
/// how many moves that and the rest of the way take.
fn promotion(position: &Position, piece: Piece, assigned: Bitboard) -> Option<(u32, Square)> {
    let pawn = Pawn.of(piece.colour);
    let candidates = (position.by_piece(pawn) & !assigned).into_iter();
    let costs = candidates.filter(|_| piece != pawn).map(|from| {
        let end = Square::new(from.file(), Rank::Eighth.relative_to(piece.colour));
        (moves_needed(position, pawn, from, end) + 6, from)
    });
    costs.min()
}

/// Roughly how many moves take a piece from one square to another.
fn moves_needed(position: &Position, piece: Piece, from: Square, to: Square) -> u32 {
    let occupied = position.occupied();
    let files = from.file().index().abs_diff(to.file().index()) as u32;
    let ranks = from.rank().index().abs_diff(to.rank().index()) as u32;
    match piece.kind {
        Pawn => {
            let is_ahead =
                to.rank().relative_to(piece.colour) > from.rank().relative_to(piece.colour);
            if is_ahead && files <= ranks {
                ranks + 3 * files + (attacks::between(from, to) & occupied).len()
            } else {
                OUT_OF_REACH
            }
        }
        King => files.max(ranks),
        Bishop if from.is_light() != to.is_light() => OUT_OF_REACH,
        _ => {
            let reach = attacks::of(piece, from, occupied);
            let approaches = attacks::of(piece, to, occupied) & !occupied;
            if reach.contains(to) {
                1
            } else if reach.intersects(approaches) {
                2
            } else if piece.kind == Knight {
                3 + files.max(ranks) / 4
            } else {
                // A piece that is shut in is further away than one that can set out.
                3 + u32::from(!reach.intersects(!occupied)) + u32::from(approaches.is_empty())
            }
        }
    }
}
