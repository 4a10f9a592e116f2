//! Every kind of search, against a plain Dijkstra on counts of steps.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use proptest::collection::vec;
use proptest::prelude::*;

use super::jump::{JumpMap, JumpSearch};
use super::queue::RadixHeap;
use super::*;
use crate::board::{Board, Case, CellSet, Cells, Neighbours, Offset, Palette, Point};
use crate::testing::check_cases;

/// `whole + roots * √2`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
struct Length {
    whole: i128,
    roots: i128,
}

impl Length {
    fn of(distance: Distance) -> Self {
        match distance {
            Distance::Whole(whole) => Self { whole: whole.into(), roots: 0 },
            Distance::Octile { straight, diagonal } => Self { whole: straight.into(), roots: diagonal.into() },
        }
    }

    fn plus(self, other: Self) -> Self {
        Self { whole: self.whole + other.whole, roots: self.roots + other.roots }
    }

    fn compare(self, other: Self) -> Ordering {
        let (whole, roots) = (self.whole - other.whole, other.roots - self.roots);
        if roots == 0 { whole.cmp(&0) } else { (whole * whole.abs()).cmp(&(2 * roots * roots.abs())) }
    }

    fn is_too_far(self) -> bool {
        self.whole >= u64::MAX.into()
    }
}

/// A board of `#`, `.`, digits and `~`, and a way to walk on it.
#[derive(Debug, Clone)]
struct World {
    rows: Vec<Vec<u8>>,
    neighbours: Neighbours,
    pricing: Pricing,
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum Pricing {
    Uniform,
    Octile,
    Weighted { water: u64 },
}

impl World {
    fn open_cell(&self, at: Offset) -> Option<u8> {
        let point = at.point()?;
        self.rows.get(point.row)?.get(point.col).copied().filter(|&cell| cell != b'#')
    }

    /// The cost of a step from an open cell, if it is legal.
    fn step(&self, from: Point, to: Offset) -> Option<Length> {
        let (cell, step) = (self.open_cell(to)?, to.minus(from.into()));
        let neighbours = if self.pricing == Pricing::Octile { Neighbours::SidesAndCorners } else { self.neighbours };
        if !neighbours.steps().contains(&step) {
            return None;
        }
        let whole = match self.pricing {
            Pricing::Octile if step.down != 0 && step.right != 0 => {
                self.open_cell(Offset { down: from.row as isize, ..to })?;
                self.open_cell(Offset { right: from.col as isize, ..to })?;
                return Some(Length { whole: 0, roots: 1 });
            }
            Pricing::Weighted { water } if cell == b'~' => water.into(),
            Pricing::Weighted { .. } if cell.is_ascii_digit() => (cell - b'0').into(),
            _ => 1,
        };
        Some(Length { whole, roots: 0 })
    }

    fn dijkstra(&self, starts: &[Point]) -> BTreeMap<Point, Length> {
        let mut waiting: Vec<_> = starts.iter().map(|&start| (start, Length::default())).collect();
        waiting.retain(|&(start, _)| self.open_cell(start.into()).is_some());
        let mut settled = BTreeMap::new();
        while let Some(least) = (0..waiting.len()).min_by(|&a, &b| waiting[a].1.compare(waiting[b].1)) {
            let (point, length) = waiting.swap_remove(least);
            if settled.contains_key(&point) {
                continue;
            }
            settled.insert(point, length);
            for step in Neighbours::SidesAndCorners.steps() {
                let next = step.plus(point.into());
                if let Some(cost) = self.step(point, next) {
                    waiting.push((next.point().unwrap(), length.plus(cost)));
                }
            }
        }
        settled
    }

    fn load(&self) -> (Board, Terrain) {
        let mut board = Board::default();
        for row in &self.rows {
            board.push_row(Cells::U8(row)).unwrap();
        }
        let moves = match self.pricing {
            Pricing::Uniform => Moves::Uniform(self.neighbours),
            Pricing::Octile => Moves::Octile,
            Pricing::Weighted { water } => {
                let rules = [7, water].map(|cost| CostRule { cells: set("~"), cost });
                Moves::Weighted(self.neighbours, Costs::new(rules.into(), NumberCells::Weights))
            }
        };
        let mut terrain = Terrain::new(moves, vec![set("#").complement()]);
        terrain.load(&board, &Palette::default()).unwrap();
        (board, terrain)
    }

