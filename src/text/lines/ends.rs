//! Learns how an input's lines end, and turns lone CRs into LF.

use std::borrow::Cow;

use bstr::ByteSlice;
use memchr::memchr3_iter;

use super::{Lines, first_line};

/// How lines end.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum LineEnd {
    Lf,
    CrLf,
    Cr,
}

impl LineEnd {
    /// What is written for it.
    pub fn as_bytes(self) -> &'static [u8] {
        match self {
            Self::Lf => b"\n",
            Self::CrLf => b"\r\n",
            Self::Cr => b"\r",
        }
    }

    /// Text with CRs again where the reader has turned them into LF.
    pub fn restore(self, text: &[u8]) -> Cow<'_, [u8]> {
        if self == Self::Cr { text.replace("\n", "\r").into() } else { text.into() }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Ends {
    /// Until the first line end outside quotes.
    Unknown { in_quotes: bool },
    /// LF and CRLF may be mixed.
    Lf { first: LineEnd },
    /// Each CR is turned into LF as it is read.
    Cr { just_read_one: bool },
}

impl Lines {
    /// Tells, before the first read, that a line end between quotes is part of a field.
    pub fn expect_quotes(&mut self) {
        self.has_quotes = true;
    }

    /// Tells, before the first read, that a lone CR is never a line end.
    pub fn keep_returns(&mut self) {
        self.ends = Ends::Lf { first: LineEnd::Lf };
    }

    /// The same for a capture of a terminal, unless its start has no other line end.
    pub fn expect_capture(&mut self) {
        const LONGEST_FIRST_LINE: usize = 1 << 16;
        let start = self.start(|start| start.len() > LONGEST_FIRST_LINE || start.contains(&b'\n'));
        if start.contains(&b'\n') {
            let first = first_line(start);
            let is_crlf = first.len - first.text.len() == 2;
            self.ends = Ends::Lf { first: if is_crlf { LineEnd::CrLf } else { LineEnd::Lf } };
        }
    }

    /// How the first line ends, once that has been read.
    pub fn line_end(&self) -> LineEnd {
        match self.ends {
            Ends::Lf { first } => first,
            Ends::Cr { .. } => LineEnd::Cr,
            Ends::Unknown { .. } => LineEnd::Lf,
        }
    }

    /// Learns the line ends from the first, and turns lone CRs into LF. Returns where the new text starts.
    pub(super) fn unify_ends(&mut self, mut fresh: usize) -> usize {
        let mut first_cr = fresh;
        if let Ends::Unknown { mut in_quotes } = self.ends {
            // A CR that ended the last read has waited for this one.
            fresh -= usize::from(self.buffer[self.whole..fresh].ends_with(b"\r"));
            let quote = if self.has_quotes { b'"' } else { b'\n' };
            let mut marks = memchr3_iter(b'\r', b'\n', quote, &self.buffer[fresh..self.end]).map(|at| fresh + at);
            self.ends = loop {
                match marks.next().map(|at| (at, &self.buffer[at..self.end])) {
                    Some((_, [b'"', ..])) => in_quotes = !in_quotes,
                    Some(_) if in_quotes => {}
                    Some((_, [b'\n', ..])) => break Ends::Lf { first: LineEnd::Lf },
                    Some((_, [b'\r', b'\n', ..])) => break Ends::Lf { first: LineEnd::CrLf },
                    Some((at, [b'\r', _, ..])) => {
                        first_cr = at;
                        break Ends::Cr { just_read_one: false };
                    }
                    _ => break Ends::Unknown { in_quotes },
                }
            };
        }
        if let Ends::Cr { just_read_one } = &mut self.ends {
            let mut end = first_cr;
            for at in first_cr..self.end {
                let byte = self.buffer[at];
                self.buffer[end] = if byte == b'\r' { b'\n' } else { byte };
                end += usize::from(byte != b'\n' || !*just_read_one);
                *just_read_one = byte == b'\r';
            }
            self.end = end;
        }
        fresh
    }
}
