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
    /// Each option's name, and its greatest value if it has one.
    options: Vec<(String, Option<u32>)>,
}

impl Identity {
    pub fn offers(&self, option: &str) -> bool {
        self.option(option).is_some()
    }

    pub fn maximum(&self, option: &str) -> Option<u32> {
        self.option(option)?.1
    }

    fn option(&self, wanted: &str) -> Option<&(String, Option<u32>)> {
        let mut options = self.options.iter();
        options.find(|(name, _)| name.eq_ignore_ascii_case(wanted))
    }

    fn read(&mut self, line: &str) {
        let words: Vec<&str> = line.split_whitespace().collect();
        match &words[..] {
            ["id", "name", name @ ..] => {
                self.name = Some(name.join(" ").chars().take(80).collect());
            }
            ["option", "name", rest @ ..] => {
                let name = rest.split(|&word| word == "type").next().unwrap_or(rest);
                let maximum = rest.iter().skip_while(|&&word| word != "max").nth(1);
                let maximum = maximum.and_then(|word| word.parse().ok());
                self.options.push((name.join(" "), maximum));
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
}

impl RunningEngine {
    /// Starts the engine, sets those of the options that it offers, and waits until it is ready.
    pub fn start(launch: &Launch, options: &[(&str, String)]) -> Result<Self, SubjectError> {
        let mut running = Self {
            process: Process::start(launch)?,
            identity: Identity::default(),
            is_chess960: false,
        };
        // Engines load networks and build tables at this point.
        let patience = launch.start_timeout();
        if let Err(silence) = running.greet(launch.hang_timeout) {
            return Err(running.unusable(launch, "`uci` with `uciok`", silence));
        }
        for (name, value) in options {
            running.set_option(name, value);
        }
        if let Err(silence) = running.synchronise(patience) {
            return Err(running.unusable(launch, "`isready` with `readyok`", silence));
        }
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

    fn synchronise(&mut self, patience: Duration) -> Result<(), Silence> {
        self.process.send("isready\n");
        self.process.expect_answer(patience);
        while !is_ready(&self.next_line()?) {}
        Ok(())
    }

    fn set_option(&mut self, name: &str, value: &str) {
        if let Some((name, _)) = self.identity.option(name) {
            let command = format!("setoption name {name} value {value}\n");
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
