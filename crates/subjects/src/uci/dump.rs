//! The FEN in an engine's picture of its board, such as Stockfish prints for `d`.
//!
//! No standard says what that shows, so only what is right in a few plain cases is compared.

use arbiter_protocol::{Request, SubjectError, Support};

use super::commands;
use super::discovery::Discovery;
use super::running::{RunningEngine, is_ready};
use crate::process::Silence;

const COMMANDS: [&str; 4] = ["d", "print", "board", "fen"];

const WHITE: &str = "r3k2r/8/8/8/1p6/8/P7/R3K2R w KQkq - 7 23";
const BLACK: &str = "r3k2r/8/8/8/1p6/8/P7/R3K2R b Qk - 60 140";

/// A FEN, some moves, and the fields that must then be shown for them to be trusted.
const CASES: [(&str, &str, &str); 5] = [
    (WHITE, "", WHITE),
    (BLACK, "", BLACK),
    (WHITE, "a1b1", "r3k2r/8/8/8/1p6/8/P7/1R2K2R b Kkq - 8 23"),
    (BLACK, "e8d8", "r2k3r/8/8/8/1p6/8/P7/R3K2R w Q - 61 141"),
    (WHITE, "a2a4", "r3k2r/8/8/8/Pp6/8/8/R3K2R b KQkq a3"),
];

/// A FEN needs this many fields. The two counters may follow.
const LEAST_FIELDS: usize = 4;

/// A command that prints a FEN.
#[derive(Clone, Copy, Debug)]
pub(super) struct BoardDump {
    pub command: &'static str,
    /// How many of the FEN's fields follow the position.
    fields: usize,
}

impl BoardDump {
    /// Finds a command whose FEN follows the position, if there is one.
    pub fn discover(discovery: &mut Discovery<'_>) -> Result<Option<Self>, SubjectError> {
        for command in COMMANDS {
            let mut dump = Self { command, fields: 6 };
            for case in CASES {
                if dump.fields >= LEAST_FIELDS {
                    dump.fields = dump.right_fields(discovery, case)?;
                }
            }
            if dump.fields >= LEAST_FIELDS {
                return Ok(Some(dump));
            }
        }
        Ok(None)
    }

    fn right_fields(
        self,
        discovery: &mut Discovery<'_>,
        (fen, played, right): (&str, &str, &str),
    ) -> Result<usize, SubjectError> {
        let mut request = Request::new(fen);
        request
            .moves
            .extend(played.split_whitespace().map(Into::into));
        let patience = discovery.patience();
        let running = discovery.running()?;
        let position = commands::position(&request, Support::Offered);
        running.process.send(position + &self.lines());
        running.process.expect_answer(patience);
        let shown = match self.read(running, &request) {
            Ok(shown) => shown.unwrap_or_default(),
            Err(silence) => return discovery.abandon(silence).map(|_| 0),
        };
        let mut shown = shown.split(' ');
        let first_wrong = right
            .split(' ')
            .position(|field| shown.next() != Some(field));
        Ok(first_wrong.unwrap_or(self.fields))
    }

    /// What to send after the position.
    pub fn lines(self) -> String {
        format!("{}\nisready\n", self.command)
    }

    /// Reads the answer to [`Self::lines`].
    pub fn read(
        self,
        running: &mut RunningEngine,
        request: &Request,
    ) -> Result<Option<String>, Silence> {
        let mut fen = None;
        loop {
            let line = running.next_line()?;
            fen = fen.or_else(|| self.fen_in(&line, request));
            if is_ready(&line) {
                return Ok(fen);
            }
        }
    }

    fn fen_in(self, line: &str, request: &Request) -> Option<String> {
        let words = line.split([' ', '\t', '"', '\'', ',', ':', '=']);
        let words = words.filter(|word| !word.is_empty());
        let words = words.skip_while(|word| word.matches('/').count() != 7);
        let fields: Vec<&str> = words.take(self.fields).collect();
        let castling = fields.get(2)?;
        // Such an engine may well know which rook it means.
        let is_ambiguous = request.chess960 && castling.contains(['K', 'Q', 'k', 'q']);
        (!is_ambiguous).then(|| fields.join(" "))
    }
}
