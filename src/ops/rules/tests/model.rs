//! A stepper that tries every rule at every cell, and random rules and boards for it.

use std::collections::HashSet;

use proptest::collection::vec;
use proptest::option;
use proptest::prelude::*;
use proptest::sample::select;

use crate::board::{Board, Case, CellBuf, CellSet, Code, Orientation, Palette, Point, Size};
use crate::ops::pattern::{Class, Grid, Item};
use crate::ops::rules::{Matching, Rewriter, Rule};
use crate::ops::search::{Condition, Edges};
use crate::scan::{CountSet, Neighbours};

/// Cells are the numbers below this, and a set of them is a bit for each.
const SYMBOLS: usize = 3;
const ALL: u8 = (1 << SYMBOLS) - 1;

pub type Rows = Vec<Vec<usize>>;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Beyond {
    Nothing,
    Cell(usize),
    OppositeEdge,
}

#[derive(Debug, Clone)]
struct PlainCondition {
    set: u8,
    neighbourhood: Neighbours,
    counts: u16,
}

/// One cell of a pattern and of its replacement.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
struct PlainCell {
    set: u8,
    written: Option<usize>,
}

#[derive(Debug, Clone)]
pub struct PlainRule {
    cells: Grid<PlainCell>,
    conditions: Vec<PlainCondition>,
}

#[derive(Debug, Clone)]
pub struct World {
    rules: Vec<PlainRule>,
    pub beyond: Beyond,
    /// Whether the cells are words whose codes need four bytes.
    pub is_wide: bool,
}

fn width(rows: &Rows) -> usize {
    rows.iter().map(Vec::len).max().unwrap_or(0)
}

impl World {
    fn locate(&self, rows: &Rows, size: Size, mut row: isize, mut col: isize) -> Option<Point> {
        if self.beyond == Beyond::OppositeEdge {
            row = row.rem_euclid(size.rows as isize);
            col = col.rem_euclid(size.cols as isize);
        }
        let point = Point { row: row.try_into().ok()?, col: col.try_into().ok()? };
        rows.get(point.row)?.get(point.col).and(Some(point))
    }

    fn holds(&self, condition: &PlainCondition, rows: &Rows, size: Size, at: Point) -> bool {
        let mut count = 0;
        for down in -1..=1isize {
            for right in -1..=1isize {
                let distance = down.abs() + right.abs();
                let is_neighbour =
                    distance == 1 || distance == 2 && condition.neighbourhood == Neighbours::SidesAndCorners;
                let cell = match (self.locate(rows, size, at.row as isize + down, at.col as isize + right), self.beyond)
                {
                    (Some(point), _) => rows[point.row][point.col],
                    (None, Beyond::Cell(cell)) => cell,
                    (None, _) => continue,
                };
                count += usize::from(is_neighbour && condition.set >> cell & 1 == 1);
            }
        }
        condition.counts >> count & 1 == 1
    }

    /// What a rule would write, if it matches.
    fn writes(&self, rule: &PlainRule, rows: &Rows, size: Size, at: Point) -> Option<Vec<(Point, usize)>> {
        let mut writes = Vec::new();
        for (offset, cell) in rule.cells.size.points().zip(&rule.cells.items) {
            let point = self.locate(rows, size, (at.row + offset.row) as isize, (at.col + offset.col) as isize)?;
            if cell.set >> rows[point.row][point.col] & 1 == 0 || offset.row >= size.rows || offset.col >= size.cols {
                return None;
            }
            writes.extend(cell.written.map(|written| (point, written)));
        }
        rule.conditions.iter().all(|condition| self.holds(condition, rows, size, at)).then_some(writes)
    }

    /// Runs a pass, and returns how many cells it changed.
    pub fn step(&self, rows: &mut Rows) -> usize {
        let old = rows.clone();
        let size = Size { rows: old.len(), cols: width(&old) };
        let mut written = HashSet::new();
        for at in size.points() {
            for writes in self.rules.iter().filter_map(|rule| self.writes(rule, &old, size, at)) {
                if writes.iter().all(|(point, _)| !written.contains(point)) {
                    for (point, cell) in writes {
                        rows[point.row][point.col] = cell;
                        written.insert(point);
                    }
                }
            }
        }
        old.concat().iter().zip(rows.concat()).filter(|(old, new)| *old != new).count()
    }

    /// Adds rules that turn each cell into the next kind, where no other rule writes it.
    pub fn add_rotation(&mut self) {
        for cell in 0..SYMBOLS {
            let items = vec![PlainCell { set: 1 << cell, written: Some((cell + 1) % SYMBOLS) }];
            self.rules.push(PlainRule { cells: Grid { size: Size::square(1), items }, conditions: Vec::new() });
        }
    }

    fn text(&self, cell: usize) -> Vec<u8> {
        if self.is_wide { format!("word{cell}") } else { cell.to_string() }.into_bytes()
    }

    fn texts(&self, set: u8) -> Vec<Vec<u8>> {
        (0..SYMBOLS).filter(|cell| set >> cell & 1 == 1).map(|cell| self.text(cell)).collect()
    }

    pub fn palette(&self) -> Palette {
        let mut palette = Palette::default();
        for number in 0..if self.is_wide { 200 } else { 0 } {
            palette.code(format!("unused{number}").as_bytes());
        }
        palette
    }

