//! Turning cases into requests with their right answers, ahead of the subject.

use arbiter_bitboard::perft;
use arbiter_types::{EnPassantField, Piece, PieceKind, Rank, Rules, Setup, Square};

use crate::compare::Truth;
use crate::generate::{Case, Drawn};
use crate::habits::Habits;
use crate::question::Question;
use crate::situation::Situations;
use crate::{Field, Fields, Pace, Request};

/// For this many cases nearly everything is asked, since a slow subject gets no further.
const THOROUGH_CASES: u64 = 20_000;

/// For this many, SAN is asked too; it costs most libraries more than all the rest.
const SAN_CASES: u64 = 2_000;

/// A divide is never deeper than this.
const MAX_DEPTH: u32 = 4;

/// A case with all that the loop needs.
pub(super) struct Job<R> {
    /// Its place in the run, from 1.
    pub number: u64,
    pub question: Question,
    /// The question spelt out, until it is first sent.
    pub request: Option<Request>,
    pub truth: Truth<R>,
    pub situations: Situations,
    pub is_named: bool,
}

impl<R: Rules> Job<R> {
    /// There is no job for a case that the engine cannot play.
    pub fn new(number: u64, mut drawn: Drawn, habits: &Habits) -> Option<Self> {
        let mut line: Vec<R> = drawn.case.positions()?;
        let last = line.last()?.to_setup(EnPassantField::Always);
        if !habits.plays_moves {
            drawn.case = Case::new(last, drawn.case.variant);
            drawn.situations = Situations::of(&drawn.case);
            line.drain(..line.len() - 1);
        }
        let is_dividing =
            habits.divides && number.is_multiple_of(divide_period(number, &last, habits));
        let mut question = Question {
            depth: is_dividing
                .then(|| affordable_depth(&last, habits))
                .flatten(),
            want: Fields::ALL,
            case: drawn.case,
        };
        let truth = Truth::of(&question, &line, habits);
        question.want = wanted(number, &question.case, &truth);
        Some(Self {
            number,
            request: Some(question.request(habits)),
            question,
            truth,
            situations: drawn.situations,
            is_named: drawn.name.is_some(),
        })
    }
}

/// One case in this many asks for a divide. The periods are prime, to keep out of step with the
/// other fields and with any cycle in the cases.
fn divide_period(number: u64, last: &Setup, habits: &Habits) -> u64 {
    match (habits.pace, has_rare_move_near(last)) {
        (Pace::Slow, _) => 1,
        // Without a FEN, a divide is the best view of what a move does.
        (_, true) if !habits.writes_fen => 2,
        (_, false) if !habits.writes_fen => 5,
        (_, true) if number <= THOROUGH_CASES => 5,
        (_, false) if number <= THOROUGH_CASES => 31,
        (_, true) => 211,
        (_, false) => 1009,
    }
}

/// Whether a divide here is likely to make and unmake castling, en passant or a promotion.
fn has_rare_move_near(setup: &Setup) -> bool {
    let is_about_to_promote = |(square, piece): (Square, Piece)| {
        piece.kind == PieceKind::Pawn && square.rank() == Rank::Seventh.relative_to(piece.colour)
    };
    !setup.castling.is_empty()
        || setup.en_passant.is_some()
        || setup.board.pieces().any(is_about_to_promote)
}

/// The deepest divide that even a slow library finishes long before it would be called hung.
pub(super) fn affordable_depth(setup: &Setup, habits: &Habits) -> Option<u32> {
    let max_leaves = match habits.pace {
        Pace::Slow => 10_000,
        _ => 2_000,
    };
    let position = arbiter_bitboard::Position::from_setup(setup).ok()?;
    let affordable =
        (2..=MAX_DEPTH).take_while(|&depth| perft::count(&position, depth) <= max_leaves);
    Some(affordable.last()? - habits.extra_divide_depth)
}

/// Later in a run, the dearer fields are wanted only now and then, or where they say something.
fn wanted(number: u64, case: &Case, truth: &Truth<impl Rules>) -> Fields {
    let san_period = match number {
        _ if number <= SAN_CASES => 1,
        _ if number <= THOROUGH_CASES => 3,
        _ => 101,
    };
    let is_eventful = truth.legal.is_empty() || truth.occurrences > 1;
    if number.is_multiple_of(san_period) {
        Fields::ALL
    } else if number <= THOROUGH_CASES || is_eventful || number.is_multiple_of(13) {
        Fields::ALL.without(Field::San)
    } else if !case.moves.is_empty() && number.is_multiple_of(3) {
        Fields::NONE.with(Field::Check).with(Field::Fen)
    } else {
        Fields::NONE.with(Field::Check)
    }
}
