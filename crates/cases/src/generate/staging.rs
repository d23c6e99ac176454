//! Completing a scene's draft into a position: kings, bystanders, a last move and counters.

use arbiter_bitboard::{Bitboard, attacks};
use arbiter_types::Colour::{self, Black, White};
use arbiter_types::PieceKind::{Bishop, King, Knight, Pawn, Queen, Rook};
use arbiter_types::{CHESS960_START_COUNT, Move, Rank, Setup, Square, Variant};

use super::draft::{DraftPosition, NextMove, any_kind, region};
use super::random::Random;
use super::scenes::Scene;
use crate::game::{Game, INITIAL};
use crate::plausibility::{fit_counters, is_plausible};

/// Most scenes come out plausible within two or three tries.
const TRIES: usize = 40;

/// A plausible game that starts at or just before the scene, and the moves that the scene asks for.
pub(super) fn stage(
    scene: &Scene,
    variant: Variant,
    rng: &mut Random,
) -> Option<(Game, Vec<NextMove>)> {
    (0..TRIES).find_map(|_| {
        let mut draft = DraftPosition::new(variant, rng);
        (scene.draw)(&mut draft, rng)?;
        complete(&mut draft, rng)?;
        let clock = take_back_last_move(&mut draft, rng)?;
        let (mut setup, _, next_moves) = draft.in_either_colour(rng);
        set_counters(&mut setup, clock, rng);
        is_plausible(&setup, variant).then_some(())?;
        Some((Game::new(setup, variant)?, next_moves))
    })
}

/// A game at the initial position, or at one of Chess960's.
pub(super) fn opening(variant: Variant, rng: &mut Random) -> Option<Game> {
    let setup = match variant {
        Variant::Standard => *INITIAL,
        Variant::Chess960 => Setup::chess960(rng.below(CHESS960_START_COUNT as usize) as u32)?,
    };
    Game::new(setup, variant)
}

fn complete(draft: &mut DraftPosition, rng: &mut Random) -> Option<()> {
    for colour in Colour::ALL {
        if draft.king(colour).is_none() {
            draft.put_quietly(King.of(colour), region(rng), rng)?;
        }
    }
    if !draft.attackers(draft.king(Black)?, White).is_empty() {
        return None;
    }
    let mut bystanders = rng.pick([0, 0, 0, 1, 2, 4, 6, 10, 16, 30]);
    if let Some(colour) = draft.hemmed_in {
        hem_in(draft, colour, rng);
        // Most bystanders would be free to move, or to come to the king's aid.
        bystanders /= 8;
    }
    for _ in 0..bystanders.min(draft.max_bystanders) {
        add_bystander(draft, rng);
    }
    Some(())
}

/// Takes the king's flight squares away, as far as it can.
pub(super) fn hem_in(draft: &mut DraftPosition, colour: Colour, rng: &mut Random) -> Option<()> {
    let king = draft.king(colour)?;
    let enemy = colour.opponent();
    let around = attacks::king(king);
    for _ in 0..10 {
        let flights = around & !draft.side(colour) & !draft.attacked_by(enemy);
        let flight = rng.square(flights)?;
        let guard = rng
            .pick([Pawn, Pawn, Knight, Bishop, Rook, Rook, Queen])
            .of(enemy);
        let origins = draft.attack_origins(guard, flight) & !around;
        if let Some(origin) = draft.put_quietly(guard, origins, rng) {
            draft.reserved |= attacks::between(origin, flight);
        }
    }
    Some(())
}

/// Adds a piece that the initial army can still supply, without giving check.
fn add_bystander(draft: &mut DraftPosition, rng: &mut Random) -> Option<Square> {
    let kind = rng.pick([Pawn, Pawn, Pawn, Pawn, Pawn, Knight, Bishop, Rook, Queen]);
    let piece = kind.of(rng.pick(Colour::ALL));
    let alike = draft.squares_of(piece);
    let among = match kind {
        Pawn => {
            let taken = alike.into_iter().map(|pawn| Bitboard::file(pawn.file()));
            let taken = taken.fold(Bitboard::EMPTY, |all, file| all | file);
            match rng.below(4) {
                0 if alike.len() < 4 => Bitboard::FULL,
                1 => !taken & Bitboard::rank(Rank::Second.relative_to(piece.colour)),
                _ => !taken,
            }
        }
        Bishop => [Bitboard::LIGHT, Bitboard::DARK]
            .into_iter()
            .filter(|&shade| !alike.intersects(shade))
            .fold(Bitboard::EMPTY, |all, shade| all | shade),
        Knight | Rook if !alike.has_several() => Bitboard::FULL,
        Queen if alike.is_empty() => Bitboard::FULL,
        _ => return None,
    };
    draft.put_quietly(piece, among, rng)
}

