//! Reading with no option, through the real tools: pipelines, pipes that pause, and boards that must stay characters.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::formats::{FORMATS, Format};
use crate::support::{Ran, finish, finish_raw, run, script, tool};
use crate::testing::check_cases;

/// What a second tool has made of the output of a first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Outcome {
    Same,
    /// It asks for `--split`.
    Refused,
    /// The bytes are those of a commoner board, in a way that the manual lists.
    Exception,
}

fn cells_of(options: &[&str], file: &[u8]) -> Ran {
    finish(tool("gridflip").args(["none", "--to", "json"]).args(options), file)
}

/// Whether damier-board(5) lists such a board as one that needs an option.
fn is_exception(format: &Format, boards: &[Vec<Vec<serde_json::Value>>]) -> bool {
    let is_column = boards.iter().flatten().all(|row| row.len() == 1);
    let is_lone_row = matches!(boards, [rows] if rows.len() == 1);
    match format.name {
        "csv" | "tsv" | "boxed" => is_column,
        "spaced" => is_column || is_lone_row,
        // Only a board of 8 by 8 is recognised, and these are smaller.
        "fen" => true,
        _ => false,
    }
}

#[test]
fn what_one_tool_writes_the_next_reads_with_no_option() {
    const FIRSTS: &[&[&str]] = &[
        &["gridflip", "none"],
        &["gridflip", "cw"],
        &["gridflip", "lr"],
        &["gridcut", "--rows", "0"],
        &["gridcut", "--cols", "0"],
        &["gridcut", "--cols", "..1"],
        &["gridcut", "--tiles", "2"],
        &["gridpaste", "--times", "2"],
    ];
    let places = (1..5usize, 1..5usize).prop_flat_map(|(rows, cols)| vec(vec(any::<bool>(), cols), rows));
    let counts = RefCell::new(BTreeMap::new());
    check_cases(40, 100, (places, select(FIRSTS)), |(mut places, first)| {
        // A Sokoban row needs a wall.
        places.iter_mut().for_each(|row| row[0] = true);
        for format in FORMATS {
            let from = ["--from", format.name];
            let (ran, file) = finish_raw(tool(first[0]).args(&first[1..]).args(from), format.file_of(&places));
            ran.clean();
            let splits = first.contains(&"--tiles").then_some("--split");
            let told = cells_of(&Vec::from_iter(from.into_iter().chain(splits)), &file);
            let boards = Vec::from_iter(told.stdout.lines().map(|line| serde_json::from_str(line).unwrap()));
            let untold = cells_of(&[], &file);
            // A list keeps the types of its cells, and a raster has numbers.
            let spelling = |ran: &Ran| ran.stdout.replace('"', "");
            let outcome = if untold.status == Some(0) && spelling(&untold) == spelling(&told) {
                Outcome::Same
            } else if untold.stderr.contains("--split") && splits.is_some() {
                Outcome::Refused
            } else {
                // Without its walls, a tile is no Sokoban level.
                let is_no_level = format.name == "sokoban" && splits.is_some();
                assert!(
                    is_no_level || is_exception(format, &boards),
                    "{first:?} wrote {file:?} as {}: {untold:?}",
                    format.name
                );
                Outcome::Exception
            };
            *counts.borrow_mut().entry(outcome).or_insert(0) += 1;
        }
        true
    });
    let counts = counts.into_inner();
    let percent = |outcome| 100 * counts.get(&outcome).unwrap_or(&0) / counts.values().sum::<usize>();
    assert!(
        percent(Outcome::Same) >= 75 && percent(Outcome::Refused) <= 10 && percent(Outcome::Exception) <= 15,
        "{counts:?}"
    );
}

#[test]
fn empty_words_at_the_edges_of_a_table_read_back_with_no_option() {
    let word = select(&["", "", "", "tea", "7", "a b"][..]);
    let rows = (2..5usize).prop_flat_map(move |cols| vec(vec(word.clone(), cols), 1..5));
    check_cases(200, 10, (rows, select(&["csv", "tsv"][..])), |(rows, format)| {
        let json = serde_json::to_string(&rows).unwrap();
        let file = run(&["gridflip", "none", "--from", "json", "--to", format], &json).clean();
        let read = run(&["gridflip", "none", "--to", "python"], &file).clean();
        let quoted = read.replace("\"7\"", "7").replace('7', "\"7\"");
        assert_eq!(serde_json::from_str::<Vec<Vec<String>>>(&quoted).unwrap(), rows, "{file:?}");
        file.contains("\"\"")
    });
}

