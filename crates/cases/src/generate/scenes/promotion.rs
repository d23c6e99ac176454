//! Article 3.7.3.3: a pawn on the seventh rank, among pins, checks and things to capture.

use arbiter_bitboard::{Bitboard, attacks};
use arbiter_types::Colour::{Black, White};
use arbiter_types::PieceKind::{Bishop, King, Pawn, Queen, Rook};
use arbiter_types::{Move, Rank};

use super::castling::garrison;
use crate::generate::dice::Dice;
use crate::generate::sketch::{Sketch, region};
use crate::generate::{OFFICERS, across_the_edge};

pub(super) fn promotion(sketch: &mut Sketch, dice: &mut Dice) -> Option<()> {
    let seventh = Bitboard::rank(Rank::Seventh);
    let eighth = Bitboard::rank(Rank::Eighth);
    let pawn = sketch.put_among(Pawn.of(White), region(dice) & seventh, dice)?;
    let ahead = pawn.offset(0, 1)?;
    let diagonals = attacks::pawn(White, pawn);
    match dice.below(12) {
        0 | 1 => {
            sketch.pin(White, pawn, dice)?;
        }
        // The pawn may take the piece that pins it.
        2 => {
            let pinner = sketch.put_among(dice.pick([Bishop, Queen]).of(Black), diagonals, dice)?;
            let king = sketch.put_among(King.of(White), attacks::line(pawn, pinner), dice)?;
            sketch.reserved |= attacks::between(king, pawn);
        }
        // Promotion may answer a check, by blocking it or by a capture.
        3 => {
            let king = sketch.put_among(King.of(White), eighth & !Bitboard::of(ahead), dice)?;
            sketch.line_up(king, ahead, dice)?;
        }
        4 => {
            let checker = dice.pick(OFFICERS).of(Black);
            let square = sketch.put_among(checker, diagonals, dice)?;
            let king = sketch.put_among(King.of(White), sketch.posts(checker, square), dice)?;
            sketch.reserved |= attacks::between(king, square);
        }
        5 => {
            sketch.pin(Black, pawn, dice)?;
        }
        6..9 => return with_check(sketch, dice),
        9 => {
            garrison(sketch, Black, dice)?;
        }
        // A new rook on the king's file must not castle.
        10 => {
            garrison(sketch, White, dice)?;
            sketch.cue(Move::promoting(pawn, ahead, Rook));
        }
        _ => {
            sketch.put_among(Pawn.of(White), seventh, dice);
        }
    }
    for square in (attacks::king(pawn) & eighth) | across_the_edge(Pawn.of(White), pawn) {
        if dice.one_in(3) {
            sketch.put_quietly(dice.pick(OFFICERS).of(Black), Bitboard::of(square), dice);
        }
    }
    if sketch.king(White).is_some() && dice.one_in(3) {
        sketch.hemmed_in = Some(White);
    }
    Some(())
}

/// Article 3.7.3.5: the new piece acts at once, even through the square that the pawn has left.
fn with_check(sketch: &mut Sketch, dice: &mut Dice) -> Option<()> {
    let pawn = sketch.squares_of(Pawn.of(White)).first()?;
    let to = if dice.one_in(2) {
        let victim = dice.pick(OFFICERS).of(Black);
        sketch.put_among(victim, attacks::pawn(White, pawn), dice)?
    } else {
        pawn.offset(0, 1)?
    };
    sketch.reserved |= Bitboard::of(to) & !sketch.occupied();
    let kind = dice.pick(OFFICERS);
    let reach = attacks::of(kind.of(White), to, Bitboard::EMPTY);
    let king = sketch.put_quietly(King.of(Black), reach, dice)?;
    sketch.reserved |= attacks::between(to, king) & !sketch.occupied();
    sketch.hemmed_in = dice.one_in(3).then_some(Black);
    sketch.cue(Move::promoting(pawn, to, kind));
    Some(())
}
