//! Completing a scene's sketch into a position: kings, bystanders, a last move and counters.

use arbiter_bitboard::{Bitboard, attacks};
use arbiter_types::Colour::{self, Black, White};
use arbiter_types::PieceKind::{Bishop, King, Knight, Pawn, Queen, Rook};
use arbiter_types::{Move, Rank, Setup, Square, Variant};

use super::dice::Dice;
use super::scenes::Scene;
use super::sketch::{Cue, Sketch, any_kind, region};
use super::{Game, fit_counters, is_plausible};

/// Most scenes come out plausible within two or three tries.
const TRIES: usize = 40;

/// A plausible game that starts at or just before the scene, and the moves that the scene asks for.
pub(super) fn stage(scene: &Scene, variant: Variant, dice: &mut Dice) -> Option<(Game, Vec<Cue>)> {
    (0..TRIES).find_map(|_| {
        let mut sketch = Sketch::new(variant, dice);
        (scene.draw)(&mut sketch, dice)?;
        complete(&mut sketch, dice)?;
        let clock = take_back_arrival(&mut sketch, dice)?;
        let (mut setup, _, cues) = in_either_colour(sketch, dice);
        set_counters(&mut setup, clock, dice);
        is_plausible(&setup, variant).then_some(())?;
        Some((Game::new(setup, variant)?, cues))
    })
}

/// The sketch's setup, reserved squares and cues, half of the time with the colours exchanged.
pub(super) fn in_either_colour(sketch: Sketch, dice: &mut Dice) -> (Setup, Bitboard, Vec<Cue>) {
    let Sketch {
        setup,
        reserved,
        mut cues,
        ..
    } = sketch;
    if dice.one_in(2) {
        return (setup, reserved, cues);
    }
    for cue in &mut cues {
        if let Cue::Play(next) = cue {
            *next = next.flip_rank();
        }
    }
    (
        setup.flip_colours(),
        Bitboard(reserved.0.swap_bytes()),
        cues,
    )
}

fn complete(sketch: &mut Sketch, dice: &mut Dice) -> Option<()> {
    for colour in Colour::ALL {
        if sketch.king(colour).is_none() {
            sketch.put_quietly(King.of(colour), region(dice), dice)?;
        }
    }
    if !sketch.attackers(sketch.king(Black)?, White).is_empty() {
        return None;
    }
    let mut bystanders = dice.pick([0, 0, 0, 1, 2, 4, 6, 10, 16, 30]);
    if let Some(colour) = sketch.hemmed_in {
        hem_in(sketch, colour, dice);
        // Most bystanders would be free to move, or to come to the king's aid.
        bystanders /= 8;
    }
    for _ in 0..bystanders.min(sketch.room) {
        add_bystander(sketch, dice);
    }
    Some(())
}

/// Takes the king's flight squares away, as far as it can.
pub(super) fn hem_in(sketch: &mut Sketch, colour: Colour, dice: &mut Dice) -> Option<()> {
    let king = sketch.king(colour)?;
    let enemy = colour.opponent();
    let around = attacks::king(king);
    for _ in 0..10 {
        let flights = around & !sketch.side(colour) & !sketch.attacked_by(enemy);
        let flight = dice.square(flights)?;
        let guard = dice
            .pick([Pawn, Pawn, Knight, Bishop, Rook, Rook, Queen])
            .of(enemy);
        let posts = sketch.posts(guard, flight) & !around;
        if let Some(post) = sketch.put_quietly(guard, posts, dice) {
            sketch.reserved |= attacks::between(post, flight);
        }
    }
    Some(())
}

