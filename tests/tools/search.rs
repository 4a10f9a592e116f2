//! `gridfind` and `gridsub` against a matcher that tries every cell at every place.

use std::collections::{BTreeSet, HashSet};

use proptest::collection::vec;
use proptest::option;
use proptest::prelude::*;

use crate::grid::{Grid, Kind, ORIENTATIONS, Shape, flags, grid, oriented};
use crate::testing::check_cases;

type Point = (isize, isize);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Item {
    Any,
    Is(usize),
    Not(usize),
    FirstTwo,
}

impl Item {
    fn holds(self, cell: usize) -> bool {
        match self {
            Self::Any => true,
            Self::Is(symbol) => cell == symbol,
            Self::Not(symbol) => cell != symbol,
            Self::FirstTwo => cell < 2,
        }
    }

    fn text(self, kind: Kind) -> String {
        match self {
            Self::Any => "?".into(),
            Self::Is(symbol) => kind.symbol(symbol),
            Self::Not(symbol) => format!("[^{}]", kind.symbol(symbol)),
            Self::FirstTwo => format!("[{}]", kind.join([1, 0])),
        }
    }
}

fn text(rows: &[Vec<Item>], kind: Kind) -> String {
    let row = |row: &Vec<Item>| row.iter().map(|item| item.text(kind)).collect::<Vec<_>>().join(kind.separator());
    rows.iter().map(row).collect::<Vec<_>>().join("/")
}

/// Each item of a pattern with that of its replacement. Rows often repeat, and runs are often long.
fn rule() -> impl Strategy<Value = Vec<Vec<(Item, Item)>>> {
    let sought = prop_oneof![
        4 => Just(Item::Any),
        4 => Just(Item::Is(0)),
        1 => Just(Item::Is(1)),
        3 => Just(Item::Not(2)),
        1 => Just(Item::FirstTwo),
    ];
    let written = prop_oneof![Just(Item::Any), (0..3usize).prop_map(Item::Is)];
    (
        1..4usize,
        1..4usize,
        prop_oneof![3 => Just(1usize), 1 => 2..6usize],
        prop_oneof![2 => Just(0usize), 1 => 1..6usize],
    )
        .prop_flat_map(move |(rows, cols, stretch, repeats)| {
            vec(vec((sought.clone(), written.clone()), cols), rows).prop_map(move |mut rows| {
                rows.extend(vec![rows[0].clone(); repeats]);
                rows.iter().map(|row| row.iter().flat_map(|&pair| vec![pair; stretch]).collect()).collect()
            })
        })
}

/// Where the items lie, if they match at an anchor. `torus` is the size of a board whose edges are joined.
fn place(board: &Grid, anchor: Point, items: &[(Point, Item)], torus: Option<Point>) -> Option<Vec<Point>> {
    let mut points = Vec::new();
    for &((down, right), item) in items {
        let (row, col) = (anchor.0 + down, anchor.1 + right);
        let point = match torus {
            Some((rows, cols)) => (row.rem_euclid(rows), col.rem_euclid(cols)),
            None => (row, col),
        };
        if !item.holds(board.get(point.0, point.1)?) || points.contains(&point) {
            return None;
        }
        points.push(point);
    }
    Some(points)
}

struct Sought {
    label: String,
    items: Vec<(Point, Item)>,
    writes: Vec<Item>,
}

fn variants(rule: &[Vec<(Item, Item)>], rotates: bool, reflects: bool) -> Vec<Sought> {
    let mut seen = Vec::new();
    let is_asked = |index: usize| {
        [true, rotates, rotates, rotates, reflects, reflects, rotates && reflects, rotates && reflects][index]
    };
    let turned =
        (0..8).filter(|&index| is_asked(index)).map(|index| (ORIENTATIONS[index], oriented(rule, ORIENTATIONS[index])));
    let distinct = turned.filter(|(_, rows)| (!seen.contains(rows)).then(|| seen.push(rows.clone())).is_some());
    let sought = distinct.map(|(name, rows)| Sought {
        label: format!("\t{}\t{}\t{name}", rows.len(), rows[0].len()),
        items: rows
            .iter()
            .zip(0..)
            .flat_map(|(row, down)| row.iter().zip(0..).map(move |(pair, right)| ((down, right), pair.0)))
            .collect(),
        writes: rows.concat().iter().map(|pair| pair.1).collect(),
    });
    sought.collect()
}

