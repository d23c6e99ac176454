//! Situations of Articles 3.9 and 5: checks, pins, and having one way to move or none.

use arbiter_bitboard::{Bitboard, attacks};
use arbiter_protocol::situation::{axis::*, family::*};
use arbiter_types::Move;
use arbiter_types::PieceKind::{King, Pawn};

use super::{Situations, game_end::GameEnd};
use crate::game::Ply;

pub(super) fn classify(end: &GameEnd, found: &mut Situations) {
    if end.is_check() {
        check(end, found);
    }
    king_steps(end, found);
    if !end.pinned.is_empty() {
        pins(end, found);
    }
    match end.legal[..] {
        [] if end.is_check() => checkmated(end, found),
        [] => stalemated(end, found),
        [only] => one_way_to_move(end, only, found),
        [first, _, _, _] if end.legal.iter().all(|legal| legal.promotion().is_some()) => {
            one_way_to_move(end, first, found);
        }
        _ => {}
    }
}

fn check(end: &GameEnd, found: &mut Situations) {
    for kind in end.kinds_on(end.checkers) {
        found.add(check_by(kind, end.reached()));
    }
    found.add_if(end.checkers.has_several(), double_check(end.reached()));
    found.add_if(
        end.checkers.intersects(end.their_pinned()),
        checker_pinned(),
    );
    if let Some(last) = end.last
        && !last.played.is_castling()
        && end.checkers != Bitboard::of(last.played.to)
    {
        found.add(check_discovered_by(last.kind));
    }
    for &legal in &end.legal {
        let ply = Ply::new(end.position, legal);
        found.add(check_answered(match (ply.kind, ply.is_capture()) {
            (King, false) => CheckAnswer::KingStep,
            (King, true) => CheckAnswer::KingCapture,
            _ if ply.is_promotion() => CheckAnswer::Promotion,
            _ if ply.is_double_step() => CheckAnswer::DoubleStep,
            (_, true) => CheckAnswer::Capture,
            (_, false) => CheckAnswer::Block,
        }));
    }
}

fn king_steps(end: &GameEnd, found: &mut Situations) {
    use KingRefused::*;
    let position = end.position;
    let steps = end.legal.iter().filter(|legal| legal.from == end.king);
    let taken: Bitboard = steps.map(|legal| legal.to).collect();
    let refused = attacks::king(end.king) & !position.by_colour(end.us) & !taken;
    if refused.is_empty() {
        return;
    }
    let is_x_rayed = |square| end.attackers_of(Bitboard::of(square)).is_empty();
    let is_retreat = end.is_check() && refused.into_iter().any(is_x_rayed);
    found.add_if(is_retreat, king_refused(RetreatAlongTheCheck));
    let their_king = attacks::king(position.king(end.them));
    let their_pawns = attacks::pawns(end.them, position.by_piece(Pawn.of(end.them)));
    let mut refused_on =
        |squares, why| found.add_if(refused.intersects(squares), king_refused(why));
    refused_on(position.occupied(), DefendedPiece);
    refused_on(their_king, SquareBesideTheOtherKing);
    refused_on(their_pawns, SquareAttackedByPawn);
}

fn pins(end: &GameEnd, found: &mut Situations) {
    use PinDetail::*;
    for (square, kind) in end.pinned.into_iter().zip(end.kinds_on(end.pinned)) {
        found.add(pin(kind, end.line_to(square)));
    }
    found.add_if(end.pinned.has_several(), pin_with(TwoAtOnce));
    found.add_if(end.is_check(), pin_with(DuringCheck));
    for &legal in &end.legal {
        if end.pinned.contains(legal.from) && end.is_capture(legal) {
            found.add(pin_with(PinnerCanBeTaken));
            let is_promotion = legal.promotion().is_some();
            found.add_if(is_promotion, pin_with(PinnerCanBeTakenByPromotion));
        }
    }
}

fn one_way_to_move(end: &GameEnd, only: Move, found: &mut Situations) {
    use OnlyMove::*;
    let ply = Ply::new(end.position, only);
    found.add_if(ply.kind == King, only_move(KingMove));
    found.add_if(ply.is_en_passant(), only_move(EnPassant));
    found.add_if(ply.is_double_step(), only_move(DoubleStep));
    found.add_if(ply.is_promotion(), only_move(Promotion));
    found.add_if(end.pinned.contains(only.from), only_move(PinnedPieceMove));
}

fn checkmated(end: &GameEnd, found: &mut Situations) {
    use SpecialMate::*;
    for kind in end.kinds_on(end.checkers) {
        found.add(checkmate_by(kind, end.reached()));
    }
    found.add_if(end.checkers.has_several(), special_mate(DoubleCheck));
    if let Some(last) = end.last {
        found.add_if(last.is_promotion(), special_mate(Promotion));
        found.add_if(last.played.is_castling(), special_mate(Castling));
        found.add_if(last.is_en_passant(), special_mate(EnPassant));
    }
}

fn stalemated(end: &GameEnd, found: &mut Situations) {
    use StalemateWith::*;
    let (ours, pawns) = (end.position.by_colour(end.us), end.ours(Pawn));
    found.add_if(!ours.has_several(), stalemate(BareKing));
    found.add_if(pawns.intersects(!end.pinned), stalemate(BlockedPawn));
    found.add_if(!end.pinned.is_empty(), stalemate(PinnedPiece));
    if let Some(crossed) = end.game.crossed_square() {
        let has_capturer = attacks::pawn(end.them, crossed).intersects(pawns);
        found.add_if(has_capturer, stalemate(PinnedEnPassant));
    }
}
