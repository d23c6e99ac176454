//! Articles 3.9 and 5: pins, checks and their answers, mate and stalemate.

use arbiter_bitboard::{Bitboard, attacks};
use arbiter_types::Colour::{Black, White};
use arbiter_types::PieceKind::{self, King, Pawn};
use arbiter_types::{Move, Rank, Square};

use super::{DraftPosition, Random, any_kind, region};

/// Up to four pieces of any kind shield the king, which may be in check as well.
pub(super) fn pins(draft: &mut DraftPosition, rng: &mut Random) -> Option<()> {
    let king = draft.put_among(King.of(White), region(rng), rng)?;
    add_pin(draft, king, rng)?;
    for _ in 0..rng.pick([0, 0, 1, 1, 3]) {
        add_pin(draft, king, rng);
    }
    if rng.one_in(4) {
        draft.attack(any_kind(rng).of(Black), king, rng)?;
    }
    draft.hemmed_in = rng.one_in(5).then_some(White);
    Some(())
}

fn add_pin(draft: &mut DraftPosition, king: Square, rng: &mut Random) -> Option<()> {
    let kind = if rng.one_in(3) { Pawn } else { any_kind(rng) };
    let mut places = attacks::queen(king, draft.occupied());
    if kind == Pawn && rng.one_in(3) {
        places &= Bitboard::rank(Rank::Second);
    }
    let shield = draft.put_among(kind.of(White), places, rng)?;
    let Some(slider) = draft.line_up(king, shield, rng) else {
        draft.take(shield);
        return None;
    };
    match rng.below(8) {
        // With a second piece on the line, of either colour, nothing is pinned.
        0 => {
            let line = attacks::between(king, slider);
            draft.reserved &= !line;
            draft.put_quietly(any_kind(rng).of(rng.pick([White, Black])), line, rng);
        }
        // Something to capture off the line.
        1..4 => {
            let reach = attacks::of(kind.of(White), shield, draft.occupied());
            draft.put_quietly(any_kind(rng).of(Black), reach, rng);
        }
        _ => {}
    }
    Some(())
}

/// A check by any kind of piece, with or without an answer.
pub(super) fn check(draft: &mut DraftPosition, rng: &mut Random) -> Option<()> {
    let king = draft.put_among(King.of(White), region(rng), rng)?;
    let checker = draft.attack(any_kind(rng).of(Black), king, rng)?;
    let line = attacks::between(king, checker);
    match rng.below(8) {
        0..4 => {
            let target = rng.square(line | Bitboard::of(checker))?;
            let defender = draft.attack(any_kind(rng).of(White), target, rng)?;
            if rng.one_in(3) {
                draft.line_up(king, defender, rng);
            }
        }
        // Article 3.9: a pinned piece checks, and defends, like any other.
        4 => {
            draft.pin(Black, checker, rng)?;
        }
        5 => {
            let guard = draft.attack(rng.pick(PieceKind::ALL).of(Black), checker, rng)?;
            draft.pin(Black, guard, rng);
        }
        _ => {}
    }
    draft.hemmed_in = rng.one_in(2).then_some(White);
    Some(())
}

/// A pawn may step into the line of a check, by one square or by two, unless it is stopped.
pub(super) fn pawn_blocks(draft: &mut DraftPosition, rng: &mut Random) -> Option<()> {
    let block = rng.square(Bitboard::rank(Rank::Fourth))?;
    let pawn = draft.put(Pawn.of(White), block.offset(0, -rng.pick([2, 2, 2, 1]))?)?;
    draft.reserved |= Bitboard::of(block);
    let in_line = attacks::queen(block, Bitboard::EMPTY) & !Bitboard::file(block.file());
    let king = draft.put_among(King.of(White), in_line, rng)?;
    draft.line_up(king, block, rng)?;
    let crossed = attacks::between(pawn, block);
    match rng.below(6) {
        0 => draft.put_quietly(any_kind(rng).of(rng.pick([White, Black])), crossed, rng),
        1 => draft.line_up(king, pawn, rng),
        _ => Some(pawn),
    }?;
    draft.reserved |= crossed;
    draft.hemmed_in = (!rng.one_in(3)).then_some(White);
    Some(())
}

/// A piece steps out of a slider's line, and may give a second check.
pub(super) fn discovery(draft: &mut DraftPosition, rng: &mut Random) -> Option<()> {
    let king = draft.put_among(King.of(White), region(rng), rng)?;
    let from = rng.square(attacks::queen(king, Bitboard::EMPTY))?;
    draft.line_up(king, from, rng)?;
    let piece = rng.pick(PieceKind::ALL).of(Black);
    let mut reach = match piece.kind {
        Pawn => Bitboard::of(from.offset(0, -1)?),
        _ => draft.attack_origins(piece, from),
    };
    if piece.kind != King && !rng.one_in(3) {
        reach &= draft.attack_origins(piece, king);
    }
    let to = draft.put_among(piece, reach, rng)?;
    draft.reserved |= attacks::between(from, to);
    draft.last_move = Some(Move::new(from, to));
    if rng.one_in(2) {
        // Taking either checker does not answer a double check.
        draft.attack(any_kind(rng).of(White), to, rng);
    }
    draft.hemmed_in = rng.one_in(3).then_some(White);
    Some(())
}

/// A king with nowhere to go, and other pieces that are blocked or pinned, or nearly so.
pub(super) fn stalemate(draft: &mut DraftPosition, rng: &mut Random) -> Option<()> {
    let king = draft.put_among(King.of(White), region(rng), rng)?;
    if rng.one_in(3) {
        add_pin(draft, king, rng)?;
    }
    for _ in 0..rng.below(3) {
        let pawn = draft.put_among(Pawn.of(White), Bitboard::FULL, rng)?;
        let blocker = rng.pick([Pawn, Pawn, PieceKind::Knight, King]).of(Black);
        draft.put_quietly(blocker, Bitboard::of(pawn.offset(0, 1)?), rng);
    }
    draft.hemmed_in = Some(White);
    draft.max_bystanders = 0;
    Some(())
}
