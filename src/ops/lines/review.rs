//! Judges one diagram after another: its misses, less those that have an excuse.

use std::collections::VecDeque;

use super::diagrams::Row;
use super::excuses::{Excuses, has_dashed_border};
use super::strokes::Strokes;
use super::{Finding, REACH};

/// What has been found in a diagram.
#[derive(Default)]
pub struct Verdict {
    /// The findings, in reading order.
    pub findings: Vec<Finding>,
    /// Whether any miss was excused, which suggests that the text is not just a drawing.
    pub has_excuse: bool,
}

/// Holds the findings of the current diagram, and only the lines between which a miss may yet be found.
pub struct Review {
    strokes: Strokes,
    last_line: Vec<u8>,
    seams: VecDeque<SeamText>,
    misses: Vec<Finding>,
    verdict: Verdict,
    is_dashed: bool,
}

/// Two lines that follow each other, and the number of the lower.
struct SeamText {
    line: usize,
    above: Vec<u8>,
    below: Vec<u8>,
}

impl Default for Review {
    fn default() -> Self {
        Self {
            strokes: Strokes::new(REACH),
            last_line: Vec::new(),
            seams: VecDeque::new(),
            misses: Vec::new(),
            verdict: Verdict::default(),
            is_dashed: false,
        }
    }
}

impl Review {
    /// Takes the next row.
    pub fn add_row(&mut self, row: &Row<'_>) {
        self.is_dashed = self.is_dashed || has_dashed_border(row);
        self.strokes.add_row(row.line, row.marks, &mut self.misses);
        if self.strokes.is_waiting(row.line) {
            self.seams.push_back(SeamText { line: row.line, above: self.last_line.clone(), below: row.bytes.to_vec() });
        }
        self.judge_misses();
        row.bytes.clone_into(&mut self.last_line);
    }

    /// Ends the diagram, if there is one.
    pub fn end_diagram(&mut self) -> Verdict {
        self.strokes.end_diagram(&mut self.misses);
        self.judge_misses();
        let mut verdict = std::mem::take(&mut self.verdict);
        if std::mem::take(&mut self.is_dashed) {
            verdict.findings.clear();
        }
        verdict
    }

    /// Judges the misses of each seam that is no longer waiting, from the top, and frees its lines.
    fn judge_misses(&mut self) {
        let mut misses = self.misses.drain(..).peekable();
        while self.seams.front().is_some_and(|seam| !self.strokes.is_waiting(seam.line))
            && let Some(seam) = self.seams.pop_front()
        {
            let mut excuses = None;
            while let Some(miss) = misses.next_if(|miss| miss.line() == seam.line) {
                if excuses.get_or_insert_with(|| Excuses::new(&seam.above, &seam.below)).cover(&miss) {
                    self.verdict.has_excuse = true;
                } else {
                    self.verdict.findings.push(miss);
                }
            }
        }
    }
}
