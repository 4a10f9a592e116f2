//! What the tools do when their surroundings fail, stall or are shared.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{BufRead, BufReader, Write};
use std::os::unix::ffi::OsStrExt;
use std::process::{Output, Stdio};

use crate::support::{HAS_HOOKS, assert_every_tool_is_among, finish_traced, run, script, tool, tool_names};

/// A run of each tool that prints something. It runs in a new folder.
const PRINTING: &[&str] = &[
    "damier-decode --inline A",
    "damier-setup --prefix .",
    "gridcheck --inline A",
    "gridcut --inline A",
    "griddiff -c /dev/null /dev/null",
    "gridfind A --inline A",
    "gridflip cw --inline A",
    "gridgame",
    "gridgen fill 2000",
    "gridpaste --inline A",
    "gridpath -s A --inline A",
    "gridregions --inline A",
    "gridsub A B --inline A",
    "gridview --inline A --png -",
    "rr-render 3 1:A",
];

fn printing_into(sink: impl Fn() -> Stdio) -> impl Iterator<Item = (String, Output)> {
    assert_every_tool_is_among(PRINTING.iter().map(|command| command.split(' ').next().unwrap()));
    let folder = tempfile::tempdir().unwrap();
    let commands =
        PRINTING.iter().copied().map(String::from).chain(tool_names().into_iter().map(|name| name + " --help"));
    commands.map(move |command| {
        let words: Vec<&str> = command.split(' ').collect();
        let mut command = tool(words[0]);
        command.args(&words[1..]).current_dir(&folder).stdin(Stdio::null()).stdout(sink());
        (words[0].to_owned(), command.output().unwrap())
    })
}

#[test]
fn a_closed_pipe_ends_each_tool_silently() {
    for (name, output) in printing_into(|| std::io::pipe().unwrap().1.into()) {
        assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &b""[..]), "{name}");
    }
}

#[test]
fn a_pipe_that_closes_in_the_middle_of_a_picture_ends_it_silently() {
    let picture = "{ gridview --png - --scale 2 noise; echo $? > status; } | head -c 100 > /dev/null";
    assert_eq!(script(&format!("gridgen random 1500 --seed 1 > noise; {picture}; cat status")).clean(), "0\n");
}

#[test]
fn a_closed_pipe_does_not_hide_a_broken_rule_or_a_difference() {
    for board in ["1", "300"].map(|side| run(&["gridgen", "fill", side], "").clean()) {
        for words in [&["gridcheck", "--allow", "X"][..], &["griddiff", "/dev/null"], &["griddiff", "-c", "/dev/null"]]
        {
            let mut command = tool(words[0]);
            command.args(&words[1..]).args(["--inline", &board]).stdout(std::io::pipe().unwrap().1);
            let output = command.output().unwrap();
            assert_eq!((output.status.code(), &output.stderr[..]), (Some(1), &b""[..]), "{words:?}");
        }
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_one_error() {
    for (name, output) in printing_into(|| File::create("/dev/full").unwrap().into()) {
        let message =
            format!("{name}: cannot write: No space left on device; the output is incomplete, so send it elsewhere\n");
        assert_eq!((output.status.code(), String::from_utf8(output.stderr).unwrap()), (Some(2), message));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn file_names_and_values_need_not_be_utf8() {
    let folder = tempfile::tempdir().unwrap();
    let [name, cell] = [&b"caf\xe9"[..], b"-e\xe9"].map(OsStr::from_bytes);
    fs::write(folder.path().join(name), b".\xe9\n").unwrap();
    let output = tool("gridfind")
        .current_dir(&folder)
        .args(["-H", "--bytes"])
        .args([cell, name, OsStr::from_bytes(b"\xff\x1b")])
        .output()
        .unwrap();
    assert_eq!(output.stdout, b"0\t1\t\xe9\tcaf\xe9\n");
    assert_eq!(output.stderr, b"gridfind: \\xff\\x1b: No such file or directory; check the name\n");
}

#[test]
fn what_is_ready_is_written_before_waiting() {
    for (words, wanted) in [
        (&["gridfind", "é"][..], "0\t1\té\n"),
        (&["damier-decode"], "0\t1\té\n"),
        (&["gridsub", "é", "e"], ".e\n"),
        (&["gridflip", "none", "--to", "csv"], ".,é\n"),
        (&["gridcut", "--cols", "1"], "é\n"),
    ] {
        let mut child = tool(words[0]).args(&words[1..]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut stdin = child.stdin.take().unwrap();
        "\u{feff}.é\r\n".bytes().for_each(|byte| stdin.write_all(&[byte]).unwrap());
        let mut line = String::new();
        BufReader::new(child.stdout.take().unwrap()).read_line(&mut line).unwrap();
        assert_eq!(line, wanted);
        drop(stdin);
        assert!(child.wait().unwrap().success());
    }
}

#[test]
fn tools_stop_reading_when_they_have_their_answer() {
    for (command, wanted) in [
        ("gridfind -m 2 A", "0\t1\tA\n1\t1\tA\n"),
        ("gridfind -m 1 -c -w AA", "1\n"),
        ("gridfind -l A", "-\n"),
        ("gridcut --rows 1..2", ".A\n.A\n"),
        ("gridcut --box 1,1,1,1", "A\n"),
        ("griddiff -q /dev/null -; echo $?", "1\n"),
    ] {
        assert_eq!(script(&format!("yes .A 2>&- | {command}")).clean(), wanted, "{command}");
    }
}

#[test]
fn parallel_runs_do_not_mix_their_lines() {
    let ran = script("gridgen fill 300 > a; (gridfind -H . a & gridfind -H . a & gridfind -H . a; wait) | cat").clean();
    assert_eq!(ran.lines().filter(|line| line.split('\t').count() == 4 && line.ends_with("\t.\ta")).count(), 270_000);
}

#[test]
fn the_fallback_kernels_give_the_same_answers() {
    let board = run(&["gridgen", "random", "70x130", "--seed", "1", "--symbols", "ab█"], "").clean();
    for words in [&["gridfind", "-w", "ab█"][..], &["gridflip", "cw"], &["gridregions", "--diagonal"]] {
        let (ran, trace) = finish_traced(tool(words[0]).args(&words[1..]).env("DAMIER_SIMD", "fallback"), &board);
        assert_eq!(ran.clean(), run(words, &board).clean());
        assert_eq!(trace.contains("fallback"), HAS_HOOKS, "{words:?}");
    }
}

#[test]
fn a_comment_inside_a_board_that_is_trimmed_away_goes_with_it() {
    let boards = "..\n; gone\n..\n\n#.\n.#\n";
    assert_eq!(run(&["gridcut", "--comment", ";", "--trim"], boards).clean(), "\n#.\n.#\n");
}
