//! The planted engine's loading, making and unmaking.

use arbiter_types::PieceKind::{King, Knight, Pawn, Queen, Rook};
use arbiter_types::{Board, Colour, File, Move, Rank, Setup, Square, Wing};

use super::Engine;
use super::Fault::*;
use super::generate::{checkers, forward, is_double_step, is_en_passant, kind_on};

/// Where the king and the rook end.
pub fn castling_ends(castling: Move) -> (Square, Square) {
    let on = |file| Square::new(file, castling.from.rank());
    match castling.castling_wing() {
        Some(Wing::Kingside) => (on(File::G), on(File::F)),
        _ => (on(File::C), on(File::D)),
    }
}

pub fn passed_pawn(capture: Move) -> Square {
    Square::new(capture.to.file(), capture.from.rank())
}

/// The board after a move that is made rightly.
pub fn moved(position: &Setup, played: Move) -> Board {
    let mut board = position.board;
    let mover = board[played.from].take();
    if played.is_castling() {
        let (king_end, rook_end) = castling_ends(played);
        board[rook_end] = board[played.to].take();
        board[king_end] = mover;
        return board;
    }
    if is_en_passant(position, played) && position.en_passant == Some(played.to) {
        board[passed_pawn(played)] = None;
    }
    board[played.to] = played
        .promotion()
        .map(|kind| kind.of(position.side_to_move))
        .or(mover);
    board
}

impl Engine {
    pub fn load(self, mut position: Setup) -> Setup {
        if self.has(LoadingLosesEnPassant) {
            position.en_passant = None;
        }
        if self.has(LoadingLosesBlacksQueenside) {
            position.castling.remove(Square::A8);
        }
        let board = &mut position.board;
        if self.has(LoadingLosesAQueenOnD7) && kind_on(board, Square::D7) == Some(Queen) {
            board[Square::D7] = None;
        }
        for colour in Colour::ALL {
            let eighth = board.squares_of(Queen.of(colour)).nth(7);
            if let Some(square) = eighth.filter(|_| self.has(LoadingLosesTheEighthQueen)) {
                board[square] = None;
            }
        }
        if self.has(LoadingShiftsAKnightOnH5)
            && kind_on(board, Square::H5) == Some(Knight)
            && board[Square::A6].is_none()
        {
            board[Square::A6] = board[Square::H5].take();
        }
        if self.has(LoadingIgnoresTheClock) {
            position.halfmove_clock = 0;
        }
        position
    }

    pub fn play_in_game(self, position: &Setup, played: Move, ply: usize) -> Setup {
        let mut next = self.play(position, played);
        if self.has(HistoryOverwritesTheBoard) && ply > 256 {
            next.board[Square::from_index(ply)] = None;
        }
        next
    }

    pub fn play(self, position: &Setup, played: Move) -> Setup {
        let mover = position.side_to_move;
        let counts_move = (mover == Colour::Black) != self.has(MoveNumberRisesAfterWhite);
        let number = position.fullmove_number + u32::from(counts_move);
        let mut next = Setup {
            board: self.board_after(position, played),
            side_to_move: mover.opponent(),
            en_passant: self.en_passant_after(position, played),
            halfmove_clock: self.clock_after(position, played),
            fullmove_number: if self.has(MoveNumberIsAByte) {
                number % 256
            } else {
                number
            },
            ..*position
        };
        self.update_rights(position, played, &mut next);
        next
    }

    fn board_after(self, position: &Setup, played: Move) -> Board {
        let (mut board, colour) = (moved(position, played), position.side_to_move);
        if played.is_castling() {
            let (king_end, rook_end) = castling_ends(played);
            if self.has(QueensideRookStaysAtHome) && played.to.file() == File::A {
                board[played.to] = board[rook_end].take();
            }
            if self.has(CastlingOntoTheKingsSquareLosesTheRook)
                && rook_end == played.from
                && king_end != played.from
            {
                board[rook_end] = None;
            }
        } else if self.has(EnPassantVictimStays) && is_en_passant(position, played) {
            board[passed_pawn(played)] = position.board[passed_pawn(played)];
        } else if self.has(CapturingKnightVanishes)
            && position.board[played.to].is_some()
            && kind_on(&position.board, played.from) == Some(Knight)
        {
            board[played.to] = None;
        } else if let Some(kind) = played.promotion() {
            let kind = if self.has(EveryPromotionMakesAQueen) {
                Queen
            } else {
                kind
            };
            board[played.to] = Some(kind.of(if self.has(PromotedPieceIsAlwaysWhite) {
                Colour::White
            } else {
                colour
            }));
        }
        board
    }

