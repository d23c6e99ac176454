//! Sizing up a count, and cutting it into tasks.

use arbiter_types::Rules;
use fastrand::Rng;

use crate::Position;

/// A subtree, small enough that threads finish together and progress moves steadily.
pub(super) struct Task {
    /// The index of the root move that it lies under.
    pub root_move: usize,
    pub position: Position,
}

/// Knuth's estimate of a count, from the numbers of choices along so many random `lines`. A line
/// that ends early counts as a leaf, since reaching it is work. The seed is fixed, so the same
/// question always gets the same answer.
pub fn estimate(position: &Position, depth: u32, lines: u32) -> f64 {
    let mut rng = Rng::with_seed(0);
    let sample = |_| {
        let (mut position, mut leaves) = (*position, 1.0);
        for _ in 0..depth {
            let moves = position.move_list();
            let Some(&chosen) = rng.choice(moves.iter()) else {
                break;
            };
            leaves *= moves.len() as f64;
            position = position.after(chosen);
        }
        leaves
    };
    (0..lines).map(sample).sum::<f64>() / f64::from(lines)
}

/// Splits tasks of `depth` plies a ply at a time until there are `wanted` of them, or they would be
/// too shallow to be worth handing out. Returns them, still in order, with their depth.
pub(super) fn split(mut tasks: Vec<Task>, mut depth: u32, wanted: usize) -> (Vec<Task>, u32) {
    const MIN_DEPTH: u32 = 3;
    while tasks.len() < wanted && depth > MIN_DEPTH {
        let mut deeper = Vec::new();
        for Task {
            root_move,
            position,
        } in tasks
        {
            deeper.extend(position.move_list().iter().map(|&legal| Task {
                root_move,
                position: position.after(legal),
            }));
        }
        (tasks, depth) = (deeper, depth - 1);
    }
    (tasks, depth)
}
