//! The pieces that could take part in a mate, and what each could do for one.

use arbiter_types::{Colour, Piece, PieceKind, Square};
use fastrand::Rng;

use super::routes::{Distances, NO_ROUTE, Terrain};
use crate::army::Army;
use crate::squares::{self, Squares, bit, contains};

/// A piece on the board, as one kind that it is or could become.
#[derive(Clone, Debug)]
pub(super) struct Candidate {
    pub origin: Square,
    pub piece: Piece,
    /// Where it promotes first, if it must.
    pub promotes_on: Squares,
    pub costs: Distances,
    pub squares: Squares,
}

/// A candidate on a square, with what it closes there.
#[derive(Clone, Copy, Debug)]
pub(super) struct Role {
    pub candidate: usize,
    pub square: Square,
    pub covers: Squares,
    pub cost: u32,
}

#[derive(Debug, Default)]
pub(super) struct Candidates {
    pub pieces: Vec<Candidate>,
    pub roles: Vec<Role>,
}

impl Candidates {
    /// The squares on which the winner's candidates could give check.
    pub fn checks(&self, winner: Colour) -> Squares {
        let can_check = |candidate: &&Candidate| {
            candidate.piece.colour == winner && candidate.piece.kind != PieceKind::King
        };
        let checkers = self.pieces.iter().filter(can_check);
        checkers.fold(0, |all, candidate| {
            all | squares::steps(candidate.piece, candidate.squares)
        })
    }

    /// Finds every piece that can move, but the loser's king.
    pub fn find_pieces(&mut self, army: &Army, winner: Colour, terrain: &Terrain) {
        self.pieces.clear();
        let mut add = |origin, piece, promotes_on, costs: Distances| {
            let is_reached = |square: &Square| costs[square.index()] < NO_ROUTE;
            let squares = Square::ALL
                .into_iter()
                .filter(is_reached)
                .fold(0, |all, square| all | bit(square));
            self.pieces.push(Candidate {
                origin,
                piece,
                promotes_on,
                costs,
                squares,
            });
        };
        for origin in
            squares::each(army.occupied() & !terrain.walls & !bit(army.king(winner.opponent())))
        {
            let piece = army.piece_on(origin);
            if piece.kind != PieceKind::Pawn {
                add(origin, piece, 0, terrain.distances(piece, bit(origin)));
                continue;
            }
            let file = squares::ahead(piece.colour, bit(origin));
            let opposed = file & army.pieces(piece.colour.opponent(), PieceKind::Pawn);
            let lane = Terrain {
                walls: terrain.walls | opposed | squares::END_RANKS,
                ..*terrain
            };
            add(origin, piece, 0, lane.distances(piece, bit(origin)));
            if file & (terrain.walls | opposed) != 0 {
                continue;
            }
            let last = file & squares::END_RANKS;
            let steps = squares::steps_to_promote(piece.colour, origin) as u8;
            let kinds: &[PieceKind] = if piece.colour == winner {
                &[PieceKind::Queen, PieceKind::Knight]
            } else {
                &[PieceKind::Knight, PieceKind::Bishop, PieceKind::Rook]
            };
            for promoted in kinds.iter().map(|kind| kind.of(piece.colour)) {
                let costs = terrain.distances(promoted, last);
                add(origin, promoted, last, costs.map(|moves| moves + steps));
            }
        }
    }

    /// Lists what each candidate could do for a mate on `king`, cheapest first.
    pub fn list_roles(
        &mut self,
        winner: Colour,
        king: Square,
        needed: Squares,
        walls: Squares,
        noise: u32,
        rng: &mut Rng,
    ) {
        self.roles.clear();
        for (index, candidate) in self.pieces.iter().enumerate() {
            let is_attacker = candidate.piece.colour == winner;
            let stands = match candidate.piece.kind {
                _ if !is_attacker => needed,
                PieceKind::King => !squares::king_steps(bit(king)),
                kind => squares::attacks_from_any(kind.of(winner.opponent()), needed, walls),
            };
            let first = self.roles.len();
            for square in squares::each(stands & candidate.squares & !bit(king)) {
                let covers = if is_attacker {
                    squares::attacks(candidate.piece, square, walls) & needed
                } else {
                    bit(square)
                };
                if covers == 0 {
                    continue;
                }
                let cost = u32::from(candidate.costs[square.index()]) + rng.u32(..=noise / 2);
                let role = Role {
                    candidate: index,
                    square,
                    covers,
                    cost,
                };
                // Where a check comes from matters. For a guard, one square is as good as another.
                let twin = self.roles[first..]
                    .iter_mut()
                    .find(|other| other.covers == covers && !contains(covers, king));
                match twin {
                    Some(twin) if cost < twin.cost => *twin = role,
                    Some(_) => {}
                    None => self.roles.push(role),
                }
            }
        }
        self.roles.sort_by_key(|role| role.cost);
    }
}
