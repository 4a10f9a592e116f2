//! Finds the misses in a stream of text.

use super::diagrams::{Part, Splitter};
use super::strokes::Strokes;
use super::{Finding, REACH};

/// Finds the misses in one text, in reading order.
pub struct Finder {
    splitter: Splitter,
    strokes: Strokes,
}

impl Default for Finder {
    fn default() -> Self {
        Self { splitter: Splitter::default(), strokes: Strokes::new(REACH) }
    }
}

impl Finder {
    /// Takes the next whole lines, with their ends, and adds the findings that are now certain. Only the last line of
    /// the text may lack its end.
    pub fn feed(&mut self, block: &[u8], findings: &mut Vec<Finding>) {
        self.splitter.split(block, |part| match part {
            Part::Row(row) => self.strokes.add_row(row.line, row.marks, findings),
            Part::Other(_) => self.strokes.end_diagram(findings),
        });
    }

    /// Ends the text, and adds the last findings.
    pub fn finish(mut self, findings: &mut Vec<Finding>) {
        self.strokes.end_diagram(findings);
    }
}
