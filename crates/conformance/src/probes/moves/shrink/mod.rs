//! Making a question smaller while the same fault shows.

mod edit;

use std::collections::HashSet;

use arbiter_reference::Position;
use arbiter_types::{Colour, PieceKind, Rules, Setup, Square, Variant};

use self::edit::EditableGame;
use super::question::Question;
use crate::generate::{Case, fit_counters, is_plausible};
use crate::probe::{Capabilities, Witness};
use crate::{Field, SubjectError};

/// Where kings are sent to get them out of the way.
const REFUGES: [Square; 8] = [
    Square::H8,
    Square::A8,
    Square::H1,
    Square::A1,
    Square::H5,
    Square::A4,
    Square::E8,
    Square::E1,
];

/// Pairs of moves are tried in games up to this long; beyond it there are too many.
const MAX_PLIES_FOR_PAIRS: usize = 60;

/// What may be changed.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Scope {
    /// Anything, so long as a legal game could plausibly reach the start.
    Everything,
    /// Only the moves, for a subject that loads no FEN.
    Moves,
}

/// Offers the witness smaller and smaller questions, each legal and plausible.
pub(crate) fn shrink(
    question: &Question,
    capabilities: &Capabilities,
    witness: &mut dyn Witness<Question>,
) -> Result<(), SubjectError> {
    let mut shrinker = Shrinker {
        best: question.clone(),
        tried: HashSet::new(),
        scope: if capabilities.loads_fen {
            Scope::Everything
        } else {
            Scope::Moves
        },
        witness,
    };
    loop {
        let before = shrinker.best.clone();
        shrinker.round()?;
        if shrinker.best == before || shrinker.witness.has_seen_enough() {
            return Ok(());
        }
    }
}

struct Shrinker<'a> {
    best: Question,
    tried: HashSet<Question>,
    scope: Scope,
    witness: &'a mut dyn Witness<Question>,
}

type Step<T = ()> = Result<T, SubjectError>;

