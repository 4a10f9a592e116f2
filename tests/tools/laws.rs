//! Laws that hold through pipes of tools.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::grid::{Grid, ORIENTATIONS, Shape, grid, oriented};
use crate::support::run;
use crate::testing::check_cases;

const AROUND_TILES: &[usize] = &[1, 2, 3, 15, 16, 17, 32, 35];

fn rectangle<T: std::fmt::Debug>(cell: impl Strategy<Value = T> + Clone) -> impl Strategy<Value = Vec<Vec<T>>> {
    (1..5usize, 1..5usize).prop_flat_map(move |(rows, cols)| vec(vec(cell.clone(), cols), rows))
}

fn hostile_word() -> impl Strategy<Value = String> + Clone {
    let pieces =
        &["a", "1", " ", ",", ";", "\t", "\"", "'", "\n", "\r", "\\", "é", "\x1b", "sep=", "\\N", "\u{feff}", "🇫🇷"];
    vec(select(&pieces[..]), 0..4).prop_map(|pieces| pieces.concat())
}

#[test]
fn decoding_then_rendering_gives_boards_back() {
    let boards = vec(
        rectangle(select(&[".", ".", "#", "\\", "\t", "\"", "7", ",", ":", "N", "█", "e\u{301}", "👨‍🎨", "\x1b"][..])),
        1..4,
    );
    check_cases(48, 95, boards, |boards| {
        let texts: Vec<String> =
            boards.iter().map(|rows| rows.iter().map(|row| row.concat() + "\n").collect()).collect();
        let records = run(&["damier-decode", "--split", "--from", "text"], texts.join("\n")).clean();
        assert_eq!(run(&["rr-render"], &records).clean(), texts.join("\n"));
        records.lines().any(|line| !line.starts_with("#size"))
    });
}

#[test]
fn formats_with_words_read_back_what_they_write() {
    let rows = rectangle(hostile_word());
    let format = select(&["csv", "tsv", "json"][..]);
    check_cases(48, 65, (rows, format), |(mut rows, format)| {
        let written =
            run(&["gridflip", "none", "--from", "json", "--to", format], serde_json::to_string(&rows).unwrap()).clean();
        if format != "json" {
            crate::formats::guard_formulas(&mut rows);
        }
        assert_eq!(run(&["gridflip", "none", "--ragged", "--from", format], &written).clean(), written);
        let records =
            run(&["gridfind", "-v", "absent", "--ragged", "--from", format, "--to", "json"], &written).clean();
        let symbols =
            records.lines().map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap()["symbol"].clone());
        assert_eq!(symbols.collect::<Vec<_>>(), rows.concat());
        let records = run(&["gridfind", "-v", "absent", "--ragged", "--from", format], &written).clean();
        assert_eq!(run(&["rr-render", "--to", format], records).clean(), written);
        rows.concat().iter().any(|word| word.contains(['"', '\n', '\r', '\t']))
    });
}

#[test]
fn formats_with_characters_read_back_what_they_write() {
    let rows = rectangle(select(&["#", "*", ".", "@"][..]));
    let format = select(&["text", "sokoban", "life", "movingai", "python"][..]);
    check_cases(48, 25, (rows, format), |(rows, format)| {
        let text: String = rows.iter().map(|row| format!("#{}\n", row.concat())).collect();
        let text = if format == "life" { text.replace(['#', '@'], "O") } else { text };
        let written = run(&["gridflip", "none", "--to", format], &text).clean();
        assert_eq!(run(&["gridflip", "none", "--from", format, "--to", "text"], &written).clean(), text);
        written != text
    });
}

#[test]
fn flips_follow_their_definitions() {
    let board = grid(Shape::Any, AROUND_TILES);
    let name = select(&ORIENTATIONS[..]);
    check_cases(48, 70, (board, name), |(board, name)| {
        let filled: Vec<Vec<_>> =
            board.rows.iter().map(|row| (0..board.width()).map(|col| row.get(col).copied()).collect()).collect();
        let rows = oriented(&filled, name).into_iter().map(|row| {
            let len = row.iter().rposition(Option::is_some).map_or(0, |last| last + 1);
            row[..len].iter().map(|cell| cell.unwrap_or(3)).collect()
        });
        let wanted = Grid { kind: board.kind, rows: rows.collect() };
        assert_eq!(board.run(&["gridflip", name, "--fill", &board.kind.symbol(3)]), wanted.text());
        wanted != board
    });
}