fn matches<'a>(board: &Grid, shapes: &'a [Sought], wraps: bool) -> Vec<(Vec<Point>, &'a Sought)> {
    let torus = wraps.then_some((board.rows.len() as isize, board.width() as isize));
    let at = |anchor| shapes.iter().filter_map(move |shape| Some((place(board, anchor, &shape.items, torus)?, shape)));
    board.points().flat_map(at).collect()
}

/// Checks the records, the count and the cells. Returns whether there was a match.
fn check_find(board: &Grid, mut words: Vec<String>, shapes: &[Sought], wraps: bool, most: Option<usize>) -> bool {
    let mut found = matches(board, shapes, wraps);
    found.truncate(most.unwrap_or(usize::MAX));
    words.extend(most.map(|most| format!("-m{most}")).into_iter().chain(flags(&[("--wrap", wraps)])));
    let run = |more: &[&str]| {
        board.run(&[&["gridfind"], more, &words.iter().map(String::as_str).collect::<Vec<_>>()].concat())
    };
    assert_eq!(
        run(&[]),
        found.iter().map(|(points, shape)| format!("{}{}\n", board.record(points[0]), shape.label)).collect::<String>()
    );
    assert_eq!(run(&["-c"]), format!("{}\n", found.len()));
    let covered = found.iter().flat_map(|(points, shape)| points.iter().zip(&shape.items));
    let cells: BTreeSet<Point> = covered.filter(|(_, (_, item))| *item != Item::Any).map(|(point, _)| *point).collect();
    assert_eq!(run(&["--cells"]), cells.into_iter().map(|point| board.record(point) + "\n").collect::<String>());
    !found.is_empty()
}

#[test]
fn cells_are_found() {
    let board = grid(Shape::Any, &[1, 2, 7]);
    let cells = vec(0..4usize, 1..3);
    let inverts = any::<bool>();
    let most = option::of(0..70usize);
    check_cases(96, 85, (board, cells, inverts, most), |(board, cells, inverts, most)| {
        let mut words = flags(&[("-v", inverts)]);
        words.extend(cells.iter().map(|&cell| format!("-e{}", board.kind.symbol(cell))));
        let wanted: BTreeSet<usize> =
            board.rows.concat().into_iter().filter(|cell| cells.contains(cell) != inverts).collect();
        let shapes: Vec<_> = wanted
            .into_iter()
            .map(|cell| Sought { label: String::new(), items: vec![((0, 0), Item::Is(cell))], writes: Vec::new() })
            .collect();
        check_find(&board, words, &shapes, false, most)
    });
}

#[test]
fn patterns_are_found() {
    let board = grid(Shape::Any, &[1, 2, 3, 7]);
    let rule = rule();
    let rotates = any::<bool>();
    let reflects = any::<bool>();
    let wraps = any::<bool>();
    let most = option::weighted(0.2, 0..9usize);
    let cases = (board, rule, rotates, reflects, wraps, most);
    check_cases(96, 45, cases, |(board, rule, rotates, reflects, wraps, most)| {
        let pattern: Vec<Vec<Item>> = rule.iter().map(|row| row.iter().map(|pair| pair.0).collect()).collect();
        let alone: Vec<Vec<_>> =
            pattern.iter().map(|row| row.iter().map(|&item| (item, Item::Any)).collect()).collect();
        let words = [
            flags(&[("--rotate", rotates), ("--reflect", reflects)]),
            vec![format!("-p{}", text(&pattern, board.kind))],
        ];
        check_find(&board, words.concat(), &variants(&alone, rotates, reflects), wraps, most)
    });
}

