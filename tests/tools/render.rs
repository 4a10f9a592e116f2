//! `rr-render` against a map of places, with enough objects to move from the list to a board.

use std::collections::BTreeMap;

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

#[test]
fn a_conflict_among_many_objects_names_its_line_and_writes_nothing() {
    let records: String = (0..2500).map(|index| format!("{}\t{}\tA\n", index / 50, index % 50)).collect();
    for words in [&["rr-render"][..], &["rr-render", "50"], &["rr-render", "--clip"]] {
        let ran = run(words, format!("{records}1\t2\tB\n"));
        assert_eq!((ran.status, &ran.stdout[..]), (Some(2), ""));
        assert!(ran.stderr.starts_with("rr-render: -:2501: 'A' and 'B' are both at 1,2;"), "{ran:?}");
    }
}
