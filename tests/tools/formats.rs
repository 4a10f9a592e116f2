//! Nothing is lost: the laws of reading and writing, over every format and every pair of formats.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use serde_json::Value;

use crate::support::{Ran, finish, run, seeded, tool};

type Rows = Vec<Vec<String>>;

const FORMATS: [&str; 9] = ["text", "csv", "tsv", "json", "python", "sokoban", "life", "rle", "movingai"];

const OPTIONS: &[&[&str]] = &[&[], &["--split"], &["--ragged"], &["--comment", ";"], &["--strip"]];

/// A board in each format as its users write it, and as it is written back.
const SAMPLES: [(&str, &str); 9] = [
    ("text", "; one\n#.é\n; two\n.#█\n\n; three\n"),
    ("csv", "sep=;\n; one\n\"a;b\";\" \";\n; two\n\"x\"\"\ny\";1,5;007\n"),
    ("tsv", "; one\na,b\t\t\"\t\"\n1\t2\t3\n"),
    ("json", "[[1, \"1\", 0.50], [true, null, \"a\\udce9\"]]\n"),
    ("python", "[[1., \"1\", nan], [True, None, \"it's\"]]\n"),
    ("sokoban", "; one\n\n  ###\n#@-$.#\n-\n*###\nBy Ann\n\n; two\n#+*#\n"),
    ("life", "!Name: one\n.O.\n!two\n..*\nOOO\n"),
    ("rle", "#N one\n#C two\nx = 4, y = 4, rule = B36/S23:T9,9\nbo2$3o!\nthree\n"),
    ("movingai", "type octile\nheight 2\nwidth 2\nmap\n; one\n.T\n; two\n@.\n"),
];

fn board() -> impl Strategy<Value = Rows> {
    let alphabets: &[&[&str]] = &[
        &[".", "O"],
        &["#", "#", "@", "*", "-", " ", "."],
        &["#", ".", " ", ";", "!", "\t", "\r", "\u{feff}", "é", "\"", ",", "2", "p"],
        &["", "a", " ", "sep=;", ";", ",", "\"", "\n", "\t", "a b", "\u{feff}", "7", "007", "true"],
    ];
    (select(alphabets), 1..5usize, any::<bool>()).prop_flat_map(|(cells, cols, is_ragged)| {
        vec(vec(select(cells).prop_map(String::from), if is_ragged { 0 } else { cols }..=cols), 1..4)
    })
}

/// The one board of a text, cell by cell.
fn read(text: &str, format: &str, options: &[&str]) -> Rows {
    let ask = |words: &[&str]| {
        let ran = run(&[words, &["--from", format, "--to", "json"], options].concat(), text);
        assert_ne!(ran.status, Some(2), "{format} {options:?} {text:?} {ran:?}");
        ran.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect::<Vec<Value>>()
    };
    let sizes = ask(&["damier-decode", "--size-only"]);
    assert_eq!(sizes.len(), 1, "{format} {options:?} {text:?}");
    let mut rows = vec![Vec::new(); sizes[0]["rows"].as_u64().unwrap() as usize];
    for cell in ask(&["gridfind", "-v", "Z"]) {
        rows[cell["row"].as_u64().unwrap() as usize].push(cell["symbol"].as_str().unwrap().to_owned());
    }
    rows
}

/// A board with what a format is allowed to change: its fills, and RLE's live symbol.
fn as_kept_by(format: &str, mut rows: Rows) -> Rows {
    let cols = rows.iter().map(Vec::len).max().unwrap();
    for row in &mut rows {
        if format == "sokoban" {
            while row.pop_if(|cell| cell == " ").is_some() {}
        }
        if format == "life" || format == "rle" {
            row.resize(cols, ".".into());
        }
        if format == "rle" {
            row.iter_mut().for_each(|cell| *cell = if matches!(&cell[..], "." | "") { "." } else { "O" }.into());
        }
    }
    rows
}

/// The text in another format, unless an error or a warning says why that cannot be.
fn convert(text: &str, from: &str, to: &str, options: &[&str]) -> Option<String> {
    let Ran { stdout, stderr, status } =
        run(&[&["gridflip", "none", "--from", from, "--to", to], options].concat(), text);
    assert!(status == Some(0) || status == Some(2) && !stderr.is_empty());
    (status == Some(0) && !stderr.contains("the output") && !stderr.contains("read back")).then_some(stdout)
}

