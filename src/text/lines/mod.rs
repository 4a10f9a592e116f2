//! Reads in blocks and lends whole lines. The buffer outgrows a block only for a long line, or to look ahead.

mod capture;
mod ends;

use std::ops::Range;

use memchr::{memchr, memrchr};

use super::read_ahead::{FileBlock, ReadAhead};
use super::{ByteOrderMark, CACHE_LINE, Sample, Source};
use crate::board::limits;
use crate::error::Result;
use capture::CaptureBuffer;
pub use capture::CapturedLines;
pub use ends::LineEnd;
use ends::LineEndState;

/// Reads are small at first, so that a tiny file touches little memory, and then as large as stays in the CPU's cache.
const READ_SIZES: Range<usize> = 1 << 14..1 << 18;

/// The capacity reserved for a line that outgrows a read. One large allocation gets huge pages from the start.
const LONG_LINE_ROOM: usize = 1 << 24;

/// The lines of an input. Those that have been read and not yet taken are *ready*.
pub struct Lines {
    source: Source,
    /// The threads that read a large file ahead. While they run, the bytes come from them and not from `source`.
    read_ahead: Option<ReadAhead>,
    buffer: Vec<u8>,
    /// `start <= whole <= end`. Before `start` all is taken, and `start..whole` is lines that each end in LF.
    start: usize,
    whole: usize,
    end: usize,
    /// How many of the first ready bytes are known to hold no LF, so that a long line is not searched again.
    searched: usize,
    read_size: usize,
    /// The number of the line at `start`, from 1.
    number: usize,
    ends: LineEndState,
    /// Whether bytes are ready as they come, for a format that is not made of lines.
    is_unlined: bool,
    lacks_last_end: bool,
    /// A copy of the bytes that are taken, while they are being captured.
    capture: Option<CaptureBuffer>,
}

/// One line's place in the buffer.
#[derive(Debug, Clone)]
pub struct Line {
    /// The range of the line's text, without the line end.
    pub text: Range<usize>,
    pub number: usize,
}

impl Lines {
    /// Wraps a source, without reading from it yet.
    pub fn new(source: Source) -> Self {
        // A read that is not filled is most likely the last.
        let enough = source.file_len.map_or(usize::MAX, |len| len.saturating_add(CACHE_LINE));
        Self {
            source,
            read_ahead: None,
            buffer: Vec::new(),
            start: 0,
            whole: 0,
            end: 0,
            searched: 0,
            read_size: READ_SIZES.start.min(enough),
            number: 1,
            ends: LineEndState::Unknown,
            is_unlined: false,
            lacks_last_end: false,
            capture: None,
        }
    }

