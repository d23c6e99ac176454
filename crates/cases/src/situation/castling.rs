//! Situations of Article 3.8.2 and Guidelines II: castling, and the right to it.

use arbiter_bitboard::{Bitboard, attacks};
use arbiter_protocol::situation::{axis::*, family::*};
use arbiter_types::PieceKind::{King, Rook};
use arbiter_types::{File, Move, Rank, Rules, Square, Wing};

use super::{Situations, game_end::GameEnd};
use crate::game::Ply;
use crate::geometry::CastlingPaths;

pub(super) fn classify(end: &GameEnd, found: &mut Situations) {
    let rights = end.position.castling_rooks() & end.position.by_colour(end.us);
    for rook in rights {
        with_a_right(end, rook, found);
    }
    if end.king == Square::new(File::E, Rank::First.relative_to(end.us)) {
        for wing in Wing::ALL {
            let corner = wing.corner(end.us);
            let is_clear = !attacks::between(end.king, corner).intersects(end.position.occupied());
            if is_clear && (end.ours(Rook) & !rights).contains(corner) {
                let was_lost = end.game.start().castling_rooks().contains(corner);
                found.add_if(was_lost, no_right(wing, Reached::Played));
                found.add_if(!was_lost, no_right(wing, Reached::Loaded));
            }
        }
    }
    if let Some(last) = end.last {
        after_a_move(end, last, found);
    }
}

fn with_a_right(end: &GameEnd, rook: Square, found: &mut Situations) {
    let position = end.position;
    let wing = Wing::of(end.king, rook);
    let paths = CastlingPaths::new(end.king, rook);
    let obstacles = paths.must_be_empty & position.occupied();
    if !obstacles.is_empty() {
        if !obstacles.has_several() {
            let is_enemy = obstacles.intersects(position.by_colour(end.them));
            let owner = if is_enemy { Owner::Enemy } else { Owner::Own };
            found.add(castling_blocked(wing, owner));
            let stops_king = obstacles.intersects(paths.king_route);
            found.add_if(!stops_king, castling_rook_route_blocked());
            if !obstacles.intersects(attacks::between(end.king, rook)) {
                found.add(chess960_castling(wing, Chess960Castling::EndSquareOccupied));
            }
        }
    } else if position.is_legal(Move::castling(end.king, rook)) {
        legal(end, rook, &paths, found);
    } else {
        attacked(end, wing, &paths, found);
    }
}

fn legal(end: &GameEnd, rook: Square, paths: &CastlingPaths, found: &mut Situations) {
    let wing = Wing::of(end.king, rook);
    let is_attacked = |squares| !end.attackers_of(squares).is_empty();
    found.add(castling_legal(wing, end.reached()));
    found.add_if(
        is_attacked(Bitboard::of(rook)),
        castling_rook_attacked(wing),
    );
    let rook_route = paths.must_be_empty & !paths.king_route;
    found.add_if(is_attacked(rook_route), castling_rook_route_attacked());
    if let Some(our_last) = end.game.ply_before(2) {
        found.add_if(our_last.before.is_check(), right_kept(RightKept::Check));
    }

    if end.game.variant().is_chess960() {
        found.add(chess960_king_on(end.king.file()));
        let mut rooks = (end.ours(Rook) & Bitboard::rank(rook.rank())).into_iter();
        let is_inner = rooks.any(|outer| attacks::between(end.king, outer).contains(rook));
        let is_swap = paths.king_to == rook && paths.rook_to == end.king;
        let mut add_if = |holds, how| found.add_if(holds, chess960_castling(wing, how));
        add_if(paths.king_to == end.king, Chess960Castling::KingStays);
        add_if(paths.rook_to == rook, Chess960Castling::RookStays);
        add_if(is_swap, Chess960Castling::KingAndRookSwap);
        add_if(is_inner, Chess960Castling::InnerRook);
    }
}

/// Counts only a lone attacker, since a second would hide a fault in seeing the first.
fn attacked(end: &GameEnd, wing: Wing, paths: &CastlingPaths, found: &mut Situations) {
    let attackers = end.attackers_of(paths.king_route);
    found.add_if(attackers.is_empty(), chess960_rook_shields_king());
    if attackers.has_several() {
        return;
    }
    let before_the_end = paths.king_route & !Bitboard::of(paths.king_to);
    let family = if end.is_check() {
        castling_in_check
    } else if !end.attackers_of(before_the_end).is_empty() {
        castling_crosses_attack
    } else if attackers.contains(end.position.king(end.them)) {
        // In standard chess a king can do this on the queenside only.
        return found.add(castling_ends_beside_king());
    } else {
        castling_ends_attacked
    };
    for kind in end.kinds_on(attackers) {
        found.add(family(wing, kind));
    }
    let is_pinned = attackers.intersects(end.their_pinned());
    found.add_if(is_pinned, castling_attacker_pinned());
}

fn after_a_move(end: &GameEnd, last: Ply, found: &mut Situations) {
    let Move { from, to, .. } = last.played;
    if let Some(wing) = last.played.castling_wing() {
        found.add_if(end.is_check(), castled(wing, GivesCheck::Check));
        found.add_if(!end.is_check(), castled(wing, GivesCheck::NoCheck));
        if end.game.variant().is_chess960() {
            found.add(chess960_castling(wing, Chess960Castling::Played));
        }
        return;
    }
    let looks_alike = from.file() == File::E
        && Bitboard::END_RANKS.contains(from)
        && to.rank() == from.rank()
        && matches!(to.file(), File::A | File::C | File::G | File::H);
    found.add_if(looks_alike, castling_look_alike(last.kind));

    let kept = end.position.castling_rooks();
    for rook in last.before.castling_rooks() & !kept {
        if rook == to {
            found.add(rook_taken(Wing::of(end.king, rook), last.kind));
        } else {
            let wing = Wing::of(last.before.king(end.them), rook);
            let way = match (last.kind, last.is_capture()) {
                (King, false) => RightLost::KingMove,
                (King, true) => RightLost::KingCapture,
                (_, false) => RightLost::RookMove,
                (_, true) => RightLost::RookCapture,
            };
            found.add(right_lost(wing, way));
        }
    }
    let left_its_file = last.kind == Rook
        && (kept & end.position.by_colour(end.them)).intersects(Bitboard::file(from.file()));
    found.add_if(left_its_file, right_kept(RightKept::OtherRookLeavesItsFile));
}