#[test]
fn one_format_keeps_cells_types_and_notes_through_any_turn_and_back() {
    for (format, text) in SAMPLES {
        let flip = |name, text: &str| run(&["gridflip", name, "--from", format, "--comment", "; "], text).clean();
        assert_eq!(flip("none", text), text, "{format}");
        if format != "sokoban" {
            assert_eq!(flip("lr", &flip("lr", text)), text, "{format}");
        }
    }
}

#[test]
fn the_samples_are_of_every_format() {
    let refusal = run(&["gridflip", "none", "--from", "?"], "").stderr;
    assert_eq!(refusal.trim_end().rsplit_once("one of ").unwrap().1, FORMATS.join(", "));
    assert_eq!(SAMPLES.map(|(format, _)| format), FORMATS);
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn what_is_written_reads_back_or_a_warning_says_why_not(
        rows in board(),
        options in select(OPTIONS),
    ) {
        for first in FORMATS {
            let Some(text) = convert(&serde_json::to_string(&rows).unwrap(), "json", first, options) else { continue };
            let kept = as_kept_by(first, rows.clone());
            assert_eq!(read(&text, first, options), kept, "{first} {options:?} {text:?}");
            let rewritten = run(&[&["gridflip", "none", "--from", first], options].concat(), &text).stdout;
assert!(rewritten == text || first == "life" && read(&rewritten, first, options) == kept, "{rewritten:?}");
            for second in FORMATS {
                let Some(converted) = convert(&text, first, second, options) else { continue };
                let wanted = as_kept_by(second, kept.clone());
                assert_eq!(read(&converted, second, options), wanted, "{first} to {second} {options:?} {converted:?}");
            }
        }
    }

    #[test]
    fn typed_cells_keep_their_types_wherever_they_go(
        rows in (1..4usize).prop_flat_map(|cols| vec(vec(select(&["1", "\"1\"", "2e3", "-0", "null", "\"null\"", "\"a\""][..]), cols), 1..4)),
    ) {
        let spell = |rows: &[Vec<&str>]| format!("[{}]\n", rows.iter().map(|row| format!("[{}]", row.join(", "))).collect::<Vec<_>>().join(", "));
        let turned = run(&["gridflip", "cw", "--from", "json", "--to", "python"], spell(&rows)).clean();
        assert_eq!(run(&["gridflip", "none", "--from", "python", "--to", "json"], turned).clean(), spell(&crate::grid::oriented(&rows, "cw")));
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn no_reader_panics_on_a_mangled_file(
        edits in vec((any::<Index>(), 0..4usize, select(&["", "", "9", "99999999999", "(", ")", "|", "[", "]", "\"", "'", "\\", "\n", "\r", "$", "!", "\0", "é", "..."][..])), 1..4),
        split: bool,
    ) {
        let more = [("sokoban", "2(#-)#|#pb.#|5#\n"), ("python", "array([[np.int8(1), b'a'],\n (2 3)], dtype=(int))\n"), ("records", "symbol,y,x\n\"a\",1,2\n{\"row\": 0, \"col\": 1, \"symbol\": \"\\u00e9\"}\n#size 3 3 .\n")];
        for (format, text) in SAMPLES.into_iter().chain(more) {
            let mut bytes = text.as_bytes().to_vec();
            for (at, len, insert) in &edits {
                let start = at.index(bytes.len() + 1);
                bytes.splice(start..bytes.len().min(start + len), insert.bytes());
            }
            let (name, words) = if format == "records" { ("rr-render", vec![]) } else { ("gridflip", vec!["cw", "--from", format]) };
            let ran = finish(tool(name).args(words).args(split.then_some("--split")), &bytes);
            let has_own_messages = ran.stderr.lines().all(|line| line.starts_with(name) && !line.contains(char::is_control));
            assert!(matches!(ran.status, Some(0 | 2)) && has_own_messages, "{format} {:?} {ran:?}", bytes.escape_ascii().to_string());
        }
    }
}
