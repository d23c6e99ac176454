//! The Laws, one rule at a time, each beside its nearest opposite. Whole games are tested by the
//! scenarios in `corpus/cases/rulings`.

mod castling;
mod check;
mod counting;
mod endings;
mod independence;
mod listing;
mod pawn;
mod perft;
mod pieces;
mod random_events;
mod start;
mod support;
mod validity;
