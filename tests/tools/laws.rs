//! Laws that hold through pipes of tools.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::grid::{Grid, ORIENTATIONS, Shape, grid, oriented};
use crate::support::{run, seeded};

const AROUND_TILES: &[usize] = &[1, 2, 3, 15, 16, 17, 32, 35];

fn rectangle<T: std::fmt::Debug>(cell: impl Strategy<Value = T> + Clone) -> impl Strategy<Value = Vec<Vec<T>>> {
    (1..5usize, 1..5usize).prop_flat_map(move |(rows, cols)| vec(vec(cell.clone(), cols), rows))
}

fn hostile_word() -> impl Strategy<Value = String> + Clone {
    let pieces = &[
        "a", "1", " ", ",", ";", "\t", "\"", "'", "\n", "\r", "\\", "é", "\x1b", "\0", "sep=", "\\N", "\u{feff}", "🇫🇷",
    ];
    vec(select(&pieces[..]), 0..4).prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn decoding_then_rendering_gives_boards_back(
        boards in vec(
            rectangle(select(
                &[".", ".", "#", "\\", "\t", "\"", "7", ",", ":", "N", "█", "e\u{301}", "👨‍🎨", "\x1b"][..],
            )),
            1..4,
        ),
    ) {
        let texts: Vec<String> =
            boards.iter().map(|rows| rows.iter().map(|row| row.concat() + "\n").collect()).collect();
        let records = run(&["damier-decode", "--split", "--from", "text"], texts.join("\n")).clean();
        assert_eq!(run(&["rr-render"], records).clean(), texts.join("\n"));
    }

    #[test]
    fn formats_with_words_read_back_what_they_write(
        rows in rectangle(hostile_word()),
        format in select(&["csv", "tsv", "json"][..]),
    ) {
        let written =
            run(&["gridflip", "none", "--from", "json", "--to", format], serde_json::to_string(&rows).unwrap()).clean();
        assert_eq!(run(&["gridflip", "none", "--ragged", "--from", format], &written).clean(), written);
        let records =
            run(&["gridfind", "-v", "absent", "--ragged", "--from", format, "--to", "json"], &written).clean();
        let symbols =
            records.lines().map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap()["symbol"].clone());
        assert_eq!(symbols.collect::<Vec<_>>(), rows.concat());
        let records = run(&["gridfind", "-v", "absent", "--ragged", "--from", format], &written).clean();
        assert_eq!(run(&["rr-render", "--to", format], records).clean(), written);
    }

    #[test]
    fn formats_with_characters_read_back_what_they_write(
        rows in rectangle(select(&["#", "*", ".", "@"][..])),
        format in select(&["text", "sokoban", "life", "movingai", "python"][..]),
    ) {
        let text: String = rows.iter().map(|row| format!("#{}\n", row.concat())).collect();
        let text = if format == "life" { text.replace(['#', '@'], "O") } else { text };
        let written = run(&["gridflip", "none", "--to", format], &text).clean();
        assert_eq!(run(&["gridflip", "none", "--from", format, "--to", "text"], written).clean(), text);
    }

    #[test]
    fn flips_follow_their_definitions(board in grid(Shape::Any, AROUND_TILES), name in select(&ORIENTATIONS[..])) {
        let filled: Vec<Vec<_>> =
            board.rows.iter().map(|row| (0..board.width()).map(|col| row.get(col).copied()).collect()).collect();
        let rows = oriented(&filled, name).into_iter().map(|row| {
            let len = row.iter().rposition(Option::is_some).map_or(0, |last| last + 1);
            row[..len].iter().map(|cell| cell.unwrap_or(3)).collect()
        });
        let wanted = Grid { kind: board.kind, rows: rows.collect() };
        assert_eq!(board.run(&["gridflip", name, "--fill", &board.kind.symbol(3)]), wanted.text());
    }

    #[test]
    fn four_turns_or_two_flips_change_nothing(
        board in grid(Shape::Rectangle, AROUND_TILES),
        name in select(&ORIENTATIONS[1..]),
    ) {
        let times = if name.ends_with("cw") { 4 } else { 2 };
        assert_eq!((0..times).fold(board.text(), |text, _| board.run_on(&["gridflip", name], &text)), board.text());
    }

    #[test]
    fn canonical_is_the_least_of_all_eight(
        board in grid(Shape::Rectangle, &[1, 2, 3, 4, 16]),
        name in select(&ORIENTATIONS[..]),
    ) {
        let turned = |name| Grid { kind: board.kind, rows: oriented(&board.rows, name) };
        let key = |grid: &Grid| {
            (grid.rows.len(), grid.rows.concat().iter().map(|&cell| grid.kind.symbol(cell)).collect::<Vec<_>>())
        };
        assert_eq!(
            turned(name).run(&["gridflip", "canonical"]),
            ORIENTATIONS.map(turned).into_iter().min_by_key(key).unwrap().text()
        );
    }

    #[test]
    fn cutting_undoes_padding(board in grid(Shape::Rectangle, AROUND_TILES), margin in 0..4usize) {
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
    }

    #[test]
    fn a_window_keeps_the_cells_in_it(
        board in grid(Shape::Any, AROUND_TILES),
        top in 0..5usize,
        left in 0..5usize,
        more in 0..20usize,
    ) {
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
    }

    #[test]
    fn differences_are_the_cells_that_differ(
        old in grid(Shape::Any, &[1, 3, 5]),
        new in grid(Shape::Any, &[1, 3, 5]),
        is_near: bool,
    ) {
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
    }

    #[test]
    fn the_census_counts_by_first_appearance(board in grid(Shape::Any, &[1, 4, 30])) {
        let cells = board.rows.concat();
        let firsts = cells.iter().enumerate().filter(|(index, cell)| !cells[..*index].contains(cell));
        let lines = firsts.map(|(_, cell)| {
            format!("{}\t{}\n", board.kind.symbol(*cell), cells.iter().filter(|other| *other == cell).count())
        });
        assert_eq!(board.run(&["gridcheck"]), lines.collect::<String>());
    }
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
