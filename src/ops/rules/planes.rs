//! Passes of rules for one cell, over a board that is held as bit planes.
//!
//! The cells themselves are not touched until the last pass is over. A pass visits only the words next to those that
//! the pass before it changed.
//!
//! On the endless plane a background cell is clear in every plane, and the field grows when another reaches its edge.

use std::ops::Range;

use super::Rewriter;
use super::compile::{Compiled, Written, compile};
use super::field::{Field, RowCopy};
use super::repeat::{Stepper, Witness};
use crate::board::{Bits, Board, Code, Offset, Palette, Point, Rect, Size, limits};
use crate::error::Result;
use crate::ops::search::Edges;
use crate::scan::{self, Automaton, Generations, LANES};

/// More planes than this would take more memory than the cells do, several times over.
const MOST_PLANES: usize = 16;

/// What lies beyond the field.
enum Beyond {
    Nothing,
    OppositeEdge,
    /// More of this cell. `first_board` is where the board that was given lies in the field.
    Background {
        code: Code,
        first_board: Rect,
    },
}

/// Steps a copy of a board.
pub(super) struct PlaneStepper {
    automaton: Automaton,
    written: Vec<Written>,
    field: Field,
    beyond: Beyond,
    now: Vec<Vec<u64>>,
    /// The board a pass ago. So a word that is not visited is the same in both.
    next: Vec<Vec<u64>>,
    /// The bits that are cells, unless the plane is endless.
    inside: Option<Vec<u64>>,
    /// The words that the next pass must visit, sorted by their starts.
    active: Vec<Range<usize>>,
    changed: Vec<Range<usize>>,
    saved: Vec<Vec<u64>>,
    witness: Witness,
}

impl PlaneStepper {
    /// Whether the rules can run on planes, and those would not be mostly padding.
    pub fn suits(rewriter: &Rewriter, board: &Board) -> bool {
        let planes = rewriter.search.query().sets.list().len() + rewriter.writes.codes.len();
        let bits = board.size().rows.saturating_mul(Field::new(board.size()).stride * LANES);
        let cells = board.cells().len();
        rewriter.writes.is_cellwise && planes <= MOST_PLANES && cells > 0 && bits <= 16 * cells + (1 << 16)
    }

    /// `rewriter` has begun. `background` is the cell of an endless plane.
    pub fn new(rewriter: &mut Rewriter, board: &Board, background: Option<Code>, palette: &Palette) -> Result<Self> {
        debug_assert!(rewriter.writes.is_cellwise);
        if background.is_some() {
            limits::check_held(board.size().area())?;
        }
        let field = Field::new(board.size());
        let Compiled { automaton, written, planes, inside } = compile(rewriter, board, background, palette);
        let beyond = match (background, rewriter.edges) {
            (Some(code), _) => Beyond::Background { code, first_board: Rect::new(Point::default(), board.size()) },
            (None, Edges::Closed) => Beyond::Nothing,
            (None, Edges::Wrapped) => Beyond::OppositeEdge,
        };
        let mut stepper = Self {
            automaton,
            written,
            field,
            beyond,
            next: planes.iter().map(|_| field.blank_plane()).collect(),
            now: planes,
            inside: background.is_none().then_some(inside),
            active: vec![field.words()],
            changed: vec![field.words()],
            saved: Vec::new(),
            witness: Witness::default(),
        };
        match stepper.beyond {
            Beyond::Nothing => {}
            Beyond::OppositeEdge => stepper.wrap_changes(),
            Beyond::Background { .. } => stepper.grow()?,
        }
        Ok(stepper)
    }

