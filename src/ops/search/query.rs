//! What is searched for. Words and patterns both come down to *shapes*: sets of cells at offsets from an anchor.
//! A shape of one cell may also have conditions on its neighbours.

use std::borrow::Cow;
use std::collections::HashSet;

use bstr::ByteSlice;

use super::{Condition, Direction, NeighbourCheck, SetId, Sets};
use crate::board::{Case, CellKind, CellSet, MatchOptions, Offset, Orientation, Size, limits};
use crate::error::Result;
use crate::ops::pattern::Grid;

/// One shape of a query. Matches at one place are reported in the order of their ids.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum ShapeId {
    /// A pattern in one orientation, by its index in the order in which patterns were added.
    Pattern(u32),
    /// A word, by its place in the list, in one direction.
    Word(u32, Direction),
}

/// Cells of one set, side by side from `offset` to the right.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Run {
    /// The offset from the anchor to the first cell.
    pub offset: Offset,
    /// The number of cells.
    pub len: usize,
    /// The set that each cell must be in.
    pub set: SetId,
}

impl Run {
    /// The offset from the anchor to each cell.
    #[inline]
    pub fn offsets(self) -> impl Iterator<Item = Offset> {
        (0..self.len as isize).map(move |right| self.offset.plus(Offset { down: 0, right }))
    }
}

/// What a record says of a shape.
pub enum Caption<'a> {
    /// A word as it was given, and the way in which it is read.
    Word { text: &'a [u8], direction: Direction },
    /// The size of a pattern as it lies, and how it was turned.
    Pattern { size: Size, orientation: Orientation },
}

/// How far the shapes reach from their anchors, in cells.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Reach {
    pub up: usize,
    pub down: usize,
    pub left: usize,
    pub right: usize,
}

impl Reach {
    fn cover(&mut self, Offset { down, right }: Offset) {
        let vertical = if down < 0 { &mut self.up } else { &mut self.down };
        *vertical = down.unsigned_abs().max(*vertical);
        let horizontal = if right < 0 { &mut self.left } else { &mut self.right };
        *horizontal = right.unsigned_abs().max(*horizontal);
    }
}

/// Cells that are looked for in a straight line.
pub(super) struct Word {
    text: Vec<u8>,
    pub cells: Vec<SetId>,
    /// A bit for each direction in which the word is reported.
    directions: u8,
}

impl Word {
    /// Whether the word is reported in this direction.
    pub fn goes(&self, direction: Direction) -> bool {
        self.directions >> direction.index() & 1 == 1
    }

    /// The word's shapes in order, given its index in the list.
    pub fn shapes(&self, index: u32) -> impl Iterator<Item = ShapeId> {
        let directions = Direction::all().filter(|&direction| self.goes(direction));
        directions.map(move |direction| ShapeId::Word(index, direction))
    }
}

/// A pattern in one orientation.
struct Variant {
    orientation: Orientation,
    size: Size,
    runs: Vec<Run>,
    tests: Vec<NeighbourCheck>,
}

/// What is searched for: either words or patterns.
pub struct Query {
    /// The sets that the shapes name.
    pub sets: Sets,
    pub(super) words: Vec<Word>,
    variants: Vec<Variant>,
    pub(super) reach: Reach,
    /// The test whose count is given with each match.
    pub(super) reported_test: Option<NeighbourCheck>,
}

impl Query {
    /// A query with no shapes yet.
    pub fn new(sets: Sets) -> Self {
        Self { sets, words: Vec::new(), variants: Vec::new(), reach: Reach::default(), reported_test: None }
    }

    /// The cells of a set at which all conditions hold. Each match tells the count for the first condition.
    pub fn of_cells(set: CellSet, conditions: &[Condition]) -> Self {
        let mut query = Self::new(Sets::new(Case::Exact));
        let grid = Grid { size: Size::square(1), items: vec![query.sets.add_set(set)] };
        query.add_pattern(&grid, Orientation::NONE, conditions);
        query.reported_test = query.variants[0].tests.first().copied();
        query
    }

    /// A shape for each orientation, anchored at its top left.
    pub fn of_pattern(sets: Sets, grid: &Grid<SetId>, orientations: &[Orientation]) -> Self {
        let mut query = Self::new(sets);
        for &orientation in orientations {
            query.add_pattern(grid, orientation, &[]);
        }
        query
    }

    /// Adds a shape that is anchored at its top left. Only a pattern of one cell may have conditions.
    pub fn add_pattern(&mut self, grid: &Grid<SetId>, orientation: Orientation, conditions: &[Condition]) {
        debug_assert!(self.words.is_empty() && (conditions.is_empty() || grid.items.len() == 1));
        let grid = grid.oriented(orientation);
        let mut runs = Vec::new();
        for (row, down) in grid.rows().zip(0..) {
            let mut right = 0;
            for run in row.chunk_by(|one, next| one == next) {
                runs.push(Run { offset: Offset { down, right }, len: run.len(), set: run[0] });
                right += run.len() as isize;
            }
            self.reach.cover(Offset { down, right: right - 1 });
        }
        let mut tests = Vec::new();
        for condition in conditions {
            let test = NeighbourCheck::new(condition, &mut self.sets);
            for step in test.steps() {
                self.reach.cover(step);
            }
            tests.push(test);
        }
        self.variants.push(Variant { orientation, size: grid.size, runs, tests });
    }

