//! Jump point search, for the octile distance between two cells (Harabor and Grastien, 2011 and 2014).
//!
//! Among equally short paths it follows only those that take their diagonal steps as early as they can. Such a path
//! leaves a straight line only at a *jump point*: a cell with an open cell beside it, where the cell one step back had
//! a wall on that side. A* therefore queues nothing else. From a jump point it scans straight on, to that side, and
//! along the diagonal between the two, where each cell sends out two straight scans.
//!
//! A scan reads 64 cells at a time. Each of the four headings has its own copy of the bit map, turned so that the
//! heading runs along its words, with the walls and the jump points marked as the places where a scan stops.
//!
//! On open ground the scans from a start would cover the whole board before A* had any say, however near the goal. So
//! a long scan breaks off and queues its rest, which A* takes up only if a shortest path may lead that way.

use hashbrown::HashMap;
use hashbrown::hash_map::Entry;

use super::distance::{DIAGONAL, Key, STRAIGHT};
use super::nodes::Node;
use super::queue::RadixHeap;
use super::terrain::Terrain;
use super::transpose::transpose;
use crate::board::{Bits, Point};
use crate::scan::LANES;

/// The numbers of steps after which a scan breaks off. They grow with the distance between start and goal, since a long
/// search would have to resume most scans.
#[derive(Clone, Copy, Default)]
struct ScanLimits {
    straight: usize,
    diagonal: usize,
}

impl ScanLimits {
    fn between(start: Point, goal: Point) -> Self {
        let apart = start.row.abs_diff(goal.row).max(start.col.abs_diff(goal.col));
        // A straight scan takes 64 steps at a time, while each diagonal step costs two straight scans.
        Self { straight: 4 * LANES + apart, diagonal: 4 + apart / 8 }
    }
}

/// East, south, west or north, as 0 to 3.
#[derive(Clone, Copy)]
struct Heading(u8);

impl Heading {
    const ALL: [Self; 4] = [Self(0), Self(1), Self(2), Self(3)];

    fn right(self) -> Self {
        Self((self.0 + 1) % 4)
    }

    fn left(self) -> Self {
        Self((self.0 + 3) % 4)
    }
}

/// A cell, or the step from one to the next.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Spot {
    row: i32,
    col: i32,
}

impl Spot {
    fn of(point: Point) -> Self {
        Self { row: point.row as i32, col: point.col as i32 }
    }

    fn ahead(self, heading: Heading, steps: usize) -> Self {
        static STEPS: [[i32; 2]; 4] = [[0, 1], [1, 0], [0, -1], [-1, 0]];
        let [down, right] = STEPS[usize::from(heading.0 % 4)];
        Self { row: self.row + down * steps as i32, col: self.col + right * steps as i32 }
    }

    /// The distance if there were no walls.
    fn estimate(self, other: Self) -> Key {
        let (rows, cols) = (self.row.abs_diff(other.row), self.col.abs_diff(other.col));
        Key::from(rows.min(cols)) * DIAGONAL + Key::from(rows.abs_diff(cols)) * STRAIGHT
    }
}

/// The board, turned so that a step in one heading is a step to the next bit.
struct TurnedMap {
    open: Bits,
    /// The walls and the jump points.
    stops: Bits,
    /// The bit of the top left cell, and what a row and a column add to it.
    origin: isize,
    per_row: isize,
    per_col: isize,
}

impl TurnedMap {
    fn new(open: Bits, origin: isize, per_row: isize, per_col: isize) -> Self {
        let mut walls = open.clone();
        walls.invert();
        let mut stops = walls.clone();
        let stride = per_row.abs().max(per_col.abs());
        for side in [-stride, stride] {
            let mut openings = open.clone();
            openings.and_shifted(&open, side);
            openings.and_shifted(&walls, side - 1);
            stops.or_shifted(&openings, 0);
        }
        // A scan reads two words at a time.
        stops.resize(open.len() + LANES);
        Self { open, stops, origin, per_row, per_col }
    }

    /// The map for the opposite heading: the same bits from the other end.
    fn reversed(&self) -> Self {
        let len = self.open.words().len() * LANES;
        let mut open = Bits::default();
        for (word, theirs) in open.overwrite(len).iter_mut().zip(self.open.words().iter().rev()) {
            *word = theirs.reverse_bits();
        }
        Self::new(open, len as isize - 1 - self.origin, -self.per_row, -self.per_col)
    }

    #[inline]
    fn index(&self, spot: Spot) -> usize {
        (self.origin + self.difference(spot)) as usize
    }

