//! Situations of Article 3.8.2 and Guidelines II: castling, and the right to it.

use arbiter_bitboard::{Bitboard, attacks};
use arbiter_types::PieceKind::{King, Queen, Rook};
use arbiter_types::{File, Move, Rank, Rules, Square, Wing};

use super::{Family, Situations, View};
use crate::generate::{CastlingPaths, Ply};

pub(super) fn classify(view: &View, found: &mut Situations) {
    let rights = view.position.castling_rooks() & view.position.by_colour(view.us);
    for rook in rights {
        with_a_right(view, rook, found);
    }
    if view.king == Square::new(File::E, Rank::First.relative_to(view.us)) {
        for wing in Wing::ALL {
            let corner = wing.corner(view.us);
            let is_clear =
                !attacks::between(view.king, corner).intersects(view.position.occupied());
            if is_clear && (view.ours(Rook) & !rights).contains(corner) {
                let was_lost = view.game.start().castling_rooks().contains(corner);
                found.add(Family::NoRight, wing as usize * 2 + usize::from(was_lost));
            }
        }
    }
    if let Some(last) = view.last {
        after_a_move(view, last, found);
    }
}

fn with_a_right(view: &View, rook: Square, found: &mut Situations) {
    let position = view.position;
    let wing = Wing::of(view.king, rook) as usize;
    let paths = CastlingPaths::new(view.king, rook);
    let obstacles = paths.must_be_empty & position.occupied();
    if !obstacles.is_empty() {
        if !obstacles.has_several() {
            let is_enemy = obstacles.intersects(position.by_colour(view.them));
            found.add(Family::CastlingBlocked, wing * 2 + usize::from(is_enemy));
            found.add_if(
                Family::CastlingBlockedFar,
                !obstacles.intersects(paths.king_route),
            );
            if !obstacles.intersects(attacks::between(view.king, rook)) {
                found.add(Family::Shuffled, wing * 6 + 4);
            }
        }
    } else if position.is_legal(Move::castling(view.king, rook)) {
        legal(view, rook, &paths, found);
    } else {
        attacked(view, wing, &paths, found);
    }
}

fn legal(view: &View, rook: Square, paths: &CastlingPaths, found: &mut Situations) {
    let wing = Wing::of(view.king, rook) as usize;
    let is_attacked = |squares| !view.attackers_of(squares).is_empty();
    found.add(Family::Castling, wing * 2 + view.origin());
    if is_attacked(Bitboard::of(rook)) {
        found.add(Family::CastlingDespite, wing);
    }
    found.add_if(
        Family::CastlingRookRoute,
        is_attacked(paths.must_be_empty & !paths.king_route),
    );
    let was_in_check = view
        .game
        .ply_before(2)
        .is_some_and(|ply| ply.before.is_check());
    found.add_each(Family::RightKept, [false, was_in_check]);

    if view.game.variant().is_chess960() {
        let file = view.king.file().index();
        found.add(Family::ShuffledKing, file.wrapping_sub(1));
        let mut rooks = (view.ours(Rook) & Bitboard::rank(rook.rank())).into_iter();
        let kinds = [
            paths.king_to == view.king,
            paths.rook_to == rook,
            paths.king_to == rook && paths.rook_to == view.king,
            rooks.any(|outer| attacks::between(view.king, outer).contains(rook)),
        ];
        for (kind, _) in kinds.into_iter().enumerate().filter(|&(_, holds)| holds) {
            found.add(Family::Shuffled, wing * 6 + kind);
        }
    }
}

/// Counts only a lone attacker, since a second would hide a fault in seeing the first.
fn attacked(view: &View, wing: usize, paths: &CastlingPaths, found: &mut Situations) {
    let attackers = view.attackers_of(paths.king_route);
    found.add_if(Family::ShuffledShield, attackers.is_empty());
    if attackers.has_several() {
        return;
    }
    let end = Bitboard::of(paths.king_to);
    let (family, row) = if view.is_check() {
        (Family::CastlingInCheck, wing * 5)
    } else if view.attackers_of(paths.king_route & !end).is_empty() {
        // In standard chess a king can do this on the queenside only.
        if attackers.contains(view.position.king(view.them)) {
            return found.add(Family::CastlingEndByKing, 0);
        }
        (Family::CastlingEnd, wing * 5)
    } else {
        (Family::CastlingCrossed, wing * 6)
    };
    for kind in view.kinds_on(attackers) {
        found.add(family, row + kind);
    }
    found.add_if(
        Family::CastlingPinnedAttacker,
        attackers.intersects(view.their_pinned()),
    );
}

fn after_a_move(view: &View, last: Ply, found: &mut Situations) {
    let Move { from, to, .. } = last.played;
    if let Some(wing) = last.played.castling_wing() {
        let wing = wing as usize;
        found.add(Family::Castled, wing * 2 + usize::from(view.is_check()));
        if view.game.variant().is_chess960() {
            found.add(Family::Shuffled, wing * 6 + 5);
        }
        return;
    }
    let looks_alike = from.file() == File::E
        && Bitboard::END_RANKS.contains(from)
        && to.rank() == from.rank()
        && matches!(to.file(), File::A | File::C | File::G | File::H);
    found.add_each(
        Family::FalseCastling,
        [Rook, Queen].map(|kind| looks_alike && last.kind == kind),
    );

    let kept = view.position.castling_rooks();
    for rook in last.before.castling_rooks() & !kept {
        if rook == to {
            let wing = Wing::of(view.king, rook) as usize;
            found.add(Family::RightCaptured, wing * 6 + last.kind.index());
        } else {
            let wing = Wing::of(last.before.king(view.them), rook) as usize;
            let way = usize::from(last.kind != King) * 2 + usize::from(last.is_capture());
            found.add(Family::RightGivenUp, wing * 4 + way);
        }
    }
    let left_its_file = last.kind == Rook
        && (kept & view.position.by_colour(view.them)).intersects(Bitboard::file(from.file()));
    found.add_each(Family::RightKept, [left_its_file, false]);
}
