//! Compiles rules for one cell into an automaton on the bit planes of one board.
//!
//! There is a plane for each set that the rules name, and for each cell that they write. Two planes that are equal on
//! the board, and agree on every cell that can be written, stay equal for ever. So equal planes are stored once, and so
//! are opposite planes: a board of live and dead cells is a single plane.

use std::collections::hash_map::{Entry, HashMap};

use super::Rewriter;
use super::field::Field;
use crate::board::{Bits, Board, CellBuf, Cells, Code, Palette, Point, Selector};
use crate::ops::search::SetId;
use crate::scan::{Automaton, Guard, NeighbourSum, PlaneView, Transition};

/// More planes than this would take more memory than the cells do, several times over.
pub const MOST_PLANES: usize = 16;

/// A cell that the rules write, and where it lies.
pub struct Written {
    /// The cell.
    pub code: Code,
    /// The places that hold exactly that cell.
    pub view: PlaneView,
}

/// Rules and a board, on planes.
pub struct Compiled {
    /// The automaton that runs one pass.
    pub automaton: Automaton,
    /// The cells that the rules write, which are needed to turn planes back into cells.
    pub written: Vec<Written>,
    /// The board, as bit planes.
    pub planes: Vec<Vec<u64>>,
    /// A mask of the bits that are cells, not margin or padding.
    pub inside: Vec<u64>,
}

/// Which cells are in some class: on the board, and among the cells that the rules can write.
#[derive(PartialEq, Eq)]
struct Plane {
    /// For each cell that is written, whether it is in the class.
    has_written: Vec<bool>,
    words: Vec<u64>,
}

impl Plane {
    fn invert(&mut self, inside: &[u64]) {
        for has in &mut self.has_written {
            *has = !*has;
        }
        for (word, inside) in self.words.iter_mut().zip(inside) {
            *word ^= inside;
        }
    }

    fn is_always_empty(&self) -> bool {
        !self.has_written.contains(&true) && self.words.iter().all(|&word| word == 0)
    }
}

struct Compiler<'a> {
    board: &'a Board,
    /// The cells that are written.
    written: CellBuf,
    /// The index of the background cell in `written`, if the plane is endless.
    background: Option<usize>,
    inside: Vec<u64>,
    planes: Vec<Plane>,
}

impl Compiler<'_> {
    /// The plane of the cells that `mark` marks.
    fn scan(&self, mut mark: impl FnMut(Cells<'_>, &mut Bits)) -> Plane {
        let field = Field::new(self.board.size());
        let mut words = field.blank_plane();
        let mut mask = Bits::default();
        for (row, cells) in self.board.rows().enumerate() {
            mark(cells, &mut mask);
            field.put(&mut words, Point { row, col: 0 }, &mask);
        }
        mark(self.written.cells(), &mut mask);
        Plane { has_written: (0..mask.len()).map(|index| mask.get(index)).collect(), words }
    }

    fn find(&self, plane: &Plane) -> Option<usize> {
        self.planes.iter().position(|other| other == plane)
    }

    /// Stores a plane, never inverted, unless an equal one is stored already. Returns its index.
    fn add(&mut self, plane: Plane) -> usize {
        self.find(&plane).unwrap_or_else(|| {
            self.planes.push(plane);
            self.planes.len() - 1
        })
    }

    /// Stores a plane, perhaps inverted, and returns a view of it. The background is clear in every stored plane.
    fn add_view(&mut self, mut plane: Plane) -> PlaneView {
        if let Some(plane) = self.find(&plane) {
            return PlaneView { plane, is_inverted: false };
        }
        let has_background = self.background.is_some_and(|index| plane.has_written[index]);
        plane.invert(&self.inside);
        let is_inverted = has_background || self.find(&plane).is_some();
        if !is_inverted {
            plane.invert(&self.inside);
        }
        PlaneView { plane: self.add(plane), is_inverted }
    }
}

/// Compiles a rewriter that has only rules for one cell, after [`Rewriter::begin`]. `background` is the cell that fills
/// an endless plane, and its view is always inverted.
pub fn compile(rewriter: &mut Rewriter, board: &Board, background: Option<Code>, palette: &Palette) -> Compiled {
    let Rewriter { search, cell_matcher, writes, .. } = rewriter;
    let query = search.query();
    let mut compiler = Compiler {
        board,
        written: CellBuf::default(),
        background: writes.codes.iter().position(|&code| Some(code) == background),
        inside: Vec::new(),
        planes: Vec::new(),
    };
    debug_assert_eq!(compiler.background.is_some(), background.is_some());
    compiler.written.extend(Cells::U32(&writes.codes));
    compiler.inside = compiler.scan(|cells, mask| mask.fill(cells.len())).words;
    // The matcher caches its answers from board to board, but has masks for only a limited number of sets.
    let has_few_sets = query.sets.list().len() <= MOST_PLANES;
    let mut scan_set = |compiler: &Compiler<'_>, set: SetId| {
        if has_few_sets {
            return compiler.scan(|cells, mask| cell_matcher.mask(set, cells, palette, mask));
        }
        let mut selector = Selector::new(query.sets.get(set).clone());
        compiler.scan(|cells, mask| selector.mask(cells, palette, mask))
    };

    // Sets that are counted come first, as they cannot be kept inverted: the margin must not count.
    let shapes = query.shapes();
    let mut views = HashMap::new();
    for test in shapes.iter().flat_map(|&shape| query.tests(shape)) {
        views
            .entry(test.set)
            .or_insert_with(|| PlaneView { plane: compiler.add(scan_set(&compiler, test.set)), is_inverted: false });
    }
    let mut automaton = Automaton::default();
    let mut cells_written = Vec::new();
    for &shape in &shapes {
        let set = query.runs(shape)[0].set;
        if let Entry::Vacant(view) = views.entry(set) {
            let plane = scan_set(&compiler, set);
            if plane.is_always_empty() {
                continue;
            }
            view.insert(compiler.add_view(plane));
        }
        let mut guards = Vec::new();
        for test in query.tests(shape) {
            let sum = NeighbourSum { plane: views[&test.set].plane, neighbourhood: test.neighbourhood };
            guards.push(Guard { sum: automaton.add_sum(sum), counts: test.counts.into() });
        }
        automaton.transitions.push(Transition { from: views[&set], guards });
        cells_written.push(writes.of(shape)[0].cell);
    }
    // A set holds every spelling of a cell, so a change from one to another needs a plane for the very code.
    let mut written = Vec::new();
    for &code in &writes.codes {
        let mut copies = CellBuf::default();
        copies.pad(board.size().cols.max(writes.codes.len()), code);
        let mut plane = compiler.scan(|cells, mask| cells.mark_equal(copies.cells(), mask));
        let view = if Some(code) == background {
            // The background's plane is stored inverted, so that one plane marks all other cells.
            plane.invert(&compiler.inside);
            PlaneView { plane: compiler.add(plane), is_inverted: true }
        } else {
            compiler.add_view(plane)
        };
        written.push(Written { code, view });
    }
    let mut planes = Vec::new();
    for Plane { has_written, words } in compiler.planes {
        automaton.setters.push((0..cells_written.len()).filter(|&index| has_written[cells_written[index]]).collect());
        planes.push(words);
    }
    Compiled { automaton, written, planes, inside: compiler.inside }
}
