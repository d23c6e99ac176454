//! Tracing a symptom back to the fault behind it, so that one bug is one finding.

use std::cmp::Ordering;

use arbiter_reference::Position;
use arbiter_types::{Move, PieceKind, Rules, Square};

use super::compare::{Difference, Part};
use super::descend::{Cause, below, descend};
use super::diagnose::diagnose;
use super::evidence::{Evidence, Symptom, rule_against};
use super::explain::ignored_moves;
use super::name::name;
use super::san_flaw::SanFlaw;
use crate::generate::{Case, fit_counters, is_plausible};
use crate::probe::{Connection, MoveClass, ProbeEvidence, Sighting};
use crate::{Field, Rule};

/// Every position of a game this short is searched for the first that is wrong.
const SHORT_GAME: usize = 64;
/// Shrinking has cut a longer game at both ends, so that is where its fault will be.
const PLIES_AT_EACH_END: usize = 3;

/// A more basic fault that accounts for this one, earlier in its game, in the same reply, or just
/// after. It is sought once the case is small, when whatever is left in it is needed.
pub(super) fn behind(connection: &mut Connection<'_>, sighting: &Sighting<Evidence>) -> Cause {
    let Sighting { evidence, symptom } = sighting;
    if let Some(shorter) = ignored_moves::shortest_game(connection, sighting)? {
        return Ok(Some(shorter));
    }
    let moves = evidence.moves();
    let is_searched = |&(ply, _): &(usize, _)| {
        moves.len() <= SHORT_GAME
            || ply < PLIES_AT_EACH_END
            || ply + PLIES_AT_EACH_END >= moves.len()
    };
    for (ply, &next) in moves.iter().enumerate().filter(is_searched) {
        let earlier = Evidence::obtain(connection, evidence.question.prefix(ply).with_depth(None))?;
        let mut causes = earlier.differences.iter();
        let cause = causes.find(|cause| carries_forward(&earlier, cause, next, *symptom));
        if let Some(symptom) = cause.and_then(|cause| earlier.symptom_of(cause)) {
            return Ok(Some(Sighting {
                evidence: earlier,
                symptom,
            }));
        }
    }
    if let Some(symptom) = in_same_reply(evidence, *symptom) {
        return Ok(Some(Sighting {
            evidence: evidence.clone(),
            symptom,
        }));
    }
    // Below a move that the subject ignores, every count is wrong.
    if *symptom == Symptom::Count && ignored_moves::before_last(connection, evidence)?.is_some() {
        return Ok(None);
    }
    if let Some(mut deeper) = below(connection, sighting)? {
        descend(connection, &mut deeper)?;
        return Ok(Some(deeper));
    }
    match behind_suffix(connection, sighting)? {
        None => more_general(connection, sighting),
        cause => Ok(cause),
    }
}

/// A fault against a broader rule, in the same reply or after a plainer move. Without one, a
/// special case is a bug of its own, even if the subject breaks the broader rule elsewhere.
fn more_general(
    connection: &mut Connection<'_>,
    Sighting { evidence, symptom }: &Sighting<Evidence>,
) -> Cause {
    let capabilities = connection.capabilities;
    let special = diagnose(evidence, *symptom, &capabilities);
    let is_general = |(rule, kind)| kind == special.kind && special.rule.broader().contains(&rule);
    if special.rule.broader().is_empty() {
        return Ok(None);
    }
    let mut twins = plainer(evidence);
    twins.retain(|twin| capabilities.suit(twin));
    let mut evidence = evidence.clone();
    loop {
        for symptom in evidence.symptoms() {
            if is_general(diagnose(&evidence, symptom, &capabilities).name())
                && is_general(name(connection, &evidence, symptom)?.name())
            {
                return Ok(Some(Sighting { evidence, symptom }));
            }
        }
        let Some(twin) = twins.pop() else {
            return Ok(None);
        };
        evidence = Evidence::obtain(connection, evidence.question.with_case(twin))?;
    }
}

/// Cases like one of a single move, but with a quiet move or an ordinary capture in its place.
fn plainer(evidence: &Evidence) -> Vec<Case> {
    let (case, start) = (&evidence.question.case, &evidence.line[0]);
    let [played] = case.moves[..] else {
        return Vec::new();
    };
    let (mut setup, ordinary) = (case.setup, Move::new(played.from, played.to));
    let mut twins = Vec::new();
    match MoveClass::of(start, played) {
        MoveClass::EnPassant => {
            let passed = Square::new(played.to.file(), played.from.rank());
            (setup.board[played.to], setup.en_passant) = (setup.board[passed].take(), None);
            twins.push((setup, ordinary));
        }
        MoveClass::Promotion if start.piece_at(played.to).is_some() => {
            setup.board[played.from] = Some(PieceKind::Bishop.of(setup.side_to_move));
            twins.push((setup, ordinary));
        }
        _ => {}
    }
    setup = case.setup;
    setup.halfmove_clock = setup.halfmove_clock.min(1);
    let is_quiet =
        |&legal: &Move| legal != played && MoveClass::of(start, legal) == MoveClass::Quiet;
    let king = start.king(setup.side_to_move);
    let quiet = start.legal_moves().into_iter().filter(is_quiet);
    twins.extend(
        quiet
            .min_by_key(|legal| legal.from != king)
            .map(|quiet| (setup, quiet)),
    );
    let twins = twins.into_iter().map(|(mut setup, played)| {
        fit_counters(&mut setup);
        Case {
            setup,
            moves: vec![played],
            ..*case
        }
    });
    let is_fit = |twin: &Case| {
        is_plausible(&twin.setup, twin.variant) && twin.position::<Position>().is_some()
    };
    twins.filter(is_fit).collect()
}

