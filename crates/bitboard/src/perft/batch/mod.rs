//! The last ply: counting the moves of all the boards that follow from one parent.

mod approaches;
mod axis;
mod in_lanes;
mod recorder;

use crate::Bitboard;
use crate::board::Board;
use crate::generate::MAX_MOVES;
use crate::lanes::{MOST_LANES, Vector};
use crate::side::Side;
pub(super) use recorder::Recorder;

/// Room for every move and a last group. It is not a multiple of 512, which would put a board's
/// fields in one set of the cache.
const CAPACITY: usize = (MAX_MOVES + MOST_LANES).next_multiple_of(MOST_LANES);

/// The moves that lead from one parent to its children, to be made several at a time.
#[repr(C, align(64))]
pub(super) struct Batch {
    /// The two squares of each move. That is all there is to know of an ordinary one.
    squares: [Bitboard; CAPACITY],
    /// For any other, the squares on which each of the [`Boards`]' fields differs from that.
    /// Invariant: all are empty unless `has_corrections`.
    corrections: [[Bitboard; CAPACITY]; 6],
    has_corrections: bool,
    len: usize,
    /// These are rare, so they are counted as the moves arrive.
    en_passant_captures: u32,
}

/// Sibling boards, as the side to move on them sees them. What they have in common is left to
/// their parent: the king of that side, and its castling rights but for captures.
struct Boards<V> {
    ours: V,
    theirs: V,
    pawns: V,
    knights: V,
    diagonal_sliders: V,
    orthogonal_sliders: V,
}

/// The same fields of one board, in that order.
#[inline(always)]
fn fields<Us: Side>(board: &Board) -> [Bitboard; 6] {
    [
        board.side::<Us>(),
        board.side::<Us::Opponent>(),
        board.pawns,
        board.knights,
        board.diagonal_sliders,
        board.orthogonal_sliders,
    ]
}

impl Batch {
    pub fn new() -> Self {
        Self {
            squares: [Bitboard::EMPTY; CAPACITY],
            corrections: [[Bitboard::EMPTY; CAPACITY]; 6],
            has_corrections: false,
            len: 0,
            en_passant_captures: 0,
        }
    }

    /// Makes the moves from `first` on, one in each lane, and clears their corrections. `Us` is the
    /// side to move after them. A lane with no move gets the parent.
    #[inline(always)]
    fn take_boards<Us: Side, V: Vector>(&mut self, parent: &Board, first: usize) -> Boards<V> {
        let both = V::load(&self.squares[first..]);
        let movers = V::splat(parent.side::<Us::Opponent>());
        let (from, to) = (both & movers, both & !movers);
        let mut boards = Boards {
            ours: V::splat(parent.side::<Us>()) & !both,
            theirs: movers ^ both,
            pawns: moved(parent.pawns, from, to),
            knights: moved(parent.knights, from, to),
            diagonal_sliders: moved(parent.diagonal_sliders, from, to),
            orthogonal_sliders: moved(parent.orthogonal_sliders, from, to),
        };
        if self.has_corrections {
            let [ours, theirs, pawns, knights, diagonal, orthogonal] = &mut self.corrections;
            correct(&mut boards.ours, &mut ours[first..]);
            correct(&mut boards.theirs, &mut theirs[first..]);
            correct(&mut boards.pawns, &mut pawns[first..]);
            correct(&mut boards.knights, &mut knights[first..]);
            correct(&mut boards.diagonal_sliders, &mut diagonal[first..]);
            correct(&mut boards.orthogonal_sliders, &mut orthogonal[first..]);
        }
        boards
    }
}

/// One kind of piece after a move, which takes whatever stood on its destination.
#[inline(always)]
fn moved<V: Vector>(pieces: Bitboard, from: V, to: V) -> V {
    let pieces = V::splat(pieces);
    pieces & !(from | to) | to & !(pieces & from).where_empty()
}

#[inline(always)]
fn correct<V: Vector>(field: &mut V, corrections: &mut [Bitboard]) {
    *field = *field ^ V::load(corrections);
    corrections[..V::LANES].fill(Bitboard::EMPTY);
}
