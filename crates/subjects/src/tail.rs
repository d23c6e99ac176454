//! The end of a stream of text.

use std::collections::VecDeque;
use std::fmt::Write;

const MAX_BYTES: usize = 2000;
const MAX_LINES: usize = 20;

/// The last lines that a subject wrote, kept as evidence.
#[derive(Default)]
pub(crate) struct Tail(VecDeque<u8>);

impl Tail {
    pub(crate) fn push(&mut self, bytes: &[u8]) {
        self.0
            .extend(&bytes[bytes.len().saturating_sub(MAX_BYTES)..]);
        self.0.drain(..self.0.len().saturating_sub(MAX_BYTES));
    }

    pub(crate) fn clear(&mut self) {
        self.0.clear();
    }

    pub(crate) fn text(&self) -> String {
        let bytes: Vec<u8> = self.0.iter().copied().collect();
        String::from_utf8_lossy(&bytes).into_owned()
    }

    /// Adds the lines, if there are any, indented under a heading.
    pub(crate) fn append_to(&self, evidence: &mut String, heading: &str) {
        let text = self.text();
        let mut lines: Vec<&str> = text.lines().filter(|l| !l.trim().is_empty()).collect();
        lines.dedup();
        if !lines.is_empty() {
            let _ = write!(evidence, "\n{heading}:");
        }
        for line in &lines[lines.len().saturating_sub(MAX_LINES)..] {
            let _ = write!(evidence, "\n  {line}");
        }
    }
}
