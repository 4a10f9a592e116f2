//! Stages, cycles and long lists of rules, against plain models.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::support::{Ran, run};
use crate::testing::check_cases;

/// Some move cells, some turn them into others, and some undo each other.
const RULES: &[&str] = &[
    "a b",
    "b c",
    "c a",
    "a. .a",
    "b/. ./b",
    ".c c.",
    "ab ba",
    "./a a/.",
    ". a near b=2",
    "a . beside a=1..",
    "a? ?c",
];

#[derive(Debug, Clone)]
struct Stage {
    rules: Vec<&'static str>,
    settles: bool,
}

#[derive(Debug, Clone)]
struct Job {
    stages: Vec<Stage>,
    options: &'static [&'static str],
    board: String,
}

fn job() -> impl Strategy<Value = Job> {
    // So many rules for one cell become a table.
    let table = vec(select(&RULES[..3]), 1..3).prop_map(|rules| [rules, vec!["x y"; 8]].concat());
    let stage = (prop_oneof![3 => vec(select(RULES), 1..3), 1 => table], prop::bool::weighted(0.3));
    let stage = stage.prop_map(|(rules, settles)| Stage { rules, settles });
    let options = select(vec![&[][..], &["--wrap"], &["--rotate"]]);
    (vec(stage, 1..4), options, "([abc..]{4}\n){2,4}").prop_map(|(stages, options, board)| Job {
        stages,
        options,
        board,
    })
}

/// The numbers of a record.
fn numbers(ran: Ran) -> Vec<usize> {
    ran.clean().split_whitespace().map(|field| field.parse().unwrap()).collect()
}

impl Job {
    /// All stages in one `gridsub`.
    fn run(&self, more: &[&str]) -> Ran {
        let mut words = [&["gridsub"], self.options, more].concat();
        for stage in &self.stages {
            words.extend(stage.rules.iter().flat_map(|rule| ["-e", rule]));
            words.push(if stage.settles { "--settle" } else { "--then" });
        }
        run(&words, &self.board)
    }

    /// One pass, by a `gridsub` for each stage. Returns the changes, unless a stage never settles.
    fn pass_by_pipe(&self, board: &mut String) -> Option<usize> {
        let mut changes = 0;
        for stage in &self.stages {
            let mut words = [&["gridsub"], self.options].concat();
            words.extend(stage.rules.iter().flat_map(|rule| ["-e", rule]));
            words.extend(stage.settles.then_some("--repeat"));
            let ran = run(&words, &*board);
            if ran.stderr.contains("never settles") {
                return None;
            }
            words.push("-c");
            changes += numbers(run(&words, &*board))[1];
            *board = ran.clean();
        }
        Some(changes)
    }
}

#[test]
fn stages_are_the_same_rules_in_a_pipe() {
    check_cases(100, 30, (job(), 1..4usize), |(job, passes)| {
        let option = format!("--passes={passes}");
        let (mut board, mut changing_passes, mut changes) = (job.board.clone(), 0, 0);
        for _ in 0..passes {
            let Some(changed) = job.pass_by_pipe(&mut board) else {
                let ran = job.run(&[&option]);
                assert!(ran.status == Some(2) && ran.stderr.contains("a stage never settles"), "{ran:?}");
                return false;
            };
            changing_passes += usize::from(changed > 0);
            changes += changed;
        }
        assert_eq!(job.run(&[&option]).clean(), board);
        assert_eq!(numbers(job.run(&[&option, "-c"])), [changing_passes, changes]);
        job.stages.len() > 1 && changes > 0
    });
}

#[test]
fn a_cycle_is_the_one_in_a_list_of_every_board() {
    // Few boards come to rest once each kind of cell turns into the next.
    let restless = job().prop_map(|mut job| {
        job.stages.push(Stage { rules: RULES[..3].to_vec(), settles: false });
        job
    });
    check_cases(120, 15, (prop_oneof![job(), restless], 0..12usize), |(job, most_passes)| {
        let found = job.run(&["--cycle", &format!("--passes={most_passes}")]);
        let mut boards = vec![job.board.clone()];
        for _ in 0..most_passes {
            let next = Job { board: boards[boards.len() - 1].clone(), ..job.clone() }.run(&[]);
            if next.status == Some(2) {
                assert_eq!(found, next);
                return false;
            }
            if let Some(start) = boards.iter().position(|board| *board == next.stdout) {
                let period = boards.len() - start;
                assert_eq!(found.status, Some(0));
                assert_eq!(numbers(found), [start, period, 0, 0]);
                return period > 1;
            }
            boards.push(next.clean());
        }
        assert_eq!((&found.stdout[..], found.status), ("\\N\t\\N\t\\N\t\\N\n", Some(1)));
        false
    });
}

#[test]
fn of_many_rules_the_first_that_matches_a_cell_by_itself_wins() {
    const CELLS: &[&str] = &["a", "A", "b", "é", "e\u{301}", "1", "1.0", "+1", "01", "2", "2e0", "7", "word", "WORD"];
    const CLASSES: &[&str] = &["[a,2]", "[^a,1,2,7]", "[a-b]", "1..2", "[5..,b]"];
    let pattern = prop_oneof![5 => select(CELLS), 1 => select(CLASSES)];
    let options = select(vec![&[][..], &["-i"], &["--numeric"], &["-i", "--numeric"]]);
    check_cases(40, 90, (vec(pattern, 9..14), options), |(patterns, options)| {
        let rewrite = |rules: &[String]| {
            let mut words = [&["gridsub", "--from=csv"], options].concat();
            words.extend(rules.iter().flat_map(|rule| ["-e", rule]));
            let ran = run(&words, CELLS.join(",") + "\n");
            assert_eq!(ran.status, Some(0), "{ran:?}");
            ran.stdout.trim_end().split(',').map(String::from).collect::<Vec<_>>()
        };
        let rules: Vec<String> = patterns.iter().zip(0..).map(|(pattern, n)| format!("{pattern} rule{n}")).collect();
        let mut wanted: Vec<String> = CELLS.iter().map(|&cell| cell.into()).collect();
        for rule in rules.chunks(1).rev() {
            for (cell, new) in wanted.iter_mut().zip(rewrite(rule)) {
                if new.starts_with("rule") {
                    *cell = new;
                }
            }
        }
        assert_eq!(rewrite(&rules), wanted);
        wanted != CELLS
    });
}

#[test]
fn the_endless_plane_takes_any_number_of_conditions() {
    let mut words = vec!["gridsub".to_owned(), "--life=header".to_owned()];
    words.extend(('一'..).take(300).map(|absent| format!("--near={absent}=0")));
    assert_eq!(run(&words, "x = 3, y = 1\n3o!\n").clean(), "x = 3, y = 3\nbo$bo$bo!\n");
}
