//! The endless plane against a map of the cells that are not dead.

use std::collections::BTreeMap;

use proptest::collection::vec;
use proptest::option;
use proptest::prelude::*;
use proptest::sample::select;

use crate::board::{Board, Case, CellSet, Cells, Code, Offset, Orientation, Palette, Point, Size};
use crate::ops::rules::repeat::LastMismatch;
use crate::ops::rules::sparse::RunRows;
use crate::ops::rules::tiles::{Generation, TILE_COLS, TILE_ROWS, Tiles};
use crate::ops::rules::*;
use crate::ops::search::{Condition, Edges};
use crate::scan::{CountSet, Neighbours};
use crate::testing::check_cases;

const DEAD: &[u8] = b".";
const GLIDER: &str = ".O./..O/OOO";
/// For Conway's rule: gliders in two directions, a lightweight spaceship, a blinker, a block, a row of ten that comes
/// to have period 15, and a block and a glider to be.
const PATTERNS: &[&str] =
    &[GLIDER, "OOO/O../.O.", ".O..O/O..../O...O/OOOO.", "OOO", "OO/OO", "OOOOOOOOOO", "OO/O.", "O.O/.**/.O."];
/// Under B2/S, this moves by a cell in every pass.
const MOON: &str = ".OO./O..O";

/// `O` and `*` are alive, and `x` is neither that nor dead.
type Plane = BTreeMap<Offset, u8>;

#[derive(Debug, Clone)]
struct Universe {
    life: Life,
    /// If given, every rule also needs one of these counts of `O` and `x` at the sides.
    beside: Option<CountSet>,
    rows: Vec<Vec<u8>>,
}

fn counts(bits: u16) -> CountSet {
    CountSet::from_fn(|count| bits >> count & 1 == 1)
}

fn conway() -> Life {
    Life { births: counts(0b1000), survivals: counts(0b1100) }
}

fn rows_of(pattern: &str) -> Vec<Vec<u8>> {
    pattern.split('/').map(Vec::from).collect()
}

impl Universe {
    fn plane(&self) -> Plane {
        let mut plane = Plane::new();
        for (row, cells) in self.rows.iter().enumerate() {
            plane.extend(cells.iter().enumerate().map(|(col, &cell)| (Point { row, col }.into(), cell)));
        }
        plane.retain(|_, cell| *cell != b'.');
        plane
    }

    /// Runs a pass, and returns how many cells it changed.
    fn step(&self, plane: &mut Plane) -> usize {
        let old = plane.clone();
        let mut live_neighbours: BTreeMap<Offset, u8> = old.keys().map(|&at| (at, 0)).collect();
        for (at, _) in old.iter().filter(|(_, cell)| **cell != b'x') {
            for &step in Neighbours::SidesAndCorners.steps() {
                *live_neighbours.entry(at.plus(step)).or_default() += 1;
            }
        }
        let mut changed = 0;
        for (at, count) in live_neighbours {
            if let Some(beside) = self.beside {
                let is_counted = |step: &&Offset| matches!(old.get(&at.plus(**step)), Some(b'O' | b'x'));
                if !beside.contains(Neighbours::Sides.steps().iter().filter(is_counted).count() as u8) {
                    continue;
                }
            }
            match old.get(&at) {
                None if self.life.births.contains(count) => plane.insert(at, b'O'),
                Some(b'O' | b'*') if !self.life.survivals.contains(count) => plane.remove(&at),
                Some(b'*') => plane.insert(at, b'O'),
                _ => continue,
            };
            changed += 1;
        }
        changed
    }

    fn cycle(&self, most_passes: usize) -> Option<Cycle> {
        let anchor = |plane: &Plane| plane.keys().next().copied().unwrap_or_default();
        let shape = |plane: &Plane| plane.iter().map(|(at, &cell)| (at.minus(anchor(plane)), cell)).collect::<Vec<_>>();
        let (mut plane, mut shapes, mut anchors) = (self.plane(), Vec::new(), Vec::new());
        for _ in 0..most_passes {
            shapes.push(shape(&plane));
            anchors.push(anchor(&plane));
            self.step(&mut plane);
            let now = shape(&plane);
            if let Some(start) = shapes.iter().position(|old| *old == now) {
                return Some(Cycle {
                    start,
                    period: shapes.len() - start,
                    drift: anchor(&plane).minus(anchors[start]),
                });
            }
        }
        None
    }

