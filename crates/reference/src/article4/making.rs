//! Article 4.7: ruling on a move as it is made, whole or step by step.

use arbiter_types::{Move, Piece, PieceKind, Rules, Square};

use super::release::{article_for_making, is_made};
use super::touch::could_be_meant_for_castling;
use super::{IllegalAttempt, Step};
use crate::article3::{Castling, successor};
use crate::game::Arbiter;
use crate::wording::name_of;
use crate::{IllegalMove, Placed, Ruling};

impl Arbiter<'_> {
    /// A move in one go: the piece is touched, then its victim or its rook, and all is released.
    pub(crate) fn whole_move(&mut self, candidate: Move) {
        if !self.require_own_piece(candidate.from) {
            return;
        }
        match self.game.position.require_legal(candidate) {
            Ok(()) => self.make(candidate),
            Err(fault) => self.attempt(candidate, fault),
        }
    }

    pub(crate) fn step(&mut self, step: Step) {
        let Some(step) = self.touch_for(step) else {
            return;
        };
        let position = self.game.position;
        let fits: Vec<Move> = position
            .legal_moves()
            .into_iter()
            .filter(|&legal| self.fits(step, legal))
            .collect();
        if fits.iter().any(|&legal| self.game.act.permits(legal)) {
            return self.take_step(step, &fits);
        }
        if let Some(&made) = fits
            .iter()
            .find(|&&legal| is_made(legal, &[step], &position))
        {
            return self.make(made);
        }
        match step {
            _ if !fits.is_empty() => self.rule(self.breach_of_obligation("that")),
            Step::Release { from, to } => self.whole_move(self.move_meant_by_release(from, to)),
            Step::Introduce(piece, square) | Step::Place(piece, square) => {
                self.wrong_new_piece(piece, square)
            }
            // Lifting a piece off its square is no more than touching it.
            Step::Remove(_) => self.restate_obligation(),
        }
    }

    /// Touches what the step handles, and names pieces by where they began the turn.
    /// Gives nothing if that is all there is to rule on.
    fn touch_for(&mut self, step: Step) -> Option<Step> {
        let act = &self.game.act;
        match step {
            Step::Release { from, to } => {
                let from = act.origin_of(from);
                let continues_attempt = act.attempt.is_some_and(|attempt| {
                    attempt.tried.is_castling()
                        && from == attempt.tried.to
                        && step.is_part_of(attempt.tried, &self.game.position)
                });
                if !self.require_own_piece(from) {
                    return None;
                }
                self.touch(from);
                if from == to {
                    self.game.act.attempt = None;
                }
                if from == to || continues_attempt {
                    self.restate_obligation();
                    return None;
                }
                Some(Step::Release { from, to })
            }
            Step::Remove(square) => {
                let origin = act.origin_of(square);
                if self.game.position.piece_at(origin).is_none() {
                    self.touch_nothing(square);
                    return None;
                }
                self.touch(origin);
                Some(Step::Remove(origin))
            }
            Step::Introduce(..) | Step::Place(..) => Some(step),
        }
    }

    /// Castling is a king move, so a rook's step is part of it only once the king has been touched.
    fn fits(&self, step: Step, legal: Move) -> bool {
        step.is_part_of(legal, &self.game.position)
            && (!legal.is_castling() || self.game.act.touched.contains(&legal.from))
    }

    /// Article 4.7: a step that is part of a permitted move cannot be taken back.
    fn take_step(&mut self, step: Step, fits: &[Move]) {
        let position = self.game.position;
        let act = &mut self.game.act;
        act.attempt = None;
        if !act.steps.contains(&step) {
            act.steps.push(step);
        }
        let remaining: Vec<Move> = fits
            .iter()
            .copied()
            .filter(|&legal| act.permits(legal))
            .collect();
        match remaining[..] {
            [only] if is_made(only, &act.steps, &position) => self.make(only),
            // In Chess960 a king's step to its castling square may be a whole move or half of one.
            [one, other] if one.is_castling() != other.is_castling() => {
                let sentence = format!(
                    "{} must complete castling, or press the clock to leave it as a king move",
                    position.side_to_move()
                );
                self.bind(
                    |legal| fits.contains(&legal),
                    Ruling::noted("4.7.2", "release/may-castle", sentence),
                );
            }
            _ => self.bind(
                |legal| fits.contains(&legal),
                step.obligation(remaining[0], &position),
            ),
        }
    }

    /// The move that the steps so far have made, although another could still grow out of them.
    pub(crate) fn move_made_so_far(&self) -> Option<Move> {
        let act = &self.game.act;
        let is_whole = |legal: &Move| {
            act.attempt.is_none() && is_made(*legal, &act.steps, &self.game.position)
        };
        act.permitted
            .moves
            .iter()
            .copied()
            .find(|legal| !act.steps.is_empty() && is_whole(legal))
    }

    /// Article 4.7.2: a king released on its castling square was meant to castle.
    fn move_meant_by_release(&self, from: Square, to: Square) -> Move {
        let position = &self.game.position;
        let is_king_step =
            from.file().index().abs_diff(to.file().index()) <= 1 && position.piece_at(to).is_none();
        Placed::all(position.board(), position.side_to_move())
            .filter(|&rook| could_be_meant_for_castling(position, self.game.variant(), rook))
            .map(|rook| Move::castling(position.king(position.side_to_move()), rook.square))
            .find(|castling| {
                !is_king_step
                    && castling.from == from
                    && Castling::new(from, castling.to).king_to == to
            })
            .unwrap_or(Move::new(from, to))
    }

    /// Article 3.7.3.3: a new piece that no legal move puts on that square.
    fn wrong_new_piece(&mut self, piece: Piece, square: Square) {
        let position = self.game.position;
        let is_promotion_there = |legal: &&Move| legal.to == square && legal.promotion().is_some();
        let Some(&Move { from, .. }) = self
            .game
            .act
            .permitted
            .moves
            .iter()
            .find(is_promotion_there)
        else {
            let sentence = format!("no permitted move promotes a pawn on {square}");
            return self.breach("3.7.3.3", "promotion/not-due", sentence);
        };
        let tried = Move::promoting(from, square, piece.kind);
        let fault = match position.require_legal(tried) {
            Err(fault) if piece.colour == position.side_to_move() => fault,
            _ => IllegalMove::PromotionToOtherColour { square, piece },
        };
        self.attempt(tried, fault);
    }

    /// An illegal move. Until the clock is pressed it costs nothing (Article 7.5.1), but its
    /// touches bind, and so does a pawn's arrival on a square where it may be promoted.
    fn attempt(&mut self, tried: Move, fault: IllegalMove) {
        self.touch_pieces_of(tried);
        self.rule(fault.into());
        let position = self.game.position;
        let queening = Move::promoting(tried.from, tried.to, PieceKind::Queen);
        let arrival = Step::Release {
            from: tried.from,
            to: tried.to,
        };
        let act = &mut self.game.act;
        act.attempt = None;
        let has_arrived = !tried.is_castling() && act.permits(queening);
        if has_arrived {
            act.steps = vec![arrival];
            act.narrow(
                |legal| arrival.is_part_of(legal, &position),
                arrival.obligation(queening, &position),
            );
        }
        // A bare pawn on its last rank is a promotion half made, which Article 7.5.2 deals with.
        if !(has_arrived && tried.promotion().is_none()) {
            let mut board = *successor(&position, tried).board();
            if let IllegalMove::PromotionToOtherColour { square, piece } = fault {
                board[square] = Some(piece);
            }
            act.attempt = Some(IllegalAttempt {
                tried,
                fault,
                board,
            });
        }
        self.restate_obligation();
    }

    /// A legal move is made. One that breaks Article 4 goes on the board too, since by
    /// Article 4.8 it stands unless the opponent complains in time.
    pub(crate) fn make(&mut self, legal: Move) {
        let position = self.game.position;
        let name = name_of(legal);
        let breach = (!self.game.act.permits(legal)).then(|| self.breach_of_obligation(&name));
        self.touch_pieces_of(legal);
        let sentence = format!("{} has played {name}", self.player());
        let made = Ruling::noted(article_for_making(legal, &position), "move/made", sentence);
        if breach.is_none() {
            // Should the position be restored, this move has been released and must be repeated.
            let sentence = format!(
                "{} must play {name} again, having released it as a legal move",
                self.player()
            );
            self.game.act.narrow(
                |other| other == legal,
                Ruling::noted("4.7", "release/must-repeat", sentence),
            );
        }
        self.let_illegal_move_stand();
        self.rule(breach.clone().unwrap_or(made));
        self.pass_turn(position.after(legal), breach);
        self.examine_position();
        self.announce_right_to_complain();
    }

    fn touch_pieces_of(&mut self, candidate: Move) {
        let position = self.game.position;
        self.touch(candidate.from);
        let second = match position.captured_by(candidate) {
            Some(victim) if victim.piece.colour != position.side_to_move() => Some(victim.square),
            _ => candidate.is_castling().then_some(candidate.to),
        };
        if let Some(square) = second {
            self.touch(square);
        }
    }

    fn breach_of_obligation(&self, what: &str) -> Ruling {
        let duty = &self.game.act.permitted.reason;
        let sentence = format!("{what} is not permitted: {duty}");
        Ruling {
            also: duty.also.clone(),
            ..Ruling::breach(duty.article, "move/not-permitted", sentence)
        }
    }

    /// Article 1.2: only the player to move moves. Article 4.7: and a move once made stays made.
    fn require_own_piece(&mut self, square: Square) -> bool {
        let other = self.player().opponent();
        let is_second_thought =
            self.game.has_to_press[other.index()] && !self.game.act.has_touched();
        let refusal = match Placed::on(self.game.position.board(), square) {
            Some(mover) if mover.piece.colour != other => return true,
            Some(mover) if is_second_thought => {
                let sentence =
                    format!("{other}'s move has been made, and {mover} stays where it is");
                Ruling::breach("4.7", "release/is-final", sentence).citing("1.2")
            }
            Some(mover) => IllegalMove::OpponentsPiece { mover }.into(),
            None => IllegalMove::NoPiece { square }.into(),
        };
        self.rule(refusal);
        false
    }
}
