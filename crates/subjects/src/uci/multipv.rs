//! Reading an engine's moves from a search that gives each of them a line.

use std::collections::BTreeSet;
use std::time::Duration;

use arbiter_protocol::{MoveText, Reply, Request, Support};

use super::running::{Identity, RunningEngine};
use super::search_text::proper_move;
use crate::process::Silence;

/// With fewer lines than this, many ordinary positions would not fit.
const LEAST_LINES: u32 = 64;

/// More than any position has moves.
const MOST_LINES: u32 = 256;

/// An engine with no perft, but with a `MultiPV` option that goes high enough.
#[derive(Clone, Debug)]
pub(super) struct MultiPv {
    lines: u32,
}

impl MultiPv {
    pub fn offered_by(identity: &Identity) -> Option<Self> {
        let lines = identity.maximum("MultiPV")?.min(MOST_LINES);
        (lines >= LEAST_LINES).then_some(Self { lines })
    }

    /// The first moves of all lines. Lines are printed again and again, so a move that the
    /// engine generates twice cannot be seen.
    pub fn ask(
        &self,
        running: &mut RunningEngine,
        request: &Request,
        fen_import: Support,
        patience: Duration,
    ) -> Result<Reply, Silence> {
        running.prepare_search(self.lines);
        running.synchronise()?;
        running.process.expect_answer(patience);
        running.send(request, fen_import, "go depth 1");
        let mut moves = BTreeSet::<MoveText>::new();
        loop {
            let line = running.next_line()?;
            let mut words = line.split_whitespace();
            match words.next() {
                Some("info") => {
                    let mut rest = words.take_while(|&word| word != "string");
                    rest.find(|&word| word == "pv");
                    moves.extend(rest.next().filter(is_move).map(MoveText::from));
                }
                Some("bestmove") => {
                    // With only one move to make, an engine may not search at all.
                    moves.extend(words.next().filter(is_move).map(MoveText::from));
                    break;
                }
                _ => {}
            }
        }
        let may_be_cut_short = moves.len() >= self.lines as usize;
        Ok(if may_be_cut_short {
            Reply::unsupported()
        } else {
            Reply::with_legal(moves)
        })
    }
}

fn is_move(word: &&str) -> bool {
    proper_move(word).is_some()
}
