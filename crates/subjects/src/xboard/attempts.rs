//! The moves to try in a position: every legal one, and the illegal ones that a fault would allow.
//!
//! Left out are spellings that a sound engine may read as a legal move: a pawn on the last rank
//! with no letter, and a king that takes its rook or slides along its first rank.

use std::collections::BTreeSet;

use arbiter_bitboard::{Bitboard, Position, attacks};
use arbiter_notation::{MoveError, PieceLetters, read_move};
use arbiter_types::{File, Move, Piece, PieceKind, Rank, Rules, Square, UciMove, Variant, Wing};

use super::engine::XboardEngine;
use super::game::{RequestedGame, spell};

/// One in this many of the moves that are plainly impossible is tried.
const SAMPLE_PERIOD: u64 = 64;

/// A move to send.
pub(super) struct MoveAttempt {
    pub uci: UciMove,
    pub text: String,
    pub is_legal: bool,
}

/// The illegal moves come first, since refusing one leaves the position as it was.
pub(super) fn attempts(game: &RequestedGame, engine: &XboardEngine) -> Vec<MoveAttempt> {
    let (position, variant) = (&game.last, game.variant);
    let mut illegal: BTreeSet<Move> = castlings(position, variant).collect();
    for from in position.by_colour(position.side_to_move()) {
        illegal.extend(moves_from(position, from, engine));
    }
    illegal.retain(|&it| !position.is_legal(it));
    let mut attempts = Vec::new();
    for tried in illegal.into_iter().chain(position.legal_moves()) {
        let is_legal = position.is_legal(tried);
        let text = match engine.features.san && !is_legal && !tried.is_castling() {
            true => illegal_san(position, tried, variant),
            false => Some(spell(position, tried, variant, &engine.features)),
        };
        attempts.extend(text.map(|text| MoveAttempt {
            uci: tried.to_uci(variant),
            text,
            is_legal,
        }));
    }
    attempts
}

/// Castling on each wing, whatever the rights.
fn castlings(position: &Position, variant: Variant) -> impl Iterator<Item = Move> {
    let mover = position.side_to_move();
    let king = position.king(mover);
    let home = Rank::First.relative_to(mover);
    let on_wing = move |wing: Wing| {
        if !variant.is_chess960() {
            return (king.file() == File::E).then(|| wing.corner(mover));
        }
        // `O-O` names no rook, so one with the right must stand for it.
        let rooks = position.by_piece(PieceKind::Rook.of(mover)) & Bitboard::rank(home);
        let rooks = rooks.into_iter().filter(|&it| Wing::of(king, it) == wing);
        rooks.max_by_key(|&rook| position.castling_rooks().contains(rook))
    };
    let wings = [Wing::Kingside, Wing::Queenside].into_iter();
    (wings
        .filter(move |_| king.rank() == home)
        .filter_map(on_wing))
    .map(move |rook| Move::castling(king, rook))
}

fn moves_from(position: &Position, from: Square, engine: &XboardEngine) -> Vec<Move> {
    let mover = position.side_to_move();
    let Some(piece) = position.piece_at(from) else {
        return Vec::new();
    };
    let is_sampled = |to: Square| {
        let seed = position.key().fingerprint() ^ (64 * from.index() + to.index()) as u64;
        (seed.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32).is_multiple_of(SAMPLE_PERIOD)
    };
    let near = near_misses(position, piece, from);
    let mut moves = Vec::new();
    for to in Square::ALL {
        let is_tried = to != from && (near.contains(to) || is_sampled(to));
        if !is_tried || resembles_castling(position, from, to) {
            continue;
        }
        if piece.kind != PieceKind::Pawn || to.rank() != Rank::Eighth.relative_to(mover) {
            moves.push(Move::new(from, to));
            continue;
        }
        let to_queen = Move::promoting(from, to, PieceKind::Queen);
        moves.push(to_queen);
        if engine.reads_promotion_letter && position.is_legal(to_queen) {
            moves
                .extend([PieceKind::King, PieceKind::Pawn].map(|it| Move::promoting(from, to, it)));
        }
    }
    moves
}

