//! What a file says about its cells is still true when it is written.

use std::collections::BTreeSet;

use proptest::collection::{btree_set, vec};
use proptest::prelude::*;
use proptest::sample::select;

use crate::grid::oriented;
use crate::support::run;
use crate::testing::check_cases;

/// A place as Golly counts: from the middle of the grid.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Spot {
    y: i64,
    x: i64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
struct Bounds {
    is_torus: bool,
    width: i64,
    height: i64,
}

impl Bounds {
    fn has(self, Spot { y, x }: Spot) -> bool {
        (0..self.width).contains(&(x + self.width / 2)) && (0..self.height).contains(&(y + self.height / 2))
    }

    fn wrap(self, Spot { y, x }: Spot) -> Spot {
        let wrap = |at: i64, side: i64| (at + side / 2).rem_euclid(side) - side / 2;
        Spot { y: wrap(y, self.height), x: wrap(x, self.width) }
    }
}

/// All that an RLE file with a `#CXRLE` line says.
#[derive(Debug, Clone, PartialEq, Eq)]
struct World {
    live: BTreeSet<Spot>,
    generation: usize,
    bounds: Option<Bounds>,
}

impl World {
    fn read(text: &str) -> Self {
        let after = |key: &str| text.split_once(key).map(|(_, rest)| rest.split([' ', '\n']).next().unwrap());
        let numbers = |text: &str| -> Vec<i64> { text.split(',').map(|number| number.parse().unwrap()).collect() };
        let corner = numbers(after("Pos=").unwrap());
        let cells = run(&["gridfind", "O"], text).clean();
        let spots = cells.lines().map(|line| numbers(&line.replace("\tO", "").replace('\t', ",")));
        Self {
            live: spots.map(|at| Spot { y: corner[1] + at[0], x: corner[0] + at[1] }).collect(),
            generation: after("Gen=").unwrap().parse().unwrap(),
            bounds: after("S23:").map(|grid| {
                let sides = numbers(&grid[1..]);
                Bounds { is_torus: grid.starts_with('T'), width: sides[0], height: sides[1] }
            }),
        }
    }

    fn step(&mut self) {
        let around = |spot: Spot| (0..9).map(move |at| Spot { y: spot.y + at / 3 - 1, x: spot.x + at % 3 - 1 });
        let wrap = |spot| self.bounds.filter(|bounds| bounds.is_torus).map_or(spot, |bounds| bounds.wrap(spot));
        let candidates = self.live.iter().copied().flat_map(around).map(wrap);
        let lives = |&spot: &Spot| {
            let count = around(spot).filter(|&other| self.live.contains(&wrap(other))).count();
            self.bounds.is_none_or(|bounds| bounds.has(spot)) && (count == 3 || count == 4 && self.live.contains(&spot))
        };
        self.live = candidates.filter(lives).collect();
        self.generation += 1;
    }
}

/// A pattern 5 wide and 4 high, which fits its grid.
fn pattern() -> impl Strategy<Value = String> {
    let grids = select(&["", ":T9,8", ":P10,7", ":T7,12"][..]);
    (btree_set(0..20usize, 5..14), -3..0i64, -3..0i64, 0..9usize, grids).prop_map(|(live, x, y, generation, grid)| {
        let row = |row: usize| (0..5).map(|col| if live.contains(&(5 * row + col)) { "o" } else { "b" }).collect();
        let rows: Vec<String> = (0..4).map(row).collect();
        format!("#CXRLE Pos={x},{y} Gen={generation}\nx = 5, y = 4, rule = B3/S23{grid}\n{}!\n", rows.join("$"))
    })
}

#[test]
fn a_pattern_runs_where_its_header_puts_it() {
    check_cases(60, 60, (pattern(), 0..25usize), |(text, passes)| {
        let mut world = World::read(&text);
        (0..passes).for_each(|_| world.step());
        let result = run(&["gridsub", "--life", "header", "--passes", &passes.to_string()], &text).clean();
        assert_eq!(World::read(&result), world, "{text}{result}");
        passes > 0 && !world.live.is_empty()
    });
}

#[test]
fn each_cell_stays_where_it_is_through_cuts_and_margins_that_fit_the_grid() {
    let cuts: &[&[&str]] = &[&["--rows", "1.."], &["--cols", "2.."], &["--trim"], &["--pad", "1"], &["--cols", "-2.."]];
    check_cases(60, 55, (pattern(), vec(select(cuts), 1..3)), |(text, mut cuts)| {
        // Two uses of an option would make a list.
        cuts.dedup_by_key(|cut| cut[0]);
        let (old, words) = (World::read(&text), [&["gridcut"][..], &cuts.concat()].concat());
        let ran = run(&words, &text);
        if ran.status == Some(2) {
            assert!(
                old.bounds.is_some() && words.contains(&"--pad") && ran.stderr.contains("passes an edge"),
                "{ran:?}"
            );
            return false;
        }
        let cells = run(&[&words[..], &["--to", "text"]].concat(), &text).clean();
        if cells.is_empty() {
            return false;
        }
        let new = World::read(&ran.clean());
        assert!(new.live.is_subset(&old.live) && new.live.len() == cells.matches('O').count(), "{text} {words:?}");
        assert_eq!((new.generation, new.bounds), (old.generation, old.bounds));
        true
    });
}

#[test]
fn a_grid_turns_with_its_board() {
    let ways = select(&["cw", "ccw", "180", "lr", "tb", "transpose", "antitranspose"][..]);
    check_cases(30, 55, (pattern(), ways), |(text, way)| {
        let life = |passes, text: &str| run(&["gridsub", "--life", "header", "--passes", passes], text).clean();
        let rows = |text: &str| -> Vec<Vec<char>> {
            run(&["gridflip", "none", "--to", "text"], text).clean().lines().map(|row| row.chars().collect()).collect()
        };
        let whole = life("0", &text);
        let turned = run(&["gridflip", way], &whole).clean();
        assert_eq!(rows(&life("9", &turned)), oriented(&rows(&life("9", &whole)), way), "{turned}");
        text.contains(':')
    });
}
