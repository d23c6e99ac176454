//! Running a check on bytes, under libFuzzer or without it.

use std::fmt::Display;
use std::io::{self, Write};
use std::panic::{self, AssertUnwindSafe};
use std::str::FromStr;
use std::sync::{Mutex, Once};

use arbiter_conformance::corpus::regression;
use arbiter_notation::decoded;
use arbitrary::{Arbitrary, Unstructured};

use crate::{Failure, tally};

/// What a check takes: something that bytes construct, and that has a form as chess text.
pub trait Input: for<'a> Arbitrary<'a> + Display + FromStr<Err: Display> {}

impl<T: for<'a> Arbitrary<'a> + Display + FromStr<Err: Display>> Input for T {}

type Check<I> = fn(&I) -> Result<(), Failure>;

/// A check, with the type of its input hidden.
#[derive(Debug)]
pub struct FuzzTarget {
    /// The name that `cargo fuzz run` takes.
    pub name: &'static str,
    pub(crate) run: fn(&[u8]) -> Result<(), Failure>,
    pub(crate) as_text: fn(&[u8]) -> Option<String>,
}

impl FuzzTarget {
    /// Runs the check on a fuzzer's bytes, or on the contents of a regression file.
    ///
    /// # Errors
    ///
    /// The check fails, or the regression file cannot be read.
    pub fn run(&self, bytes: &[u8]) -> Result<(), Failure> {
        (self.run)(bytes)
    }

    /// The input that these bytes make, as chess text.
    pub fn as_text(&self, bytes: &[u8]) -> Option<String> {
        (self.as_text)(bytes)
    }
}

pub(crate) fn run<I: Input>(check: Check<I>, bytes: &[u8]) -> Result<(), Failure> {
    match construct::<I>(bytes)? {
        Some(input) => check(&input).map_err(|failure| failure.with_input(input)),
        None => Ok(()),
    }
}

pub(crate) fn as_text<I: Input>(_: Check<I>, bytes: &[u8]) -> Option<String> {
    Some(construct::<I>(bytes).ok()??.to_string())
}

fn construct<I: Input>(bytes: &[u8]) -> Result<Option<I>, Failure> {
    if !is_regression(bytes) {
        return Ok(I::arbitrary_take_rest(Unstructured::new(bytes)).ok());
    }
    let unreadable = |reason: &dyn Display| {
        Failure::new("regression", "unreadable", "this target's input", reason)
    };
    let file = io::read_to_string(decoded(bytes)).map_err(|error| unreadable(&error))?;
    let text = regression::read(&file).map_err(|error| unreadable(&error))?;
    text.parse().map(Some).map_err(|error| unreadable(&error))
}

/// libFuzzer learns the constants that a program compares its input with, and would learn to
/// write the signature. Summing the differences gives it nothing to learn.
fn is_regression(bytes: &[u8]) -> bool {
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    let pairs = bytes.iter().zip(regression::SIGNATURE.bytes());
    let differences: u32 = pairs.map(|(&one, other)| u32::from(one ^ other)).sum();
    differences == 0 && bytes.len() >= regression::SIGNATURE.len()
}

/// The body of a libFuzzer target. If the check fails or panics, this prints the failure, for
/// people and then as JSON, and aborts the process.
pub fn fuzz<I: Input>(target: &str, check: Check<I>, bytes: &[u8]) {
    let outcome = catch_panic(|| construct::<I>(bytes)).and_then(|input| match input {
        Some(input) => catch_panic(|| check(&input)).map_err(|failure| failure.with_input(input)),
        None => Ok(()),
    });
    tally::save_now_and_then();
    if let Err(failure) = outcome {
        // The abort reports the failure even if nobody is reading.
        let _ = writeln!(
            io::stderr().lock(),
            "\n{failure}\n  replay:   cargo fuzz run -s none {target} FILE, with the artifact below\n\n{}{}",
            Failure::PREFIX,
            failure.to_json(target),
        );
        std::process::abort();
    }
}

/// libfuzzer-sys aborts on a panic, before anything can say which position caused it.
fn catch_panic<T>(work: impl FnOnce() -> Result<T, Failure>) -> Result<T, Failure> {
    static LAST_PANIC: Mutex<Option<Failure>> = Mutex::new(None);
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        panic::set_hook(Box::new(|info| {
            let place = info.location().map_or_else(String::new, |place| {
                // The checkout's own path would make one fault differ between machines.
                let file = place.file().rsplit("crates/").next().unwrap_or_default();
                format!("{file}:{}", place.line())
            });
            if let Ok(mut last) = LAST_PANIC.lock() {
                *last = Some(Failure::new("panic", place, "an answer", info));
            }
        }));
    });
    panic::catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|_| {
        let recorded = LAST_PANIC.lock().ok().and_then(|mut last| last.take());
        Err(recorded.unwrap_or_else(|| Failure::new("panic", "unknown", "an answer", "a panic")))
    })
}
