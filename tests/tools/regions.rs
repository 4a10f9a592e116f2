//! `gridregions` and `gridcheck` against a plain flood fill.

use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;

use crate::grid::{Grid, Kind, Shape, flags, grid};
use crate::support::run;
use crate::testing::check_cases;

type Point = (isize, isize);

fn sides((row, col): Point) -> [Point; 4] {
    [(row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)]
}

fn is_edge(board: &Grid, point: Point) -> bool {
    sides(point).iter().any(|&(row, col)| board.get(row, col).is_none())
}

/// The regions by their first cells. With `wall`, all other cells join.
fn flood(board: &Grid, wall: Option<usize>, diagonal: bool) -> Vec<BTreeSet<Point>> {
    let class =
        |(row, col): Point| board.get(row, col).filter(|&cell| Some(cell) != wall).map(|cell| wall.unwrap_or(cell));
    let mut is_seen = vec![vec![false; board.width()]; board.rows.len()];
    let mut regions = Vec::new();
    for start in board.points().filter(|&point| class(point).is_some()) {
        let (mut region, mut stack) = (BTreeSet::new(), vec![start]);
        while let Some(point @ (row, col)) = stack.pop() {
            if class(point) == class(start) && !is_seen[row as usize][col as usize] {
                is_seen[row as usize][col as usize] = true;
                region.insert(point);
                stack.extend(sides(point));
                stack.extend(
                    [(row - 1, col - 1), (row - 1, col + 1), (row + 1, col - 1), (row + 1, col + 1)]
                        .into_iter()
                        .filter(|_| diagonal),
                );
            }
        }
        regions.extend((!region.is_empty()).then_some(region));
    }
    regions
}

/// Checks each form of output. Returns how many regions were kept.
fn check_regions(board: &Grid, wall: Option<usize>, diagonal: bool, only_enclosed: bool, with: Option<usize>) -> usize {
    let is_enclosed = |region: &BTreeSet<Point>| !region.iter().any(|&point| is_edge(board, point));
    let mut regions = flood(board, wall, diagonal);
    regions.retain(|region| {
        (!only_enclosed || is_enclosed(region))
            && with.is_none_or(|cell| region.iter().any(|at| board.get(at.0, at.1) == Some(cell)))
    });
    let mut words = flags(&[("gridregions", true), ("--diagonal", diagonal), ("--only-enclosed", only_enclosed)]);
    words.extend(wall.map(|cell| format!("--walls={}", board.kind.symbol(cell))));
    words.extend(with.map(|cell| format!("--with={}", board.kind.symbol(cell))));
    let records = regions.iter().map(|region| {
        let perimeter = region.iter().flat_map(|&point| sides(point)).filter(|side| !region.contains(side)).count();
        let (first, cols) = (*region.first().unwrap(), region.iter().map(|point| point.1));
        let (left, right) = (cols.clone().min().unwrap(), cols.max().unwrap());
        let (rows, enclosed) = (region.last().unwrap().0 - first.0 + 1, u8::from(is_enclosed(region)));
        format!(
            "{}\t{}\t{perimeter}\t{}\t{left}\t{rows}\t{}\t{enclosed}\n",
            board.record(first),
            region.len(),
            first.0,
            right - left + 1
        )
    });
    let records: Vec<String> = records.collect();
    assert_eq!(board.run(&words), records.concat());
    let largest = (0..regions.len()).rev().max_by_key(|&index| regions[index].len());
    words.push("--largest".into());
    assert_eq!(board.run(&words), largest.map_or("", |index| &records[index]));
    let cells = largest.iter().flat_map(|&index| &regions[index]).map(|&point| board.record(point) + "\t1\n");
    assert_eq!(board.run(&[&words[..], &["--cells".into()]].concat()), cells.collect::<String>());
    words.pop();
    if wall.is_none() {
        let kept =
            regions.iter().zip(&records).filter(|(region, _)| region.iter().all(|at| board.get(at.0, at.1) != Some(0)));
        let empty = format!("--empty={}", board.kind.symbol(0));
        assert_eq!(
            board.run(&[&words[..], &[empty]].concat()),
            kept.map(|(_, record)| &record[..]).collect::<String>()
        );
    }
    assert_eq!(board.run(&[&words[..], &["-c".into()]].concat()), format!("{}\n", regions.len()));
    let cells: BTreeMap<Point, usize> =
        regions.iter().zip(1..).flat_map(|(region, number)| region.iter().map(move |&point| (point, number))).collect();
    let lines = cells.iter().map(|(&point, number)| format!("{}\t{number}\n", board.record(point)));
    assert_eq!(board.run(&[&words[..], &["--cells".into()]].concat()), lines.collect::<String>());
    regions.len()
}

