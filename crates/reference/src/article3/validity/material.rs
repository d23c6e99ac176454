//! Defects in what a side has on the board.

use arbiter_types::{Board, Colour, PieceKind, Rank};

use super::Defect;
use crate::Placed;

/// Article 2.2: each side starts with eight pawns.
const PAWNS: usize = 8;

pub(super) fn defects(board: &Board, colour: Colour) -> Vec<Defect> {
    let mut counts = [0_usize; PieceKind::ALL.len()];
    let (mut light_bishops, mut stray_pawns) = (0_usize, Vec::new());
    for Placed { piece, square } in Placed::all(board, colour) {
        counts[piece.kind.index()] += 1;
        match (piece.kind, square.rank()) {
            (PieceKind::Pawn, Rank::First | Rank::Eighth) => stray_pawns.push(square),
            (PieceKind::Bishop, _) if square.is_light() => light_bishops += 1,
            _ => {}
        }
    }
    let count = |kind: PieceKind| counts[kind.index()];
    let mut found = Vec::new();

    // Articles 2.2 and 1.4.1: one king each, which is never captured.
    match count(PieceKind::King) {
        0 => found.push(Defect::NoKing { colour }),
        1 => {}
        count => found.push(Defect::SeveralKings { colour, count }),
    }

    // Article 3.7: a pawn never retreats, and is promoted as it reaches its last rank.
    for square in stray_pawns {
        found.push(Defect::PawnOnEndRank { colour, square });
    }

    // Article 3.7.3.3: promotion never makes a pawn.
    let pawns = count(PieceKind::Pawn);
    if pawns > PAWNS {
        found.push(Defect::TooManyPawns {
            colour,
            count: pawns,
        });
    }

    // Articles 2.2 and 3.7.3.3: each piece beyond the initial ones has cost a pawn. A side starts
    // with one bishop on each colour of square, and by Article 3.2 they stay there.
    let dark_bishops = count(PieceKind::Bishop) - light_bishops;
    let promoted = count(PieceKind::Queen).saturating_sub(1)
        + count(PieceKind::Rook).saturating_sub(2)
        + count(PieceKind::Knight).saturating_sub(2)
        + light_bishops.saturating_sub(1)
        + dark_bishops.saturating_sub(1);
    let missing_pawns = PAWNS.saturating_sub(pawns);
    if promoted > missing_pawns {
        found.push(Defect::TooManyPromoted {
            colour,
            promoted,
            missing_pawns,
        });
    }
    found
}
