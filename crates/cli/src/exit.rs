//! The exit status, which means the same for every command.

use std::io::{self, Write};
use std::process::ExitCode;

/// How a command that could run has ended. One that could not returns an error instead.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    AllIsWell,
    /// The subject or the input breaks the rules.
    RulesBroken,
}

impl Outcome {
    pub fn broken_if(is_broken: bool) -> Self {
        if is_broken {
            Self::RulesBroken
        } else {
            Self::AllIsWell
        }
    }
}

/// Prints the error, if there is one, and gives the status.
pub fn status(result: anyhow::Result<Outcome>) -> ExitCode {
    match result {
        Ok(Outcome::AllIsWell) => ExitCode::SUCCESS,
        Ok(Outcome::RulesBroken) => ExitCode::from(1),
        Err(error) => {
            // A reader such as `head` that has seen enough needs no complaint.
            if !is_broken_pipe(&error) {
                let _ = writeln!(io::stderr(), "error: {error:#}");
            }
            ExitCode::from(2)
        }
    }
}

fn is_broken_pipe(error: &anyhow::Error) -> bool {
    let kind = match error.downcast_ref::<serde_json::Error>() {
        Some(error) => error.io_error_kind(),
        None => error.downcast_ref::<io::Error>().map(io::Error::kind),
    };
    kind == Some(io::ErrorKind::BrokenPipe)
}
