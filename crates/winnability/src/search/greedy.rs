//! A quick game in which both sides play the most obliging move, with no search at all.
//!
//! With a queen, a rook or a pawn that can become one, mates are so common that it is enough to
//! bring the kings together at an edge and look for mate in one. That settles nearly every
//! position from real play in a few dozen moves.

use arbiter_bitboard::{MoveList, Position};
use arbiter_types::{Colour, Move, PieceKind, Rules, Square};
use fastrand::Rng;

use crate::army::Army;
use crate::budget::{NodeBudget, SearchStop};
use crate::squares::{self, Squares, bit, contains, distance, edge_distance, taxicab_distance};

const MOST_PLIES: usize = 64;

/// What one ply costs, in nodes.
const PLY_COST: u64 = 4;

/// Plays one such game, and returns it if it ends in the winner's mate.
pub(crate) fn play(
    start: &Position,
    winner: Colour,
    rng: &mut Rng,
    budget: &mut NodeBudget,
) -> Result<Option<Vec<Move>>, SearchStop> {
    let mut line = Vec::with_capacity(MOST_PLIES);
    let mut moves = MoveList::default();
    let mut position = *start;
    position.fill_move_list(&mut moves);
    while line.len() < MOST_PLIES && !moves.is_empty() {
        budget.spend(PLY_COST)?;
        let army = Army::of(&position);
        if army.majors(winner) | army.pieces(winner, PieceKind::Pawn) == 0 {
            break;
        }
        let scoring = Scoring::of(&army, winner);
        let best = if position.side_to_move() == winner {
            if let Some(mate) = scoring.mate_in_one(&position, &moves) {
                line.push(mate);
                return Ok(Some(line));
            }
            best_two(&moves, rng, |legal| scoring.winners_score(legal))
        } else {
            best_two(&moves, rng, |legal| scoring.losers_score(legal))
        };
        // The second best is there for when the best would end the game.
        let mut results = best.into_iter().map(|legal| (legal, position.after(legal)));
        let Some((chosen, next)) = results.find(|(_, next)| {
            next.fill_move_list(&mut moves);
            !moves.is_empty()
        }) else {
            break;
        };
        line.push(chosen);
        position = next;
    }
    Ok(None)
}

/// The moves with the best scores, once chance has added up to 15 to each.
#[inline]
fn best_two(moves: &[Move], rng: &mut Rng, score: impl Fn(Move) -> i32) -> [Move; 2] {
    // A score and an index share one number, so that keeping the best takes no branch.
    const INDICES: i32 = 1 << 10;
    let mut noise = rng.u64(..);
    let (mut best, mut second) = (i32::MIN, i32::MIN);
    for (index, &legal) in moves.iter().enumerate() {
        noise = noise.rotate_left(5);
        let ranked = (score(legal) + (noise % 16) as i32) * INDICES + index as i32;
        second = second.max(ranked.min(best));
        best = best.max(ranked);
    }
    // With only one move, the second index is 0 too.
    [best, second].map(|ranked| moves[ranked.rem_euclid(INDICES) as usize])
}

/// What the scores of one position's moves depend on. The weights in them were tuned for short
/// games from real positions, and affect nothing but speed.
struct Scoring<'a> {
    army: &'a Army,
    winner: Colour,
    winners_king: Square,
    losers_king: Square,
    /// The pawn that should promote, while the winner needs a queen.
    runner: Squares,
    /// The squares in front of that pawn.
    runway: Squares,
    /// Where a piece could offer itself to take the runner round a pawn in its way.
    offers: Squares,
}

impl<'a> Scoring<'a> {
    #[inline]
    fn of(army: &'a Army, winner: Colour) -> Self {
        let has_force = army.pieces(winner, PieceKind::Queen) != 0;
        let runner = if has_force { 0 } else { runner(army, winner) };
        let runway = squares::ahead(winner, runner);
        let is_opposed = runway & army.kind(PieceKind::Pawn) != 0;
        Self {
            army,
            winner,
            winners_king: army.king(winner),
            losers_king: army.king(winner.opponent()),
            runner,
            runway,
            offers: if is_opposed {
                squares::pawn_attacks(winner, runner)
            } else {
                0
            },
        }
    }

