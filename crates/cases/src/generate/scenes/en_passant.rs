//! Article 3.7.3.1: a pawn has just come alongside another.

use arbiter_bitboard::{Bitboard, attacks};
use arbiter_types::Colour::{Black, White};
use arbiter_types::PieceKind::{King, Pawn, Queen, Rook};
use arbiter_types::{File, Move, Rank, Square};

use super::{DraftPosition, Random, any_kind};
use crate::geometry::{across_the_edge, beside};

struct Pawns {
    origin: Square,
    crossed: Square,
    victim: Square,
    capturer: Square,
}

/// The capture is forbidden, or seems to be, for the sake of the capturer's king.
pub(super) fn and_our_king(draft: &mut DraftPosition, rng: &mut Random) -> Option<()> {
    let pawns = pawns(draft, rng)?;
    let our_king = King.of(White);
    match rng.below(12) {
        0 | 1 => Some(pawns.victim),
        2..5 => rank_pin(draft, rng),
        5 | 6 => draft.pin(White, pawns.capturer, rng),
        7 => {
            draft.put_among(our_king, attacks::line(pawns.capturer, pawns.crossed), rng)?;
            draft.pin(White, pawns.capturer, rng)
        }
        // The capturer takes the victim's place as a shield on the file.
        8 => draft.pin(White, pawns.victim, rng),
        9 => draft.pin(White, pawns.origin, rng),
        _ => {
            let king = draft.put_among(our_king, attacks::pawn(Black, pawns.victim), rng)?;
            if rng.one_in(3) {
                draft.line_up(king, pawns.capturer, rng);
            }
            Some(king)
        }
    }?;
    if rng.one_in(3) {
        draft.hemmed_in = Some(White);
        // With its step blocked, the capturer has the capture or nothing.
        draft.put(Pawn.of(Black), pawns.capturer.offset(0, 1)?);
    } else if rng.one_in(8) {
        draft.attack(any_kind(rng).of(White), pawns.crossed, rng);
    }
    Some(())
}

/// The capture gives check: by the pawn, through a square that it empties, or both.
pub(super) fn and_their_king(draft: &mut DraftPosition, rng: &mut Random) -> Option<()> {
    let pawns = pawns(draft, rng)?;
    if rng.one_in(2) {
        draft.put_among(King.of(Black), attacks::pawn(White, pawns.crossed), rng)?;
        if rng.one_in(2) {
            draft.pin(Black, pawns.capturer, rng);
        }
    } else {
        let (first, second) = rng.pick([
            (pawns.victim, pawns.capturer),
            (pawns.capturer, pawns.victim),
        ]);
        draft.pin(Black, first, rng)?;
        draft.pin(Black, second, rng);
    }
    draft.hemmed_in = rng.one_in(2).then_some(Black);
    draft.then_play(Move::new(pawns.capturer, pawns.crossed));
    Some(())
}

fn pawns(draft: &mut DraftPosition, rng: &mut Random) -> Option<Pawns> {
    let file = match rng.below(10) {
        8 => File::A,
        9 => File::H,
        file => File::ALL[file],
    };
    let [origin, crossed, victim] =
        [Rank::Seventh, Rank::Sixth, Rank::Fifth].map(|rank| Square::new(file, rank));
    // A single step and a piece's move of two squares look much the same, and allow no capture.
    let (kind, from) = match rng.below(16) {
        0..14 => (Pawn, origin),
        14 => (Pawn, crossed),
        _ => (rng.pick([Rook, Queen]), origin),
    };
    draft.put(kind.of(Black), victim)?;
    draft.reserved |= Bitboard::of(origin) | Bitboard::of(crossed);
    draft.last_move = Some(Move::new(from, victim));

    let far_side = across_the_edge(King.of(Black), victim);
    let is_across = !far_side.is_empty() && rng.one_in(4);
    let origins = if is_across { far_side } else { beside(victim) };
    let capturer = draft.put_among(Pawn.of(White), origins, rng)?;
    if rng.one_in(4) {
        draft.put_among(Pawn.of(White), beside(victim), rng);
    }
    Some(Pawns {
        origin,
        crossed,
        victim,
        capturer,
    })
}

/// Both pawns leave the rank at once, which no test for a single pinned piece sees.
fn rank_pin(draft: &mut DraftPosition, rng: &mut Random) -> Option<Square> {
    let rank = Bitboard::rank(Rank::Fifth);
    let pawns = draft.occupied() & rank;
    let king = draft.put_among(King.of(White), rank, rng)?;
    let by_distance = |pawn: &Square| pawn.index().abs_diff(king.index());
    let slider = draft.line_up(king, pawns.into_iter().max_by_key(by_distance)?, rng)?;
    if rng.one_in(5) {
        // A third piece on the line makes the capture safe after all.
        let line = attacks::between(king, slider);
        draft.reserved &= !line;
        draft.put_quietly(any_kind(rng).of(rng.pick([White, Black])), line, rng);
        draft.reserved |= line;
    }
    Some(slider)
}
