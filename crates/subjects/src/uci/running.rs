//! One run of a UCI engine.

use std::borrow::Cow;
use std::time::Duration;

use arbiter_protocol::{Request, SubjectError, Support};
use arbiter_types::START_FEN;

use crate::Launch;
use crate::process::{Process, Silence};

/// What an engine says of itself in answer to `uci`.
#[derive(Clone, Debug, Default)]
pub(super) struct Identity {
    pub name: Option<String>,
    options: Vec<EngineOption>,
}

#[derive(Clone, Debug)]
struct EngineOption {
    name: String,
    minimum: Option<u32>,
    maximum: Option<u32>,
    /// Its default, or what it was last set to.
    value: Option<String>,
}

impl Identity {
    pub fn offers(&self, option: &str) -> bool {
        self.option(option).is_some()
    }

    pub fn maximum(&self, option: &str) -> Option<u32> {
        self.option(option)?.maximum
    }

    fn option(&self, wanted: &str) -> Option<&EngineOption> {
        let mut options = self.options.iter();
        options.find(|option| option.name.eq_ignore_ascii_case(wanted))
    }

    fn read(&mut self, line: &str) {
        let words: Vec<&str> = line.split_whitespace().collect();
        match &words[..] {
            ["id", "name", name @ ..] => {
                self.name = Some(name.join(" ").chars().take(80).collect());
            }
            ["option", "name", rest @ ..] => {
                let name = rest.split(|&word| word == "type").next().unwrap_or(rest);
                let after = |key| rest.iter().skip_while(|&&word| word != key).nth(1);
                self.options.push(EngineOption {
                    name: name.join(" "),
                    minimum: after("min").and_then(|word| word.parse().ok()),
                    maximum: after("max").and_then(|word| word.parse().ok()),
                    value: after("default").map(|&word| word.to_owned()),
                });
            }
            _ => {}
        }
    }
}

/// An engine that has been greeted.
pub(super) struct RunningEngine {
    pub process: Process,
    pub identity: Identity,
    is_chess960: bool,
    /// How long it may take to get ready. Engines load networks and build tables at such times.
    start_timeout: Duration,
}

impl RunningEngine {
    /// Starts the engine, and waits until it is ready.
    pub fn start(launch: &Launch) -> Result<Self, SubjectError> {
        let mut running = Self {
            process: Process::start(launch)?,
            identity: Identity::default(),
            is_chess960: false,
            start_timeout: launch.start_timeout(),
        };
        if let Err(silence) = running.greet(launch.hang_timeout) {
            return Err(running.unusable(launch, "`uci` with `uciok`", silence));
        }
        if let Err(silence) = running.synchronise() {
            return Err(running.unusable(launch, "`isready` with `readyok`", silence));
        }
        running.process.take_transcript();
        Ok(running)
    }

    fn unusable(&mut self, launch: &Launch, exchange: &str, silence: Silence) -> SubjectError {
        match self.process.account(silence) {
            Ok(account) => launch.unusable(&format!("did not answer {exchange}: it {account}")),
            Err(interrupted) => interrupted,
        }
    }

    fn greet(&mut self, patience: Duration) -> Result<(), Silence> {
        self.process.send("uci\n");
        self.process.expect_answer(patience);
        loop {
            let line = String::from_utf8_lossy(self.process.next_line()?);
            match line.trim() {
                "uciok" => return Ok(()),
                line => self.identity.read(line),
            }
        }
    }

    /// Makes the engine forget its searches, and discards whatever it still had to say of them.
    pub fn new_game(&mut self) -> Result<(), Silence> {
        self.process.send("ucinewgame\n");
        self.synchronise()
    }

    pub fn synchronise(&mut self) -> Result<(), Silence> {
        self.process.send("isready\n");
        self.process.expect_answer(self.start_timeout);
        while !is_ready(&self.next_line()?) {}
        Ok(())
    }

    /// Sets the options for a search that is cheap, can be repeated, and shows this many lines.
    pub fn prepare_search(&mut self, lines: u32) {
        // The table is cleared for each search, which takes time in proportion to its size.
        if let Some(least) = self.identity.option("Hash").and_then(|hash| hash.minimum) {
            self.set_option("Hash", &least.max(1).to_string());
        }
        self.set_option("Threads", "1");
        // A move from the book is played without a search.
        self.set_option("OwnBook", "false");
        self.set_option("Ponder", "false");
        self.set_option("MultiPV", &lines.to_string());
    }

    /// Sets an option, if the engine offers it and it has another value.
    fn set_option(&mut self, name: &str, value: &str) {
        let mut options = self.identity.options.iter_mut();
        if let Some(option) = options.find(|option| option.name.eq_ignore_ascii_case(name))
            && option.value.as_deref() != Some(value)
        {
            option.value = Some(value.to_owned());
            let command = format!("setoption name {} value {value}\n", option.name);
            self.process.send(command);
        }
    }

    /// Sends the request's position, and then these commands.
    pub fn send(&mut self, request: &Request, fen_import: Support, commands: &str) {
        if request.chess960 != self.is_chess960 {
            self.is_chess960 = request.chess960;
            self.set_option("UCI_Chess960", &request.chess960.to_string());
        }
        let mut text = if fen_import == Support::Absent && request.fen == START_FEN {
            "position startpos".to_owned()
        } else {
            format!("position fen {}", request.fen)
        };
        if !request.moves.is_empty() {
            text.push_str(" moves");
        }
        for played in &request.moves {
            text.extend([" ", played]);
        }
        text.extend(["\n", commands, "\n"]);
        self.process.send(text);
    }

    /// Ends a search, and discards its results.
    pub fn stop_search(&mut self, patience: Duration) -> Result<(), Silence> {
        self.process.send("stop\n");
        self.process.expect_answer(patience);
        while !self.next_line()?.starts_with("bestmove") {}
        Ok(())
    }

    pub fn next_line(&mut self) -> Result<Cow<'_, str>, Silence> {
        self.process.next_line().map(String::from_utf8_lossy)
    }
}

/// Whether a line is the answer to `isready`. It may follow a prompt or an unfinished line.
pub(super) fn is_ready(line: &str) -> bool {
    line.ends_with("readyok")
}
