//! The ways in which an answer differs from the expected one.

use std::cmp::Ordering;

use arbiter_types::{Move, UciMove};

use crate::{Convention, Failure, Field, MoveText};

/// One way in which an answer is not the expected one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Difference {
    /// A listed move is not UCI.
    Unreadable(MoveText),
    Extra(UciMove),
    Missing(Move),
    Duplicate(Move),
    /// A subject that names no moves has more or fewer than it should.
    Tally(Ordering),
    Position(Part),
    /// A yes-or-no field has this wrong value.
    Status(Field, bool),
    /// A move's SAN is written so.
    San(Move, MoveText),
    /// A perft count is wrong, below this move if the reply tells which.
    Count(Option<Move>),
    Refusal,
    Failed(Failure),
    Convention(Convention),
}

/// What is wrong in a FEN.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Part {
    Syntax,
    Placement,
    SideToMove,
    ExtraRight,
    MissingRight,
    EnPassant,
    HalfmoveClock,
    MoveNumber,
}
