//! Legal moves that are not in the list, named by their situation.

use arbiter_reference::{Placed, Position};
use arbiter_types::{EnPassantField, File, Move, PieceKind, Rules, Square, Wing};

use crate::probe::{Capabilities, Diagnosis, MoveClass};
use crate::probes::moves::compare::{Difference, FIFTY_MOVES};
use crate::probes::moves::evidence::Evidence;
use crate::{Kind, Rule};

/// A rule, and the end of a sentence.
struct Reason(Rule, String);

pub(super) fn diagnose(evidence: &Evidence, legal: Move, capabilities: &Capabilities) -> Diagnosis {
    let position = evidence.position();
    let needs_history = capabilities.loads_fen && !evidence.moves().is_empty();
    let Reason(rule, why) = whole_list(evidence)
        .or_else(|| {
            legal
                .is_castling()
                .then(|| castling(evidence, legal, needs_history))
        })
        .or_else(|| {
            position
                .is_en_passant(legal)
                .then(|| en_passant(position, legal, needs_history))
        })
        .or_else(|| king_safety(position, legal))
        .unwrap_or_else(|| movement(evidence, legal));
    let words = evidence.in_words(position, legal);
    let summary = format!("The subject omits {words}, which is legal{why}.");
    let mut diagnosis = Diagnosis::new(rule, Kind::MissingMove, summary);
    if evidence
        .reply()
        .is_some_and(|reply| reply.legal == Some(Vec::new()))
    {
        diagnosis = diagnosis.or(&[Rule::MovesNone]);
    }
    if !capabilities.loads_fen && !legal.is_castling() && !position.is_en_passant(legal) {
        // Without a FEN, a check or a pin that plays no part cannot be taken off the board.
        diagnosis = diagnosis.or(&[movement(evidence, legal).0]);
    }
    diagnosis
}

/// Faults of the list, whichever move they happen to lose.
fn whole_list(evidence: &Evidence) -> Option<Reason> {
    let position = evidence.position();
    let listed = evidence.reply()?.legal.as_ref()?.len();
    let earlier = &evidence.line[..evidence.moves().len()];
    let looks_drawn = || {
        position.has_insufficient_material()
            || position.halfmove_clock() >= FIFTY_MOVES
            || position.occurrences(earlier) >= 3
    };
    if listed == 0 && looks_drawn() {
        let why = ": it lists no moves at all, but moves follow Article 3 alone, drawn game or not";
        Some(Reason(Rule::MovesAfterDraw, why.into()))
    } else if listed == 0 && has_moves_of_several_pieces(position) {
        Some(Reason(Rule::MovesNone, ": it lists no moves at all".into()))
    } else {
        None
    }
}

fn has_moves_of_several_pieces(position: &Position) -> bool {
    let legal = position.legal_moves();
    !position.is_check() && legal.iter().any(|other| other.from != legal[0].from)
}

fn castling(evidence: &Evidence, legal: Move, needs_history: bool) -> Reason {
    let position = evidence.position();
    let attacker = |square| {
        position
            .attackers(square, position.side_to_move().opponent())
            .next()
    };
    let rook_end = match legal.castling_wing() {
        Some(Wing::Kingside) => File::F,
        _ => File::D,
    };
    let rook_start = legal.to.file();
    let attacked_on_route = File::ALL
        .into_iter()
        .filter(|file| (rook_start.min(rook_end)..=rook_start.max(rook_end)).contains(file))
        .map(|file| Square::new(file, legal.to.rank()))
        .find_map(|square| Some((square, attacker(square)?)));
    if needs_history {
        let why = ": neither the king nor that rook has moved";
        Reason(Rule::CastlingRightKept, why.into())
    } else if let Some(attacker) = attacker(legal.to) {
        let why = format!(" although {attacker} attacks the rook");
        Reason(Rule::CastlingRookAttacked, why)
    } else if let Some((square, attacker)) = attacked_on_route {
        let why = format!(" although {attacker} attacks {square}, which only the rook crosses");
        Reason(Rule::CastlingRookRouteAttacked, why)
    } else if evidence.question.case.variant.is_chess960() {
        let why = " in Chess960, wherever the king and the rook start";
        Reason(Rule::CastlingChess960, why.into())
    } else {
        Reason(Rule::CastlingAllowed, String::new())
    }
}

