//! A case under construction, with every position that it has passed through.

use std::sync::LazyLock;

use arbiter_bitboard::Position;
use arbiter_types::{EnPassantField, Move, PieceKind, Rules, Setup, Square, Variant};

use crate::case::Case;
use crate::plausibility::{LAST_MOVE_NUMBER, LONGEST_QUIET_RUN};

pub(crate) static INITIAL: LazyLock<Setup> = LazyLock::new(Setup::standard);

#[derive(Clone, Debug)]
pub(crate) struct Game {
    case: Case,
    /// The positions before each move.
    earlier: Vec<Position>,
    position: Position,
}

impl Game {
    pub fn new(setup: Setup, variant: Variant) -> Option<Self> {
        Some(Self {
            position: Position::from_setup(&setup).ok()?,
            case: Case::new(setup, variant),
            earlier: Vec::new(),
        })
    }

    pub fn of(case: &Case) -> Option<Self> {
        let mut earlier = case.positions()?;
        Some(Self {
            position: earlier.pop()?,
            case: case.clone(),
            earlier,
        })
    }

    /// The position on the board as a game of its own, with no past.
    pub fn reloaded(&self, en_passant: EnPassantField) -> Self {
        Self {
            case: Case::new(self.position.to_setup(en_passant), self.variant()),
            earlier: Vec::new(),
            position: self.position,
        }
    }

    pub fn case(&self) -> &Case {
        &self.case
    }

    pub fn variant(&self) -> Variant {
        self.case.variant
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    pub fn earlier(&self) -> &[Position] {
        &self.earlier
    }

    pub fn start(&self) -> &Position {
        self.earlier.first().unwrap_or(&self.position)
    }

    pub fn plies(&self) -> usize {
        self.earlier.len()
    }

    pub fn is_from_initial_position(&self) -> bool {
        self.start().occupied().len() == 32 && self.case.setup == *INITIAL
    }

    pub fn occurrences(&self) -> usize {
        self.position.occurrences(&self.earlier)
    }

    /// Whether the Laws have drawn the game, though moves remain. Programs may refuse to go on
    /// from there, so no case does.
    pub fn is_drawn(&self) -> bool {
        let clock = self.position.halfmove_clock();
        clock >= LONGEST_QUIET_RUN
            || self.position.fullmove_number() >= LAST_MOVE_NUMBER
            || self.position.has_insufficient_material()
            || (clock >= 16 && self.occurrences() >= 5)
    }

    /// Plays a move that is known to be legal.
    pub fn play(&mut self, legal: Move) {
        self.earlier.push(self.position);
        self.case.moves.push(legal);
        self.position = self.position.after(legal);
    }

    /// Plays a move if it is legal and the game is not over.
    pub fn try_play(&mut self, candidate: Move) -> Option<()> {
        (self.position.is_legal(candidate) && !self.is_drawn()).then(|| self.play(candidate))
    }

    /// Takes moves back until only so many are left.
    pub fn rewind(&mut self, plies: usize) {
        if let Some(&position) = self.earlier.get(plies) {
            self.position = position;
            self.earlier.truncate(plies);
            self.case.moves.truncate(plies);
        }
    }

    /// The move played so many plies ago, 1 being the last.
    pub fn ply_before(&self, plies_ago: usize) -> Option<Ply<'_>> {
        let index = self.plies().checked_sub(plies_ago)?;
        Some(Ply::new(self.earlier.get(index)?, self.case.moves[index]))
    }

    /// The square that a pawn has just crossed, whether or not it can be captured there.
    pub fn crossed_square(&self) -> Option<Square> {
        self.crossed_square_before(0)
    }

    /// The same, in the position so many plies ago.
    pub fn crossed_square_before(&self, plies_ago: usize) -> Option<Square> {
        match self.ply_before(plies_ago + 1) {
            Some(ply) => ply.crossed_square(),
            None => self.case.setup.en_passant,
        }
    }
}

/// A legal move, with the position that it is played in.
#[derive(Clone, Copy)]
pub(crate) struct Ply<'a> {
    pub before: &'a Position,
    pub played: Move,
    /// What moves.
    pub kind: PieceKind,
}

impl<'a> Ply<'a> {
    #[inline]
    pub fn new(before: &'a Position, played: Move) -> Self {
        let piece = before.piece_at(played.from);
        Self {
            before,
            played,
            kind: piece.map_or(PieceKind::King, |piece| piece.kind),
        }
    }

    #[inline]
    pub fn is_capture(self) -> bool {
        let enemies = self.before.by_colour(self.before.side_to_move().opponent());
        enemies.contains(self.played.to) || self.is_en_passant()
    }

    #[inline]
    pub fn is_en_passant(self) -> bool {
        self.kind == PieceKind::Pawn
            && self.played.from.file() != self.played.to.file()
            && !self.before.occupied().contains(self.played.to)
    }

    #[inline]
    pub fn is_promotion(self) -> bool {
        self.played.promotion().is_some()
    }

    #[inline]
    pub fn is_double_step(self) -> bool {
        let Move { from, to, .. } = self.played;
        self.kind == PieceKind::Pawn && from.index().abs_diff(to.index()) == 16
    }

    /// Whether the halfmove clock keeps running.
    #[inline]
    pub fn is_quiet(self) -> bool {
        self.kind != PieceKind::Pawn && !self.is_capture()
    }

    pub fn crossed_square(self) -> Option<Square> {
        let Move { from, to, .. } = self.played;
        (self.is_double_step()).then(|| Square::from_index(from.index().midpoint(to.index())))
    }
}
