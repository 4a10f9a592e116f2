//! Pictures keep their bytes, and the cells of a raster their place on the ground.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::grid::oriented;
use crate::support::{run, tool};
use crate::testing::check_cases;

/// A raw picture of pixels that are so many bytes each.
fn picture(header: (&str, &str), rows: &[Vec<Vec<u8>>]) -> Vec<u8> {
    [format!("{}\n{} {}\n{}\n", header.0, rows[0].len(), rows.len(), header.1).into_bytes(), rows.concat().concat()]
        .concat()
}

#[test]
fn raw_bytes_are_never_taken_for_line_ends_even_in_place() {
    let kinds = select(&[(("P5", "255"), 1), (("P5", "65535"), 2), (("P6", "255"), 3)][..]);
    let pictures = (kinds, 1..4usize).prop_flat_map(|((header, len), cols)| {
        (Just(header), vec(vec(vec(select(&b"\r\n\r\n\0\xff #"[..]), len), cols), 1..4))
    });
    check_cases(30, 60, (pictures, select(&["cw", "lr", "tb"][..])), |((header, rows), way)| {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, picture(header, &rows)).unwrap();
        assert!(tool("gridflip").args([way, "--in-place"]).arg(file.path()).status().unwrap().success());
        assert_eq!(std::fs::read(&file).unwrap(), picture(header, &oriented(&rows, way)));
        rows.concat().concat().contains(&b'\r')
    });
}

/// Each value that is data, with the top left corner of its cell.
fn on_the_ground(raster: &str) -> Vec<(String, [f64; 2])> {
    let field = |key: &str| raster.lines().find_map(|line| line.strip_prefix(key)?.trim().parse::<f64>().ok());
    let (rows, step) = (field("nrows").unwrap(), field("cellsize").unwrap());
    let [left, bottom] = ["x", "y"].map(|axis| {
        field(&format!("{axis}llcorner")).unwrap_or_else(|| field(&format!("{axis}llcenter")).unwrap() - step / 2.0)
    });
    let lines = raster.lines().skip_while(|line| line.starts_with(char::is_alphabetic)).zip(0..);
    let cells = lines.flat_map(|(line, row)| {
        line.split(' ').zip(0..).map(move |(value, col)| (value, f64::from(row), f64::from(col)))
    });
    cells
        .filter(|cell| cell.0 != "-9999")
        .map(|(value, row, col)| (value.into(), [left + col * step, bottom + (rows - row) * step]))
        .collect()
}

#[test]
fn a_cell_stays_where_it_is_on_the_ground() {
    let steps: &[&[&str]] = &[
        &["gridcut", "--rows", "1..", "--cols", "..-2"],
        &["gridcut", "--pad", "2"],
        &["gridcut", "--step", "2"],
        &["gridcut", "--trim"],
        &["gridcut", "--box", "0,1,1,1", "--pad", "1", "--step", "1"],
    ];
    check_cases(20, 60, (select(&["corner", "center"][..]), -9..9, vec(select(steps), 1..3)), |(origin, at, steps)| {
        let values = (0..5).map(|row| Vec::from_iter((0..6).map(|col| format!("{}{col}", row + 1))).join(" ") + "\n");
        let old = format!(
            "ncols 6\nnrows 5\nxll{origin} {at}\nyll{origin} 0.5\ncellsize 0.25\n{}",
            String::from_iter(values)
        );
        let new = steps.iter().fold(old.clone(), |raster, words| run(words, raster).stdout);
        if new.is_empty() {
            return false;
        }
        let cells = on_the_ground(&new);
        assert!(cells.iter().all(|cell| on_the_ground(&old).contains(cell)), "{new}");
        let scaled = on_the_ground(&run(&["gridpaste", "--scale", "2"], &new).clean());
        assert!(cells.iter().all(|cell| scaled.contains(cell)), "{new}");
        !cells.is_empty()
    });
}