#[test]
fn regions_are_those_of_a_flood_fill() {
    let board = grid(Shape::Any, &[1, 2, 3, 9]);
    let wall = prop::option::of(0..2usize);
    let diagonal = any::<bool>();
    let only_enclosed = any::<bool>();
    let with = prop::option::weighted(0.3, 0..3usize);
    let cases = (board, wall, diagonal, only_enclosed, with);
    check_cases(64, 45, cases, |(board, wall, diagonal, only_enclosed, with)| {
        check_regions(&board, wall, diagonal, only_enclosed, with) > 0
    });
}

#[test]
fn findings_are_at_the_cells_that_break_a_rule() {
    let board = grid(Shape::Any, &[1, 3, 9]);
    let diagonal = any::<bool>();
    check_cases(64, 55, (board, diagonal), |(board, diagonal)| {
        let [wall, sought] = [0, 1].map(|cell| board.kind.symbol(cell));
        let regions = flood(&board, Some(0), diagonal);
        let region_of = |point: &Point| regions.iter().find(|region| region.contains(point)).unwrap();
        let of_symbol = |is_wanted: fn(usize) -> bool| {
            board
                .points()
                .filter(|at| board.rows[at.0 as usize].get(at.1 as usize).is_some_and(|&cell| is_wanted(cell)))
                .collect::<Vec<_>>()
        };
        let (others, sought_cells) = (of_symbol(|cell| cell != 0), of_symbol(|cell| cell == 1));
        let walking = flags(&[(&format!("--walls={wall}"), true), ("--diagonal", diagonal)]);
        let rules: [(Vec<String>, Vec<&Point>); 4] = [
            (vec![format!("--allow={wall}")], others.iter().collect()),
            (vec![format!("--border={wall}")], others.iter().filter(|&&at| is_edge(&board, at)).collect()),
            (
                [vec![format!("--connected={sought}")], walking.clone()].concat(),
                sought_cells.iter().filter(|at| !region_of(&sought_cells[0]).contains(at)).collect(),
            ),
            (
                [vec![format!("--enclosed={sought}")], walking].concat(),
                sought_cells.iter().filter(|at| region_of(at).iter().any(|&at| is_edge(&board, at))).collect(),
            ),
        ];
        // A board with no wall is refused.
        if !board.rows.concat().contains(&0) {
            return false;
        }
        let is_every_rule_broken = rules.iter().all(|(_, points)| !points.is_empty());
        for (rule, points) in rules {
            let findings = board.run(&[vec!["gridcheck".into()], rule.clone()].concat());
            let places: Vec<_> = findings.lines().map(|line| line.split_once(": ").unwrap().0).collect();
            assert_eq!(
                places,
                points.iter().map(|(row, col)| format!("-:{}:{}", row + 1, col + 1)).collect::<Vec<_>>(),
                "{rule:?}"
            );
        }
        is_every_rule_broken
    });
}

#[test]
fn regions_stay_right_while_finished_ones_are_retired() {
    let noise = run(&["gridgen", "random", "900x130", "--symbols", "AB", "--seed", "3"], "").clean();
    let board = Grid {
        kind: Kind::Ascii,
        rows: noise.lines().map(|row| row.bytes().map(|cell| usize::from(cell - b'A')).collect()).collect(),
    };
    assert!(check_regions(&board, None, false, false, None) > 10_000);
    assert!(check_regions(&board, Some(0), true, true, None) > 100);
}

#[test]
fn no_region_is_printed_for_a_place_above_the_board() {
    let ran = run(&["gridregions", "--containing=-1,0"], "ab\nba\n".repeat(20_000));
    assert_eq!((ran.status, &ran.stdout[..]), (Some(2), ""));
}