    /// What a step adds to an index.
    #[inline]
    fn difference(&self, step: Spot) -> isize {
        step.row as isize * self.per_row + step.col as isize * self.per_col
    }
}

/// A place in a turned map, from which to scan along its heading.
struct Scanner<'a> {
    open: &'a [u64],
    stops: &'a [u64],
    index: usize,
    goal: usize,
    /// The number of steps after which the scan breaks off.
    longest: usize,
}

/// Where a scan ended.
#[derive(Clone, Copy)]
struct Stop {
    steps: usize,
    /// Whether the scan ended on an open cell: a jump point, the goal, or the cell where it broke off.
    is_open: bool,
}

impl Stop {
    fn is_wall_at_once(self) -> bool {
        (self.steps == 1) & !self.is_open
    }
}

impl Scanner<'_> {
    #[inline(always)]
    fn is_open(&self, index: usize) -> bool {
        self.open[index / LANES] >> (index % LANES) & 1 == 1
    }

    /// The first stop ahead, unless the goal comes first or the scan breaks off. A wall ends every line.
    #[inline(always)]
    fn scan(&self) -> Stop {
        let mut first = self.index + 1;
        let stop = loop {
            let words = &self.stops[first / LANES..first / LANES + 2];
            let ahead = ((u128::from(words[1]) << LANES | u128::from(words[0])) >> (first % LANES)) as u64;
            if ahead != 0 {
                break first + ahead.trailing_zeros() as usize;
            }
            first += LANES;
            if first - self.index > self.longest {
                break first - 1;
            }
        };
        // A goal that lies behind, or right here, wraps to a large number.
        let steps = (stop - self.index - 1).min(self.goal.wrapping_sub(self.index + 1)) + 1;
        Stop { steps, is_open: self.is_open(self.index + steps) }
    }
}

/// What all searches on a board share.
pub struct JumpMap {
    by_heading: [TurnedMap; 4],
}

impl JumpMap {
    /// The map of the loaded board, unless that is too ragged to be turned.
    pub fn new(terrain: &Terrain) -> Option<Self> {
        let stride = terrain.nodes.stride()? as isize;
        let size = terrain.nodes.size();
        let east = TurnedMap::new(terrain.open.clone(), stride + 1, stride, 1);
        let height = size.rows as isize + 1;
        let south = TurnedMap::new(transpose(&terrain.open, size), height + 1, 1, height);
        let (west, north) = (east.reversed(), south.reversed());
        Some(Self { by_heading: [east, south, west, north] })
    }

    #[inline]
    fn turned(&self, heading: Heading) -> &TurnedMap {
        &self.by_heading[usize::from(heading.0 % 4)]
    }

    #[inline]
    fn is_open(&self, spot: Spot) -> bool {
        let map = &self.by_heading[0];
        map.open.get(map.index(spot))
    }
}

/// What is left to do at a cell in the queue.
#[derive(Clone, Copy)]
enum Task {
    /// Scan on from the end of a straight scan with this heading.
    Expand(Heading),
    /// Go on along the diagonal between these headings.
    ResumeDiagonal(Heading, Heading),
}

/// A cell in the queue.
#[derive(Clone, Copy)]
struct Waiting {
    spot: Spot,
    task: Task,
}

/// Runs one search after another. Its memory grows with what a search touches, not with the size of the board.
pub struct JumpSearch<'a> {
    map: &'a JumpMap,
    goal: Spot,
    /// The goal's bit for each heading.
    goal_indices: [usize; 4],
    limits: ScanLimits,
    /// The least distance from the start so far, keyed by a jump point's bit index in the map for east.
    best: HashMap<Node, Key, foldhash::fast::RandomState>,
    /// The open list of A*, keyed by distance from the start plus estimate to the goal.
    queue: RadixHeap<Waiting>,
}

impl<'a> JumpSearch<'a> {
    /// Prepares for searches on a map.
    pub fn new(map: &'a JumpMap) -> Self {
        let (best, queue) = Default::default();
        Self { map, goal: Spot::default(), goal_indices: [0; 4], limits: ScanLimits::default(), best, queue }
    }

