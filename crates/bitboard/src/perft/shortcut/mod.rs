//! Counting the last two plies together, without playing most of the first.
//!
//! # The argument
//!
//! Call the side to move the mover, and the other the defender. A quiet move lifts a piece and
//! drops it on an empty square. If the mover passed instead, the defender would not be in check,
//! could not capture en passant, and would have replies of three sorts:
//!
//! 1. **Knights' and pinned pieces'.** A knight goes to any square that its own side does not hold,
//!    and a pinned piece stays on the line of its pin. So this number is the same after every quiet
//!    move that gives no check and leaves the pin lines as they were. [`KingLines`] picks out those
//!    moves, and no other is counted in bulk.
//! 2. **Unpinned pawns' and sliders'.** With no check and the same pins, these depend only on which
//!    squares the mover holds, so a drop changes their number by an amount that depends only on its
//!    square. [`PawnReplies`] and [`SliderReplies`] hold that amount for every square.
//! 3. **The king's, castling included.** A drop that blocks none of the mover's own attacks on the
//!    king's squares only adds the dropped piece's attacks, or fills a castling path.
//!    [`KingReplies`] counts, for each of the king's moves, the drops that spare it.
//!
//! Parts 2 and 3 describe drops on the board with the piece already lifted. Each knows the pieces
//! whose lifting would change it, and is worked out afresh for those; the rest share one copy.
//!
//! Every other move is played and its replies are counted as usual: captures, promotions, castling,
//! double steps that allow en passant, and whatever a part does not vouch for. Playing a move is
//! always right, so each of those sets may safely be too large.

mod king_lines;
mod king_moves;
mod pawns;
mod sliders;

use arbiter_types::{PieceKind, Square};
use arrayvec::ArrayVec;

use crate::Bitboard;
use crate::board::Board;
use crate::castling::Castling;
use crate::generate::{KingSafety, MoveSink, generate_given};
use crate::lanes::Lanes;
use crate::side::Side;
use king_lines::KingLines;
use king_moves::KingReplies;
use pawns::PawnReplies;
use sliders::SliderReplies;

/// Whether the mover is likely to have enough quiet moves to repay the preparation.
#[inline(always)]
pub(super) fn is_worthwhile<Us: Side>(board: &Board, safety: &KingSafety) -> bool {
    (board.side::<Us>() & !board.pawns).len() > 2 && safety.check_mask == Bitboard::FULL
}

/// Counts the replies to the moves that need not be played, and passes the rest on to `played`.
/// `Us` is the mover.
#[inline(always)]
pub(super) fn count_or_play<Us: Side, L: Lanes>(
    board: &Board,
    safety: &KingSafety,
    played: &mut impl MoveSink,
) -> u32 {
    let mut sorter = Sorter {
        played,
        forward: Us::FORWARD,
        pieces: &mut ArrayVec::new(),
        steps: Bitboard::EMPTY,
        double_steps: Bitboard::EMPTY,
    };
    generate_given::<Us>(board, safety, &mut sorter);
    let Sorter {
        played,
        steps,
        double_steps,
        pieces,
        ..
    } = sorter;

    let (mut king, mut spare) = (KingReplies::default(), KingReplies::default());
    let replies = Replies::<L>::of::<Us::Opponent>(board, &mut king);

    let drops = replies.countable_pawn_steps::<Us>(steps, double_steps);
    let mut count = replies.after(PieceKind::Pawn, drops);
    played.pawn_moves(Us::FORWARD, steps & !drops);
    played.double_steps(2 * Us::FORWARD, double_steps & !drops);

    for &(piece, from, targets) in pieces.iter() {
        let mut drops = targets & replies.lines.harmless_drops(piece) & !replies.promotion_squares;
        if !replies.involved.contains(from) {
            drops &= !replies.king.attack_lines;
            count += replies.after(piece, drops);
        } else if drops.has_several() && !replies.lines.involved.contains(from) {
            count += replies.after_lifting::<Us::Opponent>(piece, from, &mut drops, &mut spare);
        } else {
            drops = Bitboard::EMPTY;
        }
        played.piece_moves(piece, from, targets ^ drops);
    }
    count
}

/// The defender's replies if the mover passed, in parts.
struct Replies<'a, L> {
    board: &'a Board,
    lines: KingLines,
    /// The number of replies that no harmless drop changes.
    steady: u32,
    pawns: PawnReplies,
    sliders: SliderReplies<L>,
    king: &'a KingReplies,
    /// The mover's pieces whose lifting changes some part.
    involved: Bitboard,
    /// Where a drop would allow or prevent a promotion, which is worth four moves and so is left to
    /// be played. No lifting changes this.
    promotion_squares: Bitboard,
}

