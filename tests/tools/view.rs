//! `gridview`'s pictures, colours and scaled view.

use std::fs::File;
use std::io::BufReader;
use std::path::Path;

use crate::support::{finish, run, shell};
use crate::terminal::{COLS, ROWS, shown};

/// The rows of a PNG's pixels.
pub fn picture(path: &Path) -> Vec<Vec<Vec<u8>>> {
    let mut decoder = png::Decoder::new(BufReader::new(File::open(path).unwrap()));
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut reader = decoder.read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    let frame = reader.next_frame(&mut bytes).unwrap();
    bytes.chunks(frame.line_size).map(|line| line.chunks(frame.color_type.samples()).map(Vec::from).collect()).collect()
}

fn picture_of(options: &str, board: &str) -> Vec<Vec<Vec<u8>>> {
    let folder = tempfile::tempdir().unwrap();
    finish(&mut shell(&format!("echo 0,1 > marks; gridview --png out.png {options}"), folder.path()), board).clean();
    picture(&folder.path().join("out.png"))
}

fn without_colour(text: &str) -> String {
    text.split('\x1b')
        .enumerate()
        .map(|(index, piece)| if index == 0 { piece } else { piece.split_once('m').unwrap().1 })
        .collect()
}

#[test]
fn a_cell_is_exactly_scale_pixels_of_its_colour() {
    let pixels = picture_of("--scale 3 --ragged --palette '#=black,.=#123456'", "#.\n.\n");
    let cells = [[[0, 0, 0, 255], [0x12, 0x34, 0x56, 255]], [[0x12, 0x34, 0x56, 255], [0; 4]]];
    let wanted: Vec<Vec<Vec<u8>>> = (0..6).map(|y| (0..6).map(|x| cells[y / 3][x / 3].to_vec()).collect()).collect();
    assert_eq!(pixels, wanted);
}

#[test]
fn a_highlight_frames_its_cell() {
    let pixels = picture_of("--scale 3 --highlight marks --palette .=white", "..\n");
    let marked: Vec<String> = pixels
        .iter()
        .map(|line| line.iter().map(|pixel| if pixel[..] == [255, 0, 255] { 'm' } else { '.' }).collect())
        .collect();
    assert_eq!(marked, ["...mmm", "...m.m", "...mmm"]);
}

#[test]
fn a_symbol_keeps_its_colour_and_shares_it_with_none() {
    let [one, other] = ["Aé#█x┌─┐│\n", "x.A#\n"].map(|board| picture_of("--scale 1", board).remove(0));
    assert_eq!([&one[0], &one[2], &one[4]], [&other[2], &other[3], &other[0]]);
    assert!((0..one.len()).all(|index| !one[..index].contains(&one[index])));
}

#[test]
fn colour_changes_nothing_else_in_the_rows() {
    let [plain, coloured] = ["never", "always"].map(|when| run(&["gridview", "--color", when], "a🙂 \n#\tb\n").clean());
    let rows = |text: &str| text.lines().take(4).map(|line| line.trim_end().to_owned()).collect::<Vec<_>>();
    assert_eq!(rows(&plain), ["-: 2x3", "  0 1 2", "0 a 🙂·", "1 # → b"]);
    assert_ne!(coloured, without_colour(&coloured));
    assert_eq!(rows(&without_colour(&coloured)), rows(&plain));
}

#[test]
fn a_large_board_fits_the_terminal_and_keeps_a_thin_wall_and_a_lone_symbol() {
    let map = "(seq -f '%.0f,700:#' 0 655; echo 300,20:@) | rr-render 656x1491 --fill .";
    for colour in ["never", "always"] {
        let text = without_colour(&shown(&format!("{map} | gridview --color {colour}")));
        let lines: Vec<&str> = text.lines().collect();
        assert_eq!(lines[0], "-: 656x1491, scaled to fit");
        assert!(lines.len() < ROWS.into() && lines.iter().all(|line| line.chars().count() <= COLS.into()), "{text}");
        let rows = &lines[3..lines.len() - 1];
        assert!(rows.iter().all(|row| row.contains('#')) && rows.concat().matches('@').count() == 1, "{text}");
    }
}

#[test]
fn a_large_picture_has_the_pixels_of_a_small_one() {
    for symbols in ["a", "abc", "abcdefgh", "abcdefghijklmnopqrst"] {
        let row: String = symbols.chars().cycle().take(1021).collect();
        let top = format!("{row}\n{}\n", &row[1..]);
        let small = picture_of("--scale 1 --ragged --highlight marks", &top);
        let large = picture_of("--scale 1 --ragged --highlight marks", &(top + &"a\n".repeat(1030)));
        assert_eq!(large[..2], small, "{symbols}");
    }
}

#[test]
fn a_legend_of_digits_does_not_read_as_a_row() {
    assert_eq!(run(&["gridview"], "0010\n110\n").stdout.lines().last(), Some("counts: 0 ×4   1 ×3"));
}
