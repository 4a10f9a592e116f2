//! Nothing is lost: the laws of reading and writing, over every format and every pair of formats.
//!
//! All that the tests know of a format is its entry in [`FORMATS`], which follows damier-board(5) and not the code.

use std::cell::RefCell;
use std::collections::BTreeSet;

use bstr::BString;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use serde_json::Value;
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use crate::grid::oriented;
use crate::support::{finish, finish_raw, run, tool};
use crate::testing::check_cases;

type Row = Vec<String>;

#[derive(Debug)]
pub struct Format {
    pub name: &'static str,
    /// Two cells, of which it holds any rectangle that has the first. The first is a longer word if cells are words.
    /// Where the format allows, one is more than an ASCII character, so that it needs the palette.
    pub cells: [&'static str; 2],
    /// A file as its users write it, and as it is written back. Lines that start with `; ` are comments.
    sample: &'static str,
    /// What must happen when a board is converted to it.
    verdict: fn(&[Row], Reading) -> Verdict,
    /// Makes the changes that the format may make to a board.
    change: fn(&mut [Row]),
}

pub const FORMATS: &[Format] = &[
    Format {
        name: "text",
        cells: ["█", "."],
        sample: "; one\n#.é\n; two\n.#█\n\n; three\n",
        verdict: text_verdict,
        change: |_| {},
    },
    Format {
        name: "csv",
        cells: ["duck", "7"],
        sample: "sep=;\n; one\n\"a;b\";\" \";\n; two\n\"x\"\"\ny\";1,5;007\n",
        verdict: |rows, reading| Verdict::lost_if(loses_empty_row(rows, reading)),
        change: guard_formulas,
    },
    Format {
        name: "tsv",
        cells: ["été", "7"],
        sample: "; one\na,b\t\t\"\t\"\n1\t2\t3\n",
        verdict: tsv_verdict,
        change: guard_formulas,
    },
    Format {
        name: "json",
        cells: ["10", "duck"],
        sample: "[[1, \"1\", 0.50], [true, null, \"a\\udce9\"]]\n",
        verdict: |_, _| Verdict::Held,
        change: |_| {},
    },
    Format {
        name: "python",
        cells: ["10", "0"],
        sample: "[[1., \"1\", nan], [True, None, \"it's\"]]\n",
        verdict: |_, _| Verdict::Held,
        change: |_| {},
    },
    Format {
        name: "sokoban",
        cells: ["#", "."],
        sample: "; one\n\n  ###\n#@-$.#\n-\n*###\nBy Ann\n\n; two\n#+*#\n",
        verdict: sokoban_verdict,
        change: drop_last_spaces,
    },
    Format {
        name: "life",
        cells: ["O", "."],
        sample: "!Name: one\n.O.\n!two\n..*\nOOO\n",
        verdict: life_verdict,
        change: |rows| {
            let stars = rows.to_vec();
            make_dead_or_alive(rows);
            for (row, old) in rows.iter_mut().zip(stars) {
                row.iter_mut().zip(old).filter(|(_, old)| old == "*").for_each(|(cell, old)| *cell = old);
            }
        },
    },
    Format {
        name: "rle",
        cells: ["O", "."],
        sample: "#N one\n#C two\nx = 4, y = 4, rule = B36/S23:T9,9\nbo2$3o!\nthree\n",
        verdict: rle_verdict,
        change: make_dead_or_alive,
    },
    Format {
        name: "movingai",
        cells: ["@", "░"],
        sample: "type octile\nheight 2\nwidth 2\nmap\n; one\n.T\n; two\n@.\n",
        verdict: movingai_verdict,
        change: |_| {},
    },
    Format {
        name: "screen",
        cells: ["│", "."],
        sample: "; one\n\x1b[31ma木\x1b[0m.\n    \n\x1b[1mé\x1b[0m...\n",
        verdict: |_, _| Verdict::Refused,
        change: |_| {},
    },
    Format {
        name: "spaced",
        cells: ["été", "7"],
        sample: "; one\nname   n\n木     5\ntea  120\n",
        verdict: spaced_verdict,
        change: |_| {},
    },
    Format {
        name: "boxed",
        cells: ["été", "7"],
        sample: "Menu\n┌──────┬───┐\n│ dish │ n │\n╞══════╪═══╡\n│ 木   │ 5 │\n; one\n│ a|b  │   │\n└──────┴───┘\n(2 rows)\n",
        verdict: boxed_verdict,
        change: |rows| {
            fill_with(rows, "");
            rows.iter_mut().flatten().for_each(|cell| *cell = cell.trim_ascii().into());
        },
    },
    Format {
        name: "markdown",
        cells: ["été", "7"],
        sample: "# one\n\n> | a\\|b |   n |\n> | :--- | --: |\n> | *木* |   5 |\n\ntwo\n",
        verdict: markdown_verdict,
        change: |rows| fill_with(rows, ""),
    },
    Format {
        name: "fen",
        cells: ["K", "."],
        sample: "1k10/12 w - - 0 1\n\nQ1/1q\n",
        verdict: |rows, _| Verdict::held_if(is_rectangle(rows) && rows.concat().iter().all(|cell| is_square(cell))),
        change: |_| {},
    },
    Format {
        name: "pnm",
        cells: ["10", "7"],
        sample: "P2\n# one\n3 2\n300\n0 7 300\n1 2 3\n",
        verdict: |rows, _| Verdict::held_if(white(rows).is_some()),
        change: |rows| {
            let white = white(rows).unwrap();
            fill_with(rows, white);
            rows.iter_mut().flatten().filter(|cell| cell.is_empty()).for_each(|cell| *cell = white.into());
        },
    },
    Format {
        name: "asc",
        cells: ["2.5", "7"],
        sample: "NCOLS  2\nnrows 1\nxllcenter 0.50\nyllcorner -3\ndx 1\ndy 2.0\nNODATA_value nan\n nan 1e3\n",
        verdict: |rows, _| {
            Verdict::held_if(
                width(rows) > 0 && rows.concat().iter().all(|cell| cell.is_empty() || cell.parse::<f64>().is_ok()),
            )
        },
        change: |rows| {
            fill_with(rows, "");
            rows.iter_mut().flatten().filter(|cell| cell.is_empty()).for_each(|cell| *cell = "-9999".into());
        },
    },
];

/// The formats that `--to` takes.
pub fn writable() -> Vec<&'static Format> {
    FORMATS.iter().filter(|format| format.name != "screen").collect()
}

