//! `gridpath` as a whole against a plain flood. The engine's own tests hold each mode to a plain Dijkstra.

use std::collections::{BTreeMap, VecDeque};

use crate::grid::{Grid, Shape, grid};
use crate::testing::check_cases;

/// The steps to each cell from the nearest symbol 2, where symbol 1 is a wall.
fn flood(board: &Grid) -> BTreeMap<(isize, isize), usize> {
    let mut queue: VecDeque<_> = board.points().filter(|&(row, col)| board.get(row, col) == Some(2)).collect();
    let mut distances: BTreeMap<_, _> = queue.iter().map(|&start| (start, 0)).collect();
    while let Some((row, col)) = queue.pop_front() {
        for next in [(row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)] {
            if board.get(next.0, next.1).is_some_and(|cell| cell != 1) && !distances.contains_key(&next) {
                distances.insert(next, distances[&(row, col)] + 1);
                queue.push_back(next);
            }
        }
    }
    distances
}

#[test]
fn every_cell_has_its_distance() {
    let board = grid(Shape::Any, &[1, 2, 5, 9]);
    check_cases(64, 80, board, |mut board| {
        board.rows[0].insert(0, 2);
        let distances = flood(&board);
        let wanted: String =
            distances.iter().map(|(&at, distance)| format!("{}\t{distance}\n", board.record(at))).collect();
        assert_eq!(board.run(&["gridpath", "-s", &board.kind.symbol(2), "--walls", &board.kind.symbol(1)]), wanted);
        distances.values().any(|&distance| distance > 1)
    });
}
