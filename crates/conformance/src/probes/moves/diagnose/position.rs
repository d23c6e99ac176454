//! A wrong position, after loading a FEN or after playing a move.

use arbiter_reference::Position;
use arbiter_types::{
    CastlingField, EnPassantField, Excerpt, Move, Piece, PieceKind, Rank, Rules, Setup, Square,
};

use crate::probe::{Capabilities, Diagnosis, MoveClass};
use crate::probes::moves::compare::{FIFTY_MOVES, Part};
use crate::probes::moves::evidence::Evidence;
use crate::{Kind, Rule};

/// Names a wrong FEN by its first wrong field, and by the last move if it needs one.
pub(super) fn diagnose(evidence: &Evidence, part: Part) -> Diagnosis {
    let complaint = complaint(evidence, part);
    let load_rule = loading_rule(part);
    let Some((before, played)) = evidence.last_move() else {
        let summary = format!("After loading the FEN, {complaint}.");
        return Diagnosis::new(load_rule, Kind::WrongLoad, summary);
    };
    let rule = playing_rule(before, played, part);
    let summary = format!("After {}, {complaint}.", evidence.in_words(before, played));
    let mut diagnosis = Diagnosis::new(rule, Kind::WrongSuccessor, summary);
    if rule == Rule::MoveRuleClockLimit || part == Part::Syntax {
        diagnosis.may_be.push((load_rule, Kind::WrongLoad));
    }
    diagnosis
}

/// A wrong move list that shows only when the position is played into, and not when it is loaded,
/// means that a move was made wrongly. Shrinking drops moves from the front, so it is the first.
/// Castling and en passant are exempt, since their own rules are about the moves before.
pub(super) fn blame_playing(
    evidence: &Evidence,
    disputed: Move,
    mut diagnosis: Diagnosis,
    capabilities: &Capabilities,
) -> Diagnosis {
    let Some(&first) = evidence.moves().first().filter(|_| capabilities.loads_fen) else {
        return diagnosis;
    };
    let start = &evidence.line[0];
    let is_about_history = match MoveClass::of(evidence.position(), disputed) {
        _ if matches!(
            diagnosis.rule,
            Rule::CastlingRightLost | Rule::CastlingRightKept
        ) =>
        {
            true
        }
        MoveClass::EnPassant => {
            matches!(
                diagnosis.rule,
                Rule::EnPassantAfterDoubleStep
                    | Rule::EnPassantExpired
                    | Rule::EnPassantExposesKing
            ) || MoveClass::of(start, first) == MoveClass::DoubleStep
        }
        _ => false,
    };
    let rule = playing_rule(start, first, Part::Placement);
    if is_about_history || matches!(diagnosis.rule, Rule::MovesAfterDraw | Rule::MovesNone) {
        // A misplaced piece can upset these too.
        let successors = rule.broader().iter().chain([&rule]);
        diagnosis
            .may_be
            .extend(successors.map(|&rule| (rule, Kind::WrongSuccessor)));
        return diagnosis;
    }
    let stale = stale_right(evidence, disputed, diagnosis.kind);
    if stale.is_some() && diagnosis.rule == Rule::MovementKing && !first.is_castling() {
        let summary = format!(
            "The subject lists {}, which looks like castling, after {}, when it has no such right.",
            evidence.spell(disputed),
            evidence.in_words(start, first)
        );
        return Diagnosis::new(Rule::CastlingRightLost, Kind::ExtraMove, summary);
    }
    let summary = format!(
        "The subject goes wrong once it has played {}{}, and not in this way when the same \
         position is loaded. {}",
        evidence.in_words(start, first),
        if evidence.moves().len() > 1 {
            " and what follows"
        } else {
            ""
        },
        diagnosis.summary
    );
    let mut successor = Diagnosis::new(rule, Kind::WrongSuccessor, summary);
    successor.may_be.extend(stale);
    successor
}

/// The finding for a right that has outlived its time, if the disputed move could be an attempt to
/// use it. With its pieces gone, such a move no longer looks like castling or en passant.
pub(super) fn stale_right(evidence: &Evidence, disputed: Move, kind: Kind) -> Option<(Rule, Kind)> {
    let position = evidence.position();
    let colour = position.side_to_move();
    let is_king_to_first_rank = disputed.from == position.king(colour)
        && disputed.to.rank() == Rank::First.relative_to(colour);
    let rule = match kind {
        _ if evidence.moves().is_empty() => return None,
        Kind::ExtraMove if evidence.question.case.setup.en_passant == Some(disputed.to) => {
            Rule::EnPassantExpired
        }
        Kind::ExtraMove | Kind::DuplicateMove if is_king_to_first_rank => Rule::CastlingRightLost,
        _ => return None,
    };
    Some((rule, Kind::ExtraMove))
}