impl Format {
    /// A file with a board of the format's own cells: the first where a place is `true`.
    pub fn file_of(&self, places: &[Vec<bool>]) -> BString {
        let to = if self.name == "screen" { "text" } else { self.name };
        let (ran, bytes) =
            finish_raw(tool("gridflip").args(["none", "--from", "json", "--to", to]), json(&self.board_of(places)));
        ran.clean();
        bytes
    }

    fn board_of(&self, places: &[Vec<bool>]) -> Vec<Row> {
        let cell = |&is_first: &bool| self.cells[usize::from(!is_first)].to_owned();
        places.iter().map(|row| row.iter().map(cell).collect()).collect()
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Verdict {
    /// It is written, and reads back.
    Held,
    /// It is written, but its bytes are those of another board too.
    Lost,
    Refused,
}

impl Verdict {
    fn held_if(is_writable: bool) -> Self {
        if is_writable { Self::Held } else { Self::Refused }
    }
    fn lost_if(is_misread: bool) -> Self {
        if is_misread { Self::Lost } else { Self::Held }
    }
}

/// The input option under which a board is written, and read back.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Reading {
    Plain,
    Split,
    Ragged,
    Comments,
    Strip,
}

impl Reading {
    const ALL: &[Self] = &[Self::Plain, Self::Split, Self::Ragged, Self::Comments, Self::Strip];

