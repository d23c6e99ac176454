//! Article 3.8.2.2 and Guidelines II: what makes castling wait, and what only seems to.

use arbiter_bitboard::{Bitboard, attacks};
use arbiter_types::Colour::{self, Black, White};
use arbiter_types::PieceKind::{Bishop, King, Knight, Pawn, Queen, Rook};
use arbiter_types::{Move, Rank, Square, Wing};

use crate::generate::dice::Dice;
use crate::generate::sketch::{Cue, Sketch, any_kind};
use crate::generate::{CastlingPaths, OFFICERS};

/// An enemy piece of any kind bears on a square between or under the king and the rook.
pub(super) fn under_attack(sketch: &mut Sketch, dice: &mut Dice) -> Option<()> {
    let (rook, paths) = ready_to_castle(sketch, dice)?;
    sketch.reserved |= paths.must_be_empty;
    let targets = if dice.one_in(4) {
        Bitboard::of(rook) | (paths.must_be_empty & !paths.king_route)
    } else {
        paths.king_route
    };
    let target = dice.square(targets)?;
    // A king and a pawn have few squares to attack from, so they get more tries.
    let kind = dice.pick([King, King, King, Pawn, Pawn, Knight, Bishop, Rook, Queen]);
    let attacker = sketch.attack(kind.of(Black), target, dice)?;
    match dice.below(12) {
        0 => {
            let line = attacks::between(attacker, target) & !paths.must_be_empty;
            sketch.reserved &= !line;
            sketch.put_quietly(any_kind(dice).of(dice.pick(Colour::ALL)), line, dice)?;
        }
        // Article 3.1.3: a pinned piece still attacks.
        1 => {
            sketch.pin(Black, attacker, dice)?;
        }
        // The attack may be blocked or withdrawn, and the right is still there.
        2 | 3 => {
            if let Some(block) = dice.square(attacks::between(attacker, target)) {
                sketch.attack(dice.pick(OFFICERS).of(White), block, dice);
            }
            sketch.cues.extend([Cue::Wait; 2]);
        }
        _ => {}
    }
    if dice.one_in(4) {
        garrison(sketch, Black, dice);
    }
    Some(())
}

/// Pieces stand in the way, or nearly so, or castling is played and bears on the other king.
pub(super) fn among_pieces(sketch: &mut Sketch, dice: &mut Dice) -> Option<()> {
    let (rook, paths) = ready_to_castle(sketch, dice)?;
    let king = sketch.king(White)?;
    let first_rank = Bitboard::rank(Rank::First);
    let twist = dice.below(8);
    if twist < 4 {
        let obstacle = dice.pick(OFFICERS).of(dice.pick(Colour::ALL));
        sketch.put_quietly(obstacle, paths.must_be_empty, dice)?;
    }
    sketch.reserved |= paths.must_be_empty & !sketch.occupied();
    match twist {
        // A pawn ahead of the route does not attack the square that it could step to.
        4 => {
            sketch.put_quietly(Pawn.of(Black), Bitboard(paths.king_route.0 << 8), dice)?;
        }
        5 | 6 => {
            let exposed = Bitboard::file(paths.rook_to.file()) | first_rank;
            let their_king = sketch.put_quietly(King.of(Black), exposed, dice)?;
            sketch.reserved |= attacks::between(paths.rook_to, their_king) & !sketch.occupied();
            sketch.hemmed_in = dice.one_in(2).then_some(Black);
            sketch.cue(Move::castling(king, rook));
        }
        _ => {}
    }
    if dice.one_in(2) {
        garrison(sketch, Black, dice);
    }
    Some(())
}

/// In Chess960 a rook may have a piece beyond it: an enemy from which it shields the king's end
/// square, or a rook that X-FEN would mistake for it.
pub(super) fn beyond_the_rook(sketch: &mut Sketch, dice: &mut Dice) -> Option<()> {
    let (rook, paths) = ready_to_castle(sketch, dice)?;
    let king = sketch.king(White)?;
    sketch.reserved |= paths.must_be_empty;
    let outer = dice.pick([
        Rook.of(Black),
        Queen.of(Black),
        Rook.of(White),
        Rook.of(White),
    ]);
    let squares = Bitboard::rank(Rank::First).into_iter();
    let beyond = squares.filter(|&square| attacks::between(king, square).contains(rook));
    sketch.put_among(outer, beyond.collect(), dice).map(drop)
}

/// White's king and a rook at home, nearly always with the right.
fn ready_to_castle(sketch: &mut Sketch, dice: &mut Dice) -> Option<(Square, CastlingPaths)> {
    let rook = garrison(sketch, White, dice)?;
    if dice.one_in(16) {
        sketch.setup.castling.remove(rook);
    }
    Some((rook, CastlingPaths::new(sketch.king(White)?, rook)))
}

/// Puts a king at home with one rook or both, and returns a rook that has the right.
pub(super) fn garrison(sketch: &mut Sketch, colour: Colour, dice: &mut Dice) -> Option<Square> {
    sketch.put(King.of(colour), sketch.king_home(colour))?;
    let [first, second] = dice.pick([Wing::ALL, [Wing::Queenside, Wing::Kingside]]);
    let rook = sketch.put(Rook.of(colour), sketch.rook_home(colour, first))?;
    sketch.setup.castling.insert(rook);
    if dice.one_in(2)
        && let Some(other) = sketch.put(Rook.of(colour), sketch.rook_home(colour, second))
        && !dice.one_in(4)
    {
        sketch.setup.castling.insert(other);
    }
    Some(rook)
}

/// Keeps the way clear for every castling of this side, so that a wrong right shows as a move.
pub(super) fn clear_the_way(sketch: &mut Sketch, colour: Colour) {
    for rook in sketch.setup.castling.of(colour) {
        let paths = CastlingPaths::new(sketch.king_home(colour), rook);
        sketch.reserved |= paths.must_be_empty & !sketch.occupied();
    }
}
