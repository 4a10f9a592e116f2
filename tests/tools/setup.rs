//! `damier-setup`, and its completions against the tools' real options.

use std::collections::BTreeSet;
use std::fs;
use std::io::{Read, Write};
use std::path::Path;

use crate::manual::options_of;
use crate::support::{Ran, files_in, finish, project, run, shell, tool_names};

fn setup(prefix: &Path, more: &[&str]) -> Ran {
    run(&[&["damier-setup", "--prefix", prefix.to_str().unwrap()], more].concat(), "")
}

#[test]
fn every_page_goes_beside_the_bin_folder_and_a_second_run_changes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let report =
        finish(&mut shell("mkdir bin; cp \"$(command -v damier-setup)\" bin; bin/damier-setup", folder.path()), "")
            .clean();
    for page in files_in(&project("man")).iter().filter(|path| path.extension().is_some_and(|end| end != "png")) {
        let installed = folder.path().join("share").join(page.strip_prefix(project("")).unwrap());
        assert_eq!(fs::read(&installed).unwrap(), fs::read(page).unwrap());
    }
    assert_eq!(
        report.lines().filter(|line| line.starts_with("wrote ")).count(),
        files_in(&folder.path().join("share")).len()
    );
    assert_eq!(finish(&mut shell("bin/damier-setup", folder.path()), "").clean(), report);
}

#[test]
fn the_files_of_others_are_neither_replaced_nor_removed() {
    let folder = tempfile::tempdir().unwrap();
    let theirs = ["gridview.1", "ls.1"].map(|name| folder.path().join("share/man/man1").join(name));
    fs::create_dir_all(theirs[0].parent().unwrap()).unwrap();
    theirs.iter().for_each(|path| fs::write(path, "theirs").unwrap());
    let ran = setup(folder.path(), &[]);
    assert!(ran.status == Some(2) && ran.stderr.contains("gridview.1: this file is not damier's"), "{ran:?}");
    setup(folder.path(), &["--uninstall"]).clean();
    assert_eq!(files_in(folder.path()), theirs);
    assert_eq!(fs::read_to_string(&theirs[0]).unwrap(), "theirs");
}

#[test]
fn completions_offer_exactly_the_real_options() {
    let folder = tempfile::tempdir().unwrap();
    setup(folder.path(), &[]).clean();
    for tool in tool_names() {
        let real: BTreeSet<String> =
            options_of(&tool).into_iter().chain(["-h", "--help", "--version"].map(Into::into)).collect();
        let read = |path: String| fs::read_to_string(folder.path().join("share").join(path)).unwrap();
        let bash = read(format!("bash-completion/completions/{tool}"));
        let offered = bash
            .split("-W '")
            .filter(|list| list.starts_with('-'))
            .flat_map(|list| list.split_once('\'').unwrap().0.split(' '));
        assert_eq!(offered.map(String::from).collect::<BTreeSet<_>>(), real, "bash");
        let zsh = read(format!("zsh/site-functions/_{tool}"));
        let offered = zsh
            .lines()
            .filter_map(|line| Some(line.split_once('[')?.0.trim_matches([' ', '\'', '*', '=', '+']).to_owned()));
        assert_eq!(offered.collect::<BTreeSet<_>>(), real, "zsh");
        let fish = read(format!("fish/vendor_completions.d/{tool}.fish"));
        let words: Vec<&str> = fish.lines().flat_map(|line| line.split(" -d '").next().unwrap().split(' ')).collect();
        let offered = words.windows(2).filter_map(|pair| {
            Some(format!("{}{}", ["-", "--"][["-s", "-l"].iter().position(|flag| *flag == pair[0])?], pair[1]))
        });
        assert_eq!(offered.collect::<BTreeSet<_>>(), real, "fish");
    }
}

/// Types a line into an interactive bash on a terminal, with `\t` for the Tab key, and returns what it then ran.
fn typed_into_bash(prefix: &Path, keys: &str) -> String {
    use rustix::pty::{OpenptFlags, grantpt, openpt, ptsname, unlockpt};
    let master = openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap();
    // macOS has no such flag for `openpt`.
    rustix::io::fcntl_setfd(&master, rustix::io::FdFlags::CLOEXEC).unwrap();
    grantpt(&master).and_then(|()| unlockpt(&master)).unwrap();
    let name = ptsname(&master, Vec::new()).unwrap();
    let slave = || fs::File::options().read(true).write(true).open(name.to_str().unwrap()).unwrap();
    let start = "for f in share/bash-completion/completions/*; do . \"$f\"; eval \"${f##*/}() { echo \\\"\\$*\\\" > ran; }\"; done";
    fs::write(prefix.join("rc"), format!("{start}; PS1='ready> '")).unwrap();
    let mut bash = std::process::Command::new("bash");
    bash.args(["--rcfile", "rc", "-i"])
        .current_dir(prefix)
        .env("TERM", "dumb")
        .env("HOME", prefix)
        .env("INPUTRC", "/dev/null");
    let mut child = bash.stdin(slave()).stdout(slave()).stderr(slave()).spawn().unwrap();
    drop(bash);
    let (mut terminal, mut seen) = (fs::File::from(master), Vec::new());
    while !seen.ends_with(b"ready> ") {
        let mut byte = [0];
        terminal.read_exact(&mut byte).unwrap();
        seen.extend(byte);
    }
    terminal.write_all(format!("{keys}; exit\n").as_bytes()).unwrap();
    // It ends in an error once bash has closed the terminal.
    let _ = terminal.read_to_end(&mut seen);
    child.wait().unwrap();
    fs::read_to_string(prefix.join("ran")).unwrap()
}

#[test]
fn a_real_bash_completes_options_values_verbs_and_files() {
    let folder = tempfile::tempdir().unwrap();
    setup(folder.path(), &[]).clean();
    fs::write(folder.path().join("dungeon"), "").unwrap();
    for (keys, wanted) in [
        ("gridflip anti\t--fr\tsok\tdun\t", "antitranspose --from sokoban dungeon\n"),
        ("gridfind --to=p\t--color n\t--word-f\tdun\t", "--to=python --color never --word-file dungeon\n"),
        ("gridcut --from sc\t--address ch\t--to sc\t", "--from screen --address chess --to sc\n"),
    ] {
        assert_eq!(typed_into_bash(folder.path(), keys), wanted);
    }
}
