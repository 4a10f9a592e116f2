//! Cuts a text into the rows of diagrams and all the rest.

use bstr::ByteSlice;
use memchr::{memchr_iter, memmem, memrchr};

use super::arms::find_possible_arm;
use super::marks::{Mark, MarkReader};
use crate::text::first_line;

/// A diagram is skipped if one of the [`SKIP_LINES`] lines above it contains this text.
const SKIP: &str = "gridcheck: skip";
const SKIP_LINES: usize = 2;

/// Some whole lines, with their ends.
pub enum Part<'a> {
    Row(Row<'a>),
    /// Lines with no arm, or of a skipped diagram. They end the diagram before them.
    Other(&'a [u8]),
}

/// One line of a diagram.
pub struct Row<'a> {
    /// The line, with its line end.
    pub bytes: &'a [u8],
    /// The line number, from 1.
    pub line: usize,
    pub marks: &'a [Mark],
}

/// What the last line belonged to.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Within {
    Prose,
    Diagram,
    SkippedDiagram,
}

/// Takes a text in blocks of whole lines, and keeps none of it.
pub struct Splitter {
    marks: MarkReader,
    skip_finder: memmem::Finder<'static>,
    /// The number of the next line.
    line: usize,
    /// A diagram that starts on this line or before is skipped.
    skip_until: usize,
    within: Within,
}

impl Default for Splitter {
    fn default() -> Self {
        Self {
            marks: MarkReader::default(),
            skip_finder: memmem::Finder::new(SKIP),
            line: 1,
            skip_until: 0,
            within: Within::Prose,
        }
    }
}

impl Splitter {
    /// Gives all of a block to `visit`, in order.
    pub fn split(&mut self, mut block: &[u8], mut visit: impl FnMut(Part<'_>)) {
        while !block.is_empty() {
            let mut len = prose_len(block);
            if len > 0 {
                self.pass_prose(&block[..len]);
                visit(Part::Other(&block[..len]));
            } else {
                len = first_line(block).len;
                visit(self.read_line(&block[..len]));
            }
            block = &block[len..];
        }
    }

    fn pass_prose(&mut self, prose: &[u8]) {
        self.within = Within::Prose;
        self.line += memchr_iter(b'\n', prose).count();
        for (lines_between, text) in prose.lines().rev().take(SKIP_LINES).enumerate() {
            if self.skip_finder.find(text).is_some() {
                self.skip_until = self.line + (SKIP_LINES - 1 - lines_between);
                break;
            }
        }
    }

    fn read_line<'a>(&'a mut self, bytes: &'a [u8]) -> Part<'a> {
        let line = self.line;
        self.line += 1;
        let marks = self.marks.read(first_line(bytes).text);
        if marks.is_empty() {
            self.within = Within::Prose;
        } else if self.within == Within::Prose {
            self.within = if line <= self.skip_until { Within::SkippedDiagram } else { Within::Diagram };
        }
        if self.skip_finder.find(bytes).is_some() {
            self.skip_until = line + SKIP_LINES;
        }
        match self.within {
            Within::Diagram => Part::Row(Row { bytes, line, marks }),
            Within::Prose | Within::SkippedDiagram => Part::Other(bytes),
        }
    }
}

/// The length of the lines at the start of a block that surely have no arm.
fn prose_len(block: &[u8]) -> usize {
    match find_possible_arm(block) {
        Some(arm) => memrchr(b'\n', &block[..arm]).map_or(0, |end| end + 1),
        None => block.len(),
    }
}
