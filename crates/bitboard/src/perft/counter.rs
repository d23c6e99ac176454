//! Deep counts: threads, the table, progress and cancellation.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::mpsc;
use std::{io, thread};

use arbiter_types::{Move, Rules};

use super::kernel::Kernel;
use super::plan::{self, Task};
use super::table::Table;
use super::walk::{Halt, Walker};
use super::{MAX_DEPTH, Options};
use crate::Position;

/// About a third of a millisecond's work, which repays starting a thread.
const LEAVES_PER_THREAD: f64 = 1e6;
/// Below this, clearing the table's pages costs more than its hits save.
const MIN_LEAVES_FOR_TABLE: f64 = 2e7;
/// An entry serves the several hundred leaves below a position two plies from the end.
const LEAVES_PER_TABLE_BYTE: f64 = 32.0;
/// Tasks are cut to about this size, within the limits below.
const LEAVES_PER_TASK: f64 = 1e7;
const MIN_TASKS_PER_THREAD: usize = 16;
const MAX_TASKS_FOR_PROGRESS: usize = 4096;

/// News of a count that is under way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// One first move has been counted in full. Each is reported once, in no promised order.
    RootMove {
        /// The move.
        legal: Move,
        /// The count below it.
        nodes: u128,
    },
    /// Another part of the tree is done. The parts are only roughly equal.
    Progress {
        /// How many parts are done.
        done: u64,
        /// How many there are.
        total: u64,
    },
}

/// Why a count has no result.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum PerftError {
    /// The caller's flag was set.
    #[error("the count was cancelled")]
    Cancelled,
    /// The depth is above [`MAX_DEPTH`].
    #[error("the depth is above the limit of {MAX_DEPTH}")]
    TooDeep,
    /// The total needs more than 128 bits.
    #[error("the count does not fit in 128 bits")]
    Overflow,
    /// The system refused the memory for the table.
    #[error("cannot allocate {0} MB for the table")]
    Table(usize, #[source] io::Error),
    /// The system refused to start any thread.
    #[error("cannot start a thread")]
    Thread(#[source] io::Error),
}

impl From<Halt> for PerftError {
    fn from(halt: Halt) -> Self {
        match halt {
            Halt::Cancelled => Self::Cancelled,
            Halt::Overflow => Self::Overflow,
        }
    }
}

/// Counts with the given [`Options`]. It holds no thread or memory between counts.
///
/// ```
/// use std::sync::atomic::AtomicBool;
///
/// use arbiter_bitboard::Position;
/// use arbiter_bitboard::perft::{Counter, Options};
/// use arbiter_types::{Rules, Setup};
///
/// let start = Position::from_setup(&Setup::standard())?;
/// let counter = Counter::new(Options::default().threads(2).hash_megabytes(64));
/// let divide = counter.divide(&start, 5, &AtomicBool::new(false), |_event| {})?;
/// assert_eq!(divide.iter().map(|(_, nodes)| nodes).sum::<u128>(), 4_865_609);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Counter {
    options: Options,
}

impl Counter {
    /// A counter with these settings.
    pub fn new(options: Options) -> Self {
        Self { options }
    }

    /// The count below each legal move, in no promised order. Their sum fits in a `u128`. At
    /// depth 0 there are none.
    ///
    /// `on_event` runs on the calling thread. Every counting thread reads `cancel` at least once
    /// for each position three plies from the end, so it stops within about a millisecond.
    ///
    /// # Errors
    ///
    /// See [`PerftError`].
    pub fn divide(
        &self,
        position: &Position,
        depth: u32,
        cancel: &AtomicBool,
        mut on_event: impl FnMut(Event),
    ) -> Result<Vec<(Move, u128)>, PerftError> {
        self.run(position, depth, cancel, &mut on_event)
    }

    /// Not generic, so that it is compiled once, with this crate's settings.
    fn run(
        &self,
        position: &Position,
        depth: u32,
        cancel: &AtomicBool,
        on_event: &mut dyn FnMut(Event),
    ) -> Result<Vec<(Move, u128)>, PerftError> {
        match depth {
            0 => return Ok(Vec::new()),
            1..=MAX_DEPTH => {}
            _ => return Err(PerftError::TooDeep),
        }
        // This decides only how much machinery the count deserves, never a result.
        let leaves = match depth {
            ..4 => 0.0,
            4..6 => plan::estimate(position, depth, 2),
            _ => plan::estimate(position, depth, 16),
        };
        let table = self.table_for(depth, leaves)?;
        let threads = self
            .options
            .threads
            .min((leaves / LEAVES_PER_THREAD) as usize);
        let wanted_tasks = ((leaves / LEAVES_PER_TASK) as usize)
            .min(MAX_TASKS_FOR_PROGRESS)
            .max(threads.saturating_mul(MIN_TASKS_PER_THREAD));

        let moves = position.move_list();
        let tasks = moves.iter().enumerate().map(|(root_move, &legal)| Task {
            root_move,
            position: position.after(legal),
        });
        let (tasks, depth) = plan::split(tasks.collect(), depth - 1, wanted_tasks);
        let mut totals = RootTotals::new(&moves, &tasks, on_event);
        let work = TaskQueue {
            kernel: Kernel::new(self.options.instructions, self.options.method),
            table: table.as_ref(),
            tasks: &tasks,
            depth,
            next_task: AtomicUsize::new(0),
            cancel,
            abandoned: AtomicBool::new(false),
        };
        if threads > 1 {
            work.share(threads, &mut totals)?;
        } else {
            for (root_move, count) in work.results() {
                totals.add(root_move, count?)?;
            }
        }
        Ok(totals.divide)
    }

