//! The store: a directory of files, each named by the hash of its content.
//!
//! A file is written aside and renamed into place, and never changed. So a reader needs no lock,
//! a writer may die at any moment, and merging stores is taking the union of their files.

mod corpus;
mod damage;
pub(crate) mod files;
mod layout;
mod merge;
mod open;
mod records;
#[cfg(test)]
mod tests;

pub(crate) use self::corpus::PruningLock;
pub use self::layout::Store;
pub use self::merge::Merged;
pub(crate) use self::records::Records;
