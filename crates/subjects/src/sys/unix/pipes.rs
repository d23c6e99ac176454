//! A program's three standard streams, served from one thread without ever blocking on one.

use std::io::{self, ErrorKind, PipeReader, PipeWriter, Read, Write};
use std::ops::Range;
use std::os::fd::AsFd;
use std::process::Command;
use std::time::Duration;

use nix::fcntl::{FcntlArg, OFlag, fcntl};
use nix::poll::{PollFd, PollFlags, PollTimeout, poll};

use crate::log::{Log, Stream};
use crate::tail::Tail;

const CHUNK_BYTES: usize = 64 << 10;

pub(crate) struct Pipes {
    input: Option<PipeWriter>,
    /// The program's end of its input. Holding it shows whether the program has read what was
    /// sent, and means that writing never raises SIGPIPE.
    far_input: PipeReader,
    unsent: Vec<u8>,
    output: Option<PipeReader>,
    errors: Option<PipeReader>,
    chunk: Box<[u8]>,
    received: Vec<u8>,
    /// Where the next line starts in `received`.
    taken: usize,
    /// How far `received` is known to hold no further line end.
    searched: usize,
    pub(crate) error_tail: Tail,
    pub(crate) log: Option<Log>,
}

impl Pipes {
    /// Makes the pipes, and gives `command` its ends of them.
    pub(crate) fn attach(command: &mut Command, reads_errors: bool) -> io::Result<Self> {
        let (far_input, input) = io::pipe()?;
        let (output, far_output) = io::pipe()?;
        let (errors, far_errors) = io::pipe()?;
        for end in [input.as_fd(), output.as_fd(), errors.as_fd()] {
            fcntl(end, FcntlArg::F_SETFL(OFlag::O_NONBLOCK))?;
        }
        // With room for a whole batch each way, neither side waits for the other. It is only
        // slower where the system refuses.
        #[cfg(target_os = "linux")]
        for end in [input.as_fd(), output.as_fd()] {
            let _ = fcntl(end, FcntlArg::F_SETPIPE_SZ(512 << 10));
        }
        command.stdin(far_input.try_clone()?);
        let far_errors = if reads_errors {
            far_output.try_clone()?
        } else {
            far_errors
        };
        command.stdout(far_output).stderr(far_errors);
        Ok(Self {
            input: Some(input),
            far_input,
            unsent: Vec::new(),
            output: Some(output),
            errors: Some(errors),
            chunk: vec![0; CHUNK_BYTES].into(),
            received: Vec::new(),
            taken: 0,
            searched: 0,
            error_tail: Tail::default(),
            log: None,
        })
    }

    /// Queues bytes, and writes as many as the pipe takes now.
    pub(crate) fn send(&mut self, bytes: &[u8]) {
        self.unsent.extend_from_slice(bytes);
        if let Some(log) = &mut self.log {
            log.record(Stream::Input, bytes);
        }
        if let Some(input) = &mut self.input
            && !self.unsent.is_empty()
            && let Ok(written) = input.write(&self.unsent)
        {
            self.unsent.drain(..written);
        }
    }

    pub(crate) fn close_input(&mut self) {
        self.input = None;
    }

    /// Whether something that was sent still lies in the pipe.
    pub(crate) fn has_unread_input(&self) -> bool {
        let mut end = [PollFd::new(self.far_input.as_fd(), PollFlags::POLLIN)];
        self.input.is_some() && poll(&mut end, PollTimeout::ZERO) == Ok(1)
    }

    pub(crate) fn is_output_open(&self) -> bool {
        self.output.is_some()
    }

    /// Waits at most `timeout` for a stream to be ready, moves what can be moved, and returns how
    /// many bytes came in. This invalidates the ranges of lines already taken.
    pub(crate) fn pump(&mut self, timeout: Duration) -> usize {
        let readers = [&self.output, &self.errors].into_iter().flatten();
        let writer = self.input.iter().filter(|_| !self.unsent.is_empty());
        let mut ends: Vec<PollFd> = readers
            .map(|end| PollFd::new(end.as_fd(), PollFlags::POLLIN))
            .chain(writer.map(|end| PollFd::new(end.as_fd(), PollFlags::POLLOUT)))
            .collect();
        // A signal ends the wait early, which does no harm: the caller keeps the time.
        let _ = poll(&mut ends, timeout.try_into().unwrap_or(PollTimeout::MAX));
        let errors_index = usize::from(self.output.is_some());
        let has_errors = ends.get(errors_index).and_then(PollFd::any) == Some(true);

        self.send(&[]);
        self.received.drain(..self.taken);
        self.searched -= self.taken;
        self.taken = 0;
        let output = read(&mut self.output, &mut self.chunk);
        self.received.extend_from_slice(output);
        let mut count = output.len();
        if let Some(log) = &mut self.log {
            log.record(Stream::Output, output);
        }
        if has_errors {
            let errors = read(&mut self.errors, &mut self.chunk);
            self.error_tail.push(errors);
            count += errors.len();
            if let Some(log) = &mut self.log {
                log.record(Stream::Errors, errors);
            }
        }
        count
    }

    /// Takes the next whole line, if one has arrived.
    pub(crate) fn take_line(&mut self) -> Option<Range<usize>> {
        let Some(offset) = memchr::memchr(b'\n', &self.received[self.searched..]) else {
            self.searched = self.received.len();
            return None;
        };
        let line = self.taken..self.searched + offset;
        self.taken = line.end + 1;
        self.searched = self.taken;
        Some(line)
    }

    /// Takes what follows the last line end, if anything does.
    pub(crate) fn take_rest(&mut self) -> Option<Range<usize>> {
        let rest = self.taken..self.received.len();
        self.taken = rest.end;
        self.searched = rest.end;
        (!rest.is_empty()).then_some(rest)
    }

    pub(crate) fn bytes(&self, taken: Range<usize>) -> &[u8] {
        &self.received[taken]
    }

    /// The output that has arrived and not been taken.
    pub(crate) fn untaken(&self) -> &[u8] {
        &self.received[self.taken..]
    }
}

/// Reads what is there, and closes the stream at its end.
fn read<'a>(stream: &mut Option<PipeReader>, chunk: &'a mut [u8]) -> &'a [u8] {
    match stream.as_mut().map(|stream| stream.read(chunk)) {
        Some(Ok(count @ 1..)) => return &chunk[..count],
        Some(Err(e)) if matches!(e.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted) => {}
        _ => *stream = None,
    }
    &[]
}
