//! `gridsub --in-place` changes the bytes of the cells that it changes, and no others.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::support::{finish, tool};
use crate::testing::check_cases;

/// The ways in which people write one format. In each spelling, `@` stands for the cell.
#[derive(Debug)]
struct Habits {
    options: &'static [&'static str],
    start: &'static str,
    cells: &'static [&'static str],
    separators: &'static [&'static str],
    /// What goes before and after a row that is not the last.
    rows: &'static [[&'static str; 2]],
    last_row: [&'static str; 2],
}

const LINES: &[[&str; 2]] = &[["", "\n"], ["", "\r\n"]];
const HABITS: &[Habits] = &[
    Habits {
        options: &["--from", "csv", "--comment", "#"],
        start: "# 1,\"2\n",
        cells: &["@", "\"@\"", " @ ", " \"@\""],
        separators: &[","],
        rows: LINES,
        last_row: ["", ""],
    },
    Habits {
        options: &["-d", " "],
        start: "\n",
        cells: &["@"],
        separators: &[" ", "   ", "\t"],
        rows: &[["", "\n"], ["  ", " \r\n"]],
        last_row: ["", "\n\n"],
    },
    Habits {
        options: &["--from", "json"],
        start: "[\n",
        cells: &["@", " @\n"],
        separators: &[",", " , "],
        rows: &[["[", "],"], ["\t[ ", "]\r\n,\n"]],
        last_row: ["[", "]]"],
    },
    Habits {
        options: &["--from", "python"],
        start: "array([",
        cells: &["@", "np.int64(@)"],
        separators: &[", ", " ", "\n"],
        rows: &[["[", "]\n"], ["(", ",), "], ["array([", "], dtype='<i1'),"]],
        last_row: ["[", "]], dtype=int8)\n"],
    },
    Habits {
        options: &["--from", "markdown"],
        start: "1|2\n\n|a|b|c|\n|-|-|-|\n",
        cells: &["@", " @ ", "\t@   "],
        separators: &["|"],
        rows: &[["|", "|\n"], ["|", "\r\n"], [" | ", "|  \n"]],
        last_row: ["|", "|\n[^1]: 2"],
    },
    Habits {
        options: &[],
        start: "ncols 3\nnrows 4\nxllcorner 1\nyllcorner 2\ncellsize 1\n\n",
        cells: &["@"],
        separators: &[" ", "  ", "\n"],
        rows: &[["", "\n"], [" ", " "]],
        last_row: ["", "\r\n\x1a"],
    },
    Habits {
        options: &[],
        start: "P2 3 4 # 1 2\n9 ",
        cells: &["@"],
        separators: &[" ", "\n", " # 1\n"],
        rows: &[["", "\n"], [" ", " "]],
        last_row: ["", "\nby 1"],
    },
];

/// A file with four rows of three of these cells, in which `choices` pick each spelling.
fn spell(habits: &Habits, cells: &[u8], choices: &[Index]) -> String {
    let (mut text, mut choices) = (habits.start.to_owned(), choices.iter().cycle());
    for (index, row) in cells.chunks(3).enumerate() {
        let [open, close] = if index == 3 { habits.last_row } else { *choices.next().unwrap().get(habits.rows) };
        text += open;
        for (col, cell) in row.iter().enumerate() {
            text += if col == 0 { "" } else { *choices.next().unwrap().get(habits.separators) };
            text += &choices.next().unwrap().get(habits.cells).replace('@', &cell.to_string());
        }
        text += close;
    }
    text
}

#[test]
fn the_file_is_as_its_author_would_have_written_the_new_cells() {
    let cases = (select(Vec::from_iter(HABITS)), vec(1..4u8, 12), vec(any::<Index>(), 23));
    check_cases(200, 90, cases, |(habits, cells, choices)| {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, spell(habits, &cells, &choices)).unwrap();
        let mut command = tool("gridsub");
        finish(command.args(["--in-place", "1", "7"]).args(habits.options).arg(file.path()), "").clean();
        let changed = Vec::from_iter(cells.iter().map(|&cell| if cell == 1 { 7 } else { cell }));
        assert_eq!(std::fs::read_to_string(&file).unwrap(), spell(habits, &changed, &choices));
        changed != cells
    });
}

#[test]
fn a_long_file_of_distinct_words_keeps_its_quotes() {
    let rows = |word: &str| String::from_iter((0..60_000).map(|row| format!("\"name {row}\",{word}\n{row},é\n")));
    let file = tempfile::NamedTempFile::with_suffix(".csv").unwrap();
    std::fs::write(&file, rows("old")).unwrap();
    finish(tool("gridsub").args(["--in-place", "old", "newer"]).arg(file.path()), "").clean();
    assert!(std::fs::read_to_string(&file).unwrap() == rows("newer"));
}
