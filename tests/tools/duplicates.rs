//! Codes that are not looked up change no result: each tool gives what it gives through the palette's table.

use std::path::Path;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::support::{HAS_HOOKS, Ran, finish_raw, finish_traced, run, script, shell};
use crate::testing::check_cases;

/// Each runs on the files `a` and `b`. `$CELL` is a cell that they may have, `$NEW` another, and `$SET` more.
const COMMANDS: &[&str] = &[
    "gridflip none a",
    "gridflip cw a",
    "gridflip lr a --to csv",
    "gridflip tb a --to tsv",
    "gridflip none a --to json",
    "gridflip none a --to python",
    "gridflip none a --to spaced",
    "gridflip none a --to markdown",
    "gridflip none a --to boxed",
    "gridflip none a --to asc",
    "gridflip none a --to pnm",
    "gridflip canonical a",
    "gridcut --cols 1..9 a",
    "gridcut --cols 3,0..1 --pad 1 --fill $NEW a",
    "gridcut --trim --empty $SET a",
    "gridcut --unique a a b",
    "gridpaste a b",
    "gridpaste --gap 1 --times 2 --to json a b",
    "gridpaste --onto a --clip --at 1,1 --empty $SET b",
    "gridfind $CELL a b",
    "gridfind -c -e $CELL -e 2..300 a",
    "gridfind -w $CELL,$CELL a",
    "gridfind --word-file words a",
    "gridfind --show $CELL --near $SET a",
    "damier-decode --empty $SET a",
    "griddiff a b",
    "griddiff --exact -c a a",
    "griddiff --show a b",
    "gridsub $CELL $NEW a b",
    "gridsub -c $CELL $CELL a",
    "gridsub $CELL,? ?,$NEW a",
    "gridsub --rule-file rules a",
    "gridsub --passes 2 --rule-file rules a",
    "cp a c; gridsub --in-place $CELL $NEW c; gridflip lr --in-place c; cat c",
    "gridview --color always a",
    "gridview --ramp --color always a",
    "gridview --ramp --palette $CELL=red,2..300=blue --png - a",
    "gridview --png - a",
    "gridcheck --allow $SET a",
    "gridcheck --border $SET --connected 2..300 --walls $CELL --expect $CELL=1 a",
    "gridregions --on $SET a",
    "gridregions --cells --walls $SET --with 2..300 a",
    "gridregions a",
    "gridpath -s 1,1 --walls $SET a",
    "gridpath -s 1,1 --within 3 --walls $SET --mark $NEW a",
    "gridpath -s 0,0 -g 1,1 --walls $CELL --cost $NEW=3 a",
];

/// Runs a script in each way of giving codes, holds all to one result, and answers whether that was a result at all and
/// came from duplicates.
fn check_script(text: &str, folder: &Path) -> bool {
    let run = |duplicates: &str, renew: &str| {
        let mut command = shell(text, folder);
        command.env("DAMIER_DUPLICATES", duplicates).env("DAMIER_RENEW", renew);
        command
    };
    let wanted = finish_raw(&mut run("never", ""), "");
    assert_eq!(finish_raw(&mut run("soon", "always"), ""), wanted, "{text}");
    let (ran, trace) = finish_traced(&mut run("soon", ""), "");
    assert_eq!(ran, wanted.0, "{text}");
    ran.stderr.is_empty() && (!HAS_HOOKS || trace.contains("duplicates") || ran.stdout.starts_with(['P', '0']))
}

/// Runs one of the commands on two files, where `cells` are `$CELL` and `$NEW`.
fn check_command(command: &str, files: [Vec<u8>; 2], [cell, new]: [&str; 2]) -> bool {
    let folder = tempfile::tempdir().unwrap();
    let rules = String::from_iter((0..12).map(|low| format!("{}..{} {new}\n", 30 * low, 30 * low + 9)));
    let words = String::from_iter((0..40).map(|number| format!("{cell},{number}\n{new},{cell}\n")));
    let [a, b] = files;
    for (name, bytes) in
        [("a", a), ("b", b), ("rules", format!("{rules}{cell} {new}\n").into()), ("words", words.into())]
    {
        std::fs::write(folder.path().join(name), bytes).unwrap();
    }
    check_script(&format!("set -f; CELL='{cell}' NEW='{new}' SET='{cell},{new}'; {command}"), folder.path())
}

/// Twelve columns of cells, few of which repeat. One table in two has only numbers that JSON takes.
fn table() -> impl Strategy<Value = Vec<Vec<String>>> {
    let number = || prop_oneof![6 => "-?[1-9][0-9]{0,2}(\\.[0-9]{1,3}(e-?[12])?)?", 1 => "[07]", 2 => "12\\.50?|-9999"];
    let other =
        select(&["", "nan", "+3", ".5", "007", "a b", "=1", "x,y", "\"", "é", "1,5"][..]).prop_map(String::from);
    prop_oneof![vec(vec(number(), 12), 3..9), vec(vec(prop_oneof![30 => number(), 1 => other], 12), 3..9)]
}

