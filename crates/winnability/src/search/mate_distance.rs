//! A rough guess at how far the winner is from mating. It only orders a search.

use arbiter_types::{Colour, PieceKind};

use crate::army::Army;
use crate::squares::{self, bit, distance};

/// Lower is nearer to mate.
pub(crate) fn mate_distance(army: &Army, winner: Colour) -> u32 {
    let loser = winner.opponent();
    let losers_king = army.king(loser);
    let attacked = army.attacks(winner, army.occupied() & !bit(losers_king));
    let flights = squares::king_steps(bit(losers_king)) & !army.side(loser) & !attacked;
    let net = flights.count_ones()
        + squares::edge_distance(losers_king)
        + distance(army.king(winner), losers_king) / 2;
    net + force_needed(army, winner)
}

/// The work of getting a queen or a rook next to the loser's king.
fn force_needed(army: &Army, winner: Colour) -> u32 {
    let losers_king = army.king(winner.opponent());
    let majors = squares::each(army.majors(winner));
    if let Some(nearest) = majors.map(|major| distance(major, losers_king)).min() {
        return nearest / 2
            + if army.pieces(winner, PieceKind::Queen) == 0 {
                2
            } else {
                0
            };
    }
    let promotions = squares::each(army.pieces(winner, PieceKind::Pawn)).map(|pawn| {
        let obstacles = squares::ahead(winner, bit(pawn)) & army.occupied();
        let pawns = obstacles & army.kind(PieceKind::Pawn);
        8 + 2 * squares::steps_to_promote(winner, pawn)
            + obstacles.count_ones()
            + 6 * pawns.count_ones()
    });
    promotions.min().unwrap_or(36)
}
