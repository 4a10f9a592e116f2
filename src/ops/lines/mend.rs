//! Passes a stream of text on with its diagrams mended.

use bstr::ByteSlice;

use super::diagrams::{Part, Row, Splitter};
use super::gaps::{Columns, Move};
use super::layout::Layout;
use super::marks::MarkReader;
use super::strokes::Strokes;
use super::{Finding, REACH};
use crate::text::first_line;
use crate::text::screen::{SHIFT_OUT, Screen};

/// A mended diagram must have no miss even of so many columns. Otherwise mending could hide one by making it wider.
const CHECKED_REACH: usize = 8;

/// A diagram may gain so many columns for each of its bytes. Pushes can add up from row to row into a staircase, which
/// nobody meant to draw, and whose size is the square of the diagram's.
const MOST_GROWTH: usize = 4;

/// Mends one text. It holds only the diagram in hand.
#[derive(Default)]
pub struct Mender {
    splitter: Splitter,
    diagram: Diagram,
}

impl Mender {
    /// Takes the next whole lines, as [`Finder::feed`](super::Finder::feed) does. Adds the text that is ready to
    /// `output`, and the findings in the diagrams that it leaves as they were to `remaining`.
    pub fn feed(&mut self, block: &[u8], output: &mut Vec<u8>, remaining: &mut Vec<Finding>) {
        self.splitter.split(block, |part| match part {
            Part::Row(row) => self.diagram.add_row(&row),
            Part::Other(text) => {
                self.diagram.end(output, remaining);
                output.extend_from_slice(text);
            }
        });
    }

    /// Ends the text, and adds the last of it and of its findings.
    pub fn finish(mut self, output: &mut Vec<u8>, remaining: &mut Vec<Finding>) {
        self.diagram.end(output, remaining);
    }
}

/// The rows of the diagram in hand. Between diagrams there are none.
struct Diagram {
    text: Vec<u8>,
    first_line: usize,
    starts_shifted: bool,
    strokes: Strokes,
    findings: Vec<Finding>,
}

impl Default for Diagram {
    fn default() -> Self {
        Self {
            text: Vec::new(),
            first_line: 0,
            starts_shifted: false,
            strokes: Strokes::new(REACH),
            findings: Vec::new(),
        }
    }
}

impl Diagram {
    fn add_row(&mut self, row: &Row<'_>) {
        if self.text.is_empty() {
            self.first_line = row.line;
            self.starts_shifted = row.starts_shifted;
        }
        self.text.extend_from_slice(row.bytes);
        self.strokes.add_row(row.line, row.marks, &mut self.findings);
    }

    /// Writes the diagram, mended if it needs to be and can be, and forgets it.
    fn end(&mut self, output: &mut Vec<u8>, remaining: &mut Vec<Finding>) {
        self.strokes.end_diagram(&mut self.findings);
        if !self.findings.is_empty()
            && let Some(mended) = self.mended()
        {
            self.text = mended;
            self.findings.clear();
        }
        output.append(&mut self.text);
        remaining.append(&mut self.findings);
    }

    fn mended(&self) -> Option<Vec<u8>> {
        let rows = self.layout().solve()?;
        let growth = |last: &Move| last.to.saturating_sub(last.mark.column);
        if rows.iter().filter_map(|moves| moves.last()).map(growth).sum::<usize>() > MOST_GROWTH * self.text.len() {
            return None;
        }
        let (mut screen, mut mended) = (self.screen(), Vec::new());
        for (line, moves) in self.text.lines_with_terminator().zip(rows) {
            Columns::read(line, &mut screen).rewrite(&moves, &mut mended);
        }
        // This also catches a row in which a tab has swallowed a move.
        self.is_sound(&mended).then_some(mended)
    }

    fn layout(&self) -> Layout {
        let (mut screen, mut reader, mut layout) = (self.screen(), MarkReader::default(), Layout::default());
        let mut findings = &self.findings[..];
        for (number, line) in (self.first_line..).zip(self.text.lines_with_terminator()) {
            let (misses, later) = findings.split_at(findings.partition_point(|finding| finding.line() <= number));
            findings = later;
            let columns = Columns::read(line, &mut screen.clone());
            layout.add_row(reader.read(first_line(line).text, &mut screen), misses, |mark| columns.slack(mark));
        }
        layout
    }

    /// Whether a new text for this diagram is free of misses, even wide ones.
    fn is_sound(&self, text: &[u8]) -> bool {
        let (mut screen, mut reader) = (self.screen(), MarkReader::default());
        let (mut strokes, mut findings) = (Strokes::new(CHECKED_REACH), Vec::new());
        for (number, line) in text.lines_with_terminator().enumerate() {
            strokes.add_row(number, reader.read(first_line(line).text, &mut screen), &mut findings);
        }
        strokes.end_diagram(&mut findings);
        findings.is_empty()
    }

    /// A screen that reads letters as they were read at the start of the diagram.
    fn screen(&self) -> Screen {
        let mut screen = Screen::default();
        if self.starts_shifted {
            screen.scan(&[SHIFT_OUT], |_| {});
        }
        screen
    }
}
