//! Follows the strokes of a diagram from row to row, holding only the last row.
//!
//! Whether two ends are a miss can depend on rows to come: a stroke of `|` may yet reach a corner, and a `+` may yet
//! meet something below it. So a seam *waits* until that is known of each stroke that starts under it, and the findings
//! below it wait too, to stay in reading order.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use super::arms::{has_down_arm, has_up_arm, is_everyday};
use super::marks::Mark;
use super::misses::{End, Finding, Seam};

/// Finds the misses in one diagram after another.
pub struct Strokes {
    reach: usize,
    /// The marks of the last row, from left to right.
    tips: Vec<Tip>,
    /// The seams that are waiting, keyed by the line number of the lower row.
    waiting: BTreeMap<usize, WaitingSeam>,
    /// The findings that have a waiting seam above them, by line.
    held: BTreeMap<usize, Vec<Finding>>,
}

/// The lowest mark of a stroke so far.
#[derive(Clone, Copy)]
struct Tip {
    mark: Mark,
    meets_above: bool,
    /// Whether the stroke has had more than `|` and arrowheads.
    is_drawn: bool,
    /// The stroke's top, if a seam is waiting for the verdict on it.
    top: Option<Top>,
}

/// One of the lower ends of a waiting seam.
#[derive(Clone, Copy)]
struct Top {
    line: usize,
    index: usize,
}

struct WaitingSeam {
    seam: Seam,
    /// How many of the seam's lower ends are not settled. Never 0.
    unsettled: usize,
}

/// What the top of a stroke has turned out to be.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Verdict {
    Drawn,
    Everyday,
    /// A `+` whose down arm meets, so that its up arm is not loose.
    Corner,
}

impl Strokes {
    /// Looks for misses of up to `reach` columns.
    pub fn new(reach: usize) -> Self {
        Self { reach, tips: Vec::new(), waiting: BTreeMap::new(), held: BTreeMap::new() }
    }

    /// Takes the next row, and adds the findings that are now certain.
    pub fn add_row(&mut self, line: usize, marks: &[Mark], findings: &mut Vec<Finding>) {
        let new_tip =
            |&mark: &Mark| Tip { mark, meets_above: false, is_drawn: !is_everyday(mark.character), top: None };
        let mut row: Vec<Tip> = marks.iter().map(new_tip).collect();
        let mut uppers = Vec::new();
        for above in std::mem::take(&mut self.tips) {
            let character = above.mark.character;
            if has_down_arm(character)
                && let Ok(index) = marks.binary_search_by_key(&above.mark.column, |mark| mark.column)
                && has_up_arm(marks[index].character)
            {
                self.extend_stroke(above, &mut row[index]);
                continue;
            }
            if let Some(top) = above.top {
                self.settle(top, if above.is_drawn { Verdict::Drawn } else { Verdict::Everyday });
            }
            let is_corner = character == '+' && above.meets_above;
            if has_down_arm(character) && !is_corner {
                uppers.push(End { mark: above.mark, is_drawn: above.is_drawn, is_loose: true });
            }
        }
        self.open_seam(line, uppers, &mut row);
        self.tips = row;
        self.release(findings);
    }

    /// Whether misses may yet be found between this line and the one above it.
    pub fn is_waiting(&self, line: usize) -> bool {
        self.waiting.contains_key(&line)
    }

    /// Ends the diagram, if there is one, and adds the rest of its findings.
    pub fn end_diagram(&mut self, findings: &mut Vec<Finding>) {
        // A row with no marks ends every stroke and opens no seam, so its line is never used.
        self.add_row(0, &[], findings);
    }

    fn extend_stroke(&mut self, above: Tip, below: &mut Tip) {
        below.meets_above = true;
        below.is_drawn |= above.is_drawn;
        let Some(top) = above.top else { return };
        // A `+` further down would have settled the top already, so a `+` here is the top.
        if above.mark.character == '+' {
            self.settle(top, Verdict::Corner);
        } else if below.is_drawn {
            self.settle(top, Verdict::Drawn);
        } else {
            below.top = Some(top);
        }
    }

    /// Makes a seam wait for each stroke that starts in `row` within reach of an upper end.
    fn open_seam(&mut self, line: usize, uppers: Vec<End>, row: &mut [Tip]) {
        let mut lowers = Vec::new();
        for tip in row {
            let column = tip.mark.column;
            let nearest = uppers.partition_point(|upper| upper.mark.column + self.reach < column);
            let is_in_reach = uppers.get(nearest).is_some_and(|upper| upper.mark.column <= column + self.reach);
            if is_in_reach && has_up_arm(tip.mark.character) && !tip.meets_above {
                tip.top = Some(Top { line, index: lowers.len() });
                lowers.push(End { mark: tip.mark, is_drawn: tip.is_drawn, is_loose: true });
            }
        }
        if !lowers.is_empty() {
            self.waiting.insert(line, WaitingSeam { unsettled: lowers.len(), seam: Seam { uppers, lowers } });
        }
    }

    fn settle(&mut self, top: Top, verdict: Verdict) {
        let Entry::Occupied(mut entry) = self.waiting.entry(top.line) else { return };
        let waiting = entry.get_mut();
        let end = &mut waiting.seam.lowers[top.index];
        end.is_drawn = verdict != Verdict::Everyday;
        end.is_loose = verdict != Verdict::Corner;
        waiting.unsettled -= 1;
        if waiting.unsettled == 0 {
            let findings = entry.remove().seam.misses(top.line, self.reach);
            if !findings.is_empty() {
                self.held.insert(top.line, findings);
            }
        }
    }

    /// Passes on the findings above the first seam that still waits.
    fn release(&mut self, findings: &mut Vec<Finding>) {
        let first_waiting = self.waiting.keys().next().copied().unwrap_or(usize::MAX);
        while let Some(entry) = self.held.first_entry()
            && *entry.key() < first_waiting
        {
            findings.extend(entry.remove());
        }
    }
}
