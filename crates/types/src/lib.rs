//! The vocabulary that Arbiter's two engines share: squares, pieces, moves, an unchecked
//! [`Setup`], FEN and UCI syntax, and the [`Rules`] trait that both implement.
//!
//! There is no rule logic here, because a mistake that both engines shared would be invisible
//! when they are compared.
//!
//! ```
//! use arbiter_types::{Colour, PieceKind, Setup, Square};
//!
//! let setup: Setup = "4k3/8/8/8/8/8/8/4K2R w K -".parse()?;
//! assert_eq!(setup.board[Square::H1], Some(PieceKind::Rook.of(Colour::White)));
//! assert_eq!(setup.to_string(), "4k3/8/8/8/8/8/8/4K2R w K - 0 1");
//! # Ok::<(), arbiter_types::FenError>(())
//! ```

mod board;
mod castling;
mod excerpt;
mod fen;
mod moves;
mod piece;
mod printable;
mod rules;
mod setup;
mod square;
mod start;
mod uci;

pub use board::Board;
pub use castling::{CastlingRights, Variant, Wing};
pub use excerpt::Excerpt;
pub use fen::{CastlingField, FenError, FenField, FenProblem};
pub use moves::{Move, MoveKind};
pub use piece::{Colour, Piece, PieceKind};
pub use printable::printable;
pub use rules::{EnPassantField, Rules};
pub use setup::Setup;
pub use square::{File, ParseSquareError, Rank, Square};
pub use start::{CHESS960_START_COUNT, START_FEN};
pub use uci::{UciError, UciMove, UciProblem};