    /// Some place in the bounding rectangle, and most often a cell.
    fn point(&self, seed: usize) -> Point {
        let row = seed % self.rows.len();
        let widest = self.rows.iter().map(Vec::len).max().unwrap();
        Point { row, col: seed / 64 % (self.rows[row].len() + 1).min(widest) }
    }
}

fn set(cell: &str) -> CellSet {
    CellSet::of([cell], Case::Exact)
}

fn places(points: &[Point], terrain: &Terrain, board: &Board) -> Places {
    let mut places = Places::new(Vec::new());
    places.load(terrain, board, &Palette::default());
    for &point in points {
        places.add(point, terrain, board);
    }
    places
}

/// Rectangles that are wide or tall, ragged boards, and boards with a few rows far longer than the rest.
fn widths() -> impl Strategy<Value = Vec<usize>> {
    prop_oneof![
        (1..16_usize, 1..16_usize).prop_map(|(rows, cols)| vec![cols; rows]),
        (1..5_usize, 60..140_usize).prop_map(|(rows, cols)| vec![cols; rows]),
        (60..140_usize, 1..5_usize).prop_map(|(rows, cols)| vec![cols; rows]),
        vec(1..12_usize, 1..12),
        vec(prop_oneof![20 => 2..5_usize, 1 => 0..150_usize], 40..60),
    ]
}

fn worlds(pricing: impl Strategy<Value = Pricing>) -> impl Strategy<Value = World> {
    let rows = (widths(), 0..45_u32).prop_perturb(|(widths, walls), mut rng| {
        let mut cell = || if rng.next_u32() % 100 < walls { b'#' } else { b"..00139~"[rng.next_u32() as usize % 8] };
        widths.iter().map(|&width| (0..width).map(|_| cell()).collect()).collect()
    });
    let neighbours = prop_oneof![Just(Neighbours::Sides), Just(Neighbours::SidesAndCorners)];
    (rows, neighbours, pricing).prop_map(|(rows, neighbours, pricing)| World { rows, neighbours, pricing })
}

fn any_pricing() -> impl Strategy<Value = Pricing> {
    let water = prop_oneof![0..200_u64, (0..64_u32).prop_map(|bits| u64::MAX >> bits), Just(u64::MAX / 3)];
    prop_oneof![Just(Pricing::Uniform), Just(Pricing::Octile), water.prop_map(|water| Pricing::Weighted { water })]
}

/// Answers whether a pair of two different cells had a path.
fn check_pairs(world: &World, starts: &[usize], goals: &[usize]) -> bool {
    let (board, terrain) = world.load();
    let (mut pairs, mut expected) = (Vec::new(), Vec::new());
    for start in starts.iter().map(|&seed| world.point(seed)) {
        let lengths = world.dijkstra(&[start]);
        for goal in goals.iter().map(|&seed| world.point(seed)) {
            pairs.push(Route { start, goal });
            expected.push(lengths.get(&goal).copied());
        }
    }
    let answers = measure_pairs(&terrain, &board, &Palette::default(), &pairs).unwrap();
    assert_eq!(answers.len(), pairs.len());
    for ((pair, answer), expected) in pairs.iter().zip(answers).zip(expected.iter().copied()) {
        match answer {
            Answer::Path(distance) => assert_eq!(Some(Length::of(distance)), expected, "{pair:?}"),
            Answer::NoPath => assert_eq!(None, expected, "{pair:?}"),
            Answer::TooFar => assert!(expected.unwrap().is_too_far(), "{pair:?}"),
        }
    }
    pairs.iter().zip(expected).any(|(pair, length)| pair.start != pair.goal && length.is_some())
}

#[test]
fn floods_reach_what_dijkstra_does() {
    let cases = (worlds(any_pricing()), vec(any::<usize>(), 1..4), proptest::option::of(0..30_u64));
    check_cases(300, 60, cases, |(world, seeds, within)| {
        let (board, terrain) = world.load();
        let points: Vec<_> = seeds.iter().map(|&seed| world.point(seed)).collect();
        let mut expected: Vec<_> = world.dijkstra(&points).into_iter().collect();
        if let Some(whole) = within {
            expected.retain(|(_, length)| length.compare(Length { whole: whole.into(), roots: 0 }).is_le());
        }
        let within = within.map(|whole| Decimal { whole, fraction: 0 });
        let (starts, mut search) = (places(&points, &terrain, &board), PathSearch::default());
        if expected.iter().any(|(_, length)| length.is_too_far()) {
            assert!(search.reachable(&terrain, &starts, within).is_err());
            return false;
        }
        let plain = |visit: Visit| (visit.point, Length::of(visit.distance));
        let reachable: Vec<_> = search.reachable(&terrain, &starts, within).unwrap().map(plain).collect();
        assert_eq!(reachable, expected);
        assert!(search.area(&terrain, &starts, within).unwrap().eq(expected.iter().map(|&(point, _)| point)));
        let farthest = expected.iter().copied().rev().max_by(|a, b| a.1.compare(b.1));
        assert_eq!(search.farthest(&terrain, &starts, within).unwrap().map(plain), farthest);
        reachable.len() > points.len()
    });
}

#[test]
fn paths_are_legal_and_shortest() {
    let cases = (worlds(any_pricing()), vec(any::<usize>(), 1..3), vec(any::<usize>(), 1..3));
    check_cases(300, 25, cases, |(world, start_seeds, goal_seeds)| {
        let (board, terrain) = world.load();
        let [from, to] = [start_seeds, goal_seeds].map(|seeds| Vec::from_iter(seeds.iter().map(|&s| world.point(s))));
        let lengths = world.dijkstra(&from);
        let least = to.iter().filter_map(|goal| lengths.get(goal).copied()).min_by(|a, b| a.compare(*b));
        let (starts, goals) = (places(&from, &terrain, &board), places(&to, &terrain, &board));
        let mut search = PathSearch::default();
        let nearest = search.nearest(&terrain, &starts, &goals);
        if least.is_some_and(Length::is_too_far) {
            assert!(nearest.is_err());
            return false;
        }
        let path: Vec<_> = search.path(&terrain, &starts, &goals).unwrap().collect();
        assert_eq!(path.last().copied(), nearest.unwrap());
        assert_eq!(path.last().map(|last| Length::of(last.distance)), least);
        if let (Some(first), Some(last)) = (path.first(), path.last()) {
            assert!(from.contains(&first.point) && to.contains(&last.point));
            assert_eq!(Length::of(first.distance), Length::default());
        }
        for visits in path.windows(2) {
            let cost = world.step(visits[0].point, visits[1].point.into()).expect("a legal step");
            assert_eq!(Length::of(visits[0].distance).plus(cost), Length::of(visits[1].distance));
        }
        path.len() > 2
    });
}

#[test]
fn pairs_agree_with_dijkstra() {
    let cases = (worlds(any_pricing()), vec(any::<usize>(), 1..4), vec(any::<usize>(), 1..12));
    check_cases(300, 50, cases, |(world, starts, goals)| check_pairs(&world, &starts, &goals));
}

#[test]
fn jump_point_search_agrees_with_dijkstra() {
    let cases = (worlds(Just(Pricing::Octile)), vec(any::<usize>(), 3), vec(any::<usize>(), 60));
    check_cases(300, 75, cases, |(world, starts, goals)| check_pairs(&world, &starts, &goals));
}

/// Boards on which scans run far: a few straight walls, some with a gap, on open ground.
fn plains() -> impl Strategy<Value = World> {
    let sizes = prop_oneof![(20..50_usize, 20..50_usize), (2..6_usize, 500..800_usize), (500..800_usize, 2..6_usize)];
    (sizes, vec(any::<[usize; 4]>(), 0..10)).prop_map(|((height, width), walls)| {
        let mut rows = vec![vec![b'.'; width]; height];
        for (index, [row, col, len, gap]) in walls.into_iter().enumerate() {
            let (row, col) = (row % height, col % width);
            let is_level = index % 2 == 0;
            let len = 1 + len % if is_level { width - col } else { height - row };
            for step in (0..len).filter(|&step| step != gap % (2 * len)) {
                if is_level { rows[row][col + step] = b'#' } else { rows[row + step][col] = b'#' }
            }
        }
        World { rows, neighbours: Neighbours::Sides, pricing: Pricing::Octile }
    })
}

#[test]
fn scans_that_break_off_agree_with_dijkstra() {
    check_cases(40, 75, (plains(), any::<usize>()), |(world, seed)| {
        let (start, (_, terrain)) = (world.point(seed), world.load());
        let map = JumpMap::new(&terrain).unwrap();
        let mut search = JumpSearch::new(&map);
        let lengths = world.dijkstra(&[start]);
        for (&goal, &length) in lengths.iter().step_by(17) {
            let key = search.measure(start, goal).unwrap();
            assert_eq!(Length::of(terrain.distance(key)), length, "{start:?} to {goal:?}");
        }
        lengths.len() > 300
    });
}

#[test]
fn a_scan_that_broke_off_is_taken_up_for_a_long_detour() {
    let mut rows = vec![vec![b'.'; 1000]; 3];
    rows[1][..999].fill(b'#');
    let (_, terrain) = World { rows, neighbours: Neighbours::Sides, pricing: Pricing::Octile }.load();
    let map = JumpMap::new(&terrain).unwrap();
    let key = JumpSearch::new(&map).measure(Point { row: 0, col: 0 }, Point { row: 2, col: 0 });
    assert_eq!(key, Some(2000 * distance::STRAIGHT));
}

#[test]
fn transposed_bits_are_those_of_the_transposed_board() {
    let boards = (1..150_usize, 1..150_usize).prop_perturb(|(height, width), mut rng| {
        let mut cell = || b"#."[rng.next_u32() as usize % 2];
        Vec::from_iter((0..height).map(|_| Vec::from_iter((0..width).map(|_| cell()))))
    });
    check_cases(60, 15, boards, |rows| {
        let columns = (0..rows[0].len()).map(|col| rows.iter().map(|row| row[col]).collect()).collect();
        let load = |rows| World { rows, neighbours: Neighbours::Sides, pricing: Pricing::Octile }.load().1;
        let (terrain, expected) = (load(rows), load(columns).open);
        let size = terrain.nodes.size();
        let transposed = transpose::transpose(&terrain.open, size);
        assert_eq!((transposed.len(), transposed.words()), (expected.len(), expected.words()));
        size.rows > 64 && size.cols > 64
    });
}

#[test]
fn the_heap_gives_keys_in_order() {
    check_cases(300, 80, vec((any::<u64>(), 0..64_u32, any::<bool>()), 0..200), |rises| {
        let (mut heap, mut plain, mut floor) = (RadixHeap::default(), Vec::new(), 0_u64);
        for (rise, shift, pops) in rises {
            plain.push(floor.saturating_add(rise >> shift));
            heap.push(plain[plain.len() - 1], ());
            if pops {
                plain.sort_unstable();
                floor = plain.remove(0);
                assert_eq!(heap.pop().map(|keyed| keyed.key), Some(floor));
            }
        }
        plain.sort_unstable();
        assert_eq!(Vec::from_iter(std::iter::from_fn(|| Some(heap.pop()?.key))), plain);
        floor > 0 && plain.first() != plain.last()
    });
}

#[test]
fn octile_keys_keep_their_steps() {
    check_cases(300, 95, (0..1_u32 << 31, 0..1_u32 << 30), |(straight, diagonal)| {
        let key = u64::from(straight) * distance::STRAIGHT + u64::from(diagonal) * distance::DIAGONAL;
        let distance = Distance::of_octile_key(key);
        assert_eq!(distance, Distance::Octile { straight, diagonal });
        let slanted = (8 * (u128::from(diagonal) * 100_000_000).pow(2)).isqrt().div_ceil(2);
        let Decimal { whole, fraction } = distance.rounded();
        assert_eq!(u128::from(whole - u64::from(straight)) * 100_000_000 + u128::from(fraction), slanted);
        straight > 0 && diagonal > 0
    });
}

#[test]
fn a_very_ragged_board_does_not_cost_its_rectangle() {
    let mut rows = vec![vec![b'.']; 100_000];
    rows[50_000] = vec![b'.'; 100_000];
    let (board, terrain) = World { rows, neighbours: Neighbours::Sides, pricing: Pricing::Octile }.load();
    assert!(terrain.nodes.len() < 4 * board.cells().len());
    let starts = places(&[Point::default()], &terrain, &board);
    let farthest = PathSearch::default().farthest(&terrain, &starts, None).unwrap().unwrap();
    assert_eq!(farthest.distance, Distance::Octile { straight: 149_999, diagonal: 0 });
}
