//! Articles 6.1 to 6.3: the two displays, of which one runs at a time.

use std::time::Duration;

use arbiter_types::Colour;

use super::{Bonus, TimeControl};

/// Both players' time.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Clocks {
    control: TimeControl,
    displays: [ClockDisplay; 2],
    running: Colour,
    /// What is left of this move's delay.
    delay: Duration,
    first_out_of_time: Option<Colour>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct ClockDisplay {
    remaining: Duration,
    completed_moves: u32,
    /// What the last completed move added, in case it is taken back.
    last_credit: Duration,
    is_out_of_time: bool,
}

impl Clocks {
    pub(crate) fn new(control: TimeControl, running: Colour) -> Self {
        let mut clocks = Self {
            control,
            displays: [ClockDisplay::default(); 2],
            running,
            delay: Duration::ZERO,
            first_out_of_time: None,
        };
        for player in Colour::ALL {
            clocks.credit_next_move(player);
        }
        clocks.start(running);
        clocks
    }

    /// The time that a player's display shows.
    pub fn remaining(&self, player: Colour) -> Duration {
        self.displays[player.index()].remaining
    }

    /// Whose time is running.
    pub fn running(&self) -> Colour {
        self.running
    }

    /// Whether a player's time has ever run out. By Article 6.8 that ends nothing until it is
    /// seen or claimed, but time added later does not undo it.
    pub fn is_out_of_time(&self, player: Colour) -> bool {
        self.displays[player.index()].is_out_of_time
    }

    pub(super) fn first_out_of_time(&self) -> Option<Colour> {
        self.first_out_of_time
    }

    pub(super) fn control(&self) -> &TimeControl {
        &self.control
    }

    /// Article 6.3.2: with a delay, the main time runs only after it.
    pub(super) fn run(&mut self, time: Duration) {
        let main_time = time.saturating_sub(self.delay);
        self.delay = self.delay.saturating_sub(time);
        let display = &mut self.displays[self.running.index()];
        display.remaining = display.remaining.saturating_sub(main_time);
        if display.remaining.is_zero() && !main_time.is_zero() {
            display.is_out_of_time = true;
            self.first_out_of_time.get_or_insert(self.running);
        }
    }

    /// Article 6.2.1: one more move is complete.
    pub(super) fn complete_move(&mut self, player: Colour) {
        let display = &mut self.displays[player.index()];
        display.completed_moves = display.completed_moves.saturating_add(1);
        self.credit_next_move(player);
    }

    /// Starts this player's time, with the delay for their next move.
    pub(super) fn start(&mut self, player: Colour) {
        self.running = player;
        self.delay = match self
            .control
            .bonus_after(self.displays[player.index()].completed_moves)
        {
            Bonus::Delay(delay) => delay,
            _ => Duration::ZERO,
        };
    }

    /// Undoes a player's last completed move, but gives back none of the time that has passed.
    pub(crate) fn take_back(&mut self, player: Colour) {
        let display = &mut self.displays[player.index()];
        display.completed_moves = display.completed_moves.saturating_sub(1);
        display.remaining = display
            .remaining
            .saturating_sub(std::mem::take(&mut display.last_credit));
        self.running = player;
        self.delay = Duration::ZERO;
    }

    pub(super) fn add(&mut self, player: Colour, time: Duration) {
        let display = &mut self.displays[player.index()];
        display.remaining = display.remaining.saturating_add(time);
    }

    /// Article 6.3.2: a new period's time is added to whatever was saved, and so is an increment.
    fn credit_next_move(&mut self, player: Colour) {
        let completed = self.displays[player.index()].completed_moves;
        let increment = match self.control.bonus_after(completed) {
            Bonus::Increment(increment) => increment,
            _ => Duration::ZERO,
        };
        let credit = self
            .control
            .new_time_after(completed)
            .saturating_add(increment);
        self.displays[player.index()].last_credit = credit;
        self.add(player, credit);
    }
}