/// Whether a fault just before the move `next` can have this effect later in the game.
fn carries_forward(earlier: &Evidence, cause: &Difference, next: Move, effect: Symptom) -> bool {
    // Whether a capture en passant is legal decides whether two positions are the same.
    let is_repetition = matches!(effect, Symptom::Status(Field::Threefold, _));
    let upsets_repetition = |disputed| is_repetition && earlier.position().is_en_passant(disputed);
    match *cause {
        _ if matches!(effect, Symptom::Convention(_)) => false,
        Difference::Missing(legal) => legal == next || upsets_repetition(legal),
        Difference::Extra(uci) => upsets_repetition(earlier.read(uci)),
        Difference::Tally(Ordering::Less) => true,
        Difference::Position(Part::EnPassant) => is_repetition,
        Difference::Position(part) => follows_from(part, effect),
        _ => false,
    }
}

/// Whether a subject that has this part of the position wrong would show this effect.
fn follows_from(part: Part, effect: Symptom) -> bool {
    match (part, effect) {
        (_, Symptom::Convention(_)) => false,
        (Part::Placement | Part::SideToMove, _) => true,
        (
            Part::ExtraRight | Part::MissingRight | Part::EnPassant,
            Symptom::Status(Field::Threefold, _),
        ) => true,
        // Castling with a rook or a king that is not there can look like any wrong move.
        (Part::ExtraRight, Symptom::Extra(_) | Symptom::Duplicate) => true,
        (Part::ExtraRight, _) => effect == Symptom::Count || effect.is_silence(),
        (Part::MissingRight, Symptom::Missing(legal)) => legal.is_castling(),
        (Part::EnPassant, Symptom::Extra(rule)) => {
            matches!(rule, Rule::EnPassantExpired | Rule::PawnNothingToCapture)
        }
        (Part::HalfmoveClock, Symptom::Status(Field::Fifty, _)) => true,
        _ => false,
    }
}

/// Another symptom of the same reply that accounts for this one.
pub(super) fn in_same_reply(evidence: &Evidence, effect: Symptom) -> Option<Symptom> {
    let accounts_for_it = |cause: &&Difference| match (*cause, effect) {
        (Difference::Position(Part::EnPassant), Symptom::Missing(legal)) => {
            evidence.position().is_en_passant(legal)
        }
        (&Difference::Position(part), _) => {
            effect != Symptom::Position(part) && follows_from(part, effect)
        }
        (Difference::Status(Field::Check, false), Symptom::Extra(rule)) => {
            matches!(rule, Rule::CheckNotAnswered | Rule::CastlingInCheck)
        }
        (
            Difference::Status(Field::Check, true) | Difference::Unreadable(_),
            Symptom::Missing(_),
        ) => true,
        (Difference::Duplicate(twice), Symptom::Missing(legal)) => {
            (twice.from, twice.to) == (legal.from, legal.to)
        }
        // The piece goes to a wrong square in place of the right one, or the move is misspelt.
        (&Difference::Extra(uci), Symptom::Missing(legal)) => {
            let is_misshapen = |refusal| {
                !matches!(
                    rule_against(refusal),
                    Rule::CastlingBlocked
                        | Rule::CastlingInCheck
                        | Rule::CastlingRouteAttacked
                        | Rule::CastlingExposesKing
                        | Rule::CheckKingIntoCheck
                        | Rule::CheckNotAnswered
                        | Rule::EnPassantExposesKing
                        | Rule::PinExposesKing
                )
            };
            uci.from == legal.from
                && uci.promotion.is_none()
                && evidence.refusal(uci).is_some_and(is_misshapen)
        }
        _ => false,
    };
    evidence.symptom_of(evidence.differences.iter().find(accounts_for_it)?)
}

/// A wrong `+` or `#` may come from misjudging the position after the move.
fn behind_suffix(
    connection: &mut Connection<'_>,
    Sighting { evidence, symptom }: &Sighting<Evidence>,
) -> Cause {
    let is_suffix = matches!(
        symptom,
        Symptom::San(SanFlaw::CheckSuffix | SanFlaw::MateSuffix)
    );
    let Some(&Difference::San(legal, _)) = evidence.showing(*symptom).next().filter(|_| is_suffix)
    else {
        return Ok(None);
    };
    let after = Evidence::obtain(connection, evidence.question.with_depth(None).below(legal))?;
    let is_mate_suffix = *symptom == Symptom::San(SanFlaw::MateSuffix);
    let cause = after.symptoms().into_iter().find(|&cause| match cause {
        Symptom::Position(Part::Placement)
        | Symptom::Status(Field::Check | Field::Checkmate, _) => true,
        _ => is_mate_suffix && cause.is_in_move_list(),
    });
    Ok(cause.map(|symptom| Sighting {
        evidence: after,
        symptom,
    }))
}