    /// A mate by an officer's or a new queen's direct check. Others are too rare to pay for.
    fn mate_in_one(&self, position: &Position, moves: &[Move]) -> Option<Move> {
        let army = self.army;
        let occupied = army.occupied() & !bit(self.losers_king);
        let flights = squares::king_steps(bit(self.losers_king))
            & !army.side(self.winner.opponent())
            & !army.attacks(self.winner, occupied);
        let needed = flights | bit(self.losers_king);
        let promoting = self.runner & squares::forward(self.winner.opponent(), squares::END_RANKS);
        for from in squares::each(army.officers(self.winner) | promoting) {
            let promotes = contains(promoting, from);
            let piece = if promotes {
                PieceKind::Queen
            } else {
                army.kind_on(from)
            }
            .of(self.winner);
            let targets = if promotes {
                self.runway
            } else {
                squares::attacks(piece, from, occupied)
            };
            let checks = squares::attacks(piece, self.losers_king, occupied);
            for to in squares::each(targets & checks & !army.side(self.winner)) {
                let mate = if promotes {
                    Move::promoting(from, to, piece.kind)
                } else {
                    Move::new(from, to)
                };
                if needed & !squares::attacks(piece, to, occupied & !bit(from)) & !bit(to) == 0
                    && moves.contains(&mate)
                    && position.after(mate).is_checkmate()
                {
                    return Some(mate);
                }
            }
        }
        None
    }

    #[inline]
    fn winners_score(&self, legal: Move) -> i32 {
        let Move { from, to, .. } = legal;
        let army = self.army;
        let victims = army.side(self.winner.opponent());
        let capture = 12 * count(victims, to) + 64 * count(victims & self.runway, to);
        if contains(army.kind(PieceKind::Pawn), from) {
            return match legal.promotion() {
                Some(PieceKind::Queen) => 200,
                Some(_) => 0,
                None => capture + count(self.runner, from) * (40 + 10 * distance(from, to) as i32),
            };
        }
        let gap = |square| distance(square, self.losers_king).abs_diff(2) as i32;
        let approach = gap(from) - gap(to);
        let approach_bonus = if from == self.winners_king {
            16 * approach
        } else {
            10 * approach + 2 * count(army.majors(self.winner), from)
                - 8 * i32::from(distance(to, self.losers_king) == 1)
        };
        capture + approach_bonus + self.clearance(legal)
    }

    #[inline]
    fn losers_score(&self, legal: Move) -> i32 {
        let Move { from, to, .. } = legal;
        let army = self.army;
        let capture = -200 * count(army.majors(self.winner) | self.runner, to)
            - 20 * count(army.side(self.winner), to);
        let approach_bonus = if from == self.losers_king {
            let exposure = |square| {
                12 * edge_distance(square) as i32
                    + 4 * taxicab_distance(square, self.winners_king) as i32
            };
            exposure(from) - exposure(to) + 6
        } else {
            let retreat =
                distance(to, self.losers_king) as i32 - distance(from, self.losers_king) as i32;
            40 * count(self.offers, to) + 4 * retreat
        };
        capture + approach_bonus + self.clearance(legal)
    }

    /// Leaving the runner's file is good, and entering it bad.
    fn clearance(&self, legal: Move) -> i32 {
        30 * (count(self.runway, legal.from) - count(self.runway, legal.to))
    }
}

/// The pawn that looks quickest to promote, if there is any.
fn runner(army: &Army, winner: Colour) -> Squares {
    let unopposed = army.unopposed_pawns(winner);
    let effort = |&pawn: &Square| {
        squares::steps_to_promote(winner, pawn) as i32 + 2 * count(!unopposed, pawn)
    };
    squares::each(army.pieces(winner, PieceKind::Pawn))
        .min_by_key(effort)
        .map_or(0, bit)
}

/// 1 if the square is in the set, and otherwise 0.
fn count(set: Squares, square: Square) -> i32 {
    i32::from(contains(set, square))
}
