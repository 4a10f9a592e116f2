//! A small exact runner for shell transcripts, which the manual's examples and `tests/golden` are written as.
//!
//! `$ ` starts a command and `> ` continues it. The lines after it are its output: standard error where they start
//! with a tool's name and a colon, and standard output otherwise. Its status is 0 unless `$ echo $?` follows.

use std::path::Path;

use crate::support::{Ran, finish, project, shell, tool_names};

/// Runs a transcript in a folder, and returns how many commands it had.
pub fn check(name: &str, text: &str, folder: &Path) -> usize {
    let prefixes: Vec<String> = tool_names().iter().map(|tool| format!("{tool}: ")).collect();
    let mut lines = text.lines().peekable();
    let mut count = 0;
    while let Some(line) = lines.next() {
        let mut command =
            line.strip_prefix("$ ").unwrap_or_else(|| panic!("{name}: no command in {line:?}")).to_owned();
        while let Some(more) = lines.next_if(|line| line.starts_with("> ")) {
            command = format!("{command}\n{}", &more[2..]);
        }
        let mut wanted = Ran { stdout: String::new(), stderr: String::new(), status: Some(0) };
        while let Some(line) = lines.next_if(|line| !line.starts_with("$ ")) {
            let is_message = prefixes.iter().any(|prefix| line.starts_with(prefix));
            *(if is_message { &mut wanted.stderr } else { &mut wanted.stdout }) += &format!("{line}\n");
        }
        if lines.next_if_eq(&"$ echo $?").is_some() {
            wanted.status = lines.next().map(|status| status.parse().unwrap());
        }
        assert_eq!(finish(&mut shell(&command, folder), ""), wanted, "{name}: {command}");
        count += 1;
    }
    count
}

#[test]
fn the_runner_notices_wrong_output_a_wrong_stream_and_a_wrong_status() {
    for text in ["$ gridgen fill 1x3\n..\n", "$ echo 'gridgen: x'\ngridgen: x\n", "$ gridfind A --inline B\n"] {
        assert!(std::panic::catch_unwind(|| check("wrong", text, &project(""))).is_err(), "{text}");
    }
}
