//! Sets of squares that both constructing and classifying situations need.

use std::sync::LazyLock;

use arbiter_bitboard::{Bitboard, attacks};
use arbiter_types::{Colour, File, Piece, PieceKind, Square, Wing};

/// The squares to the left and right.
pub(crate) fn beside(square: Square) -> Bitboard {
    attacks::king(square) & Bitboard::rank(square.rank())
}

/// Where one step takes a piece in a program that adds to a square's index and forgets the edge,
/// whether it counts the squares from a1 or from a8.
pub(crate) fn across_the_edge(piece: Piece, square: Square) -> Bitboard {
    static TABLE: LazyLock<[[[Bitboard; 64]; 6]; 2]> = LazyLock::new(|| {
        Colour::ALL.map(|colour| {
            PieceKind::ALL.map(|kind| {
                Square::ALL.map(|square| {
                    let from_a8 = wrapped_steps(kind.of(colour.opponent()), square.flip_rank());
                    let from_a1 = wrapped_steps(kind.of(colour), square);
                    from_a1.chain(from_a8.map(Square::flip_rank)).collect()
                })
            })
        })
    });
    TABLE[piece.colour.index()][piece.kind.index()][square.index()]
}

fn wrapped_steps(piece: Piece, from: Square) -> impl Iterator<Item = Square> {
    let steps: &[isize] = match (piece.kind, piece.colour) {
        (PieceKind::Pawn, Colour::White) => &[7, 9],
        (PieceKind::Pawn, Colour::Black) => &[-7, -9],
        (PieceKind::Knight, _) => &[-17, -15, -10, -6, 6, 10, 15, 17],
        (PieceKind::Bishop, _) => &[-9, -7, 7, 9],
        (PieceKind::Rook, _) => &[-1, 1],
        (PieceKind::Queen | PieceKind::King, _) => &[-9, -7, -1, 1, 7, 9],
    };
    (steps.iter())
        .filter_map(move |&step| Square::ALL.get(from.index().checked_add_signed(step)?))
        .filter(move |to| to.file().index().abs_diff(from.file().index()) > 2)
        .copied()
}

/// The squares that matter to one castling.
pub(crate) struct CastlingPaths {
    pub king_to: Square,
    pub rook_to: Square,
    /// The king's start, the squares that it crosses, and its end.
    pub king_route: Bitboard,
    pub must_be_empty: Bitboard,
}

impl CastlingPaths {
    pub fn new(king: Square, rook: Square) -> Self {
        let [king_to, rook_to] = match Wing::of(king, rook) {
            Wing::Kingside => [File::G, File::F],
            Wing::Queenside => [File::C, File::D],
        }
        .map(|file| Square::new(file, king.rank()));
        let route = |from, to| Bitboard::of(from) | attacks::between(from, to) | Bitboard::of(to);
        let king_route = route(king, king_to);
        Self {
            king_to,
            rook_to,
            king_route,
            must_be_empty: (king_route | route(rook, rook_to))
                & !(Bitboard::of(king) | Bitboard::of(rook)),
        }
    }
}
