//! The facts about the end of a game that several classifiers need.

use arbiter_bitboard::{Bitboard, MoveList, Position, attacks};
use arbiter_protocol::situation::axis::{PinLine, Reached};
use arbiter_types::{Colour, Move, PieceKind, Rules, Square};

use crate::game::{Game, Ply};

pub(super) struct GameEnd<'a> {
    pub game: &'a Game,
    pub position: &'a Position,
    pub legal: MoveList,
    /// The side to move, and its opponent.
    pub us: Colour,
    pub them: Colour,
    pub king: Square,
    pub checkers: Bitboard,
    /// Our pieces that shield our king.
    pub pinned: Bitboard,
    pub last: Option<Ply<'a>>,
}

impl<'a> GameEnd<'a> {
    pub fn of(game: &'a Game) -> Self {
        let position = game.position();
        let us = position.side_to_move();
        Self {
            game,
            position,
            legal: position.move_list(),
            us,
            them: us.opponent(),
            king: position.king(us),
            checkers: position.checkers(),
            pinned: pinned(position, us),
            last: game.ply_before(1),
        }
    }

    pub fn reached(&self) -> Reached {
        self.last.map_or(Reached::Loaded, |_| Reached::Played)
    }

    pub fn ours(&self, kind: PieceKind) -> Bitboard {
        self.position.by_piece(kind.of(self.us))
    }

    pub fn is_check(&self) -> bool {
        !self.checkers.is_empty()
    }

    pub fn is_capture(&self, legal: Move) -> bool {
        self.position.by_colour(self.them).contains(legal.to)
    }

    /// The kinds of piece on these squares.
    pub fn kinds_on(&self, squares: Bitboard) -> impl Iterator<Item = PieceKind> {
        let pieces = squares.into_iter();
        pieces.filter_map(|square| Some(self.position.piece_at(square)?.kind))
    }

    /// The enemy pieces that attack any of these squares.
    pub fn attackers_of(&self, squares: Bitboard) -> Bitboard {
        let occupied = self.position.occupied();
        squares.into_iter().fold(Bitboard::EMPTY, |found, square| {
            found | self.position.attackers(square, self.them, occupied)
        })
    }

    /// Their pieces that shield their king.
    pub fn their_pinned(&self) -> Bitboard {
        pinned(self.position, self.them)
    }

    /// The line from our king to a square that lies on one.
    pub fn line_to(&self, square: Square) -> PinLine {
        if square.file() == self.king.file() {
            PinLine::File
        } else if square.rank() == self.king.rank() {
            PinLine::Rank
        } else {
            PinLine::Diagonal
        }
    }
}

fn pinned(position: &Position, colour: Colour) -> Bitboard {
    let king = position.king(colour);
    let enemies = position.by_colour(colour.opponent());
    let snipers = position.attackers(king, colour.opponent(), enemies);
    let shields = snipers
        .into_iter()
        .map(|sniper| attacks::between(king, sniper) & position.occupied());
    shields
        .filter(|shield| !shield.has_several())
        .fold(Bitboard::EMPTY, |pinned, shield| pinned | shield)
}
