//! Whether a legal game could plausibly reach a position.
//!
//! A program may assume anything that holds in every game, so a checker that sent it other
//! positions would accuse it unjustly.

use arbiter_bitboard::{Bitboard, Position, attacks};
use arbiter_types::PieceKind::{Bishop, Knight, Pawn, Queen, Rook};
use arbiter_types::{Colour, File, Rank, Rules, Setup, Square, Variant, Wing};

/// Article 9.6.2 ends the game after this many plies with no capture or pawn move.
pub(crate) const LONGEST_QUIET_RUN: u32 = 150;

/// Under that article, no game has a later move.
pub(crate) const LAST_MOVE_NUMBER: u32 = 8849;

/// Whether a setup passes every test here that the positions of legal games pass: the
/// reference's list of defects, a last move that explains any check, enough captures for the pawn
/// structure and the promoted pieces, mirrored Chess960 rights, and counters that fit.
///
/// Reachability is only partly decidable in practice, so this can accept a position that no game
/// reaches. It also lets any position be numbered move 1, as diagrams are.
pub fn is_plausible(setup: &Setup, variant: Variant) -> bool {
    Position::from_setup(setup).is_ok_and(|position| fits_a_game(&position, setup, variant))
        && arbiter_reference::Position::new(setup, variant)
            .is_ok_and(|position| !position.has_unexplained_check(variant))
}

/// Changes the counters as little as it can so that they fit the rest of the setup.
pub fn fit_counters(setup: &mut Setup) {
    let position = Position::from_setup(setup).ok();
    if position.is_some_and(|position| has_just_moved_a_pawn(&position, setup)) {
        setup.halfmove_clock = 0;
    }
    setup.halfmove_clock = setup.halfmove_clock.min(LONGEST_QUIET_RUN);
    let clock = setup.halfmove_clock;
    let earliest = (clock + u32::from(setup.side_to_move == Colour::White)) / 2 + 1;
    let latest = position.map_or(LAST_MOVE_NUMBER, |position| latest_move_number(&position));
    setup.fullmove_number = setup.fullmove_number.min(latest).max(earliest);
}

/// The tests that the reference does not make. They are quick, and are all that a position needs
/// when a legal move has led to it from a plausible one.
pub(crate) fn fits_a_game(position: &Position, setup: &Setup, variant: Variant) -> bool {
    has_fitting_counters(position, setup)
        && has_mirrored_rights(position)
        && has_enough_captures(position, variant)
}

fn has_fitting_counters(position: &Position, setup: &Setup) -> bool {
    let (clock, number) = (setup.halfmove_clock, setup.fullmove_number);
    (1..=latest_move_number(position)).contains(&number)
        && clock <= LONGEST_QUIET_RUN
        && clock <= 2 * (number - 1) + u32::from(setup.side_to_move == Colour::Black)
        && (clock == 0 || !has_just_moved_a_pawn(position, setup))
}

fn has_just_moved_a_pawn(position: &Position, setup: &Setup) -> bool {
    setup.en_passant.is_some() || position.checkers().intersects(position.by_kind(Pawn))
}

/// Each capture and each pawn move buys 75 more moves, and a missing pawn may have made six.
fn latest_move_number(position: &Position) -> u32 {
    let mut resets = 32_u32.saturating_sub(position.occupied().len());
    for colour in Colour::ALL {
        let pawns = position.by_piece(Pawn.of(colour));
        resets += 6 * 8_u32.saturating_sub(pawns.len());
        resets += (pawns.into_iter().map(|pawn| advance(pawn, colour))).sum::<u32>();
    }
    ((resets + 1) * LONGEST_QUIET_RUN / 2 + 1).min(LAST_MOVE_NUMBER)
}

/// How many ranks a pawn has come.
fn advance(pawn: Square, colour: Colour) -> u32 {
    pawn.rank().relative_to(colour).index().saturating_sub(1) as u32
}

/// Guidelines II: Black's first rank mirrors White's, so the pieces that have not moved do.
fn has_mirrored_rights(position: &Position) -> bool {
    let [white, black] = Colour::ALL.map(|colour| position.king(colour));
    let rights = |colour| position.castling_rooks() & position.by_colour(colour);
    rights(Colour::White).into_iter().all(|ours| {
        rights(Colour::Black).into_iter().all(|theirs| {
            white.file() == black.file()
                && (ours.file() == theirs.file()
                    || Wing::of(white, ours) != Wing::of(black, theirs))
        })
    })
}

/// What one side's pieces show of its past.
struct SideHistory {
    /// Pieces and pawns captured.
    lost: u32,
    /// The fewest pieces that must have been pawns.
    promoted: u32,
    /// The most pawns that can have been captured before promoting.
    lost_pawns: u32,
}