/// Where the piece could go if it ignored checks, colours, one piece in its way, or the edge.
fn near_misses(position: &Position, piece: Piece, from: Square) -> Bitboard {
    let occupied = position.occupied();
    let reach = attacks::of(piece, from, occupied);
    let mut squares = reach | attacks::of(piece, from, occupied & !reach);
    let forward = 8
        * (Rank::Second.relative_to(piece.colour).index() as isize
            - Rank::First.relative_to(piece.colour).index() as isize);
    // On a board of 64 squares in a row, these steps wrap round the edge.
    let steps: &[isize] = match piece.kind {
        PieceKind::Pawn => &[forward, 2 * forward, forward - 1, forward + 1],
        PieceKind::Knight => &[-17, -15, -10, -6, 6, 10, 15, 17],
        PieceKind::Bishop => &[-9, -7, 7, 9],
        PieceKind::Rook => &[-1, 1],
        PieceKind::Queen | PieceKind::King => &[-9, -7, -1, 1, 7, 9],
    };
    let is_slider = matches!(
        piece.kind,
        PieceKind::Bishop | PieceKind::Rook | PieceKind::Queen
    );
    for &step in steps {
        let next = |at: Square| {
            Square::ALL
                .get(at.index().checked_add_signed(step)?)
                .copied()
        };
        let mut at = from;
        while let Some(to) = next(at) {
            squares |= Bitboard::of(to);
            let has_wrapped = to.file().index().abs_diff(at.file().index()) > 1;
            // A file taken modulo eight wraps without a change of rank.
            if to.file().index().abs_diff(at.file().index()) > 2 {
                let back = if to.file() < at.file() { -1 } else { 1 };
                squares |= to.offset(0, back).map_or(Bitboard(0), Bitboard::of);
            }
            if !is_slider || has_wrapped || occupied.contains(to) {
                break;
            }
            at = to;
        }
    }
    squares
}

fn resembles_castling(position: &Position, from: Square, to: Square) -> bool {
    let mover = position.side_to_move();
    let (king, home) = (position.king(mover), Rank::First.relative_to(mover));
    let rooks = position.by_piece(PieceKind::Rook.of(mover));
    let is_slide = from.file().index().abs_diff(to.file().index()) > 1;
    from.rank() == home
        && to.rank() == home
        && (from == king && (is_slide || rooks.contains(to)) || to == king && rooks.contains(from))
}

/// SAN for an illegal move, if no reader could take it for another.
fn illegal_san(position: &Position, tried: Move, variant: Variant) -> Option<String> {
    let Move { from, to, .. } = tried;
    let kind = position.piece_at(from)?.kind;
    let capital = |kind: PieceKind| kind.letter().to_ascii_uppercase();
    let mut text = match kind {
        // `bxc3` might be read as a bishop's move, and `c3` as any pawn's.
        PieceKind::Pawn if position.legal_moves().iter().any(|it| it.to == to) => return None,
        PieceKind::Pawn if from.file() == to.file() => to.to_string(),
        PieceKind::Pawn => format!("{}x{to}", from.file().letter()),
        _ if position.occupied().contains(to) => format!("{}x{to}", capital(kind)),
        _ => format!("{}{to}", capital(kind)),
    };
    text.extend(
        tried
            .promotion()
            .into_iter()
            .flat_map(|it| ['=', capital(it)]),
    );
    match read_move(position, &text, variant, &PieceLetters::ENGLISH) {
        Err(MoveError::Illegal { meant, .. }) if meant == [tried] => Some(text),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use arbiter_protocol::Request;

    use super::*;

    fn illegal(fen: &str, engine: &XboardEngine) -> Vec<String> {
        let game = RequestedGame::read(&Request::new(fen)).unwrap();
        let all = attempts(&game, engine).into_iter();
        all.filter(|it| !it.is_legal).map(|it| it.text).collect()
    }

    #[test]
    fn near_misses_are_tried_and_other_spellings_are_not() {
        let fen = "4k3/1P2r3/8/2pP4/7N/8/4B3/R3K2R w K - 0 1";
        let tried = illegal(fen, &XboardEngine::default());
        for text in [
            "e1c1", "e2d3", "d5c6", "d5d7", "h4b6", "h4b5", "h1h5", "b7a8q",
        ] {
            assert!(tried.iter().any(|it| it == text), "{text}");
        }
        for text in ["e1h1", "h1e1", "e1g1", "b7b8", "b7b8k"] {
            assert!(tried.iter().all(|it| it != text), "{text}");
        }
    }

    #[test]
    fn illegal_san_fits_no_legal_move() {
        let mut engine = XboardEngine::default();
        engine.features.san = true;
        let tried = illegal("4k3/4r3/8/8/8/8/4N3/1N2K3 w - - 0 1", &engine);
        assert!(tried.contains(&"Nf4".to_owned()) && !tried.contains(&"Nc3".to_owned()));
    }
}