#[test]
fn words_are_found_in_short_lists_and_long() {
    let board = grid(Shape::Any, &[1, 2, 3, 7]);
    let list = prop_oneof![
        vec(vec(0..3usize, 2..5), 1..4),
        vec(vec(0..4usize, 2..7), 200),
        vec(vec(prop_oneof![0..2usize, 0..400usize], 2..4), 300)
    ];
    let directions = 1..=255u8;
    let wraps = any::<bool>();
    let most = option::weighted(0.2, 0..9usize);
    check_cases(96, 70, (board, list, directions, wraps, most), |(board, list, directions, wraps, most)| {
        const STEPS: [(&str, Point); 8] = [
            ("e", (0, 1)),
            ("se", (1, 1)),
            ("s", (1, 0)),
            ("sw", (1, -1)),
            ("w", (0, -1)),
            ("nw", (-1, -1)),
            ("n", (-1, 0)),
            ("ne", (-1, 1)),
        ];
        let symbols = if board.kind == Kind::ManyWords { 400 } else { 4 };
        let mut seen = HashSet::new();
        let list: Vec<Vec<usize>> = list
            .iter()
            .map(|word| word.iter().map(|cell| cell % symbols).collect::<Vec<_>>())
            .filter(|word| seen.insert(word.clone()))
            .collect();
        let asked: Vec<usize> = (0..8).filter(|index| directions >> index & 1 == 1).collect();
        let mut shapes = Vec::new();
        for word in &list {
            let is_repeat =
                |index: usize| word.iter().eq(word.iter().rev()) && index >= 4 && asked.contains(&(index - 4));
            for (name, (down, right)) in asked.iter().filter(|&&index| !is_repeat(index)).map(|&index| STEPS[index]) {
                let items =
                    word.iter().zip(0..).map(|(&cell, step)| ((down * step, right * step), Item::Is(cell))).collect();
                shapes.push(Sought {
                    label: format!("\t{}\t{name}", board.kind.join(word.iter().copied())),
                    items,
                    writes: Vec::new(),
                });
            }
        }
        let spellings = list.iter().map(|word| board.kind.join(word.iter().copied()));
        let file = tempfile::NamedTempFile::new().unwrap();
        // Hundreds of options take far longer to parse than the search takes.
        let mut words: Vec<String> = if list.len() < 10 {
            spellings.map(|word| format!("-w{word}")).collect()
        } else {
            std::fs::write(&file, spellings.map(|word| word + "\n").collect::<String>()).unwrap();
            vec![format!("--word-file={}", file.path().display())]
        };
        words.push(format!(
            "--directions={}",
            asked.iter().rev().map(|&index| STEPS[index].0).collect::<Vec<_>>().join(",")
        ));
        check_find(&board, words, &shapes, wraps, most)
    });
}

#[test]
fn passes_rewrite() {
    let board = grid(Shape::Any, &[1, 2, 3, 7]);
    let rule = rule();
    let rotates = any::<bool>();
    let reflects = any::<bool>();
    let wraps = any::<bool>();
    let passes = prop_oneof![Just(1usize), 0..12usize];
    let cases = (board, rule, rotates, reflects, wraps, passes);
    check_cases(96, 25, cases, |(board, rule, rotates, reflects, wraps, passes)| {
        let (shapes, mut wanted) = (variants(&rule, rotates, reflects), board.clone());
        for _ in 0..passes {
            let mut written = HashSet::new();
            for (points, shape) in matches(&wanted.clone(), &shapes, wraps) {
                let writes: Vec<_> = points
                    .iter()
                    .zip(&shape.writes)
                    .filter_map(|(at, item)| if let Item::Is(cell) = item { Some((*at, *cell)) } else { None })
                    .collect();
                if writes.iter().all(|(at, _)| !written.contains(at)) {
                    for ((row, col), cell) in writes {
                        wanted.rows[row as usize][col as usize] = cell;
                        written.insert((row, col));
                    }
                }
            }
        }
        let operands = [0, 1].map(|side| {
            text(
                &rule.iter().map(|row| row.iter().map(|pair| [pair.0, pair.1][side]).collect()).collect::<Vec<_>>(),
                board.kind,
            )
        });
        let options = flags(&[("--rotate", rotates), ("--reflect", reflects), ("--wrap", wraps)]);
        assert_eq!(
            board.run(&[vec!["gridsub".into(), format!("--passes={passes}")], operands.to_vec(), options].concat()),
            wanted.text()
        );
        wanted != board
    });
}

#[test]
fn a_pattern_with_more_sets_than_masks_checks_them_all() {
    let mut board =
        Grid { kind: Kind::ManyWords, rows: (0..20).map(|row| (row * 20..row * 20 + 20).collect()).collect() };
    let pattern = board.text().trim_end().replace('\n', "/");
    assert_eq!(board.run(&["gridfind", "-c", "-p", &pattern]), "1\n");
    board.rows[19][18] = 0;
    assert_eq!(board.run(&["gridfind", "-c", "-p", &pattern]), "0\n");
}
