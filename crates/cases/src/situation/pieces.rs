//! Situations of the board as a whole: crowds, edges, material, and rivals for a square.

use arbiter_bitboard::{Bitboard, attacks};
use arbiter_protocol::situation::{axis::*, family::*};
use arbiter_types::PieceKind::{self, Bishop, Knight, Pawn, Rook};
use arbiter_types::{Colour, File, Rules};

use super::{Situations, game_end::GameEnd};
use crate::geometry::across_the_edge;

pub(super) fn classify(end: &GameEnd, found: &mut Situations) {
    let position = end.position;
    for count in MOVE_COUNTS {
        found.add_if(end.legal.len() > count, moves_over(count));
    }
    found.add_if(position.occupied().len() == 32, full_board());
    for kind in PROMOTIONS {
        let has_five = |colour| position.by_piece(kind.of(colour)).len() >= 5;
        found.add_if(Colour::ALL.into_iter().any(has_five), five_of(kind));
    }
    if let Some(last) = end.last.filter(|last| last.is_capture()) {
        found.add(capture_by(last.kind));
    }
    edges(end, found);
    material(end, found);
    rivals(end, found);
}

fn edges(end: &GameEnd, found: &mut Situations) {
    let rim = Bitboard::file(File::A) | Bitboard::file(File::H);
    let enemies = end.position.by_colour(end.them);
    for kind in PieceKind::ALL {
        let piece = kind.of(end.us);
        let mut edge_pieces = (end.ours(kind) & rim).into_iter();
        if edge_pieces.any(|square| across_the_edge(piece, square).intersects(enemies)) {
            found.add(faces_piece(kind));
        }
        let theirs = end.position.by_piece(kind.of(end.them));
        if across_the_edge(piece, end.king).intersects(theirs) {
            found.add(faces_king(kind));
        }
    }
}

fn material(end: &GameEnd, found: &mut Situations) {
    let position = end.position;
    let others = position.occupied().len().saturating_sub(2);
    let count = |kind| position.by_kind(kind).len();
    let (knights, bishops) = (count(Knight), count(Bishop));
    if position.has_insufficient_material() {
        let mut add_if = |holds, material| found.add_if(holds, insufficient(material));
        add_if(others == 0, Insufficient::BareKings);
        add_if(knights == 1, Insufficient::Knight);
        add_if(bishops == 1, Insufficient::Bishop);
        add_if(bishops > 1, Insufficient::BishopsOnOneColour);
        if let Some(last) = end.last {
            add_if(last.is_capture(), Insufficient::AfterCapture);
            add_if(last.is_promotion(), Insufficient::AfterPromotion);
        }
    } else if others <= 2 {
        let is_shared = position.by_colour(end.us).len() == 2 && others == 2;
        found.add(sufficient(match (is_shared, knights, bishops) {
            _ if others == 1 && count(Pawn) == 1 => Sufficient::Pawn,
            _ if others == 1 && count(Rook) == 1 => Sufficient::Rook,
            (false, 2, _) => Sufficient::TwoKnights,
            (true, 2, _) => Sufficient::KnightEach,
            (true, 1, 1) => Sufficient::KnightAgainstBishop,
            (true, _, 2) => Sufficient::BishopEach,
            _ => return,
        }));
    }
}

/// What SAN must do to tell like pieces apart.
fn rivals(end: &GameEnd, found: &mut Situations) {
    let occupied = end.position.occupied();
    for kind in PROMOTIONS {
        let alike = end.ours(kind);
        if !alike.has_several() {
            continue;
        }
        let piece = kind.of(end.us);
        let (mut reached, mut contested) = (Bitboard::EMPTY, Bitboard::EMPTY);
        for from in alike {
            let reach = attacks::of(piece, from, occupied);
            contested |= reached & reach;
            reached |= reach;
        }
        for legal in &end.legal {
            if !contested.contains(legal.to) || !alike.contains(legal.from) {
                continue;
            }
            let seeming =
                attacks::of(piece, legal.to, occupied) & alike & !Bitboard::of(legal.from);
            let is_held = |&rival: &_| !attacks::line(end.king, rival).contains(legal.to);
            let held: Bitboard = (seeming & end.pinned).into_iter().filter(is_held).collect();
            let rivals = seeming & !held;
            let shares_file = rivals.intersects(Bitboard::file(legal.from.file()));
            let shares_rank = rivals.intersects(Bitboard::rank(legal.from.rank()));
            found.add(match (shares_file, shares_rank) {
                _ if rivals.is_empty() => san_rival_pinned(),
                (false, _) => san_names(kind, SanNames::File),
                (true, false) => san_names(kind, SanNames::Rank),
                (true, true) => san_names_square(kind),
            });
        }
    }
}
