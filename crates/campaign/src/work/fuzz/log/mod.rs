//! Reading what a fuzz target prints: libFuzzer's figures, and the cause of a failure.

use std::collections::VecDeque;

use arbiter_protocol::FailureRecord;
use itertools::Itertools;

use super::released_text;
use crate::record::Crash;

/// Room for a sanitizer's report, with its three stack traces.
const MOST_LINES: usize = 400;
const MOST_EVIDENCE_LINES: usize = 30;
const LONGEST_LINE: usize = 1000;

/// libFuzzer's running totals.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Totals {
    pub executions: u64,
    pub edges: u64,
    pub features: u64,
}

/// What one process has printed so far, in bounded memory.
#[derive(Default)]
pub struct Log {
    pub totals: Totals,
    /// The figures when the corpus had been loaded, if it has.
    pub loaded: Option<Totals>,
    /// How many inputs a merge has chosen.
    pub merged: Option<usize>,
    described: Option<FailureRecord>,
    /// The last lines since libFuzzer gave its figures.
    tail: VecDeque<String>,
}

impl Log {
    pub fn read(&mut self, line: &str) {
        if let Some(record) = FailureRecord::from_line(line) {
            self.described = Some(record);
        } else if let Some(count) = line.strip_prefix("stat::number_of_executed_units:") {
            self.totals.executions = count.trim().parse().unwrap_or(self.totals.executions);
        } else if let Some((count, _)) = line
            .strip_prefix("MERGE-OUTER: ")
            .and_then(|rest| rest.split_once(" new files"))
        {
            self.merged = count.parse().ok();
        } else if self.read_totals(line).is_some() {
            self.described = None;
            self.tail.clear();
        } else if !line.starts_with("stat::") {
            if self.tail.len() == MOST_LINES {
                self.tail.pop_front();
            }
            self.tail
                .push_back(line.chars().take(LONGEST_LINE).collect());
        }
    }

    /// Reads a line such as `#512\tNEW    cov: 30 ft: 41 corp: 5/9b`.
    fn read_totals(&mut self, line: &str) -> Option<()> {
        let (executions, rest) = line.strip_prefix('#')?.split_once('\t')?;
        let field = |name| {
            let (_, value) = rest.split_once(name)?;
            value.split_whitespace().next()?.parse().ok()
        };
        self.totals = Totals {
            executions: executions.parse().ok()?,
            edges: field(" cov: ").unwrap_or(self.totals.edges),
            features: field(" ft: ").unwrap_or(self.totals.features),
        };
        if rest.starts_with("INITED") {
            self.loaded = Some(self.totals);
        }
        Some(())
    }

    /// The failure that the output describes, if it describes one.
    pub fn crash(&self) -> Option<Crash> {
        let Some(mut record) = self.described.clone() else {
            return self.panic().or_else(|| self.abnormal_end());
        };
        if record.summary.is_empty() {
            record.summary = format!("The check fails: {} ({}).", record.rule, record.kind);
        }
        let output = self.panic().map(|panic| panic.output);
        Some(Crash::new(record, output.unwrap_or_default()))
    }

    /// The last few lines, for an error message.
    pub fn ending(&self) -> String {
        self.evidence_from(self.tail.len().saturating_sub(10))
    }

    /// Every panic leaves the same stack, through `abort`, so panics are told apart by where they
    /// are raised.
    fn panic(&self) -> Option<Crash> {
        let is_start =
            |line: &String| line.starts_with("thread '") && line.contains(" panicked at ");
        let start = self.tail.iter().rposition(is_start)?;
        let (_, place) = self.tail[start].split_once(" panicked at ")?;
        let lines = self.tail.range(start..).map(String::as_str);
        let lines: Vec<&str> = lines
            .take_while(|line| {
                !line.starts_with("note: run with") && !line.contains("ERROR: libFuzzer")
            })
            .collect();
        let message = lines.get(1..)?;
        let summary = message.first().unwrap_or(&"The target panics.");
        let record = released_text::read_finding(message)
            .unwrap_or_else(|| FailureRecord::new("panic", source_line(place), summary));
        let output = lines.iter().take(1 + MOST_EVIDENCE_LINES).join("\n");
        Some(Crash::new(record, output))
    }

    /// Reads a line such as `SUMMARY: AddressSanitizer: heap-use-after-free src/lib.rs:4:9 in f`.
    fn abnormal_end(&self) -> Option<Crash> {
        let mut lines = self.tail.iter().rev();
        let summary = lines.find_map(|line| line.strip_prefix("SUMMARY: "))?;
        let (tool, cause) = summary.split_once(": ")?;
        let mut words = cause.split_whitespace();
        let start = self.tail.iter().position(|line| line.contains("ERROR: "));
        let crash = |rule, kind: &str, summary| {
            let record = FailureRecord::new(rule, kind, summary);
            Crash::new(record, self.evidence_from(start.unwrap_or(0)))
        };
        Some(match (tool, words.next()?) {
            ("libFuzzer", "timeout") => Crash {
                is_hang: true,
                ..crash("timeout", "hang", "The target does not finish in time.")
            },
            ("libFuzzer", "out-of-memory") => {
                crash("memory", "exhausted", "The target uses too much memory.")
            }
            ("libFuzzer", _) => {
                let kind = cause.replace(' ', "-");
                crash("crash", &kind, "The target dies without a panic.")
            }
            _ if cause.contains("leaked") => crash("memory", "leak", summary),
            // Without a symbolizer there is only an address, which changes with every build.
            (_, error) => match words.next().filter(|place| !place.starts_with('(')) {
                Some(place) => crash(
                    "memory",
                    &format!("{error} {}", source_line(place)),
                    summary,
                ),
                None => crash("memory", error, summary),
            },
        })
    }

    fn evidence_from(&self, start: usize) -> String {
        (self.tail.range(start..).take(MOST_EVIDENCE_LINES)).join("\n")
    }
}

/// Whether a sanitizer wrote this output, so that a build without one would miss the fault.
pub fn is_sanitizer_report(output: &str) -> bool {
    output.contains("Sanitizer: ")
}

/// Cuts `/home/me/engine/src/board.rs:12:5:` to `src/board.rs:12`, since the start of the
/// path differs from one machine to the next.
fn source_line(place: &str) -> String {
    let mut parts = place.trim_end_matches(':').splitn(3, ':');
    let (path, line) = (parts.next().unwrap_or(place), parts.next().unwrap_or("0"));
    let last_but_one = || path.rmatch_indices('/').nth(1).map(|(slash, _)| slash);
    let slash = path.rfind("/src/").or_else(last_but_one);
    let start = slash.map_or(0, |slash| slash + 1);
    format!("{}:{line}", &path[start..])
}

#[cfg(test)]
mod tests;
