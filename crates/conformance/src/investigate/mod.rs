//! From a disagreement to a finding, for any probe: shrink, trace the cause, name, confirm, group.

mod confirm;
mod findings;
mod inquiry;
mod repeat;
mod trial;

pub(crate) use findings::{Entry, EntryId, Findings, Size};
pub(crate) use inquiry::{Circumstances, investigate};
pub(crate) use repeat::{Repetition, Shown};
