//! Finding out how an engine shows its moves, by trying each way on known positions.
//!
//! The engine may be wrong even about these, so its answers need only have the right shape.

use std::time::{Duration, Instant};

use arbiter_protocol::{Request, SubjectError, Support};
use arbiter_types::START_FEN;

use super::engine::{Engine, Method};
use super::multipv::{LEAST_LINES, MultiPv};
use super::perft::{End, Label, PerftDialect, TotalLine, commands};
use super::running::{Identity, RunningEngine, is_ready};
use crate::Launch;
use crate::perft_text::{Counts, MoveLine, numbers};
use crate::process::Silence;

const COMMANDS: [&str; 5] = ["go perft", "divide", "perft", "perft divide", "splitperft"];

/// The depth of the first try, whose count is unlikely to be taken for a time or a depth.
const DEPTH: u32 = 3;

/// The initial position's perft at that depth.
const START_NODES: u64 = 8902;

/// Fewer lines than this are not a list of the initial position's 20 moves.
const LEAST_LISTED: usize = 4;

/// More lines than this are not one either.
const MOST_LINES: usize = 1000;

const CHECKMATE: &str = "R3k3/8/4K3/8/8/8/8/8 b - - 1 60";
const FEW_MOVES: &str = "7k/p7/8/8/8/8/P7/7K w - - 0 60";

/// How long after `readyok` output may still start. `go` often works on another thread, whereas
/// other commands seldom do.
fn grace(command: &str) -> Duration {
    Duration::from_millis(if command == COMMANDS[0] { 1500 } else { 150 })
}

/// Finds the way that tells most: a divide, then a bare total, then a search.
pub(crate) fn discover(launch: &Launch) -> Result<Engine, SubjectError> {
    let mut discovery = Discovery {
        launch,
        running: None,
    };
    let identity = discovery.running()?.identity.clone();
    let mut best = None;
    for command in COMMANDS {
        let Some(dialect) = discovery.try_perft(command)? else {
            continue;
        };
        if dialect.listing.is_some() {
            best = Some(dialect);
            break;
        }
        best = best.or(Some(dialect));
    }
    let player = discovery.player(best.is_none())?;
    let (method, fen_import) = match (best, player) {
        (Some(dialect), _) => {
            let fen_import = discovery.try_fen_import(&dialect)?;
            (Some(Method::Perft(dialect)), fen_import)
        }
        (None, Some(player)) => {
            let method = try_multipv(launch, &identity)?.map(Method::MultiPv);
            match discovery.plays_from_fen(player)? {
                true => (method, Support::Offered),
                false => (method, Support::Absent),
            }
        }
        (None, None) => return Err(reveals_nothing(launch, &identity)),
    };
    Ok(Engine {
        identity,
        method,
        player,
        fen_import,
    })
}

pub(super) struct Discovery<'a> {
    pub launch: &'a Launch,
    /// An engine that is known to be idle.
    pub running: Option<RunningEngine>,
}

impl Discovery<'_> {
    pub fn running(&mut self) -> Result<&mut RunningEngine, SubjectError> {
        let running = match self.running.take() {
            Some(running) => running,
            None => RunningEngine::start(self.launch)?,
        };
        Ok(self.running.insert(running))
    }

    /// What a command prints. Reading ends at `readyok` if the lines are complete by then, and
    /// otherwise when they are, or the engine falls quiet. A search or a crash gives nothing.
    fn transcript(
        &mut self,
        fen: &str,
        command: &str,
        depth: u32,
        is_complete: impl Fn(&[String]) -> bool,
    ) -> Result<Vec<String>, SubjectError> {
        let patience = self.launch.hang_timeout;
        let running = self.running()?;
        let request = Request::new(fen);
        running.send(&request, Support::Unknown, &commands(command, depth));
        running.process.expect_answer(patience);
        let start = Instant::now();
        let mut lines = Vec::new();
        let mut has_readied = false;
        loop {
            match running.next_line() {
                Ok(line) if is_search(&line) => break,
                Ok(_) if lines.len() > MOST_LINES || start.elapsed() > patience => break,
                Ok(line) => {
                    has_readied |= is_ready(&line);
                    lines.push(line.into_owned());
                }
                Err(Silence::TimedOut) if has_readied => {
                    // It may be searching in silence.
                    self.running = None;
                    return Ok(lines);
                }
                Err(Silence::Stopped) => running.process.account(Silence::Stopped).map(drop)?,
                Err(_) => break,
            }
            if has_readied && is_complete(&lines) {
                return Ok(lines);
            } else if has_readied {
                let is_counting = listing(&lines).is_some();
                let grace = grace(if is_counting { COMMANDS[0] } else { command });
                running.process.set_patience(grace);
            }
        }
        self.running = None;
        Ok(Vec::new())
    }

    fn try_perft(&mut self, command: &'static str) -> Result<Option<PerftDialect>, SubjectError> {
        let has_total = |lines: &[String]| exact_total(lines).is_some();
        let lines = self.transcript(START_FEN, command, DEPTH, has_total)?;
        let mut dialect = PerftDialect {
            command,
            listing: listing(&lines).map(|(label, _)| label),
            least_depth: 1,
            total: exact_total(&lines),
            end: End::Ready,
        };
        if dialect.listing.is_none() && dialect.total.is_none() {
            dialect.total = rough_total(&lines);
            if dialect.total.is_none() {
                return Ok(None);
            }
        }

        let shallow = self.counts(&dialect, START_FEN)?;
        match (shallow.moves, shallow.total) {
            (Some(moves), _) if moves.is_empty() => dialect.least_depth = 2,
            (Some(_), None) => dialect.total = None,
            // What looked like a total does not follow the depth.
            (None, None | Some(0 | 256..)) => return Ok(None),
            _ => {}
        }
        if dialect.total.is_some() && self.counts(&dialect, CHECKMATE)?.total.is_some() {
            dialect.end = End::ReadyAndTotal;
        } else if lines
            .iter()
            .skip_while(|line| !is_ready(line))
            .any(|line| MoveLine::read(line).is_some())
        {
            // Nothing would show where its answers end, and half of one is a false accusation.
            return Ok(None);
        }
        Ok(Some(dialect))
    }

    fn counts(&mut self, dialect: &PerftDialect, fen: &str) -> Result<Counts, SubjectError> {
        let read = |lines: &[String]| {
            let mut counts = dialect.no_counts();
            lines
                .iter()
                .for_each(|line| dialect.read(line, &mut counts));
            counts
        };
        let is_complete = |lines: &[String]| dialect.total.is_none() || read(lines).total.is_some();
        let lines = self.transcript(fen, dialect.command, dialect.least_depth, is_complete)?;
        Ok(read(&lines))
    }

    /// An engine that ignores a FEN gives the same answer for two that differ.
    fn try_fen_import(&mut self, dialect: &PerftDialect) -> Result<Support, SubjectError> {
        let start = self.counts(dialect, START_FEN)?;
        let other = self.counts(dialect, FEW_MOVES)?;
        Ok(
            if start.moves == other.moves && start.total == other.total {
                Support::Absent
            } else {
                Support::Offered
            },
        )
    }
}

