//! A search for one word looks no cell up, and gives what a search for that word and an absent one gives.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::support::{HAS_HOOKS, finish_traced, run, tool};
use crate::testing::check_cases;

const WORDS: &[&str] = &["goose", "geese", "goos", "mongoose", "gooses", "g", "0", "1"];
const NUMBERS: &[&str] = &["7", "7", "17", "71", "77", "0", "00", "07", "1"];
/// Other spellings, and what a splitter or an adapter must look at.
const ODD: &[&str] = &[
    "",
    " ",
    "7.0",
    "7e0",
    "+7",
    "-0",
    "７",
    "7,0",
    "(7)",
    "7-",
    " 7",
    "\"7\"",
    "\"goose\"",
    "goose ",
    "GOOSE",
    "goose\u{fe0f}",
    "\"a\ngoose\"",
    "\t",
    "\0",
    "nan",
];

#[test]
fn one_word_is_found_where_the_palette_finds_it() {
    let cell = |usual| prop_oneof![150 => select(usual), 1 => select(ODD)];
    let table = |usual| (vec(vec(cell(usual), 40), 2..8), select(usual));
    let separators = select(&[",", ",", ";", "\t", " ", "  ", ", "][..]);
    let options =
        select(&["", "", "-c", "-m3", "-v", "-i", "--labels", "--ragged", "--numeric", "--from=text -d,"][..]);
    let cases = (prop_oneof![table(WORDS), table(NUMBERS)], separators, select(&["", "", ",", " "][..]), options);
    check_cases(400, 15, cases, |((rows, word), separator, ending, options)| {
        let text = String::from_iter(rows.iter().map(|row| format!("{}{ending}\n", row.join(separator))));
        let arguments = Vec::from_iter(options.split_whitespace().chain(["-e", word]));
        let (ran, trace) = finish_traced(tool("gridfind").args(&arguments), &text);
        assert_eq!(ran, run(&[&["gridfind"], &arguments[..], &["-e", "z"]].concat(), &text));
        ran.status == Some(0) && (!HAS_HOOKS || trace.contains("seeker"))
    });
}
