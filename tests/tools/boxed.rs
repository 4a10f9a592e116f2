//! Boxed tables read back in every frame, and drawings are not taken for them.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::grid::{ORIENTATIONS, oriented};
use crate::support::run;
use crate::testing::check_cases;

/// A small table in each of four frames, as sqlite3, psql, rich and tabulate draw them.
const FRAMES: &[&str] = &[
    "┌───┬───┐\n│ a │ b │\n├───┼───┤\n│ c │ d │\n└───┴───┘\n",
    " a | b \n---+---\n c | d\n(1 row)\n\n",
    "┏━━━┳━━━┓\n┃ a ┃ b ┃\n┡━━━╇━━━┩\n│ c │ d │\n└───┴───┘\n",
    "+-----+-----+\n| a   | b   |\n+=====+=====+\n| c   | d   |\n+-----+-----+\n",
];

fn cells_of(table: &str) -> Vec<Vec<String>> {
    let json = run(&["gridflip", "none", "--no-labels", "--to", "json"], table).clean();
    let rows: Vec<Vec<serde_json::Value>> = serde_json::from_str(&json).unwrap();
    let text = |cell: &serde_json::Value| cell.as_str().map_or_else(|| cell.to_string(), String::from);
    rows.iter().map(|row| row.iter().map(text).collect()).collect()
}

/// Tables of two to four columns, whose first cell is a word.
fn tables(words: &'static [&'static str]) -> impl Strategy<Value = Vec<Vec<String>>> {
    let rows = (2..5usize).prop_flat_map(move |cols| vec(vec(select(words).prop_map(String::from), cols), 2..5));
    rows.prop_map(|mut rows| {
        rows[0][0] = "name".into();
        rows
    })
}

#[test]
fn a_table_that_is_written_as_boxed_reads_back_with_no_option() {
    const WORDS: &[&str] =
        &["", "", "tea", "7", "-2.5", "木木", "😀", "e\u{301}", "a b", "x | y", "│", "-", "+", "n--"];
    check_cases(80, 80, tables(WORDS), |rows| {
        let boxed = run(&["gridflip", "none", "--to", "boxed"], serde_json::to_string(&rows).unwrap()).clean();
        // With a bar in a cell of every row, it may as well be a drawing.
        if rows.iter().all(|row| row.concat().contains('|')) {
            return false;
        }
        assert_eq!(cells_of(&boxed), rows, "{boxed}");
        assert_eq!(run(&["gridflip", "none"], &boxed).clean(), boxed);
        true
    });
}

#[test]
fn a_table_keeps_the_characters_of_its_frame_through_any_turn() {
    const WORDS: &[&str] = &["", "tea", "7", "120", "木木", "a b", "-"];
    let file = tempfile::NamedTempFile::new().unwrap();
    check_cases(60, 100, (tables(WORDS), select(FRAMES), select(&ORIENTATIONS[..])), |(rows, frame, way)| {
        // The frame is stretched to the table's size, and the table is drawn on it.
        let size = format!("{}x{}", rows.len(), rows[0].len());
        let large = run(&["gridpaste", "--scale", &size], frame).clean();
        let stretched = run(&["gridcut", "--step", "2"], large).clean();
        std::fs::write(&file, stretched).unwrap();
        let words = ["gridpaste", "--no-labels", "--onto", file.path().to_str().unwrap()];
        let table = run(&words, serde_json::to_string(&rows).unwrap()).clean();
        let turned = run(&["gridflip", way, "--no-labels"], &table).clean();
        assert_eq!(cells_of(&turned), oriented(&rows, way), "{turned}");
        assert_eq!(run(&["gridcheck", "--lines"], &turned).clean(), "", "{turned}");
        let is_drawn = |mark: &char| "|+=".contains(*mark) || ('─'..='╿').contains(mark);
        assert!(turned.chars().filter(is_drawn).all(|mark| frame.contains(mark)), "{turned}");
        true
    });
}

#[test]
fn a_maze_of_rooms_stays_characters() {
    let walls =
        (2..5usize, 2..5usize).prop_flat_map(|(rows, cols)| vec(vec((any::<bool>(), any::<bool>()), cols), rows));
    check_cases(
        80,
        80,
        (walls, select(&[["+", "-", "|"], ["┼", "─", "│"]][..])),
        |(walls, [post, dash, bar])| {
            let (cols, floor) = (walls[0].len(), dash.repeat(3));
            let outer_wall = format!("{post}{}\n", format!("{floor}{post}").repeat(cols));
            let mut maze = outer_wall.clone();
            for (index, row) in walls.iter().enumerate() {
                let rooms = row[1..].iter().map(|&(has_left, _)| format!("{} . ", if has_left { bar } else { " " }));
                maze += &format!("{bar} S {}{bar}\n", String::from_iter(rooms));
                let floors =
                    row.iter().map(|&(_, has_floor)| format!("{}{post}", if has_floor { &floor } else { "   " }));
                maze += &if index + 1 < walls.len() {
                    format!("{post}{}\n", String::from_iter(floors))
                } else {
                    outer_wall.clone()
                };
            }
            let has_door = walls.iter().any(|row| row[1..].iter().any(|&(has_left, _)| !has_left));
            if has_door {
                let size = run(&["damier-decode", "--size-only"], &maze).clean();
                assert_eq!(size, format!("{}\t{}\n", 2 * walls.len() + 1, 4 * cols + 1), "{maze}");
            }
            has_door
        },
    );
}
