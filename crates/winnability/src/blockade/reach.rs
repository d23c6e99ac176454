//! An over-estimate of the squares that each piece could ever stand on.
//!
//! The estimate starts from the most optimistic claim, that nothing ever moves or is captured, and
//! gives up whatever one more move could falsify, until no move can. What is left is an invariant:
//! it holds now, and if it holds before a legal move then it holds after it. So each rule below may
//! assume the whole claim of the position before the move, and must allow every legal move there.

use arbiter_bitboard::Position;
use arbiter_types::{Colour, File, Piece, PieceKind, Square, Wing};

use crate::army::Army;
use crate::squares::{self, Squares, bit};

/// Beyond this many squares, no square is attacked from every one of them.
const MOST_SQUARES_THAT_SHARE_A_GUARD: u32 = 8;

/// One piece, followed through the rest of the game.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Unit {
    pub piece: Piece,
    pub start: Square,
    /// Where it may stand as the kind that it is now.
    pub squares: Squares,
    /// Where a pawn may stand after a capture.
    strayed: Squares,
    /// Where a pawn may stand as a queen, which covers a rook and a bishop.
    as_queen: Squares,
    /// Where a pawn may stand as a knight.
    as_knight: Squares,
}

impl Unit {
    /// A piece that is on one of these squares.
    pub fn within(piece: Piece, squares: Squares) -> Self {
        Self {
            piece,
            start: squares::first(squares),
            squares,
            strayed: 0,
            as_queen: 0,
            as_knight: 0,
        }
    }

    /// Everywhere that it may stand, as whatever kind.
    pub fn anywhere(&self) -> Squares {
        self.squares | self.as_queen | self.as_knight
    }

    /// Each kind that it may be, and where.
    pub fn forms(&self) -> impl Iterator<Item = (Piece, Squares)> {
        let colour = self.piece.colour;
        let forms = [
            (self.piece, self.squares),
            (PieceKind::Queen.of(colour), self.as_queen),
            (PieceKind::Knight.of(colour), self.as_knight),
        ];
        forms.into_iter().filter(|&(_, squares)| squares != 0)
    }
}

/// What holds of every position that can follow from one.
#[derive(Clone, Debug, Default)]
pub(crate) struct Reach {
    /// White's king, Black's king, and then the rest.
    pub units: Vec<Unit>,
    /// The squares whose pieces never move and are never captured.
    pub fixed: Squares,
    /// The squares that each side always attacks.
    pub guarded: [Squares; 2],
    /// The starting squares of the units that may be captured.
    capturable: Squares,
    /// Where each side may have a piece other than its king.
    prey: [Squares; 2],
    /// Where each side may capture.
    threats: [Squares; 2],
}

/// The moves that the placing of the pieces does not show.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Rights {
    /// The rooks that may still castle.
    pub castling: Squares,
    /// The square that a pawn has just crossed, if it can be captured there.
    pub en_passant: Option<Square>,
}

impl Rights {
    pub fn of(position: &Position) -> Self {
        Self {
            castling: position.castling_rooks().0,
            en_passant: position.legal_en_passant(),
        }
    }
}

impl Reach {
    /// Replaces this estimate by that for another position. It may also hold any of the `loose`
    /// pieces, which are no kings or pawns, on squares that the army leaves empty.
    pub fn estimate(&mut self, army: &Army, rights: Rights, loose: impl IntoIterator<Item = Unit>) {
        self.start(army, rights);
        for unit in loose {
            self.capturable |= bit(unit.start);
            self.units.push(unit);
        }
        loop {
            let before = (self.fixed, self.capturable, self.prey, self.threats);
            let mut has_grown = false;
            self.find_guards();
            for index in 0..self.units.len() {
                has_grown |= self.extend(index);
            }
            has_grown |= self.castle(army, rights.castling);
            self.release_captured();
            if !has_grown && before == (self.fixed, self.capturable, self.prey, self.threats) {
                return;
            }
        }
    }

    /// The unit that is this side's king.
    pub fn king(&self, colour: Colour) -> &Unit {
        &self.units[colour.index()]
    }

