//! Finding out whether an engine plays, and the smallest limit that it honours.

use std::time::{Duration, Instant};

use arbiter_protocol::{Request, SubjectError, Support};
use arbiter_types::{START_FEN, UciMove};

use super::discovery::Discovery;
use super::play::{LITTLE_TIME, Player, RunningSearch};
use super::running::Access;
use super::search_text::proper_move;
use crate::Launch;
use crate::process::Silence;

/// The best come first: a search to a depth gives the same move every time.
const COMMANDS: [&str; 4] = ["go depth 3", "go movetime 20", "go nodes 2000", LITTLE_TIME];

/// A search that takes longer than this has not honoured its limit, or the engine is slow.
const PROMPT: Duration = Duration::from_millis(300);

/// No piece here stands on a rank where pieces start.
const ADVANCED: &str = "8/8/1p4k1/8/3K4/6P1/8/8 w - - 0 60";

/// What has been learnt of an engine that plays.
pub(super) struct Playing {
    pub player: Player,
    pub fen_import: Support,
    /// Whether it answers for Black after a move of White's.
    pub follows_moves: bool,
}

/// How an engine plays, or else what it did when it was asked to.
pub(super) type MaybePlaying = Result<Playing, String>;

/// What came of one search.
enum Trial {
    /// The move if it is well formed, and how long it took.
    Moved(Option<UciMove>, Duration),
    /// It was still searching when the time was up.
    Late,
    /// It ignored the command, or died of it, as this says.
    Refused(String),
}

/// Tries each limit briefly, and gives an engine that is plainly searching the full time.
pub(super) fn discover_play(launch: &Launch) -> Result<MaybePlaying, SubjectError> {
    let mut discovery = Discovery::new(launch);
    let mut misspeller = None;
    let mut is_slow = false;
    let mut refusal = None;
    for command in COMMANDS {
        let mut trial = discovery.search(&Request::new(START_FEN), command, PROMPT)?;
        if !is_slow && matches!(trial, Trial::Late) && discovery.running.is_some() {
            // A first search may have had code to compile or tables to fill.
            trial = discovery.search(&Request::new(START_FEN), command, PROMPT)?;
        }
        match trial {
            Trial::Moved(Some(_), time) => return discovery.playing(command, time).map(Ok),
            // An engine may take so small a limit for none, and not search at all.
            Trial::Moved(None, time) => misspeller = misspeller.or(Some((command, time))),
            Trial::Late => is_slow = true,
            Trial::Refused(account) => refusal = refusal.or(Some(account)),
        }
    }
    match (misspeller, refusal) {
        (Some((command, time)), _) => discovery.playing(command, time).map(Ok),
        (None, Some(refusal)) if !is_slow => Ok(Err(refusal)),
        _ => discovery.play_patiently(),
    }
}

impl Discovery<'_> {
    /// Gives an engine the full time to move.
    pub(super) fn play_patiently(&mut self) -> Result<MaybePlaying, SubjectError> {
        self.reach_by(Access::default());
        let (command, patience) = (LITTLE_TIME, self.launch.hang_timeout);
        let account = match self.search(&Request::new(START_FEN), command, patience)? {
            Trial::Moved(_, time) => {
                // If its limits differ in anything, that of depth is still the best.
                let depth = self.search(&Request::new(START_FEN), COMMANDS[0], time + PROMPT)?;
                return Ok(Ok(match depth {
                    Trial::Moved(Some(_), time) => self.playing(COMMANDS[0], time)?,
                    _ => self.playing(command, time)?,
                }));
            }
            Trial::Late => format!("was still searching after {} s", patience.as_secs_f64()),
            Trial::Refused(account) => account,
        };
        Ok(Err(format!("sent `{command}`, it {account}")))
    }

    /// An engine that ignores a position answers with a move of the one that it had.
    fn playing(
        &mut self,
        command: &'static str,
        usual_time: Duration,
    ) -> Result<Playing, SubjectError> {
        let mut follows = |request: &Request, wrong_ranks: &str| {
            let trial = self.search(request, command, self.patience())?;
            let is_wrong = |best: UciMove| wrong_ranks.contains(best.from.rank().digit());
            Ok(!matches!(trial, Trial::Moved(Some(best), _) if is_wrong(best)))
        };
        let mut opened = Request::new(START_FEN);
        opened.moves.push("e2e4".into());
        Ok(Playing {
            player: Player {
                command,
                usual_time,
            },
            follows_moves: follows(&opened, "12")?,
            fen_import: match follows(&Request::new(ADVANCED), "1278")? {
                true => Support::Offered,
                false => Support::Absent,
            },
        })
    }

    fn search(
        &mut self,
        request: &Request,
        command: &str,
        time: Duration,
    ) -> Result<Trial, SubjectError> {
        let running = self.running()?;
        let mut is_idle = false;
        let mut attempt = || -> Result<Option<Trial>, Silence> {
            let mut search = RunningSearch::start(running, request, command)?;
            let start = Instant::now();
            if search.ends_within(time)? {
                is_idle = true;
                let best = search.said.best.as_deref().and_then(proper_move);
                return Ok(Some(Trial::Moved(best, start.elapsed())));
            }
            is_idle = search.stops_within(PROMPT / 3)?;
            let is_searching = is_idle
                || !search.said.variations.is_empty()
                || !search.readies_within(PROMPT / 3)?;
            Ok(is_searching.then_some(Trial::Late))
        };
        let trial = match attempt() {
            Ok(Some(trial)) => trial,
            Ok(None) => Trial::Refused(running.process.with_last_output("gave no move".to_owned())),
            Err(silence) => Trial::Refused(self.abandon(silence)?),
        };
        if !is_idle {
            self.running = None;
        }
        Ok(trial)
    }
}
