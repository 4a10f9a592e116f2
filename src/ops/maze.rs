//! Mazes by Eller's method, which holds one row.
//!
//! The cells whose row and column are both odd are *rooms*. Between two rooms stands a wall or a passage. The rooms
//! of a row fall into *sets*: those that the passages so far connect. A passage to the right only ever joins two sets,
//! so there is no loop. Every set keeps a passage down, and the last row joins all sets, so no room is cut off.

use rand_pcg::Pcg64;
use rand_pcg::rand_core::Rng;

use super::random::seeded_generator;
use crate::board::{CellBuf, Code, Size};

/// A 32-bit draw below this says yes, which is 3 times in 5. That gives about as many level passages as upright ones;
/// a fair coin would give two level ones for every three upright.
const YES_BELOW: u64 = (3 << 32) / 5;

/// A board with walls all round, and exactly one way between any two open cells.
///
/// A seed must give the same maze in every release, so nothing here may change: each room, in reading order, takes one
/// output of the generator. Its low half draws for a passage to the right, and its high half for a wall below.
pub struct Maze {
    wall: Code,
    open: Code,
    generator: Pcg64,
    sets: Sets,
    /// The row of cells under the latest row of rooms.
    below: CellBuf,
}

impl Maze {
    /// The maze of a seed, drawn with these two cells.
    pub fn new(wall: Code, open: Code, seed: u64) -> Self {
        Self { wall, open, generator: seeded_generator(seed), sets: Sets::default(), below: CellBuf::default() }
    }

    /// Whether a maze can have this size: both sides are odd and at least 3.
    pub fn fits(size: Size) -> bool {
        let fits = |side: usize| side >= 3 && side % 2 == 1;
        fits(size.rows) && fits(size.cols)
    }

    /// Makes `cells` a row of a maze whose size [fits](Self::fits). The rows must be asked for in order, from 0.
    pub(super) fn fill(&mut self, cells: &mut CellBuf, row: usize, size: Size) {
        debug_assert!(Self::fits(size));
        let is_border = row == 0 || row + 1 == size.rows;
        cells.clear();
        if row == 0 {
            self.sets = Sets::apart(size.cols / 2);
        }
        if is_border {
            cells.pad(size.cols, self.wall);
        } else if row % 2 == 1 {
            cells.pad(size.cols, self.wall);
            self.dig(cells, row + 2 == size.rows);
        } else {
            std::mem::swap(cells, &mut self.below);
        }
    }

    /// Digs a row of rooms into a row of walls, and decides the row under it.
    fn dig(&mut self, cells: &mut CellBuf, is_last: bool) {
        self.below.assign(cells.cells());
        for room in 0..self.sets.links.len() {
            let col = 2 * room + 1;
            let draws = self.generator.next_u64();
            let wants_passage_right = draws & 0xffff_ffff < YES_BELOW;
            let wants_wall_below = draws >> 32 < YES_BELOW;
            cells.set(col, self.open);
            if (wants_passage_right || is_last) && self.sets.can_join_right(room) {
                self.sets.join_right(room);
                cells.set(col + 1, self.open);
            }
            if is_last {
                continue;
            }
            if wants_wall_below && !self.sets.is_alone(room) {
                self.sets.remove(room);
            } else {
                self.below.set(col, self.open);
            }
        }
    }
}

/// The sets of a row. Each is a ring of links, on which its rooms follow each other from left to right.
///
/// Passages cannot cross, so neither do the rings. That makes every operation a few steps, with no search.
#[derive(Default)]
struct Sets {
    links: Vec<Links>,
}

/// A room's neighbours on its ring. The limit on a side keeps rooms within 32 bits.
#[derive(Clone, Copy)]
struct Links {
    previous: u32,
    next: u32,
}

impl Sets {
    /// `rooms` rooms, each in a set of its own.
    fn apart(rooms: usize) -> Self {
        Self { links: (0..rooms as u32).map(|room| Links { previous: room, next: room }).collect() }
    }

    fn next(&self, room: usize) -> usize {
        self.links[room].next as usize
    }

    fn previous(&self, room: usize) -> usize {
        self.links[room].previous as usize
    }

    fn link(&mut self, room: usize, next: usize) {
        self.links[room].next = next as u32;
        self.links[next].previous = room as u32;
    }

