//! Pairs the loose arms between two rows.

use std::fmt;

use super::marks::Mark;
use crate::error::counted;

/// A miss. It displays as a sentence, such as `'│' is 1 column right of the '┐' above it`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Finding {
    line: usize,
    pub(super) upper: Mark,
    pub(super) lower: Mark,
}

impl Finding {
    /// The line of the lower character, from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The screen column of the lower character, from 1.
    pub fn column(&self) -> usize {
        self.lower.column + 1
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { upper, lower, .. } = self;
        let distance = counted(upper.column.abs_diff(lower.column), "column");
        let side = if lower.column < upper.column { "left" } else { "right" };
        write!(out, "'{}' is {distance} {side} of the '{}' above it", lower.character, upper.character)
    }
}

/// The end of a stroke, where an arm meets none.
#[derive(Debug, Clone, Copy)]
pub struct End {
    pub mark: Mark,
    /// Whether the stroke has more than `|` and arrowheads, and so is surely part of a drawing.
    pub is_drawn: bool,
    /// Whether the arm is still free to pair. An arm that is in a miss already is not.
    pub is_loose: bool,
}

/// The ends of strokes on both sides of the border between two rows, each from left to right.
#[derive(Default)]
pub struct Seam {
    pub uppers: Vec<End>,
    pub lowers: Vec<End>,
}

impl Seam {
    /// The misses of up to `reach` columns, from left to right. `line` is the lower row's line number.
    pub fn misses(mut self, line: usize, reach: usize) -> Vec<Finding> {
        let mut findings = Vec::new();
        // The nearest are taken first, and then the leftmost.
        for distance in 1..=reach {
            for upper in &mut self.uppers {
                let columns = [upper.mark.column.checked_sub(distance), Some(upper.mark.column + distance)];
                for column in columns.into_iter().flatten() {
                    if let Ok(index) = self.lowers.binary_search_by_key(&column, |lower| lower.mark.column)
                        && is_miss(upper, &self.lowers[index])
                    {
                        upper.is_loose = false;
                        self.lowers[index].is_loose = false;
                        findings.push(Finding { line, upper: upper.mark, lower: self.lowers[index].mark });
                    }
                }
            }
        }
        findings.sort_by_key(Finding::column);
        findings
    }
}

/// Whether two ends that are near each other were meant to meet.
fn is_miss(upper: &End, lower: &End) -> bool {
    // A `+` does not show which way it points, so these may be the corners of two boxes.
    let are_corners = upper.mark.character == '+' && lower.mark.character == '+';
    upper.is_loose && lower.is_loose && (upper.is_drawn || lower.is_drawn) && !are_corners
}