impl Shrinker<'_> {
    /// The steps that gain most come first, since the witness may tire at any time.
    fn round(&mut self) -> Step {
        self.drop_opening(0)?;
        self.lower_depth()?;
        self.drop_ending()?;
        if self.scope == Scope::Everything {
            self.drop_opening_gradually()?;
        }
        self.drop_middle()?;
        if self.scope == Scope::Everything {
            self.remove_pieces()?;
            self.simplify_fields()?;
            self.simplify_pieces()?;
        }
        let want = self.best.want.without(Field::San);
        self.offer(Question {
            want,
            ..self.best.clone()
        })
        .map(drop)
    }

    fn lower_depth(&mut self) -> Step {
        let depth = self.best.depth.unwrap_or(0);
        for lower in (0..depth).map(|lower| (lower > 0).then_some(lower)) {
            if self.offer(self.best.with_depth(lower))? {
                break;
            }
        }
        Ok(())
    }

    /// Loads the position that comes `kept` plies before the end. Legal moves reach it, so it
    /// needs no test of plausibility.
    fn drop_opening(&mut self, kept: usize) -> Step<bool> {
        match self.best.loaded_at(self.plies().saturating_sub(kept)) {
            Some(later) if self.scope == Scope::Everything => self.try_out(later),
            _ => Ok(false),
        }
    }

    fn drop_opening_gradually(&mut self) -> Step {
        for kept in 0..self.plies().min(4) {
            if self.drop_opening(kept)? {
                return Ok(());
            }
        }
        self.bisect(self.plies(), Self::drop_opening)
    }

    fn drop_ending(&mut self) -> Step {
        self.bisect(self.plies(), |this, kept| {
            this.offer(this.best.prefix(kept))
        })
    }

    /// Cuts runs of whole moves, long ones first.
    fn drop_middle(&mut self) -> Step {
        let mut length = self.plies().next_power_of_two() / 2;
        while length >= 2 {
            let mut start = 0;
            while start + length <= self.plies() && !self.witness.has_seen_enough() {
                let cut = start..start + length;
                if !self.edit(|game| game.with_plies_made(cut.clone()))?
                    && !self.edit(|game| game.without_plies(cut))?
                {
                    start += (length / 4).max(1);
                }
            }
            length /= 2;
        }
        if self.plies() <= MAX_PLIES_FOR_PAIRS {
            self.drop_pairs()?;
        }
        Ok(())
    }

    fn drop_pairs(&mut self) -> Step {
        for even in (0..self.plies()).step_by(2).rev() {
            for odd in (1..self.plies()).step_by(2).rev() {
                if even < self.plies() && self.edit(|game| game.without_pair(even, odd))? {
                    break;
                }
            }
        }
        Ok(())
    }

    /// Removes groups of pieces, large ones first.
    fn remove_pieces(&mut self) -> Step {
        let mut group = self.removable().len();
        while group > 0 {
            let mut start = 0;
            while let Some(rest) = self
                .removable()
                .get(start..)
                .filter(|rest| !rest.is_empty())
            {
                let squares = &rest[..group.min(rest.len())];
                if !self.edit(|game| game.without_pieces(squares))? {
                    start += group;
                }
            }
            group = if group == 1 { 0 } else { group.div_ceil(2) };
        }
        self.remove_pairs_of_pieces()
    }

    /// A piece that shields a king can go only together with the one that it shields it from.
    fn remove_pairs_of_pieces(&mut self) -> Step {
        let squares = self.removable();
        for (index, &one) in squares.iter().enumerate().filter(|_| squares.len() <= 8) {
            for &other in &squares[..index] {
                self.edit(|game| game.without_pieces(&[one, other]))?;
            }
        }
        Ok(())
    }

    fn simplify_fields(&mut self) -> Step {
        self.change(|setup| (setup.halfmove_clock, setup.fullmove_number) = (0, 1))?;
        self.change(|setup| setup.en_passant = None)?;
        for rook in self.best.case.setup.castling.iter() {
            self.change(|setup| setup.castling.remove(rook))?;
        }
        let standard = Case {
            variant: Variant::Standard,
            ..self.best.case.clone()
        };
        self.offer(self.best.with_case(standard))?;

        self.change(|setup| setup.halfmove_clock = 0)?;
        self.change(|setup| setup.fullmove_number = 1)?;
        let Setup { halfmove_clock, .. } = self.best.case.setup;
        self.bisect(halfmove_clock as usize, |this, clock| {
            this.change(|setup| setup.halfmove_clock = clock as u32)
        })?;
        self.change(|setup| setup.fullmove_number = 1)?;
        let Setup {
            fullmove_number, ..
        } = self.best.case.setup;
        self.bisect(fullmove_number as usize, |this, number| {
            this.change(|setup| setup.fullmove_number = number.max(1) as u32)
        })
    }

    /// Takes away checks, pins and nearby kings that play no part, so that they are not blamed.
    fn simplify_pieces(&mut self) -> Step {
        for (square, piece) in self.best.case.setup.board.pieces().collect::<Vec<_>>() {
            let weaker: &[PieceKind] = match piece.kind {
                PieceKind::Queen => &[PieceKind::Knight, PieceKind::Rook, PieceKind::Bishop],
                PieceKind::Rook | PieceKind::Bishop => &[PieceKind::Knight],
                _ => &[],
            };
            for kind in weaker {
                self.change(|setup| setup.board[square] = Some(kind.of(piece.colour)))?;
            }
            for refuge in REFUGES
                .into_iter()
                .filter(|_| piece.kind == PieceKind::King)
            {
                if self.edit(|game| game.with_piece_moved(square, refuge))? {
                    break;
                }
            }
        }
        Ok(())
    }

    /// Looks for the least value below `known` that shows the fault.
    fn bisect(&mut self, known: usize, shows: impl Fn(&mut Self, usize) -> Step<bool>) -> Step {
        let (mut low, mut high) = (0, known);
        while low < high {
            let middle = low.midpoint(high);
            if shows(self, middle)? {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        Ok(())
    }

    fn plies(&self) -> usize {
        self.best.case.moves.len()
    }

    fn removable(&self) -> Vec<Square> {
        let pieces = self.best.case.setup.board.pieces();
        pieces
            .filter(|(_, piece)| piece.kind != PieceKind::King)
            .map(|(square, _)| square)
            .collect()
    }

    fn change(&mut self, change: impl FnOnce(&mut Setup)) -> Step<bool> {
        let mut candidate = self.best.clone();
        change(&mut candidate.case.setup);
        self.offer(candidate)
    }

    fn edit(&mut self, edit: impl FnOnce(&EditableGame<'_>) -> Option<Case>) -> Step<bool> {
        if self.witness.has_seen_enough() {
            return Ok(false);
        }
        match EditableGame::of(&self.best.case).as_ref().and_then(edit) {
            Some(case) => self.offer(self.best.with_case(case)),
            None => Ok(false),
        }
    }

    /// Takes a candidate if it is fit to send, is smaller, and shows the fault.
    fn offer(&mut self, mut candidate: Question) -> Step<bool> {
        let (case, known) = (&mut candidate.case, &self.best.case);
        if (case.setup, case.variant) != (known.setup, known.variant) {
            fit_counters(&mut case.setup);
            let is_fit = self.scope == Scope::Everything
                && is_plausible(&case.setup, case.variant)
                && (!outlives_its_game(case) || outlives_its_game(known));
            if !is_fit {
                return Ok(false);
            }
        }
        self.try_out(candidate)
    }

    fn try_out(&mut self, candidate: Question) -> Step<bool> {
        let is_taken = !self.witness.has_seen_enough()
            && size(&candidate).is_some_and(|smaller| Some(smaller) < size(&self.best))
            && self.tried.insert(candidate.clone())
            && self.witness.shows_fault(&candidate)?;
        if is_taken {
            self.best = candidate;
        }
        Ok(is_taken)
    }
}

/// Whether moves have been made, or are, with too little material for the game to have gone on.
fn outlives_its_game(case: &Case) -> bool {
    (case.setup.halfmove_clock > 0 || !case.moves.is_empty())
        && Position::from_setup(&case.setup).is_ok_and(|start| start.has_insufficient_material())
}

/// An order in which every step goes down, so that shrinking ends. An illegal case has no size.
fn size(question: &Question) -> Option<[usize; 12]> {
    let Case {
        setup,
        moves,
        variant,
    } = &question.case;
    let last: Position = question.case.position()?;
    let [white, black] = Colour::ALL.map(|colour| last.king(colour));
    let distance = |line: fn(Square) -> usize| line(white).abs_diff(line(black));
    let kings_apart =
        distance(|king| king.file().index()).max(distance(|king| king.rank().index()));
    let lines = setup.board.pieces().map(|(_, piece)| match piece.kind {
        PieceKind::Queen => 2,
        PieceKind::Rook | PieceKind::Bishop => 1,
        _ => 0,
    });
    Some([
        question.depth.unwrap_or(0) as usize,
        moves.len(),
        setup.board.pieces().count(),
        variant.is_chess960().into(),
        setup.castling.iter().count(),
        setup.en_passant.is_some().into(),
        last.is_check().into(),
        lines.sum(),
        (kings_apart < 5).into(),
        setup.halfmove_clock as usize,
        setup.fullmove_number as usize,
        question.want.contains(Field::San).into(),
    ])
}
