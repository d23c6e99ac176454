//! Situations of Articles 3.9 and 5: checks, pins, and having one way to move or none.

use arbiter_bitboard::{Bitboard, attacks};
use arbiter_types::Move;
use arbiter_types::PieceKind::{King, Pawn};

use super::{Family, Situations, View};
use crate::generate::Ply;

pub(super) fn classify(view: &View, found: &mut Situations) {
    if view.is_check() {
        check(view, found);
    }
    king_steps(view, found);
    if !view.pinned.is_empty() {
        pins(view, found);
    }
    match view.legal[..] {
        [] if view.is_check() => checkmate(view, found),
        [] => stalemate(view, found),
        [only] => only_move(view, only, found),
        [first, _, _, _] if view.legal.iter().all(|legal| legal.promotion().is_some()) => {
            only_move(view, first, found);
        }
        _ => {}
    }
}

fn check(view: &View, found: &mut Situations) {
    for kind in view.kinds_on(view.checkers) {
        found.add(Family::Check, kind * 2 + view.origin());
    }
    if view.checkers.has_several() {
        found.add(Family::DoubleCheck, view.origin());
    }
    found.add_if(
        Family::PinnedChecker,
        view.checkers.intersects(view.their_pinned()),
    );
    if let Some(last) = view.last
        && !last.played.is_castling()
        && view.checkers != Bitboard::of(last.played.to)
    {
        // A queen cannot uncover a check, so the king takes its place on the axis.
        found.add(Family::Discovered, last.kind.index().min(4));
    }
    for &legal in &view.legal {
        let ply = Ply::new(view.position, legal);
        let answer = match (ply.kind, ply.is_capture()) {
            (King, is_capture) => usize::from(is_capture),
            _ if ply.is_promotion() => 5,
            _ if ply.is_double_step() => 4,
            (_, true) => 2,
            (_, false) => 3,
        };
        found.add(Family::Answer, answer);
    }
}

fn king_steps(view: &View, found: &mut Situations) {
    let position = view.position;
    let steps = view.legal.iter().filter(|legal| legal.from == view.king);
    let taken: Bitboard = steps.map(|legal| legal.to).collect();
    let refused = attacks::king(view.king) & !position.by_colour(view.us) & !taken;
    if refused.is_empty() {
        return;
    }
    let is_x_rayed = |square| view.attackers_of(Bitboard::of(square)).is_empty();
    let their_pawns = position.by_piece(Pawn.of(view.them));
    found.add_each(
        Family::KingRefused,
        [
            view.is_check() && refused.into_iter().any(is_x_rayed),
            refused.intersects(position.occupied()),
            refused.intersects(attacks::king(position.king(view.them))),
            refused.intersects(attacks::pawns(view.them, their_pawns)),
        ],
    );
}

fn pins(view: &View, found: &mut Situations) {
    for (square, kind) in view.pinned.into_iter().zip(view.kinds_on(view.pinned)) {
        found.add(Family::Pin, kind * 3 + view.line_to(square));
    }
    let mut captures = (view.legal.iter())
        .filter(|&&legal| view.pinned.contains(legal.from) && view.is_capture(legal));
    found.add_each(
        Family::PinWith,
        [
            view.pinned.has_several(),
            view.is_check(),
            captures.clone().next().is_some(),
            captures.any(|legal| legal.promotion().is_some()),
        ],
    );
}

fn only_move(view: &View, only: Move, found: &mut Situations) {
    let ply = Ply::new(view.position, only);
    found.add_each(
        Family::OnlyMove,
        [
            ply.kind == King,
            ply.is_en_passant(),
            ply.is_double_step(),
            ply.is_promotion(),
            view.pinned.contains(only.from),
        ],
    );
}

fn checkmate(view: &View, found: &mut Situations) {
    for kind in view.kinds_on(view.checkers) {
        found.add(Family::Checkmate, kind * 2 + view.origin());
    }
    found.add_each(
        Family::CheckmateBy,
        [
            view.checkers.has_several(),
            view.last.is_some_and(|last| last.is_promotion()),
            view.last.is_some_and(|last| last.played.is_castling()),
            view.last.is_some_and(|last| last.is_en_passant()),
        ],
    );
}

fn stalemate(view: &View, found: &mut Situations) {
    let pawns = view.ours(Pawn);
    let crossed = view.game.crossed_square();
    found.add_each(
        Family::Stalemate,
        [
            !view.position.by_colour(view.us).has_several(),
            pawns.intersects(!view.pinned),
            !view.pinned.is_empty(),
            crossed.is_some_and(|square| attacks::pawn(view.them, square).intersects(pawns)),
        ],
    );
}
