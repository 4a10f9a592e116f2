//! Finds the misses in a stream of text.

use super::Finding;
use super::diagrams::{Part, Splitter};
use super::review::Review;

/// Finds the misses in one text, in reading order.
#[derive(Default)]
pub struct Finder {
    splitter: Splitter,
    review: Review,
}

impl Finder {
    /// Takes the next whole lines, with their ends, and adds the findings of the diagrams that end there. Only the last
    /// line of the text may lack its end.
    pub fn feed(&mut self, block: &[u8], findings: &mut Vec<Finding>) {
        self.splitter.split(block, |part| match part {
            Part::Row(row) => self.review.add_row(&row),
            Part::Other(_) => findings.extend(self.review.end_diagram().findings),
        });
    }

    /// Ends the text, and adds the last findings.
    pub fn finish(mut self, findings: &mut Vec<Finding>) {
        findings.extend(self.review.end_diagram().findings);
    }
}