    fn options(self) -> &'static [&'static str] {
        match self {
            Self::Plain => &[],
            Self::Split => &["--split"],
            Self::Ragged => &["--ragged"],
            Self::Comments => &["--comment", ";"],
            Self::Strip => &["--strip"],
        }
    }
}

fn width(rows: &[Row]) -> usize {
    rows.iter().map(Vec::len).max().unwrap()
}

fn has_only(rows: &[Row], characters: &str) -> bool {
    rows.iter().flatten().all(|cell| cell.len() == 1 && characters.contains(cell))
}

/// Whether each row makes one line, which falls into the same cells again.
fn are_lines_of_characters(rows: &[Row]) -> bool {
    rows.iter().all(|row| {
        let line = row.concat();
        !line.contains('\n') && !line.ends_with('\r') && line.graphemes(true).eq(row)
    })
}

/// Whether an empty line would be taken for the space around a board, or between two.
fn loses_empty_row(rows: &[Row], reading: Reading) -> bool {
    match reading {
        Reading::Ragged => false,
        Reading::Split => rows.iter().any(Vec::is_empty),
        _ => rows[0].is_empty() || rows[rows.len() - 1].is_empty(),
    }
}

/// Whether a line of characters would be taken for a comment or a blank line, or be stripped.
fn misreads_a_line(rows: &[Row], reading: Reading) -> bool {
    let mut last_width = None;
    for row in rows.iter().filter(|row| !row.is_empty()) {
        let line = row.concat();
        let is_blank = row.iter().all(|cell| cell == " ") && last_width.is_some_and(|width| width != row.len());
        let is_misread = match reading {
            Reading::Ragged => false,
            Reading::Plain | Reading::Split => is_blank,
            Reading::Comments => is_blank || line.starts_with(';'),
            Reading::Strip => line.ends_with([' ', '\t']),
        };
        if is_misread {
            return true;
        }
        last_width = Some(row.len());
    }
    loses_empty_row(rows, reading)
}

/// Whether a row of a board may be taken for a note, or its end for no cell, unless every line is said to be a row.
fn needs_ragged(rows: &[Row], format: &Format) -> bool {
    match format.name {
        "text" => !is_rectangle(rows) || rows.iter().any(|row| row.concat().ends_with([' ', '\t'])),
        "csv" | "tsv" | "spaced" => !is_rectangle(rows),
        _ => false,
    }
}

fn text_verdict(rows: &[Row], reading: Reading) -> Verdict {
    if !are_lines_of_characters(rows) {
        return Verdict::Refused;
    }
    let first = rows[0].concat();
    Verdict::lost_if(first.starts_with('\u{feff}') || first.contains('\r') || misreads_a_line(rows, reading))
}

fn tsv_verdict(rows: &[Row], reading: Reading) -> Verdict {
    let has_comment = rows.iter().any(|row| row.first().is_some_and(|cell| cell.starts_with(';')));
    let ends_in_tab = rows.iter().any(|row| row.len() > 1 && row[row.len() - 1].is_empty());
    Verdict::lost_if(
        loses_empty_row(rows, reading)
            || reading == Reading::Comments && has_comment
            || reading == Reading::Strip && ends_in_tab,
    )
}

fn sokoban_verdict(rows: &[Row], _: Reading) -> Verdict {
    if !has_only(rows, "#@+$*.-_ ") {
        return Verdict::Refused;
    }
    let has_wall = rows.iter().flatten().any(|cell| cell == "#" || cell == "*");
    // That is how a row with no cells is written.
    let has_lone_dash = rows.iter().any(|row| row.concat().trim_end() == "-");
    Verdict::lost_if(!has_wall || has_lone_dash)
}

fn life_verdict(rows: &[Row], reading: Reading) -> Verdict {
    match rle_verdict(rows, reading) {
        Verdict::Held => Verdict::lost_if(loses_empty_row(rows, reading)),
        verdict => verdict,
    }
}

fn is_dead(cell: &str) -> bool {
    matches!(cell, "." | " " | "")
}

