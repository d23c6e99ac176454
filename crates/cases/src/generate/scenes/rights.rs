//! Article 3.8.2.1: every way to lose a castling right, and moves that only look like one.

use arbiter_bitboard::{Bitboard, attacks};
use arbiter_types::Colour::{Black, White};
use arbiter_types::PieceKind::{self, King, Pawn, Queen, Rook};
use arbiter_types::{File, Move, Rank, Square};

use super::castling::{clear_the_way, garrison};
use crate::generate::OFFICERS;
use crate::generate::dice::Dice;
use crate::generate::sketch::{Cue, Sketch, any_kind};

/// An unmoved rook is captured by a piece of any kind, and another rook may take its place.
pub(super) fn rook_captured(sketch: &mut Sketch, dice: &mut Dice) -> Option<()> {
    let rook = garrison(sketch, Black, dice)?;
    clear_the_way(sketch, Black);
    let kind = dice.pick(PieceKind::ALL);
    let from = if kind == Rook && dice.one_in(2) {
        // Rook takes rook, and both sides may lose a right at once.
        let ours = garrison(sketch, White, dice).filter(|ours| ours.file() == rook.file())?;
        sketch.reserved |= attacks::between(ours, rook);
        ours
    } else if kind == King {
        sketch.put_quietly(King.of(White), attacks::king(rook), dice)?
    } else {
        sketch.attack(kind.of(White), rook, dice)?
    };
    sketch.cue(match kind {
        Pawn => Move::promoting(from, rook, dice.pick(OFFICERS)),
        _ => Move::new(from, rook),
    });
    if kind != King
        && dice.one_in(2)
        && let Some(avenger) = sketch.attack(dice.pick([Rook, Rook, Queen]).of(Black), rook, dice)
    {
        sketch.cue(Move::new(avenger, rook));
        sketch.cues.push(Cue::Wait);
    }
    Some(())
}

/// The king or the rook moves or captures, and it or another rook comes back.
pub(super) fn given_up(sketch: &mut Sketch, dice: &mut Dice) -> Option<()> {
    let rook = garrison(sketch, White, dice)?;
    clear_the_way(sketch, White);
    let home = dice.pick([rook, sketch.king(White)?]);
    let piece = sketch.setup.board[home]?;
    let away = dice.square(sketch.posts(piece, home) & !sketch.occupied())?;
    sketch.reserved |= attacks::between(home, away);
    if dice.one_in(2) {
        sketch.put(any_kind(dice).of(Black), away);
    }
    sketch.reserved |= Bitboard::of(away) & !sketch.occupied();

    let stand_in = (home == rook && dice.one_in(4)).then(|| sketch.attack(piece, home, dice));
    sketch.cues.extend([
        Cue::Play(Move::new(home, away)),
        Cue::Wait,
        Cue::Play(Move::new(stand_in.flatten().unwrap_or(away), home)),
        Cue::Wait,
    ]);
    if dice.one_in(3) && garrison(sketch, Black, dice).is_some() {
        clear_the_way(sketch, Black);
        sketch.put_quietly(Pawn.of(Black), Bitboard::FULL, dice);
    }
    Some(())
}

/// A rook with no right moves or is captured, on the file or in the far corner of one that has it.
pub(super) fn other_rook_moves(sketch: &mut Sketch, dice: &mut Dice) -> Option<()> {
    let rook = garrison(sketch, White, dice)?;
    clear_the_way(sketch, White);
    let places = dice.pick([
        Bitboard::file(rook.file()),
        Bitboard::of(rook.flip_rank()),
        Bitboard::END_RANKS,
    ]);
    let other = sketch.put_among(Rook.of(White), places, dice)?;
    if dice.one_in(3) {
        let captor = sketch.attack(dice.pick(OFFICERS).of(Black), other, dice)?;
        sketch.put_quietly(Pawn.of(White), Bitboard::FULL, dice);
        sketch.cues.push(Cue::Wait);
        sketch.cue(Move::new(captor, other));
    } else {
        let to = dice.square(sketch.posts(Rook.of(White), other) & !sketch.occupied())?;
        sketch.reserved |= attacks::between(other, to) | Bitboard::of(to);
        sketch.cue(Move::new(other, to));
        sketch.cues.push(Cue::Wait);
    }
    Some(())
}

/// A piece makes a move such as `e1g1`, or a king moves on a square where the other castles.
pub(super) fn look_alike(sketch: &mut Sketch, dice: &mut Dice) -> Option<()> {
    let rank = dice.pick([Rank::First, Rank::Eighth]);
    let on = |file| Square::new(file, rank);
    let (from, to) = match dice.pick([Rook, Rook, Queen, Queen, King]) {
        King => (
            sketch.put(King.of(White), on(File::E))?,
            on(dice.pick([File::D, File::F])),
        ),
        kind => (
            sketch.put(kind.of(White), on(File::E))?,
            on(dice.pick([File::G, File::C, File::G, File::C, File::H, File::A])),
        ),
    };
    sketch.reserved |= attacks::between(from, to) | Bitboard::of(to);
    for corner in [File::A, File::H] {
        if dice.one_in(2) {
            sketch.put(Rook.of(White), on(corner));
        }
    }
    sketch.cue(Move::new(from, to));
    if dice.one_in(2) {
        garrison(
            sketch,
            if rank == Rank::First { Black } else { White },
            dice,
        );
    }
    Some(())
}
