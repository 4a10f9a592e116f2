//! Passes of rules for one cell, over a board that is held as bit planes.
//!
//! The cells themselves are not touched until the last pass is over. A pass visits only the words next to those that
//! the pass before it changed.

use std::ops::Range;

use super::Rewriter;
use super::compile::{Compiled, MOST_PLANES, Written, compile};
use super::field::{Field, RowCopy};
use super::repeat::{Comparable, Failure, LastMismatch, Stepper};
use crate::board::{Bits, Board, Offset, Palette};
use crate::ops::search::Edges;
use crate::scan::{self, Automaton, Generations, LANES};

/// Steps a copy of a board.
pub(super) struct PlaneStepper {
    automaton: Automaton,
    written: Vec<Written>,
    field: Field,
    edges: Edges,
    now: Vec<Vec<u64>>,
    /// The buffer that a pass writes. It holds the board a pass ago, so a word that is not visited is the same in both.
    next: Vec<Vec<u64>>,
    /// A mask of the bits that are cells, not margin or padding.
    inside: Vec<u64>,
    /// The words that the next pass must visit, sorted by their starts.
    active: Vec<Range<usize>>,
    changed: Vec<Range<usize>>,
    saved: Vec<Vec<u64>>,
    last_mismatch: LastMismatch,
}

impl PlaneStepper {
    /// Whether the rules can run on planes, and the planes would not be mostly padding.
    pub fn suits(rewriter: &mut Rewriter, board: &Board) -> bool {
        if rewriter.table().is_some() {
            return false;
        }
        let planes = rewriter.search.query().sets.list().len() + rewriter.writes.codes.len();
        let bits = board.size().rows.saturating_mul(Field::new(board.size()).stride * LANES);
        let cells = board.cells().len();
        rewriter.writes.is_cellwise && planes <= MOST_PLANES && cells > 0 && bits <= 16 * cells + (1 << 16)
    }

    /// Copies a board into planes. [`Rewriter::begin`] must have been called.
    pub fn new(rewriter: &mut Rewriter, board: &Board, palette: &Palette) -> Self {
        debug_assert!(rewriter.writes.is_cellwise);
        let field = Field::new(board.size());
        let Compiled { automaton, written, planes, inside } = compile(rewriter, board, None, palette);
        let mut stepper = Self {
            automaton,
            written,
            field,
            edges: rewriter.edges,
            next: planes.iter().map(|_| field.blank_plane()).collect(),
            now: planes,
            inside,
            active: vec![field.words()],
            changed: vec![field.words()],
            saved: Vec::new(),
            last_mismatch: LastMismatch::default(),
        };
        if stepper.edges == Edges::Wrapped {
            stepper.wrap_changes();
        }
        stepper
    }

    /// Copies what has changed at the edges of a torus to its margins, which then count as changed too.
    fn wrap_changes(&mut self) {
        let Self { field, changed, .. } = self;
        let sums = &self.automaton.sums;
        for index in 0..changed.len() {
            let words = changed[index].clone();
            for sum in sums {
                field.wrap_sides(&mut self.now[sum.plane], &words, changed);
            }
        }
        for index in 0..changed.len() {
            for RowCopy { source, start } in field.wrapped_rows() {
                let words = changed[index].start.max(source.start)..changed[index].end.min(source.end);
                if words.is_empty() {
                    continue;
                }
                let copy = start + (words.start - source.start)..start + (words.end - source.start);
                for sum in sums {
                    let now = &mut self.now[sum.plane];
                    now.copy_within(words.clone(), copy.start);
                    // No pass visits the margin rows, so they must be copied to `next` here.
                    self.next[sum.plane][copy.clone()].copy_from_slice(&now[copy.clone()]);
                }
                changed.push(copy);
            }
        }
    }

    fn activate_near_changes(&mut self) {
        let (all, stride) = (self.field.words(), self.field.stride as isize);
        self.active.clear();
        for down in [-stride, 0, stride] {
            for words in &self.changed {
                let start = words.start.saturating_add_signed(down - 1).max(all.start);
                let end = words.end.saturating_add_signed(down + 1).min(all.end);
                self.active.push(start..end);
            }
        }
        // This sort merges the stretches that are in order already.
        self.active.sort_by_key(|words| words.start);
    }

    /// Writes the current cells into `board`, which must be the board that the stepper was made from.
    pub fn paint(self, board: &mut Board) {
        let mut mask = Bits::default();
        for row in 0..board.size().rows {
            let span = board.span(row);
            for written in &self.written {
                self.field.copy(&self.now[written.view.plane], row, 0..span.len(), &mut mask);
                if written.view.is_inverted {
                    mask.invert();
                }
                let cells = board.cells_mut();
                if let (Some(byte), Some(u8s)) = (written.code.to_u8(), cells.u8_mut()) {
                    scan::fill(&mut u8s[span.clone()], mask.words(), byte);
                } else {
                    mask.ones().for_each(|col| cells.set(span.start + col, written.code));
                }
            }
        }
    }
}

impl Stepper for PlaneStepper {
    fn step(&mut self) -> Result<usize, Failure> {
        let planes =
            Generations { now: &self.now, next: &mut self.next, inside: Some(&self.inside), stride: self.field.stride };
        self.changed.clear();
        let changed = self.automaton.step(planes, &self.active, &mut self.changed);
        std::mem::swap(&mut self.now, &mut self.next);
        if self.edges == Edges::Wrapped {
            self.wrap_changes();
        }
        self.activate_near_changes();
        Ok(changed)
    }

    fn save(&mut self) {
        self.saved.clone_from(&self.now);
    }

    fn drift_since_saved(&mut self) -> Option<Offset> {
        are_equal(&self.now, &self.saved, &mut self.last_mismatch).then_some(Offset::default())
    }
}

impl Comparable for PlaneStepper {
    fn equals(&mut self, earlier: &Self, _: Offset) -> bool {
        are_equal(&self.now, &earlier.now, &mut self.last_mismatch)
    }
}

/// Whether two boards of one field have the same planes.
fn are_equal(ours: &[Vec<u64>], theirs: &[Vec<u64>], last_mismatch: &mut LastMismatch) -> bool {
    let (planes, words) = (ours.len(), ours.first().map_or(0, Vec::len));
    last_mismatch.all_equal(planes * words, |index| {
        let (plane, word) = (index % planes, index / planes);
        ours[plane][word] == theirs[plane][word]
    })
}
