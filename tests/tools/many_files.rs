//! A run over hundreds of files reads them ahead, and gives what a run for each would.

use crate::support::script;

/// Makes the boards `1` to `400`, each with as many `O` as its name says.
const BOARDS: &str = r#"row=; for name in $(seq 400); do row="O$row"; printf '%s\n' "$row" > $name; done"#;

fn counts(names: impl Iterator<Item = usize>) -> String {
    names.map(|name| format!("{name}\t{name}\n")).collect()
}

#[test]
fn odd_files_among_many_are_read_or_reported_in_their_turn() {
    let odd = r"rm 70 71; mkdir 71; : > 72; printf '\377\376O\0\n\0' > 73; gridgen fill 100 --symbols O > 74";
    let ran = script(&format!("{BOARDS}; {odd}; gridfind -c O $(seq 400) > 75; echo $?; cat 75"));
    let wanted = format!("2\n{}0\t72\n1\t73\n10000\t74\n{}", counts(1..70), counts(76..401));
    assert_eq!(ran.stdout, wanted, "{}", ran.stderr);
    let named = Vec::from_iter(ran.stderr.lines().map(|line| &line[..12]));
    assert_eq!(named, ["gridfind: 70", "gridfind: 71", "gridfind: 75"]);
}

#[test]
fn a_file_after_a_pipe_is_read_once_the_pipe_has_ended() {
    let writer = "mkfifo pipe; (exec > pipe; sleep 0.2; echo X > 301; echo OO) &";
    let ran = script(&format!("{BOARDS}; {writer} gridfind -c O $(seq 300) pipe 301 302"));
    assert_eq!(ran.clean(), counts(1..301) + "2\tpipe\n0\t301\n302\t302\n");
}

#[test]
fn a_file_that_is_named_twice_among_many_is_edited_twice() {
    let ran = script(&format!("{BOARDS}; gridcut --in-place --pad 1 --fill . 1 $(seq 300); cat 1"));
    assert_eq!(ran.clean(), ".....\n.....\n..O..\n.....\n.....\n");
}
