//! Finding out which protocol a program speaks.

use std::fmt::Write;
use std::time::Duration;

use arbiter_protocol::SubjectError;

use crate::Launch;
use crate::Protocol;
use crate::lines::{greeting, is_reply};
use crate::perftree::Perftree;
use crate::process::{Process, Silence};

/// How long a program has to answer a request before it is also sent `uci`.
const HEAD_START: Duration = Duration::from_millis(200);

const ADVICE: &str = "An adapter must flush its output after each reply. If the subject is only \
                      slow, raise --hang-timeout.";

/// Tries each protocol in turn.
pub(crate) fn protocol(launch: &Launch) -> Result<Protocol, SubjectError> {
    // UCI engines ignore what they do not know, so one process usually settles it.
    let mut process = Process::start(launch)?;
    process.send(greeting());
    process.expect_answer(HEAD_START);
    let mut heard = listen(&mut process);
    if heard == Err(Silence::TimedOut) && process.has_read() {
        process.send("uci\n");
        process.set_patience(launch.hang_timeout);
        heard = listen(&mut process);
    }
    let mut attempts = match heard {
        Ok(protocol) => return Ok(protocol),
        Err(silence) => vec![("Sent a JSON request", process.account(silence)?)],
    };
    let reads_input = process.has_read();
    drop(process);

    if reads_input {
        let mut process = Process::start(launch)?;
        process.send("uci\n");
        match listen(&mut process) {
            Ok(protocol) => return Ok(protocol),
            Err(silence) => attempts.push(("Sent `uci`", process.account(silence)?)),
        }
        drop(process);
        if crate::xboard::answers(launch)? {
            return Ok(Protocol::Xboard);
        }
    }

    match Perftree::new(launch.clone()).try_out(launch.hang_timeout)? {
        None => return Ok(Protocol::Perftree),
        Some(account) => attempts.push(("Run as a perftree script", account)),
    }
    Err(launch.unusable(&explain(&attempts, heard)))
}

fn listen(process: &mut Process) -> Result<Protocol, Silence> {
    loop {
        match process.next_line()? {
            line if is_reply(line) => return Ok(Protocol::Lines),
            line if line.trim_ascii() == b"uciok" => return Ok(Protocol::Uci),
            _ => {}
        }
    }
}

fn explain(attempts: &[(&str, String)], first: Result<Protocol, Silence>) -> String {
    let first_account = &attempts[0].1;
    if attempts.iter().all(|(_, account)| account == first_account) {
        return format!("cannot start: it {first_account}");
    }
    let mut text = "answered in none of the protocols.".to_owned();
    for (attempt, account) in attempts {
        let _ = write!(text, "\n{attempt}, it {}", account.replace('\n', "\n  "));
    }
    if first == Err(Silence::TimedOut) {
        let _ = write!(text, "\n{ADVICE}");
    }
    text
}