    fn en_passant_after(self, position: &Setup, played: Move) -> Option<Square> {
        let colour = position.side_to_move;
        let is_pawn = kind_on(&position.board, played.from) == Some(Pawn);
        let steps_to_fourth = is_pawn
            && played.to.rank().relative_to(colour) == Rank::Fourth
            && played.from.file() == played.to.file();
        if is_double_step(position, played)
            || (self.has(SingleStepAllowsEnPassant) && steps_to_fourth)
        {
            let is_forgotten =
                self.has(DoubleStepOnTheAFileSetsNoSquare) && played.to.file() == File::A;
            played
                .to
                .offset(0, -forward(colour))
                .filter(|_| !is_forgotten)
        } else {
            position
                .en_passant
                .filter(|_| self.has(EnPassantOutlastsPieceMoves) && !is_pawn)
        }
    }

    fn clock_after(self, position: &Setup, played: Move) -> u32 {
        let is_pawn = kind_on(&position.board, played.from) == Some(Pawn);
        let resets = match played.promotion() {
            _ if played.is_castling() => self.has(CastlingResetsTheClock),
            Some(_) => !self.has(PromotionKeepsTheClock),
            None => {
                is_pawn || (position.board[played.to].is_some() && !self.has(CaptureKeepsTheClock))
            }
        };
        match position.halfmove_clock + 1 {
            _ if resets => 0,
            clock if self.has(ClockStopsAt100) => clock.min(100),
            clock if self.has(ClockWrapsAt128) => clock % 128,
            clock => clock,
        }
    }

    fn update_rights(self, position: &Setup, played: Move, next: &mut Setup) {
        let Move { from, to, .. } = played;
        let (colour, kind) = (position.side_to_move, kind_on(&position.board, from));
        let is_capture = !played.is_castling() && position.board[to].is_some();
        let king_forfeits = match played.is_castling() {
            true => !self.has(CastlingKeepsTheOtherRight),
            false => !self.has(KingMoveKeepsRights),
        };
        for rook in position.castling.iter() {
            let is_own = position.castling.of(colour).any(|own| own == rook);
            let escapes_capture = self.has(CapturedRookKeepsItsRight)
                || (self.has(RookTakenByRookKeepsItsRight) && position.castling.contains(from))
                || (self.has(RookTakenByPromotionKeepsItsRight) && kind == Some(Pawn));
            let is_lost = (is_own && kind == Some(King) && king_forfeits)
                || (rook == from && !(self.has(CapturingRookKeepsItsRight) && is_capture))
                || (rook == to && (played.is_castling() || !escapes_capture))
                || (self.has(AnyRookOnTheFileLosesTheRight)
                    && is_own
                    && kind == Some(Rook)
                    && from.file() == rook.file())
                || (self.has(CheckForfeitsCastling)
                    && !is_own
                    && !checkers(&next.board, colour.opponent()).is_empty());
            if is_lost {
                next.castling.remove(rook);
            }
        }
        let leaves_corner = kind == Some(Rook) && from == Wing::Kingside.corner(colour);
        if self.has(RookMoveTogglesTheRight) && leaves_corner && !position.castling.contains(from) {
            next.castling.insert(from);
        }
    }

    /// Makes and unmakes on one position, as engines do, so that a bad unmake harms later moves.
    pub fn divide(self, position: &mut Setup, depth: u32) -> Vec<(Move, u64)> {
        let moves = self.legal_moves(position);
        let count = |played: Move| {
            if depth == 1 {
                return (played, 1);
            }
            let below = self.divide(&mut self.play(position, played), depth - 1);
            self.unmake(position, played);
            (played, below.iter().map(|(_, count)| count).sum())
        };
        moves.into_iter().map(count).collect()
    }

    fn unmake(self, position: &mut Setup, played: Move) {
        if self.has(UnmakeLosesEnPassantVictim) && is_en_passant(position, played) {
            position.board[passed_pawn(played)] = None;
        }
        if self.has(UnmakeLosesPromotionVictim) && played.promotion().is_some() {
            position.board[played.to] = None;
        }
        if self.has(UnmakeLosesCastlingRight) {
            position.castling.remove(played.from);
        }
    }
}
