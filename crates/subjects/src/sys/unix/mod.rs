//! Process groups, pipes and exit statuses on Unix.

mod group;
mod pipes;
mod subreaper;

use std::io;
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;

pub use group::Group;
use nix::errno::Errno;
use nix::sys::signal::Signal;
pub(crate) use pipes::Pipes;
pub use subreaper::Subreaper;

/// Whether a file would not start because it is neither a binary nor a script.
pub(crate) fn is_not_a_program(error: &io::Error) -> bool {
    error.raw_os_error() == Some(Errno::ENOEXEC as i32)
}

/// How a program ended, as a phrase. With no status it is still running.
pub(crate) fn describe_exit(status: Option<ExitStatus>) -> String {
    match status.map(|status| (status.code(), status.signal())) {
        Some((Some(code), _)) => format!("exited with status {code}"),
        Some((None, Some(number))) => match Signal::try_from(number) {
            Ok(signal) => format!("was killed by {signal}"),
            Err(_) => format!("was killed by signal {number}"),
        },
        _ => "closed its standard output".to_owned(),
    }
}
