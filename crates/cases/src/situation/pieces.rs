//! Situations of the board as a whole: crowds, edges, material, and rivals for a square.

use arbiter_bitboard::{Bitboard, attacks};
use arbiter_types::PieceKind::{self, Bishop, Knight, Pawn, Rook};
use arbiter_types::{Colour, File, Rules};

use super::{Family, Situations, View};
use crate::generate::{OFFICERS, across_the_edge};

pub(super) fn classify(view: &View, found: &mut Situations) {
    let position = view.position;
    let moves = view.legal.len();
    found.add_each(Family::MoveCount, [moves > 64, moves > 128, moves > 200]);
    found.add_if(Family::FullBoard, position.occupied().len() == 32);
    let has_five = |kind: PieceKind| {
        (Colour::ALL.into_iter()).any(|colour| position.by_piece(kind.of(colour)).len() >= 5)
    };
    found.add_each(Family::Many, OFFICERS.map(has_five));
    if let Some(last) = view.last.filter(|last| last.is_capture()) {
        found.add(Family::Capture, last.kind.index());
    }
    edges(view, found);
    material(view, found);
    rivals(view, found);
}

fn edges(view: &View, found: &mut Situations) {
    let rim = Bitboard::file(File::A) | Bitboard::file(File::H);
    let enemies = view.position.by_colour(view.them);
    for kind in PieceKind::ALL {
        let piece = kind.of(view.us);
        let mut edge_pieces = (view.ours(kind) & rim).into_iter();
        if edge_pieces.any(|square| across_the_edge(piece, square).intersects(enemies)) {
            found.add(Family::Wrap, kind.index());
        }
        if across_the_edge(piece, view.king).intersects(view.position.by_piece(kind.of(view.them)))
        {
            found.add(Family::WrapCheck, kind.index());
        }
    }
}

fn material(view: &View, found: &mut Situations) {
    let position = view.position;
    let others = position.occupied().len().saturating_sub(2);
    let count = |kind| position.by_kind(kind).len();
    if position.has_insufficient_material() {
        found.add_each(
            Family::Insufficient,
            [
                others == 0,
                count(Knight) == 1,
                count(Bishop) == 1,
                count(Bishop) > 1,
                view.last.is_some_and(|last| last.is_capture()),
                view.last.is_some_and(|last| last.is_promotion()),
            ],
        );
    } else if others <= 2 {
        let is_shared = position.by_colour(view.us).len() == 2 && others == 2;
        found.add_each(
            Family::Sufficient,
            [
                others == 1 && count(Pawn) == 1,
                others == 1 && count(Rook) == 1,
                !is_shared && count(Knight) == 2,
                is_shared && count(Knight) == 2,
                is_shared && count(Knight) == 1 && count(Bishop) == 1,
                is_shared && count(Bishop) == 2,
            ],
        );
    }
}

/// What SAN must do to tell like pieces apart.
fn rivals(view: &View, found: &mut Situations) {
    let occupied = view.position.occupied();
    for (row, kind) in OFFICERS.into_iter().enumerate() {
        let alike = view.ours(kind);
        if !alike.has_several() {
            continue;
        }
        let piece = kind.of(view.us);
        let (mut reached, mut contested) = (Bitboard::EMPTY, Bitboard::EMPTY);
        for from in alike {
            let reach = attacks::of(piece, from, occupied);
            contested |= reached & reach;
            reached |= reach;
        }
        for legal in &view.legal {
            if !contested.contains(legal.to) || !alike.contains(legal.from) {
                continue;
            }
            let seeming =
                attacks::of(piece, legal.to, occupied) & alike & !Bitboard::of(legal.from);
            let is_held = |&rival: &_| !attacks::line(view.king, rival).contains(legal.to);
            let held: Bitboard = (seeming & view.pinned)
                .into_iter()
                .filter(is_held)
                .collect();
            let rivals = seeming & !held;
            let shares_file = rivals.intersects(Bitboard::file(legal.from.file()));
            let shares_rank = rivals.intersects(Bitboard::rank(legal.from.rank()));
            match (shares_file, shares_rank) {
                _ if rivals.is_empty() => found.add(Family::SanPinnedRival, 0),
                (false, _) => found.add(Family::San, row * 2),
                (true, false) => found.add(Family::San, row * 2 + 1),
                // A rook never needs both, so the queen takes its place on the axis.
                (true, true) => found.add(Family::SanSquare, row.min(2)),
            }
        }
    }
}