fn rle_verdict(rows: &[Row], _: Reading) -> Verdict {
    let live_symbols: BTreeSet<&String> = rows.iter().flatten().filter(|cell| !is_dead(cell)).collect();
    if live_symbols.len() > 1 {
        return Verdict::Refused;
    }
    Verdict::lost_if(width(rows) == 0)
}

fn movingai_verdict(rows: &[Row], reading: Reading) -> Verdict {
    if !are_lines_of_characters(rows) || rows.iter().any(|row| row.len() < width(rows)) {
        return Verdict::Refused;
    }
    Verdict::lost_if(misreads_a_line(rows, reading))
}

fn spaced_verdict(rows: &[Row], reading: Reading) -> Verdict {
    let has_blank_corner = rows[0].len() > 1 && rows[0][0].is_empty();
    if rows.concat()[usize::from(has_blank_corner)..]
        .iter()
        .any(|cell| cell.is_empty() || cell.contains([' ', '\t', '\r', '\n']))
    {
        return Verdict::Refused;
    }
    if has_blank_corner {
        return Verdict::Lost;
    }
    // Above a column of wider numbers, the first cell does not start its line.
    let firsts = Vec::from_iter(rows.iter().map(|row| row.first().map_or("", String::as_str)));
    let are_numbers = firsts[1..].iter().all(|cell| cell.is_empty() || cell.parse::<f64>().is_ok());
    let is_indented = are_numbers && firsts.iter().any(|cell| cell.width() > firsts[0].width());
    let has_comment = firsts[usize::from(is_indented)..].iter().any(|cell| cell.starts_with(';'));
    let has_mark = firsts[0].starts_with('\u{feff}') && !is_indented;
    Verdict::lost_if(loses_empty_row(rows, reading) || reading == Reading::Comments && has_comment || has_mark)
}

fn boxed_verdict(rows: &[Row], _: Reading) -> Verdict {
    let cells = rows.concat();
    let is_unfit = |cell: &String| cell.contains(['\r', '\n']) || (1..cell.len()).contains(&cell.trim_ascii().len());
    let are_groups = is_rectangle(rows) && cells.iter().all(|cell| cell == "a b");
    Verdict::held_if(width(rows) > 0 && !cells.iter().any(is_unfit) && !are_groups)
}

fn markdown_verdict(rows: &[Row], _: Reading) -> Verdict {
    if width(rows) == 0 || rows.concat().iter().any(|cell| cell.contains(['\r', '\n'])) {
        return Verdict::Refused;
    }
    Verdict::lost_if(rows.concat().iter().any(|cell| cell.trim_ascii() != cell))
}

fn is_rectangle(rows: &[Row]) -> bool {
    width(rows) > 0 && rows.iter().all(|row| row.len() == width(rows))
}

fn is_square(cell: &str) -> bool {
    matches!(cell.as_bytes(), [b'.' | b'a'..=b'z' | b'A'..=b'Z'])
}

/// The white of the first kind of picture that holds a board, if any does.
fn white(rows: &[Row]) -> Option<&'static str> {
    let all = |is_pixel: fn(&str) -> bool| {
        width(rows) > 0 && rows.concat().iter().all(|cell| cell.is_empty() || is_pixel(cell))
    };
    if all(|cell| cell == "#" || cell == ".") {
        return Some(".");
    }
    all(|cell| cell.parse::<u8>().is_ok_and(|number| number.to_string() == cell)).then_some("255")
}

fn fill_with(rows: &mut [Row], cell: &str) {
    let cols = width(rows);
    for row in rows {
        row.resize(cols, cell.into());
    }
}

pub fn guard_formulas(rows: &mut [Row]) {
    for cell in rows.iter_mut().flatten() {
        if cell.len() > 1 && cell.starts_with(['=', '+', '-', '@', '\t', '\r']) && cell.parse::<f64>().is_err() {
            cell.insert(0, '\'');
        }
    }
}

fn drop_last_spaces(rows: &mut [Row]) {
    for row in rows {
        while row.pop_if(|cell| cell == " ").is_some() {}
    }
}