    /// A shape for each word and direction, anchored at its first cell. No word is empty.
    pub fn of_words(
        texts: &[Vec<u8>],
        kind: CellKind,
        match_options: impl Into<MatchOptions>,
        directions: &[Direction],
    ) -> Result<Self> {
        let mut query = Self::new(Sets::new(match_options));
        let mut seen = HashSet::with_capacity_and_hasher(texts.len(), foldhash::fast::RandomState::default());
        for text in texts {
            if !seen.insert(text) {
                continue;
            }
            limits::check_pattern(kind.characters(text).count())?;
            query.add_word(text, text, kind, directions);
            // A puzzle's list has `red fox`, and its board has no spaces.
            if text.contains(&b' ') && !text.trim_ascii().is_empty() {
                query.add_word(text, &text.replace(" ", ""), kind, directions);
            }
            if kind == CellKind::Words && !kind.is_character(text) && !text.contains(&b'\\') {
                let cells = vec![query.sets.add_cell(text)];
                query.add_cells(text, cells, directions);
            }
        }
        Ok(query)
    }

    /// Adds the cells of `spelling`, whose matches are reported as `text`.
    fn add_word(&mut self, text: &[u8], spelling: &[u8], kind: CellKind, directions: &[Direction]) {
        let has_wide_character = kind == CellKind::Columns && kind.characters(spelling).any(|cell| kind.is_wide(cell));
        let cells = if has_wide_character || kind == CellKind::Words && spelling.contains(&b',') {
            kind.word_cells(spelling).iter().map(|cell| self.sets.add_cell(cell)).collect()
        } else {
            // This gives the same cells as `word_cells`, without copying each.
            kind.characters(spelling).map(|cell| self.sets.add_cell(cell)).collect()
        };
        if !has_wide_character {
            self.add_cells(text, cells, directions);
        } else if directions.contains(&Direction::EAST) {
            // The two columns of a wide character lie side by side.
            self.add_cells(text, cells, &[Direction::EAST]);
        }
    }

    fn add_cells(&mut self, text: &[u8], cells: Vec<SetId>, directions: &[Direction]) {
        debug_assert!(!cells.is_empty());
        let reads_both_ways = cells.iter().eq(cells.iter().rev());
        let mut word = Word { text: text.to_vec(), cells, directions: 0 };
        for direction in Direction::all() {
            let is_repeat =
                reads_both_ways && word.goes(direction.opposite()) || word.cells.len() == 1 && word.directions != 0;
            if directions.contains(&direction) && !is_repeat {
                word.directions |= 1 << direction.index();
                self.reach.cover(direction.step().times(word.cells.len() - 1));
            }
        }
        self.words.push(word);
    }

    /// All shapes, in order.
    pub fn shapes(&self) -> Vec<ShapeId> {
        let mut shapes: Vec<_> = (0..self.variants.len() as u32).map(ShapeId::Pattern).collect();
        shapes.extend(self.words.iter().zip(0..).flat_map(|(word, index)| word.shapes(index)));
        shapes
    }

    /// Whether a word has a range of numbers, or no-data, for a cell.
    pub(super) fn matches_many_values(&self, word: &Word) -> bool {
        word.cells.iter().any(|&set| self.sets.get(set).matches_many_values())
    }

    /// A shape's cells, a row after another.
    #[inline]
    pub fn runs(&self, shape: ShapeId) -> Cow<'_, [Run]> {
        match shape {
            ShapeId::Pattern(index) => Cow::Borrowed(&self.variants[index as usize].runs),
            ShapeId::Word(index, direction) => {
                let cells = self.words[index as usize].cells.iter().enumerate();
                cells.map(|(steps, &set)| Run { offset: direction.step().times(steps), len: 1, set }).collect()
            }
        }
    }

    /// What must hold for the neighbours of a shape's one cell.
    #[inline]
    pub fn tests(&self, shape: ShapeId) -> &[NeighbourCheck] {
        match shape {
            ShapeId::Pattern(index) => &self.variants[index as usize].tests,
            ShapeId::Word(..) => &[],
        }
    }

    /// Whether any shape looks at the neighbours of its cell.
    pub fn has_conditions(&self) -> bool {
        self.variants.iter().any(|variant| !variant.tests.is_empty())
    }

    /// What a record says of a shape.
    pub fn caption(&self, shape: ShapeId) -> Caption<'_> {
        match shape {
            ShapeId::Pattern(index) => {
                let Variant { size, orientation, .. } = self.variants[index as usize];
                Caption::Pattern { size, orientation }
            }
            ShapeId::Word(index, direction) => Caption::Word { text: &self.words[index as usize].text, direction },
        }
    }

    /// Whether a shape can wrap around a board of this size without using a cell twice.
    pub fn fits(&self, shape: ShapeId, board: Size) -> bool {
        match shape {
            ShapeId::Pattern(index) => {
                let size = self.variants[index as usize].size;
                size.rows <= board.rows && size.cols <= board.cols
            }
            ShapeId::Word(index, direction) => {
                let longest = match direction.step() {
                    Offset { down: 0, .. } => board.cols,
                    Offset { right: 0, .. } => board.rows,
                    _ => board.diagonal_period(),
                };
                self.words[index as usize].cells.len() <= longest
            }
        }
    }
}
