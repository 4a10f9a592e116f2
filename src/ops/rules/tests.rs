//! The engine and the search under it, against a stepper that tries every rule at every cell.

use std::collections::HashSet;

use proptest::collection::vec;
use proptest::option;
use proptest::prelude::*;
use proptest::sample::select;

use super::cells::CellStepper;
use super::*;
use crate::board::{Block, Board, Case, CellBuf, CellSet, Code, Orientation, Palette, Point, Rect, Size};
use crate::ops::pattern::{Class, Grid, Item};
use crate::ops::search::{Condition, Edges};
use crate::scan::{CountSet, Neighbours};
use crate::testing::check_cases;

/// Cells are the numbers below this, and a set of them is a bit for each.
const SYMBOLS: usize = 3;
const ALL: u8 = (1 << SYMBOLS) - 1;

type Rows = Vec<Vec<usize>>;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Beyond {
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
struct PlainRule {
    cells: Grid<PlainCell>,
    conditions: Vec<PlainCondition>,
}

#[derive(Debug, Clone)]
struct World {
    rules: Vec<PlainRule>,
    beyond: Beyond,
    /// Whether the cells are words whose codes need four bytes.
    is_wide: bool,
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
    fn step(&self, rows: &mut Rows) -> usize {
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

    fn run(&self, rows: &mut Rows, passes: usize) -> Ending {
        let mut progress = Progress::default();
        for _ in 0..passes {
            let changed = self.step(rows);
            progress.passes += usize::from(changed > 0);
            progress.changed += changed as u128;
        }
        Ending::Done(progress)
    }

    fn text(&self, cell: usize) -> Vec<u8> {
        if self.is_wide { format!("word{cell}") } else { cell.to_string() }.into_bytes()
    }

    fn texts(&self, set: u8) -> Vec<Vec<u8>> {
        (0..SYMBOLS).filter(|cell| set >> cell & 1 == 1).map(|cell| self.text(cell)).collect()
    }

    fn palette(&self) -> Palette {
        let mut palette = Palette::default();
        for number in 0..if self.is_wide { 200 } else { 0 } {
            palette.code(format!("unused{number}").as_bytes());
        }
        palette
    }

    fn board(&self, rows: &Rows, palette: &mut Palette) -> Board {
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

    fn matching(&self) -> Matching {
        let edges = if self.beyond == Beyond::OppositeEdge { Edges::Wrapped } else { Edges::Closed };
        Matching { orientations: &[Orientation::NONE], likeness: Case::Exact.into(), edges }
    }

    fn rewriter(&self) -> Rewriter {
        Rewriter::new(&self.rules.iter().map(|rule| self.rule(rule)).collect::<Vec<_>>(), self.matching())
    }
}

/// Boards that are rectangles, or have some short rows, with widths at which words of a mask end.
fn rows() -> impl Strategy<Value = Rows> {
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

fn world() -> impl Strategy<Value = World> {
    let rules = prop_oneof![
        4 => vec(cell_rule(2), 1..4),
        1 => vec(cell_rule(0), 1..14),
        4 => vec(prop_oneof![1 => cell_rule(1), 3 => pattern_rule(SYMBOLS)], 1..4),
        1 => vec(pattern_rule(1), 1..3),
    ];
    let beyond = prop_oneof![Just(Beyond::Nothing), (0..SYMBOLS).prop_map(Beyond::Cell), Just(Beyond::OppositeEdge)];
    (rules, beyond, prop::bool::weighted(0.2)).prop_map(|(rules, beyond, is_wide)| World { rules, beyond, is_wide })
}

#[test]
fn one_pass_streams_in_blocks_of_any_size() {
    check_cases(400, 60, (world(), rows(), 1..6usize), |(world, mut rows, block_rows)| {
        let mut palette = world.palette();
        let board = world.board(&rows, &mut palette);
        let changed = world.step(&mut rows);
        let wanted = world.board(&rows, &mut palette);
        let mut rewriter = world.rewriter();
        rewriter.count_changes();
        // The second board finds whatever the first left behind.
        for _ in 0..2 {
            let mut result = Board::default();
            let mut keep = |block: Block<'_>| {
                assert_eq!(block.first_row, result.size().rows);
                result.push(block)
            };
            rewriter.begin(&mut palette);
            for block in board.blocks() {
                for start in block.range().step_by(block_rows) {
                    rewriter.feed(block.within(start..start + block_rows), &palette, &mut keep).unwrap();
                }
            }
            rewriter.end_board(&palette, &mut keep).unwrap();
            assert_eq!(result, wanted);
            assert_eq!(rewriter.changed(), changed);
        }
        changed > 0
    });
}

#[test]
fn many_passes_agree_in_every_form() {
    check_cases(400, 15, (world(), rows(), 0..14usize), |(world, mut rows, passes)| {
        let mut palette = world.palette();
        let first = world.board(&rows, &mut palette);
        let ending = world.run(&mut rows, passes);
        let wanted = world.board(&rows, &mut palette);
        let mut rewriter = world.rewriter();
        let mut board = first.clone();
        assert_eq!(rewriter.repeat(&mut board, Passes::UpTo(passes), Arena::Board, &mut palette).unwrap().0, ending);
        assert_eq!(board, wanted);
        for most_changes in [0, 5, 1 << 20] {
            let mut board = first.clone();
            let mut stepper = CellStepper::new(&mut rewriter, &mut board, &palette);
            stepper.most_changes = most_changes;
            assert_eq!(repeat::run(&mut stepper, Passes::UpTo(passes)).map(Ending::Done), Ok(ending));
            assert_eq!(board, wanted);
        }
        matches!(ending, Ending::Done(progress) if progress.passes > 1)
    });
}

#[test]
fn an_endless_plane_is_a_board_with_room_enough() {
    let first = vec(vec(prop_oneof![4 => 0..2usize, 1 => Just(2)], 1..6), 1..6);
    let cases = (first, 0..256u16, 0..512u16, any::<bool>(), 0..40usize);
    check_cases(24, 50, cases, |(first, births, survivals, has_two_live_cells, passes)| {
        let live = if has_two_live_cells { 0b110 } else { 0b010 };
        let rule = |set, written, counts| PlainRule {
            cells: Grid { size: Size::square(1), items: vec![PlainCell { set, written: Some(written) }] },
            conditions: vec![PlainCondition { set: live, neighbourhood: Neighbours::SidesAndCorners, counts }],
        };
        let rules = vec![rule(0b001, 1, births << 1), rule(live, 1, survivals), rule(live, 0, !survivals)];
        let world = World { rules, beyond: Beyond::Nothing, is_wide: false };
        let mut rows = vec![vec![0; width(&first) + 2 * passes]; first.len() + 2 * passes];
        for (row, cells) in first.iter().enumerate() {
            rows[passes + row][passes..passes + cells.len()].copy_from_slice(cells);
        }
        let ending = world.run(&mut rows, passes);
        let mut rect = Rect { rows: passes..passes + first.len(), cols: passes..passes + width(&first) };
        for point in (Size { rows: rows.len(), cols: width(&rows) }).points() {
            if rows[point.row][point.col] != 0 {
                rect = rect.union(&Rect::new(point, Size::square(1)));
            }
        }
        let wanted: Rows = rows[rect.rows].iter().map(|row| row[rect.cols.clone()].to_vec()).collect();

        let life = Life {
            births: CountSet::from_fn(|count| births << 1 >> count & 1 == 1),
            survivals: CountSet::from_fn(|count| survivals >> count & 1 == 1),
        };
        let cells = LifeCells { live: world.texts(live), dead: world.text(0) };
        let mut rewriter = Rewriter::new(&life.rules(&cells, Case::Exact, None), world.matching());
        let mut palette = world.palette();
        let mut board = world.board(&first, &mut palette);
        let ground = Arena::Endless(&cells.dead);
        assert_eq!(rewriter.repeat(&mut board, Passes::UpTo(passes), ground, &mut palette).unwrap().0, ending);
        assert_eq!(board, world.board(&wanted, &mut palette));
        wanted.len() > first.len()
    });
}