#[test]
fn four_turns_or_two_flips_change_nothing() {
    let board = grid(Shape::Rectangle, AROUND_TILES);
    let name = select(&ORIENTATIONS[1..]);
    check_cases(48, 90, (board, name), |(board, name)| {
        let times = if name.ends_with("cw") { 4 } else { 2 };
        let once = board.run(&["gridflip", name]);
        assert_eq!((1..times).fold(once.clone(), |text, _| board.run_on(&["gridflip", name], &text)), board.text());
        once != board.text()
    });
}

#[test]
fn canonical_is_the_least_of_all_eight() {
    let board = grid(Shape::Rectangle, &[1, 2, 3, 4, 16]);
    let name = select(&ORIENTATIONS[..]);
    check_cases(48, 75, (board, name), |(board, name)| {
        let turned = |name| Grid { kind: board.kind, rows: oriented(&board.rows, name) };
        let key = |grid: &Grid| {
            (grid.rows.len(), grid.rows.concat().iter().map(|&cell| grid.kind.symbol(cell)).collect::<Vec<_>>())
        };
        let least = ORIENTATIONS.map(turned).into_iter().min_by_key(key).unwrap();
        assert_eq!(turned(name).run(&["gridflip", "canonical"]), least.text());
        least != turned(name)
    });
}

#[test]
fn cutting_undoes_padding() {
    let board = grid(Shape::Rectangle, AROUND_TILES);
    let margin = 0..4usize;
    check_cases(48, 60, (board, margin), |(board, margin)| {
        let padded = board.run(&["gridcut", "--pad", &margin.to_string()]);
        let (range, frame) =
            (format!("{margin}..-{}", margin + 1), format!("{margin},{margin},{},{}", board.rows.len(), board.width()));
        for cut in [
            &["gridcut", "--trim"][..],
            &["gridcut", "--rows", &range, "--cols", &range],
            &["gridcut", "--box", &frame],
        ] {
            assert_eq!(board.run_on(cut, &padded), board.text(), "{cut:?}");
        }
        padded != board.text()
    });
}

#[test]
fn a_window_keeps_the_cells_in_it() {
    let board = grid(Shape::Any, AROUND_TILES);
    let top = 0..5usize;
    let left = 0..5usize;
    let more = 0..20usize;
    check_cases(48, 55, (board, top, left, more), |(board, top, left, more)| {
        let rows: Vec<Vec<_>> = board
            .rows
            .iter()
            .skip(top)
            .take(more + 1)
            .map(|row| row.iter().skip(left).take(more + 1).copied().collect())
            .collect();
        let wanted = if rows.concat().is_empty() { String::new() } else { Grid { kind: board.kind, rows }.text() };
        let [rows, cols] = [top, left].map(|start| format!("{start}..{}", start + more));
        assert_eq!(board.run(&["gridcut", "--rows", &rows, "--cols", &cols]), wanted);
        !wanted.is_empty() && wanted != board.text()
    });
}

#[test]
fn lists_keep_the_rows_and_columns_that_the_board_has_in_their_order() {
    let list = || vec((0..4usize, 0..3usize), 1..4);
    check_cases(48, 55, (grid(Shape::Any, &[1, 3, 5]), list(), list()), |(board, rows, cols)| {
        let indices = |list: &[(usize, usize)], len: usize| {
            Vec::from_iter(list.iter().flat_map(|&(first, more)| first..=first + more).filter(|&index| index < len))
        };
        // Only the rows down to the last that is wanted have a say in how wide the board is.
        let kept_rows = indices(&rows, board.rows.len());
        let width = board.rows.iter().take(kept_rows.iter().max().map_or(0, |last| last + 1)).map(Vec::len).max();
        let kept_cols = indices(&cols, width.unwrap_or(0));
        let cut_row = |&row: &usize| {
            let len = kept_cols.iter().rposition(|&col| col < board.rows[row].len()).map_or(0, |last| last + 1);
            kept_cols[..len].iter().map(|&col| board.rows[row].get(col).copied().unwrap_or(3)).collect()
        };
        let cut = Grid { kind: board.kind, rows: kept_rows.iter().map(cut_row).collect() };
        let wanted = if cut.rows.concat().is_empty() { String::new() } else { cut.text() };
        let [rows, cols] = [rows, cols].map(|list| {
            Vec::from_iter(list.iter().map(|(first, more)| format!("{first}..{}", first + more))).join(",")
        });
        assert_eq!(board.run(&["gridcut", "--rows", &rows, "--cols", &cols, "--fill", &board.kind.symbol(3)]), wanted);
        !wanted.is_empty()
    });
}

