//! Learns how an input's lines end, and turns line ends of CR or CR CR LF into LF.

use std::borrow::Cow;

use bstr::ByteSlice;
use memchr::memchr2;

use super::{Lines, first_line};

/// How lines end.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum LineEnd {
    Lf,
    CrLf,
    Cr,
    /// What a program leaves that writes CRLF to a text file on Windows.
    CrCrLf,
}

impl LineEnd {
    /// The bytes of this line end.
    pub fn as_bytes(self) -> &'static [u8] {
        match self {
            Self::Lf => b"\n",
            Self::CrLf => b"\r\n",
            Self::Cr => b"\r",
            Self::CrCrLf => b"\r\r\n",
        }
    }

    /// Whether the reader turns this line end into LF.
    pub fn is_replaced(self) -> bool {
        matches!(self, Self::Cr | Self::CrCrLf)
    }

    /// Turns each LF back into this line end, if the reader has replaced it.
    pub fn restore(self, text: &[u8]) -> Cow<'_, [u8]> {
        if self.is_replaced() { text.replace("\n", self.as_bytes()).into() } else { text.into() }
    }

    /// Converts a text's line ends as the reader does in an input whose first line has this end.
    pub fn unify(self, text: &[u8]) -> Cow<'_, [u8]> {
        match self {
            Self::Lf | Self::CrLf => text.into(),
            Self::Cr => text.replace("\r\n", "\n").replace("\r", "\n").into(),
            Self::CrCrLf => text.replace("\r", "").into(),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum LineEndState {
    /// No line end has been read yet.
    Unknown,
    /// LF and CRLF may be mixed.
    Lf { first: LineEnd },
    /// Each CR is turned into LF as it is read.
    Cr { just_read_one: bool },
    /// Each CR is dropped as it is read.
    CrCrLf,
}

impl Lines {
    /// Sets how the first line ends, so that it is not detected. Call this before the first read.
    pub fn expect_end(&mut self, end: LineEnd) {
        self.ends = match end {
            LineEnd::Lf | LineEnd::CrLf => LineEndState::Lf { first: end },
            LineEnd::Cr => LineEndState::Cr { just_read_one: false },
            LineEnd::CrCrLf => LineEndState::CrCrLf,
        };
    }

    /// Treats a lone CR as no line end, as in a capture of a terminal, unless the input's start has no LF. Call this
    /// before the first read.
    pub fn expect_terminal_text(&mut self) {
        const LONGEST_FIRST_LINE: usize = 1 << 16;
        let start = self.source.look_ahead(|start| start.len() > LONGEST_FIRST_LINE || start.contains(&b'\n'));
        if start.contains(&b'\n') {
            let first = first_line(start);
            let is_crlf = first.len - first.text.len() == 2;
            self.ends = LineEndState::Lf { first: if is_crlf { LineEnd::CrLf } else { LineEnd::Lf } };
        }
    }

    /// How the first line ends, once that has been read.
    pub fn line_end(&self) -> LineEnd {
        match self.ends {
            LineEndState::Lf { first } => first,
            LineEndState::Cr { .. } => LineEnd::Cr,
            LineEndState::CrCrLf => LineEnd::CrCrLf,
            LineEndState::Unknown => LineEnd::Lf,
        }
    }

    /// Detects the kind of line end from the first line, and turns lone CRs into LF. Returns where the new text starts.
    pub(super) fn unify_ends(&mut self, mut fresh: usize) -> usize {
        let mut first_cr = fresh;
        if self.ends == LineEndState::Unknown {
            // A CR that ended the last read has waited for this one.
            fresh -= usize::from(self.buffer[self.whole..fresh].ends_with(b"\r"));
            first_cr = memchr2(b'\r', b'\n', &self.buffer[fresh..self.end]).map_or(self.end, |at| fresh + at);
            self.ends = match self.buffer[first_cr..self.end] {
                [b'\n', ..] => LineEndState::Lf { first: LineEnd::Lf },
                [b'\r', b'\n', ..] => LineEndState::Lf { first: LineEnd::CrLf },
                [b'\r', _, ..] => LineEndState::Cr { just_read_one: false },
                _ => LineEndState::Unknown,
            };
        }
        if self.ends == LineEndState::CrCrLf {
            let kept = self.buffer[fresh..self.end].replace("\r", "");
            self.end = fresh + kept.len();
            self.buffer[fresh..self.end].copy_from_slice(&kept);
        }
        if let LineEndState::Cr { just_read_one } = &mut self.ends {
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