    fn is_alone(&self, room: usize) -> bool {
        self.next(room) == room
    }

    /// Whether there is a room to the right, and it is in another set.
    fn can_join_right(&self, room: usize) -> bool {
        room + 1 < self.links.len() && self.next(room) != room + 1
    }

    /// Merges the set of a room with the set of the room to its right.
    fn join_right(&mut self, room: usize) {
        self.link(self.previous(room + 1), self.next(room));
        self.link(room, room + 1);
    }

    /// Moves a room to a set of its own.
    fn remove(&mut self, room: usize) {
        self.link(self.previous(room), self.next(room));
        self.link(room, room);
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use proptest::prelude::*;

    use super::*;
    use crate::board::Point;
    use crate::ops::generate::{Design, Generator};
    use crate::testing::check_cases;

    fn maze(rows: usize, cols: usize, seed: u64) -> Vec<String> {
        let design = Design::Maze(Maze::new(b'#'.into(), Code::DOT, seed));
        let (mut generator, mut lines) = (Generator::new(design, Size { rows, cols }), Vec::new());
        while let Some(row) = generator.next_row() {
            lines.push(row.iter().map(|code| char::from(code.0 as u8)).collect());
        }
        assert_eq!(Vec::from_iter(lines.iter().map(String::len)), vec![cols; rows]);
        lines
    }

    fn open_cells(lines: &[String]) -> BTreeSet<Point> {
        let mut open = BTreeSet::new();
        for (row, line) in lines.iter().enumerate() {
            open.extend(line.match_indices('.').map(|(col, _)| Point { row, col }));
        }
        open
    }

    /// Asserts that a walk from the first open cell comes to each of the others in exactly one way.
    fn assert_is_a_tree(open: &BTreeSet<Point>) {
        let start = *open.first().unwrap();
        let (mut seen, mut steps) = (BTreeSet::new(), vec![(start, start)]);
        while let Some((from, here)) = steps.pop() {
            assert!(seen.insert(here), "a loop through {here:?}");
            let Point { row, col } = here;
            for (row, col) in [(row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)] {
                let next = Point { row, col };
                if next != from && open.contains(&next) {
                    steps.push((here, next));
                }
            }
        }
        assert_eq!(&seen, open);
    }

    #[test]
    fn a_maze_is_walled_in_and_connected_and_has_no_loop() {
        check_cases(200, 75, (1..16_usize, 1..16_usize, any::<u64>()), |(rooms_down, rooms_across, seed)| {
            let (rows, cols) = (2 * rooms_down + 1, 2 * rooms_across + 1);
            assert!(Maze::fits(Size { rows, cols }));
            let open = open_cells(&maze(rows, cols, seed));
            assert!(open.iter().all(|at| (1..rows - 1).contains(&at.row) && (1..cols - 1).contains(&at.col)));
            assert_eq!(open.iter().filter(|at| at.row % 2 == 1 && at.col % 2 == 1).count(), rooms_down * rooms_across);
            assert_is_a_tree(&open);
            rooms_down > 1 && rooms_across > 1
        });
    }

    #[test]
    fn about_half_of_the_passages_are_level() {
        let open = open_cells(&maze(201, 201, 1));
        let level = open.iter().filter(|at| at.col % 2 == 0).count();
        assert!((4800..5200).contains(&level), "{level} of 9999");
    }

    #[test]
    fn an_even_or_short_side_does_not_fit() {
        for (rows, cols) in [(0, 0), (1, 1), (1, 5), (5, 0), (5, 1), (2, 2), (4, 5), (5, 4), (8, 8)] {
            assert!(!Maze::fits(Size { rows, cols }));
        }
    }

    #[test]
    fn a_seed_gives_the_same_maze_in_every_release() {
        let expected = [
            "#####################",
            "#.....#.#.#...#.#.#.#",
            "#####.#.#.###.#.#.#.#",
            "#.#.#.#.#...#.#.....#",
            "#.#.#.#.#.###.#.#.###",
            "#.....#.#.....#.#...#",
            "#.###.#.#####.###.#.#",
            "#.#.#.....#.#.....#.#",
            "###.###.#.#.#####.#.#",
            "#.......#.........#.#",
            "#####################",
        ];
        assert_eq!(maze(11, 21, 3), expected);
    }
}
