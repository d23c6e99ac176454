//! Situations of Article 3.7: steps, en passant and promotion.

use arbiter_bitboard::{Bitboard, attacks};
use arbiter_types::PieceKind::Pawn;
use arbiter_types::{Colour, Move, Rank, Rules, Square};

use super::{Family, Situations, View};
use crate::generate::{Ply, across_the_edge, beside};

pub(super) fn classify(view: &View, found: &mut Situations) {
    steps(view, found);
    if let Some(crossed) = view.game.crossed_square() {
        en_passant(view, crossed, found);
    }
    if let Some(last) = view.last {
        no_en_passant(view, last, found);
        after_a_special_move(view, last, found);
    }
}

fn ahead(squares: Bitboard, colour: Colour) -> Bitboard {
    Bitboard(match colour {
        Colour::White => squares.0 << 8,
        Colour::Black => squares.0 >> 8,
    })
}

fn steps(view: &View, found: &mut Situations) {
    let (position, us) = (view.position, view.us);
    let pawns = view.ours(Pawn);
    if pawns.is_empty() {
        return;
    }
    let (occupied, enemies) = (position.occupied(), position.by_colour(view.them));
    let on_rank = |rank: Rank| pawns & Bitboard::rank(rank.relative_to(us));
    let blockers = ahead(pawns, us) & occupied;
    found.add_each(
        Family::PawnBlocked,
        [blockers.intersects(!enemies), blockers.intersects(enemies)],
    );

    let near = ahead(on_rank(Rank::Second), us);
    let far = ahead(near & !occupied, us);
    found.add_each(
        Family::DoubleStep,
        [
            far.intersects(!occupied),
            ahead(near & occupied, us).intersects(!occupied),
            far.intersects(occupied),
        ],
    );

    let mut victims = (attacks::pawns(us, pawns) & enemies).into_iter();
    found.add_if(
        Family::SanTwoPawns,
        victims.any(|victim| (attacks::pawn(view.them, victim) & pawns).has_several()),
    );

    let seventh = on_rank(Rank::Seventh);
    if !seventh.is_empty() {
        let promotions = view
            .legal
            .iter()
            .filter(|legal| legal.promotion().is_some());
        let reached: Bitboard = promotions.map(|legal| legal.to).collect();
        let open = (ahead(seventh, us) & !occupied) | (attacks::pawns(us, seventh) & enemies);
        found.add_each(
            Family::Promotion,
            [
                reached.intersects(!enemies),
                reached.intersects(enemies),
                ahead(seventh, us).intersects(occupied),
                open != reached,
            ],
        );
    }
}

fn en_passant(view: &View, crossed: Square, found: &mut Situations) {
    let pawns = view.ours(Pawn);
    let capturers = attacks::pawn(view.them, crossed) & pawns;
    found.add(
        Family::EnPassant,
        view.origin() * 3 + capturers.len() as usize,
    );
    found.add_if(
        Family::EnPassantWrap,
        across_the_edge(Pawn.of(view.them), crossed).intersects(pawns),
    );
    let mut refusals = 0;
    for capturer in capturers {
        let is_pinned = view.pinned.contains(capturer);
        if view.position.is_legal(Move::new(capturer, crossed)) {
            found.add(Family::EnPassantFile, crossed.file().index());
            found.add_each(
                Family::EnPassantDespite,
                [is_pinned, view.is_check(), false],
            );
        } else {
            refusals += 1;
            let is_for_check = view.is_check() && !is_pinned;
            let reason = if is_for_check {
                3
            } else {
                view.line_to(capturer)
            };
            found.add(Family::EnPassantRefused, reason);
        }
    }
    let one_of_two = capturers.has_several() && refusals == 1;
    found.add_each(Family::EnPassantDespite, [false, false, one_of_two]);
}

fn no_en_passant(view: &View, last: Ply, found: &mut Situations) {
    let pawns = view.ours(Pawn) & Bitboard::rank(Rank::Fifth.relative_to(view.us));
    let Move { from, to, .. } = last.played;
    let is_straight = from.file() == to.file() && beside(to).intersects(pawns);
    let has_waited = view.game.ply_before(3).is_some_and(|earlier| {
        let stepper = earlier.played.to;
        earlier.is_double_step()
            && beside(stepper).intersects(pawns)
            && view.position.piece_at(stepper) == Some(Pawn.of(view.them))
    });
    found.add_each(
        Family::NoEnPassant,
        [
            has_waited,
            is_straight && last.kind == Pawn && !last.is_double_step(),
            is_straight && last.kind != Pawn && from.rank() == Rank::Second.relative_to(view.them),
        ],
    );
    if last.kind != Pawn {
        let crossed = view.game.ply_before(2).and_then(Ply::crossed_square);
        found.add_if(Family::EnPassantPiece, crossed == Some(to));
    }
}

fn after_a_special_move(view: &View, last: Ply, found: &mut Situations) {
    let is_direct = view.checkers.contains(last.played.to);
    if last.is_en_passant() {
        let check = match view.checkers.len() {
            0 => 0,
            1 if is_direct => 1,
            1 => 2,
            _ => 3,
        };
        found.add(Family::EnPassantPlayed, check);
    } else if let Some(kind) = last.played.promotion() {
        let row = kind.index().saturating_sub(1);
        found.add(Family::Promoted, row * 2 + usize::from(is_direct));
        found.add_if(
            Family::PromotedBack,
            is_direct && attacks::between(last.played.to, view.king).contains(last.played.from),
        );
    }
}
