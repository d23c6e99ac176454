//! The generators, the plausibility test and the catalogue of situations.

mod plausibility;
mod situations;
mod stream;
