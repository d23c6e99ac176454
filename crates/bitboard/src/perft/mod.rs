//! Counting the move sequences of a given length, by Article 3 alone.
//!
//! [`count`] and [`divide`] suit small counts. A [`Counter`] adds threads, a table, progress and
//! cancellation.

mod batch;
mod counter;
mod kernel;
mod options;
mod plan;
mod shortcut;
mod table;
mod walk;

use std::sync::atomic::AtomicBool;

use arbiter_types::{Move, Rules};

use crate::Position;
pub use counter::{Counter, Event, PerftError};
pub use kernel::InstructionSet;
use kernel::Kernel;
pub use options::{Method, Options};
pub use plan::estimate;
use walk::Walker;

/// The deepest count that can be asked for.
pub const MAX_DEPTH: u32 = 255;

/// The number of move sequences of `depth` plies, counted on this thread with no table.
///
/// # Panics
///
/// If `depth` is above [`MAX_DEPTH`].
pub fn count(position: &Position, depth: u32) -> u128 {
    match depth {
        0 => 1,
        1 => position.move_count().into(),
        _ => count_each(&[*position], depth)[0],
    }
}

/// [`count`], split by the first move, in no promised order. At depth 0 it is empty.
///
/// # Panics
///
/// If `depth` is above [`MAX_DEPTH`].
pub fn divide(position: &Position, depth: u32) -> Vec<(Move, u128)> {
    assert!(depth <= MAX_DEPTH, "{}", PerftError::TooDeep);
    let Some(below) = depth.checked_sub(1) else {
        return Vec::new();
    };
    let moves = position.move_list();
    let successors: Vec<Position> = moves.iter().map(|&legal| position.after(legal)).collect();
    moves
        .iter()
        .copied()
        .zip(count_each(&successors, below))
        .collect()
}

fn count_each(positions: &[Position], depth: u32) -> Vec<u128> {
    assert!(depth <= MAX_DEPTH, "{}", PerftError::TooDeep);
    let kernel = Kernel::new(InstructionSet::best(), Method::default());
    let never = AtomicBool::new(false);
    let mut walker = Walker::new(kernel, None, [&never; 2]);
    let counts = positions
        .iter()
        .map(|position| walker.count(position, depth));
    counts
        .collect::<Result<_, _>>()
        .expect("nothing cancels the walk, and with no table it cannot reach 2^128 in any lifetime")
}
