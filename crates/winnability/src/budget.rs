//! Counting nodes, and stopping.

use std::sync::atomic::{AtomicBool, Ordering};

/// Why a search stopped without an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SearchStop {
    OutOfNodes,
    Cancelled,
}

/// The nodes that one question has spent, and may spend.
#[derive(Debug)]
pub(crate) struct NodeBudget<'a> {
    spent: u64,
    limit: u64,
    cancel: &'a AtomicBool,
}

impl<'a> NodeBudget<'a> {
    pub fn new(limit: u64, cancel: &'a AtomicBool) -> Self {
        Self {
            spent: 0,
            limit,
            cancel,
        }
    }

    pub fn spent(&self) -> u64 {
        self.spent
    }

    /// Pays for some work, or says why the search must stop instead.
    #[inline]
    pub fn spend(&mut self, nodes: u64) -> Result<(), SearchStop> {
        if self.cancel.load(Ordering::Relaxed) {
            return Err(SearchStop::Cancelled);
        }
        if nodes > self.limit - self.spent {
            self.spent = self.limit;
            return Err(SearchStop::OutOfNodes);
        }
        self.spent += nodes;
        Ok(())
    }
}
