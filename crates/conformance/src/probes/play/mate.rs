//! An exhaustive search for short mates.

use arbiter_types::Rules;

/// A search that visits more positions than this proves nothing.
const MOST_NODES: u32 = 2_000_000;

/// Whether it is certain that the side to move has no forced mate in this many moves, or, for a
/// negative number, that it can avoid being mated in so many.
pub(super) fn is_refuted(position: &impl Rules, moves: i32) -> bool {
    let mut nodes_left = MOST_NODES;
    let is_mate = |depth| match moves {
        1.. => can_mate(position, depth, &mut nodes_left),
        _ => is_lost(position, depth, &mut nodes_left),
    };
    !(1..=moves.unsigned_abs()).any(is_mate) && nodes_left > 0
}

fn can_mate(position: &impl Rules, moves: u32, nodes_left: &mut u32) -> bool {
    position.legal_moves().into_iter().any(|legal| {
        *nodes_left = nodes_left.saturating_sub(1);
        *nodes_left > 0 && is_lost(&position.after(legal), moves - 1, nodes_left)
    })
}

/// Whether the side to move is mated, or will be within this many of its opponent's moves.
fn is_lost(position: &impl Rules, moves: u32, nodes_left: &mut u32) -> bool {
    if moves == 0 {
        return position.is_checkmate();
    }
    let replies = position.legal_moves();
    (!replies.is_empty() || position.is_check())
        && (replies.into_iter()).all(|reply| can_mate(&position.after(reply), moves, nodes_left))
}