    /// Each count has a fresh table, so that no earlier one's entries crowd it.
    fn table_for(&self, depth: u32, leaves: f64) -> Result<Option<Table>, PerftError> {
        // Lines first meet after three plies, and the table serves positions with two more to go.
        if self.options.hash_megabytes == 0 || depth < 5 || leaves < MIN_LEAVES_FOR_TABLE {
            return Ok(None);
        }
        let limit = self.options.hash_megabytes.saturating_mul(1 << 20);
        let bytes = limit.min((leaves / LEAVES_PER_TABLE_BYTE) as usize);
        let table = Table::new(bytes).map_err(|error| PerftError::Table(bytes >> 20, error))?;
        Ok(Some(table))
    }
}

/// The tasks of one count, which threads take in order.
struct TaskQueue<'a> {
    kernel: Kernel,
    table: Option<&'a Table>,
    tasks: &'a [Task],
    depth: u32,
    next_task: AtomicUsize,
    cancel: &'a AtomicBool,
    abandoned: AtomicBool,
}

impl TaskQueue<'_> {
    /// Takes and counts tasks until none is left, giving each one's root move and count. The caller
    /// stops at the first halt.
    fn results(&self) -> impl Iterator<Item = (usize, Result<u128, Halt>)> {
        let mut walker = Walker::new(self.kernel, self.table, [self.cancel, &self.abandoned]);
        std::iter::from_fn(move || {
            let task = self
                .tasks
                .get(self.next_task.fetch_add(1, Ordering::Relaxed))?;
            Some((task.root_move, walker.count(&task.position, self.depth)))
        })
    }

    fn share(&self, threads: usize, totals: &mut RootTotals<'_>) -> Result<(), PerftError> {
        let (sender, receiver) = mpsc::channel();
        thread::scope(|scope| {
            for started in 0..threads {
                let sender = sender.clone();
                let spawned = thread::Builder::new().spawn_scoped(scope, move || {
                    for (root_move, count) in self.results() {
                        if sender.send((root_move, count)).is_err() || count.is_err() {
                            break;
                        }
                    }
                });
                match spawned {
                    Ok(_) => {}
                    Err(error) if started == 0 => return Err(PerftError::Thread(error)),
                    // The threads that did start will take all the tasks.
                    Err(_) => break,
                }
            }
            drop(sender);
            let outcome = (receiver.into_iter())
                .try_for_each(|(root_move, count)| totals.add(root_move, count?));
            self.abandoned.store(true, Ordering::Relaxed);
            Ok(outcome?)
        })
    }
}

/// Adds up the tasks' counts by root move, and reports as it goes.
struct RootTotals<'a> {
    divide: Vec<(Move, u128)>,
    tasks_left: Vec<usize>,
    nodes: u128,
    done: u64,
    total: u64,
    on_event: &'a mut dyn FnMut(Event),
}

impl<'a> RootTotals<'a> {
    fn new(moves: &[Move], tasks: &[Task], on_event: &'a mut dyn FnMut(Event)) -> Self {
        let mut tasks_left = vec![0; moves.len()];
        for task in tasks {
            tasks_left[task.root_move] += 1;
        }
        // Where every line ends in mate or stalemate early on, splitting leaves no task.
        for (&legal, _) in moves
            .iter()
            .zip(&tasks_left)
            .filter(|(_, left)| **left == 0)
        {
            on_event(Event::RootMove { legal, nodes: 0 });
        }
        Self {
            divide: moves.iter().map(|&legal| (legal, 0)).collect(),
            tasks_left,
            nodes: 0,
            done: 0,
            total: tasks.len() as u64,
            on_event,
        }
    }

    fn add(&mut self, root_move: usize, count: u128) -> Result<(), Halt> {
        self.nodes = self.nodes.checked_add(count).ok_or(Halt::Overflow)?;
        self.divide[root_move].1 += count;
        self.tasks_left[root_move] -= 1;
        if self.tasks_left[root_move] == 0 {
            let (legal, nodes) = self.divide[root_move];
            (self.on_event)(Event::RootMove { legal, nodes });
        }
        self.done += 1;
        (self.on_event)(Event::Progress {
            done: self.done,
            total: self.total,
        });
        Ok(())
    }
}
