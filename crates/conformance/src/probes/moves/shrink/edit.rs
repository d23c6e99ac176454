//! Edits to a game that keep as much of it as they can.
//!
//! Moves are tied to pieces, not squares: when a piece's earlier moves are cut, its later ones
//! start from wherever it then stands. An edit that leaves no legal game gives `None`.

use std::ops::Range;

use arbiter_bitboard::Position;
use arbiter_types::{Colour, EnPassantField, Move, PieceKind, Rules, Setup, Square};

use crate::generate::Case;
use crate::probe::castling_ends;

/// A piece, known by the square on which it stood in the unedited case.
type Identity = Square;

/// Which piece stands on each square.
#[derive(Clone, Copy)]
struct Identities([Option<Identity>; 64]);

impl Identities {
    fn of(setup: &Setup) -> Self {
        Self(Square::ALL.map(|square| setup.board[square].map(|_| square)))
    }

    fn square_of(&self, piece: Identity) -> Option<Square> {
        self.0
            .iter()
            .position(|&stands| stands == Some(piece))
            .map(Square::from_index)
    }

    fn follow(&mut self, played: Move, after: &Position) {
        let mover = self.0[played.from.index()].take();
        if let Some([king_end, rook_end]) = castling_ends(played) {
            let rook = self.0[played.to.index()].take();
            (self.0[king_end.index()], self.0[rook_end.index()]) = (mover, rook);
            return;
        }
        self.0[played.to.index()] = mover;
        let passed = Square::new(played.to.file(), played.from.rank());
        if after.piece_at(passed).is_none() {
            self.0[passed.index()] = None;
        }
    }
}

/// A legal case, with the position and the identities before each ply and after the last.
pub(super) struct EditableGame<'a> {
    case: &'a Case,
    line: Vec<Position>,
    identities: Vec<Identities>,
}

impl<'a> EditableGame<'a> {
    pub fn of(case: &'a Case) -> Option<Self> {
        let line: Vec<Position> = case.positions()?;
        let mut placed = Identities::of(&case.setup);
        let mut identities = vec![placed];
        for (&played, after) in case.moves.iter().zip(&line[1..]) {
            placed.follow(played, after);
            identities.push(placed);
        }
        Some(Self {
            case,
            line,
            identities,
        })
    }

    /// The game with these plies never played.
    pub fn without_plies(&self, cut: Range<usize>) -> Option<Case> {
        self.replay(self.case.setup, self.identities[0], self.plies_outside(cut))
    }

    /// The game less one move by each player, with their other moves closed up.
    pub fn without_pair(&self, even: usize, odd: usize) -> Option<Case> {
        let kept = |first, cut| {
            (first..self.case.moves.len())
                .step_by(2)
                .filter(move |&ply| ply != cut)
        };
        let mut plies: Vec<(usize, usize)> = kept(0, even)
            .enumerate()
            .chain(kept(1, odd).enumerate())
            .collect();
        plies.sort_by_key(|&(turn, ply)| (turn, ply % 2));
        self.replay(
            self.case.setup,
            self.identities[0],
            plies.into_iter().map(|(_, ply)| ply),
        )
    }

    /// The game with the effect of these plies already on the board at the start, for each piece
    /// that had not moved before them. This often leaves the last position as it was.
    pub fn with_plies_made(&self, cut: Range<usize>) -> Option<Case> {
        let (before, after) = (&self.identities[cut.start], &self.identities[cut.end]);
        let (mut setup, mut placed) = (self.case.setup, self.identities[0]);
        let is_affected = |&piece: &Identity| {
            before.0[piece.index()] == Some(piece) && after.0[piece.index()] != Some(piece)
        };
        let affected: Vec<Identity> = Square::ALL.into_iter().filter(is_affected).collect();
        for &piece in &affected {
            lift(&mut setup, piece);
            placed.0[piece.index()] = None;
        }
        for &piece in &affected {
            if let Some(square) = after.square_of(piece) {
                placed.0[square.index()]
                    .replace(piece)
                    .is_none()
                    .then_some(())?;
                setup.board[square] = self.line[cut.end].piece_at(square);
            }
        }
        self.replay(setup, placed, self.plies_outside(cut))
    }

    /// The game without the pieces that start on these squares. Their kings move in their stead.
    pub fn without_pieces(&self, squares: &[Square]) -> Option<Case> {
        let mut setup = self.case.setup;
        for &square in squares {
            lift(&mut setup, square);
        }
        self.replay(setup, Identities::of(&setup), 0..self.case.moves.len())
    }

    /// The game with the piece that starts on one square starting on another.
    pub fn with_piece_moved(&self, from: Square, to: Square) -> Option<Case> {
        let (mut setup, mut placed) = (self.case.setup, self.identities[0]);
        let piece = setup.board[from].filter(|_| setup.board[to].is_none())?;
        lift(&mut setup, from);
        setup.board[to] = Some(piece);
        placed.0.swap(from.index(), to.index());
        self.replay(setup, placed, 0..self.case.moves.len())
    }

    fn plies_outside(&self, cut: Range<usize>) -> impl Iterator<Item = usize> + use<> {
        (0..cut.start).chain(cut.end..self.case.moves.len())
    }

    /// Plays some of the plies from another start.
    fn replay(
        &self,
        mut setup: Setup,
        mut placed: Identities,
        plies: impl Iterator<Item = usize>,
    ) -> Option<Case> {
        let mut position = Position::from_setup(&setup).ok()?;
        setup.en_passant = position.to_setup(EnPassantField::Always).en_passant;
        let mut moves: Vec<Move> = Vec::new();
        for ply in plies {
            let original = self.case.moves[ply];
            let played = match placed.square_of(self.identities[ply].0[original.from.index()]?) {
                Some(from) => {
                    Some(Move { from, ..original }).filter(|&played| position.is_legal(played))?
                }
                None => waiting_move(&position, &moves)?,
            };
            position = position.after(played);
            placed.follow(played, &position);
            moves.push(played);
        }
        Some(Case {
            setup,
            moves,
            variant: self.case.variant,
        })
    }
}

/// Takes a piece off the board, with the castling rights that depend on it.
fn lift(setup: &mut Setup, square: Square) {
    setup.castling.remove(square);
    for colour in Colour::ALL {
        if setup.board[square] == Some(PieceKind::King.of(colour)) {
            setup.castling = setup.castling.of(colour.opponent()).collect();
        }
    }
    setup.board[square] = None;
}

/// A quiet king move: back to where it came from if it can, so that repetitions survive.
fn waiting_move(position: &Position, played: &[Move]) -> Option<Move> {
    let king = position.king(position.side_to_move());
    let came_from = played.iter().rev().nth(1).map(|previous| previous.from);
    let is_quiet = |legal: &Move| legal.from == king && position.piece_at(legal.to).is_none();
    let quiet = position.legal_moves().into_iter().filter(is_quiet);
    quiet.min_by_key(|legal| (Some(legal.to) != came_from, legal.to))
}