fn is_search(line: &str) -> bool {
    let has_result = line.contains(" score ") || line.contains(" pv ");
    line.starts_with("bestmove") || (line.starts_with("info") && has_result)
}

/// The commonest label before a move, and the sum of the counts that have it.
fn listing(lines: &[String]) -> Option<(Label, u64)> {
    let entries: Vec<MoveLine> = lines.iter().filter_map(|l| MoveLine::read(l)).collect();
    let with_label = |label: Label| {
        entries
            .iter()
            .filter(move |entry| label.matches(entry.lead))
    };
    let labels = entries.iter().map(|entry| Label::of(entry.lead));
    let label = labels.max_by_key(|label| with_label(label.clone()).count())?;
    let counts: Vec<u64> = with_label(label.clone()).map(|entry| entry.count).collect();
    let sum = counts.iter().copied().fold(0, u64::saturating_add);
    (counts.len() >= LEAST_LISTED).then_some((label, sum))
}

/// The first number that is the right total, or the sum of the listed counts.
fn exact_total(lines: &[String]) -> Option<TotalLine> {
    let sum = listing(lines).map(|(_, sum)| sum);
    find_total(lines, |_, value| value == START_NODES || Some(value) == sum)
}

/// For an engine that lists nothing and miscounts: the first number of about the right size.
fn rough_total(lines: &[String]) -> Option<TotalLine> {
    find_total(lines, |lead, value| {
        let lead = lead
            .trim_end_matches(|c: char| !c.is_alphabetic())
            .to_lowercase();
        let is_progress = lead.starts_with("info depth");
        let is_timing = ["time", "nps", "sec", "second", "/s"].map(|word| lead.ends_with(word));
        (START_NODES / 16..START_NODES * 16).contains(&value)
            && !is_progress
            && !is_timing.contains(&true)
    })
}

fn find_total(lines: &[String], is_total: impl Fn(&str, u64) -> bool) -> Option<TotalLine> {
    let mut others = lines.iter().filter(|line| MoveLine::read(line).is_none());
    others.find_map(|line| {
        let (index, number) = numbers(line).enumerate().find(|(_, number)| {
            (number.value).is_some_and(|value| is_total(&line[..number.start], value))
        })?;
        Some(TotalLine::like(line, index, number))
    })
}

fn try_multipv(launch: &Launch, identity: &Identity) -> Result<Option<MultiPv>, SubjectError> {
    let Some(search) = MultiPv::offered_by(identity) else {
        return Ok(None);
    };
    let mut running = RunningEngine::start(launch)?;
    let request = Request::new(START_FEN);
    match search.ask(
        &mut running,
        &request,
        Support::Unknown,
        launch.hang_timeout,
    ) {
        // An engine that shows only its better moves is not showing its move generator.
        Ok(reply) => Ok((reply.legal.is_some_and(|moves| moves.len() >= 20)).then_some(search)),
        Err(silence) => running.process.account(silence).map(|_| None),
    }
}

fn reveals_nothing(launch: &Launch, identity: &Identity) -> SubjectError {
    let search = match identity.maximum("MultiPV") {
        None => "it has no MultiPV option".to_owned(),
        Some(most @ ..LEAST_LINES) => {
            format!("its MultiPV option stops at {most}, and at least {LEAST_LINES} are needed")
        }
        Some(_) => "a MultiPV search does not show every move".to_owned(),
    };
    launch.unusable(&format!(
        "speaks UCI but does not reveal its moves: it answers none of `go perft N`, `perft N` and \
         `divide N`, and {search}.\n\
         Add `go perft N` to the engine. It should print each legal move with the number of \
         positions N - 1 plies after it, as in `e2e4: 20`, and then `Nodes searched: 400`.\n\
         Or write an adapter for the lines protocol."
    ))
}
