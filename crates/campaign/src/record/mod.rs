//! What a store holds. A record never changes once it is written.

mod crash;
mod digest;
mod example;
mod run;
mod target_name;

pub(crate) use crash::{Crash, case_text};
pub(crate) use digest::Digest;
pub(crate) use example::{Example, Fault, FindingId};
pub(crate) use run::{
    Ending, Figures, Inconclusive, Measure, Run, Sample, Verdict, untested_by_both,
};
pub use target_name::TargetName;

/// The version of the store's layout and records.
pub const STORE_FORMAT: u64 = 1;
