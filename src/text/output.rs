//! The output buffer, for standard output or a file that is edited in place. When full it writes whole lines, unless
//! a line is very long. A failed write is remembered, and reported when a line ends or the buffer is flushed.

use std::cell::RefCell;
use std::fmt;
use std::io::{self, Write};

use std::rc::Rc;

use memchr::memrchr;

use super::escape;
use super::{LineEnd, Packed};
use crate::error::{Error, Result};

/// A pipe's capacity: a larger write would only wait for the reader.
const FLUSH_AT: usize = 1 << 16;
/// A longer line is written in pieces, so that it need not be held twice.
const LONGEST_WHOLE_LINE: usize = 1 << 21;
/// POSIX keeps writes up to `PIPE_BUF` from mixing with those of other processes.
const ATOMIC_WRITE: usize = if cfg!(target_os = "linux") { 4096 } else { 512 };

/// The one output of a run, which writers fill, and which inputs flush before they wait.
pub type SharedOutput = Rc<RefCell<Output>>;

/// A buffered output. Appending never fails: the methods that end a line report an earlier failure.
pub struct Output {
    target: Box<dyn Write>,
    /// Only `..len` is in use. The rest is initialised, so that hot loops can store whole words past the end.
    buffer: Vec<u8>,
    len: usize,
    largest_write: usize,
    line_end: LineEnd,
    /// The index up to which the buffer's control characters have been escaped, or `None` if they need not be.
    escaped: Option<usize>,
    failure: Option<Error>,
}

impl Output {
    /// An output to `target`, whose lines end in LF.
    pub fn new(target: impl Write + 'static) -> Self {
        Self {
            target: Box::new(target),
            buffer: Vec::new(),
            len: 0,
            largest_write: usize::MAX,
            line_end: LineEnd::Lf,
            escaped: None,
            failure: None,
        }
    }

    /// From now on, [`Self::end_line`] writes `line_end`.
    pub fn end_lines_with(&mut self, line_end: LineEnd) {
        self.line_end = line_end;
    }

    /// Whether nothing waits to be written.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// From now on, control characters other than tab and LF are shown as pictures instead of being sent.
    pub fn escape_controls(&mut self) {
        self.escaped.get_or_insert(self.len);
    }

    /// Whether control characters are shown, and not sent.
    pub fn is_for_terminal(&self) -> bool {
        self.escaped.is_some()
    }

    /// From now on, lines go in writes so small that a pipe shared with other processes keeps them whole.
    pub fn share_pipe(&mut self) {
        self.largest_write = ATOMIC_WRITE;
    }

    /// At least `len` spare bytes at the end of the buffer. After writing into them, call [`Self::advance`].
    #[inline]
    pub fn room(&mut self, len: usize) -> &mut [u8] {
        if self.buffer.len() - self.len < len {
            self.make_room(len);
        }
        &mut self.buffer[self.len..]
    }

    /// Adds to the output the first `len` bytes that were written into [`Self::room`].
    #[inline]
    pub fn advance(&mut self, len: usize) {
        self.len += len;
    }

    #[cold]
    fn make_room(&mut self, len: usize) {
        if self.len >= LONGEST_WHOLE_LINE {
            self.write_out();
        }
        self.buffer.resize(self.buffer.len().max((self.len + len).next_power_of_two().max(1024)), 0);
    }

    /// Appends bytes.
    #[inline]
    pub fn push(&mut self, bytes: &[u8]) {
        match self.buffer.get_mut(self.len..self.len + bytes.len()) {
            Some(room) => {
                room.copy_from_slice(bytes);
                self.len += bytes.len();
            }
            None => self.push_in_pieces(bytes),
        }
    }

    #[cold]
    fn push_in_pieces(&mut self, bytes: &[u8]) {
        for piece in bytes.chunks(FLUSH_AT) {
            self.room(piece.len())[..piece.len()].copy_from_slice(piece);
            self.len += piece.len();
        }
    }

    /// Appends one byte.
    #[inline]
    pub fn push_byte(&mut self, byte: u8) {
        self.room(1)[0] = byte;
        self.len += 1;
    }