    fn stages(&self) -> [Stage; 1] {
        let cells = LifeCells { live: vec![b"O".to_vec(), b"*".to_vec()], dead: DEAD.to_vec() };
        let mut rules = self.life.rules(&cells, Case::Exact, None);
        for rule in &mut rules {
            let set = CellSet::of(["O", "x"], Case::Exact);
            rule.conditions.extend(self.beside.map(|counts| Condition::new(set, Neighbours::Sides, counts, None)));
        }
        [Stage { rules, times: Times::Once }]
    }

    fn board(&self) -> Board {
        let mut board = Board::default();
        self.rows.iter().for_each(|row| board.push_row(Cells::U8(row)).unwrap());
        board
    }

    fn run<'a>(&self, board: &'a Board, passes: Passes) -> Result<EndlessOutcome<'a>, Failure> {
        Engine::new(&self.stages(), matching()).run_endless(board, DEAD, passes, &mut Palette::default())
    }
}

fn matching() -> Matching {
    Matching { orientations: &[Orientation::NONE], match_options: Case::Exact.into(), edges: Edges::Closed }
}

/// The cells of a result by their places on the first board. It checks the form of the runs.
fn plane_of(board: &SparseBoard<'_>) -> Plane {
    let (mut plane, mut row) = (Plane::new(), 0);
    let outcome = board.each_row(|RunRows { runs, count }| {
        assert!(count == 1 || count > 1 && runs.iter().all(|run| run.code == Code::DOT));
        assert!(runs.iter().all(|run| run.count > 0) && runs.windows(2).all(|pair| pair[0].code != pair[1].code));
        let mut col = 0;
        for run in runs {
            if run.code != Code::DOT {
                let places = (col..col + run.count).map(|col| board.corner().plus(Point { row, col }.into()));
                plane.extend(places.map(|at| (at, run.code.to_u8().unwrap())));
            }
            col += run.count;
        }
        assert_eq!(col, board.size().cols);
        row += count;
        Ok(())
    });
    assert_eq!((outcome, row), (Ok(()), board.size().rows));
    plane
}

/// Ragged boards with up to so many pieces, each near the edges of some tiles.
fn scattered(piece: impl Strategy<Value = Vec<Vec<u8>>>, most: usize) -> impl Strategy<Value = Vec<Vec<u8>>> {
    let place = (
        prop_oneof![0..4usize, TILE_ROWS - 6..TILE_ROWS + 2],
        prop_oneof![0..4usize, TILE_COLS - 8..TILE_COLS + 2, 2 * TILE_COLS - 4..2 * TILE_COLS],
    );
    vec((piece, place), 1..=most).prop_map(|pieces| {
        let mut rows: Vec<Vec<u8>> = Vec::new();
        for (piece, (top, left)) in pieces {
            rows.resize(rows.len().max(top + piece.len()), Vec::new());
            for (row, cells) in rows[top..].iter_mut().zip(piece) {
                row.resize(row.len().max(left + cells.len()), b'.');
                row[left..left + cells.len()].copy_from_slice(&cells);
            }
        }
        rows
    })
}

fn soup() -> impl Strategy<Value = Vec<Vec<u8>>> {
    vec(vec(select(&b"........OOOOOOOO*x"[..]), 1..5), 1..5)
}

/// Patterns that do not explode, so that many passes can be run.
fn tame_universe(most_pieces: usize) -> impl Strategy<Value = Universe> {
    let piece = prop_oneof![3 => select(PATTERNS).prop_map(rows_of), 1 => soup()];
    let seeds = Life { births: counts(0b100), survivals: counts(0) };
    // A lone cell dies at once, so that the cycle starts a pass later.
    let moon = (0..9usize, 4..9usize).prop_map(|(col, rows)| {
        let lone = format!("{}{}O", "/".repeat(rows), ".".repeat(col));
        rows_of(&format!("{MOON}{}", if col < 7 { &lone } else { "" }))
    });
    prop_oneof![
        6 => scattered(piece, most_pieces).prop_map(|rows| Universe { life: conway(), beside: None, rows }),
        1 => scattered(moon, 1).prop_map(move |rows| Universe { life: seeds, beside: None, rows }),
    ]
}

fn wild_universe() -> impl Strategy<Value = Universe> {
    (0..256u16, 0..512u16, option::of(1..32u16), scattered(soup(), 2)).prop_map(|(births, survivals, beside, rows)| {
        let life = Life { births: counts(births << 1), survivals: counts(survivals) };
        Universe { life, beside: beside.map(counts), rows }
    })
}