fn en_passant(position: &Position, legal: Move, needs_history: bool) -> Reason {
    if needs_history {
        let why = " straight after the double step";
        Reason(Rule::EnPassantAfterDoubleStep, why.into())
    } else if let Some(checker) = position.checkers().next() {
        let why = format!(" and answers the check from {checker}");
        Reason(Rule::EnPassantAnswersCheck, why)
    } else if let Some(pinner) = pinner(position, legal.from) {
        let why = format!(": the pawn stays on the line of its pin by {pinner}");
        Reason(Rule::EnPassantAlongPin, why)
    } else {
        let why = format!(": the en passant square is {}", legal.to);
        Reason(Rule::EnPassantAllowed, why)
    }
}

/// A move that Article 3.9.2 allows in spite of a check or a pin.
fn king_safety(position: &Position, legal: Move) -> Option<Reason> {
    let Some(checker) = position.checkers().next() else {
        let pinner = pinner(position, legal.from)?;
        let why = format!(": the piece stays on the line of its pin by {pinner}");
        return Some(Reason(Rule::PinAlongLine, why));
    };
    let (rule, how) = if legal.from == position.king(position.side_to_move()) {
        (Rule::CheckAnswerByKing, "escapes the check from")
    } else if legal.to == checker.square {
        (Rule::CheckAnswerByCapture, "ends the check from")
    } else {
        (Rule::CheckAnswerByBlock, "blocks the check from")
    };
    Some(Reason(rule, format!(" and {how} {checker}")))
}

fn movement(evidence: &Evidence, legal: Move) -> Reason {
    let position = evidence.position();
    let mover = position.piece_at(legal.from).map(|piece| piece.kind);
    let plain = |rule| Reason(rule, String::new());
    match (MoveClass::of(position, legal), mover) {
        (MoveClass::Promotion, _) if is_only_some_choices(evidence, legal) => {
            let why =
                ": a pawn may become a queen, rook, bishop or knight, whatever is on the board";
            Reason(Rule::PromotionChoice, why.into())
        }
        (MoveClass::Promotion, _) if legal.from.file() != legal.to.file() => {
            plain(Rule::PromotionByCapture)
        }
        (MoveClass::Promotion, _) => plain(Rule::PromotionAllowed),
        (MoveClass::DoubleStep, _) => plain(Rule::PawnDoubleStep),
        (MoveClass::Capture, Some(PieceKind::Pawn)) => plain(Rule::PawnCapture),
        (_, Some(PieceKind::Pawn)) => plain(Rule::PawnStep),
        (_, Some(PieceKind::Knight)) => plain(Rule::MovementKnight),
        (_, Some(PieceKind::Bishop)) => plain(Rule::MovementBishop),
        (_, Some(PieceKind::Rook)) => plain(Rule::MovementRook),
        (_, Some(PieceKind::Queen)) => plain(Rule::MovementQueen),
        _ => plain(Rule::MovementKing),
    }
}

/// Whether the subject lists another promotion between the same squares.
fn is_only_some_choices(evidence: &Evidence, legal: Move) -> bool {
    let is_sibling = |difference: &&Difference| matches!(difference, Difference::Missing(other) if (other.from, other.to) == (legal.from, legal.to));
    evidence.differences.iter().filter(is_sibling).count() < 4
}

/// The piece that would give check if the mover's piece on this square were lifted.
pub(crate) fn pinner(position: &Position, square: Square) -> Option<Placed> {
    let mut setup = position.to_setup(EnPassantField::Always);
    setup.board[square] = None;
    let lifted = Position::from_setup(&setup).ok()?;
    let mut checkers = lifted.checkers();
    checkers.find(|&checker| position.checkers().all(|known| known != checker))
}