    /// Appends so many spaces.
    #[inline]
    pub fn push_spaces(&mut self, count: usize) {
        // Filling a fixed length is one store, with no branch on the count.
        const FEW: usize = 32;
        if count > FEW {
            return self.push(&b" ".repeat(count));
        }
        self.room(FEW)[..FEW].fill(b' ');
        self.len += count;
    }

    /// Appends a number in decimal.
    #[inline]
    pub fn push_number(&mut self, value: usize) {
        if value >= Packed::NUMBERS {
            return self.push_display(value);
        }
        self.len += Packed::number(value).store(self.room(16), 0);
    }

    /// Appends formatted text, which is slow.
    #[cold]
    pub fn push_display(&mut self, text: impl fmt::Display) {
        self.push(text.to_string().as_bytes());
    }

    /// Appends one of our own terminal sequences, which is never escaped.
    pub fn push_control(&mut self, sequence: &str) {
        self.escape_pending();
        self.push(sequence.as_bytes());
        self.escaped = self.escaped.map(|_| self.len);
    }

    /// Appends whole lines that end in LF. A large batch is written directly, without a copy into the buffer.
    pub fn push_lines(&mut self, lines: &[u8]) -> Result<()> {
        if self.line_end != LineEnd::Lf {
            self.push(&bstr::ByteSlice::replace(lines, "\n", self.line_end.as_bytes()));
            return self.line_ended();
        }
        if lines.len() < FLUSH_AT / 4 || self.escaped.is_some() {
            self.push(lines);
            return self.line_ended();
        }
        self.flush()?;
        self.failure =
            write_lines(&mut self.target, lines, self.largest_write).err().map(|error| Error::writing(&error));
        self.outcome()
    }

    /// Appends a line end.
    #[inline]
    pub fn end_line(&mut self) -> Result<()> {
        match self.line_end {
            LineEnd::Lf => self.push_byte(b'\n'),
            other => self.push(other.as_bytes()),
        }
        self.line_ended()
    }

    /// Flushes the buffer if it is full, and reports any failure. Call this when a line or record has just ended.
    #[inline]
    pub fn line_ended(&mut self) -> Result<()> {
        if self.len >= FLUSH_AT || self.failure.is_some() { self.flush() } else { Ok(()) }
    }

    /// Drops the start of a line that an error keeps from being finished.
    pub fn abandon_line(&mut self) {
        self.len = memrchr(b'\n', &self.buffer[..self.len]).map_or(0, |last| last + 1);
        self.escaped = self.escaped.map(|escaped| escaped.min(self.len));
    }

    /// Writes out the whole buffer.
    pub fn flush(&mut self) -> Result<()> {
        self.write_out();
        self.outcome()
    }

    /// Fails if any write has failed.
    pub fn outcome(&self) -> Result<()> {
        match &self.failure {
            Some(failure) => Err(failure.clone()),
            None => Ok(()),
        }
    }

    fn write_out(&mut self) {
        if self.len > 0 && self.failure.is_none() {
            self.escape_pending();
            let written = write_lines(&mut self.target, &self.buffer[..self.len], self.largest_write);
            self.failure = written.err().map(|error| Error::writing(&error));
        }
        self.len = 0;
        self.escaped = self.escaped.map(|_| 0);
    }

    fn escape_pending(&mut self) {
        let Some(start) = self.escaped else { return };
        let safe = escape::for_terminal(&self.buffer[start..self.len]);
        self.buffer.splice(start..self.len, safe.iter().copied());
        self.len = start + safe.len();
        self.escaped = Some(self.len);
    }
}

fn write_lines(target: &mut dyn Write, mut lines: &[u8], largest_write: usize) -> io::Result<()> {
    while lines.len() > largest_write {
        let end = memrchr(b'\n', &lines[..largest_write]).or_else(|| memchr::memchr(b'\n', lines));
        let piece;
        (piece, lines) = lines.split_at(end.map_or(lines.len(), |last| last + 1));
        target.write_all(piece)?;
    }
    target.write_all(lines)
}