fn make_dead_or_alive(rows: &mut [Row]) {
    fill_with(rows, ".");
    for cell in rows.iter_mut().flatten() {
        *cell = if is_dead(cell) { "." } else { "O" }.into();
    }
}

fn json(rows: &[Row]) -> String {
    serde_json::to_string(rows).unwrap()
}

/// A board, and a file that holds it.
#[derive(Debug)]
struct File {
    format: &'static str,
    text: BString,
    rows: Vec<Row>,
}

impl File {
    fn in_json(rows: Vec<Row>) -> Self {
        Self { format: "json", text: json(&rows).into(), rows }
    }

    /// Checks that a conversion gets the right verdict. A board that is held must read back, and is returned.
    fn convert(&self, to: &Format, reading: Reading) -> Option<Self> {
        let words = ["none", "--from", self.format, "--to", to.name];
        let (ran, text) = finish_raw(tool("gridflip").args(words).args(reading.options()), &self.text);
        let context = format!("{self:?} to {} under {reading:?}: {ran:?}", to.name);
        let verdict = (to.verdict)(&self.rows, reading);
        let is_refused = verdict == Verdict::Refused;
        assert_eq!(
            (ran.status, ran.stderr.is_empty()),
            (Some(if is_refused { 2 } else { 0 }), !is_refused),
            "{context}"
        );
        if verdict != Verdict::Held || needs_ragged(&self.rows, to) && reading != Reading::Ragged {
            return None;
        }
        let mut converted = Self { format: to.name, text, rows: self.rows.clone() };
        (to.change)(&mut converted.rows);
        assert_eq!(converted.read(reading), converted.rows, "{context}");
        Some(converted)
    }

    /// The one board that the tools find in the text.
    fn read(&self, reading: Reading) -> Vec<Row> {
        let words = ["gridflip", "none", "--from", self.format, "--to", "json"];
        let ran = run(&[&words, reading.options()].concat(), &self.text);
        assert_eq!((ran.status, ran.stdout.lines().count()), (Some(0), 1), "{self:?} under {reading:?}: {ran:?}");
        let rows: Vec<Vec<Value>> = serde_json::from_str(&ran.stdout).unwrap();
        let cell = |value: &Value| value.as_str().map_or_else(|| value.to_string(), String::from);
        rows.iter().map(|row| row.iter().map(cell).collect()).collect()
    }
}

/// A small board, of some format's own cells or of cells that are hard to write.
fn board() -> impl Strategy<Value = Vec<Row>> {
    let hard: &[&[&str]] = &[
        &["#", "#", "@", "*", "-", " ", "."],
        &["#", " ", " ", ";"],
        &[".", ".", "O", "O", "!", "\r", "\u{feff}"],
        &["#", ".", " ", ";", "!", "\t", "\r", "\u{feff}", "é", "\u{301}", "\"", ",", "2", "p"],
        &["", "", "a", " ", "sep=;", ";", ",", "\"", "\n", "\t", "a b", "\u{feff}", "7", "007", "-7", "=a", "true"],
    ];
    let own: Vec<&[&str]> = FORMATS.iter().map(|format| &format.cells[..]).collect();
    let alphabet = prop_oneof![2 => select(hard), 1 => select(own)];
    (alphabet, 1..5usize, any::<bool>()).prop_flat_map(|(cells, cols, is_ragged)| {
        vec(vec(select(cells).prop_map(String::from), if is_ragged { 0 } else { cols }..=cols), 1..4)
    })
}

#[test]
fn the_table_has_every_format() {
    let refusal = run(&["gridflip", "none", "--from", "?"], "").stderr;
    let listed: BTreeSet<&str> = refusal.trim_end().rsplit_once("one of ").unwrap().1.split(", ").collect();
    assert_eq!(FORMATS.iter().map(|format| format.name).collect::<BTreeSet<_>>(), listed);
}

