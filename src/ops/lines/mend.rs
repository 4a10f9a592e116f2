//! Passes a stream of text on with its diagrams mended.

use bstr::ByteSlice;

use super::Finding;
use super::diagrams::{Part, Row, Splitter};
use super::gaps::Columns;
use super::layout::Layout;
use super::marks::MarkReader;
use super::review::{Review, Verdict};
use super::safety::Change;
use crate::text::first_line;

/// Mends one text. It holds only the current diagram.
#[derive(Default)]
pub struct Mender {
    splitter: Splitter,
    diagram: Diagram,
}

/// The output for a part of a text, with its findings.
#[derive(Debug, Default, PartialEq)]
pub struct Mended {
    pub text: Vec<u8>,
    /// The findings in the diagrams that are left as they were.
    pub remaining: Vec<Finding>,
    /// The line of the first finding that has been mended.
    pub first_change: Option<usize>,
}

impl Mender {
    /// Takes the next whole lines, as [`Finder::feed`](super::Finder::feed) does, and adds what is ready to `mended`.
    pub fn feed(&mut self, block: &[u8], mended: &mut Mended) {
        self.splitter.split(block, |part| match part {
            Part::Row(row) => self.diagram.add_row(&row),
            Part::Other(text) => {
                self.diagram.end(first_line(text).text, mended);
                text.lines().next_back().unwrap_or_default().clone_into(&mut self.diagram.above);
                mended.text.extend_from_slice(text);
            }
        });
    }

    /// Ends the text, and adds the last of it.
    pub fn finish(mut self, mended: &mut Mended) {
        self.diagram.end(b"", mended);
    }
}

/// The rows of the current diagram. Between diagrams it is empty.
#[derive(Default)]
struct Diagram {
    text: Vec<u8>,
    first_line: usize,
    /// The line above the diagram.
    above: Vec<u8>,
    review: Review,
}

impl Diagram {
    fn add_row(&mut self, row: &Row<'_>) {
        if self.text.is_empty() {
            self.first_line = row.line;
        }
        self.text.extend_from_slice(row.bytes);
        self.review.add_row(row);
    }

    /// Writes the diagram, mended if it needs to be and can be, and forgets it. `below` is the line after it.
    fn end(&mut self, below: &[u8], mended: &mut Mended) {
        let Verdict { findings, has_excuse } = self.review.end_diagram();
        if let Some(first) = findings.first()
            && !has_excuse
            && let Some(text) = self.mended(&findings, below)
        {
            self.text = text;
            mended.first_change.get_or_insert(first.line());
        } else {
            mended.remaining.extend(findings);
        }
        mended.text.append(&mut self.text);
    }

    fn mended(&self, findings: &[Finding], below: &[u8]) -> Option<Vec<u8>> {
        let rows = self.layout(findings).solve()?;
        let mut mended = Vec::new();
        for (line, moves) in self.text.lines_with_terminator().zip(rows) {
            Columns::read(line).rewrite(&moves, &mut mended)?;
        }
        let change = Change { above: &self.above, old: &self.text, new: &mended, below };
        change.is_safe().then_some(mended)
    }

    fn layout(&self, mut findings: &[Finding]) -> Layout {
        let (mut reader, mut layout) = (MarkReader::default(), Layout::default());
        for (number, line) in (self.first_line..).zip(self.text.lines_with_terminator()) {
            let (misses, later) = findings.split_at(findings.partition_point(|finding| finding.line() <= number));
            findings = later;
            let columns = Columns::read(line);
            layout.add_row(reader.read(first_line(line).text), misses, |mark| columns.slack(mark));
        }
        layout
    }
}
