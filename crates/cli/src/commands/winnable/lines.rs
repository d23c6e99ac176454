//! The input's lines, in batches, without its blank lines and comments.

use std::io::{self, BufRead, BufReader, Read};

/// No FEN comes near this, even with a label and a comment.
pub const MOST_BYTES: usize = 4096;

/// Batches make handing work to a thread cheap. They start small so that short files spread too.
const MOST_LINES_IN_BATCH: u64 = 64;

pub struct InputLine {
    /// From 1.
    pub number: u64,
    /// How many bytes of the input have been read by its end.
    pub end: u64,
    /// Nothing, if it is longer than [`MOST_BYTES`].
    pub text: Option<String>,
}

pub struct LineBatches<R> {
    reader: BufReader<R>,
    number: u64,
    offset: u64,
    follows_carriage_return: bool,
}

impl<R: Read> LineBatches<R> {
    pub fn new(reader: R) -> Self {
        Self {
            reader: BufReader::new(reader),
            number: 0,
            offset: 0,
            follows_carriage_return: false,
        }
    }

    /// The next line's bytes, cut just beyond the limit. It ends at LF, CR LF or CR.
    fn read_line(&mut self) -> io::Result<Option<Vec<u8>>> {
        let mut line = Vec::new();
        loop {
            let buffer = self.reader.fill_buf()?;
            let Some(&first) = buffer.first() else {
                return Ok((!line.is_empty()).then_some(line));
            };
            if std::mem::take(&mut self.follows_carriage_return) && first == b'\n' {
                self.consume(1);
                continue;
            }
            let ending = buffer.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
            let length = ending.unwrap_or(buffer.len());
            line.extend(&buffer[..length.min(MOST_BYTES + 1 - line.len())]);
            self.follows_carriage_return = buffer.get(length) == Some(&b'\r');
            self.consume(length + usize::from(ending.is_some()));
            if ending.is_some() {
                return Ok(Some(line));
            }
        }
    }

    fn consume(&mut self, bytes: usize) {
        self.reader.consume(bytes);
        self.offset += bytes as u64;
    }

    /// Whether a line can be read without waiting. A caller who sends one position and waits for
    /// its answer must not be kept waiting for a batch to fill.
    fn has_line_ready(&self) -> bool {
        self.reader
            .buffer()
            .iter()
            .skip(1)
            .any(|byte| matches!(byte, b'\n' | b'\r'))
    }
}

impl<R: Read> Iterator for LineBatches<R> {
    type Item = io::Result<Vec<InputLine>>;

    fn next(&mut self) -> Option<Self::Item> {
        let size = (1 + self.number / 64).min(MOST_LINES_IN_BATCH) as usize;
        let mut batch = Vec::new();
        // Only the first line of a batch is waited for, so an error never costs a line.
        while batch.is_empty() || (batch.len() < size && self.has_line_ready()) {
            let bytes = match self.read_line() {
                Ok(Some(bytes)) => bytes,
                Ok(None) => break,
                Err(error) => return Some(Err(error)),
            };
            self.number += 1;
            let (text, is_too_long) = (String::from_utf8_lossy(&bytes), bytes.len() > MOST_BYTES);
            let content = text.trim_matches(is_padding);
            if !content.starts_with('#') && (is_too_long || !content.is_empty()) {
                batch.push(InputLine {
                    number: self.number,
                    end: self.offset,
                    text: (!is_too_long).then(|| content.to_owned()),
                });
            }
        }
        (!batch.is_empty()).then_some(Ok(batch))
    }
}

/// Space, and what editors leave behind: the byte-order mark of a joined file, NUL and Ctrl-Z.
fn is_padding(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{feff}' | '\u{200b}' | '\0' | '\u{1a}')
}