#[test]
fn differences_are_the_cells_that_differ() {
    let old = grid(Shape::Any, &[1, 3, 5]);
    let new = grid(Shape::Any, &[1, 3, 5]);
    let is_near = any::<bool>();
    check_cases(48, 80, (old, new, is_near), |(old, new, is_near)| {
        let mut new = Grid { kind: old.kind, rows: if is_near { old.rows.clone() } else { new.rows } };
        new.rows[0].reverse();
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, new.text()).unwrap();
        let cell = |grid: &Grid, row, col| grid.get(row, col).map_or("\\N".into(), |cell| grid.kind.symbol(cell));
        let places = (0..5).flat_map(|row| (0..129).map(move |col| (row, col)));
        let pairs = places
            .map(|(row, col)| (row, col, cell(&new, row, col), cell(&old, row, col)))
            .filter(|(.., new, old)| new != old);
        let wanted: String = pairs.map(|(row, col, new, old)| format!("{row}\t{col}\t{new}\t{old}\n")).collect();
        assert_eq!(old.run(&["griddiff", "-", file.path().to_str().unwrap()]), wanted);
        !wanted.is_empty()
    });
}

#[test]
fn the_census_counts_by_first_appearance() {
    let board = grid(Shape::Any, &[1, 4, 30]);
    check_cases(48, 90, board, |board| {
        let cells = board.rows.concat();
        let firsts = cells.iter().enumerate().filter(|(index, cell)| !cells[..*index].contains(cell));
        let lines = firsts.map(|(_, cell)| {
            format!("{}\t{}\n", board.kind.symbol(*cell), cells.iter().filter(|other| *other == cell).count())
        });
        assert_eq!(board.run(&["gridcheck"]), lines.collect::<String>());
        cells.iter().any(|&cell| cell != cells[0])
    });
}

#[test]
fn a_transposition_in_several_bands_loses_nothing() {
    let board = run(&["gridgen", "random", "1280x1700", "--seed", "1"], "").clean();
    let rows: Vec<Vec<u8>> = board.lines().map(Into::into).collect();
    for name in ["cw", "ccw"] {
        let wanted = oriented(&rows, name).join(&b'\n');
        assert!(run(&["gridflip", name], &board).clean().trim_end().as_bytes() == wanted, "{name}");
    }
}

#[test]
fn unique_keeps_the_first_of_the_boards_that_canonical_makes_the_same() {
    let board =
        (1..3usize).prop_flat_map(|cols| proptest::collection::vec(proptest::collection::vec("[aé]", cols), 1..3));
    crate::testing::check_cases(16, 60, proptest::collection::vec(board, 4..12), |boards| {
        let texts =
            Vec::from_iter(boards.iter().map(|rows| String::from_iter(rows.iter().map(|row| row.concat() + "\n"))));
        let forms = run(&["gridflip", "canonical", "--split", "--to", "json"], texts.join("\n")).clean();
        let mut seen = std::collections::BTreeSet::new();
        let firsts = Vec::from_iter(
            texts.iter().zip(forms.lines()).filter(|(_, form)| seen.insert(*form)).map(|(text, _)| &text[..]),
        );
        assert_eq!(run(&["gridcut", "--split", "--unique"], texts.join("\n")).clean(), firsts.join("\n"));
        firsts.len() < texts.len()
    });
}
