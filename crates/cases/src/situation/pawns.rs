//! Situations of Article 3.7: steps, en passant and promotion.

use arbiter_bitboard::{Bitboard, attacks};
use arbiter_protocol::situation::{axis::*, family::*};
use arbiter_types::PieceKind::Pawn;
use arbiter_types::{Colour, Move, Rank, Rules, Square};

use super::{Situations, game_end::GameEnd};
use crate::game::Ply;
use crate::geometry::{across_the_edge, beside};

pub(super) fn classify(end: &GameEnd, found: &mut Situations) {
    steps(end, found);
    if let Some(crossed) = end.game.crossed_square() {
        en_passant(end, crossed, found);
    }
    if let Some(last) = end.last {
        en_passant_look_alikes(end, last, found);
        after_a_special_move(end, last, found);
    }
}

fn ahead(squares: Bitboard, colour: Colour) -> Bitboard {
    Bitboard(match colour {
        Colour::White => squares.0 << 8,
        Colour::Black => squares.0 >> 8,
    })
}

fn steps(end: &GameEnd, found: &mut Situations) {
    let (position, us) = (end.position, end.us);
    let pawns = end.ours(Pawn);
    if pawns.is_empty() {
        return;
    }
    let (occupied, enemies) = (position.occupied(), position.by_colour(end.them));
    let on_rank = |rank: Rank| pawns & Bitboard::rank(rank.relative_to(us));
    let blockers = ahead(pawns, us) & occupied;
    found.add_if(blockers.intersects(!enemies), pawn_blocked(Owner::Own));
    found.add_if(blockers.intersects(enemies), pawn_blocked(Owner::Enemy));

    let near = ahead(on_rank(Rank::Second), us);
    let far = ahead(near & !occupied, us);
    let jumps = ahead(near & occupied, us);
    let mut path_is = |holds, path| found.add_if(holds, double_step(path));
    path_is(far.intersects(!occupied), DoubleStep::Free);
    path_is(jumps.intersects(!occupied), DoubleStep::BlockedNear);
    path_is(far.intersects(occupied), DoubleStep::BlockedFar);

    let mut victims = (attacks::pawns(us, pawns) & enemies).into_iter();
    let has_two_takers = |victim| (attacks::pawn(end.them, victim) & pawns).has_several();
    found.add_if(victims.any(has_two_takers), san_two_pawns());

    let seventh = on_rank(Rank::Seventh);
    if !seventh.is_empty() {
        use PromotionWay::*;
        let promotions = end.legal.iter().filter(|legal| legal.promotion().is_some());
        let reached: Bitboard = promotions.map(|legal| legal.to).collect();
        let open = (ahead(seventh, us) & !occupied) | (attacks::pawns(us, seventh) & enemies);
        found.add_if(reached.intersects(!enemies), promotion(ByAStep));
        found.add_if(reached.intersects(enemies), promotion(ByACapture));
        found.add_if(ahead(seventh, us).intersects(occupied), promotion(Blocked));
        found.add_if(open != reached, promotion(RefusedByPinOrCheck));
    }
}

fn en_passant(end: &GameEnd, crossed: Square, found: &mut Situations) {
    use EnPassantDespite::*;
    let pawns = end.ours(Pawn);
    let capturers = attacks::pawn(end.them, crossed) & pawns;
    let count = match capturers.len() {
        0 => Capturers::NoCapturer,
        1 => Capturers::OneCapturer,
        _ => Capturers::TwoCapturers,
    };
    found.add(after_double_step(end.reached(), count));
    let far_side = across_the_edge(Pawn.of(end.them), crossed);
    found.add_if(far_side.intersects(pawns), en_passant_across_the_edge());
    let mut refusals = 0;
    for capturer in capturers {
        let is_pinned = end.pinned.contains(capturer);
        if end.position.is_legal(Move::new(capturer, crossed)) {
            found.add(en_passant_on(crossed.file()));
            found.add_if(is_pinned, en_passant_legal(AlongAPin));
            found.add_if(end.is_check(), en_passant_legal(AgainstACheck));
        } else {
            refusals += 1;
            found.add(en_passant_refused(match end.line_to(capturer) {
                _ if end.is_check() && !is_pinned => EnPassantRefusal::Check,
                PinLine::File => EnPassantRefusal::FilePin,
                PinLine::Rank => EnPassantRefusal::RankPin,
                PinLine::Diagonal => EnPassantRefusal::DiagonalPin,
            }));
        }
    }
    let one_of_two = capturers.has_several() && refusals == 1;
    found.add_if(one_of_two, en_passant_legal(ForOneOfTwo));
}

fn en_passant_look_alikes(end: &GameEnd, last: Ply, found: &mut Situations) {
    let pawns = end.ours(Pawn) & Bitboard::rank(Rank::Fifth.relative_to(end.us));
    let Move { from, to, .. } = last.played;
    let is_straight = from.file() == to.file() && beside(to).intersects(pawns);
    let has_waited = end.game.ply_before(3).is_some_and(|earlier| {
        let stepper = earlier.played.to;
        earlier.is_double_step()
            && beside(stepper).intersects(pawns)
            && end.position.piece_at(stepper) == Some(Pawn.of(end.them))
    });
    found.add_if(has_waited, no_en_passant(NoEnPassant::Waiting));
    if last.kind == Pawn {
        let is_single = is_straight && !last.is_double_step();
        found.add_if(is_single, no_en_passant(NoEnPassant::SingleStep));
    } else {
        let is_double = is_straight && from.rank() == Rank::Second.relative_to(end.them);
        found.add_if(is_double, no_en_passant(NoEnPassant::TwoSquaresByAPiece));
        let crossed = end.game.ply_before(2).and_then(Ply::crossed_square);
        found.add_if(crossed == Some(to), en_passant_square_taken());
    }
}

fn after_a_special_move(end: &GameEnd, last: Ply, found: &mut Situations) {
    let Move { from, to, .. } = last.played;
    let is_direct = end.checkers.contains(to);
    if last.is_en_passant() {
        found.add(en_passant_played(match end.checkers.len() {
            0 => EnPassantCheck::NoCheck,
            1 if is_direct => EnPassantCheck::DirectCheck,
            1 => EnPassantCheck::DiscoveredCheck,
            _ => EnPassantCheck::DoubleCheck,
        }));
    } else if let Some(kind) = last.played.promotion() {
        found.add_if(is_direct, promoted(kind, GivesCheck::Check));
        found.add_if(!is_direct, promoted(kind, GivesCheck::NoCheck));
        let is_backwards = is_direct && attacks::between(to, end.king).contains(from);
        found.add_if(is_backwards, promotion_checks_backwards());
    }
}
