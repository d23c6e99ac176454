//! Asking an engine for the move that it plays.

use std::time::Duration;

use arbiter_protocol::{Failure, Go, Outcome, Reply, Request, Search, Support};

use super::running::{RunningEngine, is_ready};
use super::search_text::{self, proper_move};
use crate::process::Silence;

/// A second for each side. Some engines need the increments, even when there are none.
pub(super) const LITTLE_TIME: &str = "go wtime 1000 btime 1000 winc 0 binc 0";

/// How long a quick search may take before it is stopped, and then to obey on a crowded board.
const QUICK: Duration = Duration::from_millis(300);

/// How long an endless search runs before it is disturbed.
const PAUSE: Duration = Duration::from_millis(60);

/// With more pieces than this, the captures of even the shallowest search can take minutes.
const MOST_SPARSE_PIECES: usize = 10;

/// How an engine is made to search briefly.
#[derive(Clone, Copy, Debug)]
pub(super) struct Player {
    /// The `go` command with the smallest limit that it honours.
    pub command: &'static str,
    /// How long that took in the initial position.
    pub usual_time: Duration,
}

/// How a search ended.
pub(super) enum SearchEnd {
    /// The engine is idle again.
    Answered(Reply),
    /// It is still at work, which breaks no rule.
    Abandoned,
    /// It did not do this, which continues "it gave no ...".
    Overdue(&'static str),
}

impl SearchEnd {
    pub fn outcome(self, running: &mut RunningEngine, patience: Duration) -> Outcome {
        match self {
            Self::Answered(reply) => Outcome::Replied(reply),
            Self::Abandoned => Outcome::Replied(Reply::unsupported()),
            Self::Overdue(answer) => {
                let phrase = format!("gave no {answer} within {} s", patience.as_secs_f64());
                Outcome::Failed(Failure::Hang, running.process.with_last_output(phrase))
            }
        }
    }
}

impl Player {
    pub fn ask(
        &self,
        running: &mut RunningEngine,
        request: &Request,
        go: Go,
        patience: Duration,
    ) -> Result<SearchEnd, Silence> {
        let command = match go {
            Go::Quick => self.command,
            Go::Stop | Go::Ping => "go infinite",
            Go::LittleTime => LITTLE_TIME,
            _ => return Ok(SearchEnd::Answered(Reply::unsupported())),
        };
        let mut search = RunningSearch::start(running, request, command)?;
        let quick = QUICK.max(3 * self.usual_time);
        match go {
            Go::Quick if search.ends_within(quick)? => {}
            Go::Quick => {
                if is_crowded(&request.fen) {
                    if !search.stops_within(quick)? {
                        return Ok(SearchEnd::Abandoned);
                    }
                } else if !search.stops_within(patience)? {
                    return Ok(SearchEnd::Overdue("`bestmove`, even after `stop`,"));
                }
                // On a busy machine, it may have been stopped before it could look at a move.
                if !search.has_result() {
                    return Ok(SearchEnd::Answered(Reply::unsupported()));
                }
            }
            Go::LittleTime if search.ends_within(patience)? => {}
            Go::LittleTime => return Ok(SearchEnd::Overdue("`bestmove`, with 1 s on its clock,")),
            _ if search.ends_within(PAUSE)? => {}
            _ if !search.has_result() && search.ends_within(quick)? => {}
            Go::Ping if !search.readies_within(patience)? => {
                return Ok(SearchEnd::Overdue("`readyok` during its search"));
            }
            Go::Ping if !search.stops_within(quick)? => return Ok(SearchEnd::Abandoned),
            _ if search.stops_within(patience)? => {}
            _ => return Ok(SearchEnd::Overdue("`bestmove` after `stop`")),
        }
        let mut reply = Reply::default();
        reply.search = Some(Box::new(search.said));
        Ok(SearchEnd::Answered(reply))
    }
}

/// Moves can only take pieces away, so this errs towards crowded.
fn is_crowded(fen: &str) -> bool {
    let placement = fen.bytes().take_while(|&byte| byte != b' ');
    placement.filter(u8::is_ascii_alphabetic).count() > MOST_SPARSE_PIECES
}

/// A search that has been asked for.
pub(super) struct RunningSearch<'a> {
    running: &'a mut RunningEngine,
    pub said: Search,
    has_ended: bool,
    has_readied: bool,
}

impl<'a> RunningSearch<'a> {
    /// Starts a search that owes nothing to earlier ones, so that its result can be repeated.
    pub fn start(
        running: &'a mut RunningEngine,
        request: &Request,
        command: &str,
    ) -> Result<Self, Silence> {
        running.prepare_search(1);
        running.new_game()?;
        // As under a GUI, a game from the initial position needs no FEN.
        running.send(request, Support::Absent, command);
        Ok(Self {
            running,
            said: Search::default(),
            has_ended: false,
            has_readied: false,
        })
    }

    pub fn ends_within(&mut self, time: Duration) -> Result<bool, Silence> {
        self.listen(time, |search| search.has_ended)
    }

    pub fn stops_within(&mut self, time: Duration) -> Result<bool, Silence> {
        self.insist("stop\n", time, |search| search.has_ended)
    }

    pub fn readies_within(&mut self, time: Duration) -> Result<bool, Silence> {
        self.insist("isready\n", time, |search| search.has_readied)
    }

    fn has_result(&self) -> bool {
        let best = self.said.best.as_deref();
        !self.said.variations.is_empty() || best.and_then(proper_move).is_some()
    }

    /// Sends a command, and again when half the time has gone. On a busy machine the first may
    /// arrive together with `go`, and be lost in a way that no GUI would see.
    fn insist(
        &mut self,
        command: &str,
        time: Duration,
        is_done: fn(&Self) -> bool,
    ) -> Result<bool, Silence> {
        for _ in 0..2 {
            // An answer to one sent after the search would show nothing.
            if !self.has_ended && !is_done(self) {
                self.running.process.send(command);
            }
            self.listen(time / 2, is_done)?;
        }
        Ok(is_done(self))
    }

    fn listen(&mut self, time: Duration, is_done: fn(&Self) -> bool) -> Result<bool, Silence> {
        self.running.process.set_patience(time);
        while !is_done(self) {
            match self.running.next_line() {
                Ok(line) if is_ready(&line) => self.has_readied = true,
                Ok(_) if self.has_ended => {}
                Ok(line) => self.has_ended = search_text::read(&line, &mut self.said),
                Err(Silence::TimedOut) => return Ok(false),
                Err(silence) => return Err(silence),
            }
        }
        Ok(true)
    }
}