    pub fn board(&self, rows: &Rows, palette: &mut Palette) -> Board {
        let codes: Vec<Code> = (0..SYMBOLS).map(|cell| palette.code(&self.text(cell))).collect();
        let mut board = Board::default();
        for row in rows {
            let mut cells = CellBuf::default();
            row.iter().for_each(|&cell| cells.push(codes[cell]));
            board.push_row(cells.cells()).unwrap();
        }
        board
    }

    fn rule(&self, plain: &PlainRule) -> Rule {
        let pattern = plain.cells.map(|cell| match cell.set {
            ALL => Item::Any,
            set => Item::Class(Box::new(Class { cells: self.texts(set), ..Class::default() })),
        });
        let replacement = plain.cells.map(|cell| cell.written.map_or(Item::Any, |cell| Item::Cell(self.text(cell))));
        let mut rule = Rule::new(pattern, replacement).unwrap();
        let outside = if let Beyond::Cell(cell) = self.beyond { Some(self.text(cell)) } else { None };
        for condition in &plain.conditions {
            let set = CellSet::of(self.texts(condition.set), Case::Exact);
            let counts = CountSet::from_fn(|count| condition.counts >> count & 1 == 1);
            rule.conditions.push(Condition::new(set, condition.neighbourhood, counts, outside.as_deref()));
        }
        rule
    }

    pub fn matching(&self) -> Matching {
        let edges = if self.beyond == Beyond::OppositeEdge { Edges::Wrapped } else { Edges::Closed };
        Matching { orientations: &[Orientation::NONE], match_options: Case::Exact.into(), edges }
    }

    pub fn real_rules(&self) -> Vec<Rule> {
        self.rules.iter().map(|rule| self.rule(rule)).collect()
    }

    pub fn rewriter(&self) -> Rewriter {
        Rewriter::new(&self.real_rules(), self.matching())
    }
}

/// Boards that are rectangles, or have some short rows, with widths at which words of a mask end.
pub fn rows() -> impl Strategy<Value = Rows> {
    let cols = prop_oneof![3 => 1..8usize, 2 => 61..67usize, 1 => 125..130usize, 1 => 510..515usize];
    (1..12usize, cols, select(&[0.0, 0.0, 0.3][..]), select(&[1u32, 30][..])).prop_flat_map(
        |(rows, cols, ragged, bias)| {
            let len = if ragged > 0.0 { option::weighted(ragged, 0..=cols).boxed() } else { Just(None).boxed() };
            let row = (vec(prop_oneof![bias => Just(0), 2 => 0..SYMBOLS], cols), len);
            vec(
                row.prop_map(move |(row, len)| row[..len.unwrap_or(cols)].to_vec()),
                if cols > 500 { rows.min(4) } else { rows },
            )
        },
    )
}

fn cell_rule(most_conditions: usize) -> impl Strategy<Value = PlainRule> {
    let neighbourhood = select(&[Neighbours::SidesAndCorners, Neighbours::Sides][..]);
    let condition = (1..=ALL, neighbourhood, 0..512u16).prop_map(|(set, neighbourhood, counts)| PlainCondition {
        set,
        neighbourhood,
        counts,
    });
    (1..=ALL, option::weighted(0.95, 0..SYMBOLS), vec(condition, 0..=most_conditions)).prop_map(
        |(set, written, conditions)| PlainRule {
            cells: Grid { size: Size::square(1), items: vec![PlainCell { set, written }] },
            conditions,
        },
    )
}

/// `symbols` are those that it may write.
fn pattern_rule(symbols: usize) -> impl Strategy<Value = PlainRule> {
    (1..4usize, 1..4usize).prop_flat_map(move |(rows, cols)| {
        let cell = (prop_oneof![Just(ALL), 1..=ALL], option::of(0..symbols));
        vec(cell.prop_map(|(set, written)| PlainCell { set, written }), rows * cols).prop_map(move |items| PlainRule {
            cells: Grid { size: Size { rows, cols }, items },
            conditions: Vec::new(),
        })
    })
}

/// Looks at one cell, and writes the next whatever it is.
fn blind_rule() -> impl Strategy<Value = PlainRule> {
    (1..ALL, 0..SYMBOLS).prop_map(|(set, written)| {
        let items = vec![PlainCell { set, written: None }, PlainCell { set: ALL, written: Some(written) }];
        PlainRule { cells: Grid { size: Size { rows: 1, cols: 2 }, items }, conditions: Vec::new() }
    })
}

/// Boards on which a list of all that come is short.
pub fn small_rows() -> impl Strategy<Value = Rows> {
    (1..5usize, 1..7usize).prop_flat_map(|(rows, cols)| vec(vec(0..SYMBOLS, cols), rows))
}

pub fn world() -> impl Strategy<Value = World> {
    let rules = prop_oneof![
        4 => vec(cell_rule(2), 1..4),
        1 => vec(cell_rule(0), 1..14),
        4 => vec(prop_oneof![1 => cell_rule(1), 3 => pattern_rule(SYMBOLS)], 1..4),
        1 => vec(pattern_rule(1), 1..3),
        1 => vec(blind_rule(), 1),
    ];
    let beyond = prop_oneof![Just(Beyond::Nothing), (0..SYMBOLS).prop_map(Beyond::Cell), Just(Beyond::OppositeEdge)];
    (rules, beyond, prop::bool::weighted(0.2)).prop_map(|(rules, beyond, is_wide)| World { rules, beyond, is_wide })
}