/// Whether each board in a folder is read as characters of its size. One run reads them all.
fn share_of_characters(boards: &[(String, usize, usize)]) -> f64 {
    let folder = tempfile::tempdir().unwrap();
    for (index, (text, ..)) in boards.iter().enumerate() {
        std::fs::write(folder.path().join(index.to_string()), text).unwrap();
    }
    let names = (0..boards.len()).map(|index| index.to_string());
    let sizes = finish(tool("damier-decode").arg("--size-only").args(names).current_dir(folder.path()), "").stdout;
    let is_right = |(index, (_, rows, cols)): &(usize, &(String, usize, usize))| {
        sizes.lines().any(|line| line == format!("{rows}\t{cols}\t{index}"))
    };
    boards.iter().enumerate().filter(is_right).count() as f64 / boards.len() as f64
}

#[test]
fn generated_boards_stay_characters_whatever_their_symbols() {
    const SYMBOLS: &[&str] = &[" ", " ", ",", "0", "1", "7", "#", ".", "X", "a", ";", "|"];
    const KINDS: &[&str] =
        &["random", "random", "random", "checkerboard", "identity", "upper-triangular", "border", "maze"];
    let boards = RefCell::new(Vec::new());
    let objects = vec((0..6usize, 0..9usize, select(SYMBOLS)), 1..30);
    let symbols = proptest::sample::subsequence(&SYMBOLS[1..], 2).prop_shuffle();
    check_cases(
        500,
        100,
        (select(KINDS), symbols, 6..10usize, 9..14usize, objects),
        |(kind, symbols, rows, cols, objects)| {
            let (rows, cols) = if kind == "maze" { (rows | 1, cols | 1) } else { (rows, cols) };
            let (size, seed) = (format!("{rows}x{cols}"), boards.borrow().len().to_string());
            let mut words = vec!["gridgen", kind, &size, "--symbols", symbols[0], "--symbols", symbols[1]];
            if matches!(kind, "random" | "maze") {
                words.extend(["--seed", &seed]);
            }
            let records =
                String::from_iter(objects.iter().map(|(row, col, symbol)| format!("{row}\t{col}\t{symbol}\n")));
            let drawn = run(&["rr-render", &size, "--last-wins", "--fill", symbols[0]], records);
            boards.borrow_mut().extend([run(&words, ""), drawn].map(|ran| (ran.clean(), rows, cols)));
            true
        },
    );
    let share = share_of_characters(&boards.into_inner());
    assert!(share >= 0.995, "only {share} stayed characters");
}

#[test]
fn a_live_pipe_flows() {
    let mut child = tool("gridfind").arg("1").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut input, mut records) = (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    for (row, record) in [("0 1 0\n", "0\t1\t1"), ("0 0 1\n", "1\t2\t1")] {
        input.write_all(row.as_bytes()).unwrap();
        assert_eq!(records.next().unwrap().unwrap(), record);
    }
    drop(input);
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_pipe_that_belies_its_first_lines_is_an_error() {
    let mut command = tool("gridfind");
    let mut child =
        command.arg("3").stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    input.write_all(b"3\n").unwrap();
    // The record shows that the line has been taken for a row.
    assert_eq!(BufReader::new(child.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap(), "0\t0\t3");
    input.write_all(b"0 0 0\n0 0 0\n0 0 0\n").unwrap();
    drop(input);
    let output = child.wait_with_output().unwrap();
    assert!(
        output.status.code() == Some(2) && String::from_utf8_lossy(&output.stderr).contains("paused"),
        "{output:?}"
    );
}

#[test]
fn a_title_waits_for_its_board() {
    assert_eq!(script("(echo 'The result:'; sleep 0.7; echo '0 1'; echo '0 0') | gridfind 1").clean(), "0\t1\t1\n");
}

#[test]
fn an_endless_input_is_left_at_the_first_match() {
    assert_eq!(script("yes '0 1 0' 2>&- | gridfind -m 1 1; yes 0,1 2>&- | gridfind -q 1").clean(), "0\t1\t1\n");
}
