//! Games from the initial position that both players steer towards a scene, for subjects that
//! cannot load one.

use arbiter_bitboard::{Bitboard, Position, attacks};
use arbiter_types::PieceKind::{Bishop, King, Knight, Pawn};
use arbiter_types::{Colour, Move, Piece, Rank, Rules, Square, Variant};

use super::dice::Dice;
use super::episode::opening;
use super::scenes::Scene;
use super::sketch::{Cue, Sketch};
use super::{Game, Ply, staging};

/// A game that has come no nearer for this many plies is unlikely to arrive.
const PATIENCE: usize = 40;

const LONGEST_APPROACH: usize = 240;

/// The distance of a square that no piece on the board can reach.
const OUT_OF_REACH: u32 = 20;

/// Plays towards a scene. The cues are the scene's, if the game has arrived; a game that has
/// not is still a game, and has none.
pub(super) fn approach(
    scene: &Scene,
    max_plies: usize,
    dice: &mut Dice,
) -> Option<(Game, Vec<Cue>)> {
    let (goal, cues) = (0..20).find_map(|_| Goal::draw(scene, dice))?;
    let mut game = opening(Variant::Standard, dice)?;
    let (mut nearest, mut deadline) = (u32::MAX, PATIENCE);
    while game.plies() < deadline.min(LONGEST_APPROACH).min(max_plies) {
        let distance = goal.distance(game.position());
        if distance == 0 && game.position().side_to_move() == goal.side_to_move {
            return Some((game, cues));
        }
        if distance < nearest {
            (nearest, deadline) = (distance, game.plies() + PATIENCE);
        }
        let next = goal.best_move(game.position(), dice);
        if next.and_then(|next| game.try_play(next)).is_none() {
            break;
        }
    }
    Some((game, Vec::new()))
}

struct Goal {
    pieces: Vec<(Square, Piece)>,
    empty: Bitboard,
    rights: Bitboard,
    side_to_move: Colour,
    /// Whether the scene depends on there being no other pieces.
    is_bare: bool,
}

impl Goal {
    fn draw(scene: &Scene, dice: &mut Dice) -> Option<(Self, Vec<Cue>)> {
        let mut sketch = Sketch::new(Variant::Standard, dice);
        (scene.draw)(&mut sketch, dice)?;
        let is_bare = sketch.room == 0 || sketch.hemmed_in.is_some();
        if let Some(colour) = sketch.hemmed_in {
            staging::hem_in(&mut sketch, colour, dice);
        }
        if let Some(arrival) = sketch.arrival {
            staging::take_back(&mut sketch, arrival)?;
            sketch.reserved |= Bitboard::of(arrival.to);
        }
        let empty_now = !sketch.occupied();
        sketch.reserved &= empty_now;
        let (setup, empty, cues) = staging::in_either_colour(sketch, dice);
        let goal = Self {
            pieces: setup.board.pieces().collect(),
            empty,
            rights: Bitboard(setup.castling.bits()),
            side_to_move: setup.side_to_move,
            is_bare,
        };
        Some((goal, cues))
    }

    fn best_move(&self, position: &Position, dice: &mut Dice) -> Option<Move> {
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
            let noise = dice.below(if clears { 3 } else { 11 }) as u32;
            Some((distance * 8 + noise, next))
        });
        scored.min().map(|(_, next)| next)
    }

    /// Roughly how many moves are still needed.
    fn distance(&self, position: &Position) -> u32 {
        let mut distance = (position.occupied() & self.empty).len();
        let mut cast = Bitboard::EMPTY;
        for &(square, piece) in &self.pieces {
            if position.by_piece(piece).contains(square) {
                cast |= Bitboard::of(square);
            }
        }
        let in_place = cast;
        for &(square, piece) in &self.pieces {
            if in_place.contains(square) {
                continue;
            }
            let actors = (position.by_piece(piece) & !cast).into_iter();
            let nearest = actors.map(|from| (journey(position, piece, from, square), from));
            let best = nearest.min().filter(|&(moves, _)| moves < OUT_OF_REACH);
            let (moves, actor) = (best.or_else(|| promotion(position, piece, cast))).unzip();
            cast |= actor.map_or(Bitboard::EMPTY, Bitboard::of);
            distance +=
                moves.unwrap_or(OUT_OF_REACH) + u32::from(position.occupied().contains(square));
        }
        if self.is_bare {
            distance += (position.occupied() & !cast & !position.by_kind(King)).len();
        }
        distance
    }
}

/// The pawn, not yet cast in another part, that can soonest become this piece, and roughly how
/// many moves that and the rest of the journey take.
fn promotion(position: &Position, piece: Piece, cast: Bitboard) -> Option<(u32, Square)> {
    let pawn = Pawn.of(piece.colour);
    let candidates = (position.by_piece(pawn) & !cast).into_iter();
    let journeys = candidates.filter(|_| piece != pawn).map(|from| {
        let end = Square::new(from.file(), Rank::Eighth.relative_to(piece.colour));
        (journey(position, pawn, from, end) + 6, from)
    });
    journeys.min()
}

/// Roughly how many moves take a piece from one square to another.
fn journey(position: &Position, piece: Piece, from: Square, to: Square) -> u32 {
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
