//! Article 3.8.2.2 and Guidelines II: what makes castling wait, and what only seems to.

use arbiter_bitboard::{Bitboard, attacks};
use arbiter_protocol::situation::axis::PROMOTIONS;
use arbiter_types::Colour::{self, Black, White};
use arbiter_types::PieceKind::{Bishop, King, Knight, Pawn, Queen, Rook};
use arbiter_types::{Move, Rank, Square};

use super::{DraftPosition, NextMove, Random, any_kind};
use crate::geometry::CastlingPaths;

/// An enemy piece of any kind bears on a square between or under the king and the rook.
pub(super) fn under_attack(draft: &mut DraftPosition, rng: &mut Random) -> Option<()> {
    let (rook, paths) = ready_to_castle(draft, rng)?;
    draft.reserved |= paths.must_be_empty;
    let targets = if rng.one_in(4) {
        Bitboard::of(rook) | (paths.must_be_empty & !paths.king_route)
    } else {
        paths.king_route
    };
    let target = rng.square(targets)?;
    // A king and a pawn have few squares to attack from, so they get more tries.
    let kind = rng.pick([King, King, King, Pawn, Pawn, Knight, Bishop, Rook, Queen]);
    let attacker = draft.attack(kind.of(Black), target, rng)?;
    match rng.below(12) {
        0 => {
            let line = attacks::between(attacker, target) & !paths.must_be_empty;
            draft.reserved &= !line;
            draft.put_quietly(any_kind(rng).of(rng.pick(Colour::ALL)), line, rng)?;
        }
        // Article 3.1.3: a pinned piece still attacks.
        1 => {
            draft.pin(Black, attacker, rng)?;
        }
        // The attack may be blocked or withdrawn, and the right is still there.
        2 | 3 => {
            if let Some(block) = rng.square(attacks::between(attacker, target)) {
                draft.attack(rng.pick(PROMOTIONS).of(White), block, rng);
            }
            draft.next_moves.extend([NextMove::Wait; 2]);
        }
        _ => {}
    }
    if rng.one_in(4) {
        draft.put_king_and_rooks(Black, rng);
    }
    Some(())
}

/// Pieces stand in the way, or nearly so, or castling is played and bears on the other king.
pub(super) fn among_pieces(draft: &mut DraftPosition, rng: &mut Random) -> Option<()> {
    let (rook, paths) = ready_to_castle(draft, rng)?;
    let king = draft.king(White)?;
    let first_rank = Bitboard::rank(Rank::First);
    let twist = rng.below(8);
    if twist < 4 {
        let obstacle = rng.pick(PROMOTIONS).of(rng.pick(Colour::ALL));
        draft.put_quietly(obstacle, paths.must_be_empty, rng)?;
    }
    draft.reserved |= paths.must_be_empty & !draft.occupied();
    match twist {
        // A pawn ahead of the route does not attack the square that it could step to.
        4 => {
            draft.put_quietly(Pawn.of(Black), Bitboard(paths.king_route.0 << 8), rng)?;
        }
        5 | 6 => {
            let exposed = Bitboard::file(paths.rook_to.file()) | first_rank;
            let their_king = draft.put_quietly(King.of(Black), exposed, rng)?;
            draft.reserved |= attacks::between(paths.rook_to, their_king) & !draft.occupied();
            draft.hemmed_in = rng.one_in(2).then_some(Black);
            draft.then_play(Move::castling(king, rook));
        }
        _ => {}
    }
    if rng.one_in(2) {
        draft.put_king_and_rooks(Black, rng);
    }
    Some(())
}

/// In Chess960 a rook may have a piece beyond it: an enemy from which it shields the king's end
/// square, or a rook that X-FEN would mistake for it.
pub(super) fn beyond_the_rook(draft: &mut DraftPosition, rng: &mut Random) -> Option<()> {
    let (rook, paths) = ready_to_castle(draft, rng)?;
    let king = draft.king(White)?;
    draft.reserved |= paths.must_be_empty;
    let outer = rng.pick([
        Rook.of(Black),
        Queen.of(Black),
        Rook.of(White),
        Rook.of(White),
    ]);
    let squares = Bitboard::rank(Rank::First).into_iter();
    let beyond = squares.filter(|&square| attacks::between(king, square).contains(rook));
    draft.put_among(outer, beyond.collect(), rng).map(drop)
}

/// White's king and a rook at home, nearly always with the right.
fn ready_to_castle(draft: &mut DraftPosition, rng: &mut Random) -> Option<(Square, CastlingPaths)> {
    let rook = draft.put_king_and_rooks(White, rng)?;
    if rng.one_in(16) {
        draft.setup.castling.remove(rook);
    }
    Some((rook, CastlingPaths::new(draft.king(White)?, rook)))
}
