//! `rr-render` against a map of places and a count of them, with enough objects to move from the list to a board.

use std::collections::{BTreeMap, BTreeSet};

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::support::run;
use crate::testing::check_cases;

#[derive(Debug, Clone, Copy)]
enum Sizing {
    Operand,
    Line,
    Fit,
    Inferred,
}

#[test]
fn objects_land_in_their_places() {
    let objects =
        prop_oneof![vec((-3..60isize, -3..60isize, 0..3usize), 1..9), vec((-3..60isize, -3..60isize, 0..3usize), 3000)];
    let sizing = select(&[Sizing::Operand, Sizing::Line, Sizing::Fit, Sizing::Inferred][..]);
    let spelling = select(&["R\tC\tS\n", "R\tC\tS\tmore\r\n", "R,C:S\n", " R , C , \"S\" \n", "(R, C, 'S')\n"][..]);
    let is_sorted = any::<bool>();
    check_cases(40, 40, (objects, sizing, spelling, is_sorted), |(objects, sizing, spelling, is_sorted)| {
        let mut objects: Vec<_> =
            objects.into_iter().map(|(row, col, symbol)| ((row, col), ["A", "7", "█"][symbol])).collect();
        objects.push(((0, 0), "A"));
        if is_sorted {
            objects.sort_by_key(|object| object.0);
        }
        let line = |((row, col), symbol): &((isize, isize), &str)| {
            spelling.replace('R', &row.to_string()).replace('C', &col.to_string()).replace('S', symbol)
        };
        let mut records: String = objects.iter().map(line).collect();
        let mut places: BTreeMap<_, _> = objects.into_iter().collect();
        let mut words = vec!["rr-render", "--clip", "--last-wins", "--fill=."];
        match sizing {
            Sizing::Operand => words.push("50x40"),
            Sizing::Line => records += "#size 50 40 .\n",
            Sizing::Fit => words.push("--fit"),
            Sizing::Inferred => places.retain(|&(row, col), _| row >= 0 && col >= 0),
        }
        let extent = |axis: fn(&(isize, isize)) -> isize| {
            places.keys().map(axis).min().unwrap()..=places.keys().map(axis).max().unwrap()
        };
        let (rows, cols) = if matches!(sizing, Sizing::Operand | Sizing::Line) {
            (0..=49, 0..=39)
        } else {
            (extent(|at| at.0), extent(|at| at.1))
        };
        let wanted = rows.map(|row| {
            cols.clone().map(|col| places.get(&(row, col)).copied().unwrap_or(".")).collect::<String>() + "\n"
        });
        assert_eq!(run(&words, records).clean(), wanted.collect::<String>());
        // Only so many move from the list to a board.
        places.len() > 1000
    });
}

type Place = (isize, isize);

/// The corners of a line, and each of its cells once. A move is a step down, a step right, and their count.
fn walk(mut at: Place, moves: &[(isize, isize, usize)]) -> (Vec<Place>, BTreeSet<Place>) {
    let (mut corners, mut cells) = (vec![at], BTreeSet::from([at]));
    for &(down, right, steps) in moves {
        for _ in 0..steps {
            at = (at.0 + down, at.1 + right);
            cells.insert(at);
        }
        corners.push(at);
    }
    (corners, cells)
}

#[test]
fn a_line_equals_its_cells_one_by_one() {
    let line = ((-9..50isize, -9..50isize), vec((-1..=1isize, -1..=1isize, 0..30usize), 0..5), 0..3usize);
    let lines = prop_oneof![vec(line.clone(), 1..5), vec(line, 150)];
    let sizing = select(&[Sizing::Operand, Sizing::Line, Sizing::Fit, Sizing::Inferred][..]);
    let overlap = select(&["--last-wins", "--tally", "--mark=X", "--fill=_"][..]);
    let cases = (lines, sizing, overlap, select(&["..", " -> "][..]), prop::bool::weighted(0.8));
    check_cases(200, 55, cases, |(lines, sizing, overlap, joint, clips)| {
        let (mut whole, mut one_by_one) = (String::new(), String::new());
        for (start, moves, symbol) in lines {
            let (corners, cells) = walk(start, &moves);
            let symbol = ["A", "7", "█"][symbol];
            let corners: Vec<String> = corners.iter().map(|(row, col)| format!("{row},{col}")).collect();
            whole += &format!("{}:{symbol}\n", corners.join(joint));
            one_by_one.extend(cells.iter().map(|(row, col)| format!("{row},{col}:{symbol}\n")));
        }
        let mut words = vec!["rr-render", overlap, "--at=2,-1", "--to=csv"];
        words.extend(clips.then_some("--clip"));
        let mut end = "";
        match sizing {
            Sizing::Operand => words.push("50x40"),
            Sizing::Line => end = "#size 50 40 .\n",
            Sizing::Fit => words.push("--fit"),
            Sizing::Inferred => {}
        }
        let (drawn, wanted) = (run(&words, whole + end), run(&words, one_by_one + end));
        assert_eq!((drawn.status, &drawn.stdout), (wanted.status, &wanted.stdout), "{}", drawn.stderr);
        drawn.stdout.contains(['A', '█', 'X', '1'])
    });
}

#[test]
fn a_tally_counts_the_objects_in_each_cell() {
    let place = (0..4usize, 0..4usize);
    // The most are enough for counts that pass a byte.
    let places = prop_oneof![vec(place.clone(), 0..200), vec(place, 5000)];
    check_cases(12, 60, (places, any::<bool>()), |(places, is_clipped)| {
        let side = if is_clipped { 3 } else { 5 };
        let records: String = places.iter().map(|(row, col)| format!("{row}\t{col}\tA\n")).collect();
        let mut wanted = String::new();
        for row in 0..side {
            let counts = (0..side).map(|col| places.iter().filter(|&&place| place == (row, col)).count());
            let cells: Vec<String> =
                counts.map(|count| if count == 0 { ".".into() } else { count.to_string() }).collect();
            wanted += &(cells.join(",") + "\n");
        }
        let ran = run(&["rr-render", "--tally", "--clip", "--to=csv"], format!("{records}#size {side} {side} _\n"));
        assert_eq!(ran.clean(), wanted);
        places.len() > 50
    });
}

#[test]
fn a_conflict_among_many_objects_names_its_line_and_writes_nothing() {
    let records: String = (0..2500).map(|index| format!("{}\t{}\tA\n", index / 50, index % 50)).collect();
    for words in [&["rr-render"][..], &["rr-render", "50"], &["rr-render", "--clip"]] {
        let ran = run(words, format!("{records}1\t2\tB\n"));
        assert_eq!((ran.status, &ran.stdout[..]), (Some(2), ""));
        assert!(ran.stderr.starts_with("rr-render: -:2501: 'A' and 'B' are both at 1,2;"), "{ran:?}");
    }
}
