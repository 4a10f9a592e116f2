//! Screens: colours and wide characters stay with their cells, and nothing else of a capture gets through.

use proptest::collection::vec;
use proptest::sample::select;

use crate::grid::oriented;
use crate::support::{finish, run, tool};
use crate::testing::{check_cases, text_of};

/// A character, and the digit of its colour if it has one.
type Coloured = (char, Option<u8>);

fn spell(rows: &[Vec<Coloured>]) -> String {
    let cell = |&(character, colour): &Coloured| format!("\x1b[3{}m{character}", colour.unwrap_or(9));
    rows.iter().map(|row| row.iter().map(cell).collect::<String>() + "\n").collect()
}

/// Reads what the tools write, and checks that each line ends with no colour.
fn shown(text: &str) -> Vec<Vec<Coloured>> {
    let row = |line: &str| {
        let (mut cells, mut colour) = (Vec::new(), None);
        for (index, part) in line.split("\x1b[").enumerate() {
            let (code, text) = if index == 0 { ("0", part) } else { part.split_once('m').unwrap() };
            colour = code.strip_prefix('3').map(|digit| digit.parse().unwrap());
            cells.extend(text.chars().map(|character| (character, colour)));
        }
        assert_eq!(colour, None, "{line:?}");
        cells
    };
    text.lines().map(row).collect()
}

const COLOURS: &[Option<u8>] = &[None, Some(1), Some(2)];

#[test]
fn colours_go_with_their_cells() {
    let rows = vec(vec((select(&['a', 'b', '┼'][..]), select(COLOURS)), 3), 2..4);
    check_cases(12, 80, (rows, select(&["lr", "tb", "cw", "ccw", "antitranspose"][..])), |(rows, way)| {
        let through = |words: &[&str]| shown(&run(&[words, &["--from", "screen"]].concat(), spell(&rows)).clean());
        assert_eq!(through(&["gridflip", way]), oriented(&rows, way));
        let cut = Vec::from_iter(rows[1..].iter().map(|row| vec![row[0], row[2]]));
        assert_eq!(through(&["gridcut", "--rows", "1..", "--step", "1x2"]), cut);
        let twice = Vec::from_iter(rows.iter().map(|row| row.repeat(2)));
        assert_eq!(through(&["gridpaste", "--times", "1x2"]), twice);
        let replaced = Vec::from_iter(rows.iter().map(|row| Vec::from_iter(row.iter().map(|cell| ('x', cell.1)))));
        assert_eq!(through(&["gridsub", "?", "x"]), replaced);
        rows.concat().iter().any(|cell| cell.1.is_some())
    });
}

#[test]
fn a_mirror_keeps_wide_characters_whole_and_twice_changes_nothing() {
    let row = vec((select(&['a', '木', '茶'][..]), select(COLOURS)), 1..6);
    check_cases(16, 60, row, |row| {
        let mirror = |text: String| run(&["gridflip", "lr", "--from", "screen"], text).clean();
        let once = mirror(spell(std::slice::from_ref(&row)));
        assert_eq!(shown(&once), [Vec::from_iter(row.iter().rev().copied())]);
        assert_eq!(shown(&mirror(once)), std::slice::from_ref(&row));
        row.iter().any(|cell| cell.0 != 'a')
    });
}

#[test]
fn of_any_capture_only_text_and_colours_are_written() {
    const PIECES: &[&str] = &[
        "a",
        "木",
        "\u{301}",
        "\x1b",
        "[",
        "]",
        "31m",
        "2J",
        "8;;x",
        "\x07",
        "\x1b\\",
        "\x0e",
        "\u{9b}",
        "\t",
        "\n",
        "; ",
        "\x1b[31m",
        "\x1b[1m",
        "\x1b[m",
        "\x1b]8;;x\x07",
        "\x1b[K",
    ];
    check_cases(120, 20, text_of(PIECES, 10), |text| {
        let ran = finish(tool("gridflip").args(["lr", "--from", "screen", "--comment", ";"]), &text);
        assert!(matches!(ran.status, Some(0 | 2)) && ran.has_only_messages_of("gridflip"), "{ran:?}");
        for (index, part) in ran.stdout.split("\x1b[").enumerate() {
            let code = |character: char| character.is_ascii_digit() || character == ';';
            let text = if index == 0 { part } else { part.trim_start_matches(code).strip_prefix('m').unwrap() };
            assert!(!text.contains(|character: char| character.is_control() && !"\t\n".contains(character)), "{ran:?}");
        }
        text.contains(&0x1b) && ran.status == Some(0)
    });
}

#[test]
fn a_row_that_is_written_late_still_has_its_colours() {
    // A pattern of two rows keeps each row waiting until the next has been read.
    let rows = Vec::from_iter((1..6).map(|colour| vec![('a', Some(colour)), ('b', Some(colour + 1))]));
    for words in [&["gridsub", "x/y", "y/x"][..], &["gridflip", "none"], &["gridcut", "--rows", "0.."]] {
        assert_eq!(shown(&run(&[words, &["--from", "screen"]].concat(), spell(&rows)).clean()), rows, "{words:?}");
    }
}

#[test]
fn a_negated_class_misses_the_second_column_in_a_pattern_of_any_length() {
    // Past 256 sets, a pattern is matched in another way.
    for len in [1, 260] {
        let letters: String = ('\u{1401}'..).take(len).collect();
        for (last, wanted) in [("?", "1\n"), ("[^a]", "0\n")] {
            let pattern = format!("{letters}?{last}");
            let ran = run(&["gridfind", "-c", "--from", "screen", "-p", &pattern], format!("{letters}木\n"));
            assert_eq!(ran.stdout, wanted, "{len} {last}");
        }
    }
}
