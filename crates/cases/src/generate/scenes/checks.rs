//! Articles 3.9 and 5: pins, checks and their answers, mate and stalemate.

use arbiter_bitboard::{Bitboard, attacks};
use arbiter_types::Colour::{Black, White};
use arbiter_types::PieceKind::{self, King, Pawn};
use arbiter_types::{Move, Rank, Square};

use crate::generate::dice::Dice;
use crate::generate::sketch::{Sketch, any_kind, region};

/// Up to four pieces of any kind shield the king, which may be in check as well.
pub(super) fn pins(sketch: &mut Sketch, dice: &mut Dice) -> Option<()> {
    let king = sketch.put_among(King.of(White), region(dice), dice)?;
    add_pin(sketch, king, dice)?;
    for _ in 0..dice.pick([0, 0, 1, 1, 3]) {
        add_pin(sketch, king, dice);
    }
    if dice.one_in(4) {
        sketch.attack(any_kind(dice).of(Black), king, dice)?;
    }
    sketch.hemmed_in = dice.one_in(5).then_some(White);
    Some(())
}

fn add_pin(sketch: &mut Sketch, king: Square, dice: &mut Dice) -> Option<()> {
    let kind = if dice.one_in(3) { Pawn } else { any_kind(dice) };
    let mut places = attacks::queen(king, sketch.occupied());
    if kind == Pawn && dice.one_in(3) {
        places &= Bitboard::rank(Rank::Second);
    }
    let shield = sketch.put_among(kind.of(White), places, dice)?;
    let Some(slider) = sketch.line_up(king, shield, dice) else {
        sketch.take(shield);
        return None;
    };
    match dice.below(8) {
        // With a second piece on the line, of either colour, nothing is pinned.
        0 => {
            let line = attacks::between(king, slider);
            sketch.reserved &= !line;
            sketch.put_quietly(any_kind(dice).of(dice.pick([White, Black])), line, dice);
        }
        // Something to capture off the line.
        1..4 => {
            let reach = attacks::of(kind.of(White), shield, sketch.occupied());
            sketch.put_quietly(any_kind(dice).of(Black), reach, dice);
        }
        _ => {}
    }
    Some(())
}

/// A check by any kind of piece, with or without an answer.
pub(super) fn check(sketch: &mut Sketch, dice: &mut Dice) -> Option<()> {
    let king = sketch.put_among(King.of(White), region(dice), dice)?;
    let checker = sketch.attack(any_kind(dice).of(Black), king, dice)?;
    let line = attacks::between(king, checker);
    match dice.below(8) {
        0..4 => {
            let target = dice.square(line | Bitboard::of(checker))?;
            let defender = sketch.attack(any_kind(dice).of(White), target, dice)?;
            if dice.one_in(3) {
                sketch.line_up(king, defender, dice);
            }
        }
        // Article 3.9: a pinned piece checks, and defends, like any other.
        4 => {
            sketch.pin(Black, checker, dice)?;
        }
        5 => {
            let guard = sketch.attack(dice.pick(PieceKind::ALL).of(Black), checker, dice)?;
            sketch.pin(Black, guard, dice);
        }
        _ => {}
    }
    sketch.hemmed_in = dice.one_in(2).then_some(White);
    Some(())
}

/// A pawn may step into the line of a check, by one square or by two, unless it is stopped.
pub(super) fn pawn_blocks(sketch: &mut Sketch, dice: &mut Dice) -> Option<()> {
    let block = dice.square(Bitboard::rank(Rank::Fourth))?;
    let pawn = sketch.put(Pawn.of(White), block.offset(0, -dice.pick([2, 2, 2, 1]))?)?;
    sketch.reserved |= Bitboard::of(block);
    let in_line = attacks::queen(block, Bitboard::EMPTY) & !Bitboard::file(block.file());
    let king = sketch.put_among(King.of(White), in_line, dice)?;
    sketch.line_up(king, block, dice)?;
    let crossed = attacks::between(pawn, block);
    match dice.below(6) {
        0 => sketch.put_quietly(any_kind(dice).of(dice.pick([White, Black])), crossed, dice),
        1 => sketch.line_up(king, pawn, dice),
        _ => Some(pawn),
    }?;
    sketch.reserved |= crossed;
    sketch.hemmed_in = (!dice.one_in(3)).then_some(White);
    Some(())
}

/// A piece steps out of a slider's line, and may give a second check.
pub(super) fn discovery(sketch: &mut Sketch, dice: &mut Dice) -> Option<()> {
    let king = sketch.put_among(King.of(White), region(dice), dice)?;
    let from = dice.square(attacks::queen(king, Bitboard::EMPTY))?;
    sketch.line_up(king, from, dice)?;
    let piece = dice.pick(PieceKind::ALL).of(Black);
    let mut reach = match piece.kind {
        Pawn => Bitboard::of(from.offset(0, -1)?),
        _ => sketch.posts(piece, from),
    };
    if piece.kind != King && !dice.one_in(3) {
        reach &= sketch.posts(piece, king);
    }
    let to = sketch.put_among(piece, reach, dice)?;
    sketch.reserved |= attacks::between(from, to);
    sketch.arrival = Some(Move::new(from, to));
    if dice.one_in(2) {
        // Taking either checker does not answer a double check.
        sketch.attack(any_kind(dice).of(White), to, dice);
    }
    sketch.hemmed_in = dice.one_in(3).then_some(White);
    Some(())
}

/// A king with nowhere to go, and other pieces that are blocked or pinned, or nearly so.
pub(super) fn stalemate(sketch: &mut Sketch, dice: &mut Dice) -> Option<()> {
    let king = sketch.put_among(King.of(White), region(dice), dice)?;
    if dice.one_in(3) {
        add_pin(sketch, king, dice)?;
    }
    for _ in 0..dice.below(3) {
        let pawn = sketch.put_among(Pawn.of(White), Bitboard::FULL, dice)?;
        let blocker = dice.pick([Pawn, Pawn, PieceKind::Knight, King]).of(Black);
        sketch.put_quietly(blocker, Bitboard::of(pawn.offset(0, 1)?), dice);
    }
    sketch.hemmed_in = Some(White);
    sketch.room = 0;
    Some(())
}
