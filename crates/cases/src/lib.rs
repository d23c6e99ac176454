//! What a check asks about: the named [`corpus`], the cases that Arbiter can [`generate`], and the
//! rule [`situation`]s that they reach.

pub mod corpus;
pub mod generate;
pub mod situation;
