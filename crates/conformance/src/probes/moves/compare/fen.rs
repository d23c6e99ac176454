//! Comparing a FEN, field by field and in any dialect.

use arbiter_types::{CastlingField, EnPassantField, Rules, Setup, Variant};

use super::{Difference, Part, SEVENTY_FIVE_MOVES, Truth};
use crate::Convention;
use crate::probe::Capabilities;

pub(super) fn compare<R: Rules>(
    truth: &Truth<R>,
    text: &str,
    capabilities: &Capabilities,
    found: &mut Vec<Difference>,
) {
    if text == truth.position.fen(truth.variant) {
        return;
    }
    let fields: Vec<&str> = text.split_whitespace().collect();
    let (board_fields, counters) = fields.split_at(fields.len().min(4));
    let right = truth.position.to_setup(EnPassantField::Always);
    match board_fields.join(" ").parse::<Setup>() {
        // The other fields cannot be judged against another board.
        Ok(claimed) if claimed.board != right.board => wrong(Part::Placement, found),
        Ok(claimed) if claimed.side_to_move != right.side_to_move => wrong(Part::SideToMove, found),
        Ok(claimed) if counters.len() <= 2 => {
            compare_rights(&right, &claimed, board_fields[2], truth.variant, found);
            compare_en_passant(&truth.position, &claimed, found);
            compare_counters(&right, counters, capabilities, found);
            let letters = board_fields[1].bytes().chain(board_fields[3].bytes());
            if { letters }.any(|letter| letter.is_ascii_uppercase()) {
                note(Convention::LetterCase, found);
            }
        }
        _ => wrong(Part::Syntax, found),
    }
}

fn compare_rights(
    right: &Setup,
    claimed: &Setup,
    letters: &str,
    variant: Variant,
    found: &mut Vec<Difference>,
) {
    let (due, held) = (right.castling.bits(), claimed.castling.bits());
    if held & !due != 0 {
        return wrong(Part::ExtraRight, found);
    }
    if held != due {
        return wrong(Part::MissingRight, found);
    }
    let usual = right.to_fen(CastlingField::of(variant));
    let usual = usual.split(' ').nth(2).unwrap_or_default();
    if letters != usual {
        let convention = match variant {
            _ if letters.chars().all(|letter| usual.contains(letter)) => {
                Convention::CastlingLetterOrder
            }
            Variant::Standard => Convention::ShredderFen,
            Variant::Chess960 => Convention::XFen,
        };
        note(convention, found);
    }
}

/// The square must be there if the capture is legal, and may be after any double step.
fn compare_en_passant(position: &impl Rules, claimed: &Setup, found: &mut Vec<Difference>) {
    let agrees = |field| position.to_setup(field).en_passant == claimed.en_passant;
    if agrees(EnPassantField::WhenLegal) {
        return;
    }
    if agrees(EnPassantField::WhenAdjacent) {
        note(Convention::EnPassantWhenAdjacent, found);
    } else if agrees(EnPassantField::Always) {
        note(Convention::EnPassantAlways, found);
    } else {
        wrong(Part::EnPassant, found);
    }
}

fn compare_counters(
    right: &Setup,
    counters: &[&str],
    capabilities: &Capabilities,
    found: &mut Vec<Difference>,
) {
    if capabilities.has_constant_counters {
        return note(Convention::CountersNotKept, found);
    }
    if counters.len() < 2 {
        note(Convention::FenWithoutCounters, found);
    }
    match counters.first().map(|text| text.parse::<u32>()) {
        None => {}
        Some(Ok(clock)) if clock == right.halfmove_clock => {}
        Some(Ok(clock)) if (SEVENTY_FIVE_MOVES..right.halfmove_clock).contains(&clock) => {
            note(Convention::HalfmoveClockCapped, found);
        }
        Some(_) => wrong(Part::HalfmoveClock, found),
    }
    if counters
        .get(1)
        .is_some_and(|text| text.parse() != Ok(right.fullmove_number))
    {
        wrong(Part::MoveNumber, found);
    }
}

fn wrong(part: Part, found: &mut Vec<Difference>) {
    found.push(Difference::Position(part));
}

fn note(convention: Convention, found: &mut Vec<Difference>) {
    found.push(Difference::Convention(convention));
}