    /// The distance between two open cells, if there is a path.
    pub fn measure(&mut self, start: Point, goal: Point) -> Option<Key> {
        if start == goal {
            return Some(0);
        }
        self.reset(Spot::of(goal));
        self.limits = ScanLimits::between(start, goal);
        let start = Spot::of(start);
        for heading in Heading::ALL {
            self.note(self.scanner(start, heading).scan(), start, 0, heading);
            if self.map.is_open(start.ahead(heading, 1)) && self.map.is_open(start.ahead(heading.right(), 1)) {
                self.scan_diagonal(start, 0, heading, heading.right());
            }
        }
        while let Some(next) = self.queue.pop() {
            let Waiting { spot, task } = next.item;
            if spot == self.goal {
                return Some(next.key);
            }
            let key = next.key - spot.estimate(self.goal);
            match task {
                Task::Expand(heading) => {
                    if self.best[&self.name(spot)] == key {
                        self.expand(spot, key, heading);
                    }
                }
                Task::ResumeDiagonal(one, other) => self.scan_diagonal(spot, key, one, other),
            }
        }
        None
    }

    fn reset(&mut self, goal: Spot) {
        self.goal = goal;
        self.goal_indices = Heading::ALL.map(|heading| self.map.turned(heading).index(goal));
        self.queue.clear();
        // Clearing takes time in proportion to capacity, so one long search must not leave a large table to short ones.
        let used = self.best.len();
        self.best.clear();
        self.best.shrink_to(8 * used + 1024);
    }

    fn name(&self, spot: Spot) -> Node {
        self.map.by_heading[0].index(spot) as Node
    }

    #[inline(always)]
    fn scanner(&self, spot: Spot, heading: Heading) -> Scanner<'a> {
        let map = self.map.turned(heading);
        let goal = self.goal_indices[usize::from(heading.0 % 4)];
        Scanner {
            open: map.open.words(),
            stops: map.stops.words(),
            index: map.index(spot),
            goal,
            longest: self.limits.straight,
        }
    }

    fn expand(&mut self, spot: Spot, key: Key, heading: Heading) {
        let scanner = self.scanner(spot, heading);
        let stop = scanner.scan();
        self.note(stop, spot, key, heading);
        for side in [heading.left(), heading.right()] {
            let beside = self.map.turned(heading).index(spot.ahead(side, 1));
            if scanner.is_open(beside) & !scanner.is_open(beside - 1) {
                self.note(self.scanner(spot, side).scan(), spot, key, side);
                if scanner.is_open(scanner.index + 1) {
                    self.scan_diagonal(spot, key, heading, side);
                }
            }
        }
    }

    /// Walks along the diagonal between two headings, and scans in both from each cell. The first cell in each
    /// heading must be open.
    fn scan_diagonal(&mut self, mut spot: Spot, mut key: Key, one: Heading, other: Heading) {
        let step = Spot::default().ahead(one, 1).ahead(other, 1);
        let (mut one_scanner, mut other_scanner) = (self.scanner(spot, one), self.scanner(spot, other));
        let (one_step, other_step) = (self.map.turned(one).difference(step), self.map.turned(other).difference(step));
        for _ in 0..self.limits.diagonal {
            one_scanner.index = one_scanner.index.wrapping_add_signed(one_step);
            other_scanner.index = other_scanner.index.wrapping_add_signed(other_step);
            if !one_scanner.is_open(one_scanner.index) {
                return;
            }
            spot = Spot { row: spot.row + step.row, col: spot.col + step.col };
            key += DIAGONAL;
            if one_scanner.index == one_scanner.goal {
                self.reach(spot, key, one);
                return;
            }
            let (one_stop, other_stop) = (one_scanner.scan(), other_scanner.scan());
            self.note(one_stop, spot, key, one);
            self.note(other_stop, spot, key, other);
            if one_stop.is_wall_at_once() | other_stop.is_wall_at_once() {
                return;
            }
        }
        self.enqueue(spot, key, Task::ResumeDiagonal(one, other));
    }

    /// Queues the end of a scan, unless that is a wall.
    #[inline(always)]
    fn note(&mut self, stop: Stop, from: Spot, key: Key, heading: Heading) {
        if stop.is_open {
            self.reach(from.ahead(heading, stop.steps), key + stop.steps as Key * STRAIGHT, heading);
        }
    }

    #[inline(never)]
    fn reach(&mut self, spot: Spot, key: Key, heading: Heading) {
        match self.best.entry(self.name(spot)) {
            Entry::Occupied(best) if *best.get() <= key => return,
            Entry::Occupied(mut best) => *best.get_mut() = key,
            Entry::Vacant(place) => _ = place.insert(key),
        }
        self.enqueue(spot, key, Task::Expand(heading));
    }

    /// Queues a task at a cell that is `key` from the start.
    #[inline(always)]
    fn enqueue(&mut self, spot: Spot, key: Key, task: Task) {
        self.queue.push(key + spot.estimate(self.goal), Waiting { spot, task });
    }
}
