//! Scenes of the board as a whole: nearly empty, crowded, or with pieces on its edges.

use std::sync::LazyLock;

use arbiter_bitboard::{Bitboard, attacks};
use arbiter_types::Colour::{self, Black, White};
use arbiter_types::PieceKind::{self, Bishop, King, Knight, Pawn, Queen, Rook};
use arbiter_types::{File, Move, Rank, Setup, Square};

use crate::generate::dice::Dice;
use crate::generate::sketch::{Sketch, any_kind, region};
use crate::generate::{OFFICERS, across_the_edge};

/// Nenad Petrović's position of 1964 has 218 moves, the most known. Chance comes nowhere near it.
static MOST_MOVES: LazyLock<Option<Setup>> = LazyLock::new(|| {
    "R6R/3Q4/1Q4Q1/4Q3/2Q4Q/Q4Q2/pp1Q4/kBNN1KB1 w - -"
        .parse()
        .ok()
});

/// Article 5.2.2: material on either side of the line between enough to mate and too little.
pub(super) fn little_material(sketch: &mut Sketch, dice: &mut Dice) -> Option<()> {
    sketch.room = 0;
    let shade = dice.pick([Bitboard::LIGHT, Bitboard::DARK]);
    let bishops = dice.pick([0, 0, 0, 0, 0, 1, 1, 1, 2, 2, 3, 6]);
    for _ in 0..bishops {
        sketch.put_among(Bishop.of(dice.pick(Colour::ALL)), shade, dice)?;
    }
    for _ in 0..dice.pick(if bishops == 0 {
        [0, 1, 2, 2]
    } else {
        [0, 0, 1, 1]
    }) {
        let kind = dice.pick([
            Knight, Knight, Knight, Knight, Bishop, Bishop, Rook, Queen, Pawn,
        ]);
        sketch.put_among(kind.of(dice.pick(Colour::ALL)), Bitboard::FULL, dice)?;
    }
    if dice.one_in(8) {
        let pawn = sketch.put_among(Pawn.of(White), Bitboard::rank(Rank::Seventh), dice)?;
        sketch.cue(Move::promoting(
            pawn,
            pawn.offset(0, 1)?,
            dice.pick(OFFICERS),
        ));
    }
    Some(())
}

/// Like pieces bear on one square, so that notation must tell them apart unless one is pinned.
pub(super) fn rivals(sketch: &mut Sketch, dice: &mut Dice) -> Option<()> {
    let target = dice.square(Bitboard::FULL)?;
    let piece = any_kind(dice).of(White);
    if piece.kind == Pawn || dice.one_in(3) {
        sketch.put(any_kind(dice).of(Black), target)?;
    } else {
        sketch.reserved |= Bitboard::of(target);
    }
    let first = sketch.attack(piece, target, dice)?;
    let mut rival = first;
    for line in [
        Bitboard::file(first.file()),
        Bitboard::rank(first.rank()),
        Bitboard::FULL,
    ] {
        if !dice.one_in(3) {
            let posts = sketch.posts(piece, target) & line;
            rival = sketch.put_among(piece, posts, dice).unwrap_or(rival);
            sketch.reserved |= attacks::between(rival, target);
        }
    }
    if dice.one_in(3) {
        sketch.pin(White, rival, dice)?;
    }
    (rival != first).then_some(())
}

/// A piece on one edge faces an enemy piece or king on the other.
pub(super) fn edges(sketch: &mut Sketch, dice: &mut Dice) -> Option<()> {
    let rim = Bitboard::file(File::A) | Bitboard::file(File::H);
    let colour = dice.pick(Colour::ALL);
    let piece = dice.pick(PieceKind::ALL).of(colour);
    let far_side = across_the_edge(piece, sketch.put_among(piece, rim, dice)?);
    if colour == White {
        sketch.put_among(any_kind(dice).of(Black), far_side, dice)?;
    } else {
        // The king stands on the square that is not really attacked, or beside it.
        let square = dice.square(far_side)?;
        let places = dice.pick([Bitboard::of(square), attacks::king(square)]);
        sketch.put_quietly(King.of(White), places, dice)?;
    }
    Some(())
}

/// Article 3.7.3.3: many promoted pieces, which overflow short lists of pieces and of moves.
pub(super) fn promoted_crowd(sketch: &mut Sketch, dice: &mut Dice) -> Option<()> {
    sketch.room = 0;
    if dice.one_in(5) {
        let record = (*MOST_MOVES)?;
        let record = dice.pick([record, record.flip_files()]);
        for (square, piece) in record.board.pieces() {
            sketch.put(piece, square)?;
        }
        let piece = sketch.take(dice.square(sketch.side(White))?)?;
        return sketch.put_quietly(piece, Bitboard::FULL, dice).map(drop);
    }
    // In a corner, behind its own pieces, the king leaves the queens most of the board.
    let corner = sketch.put(King.of(Black), dice.pick([Square::A8, Square::H8]))?;
    for (square, kind) in attacks::king(corner).into_iter().zip([Pawn, Pawn, Knight]) {
        sketch.put(kind.of(Black), square)?;
    }
    sketch.put_quietly(King.of(White), region(dice), dice)?;
    army(sketch, White, 8, dice);
    if dice.one_in(3) {
        army(sketch, Black, 4, dice);
    }
    Some(())
}

/// A side's original pieces, and so many promoted ones, mostly of one kind.
fn army(sketch: &mut Sketch, colour: Colour, promoted: usize, dice: &mut Dice) {
    let favourite = dice.pick([Queen, Queen, Queen, Rook, Bishop, Knight]);
    for _ in 0..=promoted {
        let kind = if dice.one_in(8) {
            dice.pick(OFFICERS)
        } else {
            favourite
        };
        sketch.put_quietly(kind.of(colour), Bitboard::FULL, dice);
    }
    for kind in [Rook, Rook, Knight, Bishop, Queen] {
        let piece = kind.of(colour);
        if sketch.squares_of(piece).len() < 1 + u32::from(kind == Rook) {
            sketch.put_quietly(piece, Bitboard::FULL, dice);
        }
    }
}

/// No design at all, for the faults that nobody has thought of.
pub(super) fn scattered(sketch: &mut Sketch, dice: &mut Dice) -> Option<()> {
    for colour in Colour::ALL {
        sketch.put_quietly(King.of(colour), region(dice), dice)?;
    }
    for _ in 0..dice.between(1, 12) {
        sketch.put_quietly(
            any_kind(dice).of(dice.pick(Colour::ALL)),
            region(dice),
            dice,
        );
    }
    Some(())
}
