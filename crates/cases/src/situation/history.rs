//! Situations that depend on the past: the length of the game, repetition and the counters.

use arbiter_bitboard::Position;
use arbiter_types::{Colour, PieceKind, Rules};

use super::{Family, Situations, View};

/// A first occurrence this many plies back is beyond a short memory.
const LONG_AGO: usize = 32;

pub(super) fn classify(view: &View, found: &mut Situations) {
    let plies = view.game.plies();
    if view.game.is_from_initial_position() {
        found.add_if(Family::Initial, plies == 0);
        found.add_if(Family::FromInitial, plies > 0);
    }
    found.add_each(Family::Length, [128, 256, 512, 1024].map(|n| plies > n));
    counters(view, found);
    if plies >= 4 {
        repetition(view, found);
    }
}

fn counters(view: &View, found: &mut Situations) {
    let number = view.position.fullmove_number();
    found.add_each(
        Family::MoveNumber,
        [127, 255, 999, 4095].map(|edge| number > edge),
    );
    let clock = view.position.halfmove_clock();
    if let Some(edge) = [50, 99, 100, 101, 128, 150]
        .iter()
        .position(|&n| n == clock)
    {
        found.add(Family::Clock, edge * 2 + view.origin());
    }
    if let Some(last) = view.last.filter(|last| last.before.halfmove_clock() >= 90) {
        found.add_each(
            Family::ClockEvent,
            [
                last.is_capture(),
                last.kind == PieceKind::Pawn,
                last.played.is_castling(),
                view.legal.is_empty() && view.is_check(),
                view.legal.is_empty() && !view.is_check(),
            ],
        );
    }
}

fn repetition(view: &View, found: &mut Situations) {
    let now = view.position;
    let reversible = view.game.earlier().iter().rev();
    let alike = (1..)
        .zip(reversible.take(now.halfmove_clock() as usize))
        .filter(|(_, then)| has_same_board(then, now));
    let (mut appearances, mut occurrences, mut first) = (1, 1, 0);
    let mut differences = [false; 3];
    for (plies_ago, then) in alike {
        appearances += 1;
        if then.side_to_move() != now.side_to_move() {
            differences[0] = true;
        } else if then.castling_rooks() != now.castling_rooks() {
            differences[1] = true;
        } else if then.legal_en_passant().is_some() {
            differences[2] = true;
        } else {
            occurrences += 1;
            first = plies_ago;
        }
    }
    if occurrences > 1 {
        found.add(Family::Occurrence, occurrences - 2);
    }
    if occurrences == 3 {
        found.add_each(
            Family::Repeated,
            [
                first >= LONG_AGO,
                view.game.crossed_square_before(first).is_some(),
                !now.castling_rooks().is_empty(),
            ],
        );
    } else if occurrences < 3 && appearances >= 3 {
        found.add_each(Family::NotRepeated, differences);
    }
}

fn has_same_board(one: &Position, other: &Position) -> bool {
    one.occupied() == other.occupied()
        && one.by_colour(Colour::White) == other.by_colour(Colour::White)
        && (PieceKind::ALL.into_iter()).all(|kind| one.by_kind(kind) == other.by_kind(kind))
}