impl<'a, L: Lanes> Replies<'a, L> {
    #[inline(always)]
    fn of<Defender: Side>(board: &'a Board, king: &'a mut KingReplies) -> Self {
        let lines = KingLines::of::<Defender>(board);
        let pawns = PawnReplies::of::<Defender>(board, lines.pinned);
        let sliders = SliderReplies::of::<Defender>(board, lines.pinned);
        king.survey::<Defender>(board, lines.pinned);
        Self {
            board,
            steady: lines.steady_replies::<Defender>(board),
            involved: lines.involved | pawns.involved | sliders.involved | king.involved,
            promotion_squares: pawns.involved & Defender::LAST_RANK,
            lines,
            pawns,
            sliders,
            king,
        }
    }

    /// The targets of the steps that can be counted in bulk. An involved pawn has too few moves to
    /// repay working out a part afresh.
    #[inline(always)]
    fn countable_pawn_steps<Us: Side>(&self, steps: Bitboard, double_steps: Bitboard) -> Bitboard {
        let their_pawns = self.board.pawns & self.board.side::<Us::Opponent>();
        let allowing_en_passant = Us::Opponent::pawn_attacks(their_pawns).shift(Us::FORWARD);
        let steps = steps & !self.involved.shift(Us::FORWARD)
            | double_steps & !(self.involved.shift(2 * Us::FORWARD) | allowing_en_passant);
        // No step reaches the mover's first rank, where the promotion squares are.
        steps & self.lines.harmless_drops(PieceKind::Pawn) & !self.king.attack_lines
    }

    /// The replies to each of the drops of a piece that is not involved, added up.
    #[inline(always)]
    fn after(&self, piece: PieceKind, drops: Bitboard) -> u32 {
        self.steady * drops.len()
            + self.pawns.after(drops)
            + self.sliders.after(drops)
            + self.king.after(piece, drops)
    }

    /// The same for a piece whose lifting changes some parts, which are worked out afresh. Drops
    /// that the king's part cannot vouch for are taken out of `drops`.
    #[inline(always)]
    fn after_lifting<Defender: Side>(
        &self,
        piece: PieceKind,
        from: Square,
        drops: &mut Bitboard,
        spare: &mut KingReplies,
    ) -> u32 {
        let lifted = self.board.without::<Defender::Opponent>(from);
        let pinned = self.lines.pinned;
        let king = if self.king.involved.contains(from) {
            spare.survey::<Defender>(&lifted, pinned);
            spare
        } else {
            self.king
        };
        *drops &= !king.attack_lines;
        let by_pawns = if self.pawns.involved.contains(from) {
            PawnReplies::of::<Defender>(&lifted, pinned).after(*drops)
        } else {
            self.pawns.after(*drops)
        };
        let by_sliders = if self.sliders.involved.contains(from) {
            SliderReplies::<L>::of::<Defender>(&lifted, pinned).after(*drops)
        } else {
            self.sliders.after(*drops)
        };
        self.steady * drops.len() + by_pawns + by_sliders + king.after(piece, *drops)
    }
}

/// Plays the moves that can never be counted in bulk, and sets the others aside.
struct Sorter<'a, Sink> {
    played: &'a mut Sink,
    /// The step of the mover's pawns.
    forward: i32,
    pieces: &'a mut ArrayVec<(PieceKind, Square, Bitboard), 64>,
    steps: Bitboard,
    double_steps: Bitboard,
}

impl<Sink: MoveSink> MoveSink for Sorter<'_, Sink> {
    #[inline(always)]
    fn piece_moves(&mut self, piece: PieceKind, from: Square, targets: Bitboard) {
        if !targets.is_empty() {
            self.pieces.push((piece, from, targets));
        }
    }

    #[inline(always)]
    fn pawn_moves(&mut self, step: i32, targets: Bitboard) {
        if step == self.forward {
            self.steps = targets;
        } else {
            self.played.pawn_moves(step, targets);
        }
    }

    #[inline(always)]
    fn double_steps(&mut self, _: i32, targets: Bitboard) {
        self.double_steps = targets;
    }

    #[inline(always)]
    fn promotions(&mut self, step: i32, targets: Bitboard) {
        self.played.promotions(step, targets);
    }

    #[inline(always)]
    fn en_passant(&mut self, from: Square, to: Square) {
        self.played.en_passant(from, to);
    }

    #[inline(always)]
    fn castling(&mut self, castling: Castling) {
        self.played.castling(castling);
    }
}
