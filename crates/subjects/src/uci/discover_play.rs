//! Finding out whether an engine plays, and the smallest limit that it honours.

use std::time::{Duration, Instant};

use arbiter_protocol::{Request, Search, SubjectError, Support};
use arbiter_types::START_FEN;

use super::discover::Discovery;
use super::play::{LITTLE_TIME, Player, RunningSearch};
use super::search_text::proper_move;
use crate::process::Silence;

/// The best come first: a search to a depth gives the same move every time.
const COMMANDS: [&str; 4] = ["go depth 3", "go movetime 20", "go nodes 2000", LITTLE_TIME];

/// A search that takes longer than this has not honoured its limit, or the engine is slow.
const PROMPT: Duration = Duration::from_millis(300);

/// No piece here stands on White's first two ranks.
const ADVANCED: &str = "8/1p4k1/8/8/3K4/6P1/8/8 w - - 0 60";

/// What came of one search.
enum Trial {
    Moved(Search, Duration),
    /// It was still searching when the time was up.
    Late,
    /// It ignored the command, or died of it.
    Refused,
}

impl Discovery<'_> {
    /// How the engine plays, if it does. A silent engine gets the full time only if `is_needed`.
    pub(super) fn player(&mut self, is_needed: bool) -> Result<Option<Player>, SubjectError> {
        let mut misspeller = None;
        let mut may_be_slow = is_needed;
        let prompt = COMMANDS.map(|command| (command, PROMPT));
        let slow = [COMMANDS[0], LITTLE_TIME].map(|command| (command, self.launch.hang_timeout));
        for (index, (command, time)) in prompt.into_iter().chain(slow).enumerate() {
            if index >= prompt.len() && (misspeller.is_some() || !may_be_slow) {
                break;
            }
            let mut trial = self.search(START_FEN, command, time)?;
            if index == 0 && matches!(trial, Trial::Late) && self.running.is_some() {
                // A first search may have had code to compile or tables to fill.
                trial = self.search(START_FEN, command, time)?;
            }
            match trial {
                Trial::Moved(search, usual_time) => {
                    let player = Player {
                        command,
                        usual_time,
                    };
                    // An engine may take so small a limit for none, and not search at all.
                    if search.best.as_deref().and_then(proper_move).is_some() {
                        return Ok(Some(player));
                    }
                    misspeller = misspeller.or(Some(player));
                }
                Trial::Late => may_be_slow = true,
                Trial::Refused => {}
            }
        }
        Ok(misspeller)
    }

    /// An engine that ignores a FEN answers with a move of the initial position.
    pub(super) fn plays_from_fen(&mut self, player: Player) -> Result<bool, SubjectError> {
        let trial = self.search(ADVANCED, player.command, self.launch.hang_timeout)?;
        let Trial::Moved(search, _) = trial else {
            // That is for the checker to judge.
            return Ok(true);
        };
        let best = search.best.as_deref().and_then(proper_move);
        Ok(!best.is_some_and(|best| matches!(best.from.rank().digit(), '1' | '2')))
    }

    fn search(&mut self, fen: &str, command: &str, time: Duration) -> Result<Trial, SubjectError> {
        let running = self.running()?;
        let mut is_idle = false;
        let mut attempt = || -> Result<Trial, Silence> {
            let mut search =
                RunningSearch::start(running, &Request::new(fen), Support::Absent, command)?;
            let start = Instant::now();
            if search.ends_within(time)? {
                is_idle = true;
                return Ok(Trial::Moved(search.said, start.elapsed()));
            }
            is_idle = search.stops_within(PROMPT / 3)?;
            let is_searching = is_idle
                || !search.said.variations.is_empty()
                || !search.readies_within(PROMPT / 3)?;
            Ok(if is_searching {
                Trial::Late
            } else {
                Trial::Refused
            })
        };
        let trial = match attempt() {
            Ok(trial) => trial,
            Err(silence) => running.process.account(silence).map(|_| Trial::Refused)?,
        };
        if !is_idle {
            self.running = None;
        }
        Ok(trial)
    }
}
