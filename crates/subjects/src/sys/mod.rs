//! Process control, with a folder for each family of systems. Each gives the same names.

#[cfg(unix)]
mod unix;

#[cfg(unix)]
pub use unix::*;
