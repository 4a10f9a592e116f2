//! What is searched for. Words and patterns both come down to *shapes*: sets of cells at offsets from an anchor.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};

use super::Direction;
use crate::board::{Case, CellKind, CellSet, Offset, Orientation, Size, limits};
use crate::error::Result;
use crate::ops::pattern::{Grid, Item};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SetId(pub(super) u32);

impl SetId {
    /// A wildcard: any cell that is not missing.
    pub const ANY: Self = Self(0);
}

/// The sets of a query. Equal sets have one id, so shapes compare by their ids.
pub struct Sets {
    list: Vec<CellSet>,
    case: Case,
    /// The sets of one cell, by its key.
    cells: HashMap<Vec<u8>, SetId, foldhash::fast::RandomState>,
    classes: HashMap<CellSet, SetId>,
}

impl Sets {
    pub fn new(case: Case) -> Self {
        Self { list: vec![CellSet::everything()], case, cells: HashMap::default(), classes: HashMap::new() }
    }

    pub(super) fn len(&self) -> usize {
        self.list.len()
    }

    pub fn get(&self, id: SetId) -> &CellSet {
        &self.list[id.0 as usize]
    }

    /// The set that holds just this cell, if there is one.
    pub(super) fn find_cell(&self, text: &[u8]) -> Option<SetId> {
        self.cells.get(&*self.case.key(text)).copied()
    }

    fn add_cell(&mut self, text: &[u8]) -> SetId {
        self.find_cell(text).unwrap_or_else(|| {
            let id = self.add_set(CellSet::of([text], self.case));
            self.cells.insert(self.case.key(text).into_owned(), id);
            id
        })
    }

    pub fn add_set(&mut self, set: CellSet) -> SetId {
        *self.classes.entry(set).or_insert_with_key(|set| {
            self.list.push(set.clone());
            SetId(self.list.len() as u32 - 1)
        })
    }

    pub fn add_item(&mut self, item: &Item) -> SetId {
        match item {
            Item::Any => SetId::ANY,
            Item::Cell(text) => self.add_cell(text),
            Item::Class(class) => {
                let set = CellSet::of(&class.cells, self.case).with_ranges(class.ranges.clone());
                self.add_set(if class.negated { set.complement() } else { set })
            }
        }
    }
}

/// Matches at one place are reported in the order of these.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct ShapeId(pub usize);

impl ShapeId {
    pub(super) fn of_word(word: usize, direction: Direction) -> Self {
        Self(word * Direction::COUNT + direction.index())
    }

    fn word(self) -> usize {
        self.0 / Direction::COUNT
    }

    fn direction(self) -> Direction {
        Direction::nth(self.0)
    }
}

/// Cells of one set, side by side from `offset` to the right.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Run {
    pub offset: Offset,
    pub len: usize,
    pub set: SetId,
}

pub enum Label<'a> {
    Word { text: &'a [u8], direction: Direction },
    Pattern { size: Size, orientation: Orientation },
}

/// How far the shapes reach from their anchors, in cells.
#[derive(Debug, Clone, Copy, Default)]
pub struct Reach {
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

pub(super) struct Word {
    text: Vec<u8>,
    pub cells: Vec<SetId>,
    /// A bit for each direction in which it is reported.
    directions: u8,
}

impl Word {
    pub fn goes(&self, direction: Direction) -> bool {
        self.directions >> direction.index() & 1 == 1
    }
}

struct Variant {
    orientation: Orientation,
    size: Size,
    runs: Vec<Run>,
}

/// Either words or variants of a pattern.
pub struct Query {
    pub(super) sets: Sets,
    pub(super) words: Vec<Word>,
    variants: Vec<Variant>,
    pub(super) reach: Reach,
}

impl Query {
    /// A shape for each orientation, anchored at its top left.
    pub fn of_pattern(sets: Sets, grid: &Grid<SetId>, orientations: &[Orientation]) -> Query {
        let mut query = Self { sets, words: Vec::new(), variants: Vec::new(), reach: Reach::default() };
        for &orientation in orientations {
            let (grid, mut runs) = (grid.oriented(orientation), Vec::new());
            for (row, down) in grid.rows().zip(0..) {
                let mut right = 0;
                for run in row.chunk_by(|one, next| one == next) {
                    runs.push(Run { offset: Offset { down, right }, len: run.len(), set: run[0] });
                    right += run.len() as isize;
                }
                query.reach.cover(Offset { down, right: right - 1 });
            }
            query.variants.push(Variant { orientation, size: grid.size, runs });
        }
        query
    }

    /// A shape for each word and direction, anchored at its first cell. No word is empty.
    pub fn of_words(texts: &[Vec<u8>], kind: CellKind, case: Case, directions: &[Direction]) -> Result<Self> {
        let mut query =
            Self { sets: Sets::new(case), words: Vec::new(), variants: Vec::new(), reach: Reach::default() };
        let mut seen = HashSet::new();
        for text in texts.iter().filter(|text| seen.insert(*text)) {
            limits::check_pattern(kind.characters(text).count())?;
            let cells: Vec<_> = kind.word_cells(text).iter().map(|cell| query.sets.add_cell(cell)).collect();
            let reads_both_ways = cells.iter().eq(cells.iter().rev());
            let mut word = Word { text: text.clone(), cells, directions: 0 };
            for direction in Direction::all().filter(|direction| directions.contains(direction)) {
                let is_repeat =
                    reads_both_ways && word.goes(direction.opposite()) || word.cells.len() == 1 && word.directions != 0;
                if !is_repeat {
                    word.directions |= 1 << direction.index();
                    query.reach.cover(direction.step().times(word.cells.len() - 1));
                }
            }
            query.words.push(word);
        }
        Ok(query)
    }

    pub(super) fn shapes(&self) -> impl Iterator<Item = ShapeId> {
        let of_words = self.words.iter().enumerate().flat_map(|(index, word)| {
            Direction::all()
                .filter(|&direction| word.goes(direction))
                .map(move |direction| ShapeId::of_word(index, direction))
        });
        (0..self.variants.len()).map(ShapeId).chain(of_words)
    }

    /// A shape's cells, a row after another.
    pub(super) fn runs(&self, shape: ShapeId) -> Cow<'_, [Run]> {
        let Some(word) = self.words.get(shape.word()) else { return self.variants[shape.0].runs[..].into() };
        let step = shape.direction().step();
        word.cells.iter().enumerate().map(|(index, &set)| Run { offset: step.times(index), len: 1, set }).collect()
    }

    pub fn label(&self, shape: ShapeId) -> Label<'_> {
        match self.words.get(shape.word()) {
            Some(word) => Label::Word { text: &word.text, direction: shape.direction() },
            None => {
                Label::Pattern { size: self.variants[shape.0].size, orientation: self.variants[shape.0].orientation }
            }
        }
    }

    /// Whether a shape can wrap around a board of this size without using a cell twice.
    pub(super) fn fits(&self, shape: ShapeId, board: Size) -> bool {
        let Some(word) = self.words.get(shape.word()) else {
            let Size { rows, cols } = self.variants[shape.0].size;
            return rows <= board.rows && cols <= board.cols;
        };
        word.cells.len()
            <= match shape.direction().step() {
                Offset { down: 0, .. } => board.cols,
                Offset { right: 0, .. } => board.rows,
                _ => board.diagonal_period(),
            }
    }
}
