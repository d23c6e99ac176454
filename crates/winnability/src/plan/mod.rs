//! A plan: one concrete mate that the pieces look able to reach, and the distance to it.
//!
//! Plans only steer a search, so a wrong one costs time and nothing else.

mod candidates;
mod compose;
mod routes;

use arbiter_types::{Colour, Piece, PieceKind, Square};

use crate::army::Army;
use crate::squares::{self, Squares, bit};
pub(crate) use compose::Planner;
use routes::{Distances, NO_ROUTE, Terrain};

/// A piece that the mate needs on a square.
#[derive(Clone, Debug)]
struct Goal {
    piece: Piece,
    square: Square,
    /// The moves that such a piece needs to get there.
    direct: Distances,
    /// The squares from which a pawn could promote to it instead.
    pawns: Squares,
}

impl Goal {
    fn new(piece: Piece, square: Square, terrain: &Terrain, promotes_on: Squares) -> Self {
        let backwards = piece.colour.opponent();
        let mut direct = match piece.kind {
            PieceKind::Pawn => terrain.distances(PieceKind::Pawn.of(backwards), bit(square)),
            _ => terrain.distances(piece, bit(square)),
        };
        if piece.kind == PieceKind::King {
            // A king that a wall checks is still on its way.
            for checked in squares::each(terrain.guarded[backwards.index()]) {
                let exits = squares::each(
                    squares::king_steps(bit(checked)) & !terrain.guarded[backwards.index()],
                );
                direct[checked.index()] = exits
                    .map(|exit| direct[exit.index()] + 1)
                    .fold(NO_ROUTE, u8::min);
            }
        }
        let pawns = squares::ahead(backwards, promotes_on);
        Self {
            piece,
            square,
            direct,
            pawns,
        }
    }

    /// Makes this the goal of the piece that gives the mate. It must come last, so it aims for a
    /// square that is one move away and gives no check.
    fn waiting(mut self, king: Square, terrain: &Terrain) -> Self {
        let piece = self.piece;
        let checks = squares::attacks(piece.kind.of(piece.colour.opponent()), king, terrain.walls);
        let is_one_move_away = |square: &Square| self.direct[square.index()] == 1;
        let posts = squares::each(!checks & !bit(king))
            .filter(is_one_move_away)
            .fold(0, |all, post| all | bit(post));
        if posts != 0 && piece.kind != PieceKind::Pawn {
            self.direct = terrain.distances(piece, posts);
        }
        self
    }

    /// The piece among `free` that is nearest to the goal, and its distance.
    #[inline]
    fn nearest(&self, army: &Army, free: Squares) -> (u32, Squares) {
        let colour = self.piece.colour;
        let mut nearest = (u32::from(NO_ROUTE), 0);
        for from in squares::each(army.pieces(colour, self.piece.kind) & free) {
            nearest = nearest.min((u32::from(self.direct[from.index()]), bit(from)));
        }
        for pawn in squares::each(army.pieces(colour, PieceKind::Pawn) & self.pawns & free) {
            let promoted = squares::first(squares::ahead(colour, bit(pawn)) & squares::END_RANKS);
            let moves =
                squares::steps_to_promote(colour, pawn) + u32::from(self.direct[promoted.index()]);
            nearest = nearest.min((moves, bit(pawn)));
        }
        nearest
    }
}

#[derive(Clone, Debug)]
pub(crate) struct MatePlan {
    loser: Colour,
    goals: Vec<Goal>,
    /// The checking piece's square, and those between it and the king.
    check_line: Squares,
    walls: Squares,
}

impl MatePlan {
    /// Roughly how much is left to do, or nothing if the plan has lost a piece that it needs.
    #[inline]
    pub fn remaining(&self, army: &Army) -> Option<u32> {
        let is_met = |goal: &&Goal| {
            goal.direct[goal.square.index()] == 0
                && squares::contains(army.pieces(goal.piece.colour, goal.piece.kind), goal.square)
        };
        let mut free = self
            .goals
            .iter()
            .filter(is_met)
            .fold(army.occupied(), |free, goal| free & !bit(goal.square));
        let mut moves = 0;
        let mut wanted = self.check_line;
        for goal in self.goals.iter().filter(|goal| !is_met(goal)) {
            let (distance, piece) = goal.nearest(army, free);
            if distance >= u32::from(NO_ROUTE) {
                return None;
            }
            moves += distance;
            free &= !piece;
            wanted |= bit(goal.square);
        }
        // The pieces with no part in the mate must neither stand in its way nor answer the check.
        let idle = free & !self.walls & !army.kind(PieceKind::King);
        let defenders = squares::each(idle & army.side(self.loser)).filter(|&from| {
            squares::attacks(army.kind_on(from).of(self.loser), from, army.occupied())
                & self.check_line
                != 0
        });
        let spoilers = defenders.count() as u32 + (idle & wanted).count_ones();
        Some(2 * moves + spoilers + 2 * (self.walls & !army.occupied()).count_ones())
    }
}
