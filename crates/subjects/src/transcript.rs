//! The lines of one exchange with a program, kept as evidence.

/// Of the lines in each direction, this many of the last are kept.
const MOST_LINES: usize = 64;

/// A line from the program is cut here. Ours are whole, so that they can be typed in again.
const MOST_LINE_BYTES: usize = 500;

/// Lines are dropped only when this much has been added, so that a usual exchange costs a copy.
const SLACK_BYTES: usize = 64 << 10;

/// Which way a line went.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Direction {
    Sent,
    Received,
}

impl Direction {
    pub(crate) const fn mark(self) -> &'static [u8] {
        match self {
            Self::Sent => b"> ",
            Self::Received => b"< ",
        }
    }
}

/// The last lines in each direction, in order.
#[derive(Default)]
pub(crate) struct Transcript {
    text: Vec<u8>,
    /// The length of the text when lines were last dropped.
    abridged_length: usize,
}

impl Transcript {
    pub(crate) fn push(&mut self, direction: Direction, line: &[u8]) {
        let length = match direction {
            Direction::Sent => line.len(),
            Direction::Received => line.len().min(MOST_LINE_BYTES),
        };
        self.text.extend_from_slice(direction.mark());
        self.text.extend_from_slice(&line[..length]);
        self.text.push(b'\n');
        if self.text.len() > self.abridged_length + SLACK_BYTES {
            self.text = self.kept().concat();
            self.abridged_length = self.text.len();
        }
    }

    /// Each line after `> ` or `< `.
    pub(crate) fn lines(&self) -> Vec<String> {
        let text = |line: &[u8]| String::from_utf8_lossy(line.trim_ascii_end()).into_owned();
        self.kept().into_iter().map(text).collect()
    }

    fn kept(&self) -> Vec<&[u8]> {
        let mut counts = [0; 2];
        let is_recent = |line: &&[u8]| {
            let count = &mut counts[usize::from(line.starts_with(Direction::Sent.mark()))];
            *count += 1;
            *count <= MOST_LINES
        };
        let lines = self.text.split_inclusive(|&byte| byte == b'\n');
        let mut kept: Vec<&[u8]> = lines.rev().filter(is_recent).collect();
        kept.reverse();
        kept
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_question_outlasts_a_flood_of_answers() {
        let mut transcript = Transcript::default();
        transcript.push(Direction::Sent, b"go infinite");
        for depth in 0..20_000 {
            transcript.push(Direction::Received, format!("depth {depth}").as_bytes());
        }
        assert!(transcript.text.len() < 2 * SLACK_BYTES);
        let lines = transcript.lines();
        assert_eq!(lines.len(), 1 + MOST_LINES);
        assert_eq!(lines[0], "> go infinite");
        assert_eq!(lines[MOST_LINES], "< depth 19999");
    }
}