#[test]
fn one_format_keeps_cells_types_and_notes_through_any_turn_and_back() {
    for &Format { name, sample, .. } in FORMATS {
        let flip =
            |way, text: &str| run(&["gridflip", way, "--from", name, "--comment", "; ", "--no-labels"], text).clean();
        assert_eq!(flip("none", sample), sample, "{name}");
        // Its sample has short rows, which a mirror fills.
        if name != "sokoban" {
            assert_eq!(flip("lr", &flip("lr", sample)), sample, "{name}");
        }
    }
}

#[test]
fn every_format_converts_to_every_other_that_can_hold_its_board() {
    for first in writable() {
        let source = File::in_json(first.board_of(&[vec![true, false, false], vec![true, true, false]]));
        let file = source.convert(first, Reading::Plain).expect("a format holds its own cells");
        for second in FORMATS {
            file.convert(second, Reading::Plain);
        }
    }
}

/// Each format passes the board on to just one other, so that the work does not grow with the number of pairs.
#[test]
fn a_board_reads_back_or_is_rightly_refused() {
    let holders = RefCell::new(BTreeSet::new());
    check_cases(60, 55, (board(), select(Reading::ALL), 1..FORMATS.len()), |(rows, reading, step)| {
        let source = File::in_json(rows);
        let mut passed_on = 0;
        for (index, first) in FORMATS.iter().enumerate() {
            let Some(file) = source.convert(first, reading) else { continue };
            holders.borrow_mut().insert(first.name);

            let rewritten =
                finish_raw(tool("gridflip").args(["none", "--from", first.name]).args(reading.options()), &file.text).1;
            if rewritten != file.text {
                // Only a format that has filled the rows may write them otherwise.
                assert_ne!(file.rows, source.rows, "{file:?} was rewritten as {rewritten:?}");
                let again = File { format: file.format, text: rewritten, rows: file.rows.clone() };
                assert_eq!(again.read(reading), file.rows, "{again:?}");
            }

            let second = &FORMATS[(index + step) % FORMATS.len()];
            passed_on += usize::from(file.convert(second, reading).is_some());
        }
        passed_on > 1
    });
    assert_eq!(holders.borrow().len(), writable().len(), "only {:?} held a board", holders.borrow());
}

#[test]
fn typed_cells_keep_their_types_wherever_they_go() {
    const VALUES: &[&str] = &["1", "\"1\"", "2e3", "-0", "null", "\"null\"", "\"a\""];
    let spell = |rows: &[Vec<&str>]| {
        let lists: Vec<String> = rows.iter().map(|row| format!("[{}]", row.join(", "))).collect();
        format!("[{}]\n", lists.join(", "))
    };
    let rows = (1..4usize).prop_flat_map(|cols| vec(vec(select(VALUES), cols), 1..4));
    check_cases(24, 55, rows, |rows| {
        let turned = run(&["gridflip", "cw", "--from", "json", "--to", "python"], spell(&rows)).clean();
        let back = run(&["gridflip", "none", "--from", "python", "--to", "json"], turned).clean();
        assert_eq!(back, spell(&oriented(&rows, "cw")));
        let is_string = |cell: &&str| cell.starts_with('"');
        rows.concat().iter().any(is_string) && !rows.concat().iter().all(is_string)
    });
}

