//! The initial position, and the 960 of Chess960 by number.

use crate::{Colour, File, PieceKind, Rank, Setup, Square};

/// The initial position of standard chess.
pub const START_FEN: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

/// Chess960 start positions are numbered from 0 to one below this.
pub const CHESS960_START_COUNT: u32 = 960;

impl Setup {
    /// The initial position of standard chess.
    pub fn standard() -> Self {
        use PieceKind::{Bishop, King, Knight, Queen, Rook};
        Self::with_first_rank([Rook, Knight, Bishop, Queen, King, Bishop, Knight, Rook])
    }

    /// The Chess960 start position with this number in Scharnagl's scheme, in which 518 is the
    /// standard one. There is none from 960 up.
    pub fn chess960(number: u32) -> Option<Self> {
        if number >= CHESS960_START_COUNT {
            return None;
        }
        let number = number as usize;
        let bishops = [number % 4 * 2 + 1, number / 4 % 4 * 2];
        let mut free: Vec<usize> = (0..8).filter(|file| !bishops.contains(file)).collect();
        // The knights take two of the five files that the bishops and the queen leave free.
        let mut pairs = (0..5).flat_map(|left| (left + 1..5).map(move |right| (left, right)));
        let (left_knight, right_knight) = pairs.nth(number / 96)?;

        // The rooks take the two files that nothing else does.
        let mut pieces = [PieceKind::Rook; 8];
        for file in bishops {
            pieces[file] = PieceKind::Bishop;
        }
        pieces[free.remove(number / 16 % 6)] = PieceKind::Queen;
        pieces[free.remove(right_knight)] = PieceKind::Knight;
        pieces[free.remove(left_knight)] = PieceKind::Knight;
        pieces[free[1]] = PieceKind::King;
        Some(Self::with_first_rank(pieces))
    }

    /// The number of the Chess960 start position that has this board, if one does.
    pub fn chess960_number(&self) -> Option<u32> {
        (0..CHESS960_START_COUNT)
            .find(|&number| Self::chess960(number).is_some_and(|start| start.board == self.board))
    }

    fn with_first_rank(pieces: [PieceKind; 8]) -> Self {
        let mut setup = Self::EMPTY;
        for colour in Colour::ALL {
            for (file, kind) in File::ALL.into_iter().zip(pieces) {
                let home = Square::new(file, Rank::First.relative_to(colour));
                setup.board[home] = Some(kind.of(colour));
                setup.board[Square::new(file, Rank::Second.relative_to(colour))] =
                    Some(PieceKind::Pawn.of(colour));
                if kind == PieceKind::Rook {
                    setup.castling.insert(home);
                }
            }
        }
        setup
    }
}
