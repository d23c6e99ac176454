//! Articles 5.1.1, 5.2.1 and 5.2.2: what can be seen on the board.

use arbiter_types::{Board, PieceKind, Rules};

use crate::{Position, article3};

/// Articles 1.4.1 and 5.1.1: the king is attacked, and no legal move answers it.
pub(crate) fn is_checkmate(position: &Position) -> bool {
    position.is_check() && !article3::has_legal_move(position)
}

/// Article 5.2.1: the player to move has no legal move, and is not in check.
pub(crate) fn is_stalemate(position: &Position) -> bool {
    !position.is_check() && !article3::has_legal_move(position)
}

/// Article 5.2.2, as far as material alone decides it. A lone knight cannot mate a bare king.
/// Bishops that share one colour of square can neither attack nor block the two or more squares
/// of the other colour beside a king, and the other king cannot guard them all.
pub(crate) fn has_insufficient_material(board: &Board) -> bool {
    let others: Vec<_> = board
        .pieces()
        .filter(|(_, piece)| piece.kind != PieceKind::King)
        .collect();
    match others[..] {
        [] => true,
        [(_, piece)] if piece.kind == PieceKind::Knight => true,
        [(first, _), ..] => others.iter().all(|(square, piece)| {
            piece.kind == PieceKind::Bishop && square.is_light() == first.is_light()
        }),
    }
}