/// A subject that answers for the initial position whatever FEN it is sent.
pub(super) fn ignored_fen() -> Diagnosis {
    let summary = "The subject ignores the FEN, and lists the moves of the initial position. If it cannot \
                   load a FEN, it should answer `unsupported`.";
    Diagnosis::new(Rule::FenIgnored, Kind::WrongLoad, summary)
}

fn loading_rule(part: Part) -> Rule {
    match part {
        Part::Syntax => Rule::FenSyntax,
        Part::Placement => Rule::FenPlacement,
        Part::SideToMove => Rule::FenSideToMove,
        Part::ExtraRight | Part::MissingRight => Rule::FenCastlingRights,
        Part::EnPassant => Rule::FenEnPassant,
        Part::HalfmoveClock => Rule::FenHalfmoveClock,
        Part::MoveNumber => Rule::FenMoveNumber,
    }
}

fn playing_rule(before: &Position, played: Move, part: Part) -> Rule {
    let class = MoveClass::of(before, played);
    let rights = before.to_setup(EnPassantField::Always).castling;
    let is_pawn = before
        .piece_at(played.from)
        .is_some_and(|piece| piece.kind == PieceKind::Pawn);
    match (part, class) {
        (Part::Syntax, _) => Rule::FenSyntax,
        (Part::Placement, MoveClass::Castling) => Rule::CastlingSuccessor,
        (Part::Placement, MoveClass::EnPassant) => Rule::EnPassantSuccessor,
        (Part::Placement, MoveClass::Promotion) => Rule::PromotionSuccessor,
        (Part::Placement, MoveClass::Capture) => Rule::CaptureSuccessor,
        (Part::Placement, _) => Rule::MovementSuccessor,
        (Part::SideToMove, _) => Rule::TurnAlternation,
        (Part::ExtraRight, _) if !played.is_castling() && rights.contains(played.to) => {
            Rule::CastlingRookCaptured
        }
        (Part::ExtraRight, _) => Rule::CastlingRightLost,
        (Part::MissingRight, _) => Rule::CastlingRightKept,
        (Part::EnPassant, MoveClass::DoubleStep) => Rule::EnPassantAfterDoubleStep,
        (Part::EnPassant, _) => Rule::EnPassantExpired,
        (Part::HalfmoveClock, _) if is_pawn => Rule::MoveRulePawnMove,
        (Part::HalfmoveClock, MoveClass::Capture) => Rule::MoveRuleCapture,
        (Part::HalfmoveClock, _) if before.halfmove_clock() >= FIFTY_MOVES - 1 => {
            Rule::MoveRuleClockLimit
        }
        (Part::HalfmoveClock, MoveClass::Castling) => Rule::MoveRuleCastling,
        (Part::HalfmoveClock, _) => Rule::MoveRuleCount,
        (Part::MoveNumber, _) => Rule::TurnMoveNumber,
    }
}

/// What the subject's FEN has in place of the right field.
fn complaint(evidence: &Evidence, part: Part) -> String {
    let claimed = evidence
        .reply()
        .and_then(|reply| reply.fen.as_deref())
        .unwrap_or_default();
    let (index, name) = match part {
        Part::Syntax => {
            return format!(
                "the subject writes {}, which is not a FEN",
                Excerpt::new(claimed)
            );
        }
        Part::Placement => return misplaced_piece(evidence.position(), claimed),
        Part::SideToMove => (1, "side to move"),
        Part::ExtraRight | Part::MissingRight => (2, "castling field"),
        Part::EnPassant => (3, "en passant square"),
        Part::HalfmoveClock => (4, "halfmove clock"),
        Part::MoveNumber => (5, "move number"),
    };
    let right = evidence.position().to_setup(EnPassantField::Always);
    let right = right.to_fen(CastlingField::of(evidence.question.case.variant));
    let field = |fen: &str| Excerpt::new(fen.split_whitespace().nth(index).unwrap_or_default());
    format!(
        "the subject's {name} is {}, and should be {}",
        field(claimed),
        field(&right)
    )
}

fn misplaced_piece(position: &Position, claimed: &str) -> String {
    let placement = claimed.split_whitespace().next().unwrap_or_default();
    let board = format!("{placement} w - -")
        .parse()
        .map(|setup: Setup| setup.board);
    let contents = |piece: Option<Piece>| match piece {
        Some(piece) => format!("a {piece}"),
        None => "nothing".to_owned(),
    };
    let wrong = board.ok().and_then(|board| {
        let square = Square::ALL
            .into_iter()
            .find(|&square| board[square] != position.piece_at(square))?;
        Some((square, board[square]))
    });
    match wrong {
        Some((square, piece)) => format!(
            "the subject has {} on {square}, where there should be {}",
            contents(piece),
            contents(position.piece_at(square))
        ),
        None => "the subject's board is wrong".to_owned(),
    }
}
