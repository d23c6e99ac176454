//! A file of all that passes between Arbiter and a program.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;
use std::time::Instant;

/// One of a program's standard streams.
#[derive(Clone, Copy)]
pub(crate) enum Stream {
    Input,
    Output,
    Errors,
}

const MARKS: [char; 3] = ['>', '<', '!'];

/// One process's part of a log. Whole lines are appended, so that processes can share the file.
pub(crate) struct Log {
    file: File,
    process_id: u32,
    start: Instant,
    /// What has followed the last line end of each stream.
    unfinished: [Vec<u8>; 3],
}

impl Log {
    pub(crate) fn open(path: &Path, process_id: u32) -> io::Result<Self> {
        Ok(Self {
            file: File::options().create(true).append(true).open(path)?,
            process_id,
            start: Instant::now(),
            unfinished: Default::default(),
        })
    }

    pub(crate) fn record(&mut self, stream: Stream, bytes: &[u8]) {
        let (seconds, mark) = (self.start.elapsed().as_secs_f64(), MARKS[stream as usize]);
        let unfinished = &mut self.unfinished[stream as usize];
        let mut text = Vec::new();
        for piece in bytes.split_inclusive(|&byte| byte == b'\n') {
            unfinished.extend_from_slice(piece);
            if piece.ends_with(b"\n") {
                text.extend(format!("{} {seconds:.3} {mark} ", self.process_id).bytes());
                text.append(unfinished);
            }
        }
        // A full disk should cost the log, and not the check.
        let _ = self.file.write_all(&text);
    }
}

impl Drop for Log {
    fn drop(&mut self) {
        for stream in [Stream::Input, Stream::Output, Stream::Errors] {
            if !self.unfinished[stream as usize].is_empty() {
                self.record(stream, b"\n");
            }
        }
    }
}