#[test]
fn tiles_are_a_map_of_the_cells_that_live() {
    let cases = prop_oneof![(tame_universe(3), 0..70usize), (wild_universe(), 0..9usize)];
    check_cases(400, 40, cases, |(universe, passes)| {
        let (mut wanted, mut progress) = (universe.plane(), Progress::default());
        while progress.passes < passes
            && let changed @ 1.. = universe.step(&mut wanted)
        {
            progress.passes += 1;
            progress.changed += changed as u128;
        }
        let first = universe.board();
        let mut corner = Offset::default();
        let mut end = Offset::from(Point { row: first.size().rows, col: first.size().cols });
        for at in wanted.keys() {
            corner = Offset { down: corner.down.min(at.down), right: corner.right.min(at.right) };
            end = Offset { down: end.down.max(at.down + 1), right: end.right.max(at.right + 1) };
        }
        let outcome = universe.run(&first, Passes::UpTo(passes)).unwrap();
        let Size { rows, cols } = outcome.board.size();
        assert_eq!(outcome.progress, progress);
        assert_eq!(outcome.board.corner(), corner);
        assert_eq!(corner.plus(Point { row: rows, col: cols }.into()), end);
        assert_eq!(plane_of(&outcome.board), wanted);
        outcome.board.size() != first.size()
    });
}

#[test]
fn a_cycle_with_its_drift_is_the_one_in_a_list_of_every_pattern() {
    check_cases(300, 20, (tame_universe(2), 0..30usize), |(universe, most_passes)| {
        let (board, wanted) = (universe.board(), universe.cycle(most_passes));
        let mut finder = CycleFinder::new(&universe.stages(), matching());
        let mut find = |most_passes| finder.find_endless(&board, DEAD, most_passes, &mut Palette::default()).unwrap();
        assert_eq!(find(most_passes), wanted);
        let Some(Cycle { start, period, drift }) = wanted else { return false };
        assert_eq!(find(start + period), wanted);
        assert_eq!(find(start + period - 1), None);
        let has_moved = drift != Offset::default();
        let why = if has_moved {
            Some(Unsettled::Moves { period })
        } else {
            (period > 1).then_some(Unsettled::Cycles { period })
        };
        assert_eq!(universe.run(&board, Passes::UntilStill).err(), why.map(Failure::Board));
        has_moved
    });
}

#[test]
fn a_glider_flies_up_to_the_limit_of_a_board() {
    let universe = Universe { life: conway(), beside: None, rows: rows_of(GLIDER) };
    let first = universe.board();
    let farthest = 4 * ((1 << 16) - 3);
    let outcome = universe.run(&first, Passes::UpTo(farthest)).unwrap();
    assert_eq!(outcome.board.size(), Size::square(1 << 16));
    assert_eq!(outcome.progress, Progress { passes: farthest, changed: 4 * farthest as u128 });
    assert_eq!(plane_of(&outcome.board).len(), 5);
    for passes in [farthest + 4, usize::MAX] {
        assert!(matches!(universe.run(&first, Passes::UpTo(passes)), Err(Failure::Limit(_))));
    }
}

#[test]
fn a_board_with_no_cells_stays_as_it_is() {
    for rows in [0, 2] {
        let universe = Universe { life: conway(), beside: None, rows: vec![Vec::new(); rows] };
        let first = universe.board();
        let result = universe.run(&first, Passes::UntilStill).unwrap().board;
        assert_eq!((result.size(), plane_of(&result)), (first.size(), Plane::new()));
    }
}

#[test]
fn planes_differ_by_a_cell_where_one_has_no_tile() {
    let with_a_cell_in = |tile_cols: &[usize]| {
        let mut tiles = Tiles::new(1);
        for col in tile_cols {
            let id = tiles.find_or_add(Point { row: 9 * TILE_ROWS, col: col * TILE_COLS });
            tiles.now[id].0[0] = 0b10;
        }
        tiles
    };
    let are_equal =
        |ours: &Tiles, theirs| ours.equal(theirs, Generation::Now, Offset::default(), &mut LastMismatch::default());
    let (one, two) = (with_a_cell_in(&[5]), with_a_cell_in(&[5, 9]));
    assert!(are_equal(&two, &two) && !are_equal(&one, &two) && !are_equal(&two, &one));
}
