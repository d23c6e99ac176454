//! Rules on whole chess games: event scripts and PGN audits.

pub mod audit;
pub mod move_list;
pub mod script;

#[doc(hidden)]
pub use arbiter_oracle::typed_move;
#[doc(hidden)]
pub mod mate_finder {
    pub use arbiter_oracle::MateFinder;
}
