//! Any arguments with any input end in 0, 1 or 2, and in messages of one line.

use std::ffi::OsString;
use std::os::unix::ffi::OsStringExt;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::support::{finish, run, seeded, tool};

/// Each tool with operands that let it get to work.
const COMMANDS: [&str; 19] = [
    "damier-decode",
    "gridcheck",
    "gridcut",
    "griddiff other -",
    "gridfind #",
    "gridfind",
    "gridflip cw",
    "gridflip canonical",
    "gridgame",
    "gridgen random 3",
    "gridgen identity 2x3",
    "gridpaste - other",
    "gridpath -s #",
    "gridpath -s . -g 0,0",
    "gridregions",
    "gridsub #? ?#",
    "gridview",
    "rr-render",
    "rr-render 3",
];

const TEXTS: [&str; 26] = [
    "#",
    ".",
    "@",
    " ",
    "\n",
    "\n",
    "\r",
    "\t",
    ",",
    ";",
    "\"",
    "[",
    "]",
    "1",
    "-",
    "\\",
    "?",
    "/",
    "=",
    ":",
    "é",
    "\u{301}",
    "\x1b",
    "#size 2 2 ",
    "type octile\nheight 1\nwidth 1\nmap\n",
    "[[1,",
];

fn bytes(most: usize) -> impl Strategy<Value = Vec<u8>> {
    let piece = prop_oneof![12 => select(&TEXTS[..]).prop_map(Vec::from), 1 => (1..=255u8).prop_map(|byte| vec![byte])];
    vec(piece, 0..most).prop_map(|pieces| pieces.concat())
}

/// Likely values for the name of a value in `--help`, edges included.
fn likely(value: &str) -> &'static [&'static str] {
    match value {
        "N" | "K" => &["0", "1", "2", "18446744073709551615", "-9223372036854775808"],
        "FORMAT" => &["text", "csv", "tsv", "json", "python", "sokoban", "life", "rle", "movingai"],
        "RANGE" | "LIST" => &["0", "1..", "-2..", "..-1", "1..9223372036854775807", "-9223372036854775808..1"],
        "ROW,COL" => &["0,0", "1,1", "-1,0", "2305843009213693950,1"],
        "BOX" => &["0,0,1,1", "1,1,9223372036854775807,2"],
        "SIZE" => &["1", "2", "2x3"],
        "FILE" => &["other", "-", "."],
        "SET=RANGE" => &["#=1", "=..0", ".=9223372036854775807"],
        _ => &["#", ".", " ", ",", "", "#.", "2", "always", "#?/?#", "[^#]", "#=red", "e,n"],
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn nothing_panics(
        command in select(&COMMANDS[..]),
        options in vec((any::<Index>(), any::<Index>(), prop::option::weighted(0.15, bytes(5))), 0..5),
        input in bytes(30),
        other in bytes(12),
    ) {
        let mut words: Vec<OsString> = command.split(' ').map(Into::into).collect();
        let name = command.split(' ').next().unwrap();
        let help = run(&[name, "--help"], "").stdout;
        let known: Vec<Vec<&str>> = help
            .lines()
            .filter(|line| line.get(8..10) == Some("--"))
            .map(|line| line[8..].split([' ', '=']).collect())
            .collect();
        for (option, choice, odd) in options {
            let option = option.get(&known);
            words.push(option[0].into());
            if help.contains(&format!("{}=", option[0])) {
                // A file of any name must not be written.
                let odd = odd.filter(|_| option[0] != "--png");
                words.push(odd.map_or_else(|| choice.get(likely(option[1])).into(), OsString::from_vec));
            }
        }
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("other"), other).unwrap();
        let ran = finish(tool(name).args(&words[1..]).current_dir(&folder), input);
        assert!(
            matches!(ran.status, Some(0..=2)) && (ran.status != Some(2) || !ran.stderr.is_empty()),
            "{words:?} {ran:?}"
        );
        assert!(
            ran.stderr.lines().all(|line| line.starts_with(name) && !line.contains(char::is_control)),
            "{words:?} {ran:?}"
        );
    }
}
