//! Turning bytes into text whose lines end in a line feed.

use std::io::{self, BufReader, Chain, Cursor, Read};

use encoding_rs::{UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

type Utf8<R> = DecodeReaderBytes<Chain<Cursor<Vec<u8>>, R>, Vec<u8>>;

/// Reads UTF-16, or UTF-8 mixed with Latin-1 as it is in collections that were pasted together.
pub(super) struct PgnDecoder<R> {
    /// Buffered because, asked for under four bytes, the library can lose part of a last character.
    source: BufReader<Utf8<R>>,
    /// Bytes whose meaning depends on the next: part of a character, or a carriage return.
    pending: Vec<u8>,
    /// An error to report once the text before it has been used.
    pub failure: Option<io::Error>,
    pub has_ended: bool,
}

impl<R: Read> PgnDecoder<R> {
    pub fn new(mut source: R) -> Self {
        let mut start = Vec::new();
        let failure = source.by_ref().take(4).read_to_end(&mut start).err();
        let unmarked_utf16 = match start[..] {
            [1..0x80, 0, 1..=0xff, 0] => Some(UTF_16LE),
            [0, 1..0x80, 0, 1..=0xff] => Some(UTF_16BE),
            _ => None,
        };
        Self {
            source: BufReader::new(
                DecodeReaderBytesBuilder::new()
                    .encoding(unmarked_utf16)
                    .utf8_passthru(true)
                    .strip_bom(true)
                    .build(Cursor::new(start).chain(source)),
            ),
            pending: Vec::new(),
            has_ended: failure.is_some(),
            failure,
        }
    }

    /// Appends about `wanted` bytes of text, or all that is left.
    pub fn append(&mut self, text: &mut String, wanted: usize) {
        if self.has_ended {
            return;
        }
        self.pending.reserve(wanted);
        let mut limited = self.source.by_ref().take(wanted as u64);
        self.failure = limited.read_to_end(&mut self.pending).err();
        self.has_ended = self.failure.is_some() || limited.limit() > 0;

        let mut settled = self.pending.len();
        if !self.has_ended {
            settled -= unsettled_tail(&self.pending);
        }
        let mut from = 0;
        while let Some(found) = memchr::memchr(b'\r', &self.pending[from..settled]) {
            from += found + 1;
            if self.pending.get(from) != Some(&b'\n') {
                self.pending[from - 1] = b'\n';
            }
        }
        push_decoded(&self.pending[..settled], text);
        self.pending.drain(..settled);
    }
}

fn unsettled_tail(bytes: &[u8]) -> usize {
    match bytes {
        [.., b'\r' | 0xc0..=0xff] => 1,
        [.., 0xe0..=0xff, 0x80..0xc0] => 2,
        [.., 0xf0..=0xff, 0x80..0xc0, 0x80..0xc0] => 3,
        _ => 0,
    }
}

fn push_decoded(bytes: &[u8], text: &mut String) {
    // This check is many times faster than the walk below.
    if let Ok(valid) = str::from_utf8(bytes) {
        return text.push_str(valid);
    }
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        text.push_str(&WINDOWS_1252.decode_without_bom_handling(chunk.invalid()).0);
    }
}
