//! The two kinds of work, and what a night asks of both.

mod driver;
mod fuzz;
mod subject;

pub(crate) use self::driver::{Gain, Replay, Slice};
pub use self::driver::{Keep, Work};
pub use self::fuzz::{FuzzDirectory, Sanitizer};
