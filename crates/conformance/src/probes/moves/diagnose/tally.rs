//! Inferring the move from a wrong number of moves, for engines that print only a total.

use std::cmp::Ordering;

use arbiter_reference::{IllegalMove, Position};
use arbiter_types::{File, Move, PieceKind, Rules, Square, Wing};

use super::missing::pinner;
use crate::probe::{Diagnosis, MoveClass};
use crate::probes::moves::compare::Difference;
use crate::probes::moves::evidence::Evidence;
use crate::{Kind, Rule};

/// Blames the rarest move that the small position offers, since it was kept for a reason.
pub(super) fn diagnose(
    evidence: &Evidence,
    ordering: Ordering,
    describe: impl Fn(&Difference) -> Diagnosis,
) -> Diagnosis {
    let position = evidence.position();
    let legal = position.legal_moves();
    let claimed = evidence.reply().and_then(|reply| reply.total).unwrap_or(0);
    let counts = format!(
        "The subject counts {claimed} moves where there are {}.",
        legal.len()
    );
    let suspect = match ordering {
        Ordering::Greater => {
            likeliest_extra(position).map(|extra| Difference::Extra(evidence.spell(extra)))
        }
        _ => legal
            .into_iter()
            .min_by_key(|&legal| ordinariness(position, legal))
            .map(Difference::Missing),
    };
    let Some(suspect) = suspect else {
        return Diagnosis::new(Rule::MovesCount, Kind::ExtraMove, counts);
    };
    let mut diagnosis = describe(&suspect);
    diagnosis.summary = format!(
        "{counts} It names none, so the rule is inferred and the move is only an example. {}",
        diagnosis.summary
    );
    diagnosis
}

fn ordinariness(position: &Position, legal: Move) -> (MoveClass, bool, bool) {
    let class = MoveClass::of(position, legal);
    let is_pinned = pinner(position, legal.from).is_some();
    let is_king = legal.from == position.king(position.side_to_move());
    (
        if is_pinned {
            class.min(MoveClass::Promotion)
        } else {
            class
        },
        !is_pinned,
        is_king,
    )
}

fn likeliest_extra(position: &Position) -> Option<Move> {
    let colour = position.side_to_move();
    let castlings = Wing::ALL.map(|wing| wing.corner(colour)).into_iter();
    let rights = position.to_setup(Default::default()).castling.of(colour);
    let castlings = castlings
        .chain(rights)
        .filter(|&rook| position.piece_at(rook) == Some(PieceKind::Rook.of(colour)))
        .map(|rook| Move::castling(position.king(colour), rook));
    let others = position
        .board()
        .pieces()
        .flat_map(|(from, _)| Square::ALL.map(|to| Move::new(from, to)));
    let ranked = castlings.chain(others).filter_map(|candidate| {
        let rank = match position.require_legal(candidate).err()? {
            IllegalMove::EnPassantExposesKing { .. } => 0,
            IllegalMove::CastlingInCheck { .. }
            | IllegalMove::CastlingRouteAttacked { .. }
            | IllegalMove::CastlingExposesKing { .. }
            | IllegalMove::CastlingBlocked { .. } => 1,
            IllegalMove::CastlingRightLost { .. } if candidate.from.file() == File::E => 2,
            IllegalMove::EnPassantExpired { .. } => 3,
            IllegalMove::ExposesKing { .. } => 4,
            IllegalMove::LeavesKingInCheck { .. } => 5,
            IllegalMove::DoubleStepBlocked { .. } => 6,
            IllegalMove::KingIntoCheck { .. } => 7,
            _ => return None,
        };
        Some((rank, candidate))
    });
    ranked.min().map(|(_, candidate)| candidate)
}