    /// The start of the input as it came, whatever has been taken since.
    pub fn sample(&self) -> Sample<'_> {
        self.source.sample()
    }

    /// From now on bytes are ready as they come, and a line has no limit.
    pub fn ignore_lines(&mut self) {
        self.is_unlined = true;
        self.whole = self.end;
    }

    /// Whether [`Self::ignore_lines`] has been called.
    pub fn is_unlined(&self) -> bool {
        self.is_unlined
    }

    /// The byte order mark that the input started with.
    pub fn mark(&self) -> ByteOrderMark {
        self.source.mark()
    }

    /// The length of the whole input, where that is known.
    pub fn file_len(&self) -> Option<usize> {
        self.source.file_len
    }

    /// Whether the input has ended in the middle of a line.
    pub fn lacks_last_end(&self) -> bool {
        self.lacks_last_end
    }

    /// The line that starts `skip` bytes into what is ready, which is read if need be. Nothing is taken.
    pub fn look_ahead(&mut self, skip: usize) -> Result<Option<FirstLine<'_>>> {
        if skip == self.ready().len() && !self.extend()? {
            return Ok(None);
        }
        Ok(Some(first_line_from(&self.ready()[skip..], self.searched.saturating_sub(skip))))
    }

    /// The number of the next line.
    pub fn number(&self) -> usize {
        self.number
    }

    /// The next line, or `None` at the end.
    pub fn next(&mut self) -> Result<Option<&[u8]>> {
        if !self.fill()? {
            return Ok(None);
        }
        let line = self.take_line();
        Ok(Some(self.bytes(line.text)))
    }

    /// Makes sure that a line is ready, or returns false at the end. Ranges given earlier are invalid after this.
    #[inline]
    pub fn fill(&mut self) -> Result<bool> {
        if self.start < self.whole { Ok(true) } else { self.extend() }
    }

    /// The lines not yet taken, with their ends.
    #[inline]
    pub fn ready(&self) -> &[u8] {
        &self.buffer[self.start..self.whole]
    }

    /// Bytes that were taken since the last read.
    #[inline]
    pub fn bytes(&self, range: Range<usize>) -> &[u8] {
        &self.buffer[range]
    }

    /// The text of the first ready line.
    #[inline(always)]
    pub fn peek(&self) -> &[u8] {
        first_line_from(self.ready(), self.searched).text
    }

    /// Takes white space, over any number of lines, and returns the next byte without taking it.
    #[inline]
    pub fn skip_white_space(&mut self) -> Result<Option<u8>> {
        while self.fill()? {
            match self.ready()[0] {
                byte @ (b' ' | b'\t' | b'\r' | b'\n') => self.take(1, usize::from(byte == b'\n')),
                byte => return Ok(Some(byte)),
            };
        }
        Ok(None)
    }

    /// Takes `len` ready bytes, in which `lines` lines end.
    #[inline]
    pub fn take(&mut self, len: usize, lines: usize) -> Range<usize> {
        debug_assert!(self.start + len <= self.whole);
        self.number += lines;
        self.start += len;
        self.searched = 0;
        self.start - len..self.start
    }

    /// Takes the first ready line.
    #[inline]
    pub fn take_line(&mut self) -> Line {
        let FirstLine { text, len } = first_line_from(self.ready(), self.searched);
        let line = Line { text: self.start..self.start + text.len(), number: self.number };
        self.take(len, 1);
        line
    }

    /// Makes at least one more line ready, or returns false at the end.
    pub fn extend(&mut self) -> Result<bool> {
        self.read_line().map_err(|error| {
            // A fault before the first byte, such as a directory, has no line.
            let line = self.number + memchr::memchr_iter(b'\n', self.ready()).count();
            if line == 1 && self.end == self.start { error } else { error.at_line(line) }
        })
    }

    fn read_line(&mut self) -> Result<bool> {
        loop {
            let len = self.read_more()?;
            if len == 0 {
                return Ok(self.end_last_line());
            }
            let fresh = self.unify_ends(self.end - len);
            if self.is_unlined {
                // A last CR may yet turn out to be the first half of a line end.
                let is_open = self.ends == LineEndState::Unknown && self.buffer[self.whole..self.end].ends_with(b"\r");
                let whole = self.end - usize::from(is_open);
                if std::mem::replace(&mut self.whole, whole) < whole {
                    return Ok(true);
                }
                continue;
            }
            self.check_length(fresh)?;
            if let Some(last) = memrchr(b'\n', &self.buffer[fresh..self.end]) {
                if self.start == self.whole {
                    self.searched = fresh - self.start;
                }
                self.whole = fresh + last + 1;
                return Ok(true);
            }
        }
    }

    /// Adds some bytes to the buffer, and returns how many: 0 at the end of the input.
    fn read_more(&mut self) -> Result<usize> {
        if let Some(mut read_ahead) = self.read_ahead.take().or_else(|| self.source.read_ahead())
            && let Some(block) = read_ahead.next_block()
        {
            let len = block.bytes.len();
            read_ahead.recycle(self.add_block(block));
            self.read_ahead = Some(read_ahead);
            return Ok(len);
        }
        self.make_room(self.read_size);
        let len = self.source.read(&mut self.buffer[self.end..][..self.read_size])?;
        if len == self.read_size {
            self.read_size = READ_SIZES.end;
        }
        self.end += len;
        Ok(len)
    }

    /// Adds a block that was read ahead, and returns the buffer that this frees.
    fn add_block(&mut self, FileBlock { mut buffer, bytes }: FileBlock) -> Vec<u8> {
        let kept = self.end - self.start;
        // A buffer that has grown for a long line stays here, or each of the spare ones would grow in its turn.
        if kept > bytes.start || self.buffer.len() > 2 * buffer.len().max(READ_SIZES.end) {
            self.make_room(bytes.len());
            self.buffer[self.end..][..bytes.len()].copy_from_slice(&buffer[bytes.clone()]);
            self.end += bytes.len();
            return buffer;
        }
        self.save_taken();
        let start = bytes.start - kept;
        buffer[start..bytes.start].copy_from_slice(&self.buffer[self.start..self.end]);
        self.follow_to(start);
        self.end = bytes.end;
        std::mem::replace(&mut self.buffer, buffer)
    }

    /// Updates the indices after the bytes not yet taken have been moved to `start`.
    fn follow_to(&mut self, start: usize) {
        self.whole = start + self.whole - self.start;
        self.end = start + self.end - self.start;
        self.start = start;
        if let Some(capture) = &mut self.capture {
            capture.start = start;
        }
    }

    /// Drops the taken bytes, and moves the rest so that `len` more bytes fit after them, aligned to a cache line.
    fn make_room(&mut self, len: usize) {
        self.save_taken();
        let (kept, address) = (self.end - self.start, self.buffer.as_ptr());
        let needed = CACHE_LINE + kept + len;
        if self.buffer.len() < needed {
            if kept > READ_SIZES.end
                && let Some(file_len) = self.file_len()
            {
                self.buffer.reserve(LONG_LINE_ROOM.min(file_len).saturating_sub(self.buffer.len()));
            }
            self.buffer.resize(needed, 0);
        }
        // The bytes are not moved at every read, or a long line that comes in odd pieces would be moved for each.
        if self.start >= CACHE_LINE || self.buffer.as_ptr() != address {
            let start = (self.buffer.as_ptr().addr() + kept).wrapping_neg() % CACHE_LINE;
            if start != self.start {
                self.buffer.copy_within(self.start..self.end, start);
                self.follow_to(start);
            }
        }
    }

    fn end_last_line(&mut self) -> bool {
        let is_open = self.end > self.whole;
        if !is_open {
            return false;
        }
        if self.ends == LineEndState::Unknown && self.buffer[self.end - 1] == b'\r' {
            // The only line end has waited for an LF that never came.
            self.ends = LineEndState::Cr { just_read_one: true };
        } else {
            self.lacks_last_end = true;
            self.end += 1;
        }
        self.buffer[self.end - 1] = b'\n';
        self.whole = self.end;
        true
    }

    fn check_length(&self, fresh: usize) -> Result<()> {
        if self.end - self.whole > limits::LINE_BYTES {
            let rest = first_line(&self.buffer[fresh..self.end]).text;
            let is_cut_in_crlf = rest.is_empty() && self.buffer[..fresh].ends_with(b"\r");
            if fresh - self.whole + rest.len() - usize::from(is_cut_in_crlf) > limits::LINE_BYTES {
                return Err(limits::line_too_long());
            }
        }
        Ok(())
    }
}

/// The first line of some bytes.
pub struct FirstLine<'a> {
    pub text: &'a [u8],
    /// The line's length, including its end.
    pub len: usize,
}

/// Cuts at the first LF or CRLF, or takes all if there is none.
#[inline]
pub fn first_line(bytes: &[u8]) -> FirstLine<'_> {
    first_line_from(bytes, 0)
}

/// Finds the first line, given that the first `searched` bytes hold no LF.
#[inline(always)]
fn first_line_from(bytes: &[u8], searched: usize) -> FirstLine<'_> {
    let rest = &bytes[searched..];
    let end = if rest.starts_with(b"\n") { Some(searched) } else { memchr(b'\n', rest).map(|at| searched + at) };
    let line = &bytes[..end.unwrap_or(bytes.len())];
    FirstLine { text: line.strip_suffix(b"\r").unwrap_or(line), len: end.map_or(bytes.len(), |end| end + 1) }
}
