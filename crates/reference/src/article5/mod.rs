//! Article 5: the completion of the game.

mod ending;
mod position;

pub use ending::{CanMate, Ending, Forfeit};
pub(crate) use position::{has_insufficient_material, is_checkmate, is_stalemate};

use arbiter_types::{Colour, Rules};

use crate::game::Arbiter;
use crate::{Position, article9};

/// The ending that a position brings about with nobody's asking, if there is one: mate,
/// stalemate, a dead position, a fifth occurrence or 75 moves, in that order of precedence.
///
/// `earlier` holds the game's positions before this one. A position counts as dead only if
/// `can_mate` says no for both sides, or the material alone shows it.
pub fn automatic_ending(
    position: &Position,
    earlier: &[Position],
    mut can_mate: impl FnMut(&Position, Colour) -> CanMate,
) -> Option<Ending> {
    // Article 5.1.1: checkmate wins at once.
    if position.is_checkmate() {
        return Some(Ending::Checkmate {
            winner: position.side_to_move().opponent(),
        });
    }
    // Article 5.2.1: stalemate draws at once.
    if position.is_stalemate() {
        return Some(Ending::Stalemate);
    }
    // Article 5.2.2: so does a position in which neither side can mate.
    if position.has_insufficient_material()
        || Colour::ALL
            .into_iter()
            .all(|side| can_mate(position, side) == CanMate::No)
    {
        return Some(Ending::DeadPosition);
    }
    article9::automatic_draw(position, earlier)
}

impl Ending {
    /// Articles 5.1.2, 6.9 and 7.5.5: the player loses, but draws if the opponent cannot mate.
    pub fn forfeit(
        cause: Forfeit,
        player: Colour,
        position: &Position,
        can_mate: impl FnOnce(&Position, Colour) -> CanMate,
    ) -> Self {
        Self::Forfeit {
            cause,
            player,
            opponent_can_mate: can_mate(position, player.opponent()),
        }
    }

    /// Articles 5.1.1, 5.2.1 and 5.2.2 end the game only if the move kept to Articles 4.2 to 4.7.
    pub(crate) fn needs_a_proper_move(self) -> bool {
        matches!(
            self,
            Self::Checkmate { .. } | Self::Stalemate | Self::DeadPosition
        )
    }
}

impl Arbiter<'_> {
    /// Looks at a new position, and ends the game if it has ended.
    pub(crate) fn examine_position(&mut self) {
        let has_waited = std::mem::take(&mut self.game.is_waiting_one_move);
        if self.game.has_illegal_position() {
            return self.examine_illegal_position(has_waited);
        }
        let mut answers = Vec::new();
        let ending = automatic_ending(&self.game.position, &self.game.earlier, |position, side| {
            let answer = (self.can_mate)(position, side);
            answers.push(answer);
            answer
        });
        match ending {
            Some(ending) if ending.needs_a_proper_move() && self.game.open_breach().is_some() => {
                let sentence = "a move that breaks Article 4 does not end the game";
                self.note(ending.article(), "ending/improper-move", sentence);
                self.uphold_breach();
            }
            Some(ending) => self.end(ending),
            None if self.is_death_undetermined(&answers) => {
                let sentence =
                    "whether either side can still mate is undetermined, so play goes on";
                self.note("5.2.2", "ending/undetermined", sentence);
            }
            None => {}
        }
    }

    /// Black is not asked about once White's answer has shown that the position is not known to
    /// be dead, but Black's answer may still show that it is alive.
    fn is_death_undetermined(&mut self, answers: &[CanMate]) -> bool {
        match answers {
            [CanMate::Undetermined] => {
                (self.can_mate)(&self.game.position, Colour::Black) != CanMate::Yes
            }
            _ => answers.contains(&CanMate::Undetermined),
        }
    }

    /// Ends the game by a resignation, a flag fall or a second illegal move. In an illegal
    /// position nobody can say who could mate.
    pub(crate) fn forfeit(&mut self, cause: Forfeit, player: Colour) {
        let is_legal = !self.game.has_illegal_position();
        let ending = Ending::forfeit(cause, player, &self.game.position, |position, side| {
            if is_legal {
                (self.can_mate)(position, side)
            } else {
                CanMate::Undetermined
            }
        });
        self.end(ending);
    }

    /// Article 5.2.3: a draw may be agreed once each player has made a move.
    pub(crate) fn agree(&mut self) {
        if self.game.position.fullmove_number() > 1 {
            self.end(Ending::Agreement);
        } else {
            let sentence = "a draw may not be agreed until each player has made a move";
            self.breach("5.2.3", "offer/too-early", sentence);
        }
    }
}
