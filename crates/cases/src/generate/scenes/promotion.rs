//! Article 3.7.3.3: a pawn on the seventh rank, among pins, checks and things to capture.

use arbiter_bitboard::{Bitboard, attacks};
use arbiter_protocol::situation::axis::PROMOTIONS;
use arbiter_types::Colour::{Black, White};
use arbiter_types::PieceKind::{Bishop, King, Pawn, Queen, Rook};
use arbiter_types::{Move, Rank};

use super::{DraftPosition, Random, region};
use crate::geometry::across_the_edge;

pub(super) fn promotion(draft: &mut DraftPosition, rng: &mut Random) -> Option<()> {
    let seventh = Bitboard::rank(Rank::Seventh);
    let eighth = Bitboard::rank(Rank::Eighth);
    let pawn = draft.put_among(Pawn.of(White), region(rng) & seventh, rng)?;
    let ahead = pawn.offset(0, 1)?;
    let diagonals = attacks::pawn(White, pawn);
    match rng.below(12) {
        0 | 1 => {
            draft.pin(White, pawn, rng)?;
        }
        // The pawn may take the piece that pins it.
        2 => {
            let pinner = draft.put_among(rng.pick([Bishop, Queen]).of(Black), diagonals, rng)?;
            let king = draft.put_among(King.of(White), attacks::line(pawn, pinner), rng)?;
            draft.reserved |= attacks::between(king, pawn);
        }
        // Promotion may answer a check, by blocking it or by a capture.
        3 => {
            let king = draft.put_among(King.of(White), eighth & !Bitboard::of(ahead), rng)?;
            draft.line_up(king, ahead, rng)?;
        }
        4 => {
            let checker = rng.pick(PROMOTIONS).of(Black);
            let square = draft.put_among(checker, diagonals, rng)?;
            let king =
                draft.put_among(King.of(White), draft.attack_origins(checker, square), rng)?;
            draft.reserved |= attacks::between(king, square);
        }
        5 => {
            draft.pin(Black, pawn, rng)?;
        }
        6..9 => return with_check(draft, rng),
        9 => {
            draft.put_king_and_rooks(Black, rng)?;
        }
        // A new rook on the king's file must not castle.
        10 => {
            draft.put_king_and_rooks(White, rng)?;
            draft.then_play(Move::promoting(pawn, ahead, Rook));
        }
        _ => {
            draft.put_among(Pawn.of(White), seventh, rng);
        }
    }
    for square in (attacks::king(pawn) & eighth) | across_the_edge(Pawn.of(White), pawn) {
        if rng.one_in(3) {
            draft.put_quietly(rng.pick(PROMOTIONS).of(Black), Bitboard::of(square), rng);
        }
    }
    if draft.king(White).is_some() && rng.one_in(3) {
        draft.hemmed_in = Some(White);
    }
    Some(())
}

/// Article 3.7.3.5: the new piece acts at once, even through the square that the pawn has left.
fn with_check(draft: &mut DraftPosition, rng: &mut Random) -> Option<()> {
    let pawn = draft.squares_of(Pawn.of(White)).first()?;
    let to = if rng.one_in(2) {
        let victim = rng.pick(PROMOTIONS).of(Black);
        draft.put_among(victim, attacks::pawn(White, pawn), rng)?
    } else {
        pawn.offset(0, 1)?
    };
    draft.reserved |= Bitboard::of(to) & !draft.occupied();
    let kind = rng.pick(PROMOTIONS);
    let reach = attacks::of(kind.of(White), to, Bitboard::EMPTY);
    let king = draft.put_quietly(King.of(Black), reach, rng)?;
    draft.reserved |= attacks::between(to, king) & !draft.occupied();
    draft.hemmed_in = rng.one_in(3).then_some(Black);
    draft.then_play(Move::promoting(pawn, to, kind));
    Some(())
}
