//! A board on which a scene places its pieces.

use arbiter_bitboard::{Bitboard, attacks};
use arbiter_types::PieceKind::{self, Bishop, King, Pawn, Queen, Rook};
use arbiter_types::{Colour, File, Move, Piece, Rank, Setup, Square, Variant, Wing};

use super::random::Random;
use crate::geometry::CastlingPaths;

/// A move that a scene asks for.
#[derive(Clone, Copy, Debug)]
pub(super) enum NextMove {
    Play(Move),
    /// Any move that changes nothing of note.
    Wait,
}

/// The pieces that make a rule matter, with White to move. Colours are exchanged later.
///
/// A method that cannot do what it is asked returns `None`, and the scene is drawn again.
#[derive(Clone, Debug)]
pub(super) struct DraftPosition {
    pub setup: Setup,
    /// Squares that must stay empty, such as the line of a pin.
    pub reserved: Bitboard,
    /// Black's move that has led here, if it matters.
    pub last_move: Option<Move>,
    /// The moves to play from here.
    pub next_moves: Vec<NextMove>,
    /// The side whose king is to have nowhere to go.
    pub hemmed_in: Option<Colour>,
    /// The most bystanders that may be added.
    pub max_bystanders: usize,
    /// The start files of the king, and of the rook on each wing.
    king_file: File,
    rook_files: [File; 2],
    sides: [Bitboard; 2],
    kinds: [Bitboard; 6],
}

impl DraftPosition {
    pub fn new(variant: Variant, rng: &mut Random) -> Self {
        let [king, kingside, queenside] = match variant {
            Variant::Standard => [4, 7, 0],
            Variant::Chess960 => {
                let king = rng.between(1, 6);
                [king, rng.between(king + 1, 7), rng.below(king)]
            }
        }
        .map(|file| File::ALL[file]);
        Self {
            setup: Setup::EMPTY,
            reserved: Bitboard::EMPTY,
            last_move: None,
            next_moves: Vec::new(),
            hemmed_in: None,
            max_bystanders: usize::MAX,
            king_file: king,
            rook_files: [kingside, queenside],
            sides: [Bitboard::EMPTY; 2],
            kinds: [Bitboard::EMPTY; 6],
        }
    }

    pub fn occupied(&self) -> Bitboard {
        self.sides[0] | self.sides[1]
    }

    pub fn side(&self, colour: Colour) -> Bitboard {
        self.sides[colour.index()]
    }

    pub fn squares_of(&self, piece: Piece) -> Bitboard {
        self.side(piece.colour) & self.kinds[piece.kind.index()]
    }

    pub fn king(&self, colour: Colour) -> Option<Square> {
        self.squares_of(King.of(colour)).first()
    }

    /// Where this side's king starts.
    fn king_home(&self, colour: Colour) -> Square {
        Square::new(self.king_file, Rank::First.relative_to(colour))
    }

    /// Where this side's rook starts.
    fn rook_home(&self, colour: Colour, wing: Wing) -> Square {
        Square::new(
            self.rook_files[wing as usize],
            Rank::First.relative_to(colour),
        )
    }

    /// The squares from which a piece would attack the target.
    pub fn attack_origins(&self, piece: Piece, target: Square) -> Bitboard {
        let mirrored = piece.kind.of(piece.colour.opponent());
        attacks::of(mirrored, target, self.occupied())
    }

    pub fn attackers(&self, target: Square, by: Colour) -> Bitboard {
        let pieces = PieceKind::ALL.into_iter().map(|kind| kind.of(by));
        pieces.fold(Bitboard::EMPTY, |found, piece| {
            found | (self.attack_origins(piece, target) & self.squares_of(piece))
        })
    }

    /// Every square that one side attacks, looking through the other side's king.
    pub fn attacked_by(&self, by: Colour) -> Bitboard {
        let occupied = self.occupied() & !self.squares_of(King.of(by.opponent()));
        let pieces = self.side(by).into_iter();
        pieces
            .filter_map(|square| Some(attacks::of(self.setup.board[square]?, square, occupied)))
            .fold(Bitboard::EMPTY, |all, more| all | more)
    }

    /// Where a piece may be put.
    fn room_for(&self, piece: Piece) -> Bitboard {
        let free = !(self.occupied() | self.reserved);
        match piece.kind {
            Pawn => free & !Bitboard::END_RANKS,
            King if self.king(piece.colour).is_some() => Bitboard::EMPTY,
            _ => free,
        }
    }

    pub fn put(&mut self, piece: Piece, square: Square) -> Option<Square> {
        self.room_for(piece).contains(square).then(|| {
            self.setup.board[square] = Some(piece);
            self.sides[piece.colour.index()] |= Bitboard::of(square);
            self.kinds[piece.kind.index()] |= Bitboard::of(square);
            square
        })
    }

    pub fn take(&mut self, square: Square) -> Option<Piece> {
        let piece = self.setup.board[square].take()?;
        self.sides[piece.colour.index()] ^= Bitboard::of(square);
        self.kinds[piece.kind.index()] ^= Bitboard::of(square);
        Some(piece)
    }

