//! Compacting the palette changes no result, in any tool that keeps cells while it reads on.

use std::path::Path;

use crate::formats::FORMATS;
use crate::support::{HAS_HOOKS, assert_every_tool_is_among, finish, finish_traced, shell};

/// Each runs on `a.csv` and `b.csv`, which hold two boards of words, and on `map`, of characters beyond ASCII.
const COMMANDS: &[&str] = &[
    "gridflip none --split --to json a.csv",
    "gridflip none --to movingai map",
    "gridflip cw --split --glyphs a.csv",
    "gridflip none --split --to json a.csv | gridsub --from json --split 10 w1",
    "gridcut --split --trim --empty w0 --pad 1 a.csv",
    "gridcut --split --box 1,1,3,2 a.csv",
    "gridsub --split 'w1,?/?,?' 'new,?/?,old' a.csv",
    "gridsub --split --wrap 'w1/?' '?/new' a.csv",
    "gridsub --split w1 new --near w2 a.csv",
    "gridsub --split --passes 3 -e 'w1 w2' -e 'w2 w3' a.csv",
    "gridsub --life B3/S23 --symbols '█░' map",
    "gridfind --split --cells -p 'w1/?/?' a.csv",
    "gridfind --split --wrap -p 'w1/?' a.csv",
    "gridfind --split w1 --beside w2 a.csv",
    "gridfind --split --show w1 a.csv",
    "gridcheck --split a.csv",
    "gridcheck --split --border w1 a.csv",
    "gridcheck --split --walls w0 --connected w1 --enclosed w2 a.csv",
    "gridregions --split a.csv",
    "gridregions --split -c a.csv",
    "gridregions --split --largest a.csv",
    "gridpath --split -s w1 --walls w0 --weighted a.csv",
    "griddiff --split a.csv b.csv",
    "griddiff --split --show a.csv b.csv",
    "gridpaste --split a.csv b.csv",
    "gridview --split a.csv",
    "damier-decode --split a.csv | rr-render --to csv",
];

/// These read no cells, so their palette is never compacted.
const WITHOUT_INPUT: [&str; 3] = ["damier-setup", "gridgame", "gridgen"];

/// This one holds all its boards to the end, so it must never compact.
const KEEPS_ALL_CELLS: &str = "gridpaste";

fn check_compaction(command: &str, folder: &Path) {
    let [(usual, usual_trace), (compacted, trace)] =
        ["", "always"].map(|when| finish_traced(shell(command, folder).env("DAMIER_RENEW", when), ""));
    assert_eq!(compacted, usual, "{command}");
    assert!(!usual.clean().is_empty(), "{command}");
    assert!(!usual_trace.contains("compaction"), "{command}");
    assert_eq!(trace.contains("compaction"), HAS_HOOKS && !command.starts_with(KEEPS_ALL_CELLS), "{command}");
}

#[test]
fn every_tool_has_a_command() {
    assert_every_tool_is_among(COMMANDS.iter().flat_map(|command| command.split(' ')).chain(WITHOUT_INPUT));
}

#[test]
fn every_format_is_read_and_written_the_same_with_compaction_at_every_chance() {
    let folder = tempfile::tempdir().unwrap();
    // The cells swap places between the boards, so that a stale code would show.
    let first = [vec![true, true, true], vec![false, false, false], vec![true, false, true]];
    let second = [vec![false, false, false], vec![true, true, true], vec![false, true, true]];
    for format in FORMATS {
        let name = format.name;
        let boards = [&format.file_of(&first)[..], b"\n", &format.file_of(&second)].concat();
        std::fs::write(folder.path().join("boards"), boards).unwrap();
        // What is read as a screen is written as text.
        let back = if name == "screen" { "text" } else { name };
        for command in [
            format!("gridflip none --split --from {name} boards"),
            format!("gridflip tb --split --from {name} boards"),
            format!(
                "gridflip none --split --from {name} --to json boards | gridflip none --split --from json --to {back}"
            ),
        ] {
            check_compaction(&command, folder.path());
        }
    }
}

#[test]
fn every_mode_gives_the_same_with_compaction_at_every_chance() {
    let folder = tempfile::tempdir().unwrap();
    let noise = |seed| format!("gridgen random 9x4 --seed {seed} --symbols w0,w1,w2,w3,10,20 --to csv");
    let [a, b] = [1, 3].map(|seed| format!("({}; echo; {})", noise(seed), noise(seed + 1)));
    let setup = format!("{a} > a.csv; {b} > b.csv; gridgen random 9x4 --seed 5 --symbols '█░▒é' > map");
    finish(&mut shell(&setup, folder.path()), "").clean();
    for command in COMMANDS {
        check_compaction(command, folder.path());
    }
}

#[test]
fn a_table_keeps_its_corner_and_its_labels() {
    // The corner is read first and remapped last, so its old code comes to mean another cell.
    let tables = "one,aa\nbb,cc\n\nplate,left,right\ntop,w1,w2\nlow,w3,w4\n";
    for (command, wanted) in [
        ("gridflip none", "plate,left,right\ntop,w1,w2\nlow,w3,w4\n"),
        ("gridcut --pad 0 --rows low", "plate,left,right\nlow,w3,w4\n"),
        ("gridcut --pad 0", "plate,left,right\ntop,w1,w2\nlow,w3,w4\n"),
    ] {
        let board = if command.starts_with("gridcut") { "--board 2" } else { "" };
        let mut script = shell(&format!("{command} {board} --labels --split"), Path::new("."));
        let (ran, trace) = finish_traced(script.env("DAMIER_RENEW", "always"), tables);
        assert!(ran.clean().ends_with(wanted) && trace.contains("compaction") == HAS_HOOKS, "{command}");
    }
}