/// A table as one of the programs that save such tables would write it.
fn saved(table: &[Vec<String>], style: usize) -> Vec<u8> {
    let lines = |spell: &dyn Fn(usize, &str) -> String, separator: &str| {
        let line = |row: &Vec<String>| Vec::from_iter(row.iter().enumerate().map(|(col, cell)| spell(col, cell)));
        Vec::from_iter(table.iter().map(|row| line(row).join(separator)))
    };
    let is_number = |cell: &str| serde_json::from_str::<f64>(cell).is_ok();
    let field = |col: usize, cell: &str| match cell.contains([',', '"']) || col == 0 && style == 2 {
        true => format!("\"{}\"", cell.replace('"', "\"\"")),
        false => cell.to_owned(),
    };
    let value = |_, cell: &str| if is_number(cell) { cell.to_owned() } else { format!("{cell:?}") };
    let word = |_, cell: &str| if cell.is_empty() || cell.contains(' ') { "nan".to_owned() } else { cell.to_owned() };
    let header = format!("ncols 12\nnrows {}\nxllcorner 0\nyllcorner 0\ncellsize 1\n", table.len());
    let text = match style {
        0 | 2 => lines(&field, ",").join("\n"),
        1 => lines(&field, ", ").join("\r\n"),
        3 => lines(&field, "\t").join("\n"),
        4 => lines(&word, " ").join(" \n"),
        5 => lines(&|col, cell| format!("{:>11}", word(col, cell)), " ").join("\n"),
        6 => format!("[[{}]]", lines(&value, ", ").join("],\n[")),
        7 => header + &lines(&word, " ").join("\n "),
        _ => header + "NODATA_value -9999\n" + &lines(&word, "\n").join("\n"),
    };
    (text + "\n").into()
}

#[test]
fn words_that_are_not_looked_up_give_the_same_results() {
    check_cases(500, 50, (select(COMMANDS), table(), table(), 0..9usize), |(command, a, b, style)| {
        let mixed = Vec::from_iter(a.iter().zip(&b).map(|(ours, theirs)| [&ours[..8], &theirs[8..]].concat()));
        check_command(command, [saved(&a, style), saved(&mixed, style)], ["12.5", "77"])
    });
}

#[test]
fn pixels_that_are_not_looked_up_give_the_same_results() {
    let kinds = select(&[("P6", 255), ("P6", 255), ("P3", 255), ("P6", 15), ("P5", 300), ("P5", 300)][..]);
    let values = || vec(prop_oneof![Just(0u32), 0..1u32 << 24], 20 * 20);
    check_cases(250, 40, (select(COMMANDS), kinds, values(), values()), |(command, (magic, maximum), a, b)| {
        let picture = |values: Vec<u32>| {
            let channels = |value: u32| [16, 8, 0].map(|shift| ((value >> shift & 255) % (maximum + 1)) as u8);
            let mut bytes = format!("{magic}\n20 20\n{maximum}\n").into_bytes();
            for value in values {
                match magic {
                    "P3" => bytes.extend(channels(value).iter().flat_map(|number| format!("{number} ").into_bytes())),
                    "P5" => bytes.extend(((value % (maximum + 1)) as u16).to_be_bytes()),
                    _ => bytes.extend(channels(value)),
                }
            }
            bytes
        };
        let cells = if magic == "P5" { ["0", "299"] } else { ["#000000", "#ffffff"] };
        check_command(command, [picture(a), picture(b)], cells)
    });
}

#[test]
fn a_live_word_makes_one_run_whatever_its_codes() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a"), "aa,bb,cc\non,on,on\non,on,.\n").unwrap();
    assert!(check_script("gridcut --rows 1.. --to rle a", folder.path()));
}

#[test]
fn a_picture_equals_the_table_of_its_pixels() {
    for picture in
        [r"printf 'P6 2 1 255\nabcdef'", "echo P3 2 1 15 1 2 3 4 5 6", r"echo P5 400 1 300; head -c 800 /dev/zero"]
    {
        let folder = tempfile::tempdir().unwrap();
        let text = format!(
            "({picture}) > a; gridcut --rows 0 --to csv a > b; griddiff -c a b; griddiff -c --exact b a 2>/dev/null"
        );
        assert_eq!(finish_raw(&mut shell(&text, folder.path()), "").0.stdout, "0\n0\n", "{picture}");
    }
}

#[test]
fn a_large_table_comes_back_from_four_turns_and_keeps_its_types() {
    let row = |row: usize| Vec::from_iter((0..300).map(|col| format!("{row}.{col}1"))).join(", ");
    let rows = Vec::from_iter((0..300).map(row)).join("], [");
    let json = format!("[[{rows}], [{}\"299.71\"]]\n", "null, ".repeat(299));
    let turned = (0..4).fold(json.clone(), |text, _| run(&["gridflip", "cw"], text).clean());
    assert!(turned == json);
    assert_eq!(run(&["gridfind", "-c", "100..200"], &json).clean(), "30000\n");
}

#[test]
fn a_grey_over_the_maximum_is_refused_in_a_large_picture_too() {
    let Ran { stderr, status, .. } =
        script(r"(printf 'P5 400 1 300\n'; head -c 798 /dev/zero; printf '\1\55') | gridflip lr");
    assert!(stderr.contains("301 at 0,399 is over the maximum of 300") && status == Some(2), "{stderr}");
}