impl SideHistory {
    fn of(position: &Position, colour: Colour, variant: Variant) -> Option<Self> {
        let extra = |kind: arbiter_types::PieceKind, initial| {
            position
                .by_piece(kind.of(colour))
                .len()
                .saturating_sub(initial)
        };
        let promoted = extra(Queen, 1)
            + extra(Rook, 2)
            + extra(Knight, 2)
            + promoted_bishops(position, colour, variant);
        let lost = 16_u32.checked_sub(position.by_colour(colour).len())?;
        Some(Self {
            lost,
            promoted,
            lost_pawns: 8_u32.checked_sub(extra(Pawn, 0) + promoted)?.min(lost),
        })
    }
}

/// A bishop that pawns have always shut in has never left home, so any other on its colour of
/// square was promoted.
fn promoted_bishops(position: &Position, colour: Colour, variant: Variant) -> u32 {
    let bishops = position.by_piece(Bishop.of(colour));
    let promoted_like = |file: File| {
        let home = Square::new(file, Rank::First.relative_to(colour));
        let is_lost =
            !variant.is_chess960() && is_shut_in(position, home) && !bishops.contains(home);
        let shade = if home.is_light() {
            Bitboard::LIGHT
        } else {
            Bitboard::DARK
        };
        (bishops & shade).len().saturating_sub(u32::from(!is_lost))
    };
    promoted_like(File::C) + promoted_like(File::F)
}

/// Whether unmoved pawns stand on both diagonals from a square of an end rank.
fn is_shut_in(position: &Position, square: Square) -> bool {
    let owner = if square.rank() == Rank::First {
        Colour::White
    } else {
        Colour::Black
    };
    !attacks::pawn(owner, square).intersects(!position.by_piece(Pawn.of(owner)))
}

/// No bishop enters a square of its first rank that its own unmoved pawns shut in.
fn has_stray_bishop(position: &Position, colour: Colour) -> bool {
    let home_rank = Bitboard::rank(Rank::First.relative_to(colour));
    let mut at_home = (position.by_piece(Bishop.of(colour)) & home_rank).into_iter();
    at_home
        .any(|bishop| !matches!(bishop.file(), File::C | File::F) && is_shut_in(position, bishop))
}

fn has_enough_captures(position: &Position, variant: Variant) -> bool {
    let [Some(white), Some(black)] =
        Colour::ALL.map(|colour| SideHistory::of(position, colour, variant))
    else {
        return false;
    };
    let fits = |colour: Colour, ours: &SideHistory, theirs: &SideHistory| {
        // A pawn is promoted only after it captures, or the pawn opposite captures or is captured.
        ours.promoted <= theirs.lost + theirs.lost_pawns + ours.lost
            && can_reach_their_files(position.by_piece(Pawn.of(colour)), colour, theirs.lost)
            && (variant.is_chess960() || !has_stray_bishop(position, colour))
    };
    fits(Colour::White, &white, &black)
        && fits(Colour::Black, &black, &white)
        && files_with_passed_opposites(position) <= white.lost + black.lost
}

/// Pawns on one file pass each other only if one of them came by capturing.
fn files_with_passed_opposites(position: &Position) -> u32 {
    let mut behind_black = position.by_piece(Pawn.of(Colour::Black)).0 << 8;
    for shift in [8, 16, 32] {
        behind_black |= behind_black << shift;
    }
    let passed = position.by_piece(Pawn.of(Colour::White)) & Bitboard(behind_black);
    let files = File::ALL.into_iter();
    files
        .filter(|&file| passed.intersects(Bitboard::file(file)))
        .count() as u32
}

/// Whether each pawn can have started on a file of its own, changing file only by capturing.
fn can_reach_their_files(pawns: Bitboard, colour: Colour, captures: u32) -> bool {
    // The least advanced pawns have the fewest choices, so they choose first.
    let from_white = match colour {
        Colour::White => pawns,
        Colour::Black => Bitboard(pawns.0.swap_bytes()),
    };
    assign_files(from_white, u8::MAX, captures)
}

fn assign_files(pawns: Bitboard, free_files: u8, captures: u32) -> bool {
    let Some(pawn) = pawns.first() else {
        return true;
    };
    let rest = pawns ^ Bitboard::of(pawn);
    let file = pawn.file().index() as u32;
    (0..=advance(pawn, Colour::White).min(captures)).any(|distance| {
        let sides = [file.wrapping_sub(distance), file + distance];
        sides[..if distance == 0 { 1 } else { 2 }]
            .iter()
            .any(|&start| {
                start < 8
                    && free_files >> start & 1 == 1
                    && assign_files(rest, free_files ^ 1 << start, captures - distance)
            })
    })
}
