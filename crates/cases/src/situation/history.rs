//! Situations that depend on the past: the length of the game, repetition and the counters.

use arbiter_bitboard::Position;
use arbiter_protocol::situation::{axis::*, family::*};
use arbiter_types::{Colour, PieceKind, Rules};

use super::{Situations, game_end::GameEnd};

/// A first occurrence this many plies back is beyond a short memory.
const LONG_AGO: usize = 32;

pub(super) fn classify(end: &GameEnd, found: &mut Situations) {
    let plies = end.game.plies();
    if end.game.is_from_initial_position() {
        found.add_if(plies == 0, initial_position());
        found.add_if(plies > 0, from_initial_position());
    }
    for length in GAME_LENGTHS {
        found.add_if(plies > length, longer_than(length));
    }
    counters(end, found);
    if plies >= 4 {
        repetition(end, found);
    }
}

fn counters(end: &GameEnd, found: &mut Situations) {
    for edge in MOVE_NUMBERS {
        found.add_if(
            end.position.fullmove_number() > edge,
            move_number_over(edge),
        );
    }
    found.add(clock_at(end.position.halfmove_clock(), end.reached()));
    if let Some(last) = end.last.filter(|last| last.before.halfmove_clock() >= 90) {
        let mut late = |holds, event| found.add_if(holds, late_in_the_clock(event));
        late(last.is_capture(), ClockEvent::Capture);
        late(last.kind == PieceKind::Pawn, ClockEvent::PawnMove);
        late(last.played.is_castling(), ClockEvent::Castling);
        let is_over = end.legal.is_empty();
        late(is_over && end.is_check(), ClockEvent::Checkmate);
        late(is_over && !end.is_check(), ClockEvent::Stalemate);
    }
}

fn repetition(end: &GameEnd, found: &mut Situations) {
    let now = end.position;
    let reversible = end.game.earlier().iter().rev();
    let alike = (1..)
        .zip(reversible.take(now.halfmove_clock() as usize))
        .filter(|(_, then)| has_same_board(then, now));
    let (mut appearances, mut occurrences, mut first) = (1, 1, 0);
    let mut differences = Situations::default();
    for (plies_ago, then) in alike {
        appearances += 1;
        if then.side_to_move() != now.side_to_move() {
            differences.add(not_repeated(NotRepeated::SideToMove));
        } else if then.castling_rooks() != now.castling_rooks() {
            differences.add(not_repeated(NotRepeated::CastlingRights));
        } else if then.legal_en_passant().is_some() {
            differences.add(not_repeated(NotRepeated::EnPassant));
        } else {
            occurrences += 1;
            first = plies_ago;
        }
    }
    for (count, nth) in (2..).zip([Nth::Second, Nth::Third, Nth::Fourth, Nth::Fifth]) {
        found.add_if(occurrences == count, occurrence(nth));
    }
    if occurrences == 3 {
        use ThirdOccurrence::*;
        let mut third = |holds, detail| found.add_if(holds, third_occurrence(detail));
        let had_a_square = end.game.crossed_square_before(first).is_some();
        third(first >= LONG_AGO, LongAfterTheFirst);
        third(had_a_square, DespiteAnUnusableEnPassantSquare);
        third(!now.castling_rooks().is_empty(), WithCastlingRights);
    } else if occurrences < 3 && appearances >= 3 {
        differences.iter().for_each(|it| found.add(Some(it)));
    }
}

fn has_same_board(one: &Position, other: &Position) -> bool {
    one.occupied() == other.occupied()
        && one.by_colour(Colour::White) == other.by_colour(Colour::White)
        && (PieceKind::ALL.into_iter()).all(|kind| one.by_kind(kind) == other.by_kind(kind))
}
