//! The legal move generator. It hands sets of moves to a [`MoveSink`], which lists, counts or
//! plays them, so that only a caller that wants a list pays for one.

mod count;
mod king_safety;
mod list;
mod successors;

use arbiter_types::{PieceKind, Square};

use crate::board::Board;
use crate::castling::Castling;
use crate::side::Side;
use crate::{Bitboard, attacks};
pub(crate) use count::count_moves;
pub(crate) use king_safety::KingSafety;
use king_safety::attacked;
pub use list::MoveList;
pub(crate) use list::{MAX_MOVES, list_moves};
pub(crate) use successors::{BoardSink, Successors};

pub(crate) const PROMOTIONS: [PieceKind; 4] = [
    PieceKind::Queen,
    PieceKind::Rook,
    PieceKind::Bishop,
    PieceKind::Knight,
];

/// Receives every legal move once. Any set of targets may be empty.
pub(crate) trait MoveSink {
    /// The moves of one piece that is not a pawn.
    fn piece_moves(&mut self, piece: PieceKind, from: Square, targets: Bitboard);

    /// Single steps or captures that do not promote, by the pawns `step` short of the targets.
    fn pawn_moves(&mut self, step: i32, targets: Bitboard);

    fn double_steps(&mut self, step: i32, targets: Bitboard);

    /// Each target stands for four moves.
    fn promotions(&mut self, step: i32, targets: Bitboard);

    fn en_passant(&mut self, from: Square, to: Square);

    fn castling(&mut self, castling: Castling);
}

/// Where the pawn stood that reached `to` by `step`.
#[inline(always)]
pub(crate) fn origin(to: Square, step: i32) -> Square {
    Square::from_index(to.index().wrapping_sub(step as usize))
}

#[inline(always)]
pub(crate) fn generate<Us: Side>(board: &Board, sink: &mut impl MoveSink) {
    generate_given::<Us>(board, &KingSafety::of::<Us>(board), sink);
}

/// The same, for a caller that has already looked at the king.
#[inline(always)]
pub(crate) fn generate_given<Us: Side>(
    board: &Board,
    safety: &KingSafety,
    sink: &mut impl MoveSink,
) {
    pawn_moves::<Us>(board, safety, sink);
    knight_moves::<Us>(board, safety, sink);
    slider_moves::<Us>(board, safety, sink);
    king_moves::<Us>(board, safety, sink);
}

#[inline(always)]
fn pawn_moves<Us: Side>(board: &Board, safety: &KingSafety, sink: &mut impl MoveSink) {
    let pawns = board.pawns & board.side::<Us>();
    let free = pawns & !safety.pins();
    let empty = !board.occupied();

    let pinned_steps = (pawns & safety.orthogonal_pins).shift(Us::FORWARD) & safety.orthogonal_pins;
    let steps = (free.shift(Us::FORWARD) | pinned_steps) & empty;
    let double_steps = (steps & Us::THIRD_RANK).shift(Us::FORWARD) & empty & safety.check_mask;
    let steps = steps & safety.check_mask;

    let pinned = pawns & safety.diagonal_pins;
    let victims = board.side::<Us::Opponent>() & safety.check_mask;
    let west = (Us::west_attacks(free) | Us::west_attacks(pinned) & safety.diagonal_pins) & victims;
    let east = (Us::east_attacks(free) | Us::east_attacks(pinned) & safety.diagonal_pins) & victims;

    sink.pawn_moves(Us::FORWARD, steps & !Us::LAST_RANK);
    sink.double_steps(2 * Us::FORWARD, double_steps);
    sink.pawn_moves(Us::WEST, west & !Us::LAST_RANK);
    sink.pawn_moves(Us::EAST, east & !Us::LAST_RANK);
    if (steps | west | east).intersects(Us::LAST_RANK) {
        for (step, targets) in [(Us::FORWARD, steps), (Us::WEST, west), (Us::EAST, east)] {
            sink.promotions(step, targets & Us::LAST_RANK);
        }
    }
    if let Some(to) = board.en_passant {
        for from in board.en_passant_capturers::<Us>() {
            sink.en_passant(from, to);
        }
    }
}

#[inline(always)]
fn knight_moves<Us: Side>(board: &Board, safety: &KingSafety, sink: &mut impl MoveSink) {
    let allowed = safety.check_mask & !board.side::<Us>();
    for from in board.knights & board.side::<Us>() & !safety.pins() {
        sink.piece_moves(PieceKind::Knight, from, attacks::knight(from) & allowed);
    }
}

#[inline(always)]
fn slider_moves<Us: Side>(board: &Board, safety: &KingSafety, sink: &mut impl MoveSink) {
    let (ours, occupied) = (board.side::<Us>(), board.occupied());
    let allowed = safety.check_mask & !ours;
    let free = ours & !safety.pins();
    for from in board.of_kind(PieceKind::Bishop) & free {
        sink.piece_moves(
            PieceKind::Bishop,
            from,
            attacks::bishop(from, occupied) & allowed,
        );
    }
    for from in board.of_kind(PieceKind::Rook) & free {
        sink.piece_moves(
            PieceKind::Rook,
            from,
            attacks::rook(from, occupied) & allowed,
        );
    }
    for from in board.of_kind(PieceKind::Queen) & free {
        sink.piece_moves(
            PieceKind::Queen,
            from,
            attacks::queen(from, occupied) & allowed,
        );
    }

    let on_diagonals = board.diagonal_sliders & safety.diagonal_pins;
    let on_orthogonals = board.orthogonal_sliders & safety.orthogonal_pins;
    for from in (on_diagonals | on_orthogonals) & ours {
        let pin = attacks::line(board.king::<Us>(), from) & safety.pins();
        let targets = attacks::queen(from, occupied) & pin & allowed;
        sink.piece_moves(board.kind_on(from), from, targets);
    }
}

#[inline(always)]
fn king_moves<Us: Side>(board: &Board, safety: &KingSafety, sink: &mut impl MoveSink) {
    let king = board.king::<Us>();
    let steps = attacks::king(king) & !board.side::<Us>() & !safety.check_lines;
    // In Chess960 a king with no free square may still castle.
    let rooks = board.castling_rooks & Us::FIRST_RANK;
    let mut open_rooks = Bitboard::EMPTY;
    let mut wanted = steps;
    // A rook that shields the king's end square is pinned along the rank, and the reverse holds
    // wherever the path is clear.
    for rook in rooks & !safety.orthogonal_pins {
        let castling = Castling::new(king, rook);
        if !castling.path().intersects(board.occupied()) {
            open_rooks |= Bitboard::of(rook);
            wanted |= castling.king_route();
        }
    }
    if wanted.is_empty() {
        return;
    }
    let danger = attacked::<Us>(board, wanted);
    sink.piece_moves(PieceKind::King, king, steps & !danger);
    for rook in open_rooks {
        let castling = Castling::new(king, rook);
        if !castling.king_route().intersects(danger) {
            sink.castling(castling);
        }
    }
}
