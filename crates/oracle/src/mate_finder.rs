//! Answers the reference's question, "can this side mate?", with the winnability solver.

use std::sync::atomic::AtomicBool;

use arbiter_bitboard::{Position, PositionKey};
use arbiter_reference::{self as reference, CanMate};
use arbiter_types::{Colour, EnPassantField, PieceKind, Rules};
use arbiter_winnability::{Cancelled, Solver, Winnability};

/// A solver with a budget for each question. Its methods fail only once they are told to stop.
pub struct MateFinder<'a> {
    solver: Solver,
    stop: &'a AtomicBool,
    /// The last unconfirmed question, and its answer.
    last: Option<((PositionKey, Colour), CanMate)>,
}

impl<'a> MateFinder<'a> {
    /// Each question may take `budget` nodes. Once `stop` is set, hard ones are undetermined.
    pub fn new(budget: u64, stop: &'a AtomicBool) -> Self {
        Self {
            solver: Solver::new().with_budget(budget),
            stop,
            last: None,
        }
    }

    /// Whether `side` can mate by some series of legal moves.
    pub fn can_mate(&mut self, position: &reference::Position, side: Colour) -> CanMate {
        let position = Position::from_setup(&position.to_setup(EnPassantField::Always)).ok();
        let answer = position.and_then(|position| self.confirmed(&position, side).ok());
        answer.unwrap_or(CanMate::Undetermined)
    }

    /// The same, where a yes rests on a mating line that the reference has replayed.
    pub fn confirmed(&mut self, position: &Position, side: Colour) -> Result<CanMate, Cancelled> {
        let answer = self.solver.solve_cancellable(position, side, self.stop)?;
        Ok(match answer {
            Winnability::Winnable { .. } => CanMate::Yes,
            Winnability::Unwinnable(_) => CanMate::No,
            Winnability::Undetermined => CanMate::Undetermined,
        })
    }

    /// The same without that replay, for callers to whom a yes only means that all is in order.
    pub fn unconfirmed(&mut self, position: &Position, side: Colour) -> Result<CanMate, Cancelled> {
        let question = (position.key(), side);
        if let Some((_, answer)) = self.last.filter(|&(asked, _)| asked == question) {
            return Ok(answer);
        }
        let answer = match self.solver.is_winnable(position, side, self.stop)? {
            Some(true) => CanMate::Yes,
            Some(false) => CanMate::No,
            None => CanMate::Undetermined,
        };
        self.last = Some((question, answer));
        Ok(answer)
    }

    /// A side for which the reference has replayed a mating line.
    pub fn side_that_can_mate(&mut self, position: &Position) -> Result<Option<Colour>, Cancelled> {
        let first = stronger_side(position);
        for side in [first, first.opponent()] {
            if self.confirmed(position, side)? == CanMate::Yes {
                return Ok(Some(side));
            }
        }
        Ok(None)
    }

    /// Article 5.2.2: a no means that the position is dead.
    pub(crate) fn can_either_mate(
        &mut self,
        position: &Position,
        likely_winner: Option<Colour>,
    ) -> Result<CanMate, Cancelled> {
        let first = likely_winner.unwrap_or_else(|| stronger_side(position));
        let answer = self.unconfirmed(position, first)?;
        if answer == CanMate::Yes {
            return Ok(answer);
        }
        Ok(match self.unconfirmed(position, first.opponent())? {
            CanMate::No => answer,
            other => other,
        })
    }
}

/// The side for which a mate is likely to be found sooner.
fn stronger_side(position: &Position) -> Colour {
    let force = |side: Colour| {
        [PieceKind::Queen, PieceKind::Rook, PieceKind::Pawn]
            .map(|kind| position.by_piece(kind.of(side)).len())
    };
    if force(Colour::White) >= force(Colour::Black) {
        Colour::White
    } else {
        Colour::Black
    }
}
