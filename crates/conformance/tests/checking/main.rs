//! The checker against subjects whose faults and conventions are known.

mod api;
mod catalogue;
mod conventions;
mod faults;
mod grouping;
mod planted;
mod playing;
mod protocol;
mod replays;
mod verdicts;
