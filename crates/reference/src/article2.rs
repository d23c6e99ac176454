//! Article 2 and Guidelines II: the position in which a game starts.

use arbiter_types::{Board, CHESS960_START_COUNT, Colour, PieceKind, Rank, Setup, Square, Variant};

use crate::{InvalidPosition, Position};

/// The colour of the square at each player's right. Article 2.1 wants it light.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Corner {
    Light,
    Dark,
}

/// The position from which the players mean to start, checked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Start {
    position: Position,
    variant: Variant,
}

/// Why a game cannot start like this.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum StartError {
    #[error(transparent)]
    Illegal(#[from] InvalidPosition),
    #[error("Chess960 start positions are numbered from 0 to {last}, not {0}", last = CHESS960_START_COUNT - 1)]
    NoSuchNumber(u32),
    #[error(
        "each side starts with its eight pawns on its second rank and the usual eight pieces on its first"
    )]
    NotTheUsualPieces,
    #[error("the king must start between the rooks")]
    KingOutsideRooks,
    #[error("the bishops must start on opposite colours")]
    BishopsOnOneColour,
    #[error("Black's pieces must mirror White's, but {0} does not")]
    NotMirrored(Square),
    #[error("there is no piece on {0} to give as odds")]
    NoOddsPiece(Square),
}

impl StartError {
    /// The article that the start would break.
    pub fn article(&self) -> &'static str {
        match self {
            Self::Illegal(_) => "3.10.3",
            Self::NoOddsPiece(_) => "2.3",
            _ => "Guidelines II",
        }
    }
}

impl Start {
    /// Articles 2.2 and 2.3: sixteen pieces each, in the initial array.
    pub fn standard() -> Self {
        Self {
            position: Position::standard(),
            variant: Variant::Standard,
        }
    }

    /// Any position that has no [`Defect`](crate::Defect).
    ///
    /// # Errors
    ///
    /// Its defects.
    pub fn from_setup(setup: &Setup, variant: Variant) -> Result<Self, StartError> {
        Ok(Self::from_position(Position::new(setup, variant)?, variant))
    }

    /// A position that the caller has already accepted, waiving its defects.
    pub fn from_position(position: Position, variant: Variant) -> Self {
        Self { position, variant }
    }

    /// The Chess960 start position with this number.
    ///
    /// # Errors
    ///
    /// The number is above 959.
    pub fn chess960(number: u32) -> Result<Self, StartError> {
        Self::from_setup(
            &Setup::chess960(number).ok_or(StartError::NoSuchNumber(number))?,
            Variant::Chess960,
        )
    }

    /// Guidelines II: the king starts between the rooks, the bishops on opposite colours, and
    /// Black mirrors White.
    ///
    /// # Errors
    ///
    /// The first of those conditions that the board breaks.
    pub fn chess960_with(board: &Board) -> Result<Self, StartError> {
        require_usual_pieces(board)?;
        let white = |kind: PieceKind| board.squares_of(kind.of(Colour::White)).collect::<Vec<_>>();
        let (king, rooks, bishops) = (
            white(PieceKind::King),
            white(PieceKind::Rook),
            white(PieceKind::Bishop),
        );
        if king[0] < rooks[0] || king[0] > rooks[1] {
            return Err(StartError::KingOutsideRooks);
        }
        if bishops[0].is_light() == bishops[1].is_light() {
            return Err(StartError::BishopsOnOneColour);
        }
        for (square, piece) in board
            .pieces()
            .filter(|(_, piece)| piece.colour == Colour::White)
        {
            if board[square.flip_rank()] != Some(piece.kind.of(Colour::Black)) {
                return Err(StartError::NotMirrored(square.flip_rank()));
            }
        }
        let castling = rooks
            .into_iter()
            .flat_map(|rook| [rook, rook.flip_rank()])
            .collect();
        Self::from_setup(
            &Setup {
                board: *board,
                castling,
                ..Setup::EMPTY
            },
            Variant::Chess960,
        )
    }

    /// An odds game: this start without one piece. A rook takes its castling right with it.
    ///
    /// # Errors
    ///
    /// The square is empty, or the position is illegal without the piece.
    pub fn without(self, square: Square) -> Result<Self, StartError> {
        let mut setup = self.position.setup;
        setup.board[square]
            .take()
            .ok_or(StartError::NoOddsPiece(square))?;
        setup.castling.remove(square);
        Self::from_setup(&setup, self.variant)
    }

    /// The position.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// Standard chess or Chess960.
    pub fn variant(&self) -> Variant {
        self.variant
    }
}

/// Article 2.2: every rank holds the pieces that it holds in standard chess, in any order.
fn require_usual_pieces(board: &Board) -> Result<(), StartError> {
    let sorted_rank = |board: &Board, rank: Rank| {
        let mut pieces: Vec<_> = board
            .pieces()
            .filter(|(square, _)| square.rank() == rank)
            .map(|(_, piece)| piece)
            .collect();
        pieces.sort();
        pieces
    };
    let standard = Setup::standard().board;
    let is_usual = Rank::ALL
        .into_iter()
        .all(|rank| sorted_rank(board, rank) == sorted_rank(&standard, rank));
    if is_usual {
        Ok(())
    } else {
        Err(StartError::NotTheUsualPieces)
    }
}
