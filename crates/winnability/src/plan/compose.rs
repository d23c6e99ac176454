//! Composing a mate from the pieces at hand, at the least cost in moves.

use arbiter_types::{Colour, PieceKind, Square};
use fastrand::Rng;

use super::candidates::{Candidate, Candidates, Role};
use super::routes::{NO_ROUTE, Terrain};
use super::{Goal, MatePlan};
use crate::army::Army;
use crate::budget::{NodeBudget, SearchStop};
use crate::squares::{self, Squares, bit, contains};

/// How many placings may be tried around one square for the king, and around all.
const MOST_STEPS_PER_SQUARE: u32 = 400;
const MOST_STEPS: u32 = 4_000;

/// Scratch space for composing plans.
#[derive(Debug, Default)]
pub(crate) struct Planner {
    candidates: Candidates,
}

impl Planner {
    /// A cheap mate, if one is found. `noise` is the most that chance adds to a cost, so that
    /// asking again gives other plans.
    pub fn plan(
        &mut self,
        army: &Army,
        winner: Colour,
        noise: u32,
        rng: &mut Rng,
        budget: &mut NodeBudget,
    ) -> Result<Option<MatePlan>, SearchStop> {
        let (loser, candidates) = (winner.opponent(), &mut self.candidates);
        let terrain = Terrain::of(army);
        candidates.find_pieces(army, winner, &terrain);
        budget.spend(4 * candidates.pieces.len() as u64 + 16)?;

        // The king's squares are tried nearest first, and those with few flights to close.
        let guarded = terrain.guarded[winner.index()];
        let flights = |king| squares::king_steps(bit(king)) & !terrain.walls & !guarded;
        let walk = terrain.distances(PieceKind::King.of(loser), bit(army.king(loser)));
        let effort = |king: Square| u32::from(walk[king.index()]) + 2 * flights(king).count_ones();
        let mut kings: Vec<(u32, Square)> = squares::each(candidates.checks(winner) & !guarded)
            .filter(|king| walk[king.index()] < NO_ROUTE)
            .map(|king| (effort(king) + rng.u32(..=2 * noise), king))
            .collect();
        kings.sort_unstable();

        let mut steps = 0;
        for (_, king) in kings {
            let needed = flights(king) | bit(king);
            candidates.list_roles(winner, king, needed, terrain.walls, noise, rng);
            let mut composer = Composer {
                army,
                winner,
                terrain: &terrain,
                pieces: &candidates.pieces,
                roles: &candidates.roles,
                king,
                needed,
                chosen: Vec::new(),
                best: None,
                steps: 0,
            };
            composer.compose();
            let spent = composer.steps + candidates.roles.len() as u32 + 20;
            budget.spend(u64::from(spent / 2))?;
            if let Some((_, roles)) = &composer.best {
                return Ok(Some(composer.plan(roles)));
            }
            steps += spent;
            if steps > MOST_STEPS {
                break;
            }
        }
        Ok(None)
    }
}

/// The search for the cheapest roles that mate on one square.
struct Composer<'a> {
    army: &'a Army,
    winner: Colour,
    terrain: &'a Terrain,
    pieces: &'a [Candidate],
    roles: &'a [Role],
    king: Square,
    needed: Squares,
    /// The checking piece comes first.
    chosen: Vec<Role>,
    best: Option<(u32, Vec<Role>)>,
    steps: u32,
}

impl Composer<'_> {
    /// Leaves the cheapest mate that it finds in `best`.
    fn compose(&mut self) {
        if self.roles.iter().fold(0, |all, role| all | role.covers) == self.needed {
            self.extend(self.needed, 0, 0, 0);
        }
    }

    /// The plan for the roles, of which the first gives the check.
    fn plan(&self, roles: &[Role]) -> MatePlan {
        let (loser, terrain) = (self.winner.opponent(), self.terrain);
        let goal = |role: &Role| {
            let candidate = &self.pieces[role.candidate];
            Goal::new(candidate.piece, role.square, terrain, candidate.promotes_on)
        };
        let checker = &roles[0];
        let mut goals = vec![
            Goal::new(PieceKind::King.of(loser), self.king, terrain, 0),
            goal(checker).waiting(self.king, terrain),
        ];
        goals.extend(roles[1..].iter().map(goal));
        let check_line = bit(checker.square) | squares::between(checker.square, self.king);
        MatePlan {
            loser,
            goals,
            check_line,
            walls: terrain.walls,
        }
    }

    /// Tries each way to cover one more of the `open` squares. The pieces that start on `busy`
    /// have a role already, and nothing more may stand on `taken`.
    fn extend(&mut self, open: Squares, busy: Squares, taken: Squares, cost: u32) {
        if open == 0 {
            if self.is_mate() {
                self.best = Some((cost, self.chosen.clone()));
            }
            return;
        }
        let next = if self.chosen.is_empty() {
            self.king
        } else {
            squares::first(open)
        };
        for &role in self.roles.iter().filter(|role| contains(role.covers, next)) {
            let is_dearer = self
                .best
                .as_ref()
                .is_some_and(|(best, _)| cost + role.cost >= *best);
            if is_dearer || self.steps > MOST_STEPS_PER_SQUARE {
                return;
            }
            let origin = self.pieces[role.candidate].origin;
            if contains(busy, origin) || contains(taken, role.square) {
                continue;
            }
            self.steps += 1;
            if self.could_answer_check(role) {
                continue;
            }
            let line = if self.chosen.is_empty() {
                squares::between(role.square, self.king)
            } else {
                0
            };
            self.chosen.push(role);
            self.extend(
                open & !role.covers,
                busy | bit(origin),
                taken | line | bit(role.square),
                cost + role.cost,
            );
            self.chosen.pop();
        }
    }

    /// Whether the role is a defender's that captures the checking piece or blocks its line.
    fn could_answer_check(&self, role: Role) -> bool {
        let piece = self.pieces[role.candidate].piece;
        let Some(checker) = self.chosen.first().filter(|_| piece.colour != self.winner) else {
            return false;
        };
        let gap = squares::between(checker.square, self.king);
        let attacks = squares::attacks(piece, role.square, self.terrain.walls | bit(self.king));
        let moves = match piece.kind {
            PieceKind::Pawn => squares::forward(piece.colour, bit(role.square)),
            _ => attacks,
        };
        contains(attacks, checker.square) || moves & gap != 0
    }

    /// Whether the chosen roles still mate when they obstruct each other. Pins are ignored.
    fn is_mate(&self) -> bool {
        let loser = self.winner.opponent();
        let mut mate = self.army.only(self.terrain.walls);
        for role in &self.chosen {
            mate.put(self.pieces[role.candidate].piece, role.square);
        }
        let attacked = mate.attacks(self.winner, mate.occupied());
        let defended = mate.attacks(loser, mate.occupied() | bit(self.king));
        let zone = squares::king_steps(bit(self.king)) | bit(self.king);
        zone & !attacked & !mate.side(loser) == 0
            && defended & (bit(self.chosen[0].square) | mate.pieces(self.winner, PieceKind::King))
                == 0
    }
}
