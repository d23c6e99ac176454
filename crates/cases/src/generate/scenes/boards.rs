//! Scenes of the board as a whole: nearly empty, crowded, or with pieces on its edges.

use std::sync::LazyLock;

use arbiter_bitboard::{Bitboard, attacks};
use arbiter_protocol::situation::axis::PROMOTIONS;
use arbiter_types::Colour::{self, Black, White};
use arbiter_types::PieceKind::{self, Bishop, King, Knight, Pawn, Queen, Rook};
use arbiter_types::{File, Move, Rank, Setup, Square};

use super::{DraftPosition, Random, any_kind, region};
use crate::geometry::across_the_edge;

/// Nenad Petrović's position of 1964 has 218 moves, the most known. Chance comes nowhere near it.
static MOST_MOVES: LazyLock<Option<Setup>> = LazyLock::new(|| {
    "R6R/3Q4/1Q4Q1/4Q3/2Q4Q/Q4Q2/pp1Q4/kBNN1KB1 w - -"
        .parse()
        .ok()
});

/// Article 5.2.2: material on either side of the line between enough to mate and too little.
pub(super) fn little_material(draft: &mut DraftPosition, rng: &mut Random) -> Option<()> {
    draft.max_bystanders = 0;
    let shade = rng.pick([Bitboard::LIGHT, Bitboard::DARK]);
    let bishops = rng.pick([0, 0, 0, 0, 0, 1, 1, 1, 2, 2, 3, 6]);
    for _ in 0..bishops {
        draft.put_among(Bishop.of(rng.pick(Colour::ALL)), shade, rng)?;
    }
    for _ in 0..rng.pick(if bishops == 0 {
        [0, 1, 2, 2]
    } else {
        [0, 0, 1, 1]
    }) {
        let kind = rng.pick([
            Knight, Knight, Knight, Knight, Bishop, Bishop, Rook, Queen, Pawn,
        ]);
        draft.put_among(kind.of(rng.pick(Colour::ALL)), Bitboard::FULL, rng)?;
    }
    if rng.one_in(8) {
        let pawn = draft.put_among(Pawn.of(White), Bitboard::rank(Rank::Seventh), rng)?;
        draft.then_play(Move::promoting(
            pawn,
            pawn.offset(0, 1)?,
            rng.pick(PROMOTIONS),
        ));
    }
    Some(())
}

/// Like pieces bear on one square, so that notation must tell them apart unless one is pinned.
pub(super) fn rivals(draft: &mut DraftPosition, rng: &mut Random) -> Option<()> {
    let target = rng.square(Bitboard::FULL)?;
    let piece = any_kind(rng).of(White);
    if piece.kind == Pawn || rng.one_in(3) {
        draft.put(any_kind(rng).of(Black), target)?;
    } else {
        draft.reserved |= Bitboard::of(target);
    }
    let first = draft.attack(piece, target, rng)?;
    let mut rival = first;
    for line in [
        Bitboard::file(first.file()),
        Bitboard::rank(first.rank()),
        Bitboard::FULL,
    ] {
        if !rng.one_in(3) {
            let origins = draft.attack_origins(piece, target) & line;
            rival = draft.put_among(piece, origins, rng).unwrap_or(rival);
            draft.reserved |= attacks::between(rival, target);
        }
    }
    if rng.one_in(3) {
        draft.pin(White, rival, rng)?;
    }
    (rival != first).then_some(())
}

/// A piece on one edge faces an enemy piece or king on the other.
pub(super) fn edges(draft: &mut DraftPosition, rng: &mut Random) -> Option<()> {
    let rim = Bitboard::file(File::A) | Bitboard::file(File::H);
    let colour = rng.pick(Colour::ALL);
    let piece = rng.pick(PieceKind::ALL).of(colour);
    let far_side = across_the_edge(piece, draft.put_among(piece, rim, rng)?);
    if colour == White {
        draft.put_among(any_kind(rng).of(Black), far_side, rng)?;
    } else {
        // The king stands on the square that is not really attacked, or beside it.
        let square = rng.square(far_side)?;
        let places = rng.pick([Bitboard::of(square), attacks::king(square)]);
        draft.put_quietly(King.of(White), places, rng)?;
    }
    Some(())
}

/// Article 3.7.3.3: many promoted pieces, which overflow short lists of pieces and of moves.
pub(super) fn promoted_crowd(draft: &mut DraftPosition, rng: &mut Random) -> Option<()> {
    draft.max_bystanders = 0;
    if rng.one_in(5) {
        let record = (*MOST_MOVES)?;
        let record = rng.pick([record, record.flip_files()]);
        for (square, piece) in record.board.pieces() {
            draft.put(piece, square)?;
        }
        let piece = draft.take(rng.square(draft.side(White))?)?;
        return draft.put_quietly(piece, Bitboard::FULL, rng).map(drop);
    }
    // In a corner, behind its own pieces, the king leaves the queens most of the board.
    let corner = draft.put(King.of(Black), rng.pick([Square::A8, Square::H8]))?;
    for (square, kind) in attacks::king(corner).into_iter().zip([Pawn, Pawn, Knight]) {
        draft.put(kind.of(Black), square)?;
    }
    draft.put_quietly(King.of(White), region(rng), rng)?;
    add_promoted(draft, White, 8, rng);
    if rng.one_in(3) {
        add_promoted(draft, Black, 4, rng);
    }
    Some(())
}

/// A side's original pieces, and so many promoted ones, mostly of one kind.
fn add_promoted(draft: &mut DraftPosition, colour: Colour, promoted: usize, rng: &mut Random) {
    let favourite = rng.pick([Queen, Queen, Queen, Rook, Bishop, Knight]);
    for _ in 0..=promoted {
        let kind = if rng.one_in(8) {
            rng.pick(PROMOTIONS)
        } else {
            favourite
        };
        draft.put_quietly(kind.of(colour), Bitboard::FULL, rng);
    }
    for kind in [Rook, Rook, Knight, Bishop, Queen] {
        let piece = kind.of(colour);
        if draft.squares_of(piece).len() < 1 + u32::from(kind == Rook) {
            draft.put_quietly(piece, Bitboard::FULL, rng);
        }
    }
}

/// No design at all, for the faults that nobody has thought of.
pub(super) fn scattered(draft: &mut DraftPosition, rng: &mut Random) -> Option<()> {
    for colour in Colour::ALL {
        draft.put_quietly(King.of(colour), region(rng), rng)?;
    }
    for _ in 0..rng.between(1, 12) {
        draft.put_quietly(any_kind(rng).of(rng.pick(Colour::ALL)), region(rng), rng);
    }
    Some(())
}
