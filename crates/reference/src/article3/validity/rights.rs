//! Castling rights and en passant squares that the board contradicts.

use arbiter_types::{Colour, File, PieceKind, Rank, Setup, Square, Variant, Wing};

use super::{Defect, EnPassantDefect, only_king};
use crate::Placed;

/// Article 3.8.2.1: a right means that the king and that rook still stand where they started.
pub(super) fn castling_defects(setup: &Setup, colour: Colour, variant: Variant) -> Vec<Defect> {
    let mut found = Vec::new();
    let mut wings_taken = Vec::new();
    for rook in setup.castling.of(colour) {
        if setup.board[rook] != Some(PieceKind::Rook.of(colour)) {
            found.push(Defect::CastlingWithoutRook { colour, rook });
            continue;
        }
        // A wrong number of kings is a defect of its own.
        let Some(king) = only_king(&setup.board, colour) else {
            continue;
        };
        if king.rank() != rook.rank() {
            found.push(Defect::CastlingAfterKingMoved { colour, king, rook });
            continue;
        }
        let wing = Wing::of(king, rook);
        if wings_taken.contains(&wing) {
            found.push(Defect::TwoRightsOnOneWing { colour, wing });
        }
        wings_taken.push(wing);
        match variant {
            // Article 2.3: the king starts on the e-file, and the rooks in the corners.
            Variant::Standard if king.file() != File::E || rook != wing.corner(colour) => {
                found.push(Defect::Chess960Castling { colour, king, rook });
            }
            // Guidelines II: the king starts between the rooks.
            Variant::Chess960 if matches!(king.file(), File::A | File::H) => {
                found.push(Defect::CastlingFromCorner { colour, king });
            }
            _ => {}
        }
    }
    found
}

/// Articles 3.7.2 and 3.7.3.1: the square means that a pawn has just crossed it in a double step.
pub(super) fn en_passant_defect(setup: &Setup) -> Option<Defect> {
    let square = setup.en_passant?;
    let stepper = setup.side_to_move.opponent();
    let on_rank = |rank: Rank| Square::new(square.file(), rank.relative_to(stepper));
    let (origin, crossed, arrival) = (
        on_rank(Rank::Second),
        on_rank(Rank::Third),
        on_rank(Rank::Fourth),
    );
    let reason = if square != crossed {
        EnPassantDefect::WrongRank {
            expected: crossed.rank(),
        }
    } else if setup.board[arrival] != Some(PieceKind::Pawn.of(stepper)) {
        EnPassantDefect::NoPawn {
            colour: stepper,
            square: arrival,
        }
    } else {
        let obstacle = Placed::on(&setup.board, crossed).or(Placed::on(&setup.board, origin))?;
        EnPassantDefect::Occupied { obstacle }
    };
    Some(Defect::EnPassant { square, reason })
}
