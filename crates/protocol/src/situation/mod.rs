//! The catalogue of rule situations, by which a report says what a run has covered.
//!
//! [`axis`] and [`family`] serve the classifier in `arbiter-cases`, and change with the catalogue.

pub mod axis;
mod catalogue;

pub use catalogue::{Aspect, Situation, family};