/// Whether the halfmove clock of a setup is free to take any value.
#[derive(Clone, Copy, PartialEq, Eq)]
enum ClockStart {
    Free,
    /// It has a check that perhaps only a capture explains.
    JustReset,
}

/// Steps back to before Black's last move, so that the scene is reached by playing as well as by
/// loading. Where the scene names no such move, one is often made up.
fn take_back_last_move(draft: &mut DraftPosition, rng: &mut Random) -> Option<ClockStart> {
    let checkers = draft.attackers(draft.king(White)?, Black);
    if let Some(last_move) = draft.last_move {
        take_back(draft, last_move)?;
    } else if checkers.is_empty() && rng.one_in(2) {
        return Some(ClockStart::Free);
    } else if (0..6).all(|_| make_up_last_move(draft, checkers, rng).is_none()) {
        return Some(ClockStart::JustReset);
    }
    let is_check = !draft.attackers(draft.king(Black)?, White).is_empty();
    Some(if is_check {
        ClockStart::JustReset
    } else {
        ClockStart::Free
    })
}

/// Moves the piece back, and makes its move the first of the next moves.
pub(super) fn take_back(draft: &mut DraftPosition, last_move: Move) -> Option<()> {
    let piece = draft.take(last_move.to)?;
    draft.reserved &= !Bitboard::of(last_move.from);
    draft.put(piece, last_move.from)?;
    draft.setup.side_to_move = Black;
    draft.next_moves.insert(0, NextMove::Play(last_move));
    Some(())
}

fn make_up_last_move(
    draft: &mut DraftPosition,
    checkers: Bitboard,
    rng: &mut Random,
) -> Option<()> {
    let king = draft.king(White)?;
    let mut unmoved = Bitboard(draft.setup.castling.bits());
    if unmoved.intersects(draft.side(Black)) {
        unmoved |= draft.squares_of(King.of(Black));
    }
    let is_direct = checkers.has_several() || (!checkers.is_empty() && !rng.one_in(3));
    let theirs = draft.side(Black);
    let movers = if is_direct { checkers } else { theirs };
    let to = rng.square(movers & !unmoved)?;
    let piece = draft.setup.board[to]?;

    let victim = rng.one_in(4).then(|| any_kind(rng).of(White));
    let mut origins = match (piece.kind, victim) {
        (Pawn, None) => Bitboard::of(to.offset(0, 1)?),
        _ => draft.attack_origins(piece, to),
    };
    origins &= !draft.occupied() & !draft.attack_origins(piece, king);
    if piece.kind == Pawn {
        origins &= !Bitboard::END_RANKS;
    }
    for uncovered in checkers & !Bitboard::of(to) {
        origins &= attacks::between(king, uncovered);
    }
    take_back(draft, Move::new(rng.square(origins)?, to))?;
    if let Some(victim) = victim {
        draft.reserved &= !Bitboard::of(to);
        // No pawn stands on an end rank, but any other victim serves as well.
        (draft.put(victim, to)).or_else(|| draft.put(Knight.of(White), to));
    }
    Some(())
}

/// The values lie a little short of each edge as well as on it, so that play carries them across.
fn set_counters(setup: &mut Setup, clock: ClockStart, rng: &mut Random) {
    setup.halfmove_clock = match rng.below(12) {
        _ if clock == ClockStart::JustReset => 0,
        0..5 => 0,
        5..9 => rng.below(40),
        9 => rng.between(97, 100),
        _ => rng.pick([50, 50, 75, 100, 101, 128, 128, 150, 150]) - rng.below(3),
    } as u32;
    setup.fullmove_number = match rng.below(12) {
        0..10 => rng.between(40, 120),
        _ => rng.pick([128, 256, 256, 512, 1000, 1024, 4096, 5900]) - rng.below(2),
    } as u32;
    fit_counters(setup);
}
