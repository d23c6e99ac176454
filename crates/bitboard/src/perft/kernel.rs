//! The last two plies, where nearly all the time goes, compiled once for each instruction set.

use super::batch::{Batch, Recorder};
use super::{Method, shortcut};
use crate::board::Board;
use crate::generate::{KingSafety, MoveSink, Successors, count_moves, generate_given};
use crate::lanes::{Lanes, Vector, Words};
use crate::side::{Black, Side, White};

/// A set of instructions that this processor has, and perft has code for. All give the same counts.
///
/// None uses PEXT, which is very slow on some processors that have it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, derive_more::Display)]
pub struct InstructionSet(Level);

/// Private, so that a level can be had only by detecting it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, derive_more::Display)]
#[display(rename_all = "lowercase")]
enum Level {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Popcnt,
    #[cfg(target_arch = "x86_64")]
    Sse4,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
    #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
    Neon,
}

impl InstructionSet {
    /// Every set that this processor supports, slowest first.
    pub fn supported() -> impl Iterator<Item = Self> {
        let levels = [
            Some(Level::Portable),
            #[cfg(target_arch = "x86_64")]
            is_x86_feature_detected!("popcnt").then_some(Level::Popcnt),
            #[cfg(target_arch = "x86_64")]
            x86::has_sse4_level().then_some(Level::Sse4),
            #[cfg(target_arch = "x86_64")]
            x86::has_avx2_level().then_some(Level::Avx2),
            #[cfg(target_arch = "x86_64")]
            x86::has_avx512_level().then_some(Level::Avx512),
            #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
            Some(Level::Neon),
        ];
        levels.into_iter().flatten().map(Self)
    }

    /// The fastest of them.
    pub fn best() -> Self {
        Self::supported().last().unwrap_or(Self(Level::Portable))
    }
}

/// Where a kernel keeps the first ply's moves, or the boards after them.
pub(super) struct Scratch {
    batch: Batch,
    boards: Vec<Board>,
}

impl Scratch {
    pub fn new() -> Self {
        Self {
            batch: Batch::new(),
            boards: Vec::new(),
        }
    }
}

/// Counts two plies from a board.
type TwoPlies = unsafe fn(&Board, Method, &mut Scratch) -> u32;

/// The code for one method and instruction set, chosen once, above the recursion.
#[derive(Clone, Copy)]
pub(super) struct Kernel {
    by_side: [TwoPlies; 2],
    method: Method,
}

impl Kernel {
    pub fn new(instructions: InstructionSet, method: Method) -> Self {
        let by_side: [TwoPlies; 2] = match instructions.0 {
            Level::Portable => [portable::<White>, portable::<Black>],
            #[cfg(target_arch = "x86_64")]
            Level::Popcnt => [x86::with_popcnt::<White>, x86::with_popcnt::<Black>],
            #[cfg(target_arch = "x86_64")]
            Level::Avx2 => [x86::with_avx2::<White>, x86::with_avx2::<Black>],
            #[cfg(target_arch = "x86_64")]
            Level::Sse4 => [x86::with_sse4::<White>, x86::with_sse4::<Black>],
            #[cfg(target_arch = "x86_64")]
            Level::Avx512 => [x86::with_avx512::<White>, x86::with_avx512::<Black>],
            #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
            Level::Neon => {
                use crate::lanes::Neon;
                [
                    in_lanes::<White, Words, Neon>,
                    in_lanes::<Black, Words, Neon>,
                ]
            }
        };
        Self { by_side, method }
    }

    /// The count fits with room to spare, since neither ply has more than 700 moves.
    #[inline(always)]
    #[allow(unsafe_code)]
    pub fn two_plies<Us: Side>(&self, board: &Board, scratch: &mut Scratch) -> u32 {
        // SAFETY: the function needs only the instructions of the `InstructionSet` that chose it,
        // and such a value exists only if the processor has them.
        unsafe { self.by_side[Us::INDEX](board, self.method, scratch) }
    }
}

/// Passes on the moves whose replies remain to be counted, and returns the count for any others.
/// Everything below this is inlined into it, and so uses its caller's instructions.
#[inline(always)]
fn first_ply<Us: Side, L: Lanes>(board: &Board, method: Method, played: &mut impl MoveSink) -> u32 {
    let safety = KingSafety::of::<Us>(board);
    if method == Method::Shortcut && shortcut::is_worthwhile::<Us>(board, &safety) {
        return shortcut::count_or_play::<Us, L>(board, &safety, played);
    }
    generate_given::<Us>(board, &safety, played);
    0
}

#[inline(always)]
fn portable<Us: Side>(board: &Board, method: Method, scratch: &mut Scratch) -> u32 {
    scratch.boards.clear();
    let played = &mut Successors::<Us, _>::new(board, &mut scratch.boards);
    let mut count = first_ply::<Us, Words>(board, method, played);
    for successor in &scratch.boards {
        count += count_moves::<Us::Opponent>(successor);
    }
    count
}

#[inline(always)]
fn in_lanes<Us: Side, L: Lanes, V: Vector>(
    board: &Board,
    method: Method,
    scratch: &mut Scratch,
) -> u32 {
    let played = &mut Recorder::<Us>::new(board, &mut scratch.batch);
    first_ply::<Us, L>(board, method, played)
        + scratch.batch.count_in_lanes::<Us::Opponent, V>(board)
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use super::{Board, Method, Scratch, Side, in_lanes, portable};
    use crate::lanes::{Avx2, Avx512, Sse, Words};

    pub fn has_sse4_level() -> bool {
        is_x86_feature_detected!("sse4.1") && is_x86_feature_detected!("popcnt")
    }

    pub fn has_avx2_level() -> bool {
        is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("popcnt")
    }

    pub fn has_avx512_level() -> bool {
        has_avx2_level()
            && is_x86_feature_detected!("avx512vl")
            && is_x86_feature_detected!("avx512dq")
            && is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512vpopcntdq")
            && is_x86_feature_detected!("avx512bitalg")
    }

    #[target_feature(enable = "popcnt")]
    pub fn with_popcnt<Us: Side>(board: &Board, method: Method, scratch: &mut Scratch) -> u32 {
        portable::<Us>(board, method, scratch)
    }

    #[target_feature(enable = "sse4.1,popcnt")]
    pub fn with_sse4<Us: Side>(board: &Board, method: Method, scratch: &mut Scratch) -> u32 {
        in_lanes::<Us, Words, Sse>(board, method, scratch)
    }

    /// BMI2 is here for its shifts alone.
    #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
    pub fn with_avx2<Us: Side>(board: &Board, method: Method, scratch: &mut Scratch) -> u32 {
        in_lanes::<Us, Avx2<false>, Avx2<false>>(board, method, scratch)
    }

    #[target_feature(enable = "avx512vl,avx512dq,avx512bw,avx512vpopcntdq,avx512bitalg")]
    #[target_feature(enable = "bmi1,bmi2,popcnt")]
    pub fn with_avx512<Us: Side>(board: &Board, method: Method, scratch: &mut Scratch) -> u32 {
        in_lanes::<Us, Avx2<true>, Avx512>(board, method, scratch)
    }
}