    /// The squares that this side's pieces, other than its king, may ever attack.
    pub fn checks(&self, colour: Colour) -> Squares {
        let units = self.units.iter().filter(|unit| unit.piece.colour == colour);
        units
            .flat_map(Unit::forms)
            .filter(|(piece, _)| piece.kind != PieceKind::King)
            // A piece may stand on every empty square of its lines, so one step covers them.
            .fold(0, |all, (piece, stands)| {
                all | squares::steps(piece, stands)
            })
    }

    fn start(&mut self, army: &Army, rights: Rights) {
        self.units.clear();
        for kind in PieceKind::ALL.into_iter().rev() {
            for colour in Colour::ALL {
                let starts = squares::each(army.pieces(colour, kind));
                self.units
                    .extend(starts.map(|start| Unit::within(kind.of(colour), bit(start))));
            }
        }
        self.fixed = army.occupied();
        self.capturable = 0;
        self.threats = [0; 2];
        self.prey = army
            .by_colour
            .map(|side| side & !army.kind(PieceKind::King));

        // En passant captures a pawn as if it had stopped on the square that it crossed. Later
        // double steps need no rule, since the estimate has a pawn on that square anyway.
        if let Some(crossed) = rights.en_passant {
            let colour = if crossed.index() < 32 {
                Colour::White
            } else {
                Colour::Black
            };
            let victim = squares::forward(colour, bit(crossed));
            self.prey[colour.index()] |= bit(crossed);
            self.capturable |= victim;
            self.fixed &= !victim;
        }
    }

    /// A unit that is never captured always attacks what it attacks from each of its squares,
    /// even on a full board.
    fn find_guards(&mut self) {
        self.guarded = [0; 2];
        for unit in &self.units {
            if squares::contains(self.capturable, unit.start)
                || unit.as_queen != 0
                || unit.squares.count_ones() > MOST_SQUARES_THAT_SHARE_A_GUARD
            {
                continue;
            }
            self.guarded[unit.piece.colour.index()] |= squares::each(unit.squares)
                .fold(!0, |all, from| all & squares::attacks(unit.piece, from, !0));
        }
    }

    /// Adds the moves of one unit, and says whether any was new.
    fn extend(&mut self, index: usize) -> bool {
        let mut unit = self.units[index];
        let before = (unit.squares, unit.strayed, unit.as_queen, unit.as_knight);
        let Piece { colour, kind } = unit.piece;
        match kind {
            PieceKind::Pawn => self.extend_pawn(&mut unit),
            _ => unit.squares = self.roam(unit.piece, unit.squares),
        }
        if kind != PieceKind::King {
            self.prey[colour.index()] |= unit.anywhere();
        }
        if unit.anywhere() != bit(unit.start) {
            self.fixed &= !bit(unit.start);
        }
        self.units[index] = unit;
        before != (unit.squares, unit.strayed, unit.as_queen, unit.as_knight)
    }

    /// Where a piece can go from `from`. Only fixed pieces stop it, and a line is walked a step at
    /// a time. It threatens the enemies that stop it, and passes them once they are released.
    fn roam(&mut self, piece: Piece, from: Squares) -> Squares {
        // Article 3.9.2: a king never steps onto an attacked square.
        let forbidden = match piece.kind {
            PieceKind::King => self.guarded[piece.colour.opponent().index()],
            _ => 0,
        };
        let open = !forbidden & !self.fixed;
        let reached = squares::flood(from, |set| squares::steps(piece, set) & open);
        self.threats[piece.colour.index()] |= squares::steps(piece, reached) & !forbidden;
        reached
    }

    fn extend_pawn(&mut self, pawn: &mut Unit) {
        let colour = pawn.piece.colour;
        let advance = |from: Squares, obstacles: Squares| {
            squares::flood(from, |set| squares::forward(colour, set) & !obstacles)
        };
        let on_file = advance(bit(pawn.start), self.fixed | self.file_stops(pawn));
        let attacked = squares::pawn_attacks(colour, pawn.squares | on_file);
        self.threats[colour.index()] |= attacked;
        let captures = attacked & self.prey[colour.opponent().index()];
        pawn.strayed = advance(pawn.strayed | captures, self.fixed);

        let reached = on_file | pawn.strayed;
        pawn.squares |= reached & !squares::END_RANKS;
        let promotions = reached & squares::END_RANKS;
        if promotions != 0 {
            pawn.as_queen = self.roam(PieceKind::Queen.of(colour), pawn.as_queen | promotions);
            pawn.as_knight = self.roam(PieceKind::Knight.of(colour), pawn.as_knight | promotions);
        }
    }