#[test]
fn no_reader_panics_on_a_mangled_file() {
    const INSERTS: &[&str] =
        &["", "", "9", "99999999999", "(", ")", "|", "[", "]", "\"", "'", "\\", "\n", "\r", "$", "!", "\0", "é", "..."];
    let reader = |format| vec!["gridflip", "cw", "--from", format];
    let mut files: Vec<_> = FORMATS.iter().map(|format| (reader(format.name), format.sample)).collect();
    // These forms are read but never written.
    files.push((reader("pnm"), "P5 2 2 255\nab\r\nP5\n#c\n1 1 255 z"));
    files.push((reader("pnm"), "P6 1 1 255\nabc"));
    files.push((reader("pnm"), "P4 9 1\nab"));
    files.push((vec!["gridflip", "cw", "--labels"], "a,b\nA,1,2\nB,3,4\n"));
    files.push((vec!["rr-render", "--labels"], "row,col,v\nA,1,x\n\"B\",2,y\n"));
    files.push((vec!["rr-render", "--address", "chess"], "a1..c3:x\nb7 y\n#size 8 8 .\n"));
    files.push((reader("sokoban"), "2(#-)#|#pb.#|5#\n"));
    files.push((reader("python"), "array([[np.int8(1), b'a'],\n (2 3)], dtype=(int))\n"));
    let records = "symbol,y,x\n\"a\",1,2\n{\"row\": 0, \"col\": 1, \"symbol\": \"\\u00e9\"}\n#size 3 3 .\n";
    files.push((vec!["rr-render"], records));

    let edits = vec((any::<Index>(), 0..4usize, select(INSERTS)), 1..4);
    check_cases(60, 90, (edits, any::<bool>()), |(edits, splits)| {
        let mut statuses = BTreeSet::new();
        for (words, text) in &files {
            let mut bytes = text.as_bytes().to_vec();
            for (at, len, insert) in &edits {
                let start = at.index(bytes.len() + 1);
                bytes.splice(start..bytes.len().min(start + len), insert.bytes());
            }
            let ran = finish(tool(words[0]).args(&words[1..]).args(splits.then_some("--split")), &bytes);
            let is_sound = matches!(ran.status, Some(0 | 2)) && ran.has_only_messages_of(words[0]);
            assert!(is_sound, "{words:?} {} {ran:?}", bytes.escape_ascii());
            statuses.insert(ran.status);
        }
        // The edits were bad enough to stop one reader, and mild enough for another to reach the end.
        statuses.len() == 2
    });
}

#[test]
fn a_text_board_that_starts_with_brackets_stays_text() {
    // Wide boxes, crates with a letter or a digit, and what stands around them.
    const PIECES: &[&str] = &["[]", "[]", "[[]]", "[Z]", "[7]", "[", "]", "..", "#", "@.", "   ", "()", "[']"];
    let row =
        (select(&PIECES[..6]), vec(select(PIECES), 1..5)).prop_map(|(first, rest)| first.to_owned() + &rest.concat());
    check_cases(60, 70, vec(row, 1..3), |rows| {
        // Only this much is a list of rows, or the start of one.
        if rows[0].starts_with("[[") && rows[0].contains(['7', '\'']) {
            return false;
        }
        let text = rows.join("\n");
        assert_eq!(
            run(&["damier-decode"], &text).stdout,
            run(&["damier-decode", "--from", "text"], &text).stdout,
            "{text}"
        );
        true
    });
}

/// A tool that only reads takes a short way through rows of numbers, and one that keeps their types does not.
#[test]
fn rows_of_numbers_are_read_as_any_others_are() {
    const CELLS: &[&str] = &["1", "1", "20", " 3", "-0.5", "4\n", "1e3", "07", "1.", "", "null", "\"]\"", "1 2"];
    let row = prop_oneof![3 => vec(select(&CELLS[..7]), 2), 1 => vec(select(CELLS), 1..4)];
    check_cases(50, 45, (vec(row, 1..4), select(&["json", "python"][..])), |(rows, format)| {
        let text = format!("[{}]", Vec::from_iter(rows.iter().map(|row| format!("[{}]", row.join(",")))).join(",\n"));
        // TSV has no way to write a row of no cells.
        if text.contains("[]") {
            return false;
        }
        let convert = |to| run(&["gridflip", "tb", "--from", format, "--to", to], &text);
        let (short, plain) = (convert("tsv"), convert("python"));
        assert_eq!((short.status, &short.stderr), (plain.status, &plain.stderr), "{text}");
        let cells = plain
            .stdout
            .trim_end()
            .replace("], [", "\n")
            .replace(", ", "\t")
            .replace("None", "null")
            .replace("\"]\"", "}");
        if short.status == Some(0) {
            assert_eq!(short.stdout.trim_end(), cells.trim_matches(['[', ']']).replace('}', "]"), "{text}");
        }
        short.status == Some(0)
    });
}
