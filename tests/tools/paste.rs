//! `gridpaste` against a plain model, and against `gridcut`, which undoes it.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::support::{finish, run, tool};
use crate::testing::check_cases;

type Rows = Vec<Vec<&'static str>>;

const CELLS: &[&str] = &["a", "b", "_", "█", "e\u{301}"];

fn text(rows: &Rows) -> String {
    rows.iter().map(|row| row.concat() + "\n").collect()
}

fn rectangle(most: usize) -> impl Strategy<Value = Rows> {
    (1..most, 1..most).prop_flat_map(|(rows, cols)| vec(vec(select(CELLS), cols), rows))
}

fn size(most: usize) -> impl Strategy<Value = [usize; 2]> {
    [1..most, 1..most]
}

fn spell([rows, cols]: [usize; 2]) -> String {
    format!("{rows}x{cols}")
}

/// The result a cell at a time, with `~` where there is none.
fn model(boards: &[Rows], across: usize, gap: usize, times: [usize; 2], scale: [usize; 2]) -> Rows {
    let width = |column: usize| boards.iter().skip(column).step_by(across).flatten().map(Vec::len).max().unwrap();
    let mut sheet = Rows::new();
    for band in boards.chunks(across) {
        for row in 0..band.iter().map(Vec::len).max().unwrap() + gap {
            let mut cells = Vec::new();
            for column in 0..across.min(boards.len()) {
                let cell = |col| band.get(column)?.get(row)?.get(col).copied();
                cells.extend((0..width(column) + gap).map(|col: usize| cell(col).unwrap_or("~")));
            }
            sheet.push(cells[..cells.len() - gap].to_vec());
        }
    }
    let (rows, cols) = (sheet.len() - gap, sheet[0].len());
    let row = |row: usize| {
        (0..cols * times[1] * scale[1]).map(|col| sheet[row / scale[0] % rows][col / scale[1] % cols]).collect()
    };
    (0..rows * times[0] * scale[0]).map(row).collect()
}

#[test]
fn boards_land_where_the_model_puts_them_alone_or_on_another() {
    let boards = vec(vec(vec(select(CELLS), 1..4), 1..4), 1..6);
    let (across, gap) = (1..4usize, 0..3usize);
    let (times, scale) = (size(3), size(7));
    let at = [-9..6isize, -9..6isize];
    check_cases(96, 70, (boards, across, gap, times, scale, at), |(boards, across, gap, times, scale, at)| {
        let input = boards.iter().map(text).collect::<Vec<_>>().join("\n");
        let options =
            format!("--split --ragged --across {across} --gap {gap} --times {} --scale {}", spell(times), spell(scale));
        let paste = |more: &[&str]| finish(tool("gridpaste").args(options.split(' ')).args(more), &input);
        let wanted = model(&boards, across, gap, times, scale);
        assert_eq!(paste(&["--fill", "~"]).clean(), text(&wanted));

        let (mut backdrop, mut fits) = (vec![vec!["."; 30]; 20], true);
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, text(&backdrop)).unwrap();
        for (row, cells) in wanted.iter().enumerate() {
            for (col, &cell) in cells.iter().enumerate().filter(|(_, cell)| !["~", "_"].contains(cell)) {
                match backdrop
                    .get_mut(row.wrapping_add_signed(at[0]))
                    .and_then(|row| row.get_mut(col.wrapping_add_signed(at[1])))
                {
                    Some(place) => *place = cell,
                    None => fits = false,
                }
            }
        }
        let onto = [
            "--onto",
            file.path().to_str().unwrap(),
            "--at",
            &format!("{},{}", at[0], at[1]),
            "--empty",
            "_",
            "--clip",
        ];
        assert_eq!(paste(&onto).clean(), text(&backdrop));
        assert_eq!(paste(&onto[..6]).status, Some(if fits { 0 } else { 2 }));
        let has_drawn = backdrop.concat().iter().any(|&cell| cell != ".");
        boards.len() > 1 && has_drawn
    });
}

#[test]
fn tiles_pasted_back_give_the_board() {
    let board = rectangle(9);
    let tile = size(5);
    let margin = select(&["0", "1", "3"][..]);
    check_cases(96, 90, (board, tile, margin), |(board, tile, margin)| {
        let padded = run(&["gridcut", "--pad", margin], text(&board)).clean();
        let tiles = run(&["gridcut", "--pad", margin, "--tiles", &spell(tile)], text(&board)).clean();
        let across = (board[0].len() + 2 * margin.parse::<usize>().unwrap()).div_ceil(tile[1]);
        assert_eq!(run(&["gridpaste", "--split", "--across", &across.to_string()], &tiles).clean(), padded);
        tiles != padded
    });
}

#[test]
fn step_undoes_scale_whether_it_streams_or_not() {
    let board = rectangle(7);
    let scale = size(6);
    let margin = 0..4usize;
    check_cases(96, 90, (board, scale, margin), |(board, scale, margin)| {
        let scaled = run(&["gridpaste", "--scale", &spell(scale)], text(&board)).clean();
        assert_eq!(run(&["gridcut", "--step", &spell(scale)], &scaled).clean(), text(&board));
        let padded = run(&["gridcut", "--pad", &margin.to_string()], &scaled).clean();
        assert_eq!(
            run(&["gridcut", "--pad", &margin.to_string(), "--step", &spell(scale)], &scaled).clean(),
            run(&["gridcut", "--step", &spell(scale)], padded).clean()
        );
        scaled != text(&board)
    });
}