    /// The squares that stop a pawn until it captures, because of another pawn ahead that never
    /// leaves the file. The two cannot pass each other: so it never gets to where an enemy stands
    /// now, nor to the furthest square of a friend that never promotes.
    fn file_stops(&self, pawn: &Unit) -> Squares {
        let colour = pawn.piece.colour;
        let ahead = squares::ahead(colour, bit(pawn.start));
        if squares::forward(colour, bit(pawn.start)) & self.fixed != 0 {
            return 0;
        }
        let keepers = self.units.iter().filter(|other| {
            squares::contains(ahead & !self.capturable, other.start)
                && other.piece.kind == PieceKind::Pawn
                && other.strayed == 0
        });
        keepers.fold(0, |stops, other| {
            if other.piece.colour != colour {
                stops | bit(other.start)
            } else if other.as_queen == 0 {
                stops | (other.squares & !squares::forward(colour.opponent(), other.squares))
            } else {
                stops
            }
        })
    }

    /// Castling lets a king and a rook pass each other, which no other move does. Only a third
    /// piece that is fixed on their paths prevents it for certain.
    fn castle(&mut self, army: &Army, rooks: Squares) -> bool {
        let mut has_grown = false;
        for rook in squares::each(rooks) {
            let colour = if rook.index() < 8 {
                Colour::White
            } else {
                Colour::Black
            };
            let king = army.king(colour);
            let (king_file, rook_file) = match Wing::of(king, rook) {
                Wing::Kingside => (File::G, File::F),
                Wing::Queenside => (File::C, File::D),
            };
            let journeys = [(king, king_file), (rook, rook_file)]
                .map(|(from, file)| (from, Square::new(file, from.rank())));
            let paths = journeys.iter().fold(0, |paths, &(from, to)| {
                paths | squares::between(from, to) | bit(to)
            });
            if paths & self.fixed & !bit(king) & !bit(rook) != 0 {
                continue;
            }
            for (from, to) in journeys {
                for unit in self.units.iter_mut().filter(|unit| unit.start == from) {
                    has_grown |= !squares::contains(unit.squares, to);
                    unit.squares |= bit(to);
                }
            }
        }
        has_grown
    }

    /// Gives up on the units that may stand where the other side may capture.
    fn release_captured(&mut self) {
        for unit in &self.units {
            let Piece { colour, kind } = unit.piece;
            if kind != PieceKind::King
                && unit.anywhere() & self.threats[colour.opponent().index()] != 0
            {
                self.capturable |= bit(unit.start);
            }
        }
        self.fixed &= !self.capturable;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random_games;

    #[test]
    fn the_estimate_holds_for_the_rest_of_every_game() {
        let mut reach = Reach::default();
        for game in random_games::games() {
            for (ply, start) in game.iter().enumerate().step_by(5) {
                let army = Army::of(start);
                reach.estimate(&army, Rights::of(start), []);
                for later in &game[ply..] {
                    let now = Army::of(later);
                    assert_eq!(
                        now.only(reach.fixed),
                        army.only(reach.fixed),
                        "{start:?} to {later:?}"
                    );
                    for colour in Colour::ALL {
                        let unguarded = reach.guarded[colour.index()] & !now.attacks(colour, !0);
                        assert_eq!(unguarded, 0, "{start:?} to {later:?}");
                    }
                    for square in squares::each(now.occupied()) {
                        let piece = now.piece_on(square);
                        let is_foreseen = reach.units.iter().any(|unit| {
                            let places = if unit.piece == piece {
                                unit.squares
                            } else {
                                unit.as_queen | unit.as_knight
                            };
                            unit.piece.colour == piece.colour && squares::contains(places, square)
                        });
                        assert!(is_foreseen, "{square} from {start:?} to {later:?}");
                    }
                }
            }
        }
    }
}