/// Adds a piece that the initial army can still supply, without giving check.
fn add_bystander(sketch: &mut Sketch, dice: &mut Dice) -> Option<Square> {
    let kind = dice.pick([Pawn, Pawn, Pawn, Pawn, Pawn, Knight, Bishop, Rook, Queen]);
    let piece = kind.of(dice.pick(Colour::ALL));
    let alike = sketch.squares_of(piece);
    let among = match kind {
        Pawn => {
            let taken = alike.into_iter().map(|pawn| Bitboard::file(pawn.file()));
            let taken = taken.fold(Bitboard::EMPTY, |all, file| all | file);
            match dice.below(4) {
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
    sketch.put_quietly(piece, among, dice)
}

/// Whether the halfmove clock of a setup is free to take any value.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Clock {
    Free,
    /// It has a check that perhaps only a capture explains.
    JustReset,
}

/// Steps back to before Black's last move, so that the scene is reached by playing as well as by
/// loading. Where the scene names no such move, one is often made up.
fn take_back_arrival(sketch: &mut Sketch, dice: &mut Dice) -> Option<Clock> {
    let checkers = sketch.attackers(sketch.king(White)?, Black);
    if let Some(arrival) = sketch.arrival {
        take_back(sketch, arrival)?;
    } else if checkers.is_empty() && dice.one_in(2) {
        return Some(Clock::Free);
    } else if (0..6).all(|_| make_up_arrival(sketch, checkers, dice).is_none()) {
        return Some(Clock::JustReset);
    }
    let is_check = !sketch.attackers(sketch.king(Black)?, White).is_empty();
    Some(if is_check {
        Clock::JustReset
    } else {
        Clock::Free
    })
}

/// Moves the piece back, and makes its move the first cue.
pub(super) fn take_back(sketch: &mut Sketch, arrival: Move) -> Option<()> {
    let piece = sketch.take(arrival.to)?;
    sketch.reserved &= !Bitboard::of(arrival.from);
    sketch.put(piece, arrival.from)?;
    sketch.setup.side_to_move = Black;
    sketch.cues.insert(0, Cue::Play(arrival));
    Some(())
}

fn make_up_arrival(sketch: &mut Sketch, checkers: Bitboard, dice: &mut Dice) -> Option<()> {
    let king = sketch.king(White)?;
    let mut unmoved = Bitboard(sketch.setup.castling.bits());
    if unmoved.intersects(sketch.side(Black)) {
        unmoved |= sketch.squares_of(King.of(Black));
    }
    let is_direct = checkers.has_several() || (!checkers.is_empty() && !dice.one_in(3));
    let to = dice.square(
        if is_direct {
            checkers
        } else {
            sketch.side(Black)
        } & !unmoved,
    )?;
    let piece = sketch.setup.board[to]?;

    let victim = dice.one_in(4).then(|| any_kind(dice).of(White));
    let mut origins = match (piece.kind, victim) {
        (Pawn, None) => Bitboard::of(to.offset(0, 1)?),
        _ => sketch.posts(piece, to),
    };
    origins &= !sketch.occupied() & !sketch.posts(piece, king);
    if piece.kind == Pawn {
        origins &= !Bitboard::END_RANKS;
    }
    for uncovered in checkers & !Bitboard::of(to) {
        origins &= attacks::between(king, uncovered);
    }
    take_back(sketch, Move::new(dice.square(origins)?, to))?;
    if let Some(victim) = victim {
        sketch.reserved &= !Bitboard::of(to);
        // No pawn stands on an end rank, but any other victim serves as well.
        (sketch.put(victim, to)).or_else(|| sketch.put(Knight.of(White), to));
    }
    Some(())
}

/// The values lie a little short of each edge as well as on it, so that play carries them across.
fn set_counters(setup: &mut Setup, clock: Clock, dice: &mut Dice) {
    setup.halfmove_clock = match dice.below(12) {
        _ if clock == Clock::JustReset => 0,
        0..5 => 0,
        5..9 => dice.below(40),
        9 => dice.between(97, 100),
        _ => dice.pick([50, 50, 75, 100, 101, 128, 128, 150, 150]) - dice.below(3),
    } as u32;
    setup.fullmove_number = match dice.below(12) {
        0..10 => dice.between(40, 120),
        _ => dice.pick([128, 256, 256, 512, 1000, 1024, 4096, 5900]) - dice.below(2),
    } as u32;
    fit_counters(setup);
}