    /// Copies what has changed at the edges of a torus to its margins, which then count as changed too.
    fn wrap_changes(&mut self) {
        let Self { field, changed, .. } = self;
        let tallies = &self.automaton.tallies;
        for index in 0..changed.len() {
            let words = changed[index].clone();
            for tally in tallies {
                field.wrap_sides(&mut self.now[tally.plane], &words, changed);
            }
        }
        for index in 0..changed.len() {
            for RowCopy { source, start } in field.wrapped_rows() {
                let words = changed[index].start.max(source.start)..changed[index].end.min(source.end);
                if words.is_empty() {
                    continue;
                }
                let copy = start + (words.start - source.start)..start + (words.end - source.start);
                for tally in tallies {
                    let now = &mut self.now[tally.plane];
                    now.copy_within(words.clone(), copy.start);
                    // No pass visits these rows, so none carries them over.
                    self.next[tally.plane][copy.clone()].copy_from_slice(&now[copy.clone()]);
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

    fn has_reached_edge(&self) -> bool {
        let mut rows = self.changed.iter().flat_map(|words| self.field.rows_of(words));
        rows.any(|row| self.now.iter().any(|plane| self.field.touches_edge(plane, row)))
    }

    /// The least rectangle that holds the first board and all cells but the background, if a board can be so large.
    fn occupied(&self, first_board: &Rect) -> Result<Rect> {
        let mut rect = first_board.clone();
        for plane in &self.now {
            rect = self.field.enclose(plane, rect);
        }
        limits::check_held(rect.size().area())?;
        if rect.rows.len().max(rect.cols.len()) > limits::SIDE_CELLS {
            return Err(limits::side_too_long());
        }
        Ok(rect)
    }

    /// Moves an endless plane to a field with room on every side. The room is a share of the size, so that all moves
    /// together cost a few times the last.
    fn grow(&mut self) -> Result<()> {
        let Beyond::Background { code, first_board } = &self.beyond else { return Ok(()) };
        let rect = self.occupied(first_board)?;
        let Size { rows, cols } = rect.size();
        let corner = Point { row: 16 + rows / 8, col: 31 + cols / 8 };
        let field = Field::new(Size { rows: rows + 2 * corner.row, cols: cols + 2 * corner.col });
        let moved = Point {
            row: corner.row + (first_board.rows.start - rect.rows.start),
            col: corner.col + (first_board.cols.start - rect.cols.start),
        };
        self.beyond = Beyond::Background { code: *code, first_board: Rect::new(moved, first_board.size()) };
        self.saved.clear();
        self.next.clear();
        let mut mask = Bits::default();
        for plane in &mut self.now {
            let old = std::mem::replace(plane, field.blank_plane());
            for (index, row) in rect.rows.clone().enumerate() {
                self.field.copy(&old, row, rect.cols.clone(), &mut mask);
                field.put(plane, Point { row: corner.row + index, ..corner }, &mask);
            }
            self.next.push(field.blank_plane());
        }
        self.field = field;
        self.active = vec![field.words()];
        Ok(())
    }

    /// Turns the board that this was made from into the board as it is now. Returns where that lies on the first.
    pub fn paint(mut self, board: &mut Board) -> Result<Offset> {
        self.next.clear();
        self.saved.clear();
        let (mut corner, mut moved) = (Point::default(), Offset::default());
        if let Beyond::Background { code, first_board } = &self.beyond {
            let rect = self.occupied(first_board)?;
            corner = rect.corner();
            moved = Offset::from(corner).minus(first_board.corner().into());
            let first = std::mem::replace(board, Board::filled(rect.size(), *code)?);
            for (row, cells) in first_board.rows.clone().zip(first.rows()) {
                board.overlay(Point { row: row - corner.row, col: first_board.cols.start - corner.col }, cells);
            }
        }
        let mut mask = Bits::default();
        for row in 0..board.size().rows {
            let span = board.span(row);
            for written in &self.written {
                let cols = corner.col..corner.col + span.len();
                self.field.copy(&self.now[written.view.plane], corner.row + row, cols, &mut mask);
                if written.view.is_inverted {
                    mask.invert();
                }
                let cells = board.cells_mut();
                if let (Some(byte), Some(narrow)) = (written.code.narrow(), cells.narrow_mut()) {
                    scan::fill(&mut narrow[span.clone()], mask.words(), byte);
                } else {
                    mask.ones().for_each(|col| cells.set(span.start + col, written.code));
                }
            }
        }
        Ok(moved)
    }
}

impl Stepper for PlaneStepper {
    fn step(&mut self) -> Result<usize> {
        let planes = Generations {
            now: &self.now,
            next: &mut self.next,
            inside: self.inside.as_deref(),
            stride: self.field.stride,
        };
        self.changed.clear();
        let changed = self.automaton.step(planes, &self.active, &mut self.changed);
        std::mem::swap(&mut self.now, &mut self.next);
        match self.beyond {
            Beyond::OppositeEdge => self.wrap_changes(),
            Beyond::Background { .. } if self.has_reached_edge() => {
                self.grow()?;
                return Ok(changed);
            }
            _ => {}
        }
        self.activate_near_changes();
        Ok(changed)
    }

    fn save(&mut self) {
        self.saved.clone_from(&self.now);
    }

    fn is_as_saved(&mut self) -> bool {
        let (now, saved, planes) = (&self.now, &self.saved, self.saved.len());
        // A copy from before the field grew has been dropped.
        let Some(first) = saved.first() else { return false };
        self.witness.all_equal(planes * first.len(), |index| {
            let (plane, word) = (index % planes, index / planes);
            now[plane][word] == saved[plane][word]
        })
    }
}
