//! The `--threads` flag.

use std::num::NonZeroUsize;

use clap::builder::{RangedU64ValueParser, TypedValueParser};

/// Reads a number of threads, from 1 to `most`.
pub fn at_most(most: u64) -> impl TypedValueParser<Value = NonZeroUsize> {
    let numbers = RangedU64ValueParser::<usize>::new().range(1..=most);
    numbers.try_map(NonZeroUsize::try_from)
}
