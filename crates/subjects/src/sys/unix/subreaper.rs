//! Catching the processes that slip out of a subject's group.

use nix::sys::signal::{Signal, kill};
use nix::sys::wait::waitpid;
use nix::unistd::Pid;

use super::group::family;

/// While this lives, a descendant whose parent ends becomes a child of this process, and so
/// cannot get away by turning into a daemon. Dropping it kills **every** descendant, so it is for
/// a program whose only children are subjects. It does nothing except on Linux.
#[derive(Debug)]
#[non_exhaustive]
pub struct Subreaper;

impl Subreaper {
    /// Starts adopting.
    pub fn open() -> Self {
        // If the system refuses, process groups still catch all that is not trying to escape.
        #[cfg(target_os = "linux")]
        let _ = nix::sys::prctl::set_child_subreaper(true);
        Self
    }
}

impl Drop for Subreaper {
    fn drop(&mut self) {
        // Parents come before their children, which are ours by the time that they are awaited.
        for &descendant in &family(Pid::this())[1..] {
            if kill(descendant, Signal::SIGKILL).is_ok() {
                let _ = waitpid(descendant, None);
            }
        }
    }
}
