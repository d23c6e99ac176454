//! Article 3.8.2.1: every way to lose a castling right, and moves that only look like one.

use arbiter_bitboard::{Bitboard, attacks};
use arbiter_protocol::situation::axis::PROMOTIONS;
use arbiter_types::Colour::{Black, White};
use arbiter_types::PieceKind::{self, King, Pawn, Queen, Rook};
use arbiter_types::{File, Move, Rank, Square};

use super::{DraftPosition, NextMove, Random, any_kind};

/// An unmoved rook is captured by a piece of any kind, and another rook may take its place.
pub(super) fn rook_captured(draft: &mut DraftPosition, rng: &mut Random) -> Option<()> {
    let rook = draft.put_king_and_rooks(Black, rng)?;
    draft.clear_the_way(Black);
    let kind = rng.pick(PieceKind::ALL);
    let from = if kind == Rook && rng.one_in(2) {
        // Rook takes rook, and both sides may lose a right at once.
        let ours = draft
            .put_king_and_rooks(White, rng)
            .filter(|ours| ours.file() == rook.file())?;
        draft.reserved |= attacks::between(ours, rook);
        ours
    } else if kind == King {
        draft.put_quietly(King.of(White), attacks::king(rook), rng)?
    } else {
        draft.attack(kind.of(White), rook, rng)?
    };
    draft.then_play(match kind {
        Pawn => Move::promoting(from, rook, rng.pick(PROMOTIONS)),
        _ => Move::new(from, rook),
    });
    if kind != King
        && rng.one_in(2)
        && let Some(recapturer) = draft.attack(rng.pick([Rook, Rook, Queen]).of(Black), rook, rng)
    {
        draft.then_play(Move::new(recapturer, rook));
        draft.next_moves.push(NextMove::Wait);
    }
    Some(())
}

/// The king or the rook moves or captures, and it or another rook comes back.
pub(super) fn given_up(draft: &mut DraftPosition, rng: &mut Random) -> Option<()> {
    let rook = draft.put_king_and_rooks(White, rng)?;
    draft.clear_the_way(White);
    let home = rng.pick([rook, draft.king(White)?]);
    let piece = draft.setup.board[home]?;
    let away = rng.square(draft.attack_origins(piece, home) & !draft.occupied())?;
    draft.reserved |= attacks::between(home, away);
    if rng.one_in(2) {
        draft.put(any_kind(rng).of(Black), away);
    }
    draft.reserved |= Bitboard::of(away) & !draft.occupied();

    let stand_in = (home == rook && rng.one_in(4)).then(|| draft.attack(piece, home, rng));
    draft.next_moves.extend([
        NextMove::Play(Move::new(home, away)),
        NextMove::Wait,
        NextMove::Play(Move::new(stand_in.flatten().unwrap_or(away), home)),
        NextMove::Wait,
    ]);
    if rng.one_in(3) && draft.put_king_and_rooks(Black, rng).is_some() {
        draft.clear_the_way(Black);
        draft.put_quietly(Pawn.of(Black), Bitboard::FULL, rng);
    }
    Some(())
}

/// A rook with no right moves or is captured, on the file or in the far corner of one that has it.
pub(super) fn other_rook_moves(draft: &mut DraftPosition, rng: &mut Random) -> Option<()> {
    let rook = draft.put_king_and_rooks(White, rng)?;
    draft.clear_the_way(White);
    let places = rng.pick([
        Bitboard::file(rook.file()),
        Bitboard::of(rook.flip_rank()),
        Bitboard::END_RANKS,
    ]);
    let other = draft.put_among(Rook.of(White), places, rng)?;
    if rng.one_in(3) {
        let captor = draft.attack(rng.pick(PROMOTIONS).of(Black), other, rng)?;
        draft.put_quietly(Pawn.of(White), Bitboard::FULL, rng);
        draft.next_moves.push(NextMove::Wait);
        draft.then_play(Move::new(captor, other));
    } else {
        let to = rng.square(draft.attack_origins(Rook.of(White), other) & !draft.occupied())?;
        draft.reserved |= attacks::between(other, to) | Bitboard::of(to);
        draft.then_play(Move::new(other, to));
        draft.next_moves.push(NextMove::Wait);
    }
    Some(())
}

/// A piece makes a move such as `e1g1`, or a king moves on a square where the other castles.
pub(super) fn look_alike(draft: &mut DraftPosition, rng: &mut Random) -> Option<()> {
    let rank = rng.pick([Rank::First, Rank::Eighth]);
    let on = |file| Square::new(file, rank);
    let (from, to) = match rng.pick([Rook, Rook, Queen, Queen, King]) {
        King => (
            draft.put(King.of(White), on(File::E))?,
            on(rng.pick([File::D, File::F])),
        ),
        kind => (
            draft.put(kind.of(White), on(File::E))?,
            on(rng.pick([File::G, File::C, File::G, File::C, File::H, File::A])),
        ),
    };
    draft.reserved |= attacks::between(from, to) | Bitboard::of(to);
    for corner in [File::A, File::H] {
        if rng.one_in(2) {
            draft.put(Rook.of(White), on(corner));
        }
    }
    draft.then_play(Move::new(from, to));
    if rng.one_in(2) {
        draft.put_king_and_rooks(if rank == Rank::First { Black } else { White }, rng);
    }
    Some(())
}
