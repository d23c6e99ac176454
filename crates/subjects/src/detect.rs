//! Finding out which protocol a program speaks. Only a valid answer counts.

use std::time::{Duration, Instant};

use arbiter_protocol::{Reply, SubjectError};

use crate::lines::{greeting, is_reply};
use crate::perftree::Perftree;
use crate::process::{Process, Silence};
use crate::uci::ends_greeting;
use crate::{Launch, Protocol, xboard};

/// How long a program has to answer one greeting before it is sent the next.
const HEAD_START: Duration = Duration::from_millis(200);

/// How long it has to answer `uci` before xboard is tried too.
const UCI_HEAD_START: Duration = Duration::from_millis(600);

/// Tries each protocol in turn. UCI wins over xboard.
pub(crate) fn protocol(launch: &Launch) -> Result<Protocol, SubjectError> {
    // UCI engines ignore what they do not know, so one process usually settles it.
    let mut json = Greeted::start(launch, &greeting())?;
    if let Some(protocol) = json.listen(HEAD_START)? {
        return Ok(protocol);
    }
    if !json.process.has_read() {
        let (account, silence) = (json.account(launch)?, json.silence);
        drop(json);
        return match Perftree::new(launch.clone()).try_out(launch.hang_timeout)? {
            None => Ok(Protocol::Perftree),
            Some(other) if other == account || silence != Silence::Ended => {
                Err(launch.unusable(&format!("cannot start: it {account}")))
            }
            Some(other) => Err(launch.unusable(&format!(
                "ended without reading its input, so it was run as a perftree script, and {other}"
            ))),
        };
    }
    json.process.send("uci\n");
    if let Some(protocol) = json.listen(HEAD_START)? {
        return Ok(protocol);
    }

    // Other engines choose their protocol by the first line, or die of ours.
    let mut uci = Greeted::start(launch, b"uci\n")?;
    let start = Instant::now();
    if let Some(protocol) = listen_to_both(&mut json, &mut uci, UCI_HEAD_START)? {
        return Ok(protocol);
    }
    let speaks_xboard = !uci.has_begun_uci && xboard::answers(launch)?;
    let time_left = match speaks_xboard {
        true => Duration::ZERO,
        false => launch.hang_timeout.saturating_sub(start.elapsed()),
    };
    match listen_to_both(&mut json, &mut uci, time_left)? {
        Some(protocol) => return Ok(protocol),
        None if speaks_xboard => return Ok(Protocol::Xboard),
        None => {}
    }
    let cause = likeliest_cause(launch, json, uci)?;
    match Perftree::new(launch.clone()).try_out(launch.hang_timeout)? {
        None => Ok(Protocol::Perftree),
        Some(_) => Err(launch.unusable(&cause)),
    }
}

fn listen_to_both(
    json: &mut Greeted,
    uci: &mut Greeted,
    time: Duration,
) -> Result<Option<Protocol>, SubjectError> {
    let start = Instant::now();
    loop {
        for greeted in [&mut *json, &mut *uci] {
            if let Some(protocol) = greeted.listen(Duration::ZERO)? {
                return Ok(Some(protocol));
            }
        }
        if start.elapsed() >= time || !(json.may_answer() || uci.may_answer()) {
            return Ok(None);
        }
    }
}

fn likeliest_cause(
    launch: &Launch,
    mut json: Greeted,
    mut uci: Greeted,
) -> Result<String, SubjectError> {
    Ok(if let Some(flaw) = &json.flaw {
        let phrase = format!("answered a JSON request with no valid reply ({flaw})");
        let account = json.process.with_last_output(phrase);
        format!("{account}\nA reply is one line, such as {{\"legal\":[\"e2e4\"]}}.")
    } else if uci.has_begun_uci {
        format!(
            "began to answer `uci` but never said `uciok`: it {}\n\
             It must print `uciok` and flush its output.",
            uci.account(launch)?
        )
    } else if json.silence == Silence::Ended && uci.silence == Silence::Ended {
        format!(
            "read a JSON request and `uci`, and then {}\n\
             If it is an adapter, --protocol lines reports that as a crash.",
            json.account(launch)?
        )
    } else {
        format!(
            "answered neither a JSON request, `uci` nor `xboard`: it {}\n\
             A program must flush its output after each answer, and an engine may need an \
             argument such as --uci. If it is only slow, raise --hang-timeout.",
            uci.account(launch)?
        )
    })
}

/// A process that has been sent a greeting, and what has been heard from it.
struct Greeted {
    process: Process,
    silence: Silence,
    has_begun_uci: bool,
    /// What was wrong with a line that was meant as a reply.
    flaw: Option<String>,
}

impl Greeted {
    fn start(launch: &Launch, greeting: &[u8]) -> Result<Self, SubjectError> {
        let mut process = Process::start(launch)?;
        process.send(greeting);
        Ok(Self {
            process,
            silence: Silence::TimedOut,
            has_begun_uci: false,
            flaw: None,
        })
    }

    fn may_answer(&self) -> bool {
        self.silence == Silence::TimedOut
    }

    fn listen(&mut self, time: Duration) -> Result<Option<Protocol>, SubjectError> {
        self.process.set_patience(time);
        let request = greeting();
        self.silence = loop {
            let line = match self.process.next_line() {
                Ok(line) => line,
                Err(Silence::Stopped) => {
                    return self.process.account(Silence::Stopped).map(|_| None);
                }
                Err(silence) => break silence,
            };
            let text = String::from_utf8_lossy(line);
            if ends_greeting(&text) {
                return Ok(Some(Protocol::Uci));
            }
            self.has_begun_uci |= text.starts_with("id name");
            // Some engines repeat what they do not know.
            if is_reply(line) && !line.starts_with(request.trim_ascii_end()) {
                self.flaw = Some(match serde_json::from_str::<Reply>(&text) {
                    Ok(reply) if is_answer(&reply) => return Ok(Some(Protocol::Lines)),
                    Ok(_) => "it has no `legal`".to_owned(),
                    Err(error) => error.to_string(),
                });
            }
        };
        Ok(None)
    }

    fn account(&mut self, launch: &Launch) -> Result<String, SubjectError> {
        self.process.set_patience(launch.hang_timeout);
        self.process.account(self.silence)
    }
}

fn is_answer(reply: &Reply) -> bool {
    reply.legal.is_some() || reply.error.is_some() || reply.unsupported
}
