//! Auditing a whole file, on one thread or on many, in the file's order.

use std::io::{self, Read};
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicBool, Ordering};

use arbiter_notation::pgn::{Block, Entry, Reader, StrayText};
use arbiter_oracle::parallel::map_in_order;
use arbiter_winnability::Cancelled;

use super::game::Auditor;
use super::{GameReport, Options};

/// What an audit delivers for each thing in a file.
#[derive(Clone, Debug, PartialEq)]
#[allow(missing_docs)]
pub enum Item {
    Game(GameReport),
    StrayText(StrayText),
}

/// Why an audit did not reach the end of its file. A broken game is never such a reason.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum AuditError {
    /// The input failed, or a thread could not be started.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The stop flag was set.
    #[error("the audit was stopped")]
    Stopped,
}

impl From<Cancelled> for AuditError {
    fn from(_: Cancelled) -> Self {
        Self::Stopped
    }
}

/// Audits uncompressed PGN on the calling thread, and delivers each item as it is ready.
/// Setting `stop` ends the audit within milliseconds, even in the middle of a search.
///
/// # Errors
///
/// The first error from `deliver`, or an [`AuditError`] once the games before it are delivered.
pub fn run<E: From<AuditError>>(
    source: impl Read,
    options: &Options,
    stop: &AtomicBool,
    deliver: impl FnMut(Item) -> Result<(), E>,
) -> Result<(), E> {
    let mut auditor = Auditor::new(options, stop);
    let mut deliver = numbering(deliver);
    for block in Reader::new(source) {
        for entry in block.map_err(AuditError::Io)?.entries() {
            deliver(audit_entry(&mut auditor, entry, stop)?)?;
        }
    }
    Ok(())
}

/// Does what [`run`] does, with the same items in the same order, on several threads. `deliver`
/// runs on the calling thread. A few blocks of the file are held for each thread.
///
/// # Errors
///
/// As for [`run`].
pub fn run_in_parallel<E: From<AuditError>>(
    source: impl Read + Send,
    options: &Options,
    threads: NonZeroUsize,
    stop: &AtomicBool,
    deliver: impl FnMut(Item) -> Result<(), E>,
) -> Result<(), E> {
    const BLOCKS_AHEAD: usize = 8;
    if threads == NonZeroUsize::MIN {
        return run(source, options, stop, deliver);
    }
    let new_worker = || {
        let mut auditor = Auditor::new(options, stop);
        move |block: io::Result<Block>| match block {
            Ok(block) => (block.entries())
                .map(|entry| audit_entry(&mut auditor, entry, stop))
                .collect(),
            Err(failure) => vec![Err(failure.into())],
        }
    };
    let mut deliver = numbering(deliver);
    let deliver_all = |items: Vec<_>| items.into_iter().try_for_each(|item| deliver(item?));
    let blocks = Reader::new(source);
    map_in_order(blocks, threads, BLOCKS_AHEAD, new_worker, deliver_all).map_err(AuditError::Io)?
}

fn audit_entry(auditor: &mut Auditor, entry: Entry, stop: &AtomicBool) -> Result<Item, AuditError> {
    if stop.load(Ordering::Relaxed) {
        return Err(AuditError::Stopped);
    }
    Ok(match entry {
        Entry::Game(game) => Item::Game(auditor.audit(game)?),
        Entry::StrayText(text) => Item::StrayText(text),
    })
}

/// Numbers the games as they pass, since a thread cannot know how many came before its block.
fn numbering<T>(mut deliver: impl FnMut(Item) -> T) -> impl FnMut(Item) -> T {
    let mut games = 0;
    move |mut item| {
        if let Item::Game(game) = &mut item {
            games += 1;
            game.number = games;
        }
        deliver(item)
    }
}