    /// Puts a piece on one of these squares.
    pub fn put_among(&mut self, piece: Piece, among: Bitboard, rng: &mut Random) -> Option<Square> {
        self.put(piece, rng.square(among & self.room_for(piece))?)
    }

    /// The same, but not where it would give check or, as a king, stand in check.
    pub fn put_quietly(
        &mut self,
        piece: Piece,
        among: Bitboard,
        rng: &mut Random,
    ) -> Option<Square> {
        let opponent = piece.colour.opponent();
        let checking = match self.king(opponent) {
            _ if piece.kind == King => self.attacked_by(opponent),
            Some(king) => self.attack_origins(piece, king),
            None => Bitboard::EMPTY,
        };
        self.put_among(piece, among & !checking, rng)
    }

    /// Puts a piece where it attacks the target, and keeps its line open.
    pub fn attack(&mut self, piece: Piece, target: Square, rng: &mut Random) -> Option<Square> {
        let origins = self.attack_origins(piece, target);
        let origin = if self.king(piece.colour.opponent()) == Some(target) {
            self.put_among(piece, origins, rng)?
        } else {
            self.put_quietly(piece, origins, rng)?
        };
        self.reserved |= attacks::between(origin, target);
        Some(origin)
    }

    /// Puts an enemy slider in line with a king, beyond the square `through`, and keeps the rest
    /// of the line open. Now and then it is of the kind that does not move along that line.
    pub fn line_up(&mut self, king: Square, through: Square, rng: &mut Random) -> Option<Square> {
        let colour = self.setup.board[king]?.colour.opponent();
        let is_straight = king.file() == through.file() || king.rank() == through.rank();
        let kind = match (rng.below(12), is_straight) {
            (0..4, _) => Queen,
            (4..11, true) | (11, false) => Rook,
            _ => Bishop,
        };
        let in_line = attacks::line(king, through) & attacks::queen(through, self.occupied());
        let is_beyond = |&square: &Square| attacks::between(king, square).contains(through);
        let beyond = in_line.into_iter().filter(is_beyond).collect();
        let slider = self.put_among(kind.of(colour), beyond, rng)?;
        self.reserved |= attacks::between(king, slider) & !self.occupied();
        Some(slider)
    }

    /// Puts a king where it sees a square, and lines a slider up against it through that square.
    pub fn pin(&mut self, colour: Colour, through: Square, rng: &mut Random) -> Option<Square> {
        let king = match self.king(colour) {
            Some(king) => king,
            None => {
                // The slider needs room, so the line must not end at the square.
                let seen = attacks::queen(through, self.occupied()).into_iter();
                let goes_on = |&king: &Square| {
                    (attacks::line(king, through) & attacks::king(through)).has_several()
                };
                self.put_quietly(King.of(colour), seen.filter(goes_on).collect(), rng)?
            }
        };
        self.line_up(king, through, rng)
    }

    /// Puts a king at home with one rook or both, and returns a rook that has the right.
    pub fn put_king_and_rooks(&mut self, colour: Colour, rng: &mut Random) -> Option<Square> {
        self.put(King.of(colour), self.king_home(colour))?;
        let [first, second] = rng.pick([Wing::ALL, [Wing::Queenside, Wing::Kingside]]);
        let rook = self.put(Rook.of(colour), self.rook_home(colour, first))?;
        self.setup.castling.insert(rook);
        if rng.one_in(2)
            && let Some(other) = self.put(Rook.of(colour), self.rook_home(colour, second))
            && !rng.one_in(4)
        {
            self.setup.castling.insert(other);
        }
        Some(rook)
    }

    /// Keeps the way clear for every castling of this side, so that a wrong right shows as a move.
    pub fn clear_the_way(&mut self, colour: Colour) {
        for rook in self.setup.castling.of(colour) {
            let paths = CastlingPaths::new(self.king_home(colour), rook);
            self.reserved |= paths.must_be_empty & !self.occupied();
        }
    }

    /// Asks for a move to be played.
    pub fn then_play(&mut self, next: Move) {
        self.next_moves.push(NextMove::Play(next));
    }

    /// The setup, reserved squares and next moves, half of the time with the colours exchanged.
    pub fn in_either_colour(mut self, rng: &mut Random) -> (Setup, Bitboard, Vec<NextMove>) {
        if !rng.one_in(2) {
            self.setup = self.setup.flip_colours();
            self.reserved = Bitboard(self.reserved.0.swap_bytes());
            for next in &mut self.next_moves {
                if let NextMove::Play(played) = next {
                    *played = played.flip_rank();
                }
            }
        }
        (self.setup, self.reserved, self.next_moves)
    }
}

/// A part of the board, which is often its rim, where programs go wrong most.
pub(super) fn region(rng: &mut Random) -> Bitboard {
    let edge_files = Bitboard::file(File::A) | Bitboard::file(File::H);
    match rng.below(8) {
        0..5 => Bitboard::FULL,
        5 | 6 => edge_files | Bitboard::END_RANKS,
        _ => edge_files & Bitboard::END_RANKS,
    }
}

/// Any kind of piece but the king.
pub(super) fn any_kind(rng: &mut Random) -> PieceKind {
    PieceKind::ALL[rng.below(5)]
}
