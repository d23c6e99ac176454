//! Article 3.7.3.1: a pawn has just come alongside another.

use arbiter_bitboard::{Bitboard, attacks};
use arbiter_types::Colour::{Black, White};
use arbiter_types::PieceKind::{King, Pawn, Queen, Rook};
use arbiter_types::{File, Move, Rank, Square};

use crate::generate::dice::Dice;
use crate::generate::sketch::{Sketch, any_kind};
use crate::generate::{across_the_edge, beside};

struct Pawns {
    origin: Square,
    crossed: Square,
    victim: Square,
    capturer: Square,
}

/// The capture is forbidden, or seems to be, for the sake of the capturer's king.
pub(super) fn and_our_king(sketch: &mut Sketch, dice: &mut Dice) -> Option<()> {
    let pawns = pawns(sketch, dice)?;
    let our_king = King.of(White);
    match dice.below(12) {
        0 | 1 => Some(pawns.victim),
        2..5 => rank_pin(sketch, dice),
        5 | 6 => sketch.pin(White, pawns.capturer, dice),
        7 => {
            sketch.put_among(our_king, attacks::line(pawns.capturer, pawns.crossed), dice)?;
            sketch.pin(White, pawns.capturer, dice)
        }
        // The capturer takes the victim's place as a shield on the file.
        8 => sketch.pin(White, pawns.victim, dice),
        9 => sketch.pin(White, pawns.origin, dice),
        _ => {
            let king = sketch.put_among(our_king, attacks::pawn(Black, pawns.victim), dice)?;
            if dice.one_in(3) {
                sketch.line_up(king, pawns.capturer, dice);
            }
            Some(king)
        }
    }?;
    if dice.one_in(3) {
        sketch.hemmed_in = Some(White);
        // With its step blocked, the capturer has the capture or nothing.
        sketch.put(Pawn.of(Black), pawns.capturer.offset(0, 1)?);
    } else if dice.one_in(8) {
        sketch.attack(any_kind(dice).of(White), pawns.crossed, dice);
    }
    Some(())
}

/// The capture gives check: by the pawn, through a square that it empties, or both.
pub(super) fn and_their_king(sketch: &mut Sketch, dice: &mut Dice) -> Option<()> {
    let pawns = pawns(sketch, dice)?;
    if dice.one_in(2) {
        sketch.put_among(King.of(Black), attacks::pawn(White, pawns.crossed), dice)?;
        if dice.one_in(2) {
            sketch.pin(Black, pawns.capturer, dice);
        }
    } else {
        let (first, second) = dice.pick([
            (pawns.victim, pawns.capturer),
            (pawns.capturer, pawns.victim),
        ]);
        sketch.pin(Black, first, dice)?;
        sketch.pin(Black, second, dice);
    }
    sketch.hemmed_in = dice.one_in(2).then_some(Black);
    sketch.cue(Move::new(pawns.capturer, pawns.crossed));
    Some(())
}

fn pawns(sketch: &mut Sketch, dice: &mut Dice) -> Option<Pawns> {
    let file = match dice.below(10) {
        8 => File::A,
        9 => File::H,
        file => File::ALL[file],
    };
    let [origin, crossed, victim] =
        [Rank::Seventh, Rank::Sixth, Rank::Fifth].map(|rank| Square::new(file, rank));
    // A single step and a piece's move of two squares look much the same, and allow no capture.
    let (kind, from) = match dice.below(16) {
        0..14 => (Pawn, origin),
        14 => (Pawn, crossed),
        _ => (dice.pick([Rook, Queen]), origin),
    };
    sketch.put(kind.of(Black), victim)?;
    sketch.reserved |= Bitboard::of(origin) | Bitboard::of(crossed);
    sketch.arrival = Some(Move::new(from, victim));

    let far_side = across_the_edge(King.of(Black), victim);
    let is_across = !far_side.is_empty() && dice.one_in(4);
    let posts = if is_across { far_side } else { beside(victim) };
    let capturer = sketch.put_among(Pawn.of(White), posts, dice)?;
    if dice.one_in(4) {
        sketch.put_among(Pawn.of(White), beside(victim), dice);
    }
    Some(Pawns {
        origin,
        crossed,
        victim,
        capturer,
    })
}

/// Both pawns leave the rank at once, which no test for a single pinned piece sees.
fn rank_pin(sketch: &mut Sketch, dice: &mut Dice) -> Option<Square> {
    let rank = Bitboard::rank(Rank::Fifth);
    let pawns = sketch.occupied() & rank;
    let king = sketch.put_among(King.of(White), rank, dice)?;
    let by_distance = |pawn: &Square| pawn.index().abs_diff(king.index());
    let slider = sketch.line_up(king, pawns.into_iter().max_by_key(by_distance)?, dice)?;
    if dice.one_in(5) {
        // A third piece on the line makes the capture safe after all.
        let line = attacks::between(king, slider);
        sketch.reserved &= !line;
        sketch.put_quietly(any_kind(dice).of(dice.pick([White, Black])), line, dice);
        sketch.reserved |= line;
    }
    Some(slider)
}
