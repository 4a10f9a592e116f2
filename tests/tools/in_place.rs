//! Editing in place keeps all that a file has besides its cells, and leaves nothing beside it.

use std::fs;
use std::os::unix::fs::{MetadataExt, chown};
use std::process::Stdio;

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;

use crate::support::{files_in, finish, run, say_skipped, tool};

#[test]
fn a_signal_while_the_copy_has_a_name_leaves_a_whole_file_and_nothing_else() {
    let old = run(&["gridgen", "fill", "3000"], "").clean();
    let mut caught = 0;
    for signal in [Signal::SIGINT, Signal::SIGTERM, Signal::SIGHUP].repeat(3) {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("board");
        fs::write(&path, &old).unwrap();
        let mut child = tool("gridsub").args(["--in-place", ".", "#"]).arg(&path).stdin(Stdio::null()).spawn().unwrap();
        while child.try_wait().unwrap().is_none() {
            if folder.path().read_dir().unwrap().count() > 1 {
                kill(Pid::from_raw(child.id() as i32), signal).unwrap();
                caught += 1;
                break;
            }
        }
        child.wait().unwrap();
        assert_eq!(files_in(folder.path()), std::slice::from_ref(&path));
        assert!([old.clone(), old.replace('.', "#")].contains(&fs::read_to_string(&path).unwrap()));
    }
    assert!(caught > 0, "no run was caught with its copy");
}

/// An ACL as Linux stores it, which lets user 1234 read and write.
#[cfg(target_os = "linux")]
fn acl() -> Vec<u8> {
    let entry =
        |tag: u16, rights: u16, id: u32| [&tag.to_le_bytes()[..], &rights.to_le_bytes(), &id.to_le_bytes()].concat();
    let entries = [entry(1, 6, !0), entry(2, 6, 1234), entry(4, 4, !0), entry(16, 6, !0), entry(32, 0, !0)];
    [2u32.to_le_bytes().to_vec(), entries.concat()].concat()
}

#[test]
#[cfg(target_os = "linux")]
fn a_file_keeps_its_acl_and_attributes_and_gains_none_from_its_folder() {
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let [shared, plain] = ["shared", "plain"].map(|name| folder.path().join(name));
    for path in [&shared, &plain] {
        fs::write(path, "ab\n").unwrap();
    }
    let outcome = xattr::set(&shared, "system.posix_acl_access", &acl())
        .and_then(|()| xattr::set(&shared, "user.origin", b"kept"))
        .and_then(|()| xattr::set(folder.path(), "system.posix_acl_default", &acl()));
    if let Err(error) = outcome {
        return say_skipped("ACLs", &format!("the file system refuses them: {error}"));
    }
    let access = |path| {
        let names = ["system.posix_acl_access", "user.origin"];
        (names.map(|name| xattr::get(path, name).ok()), fs::metadata(path).unwrap().permissions())
    };
    for path in [&shared, &plain] {
        let before = access(path);
        finish(tool("gridflip").args(["--in-place", "lr"]).arg(path), "").clean();
        assert_eq!((access(path), &fs::read_to_string(path).unwrap()[..]), (before, "ba\n"));
    }
}

#[test]
fn a_file_keeps_its_owner_and_group() {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, "ab\n").unwrap();
    if let Err(error) = chown(&file, Some(1234), Some(2345)) {
        return say_skipped("owners", &format!("only root may give a file away: {error}"));
    }
    finish(tool("gridflip").args(["--in-place", "lr"]).arg(file.path()), "").clean();
    let about = fs::metadata(&file).unwrap();
    assert_eq!((about.uid(), about.gid(), &fs::read_to_string(&file).unwrap()[..]), (1234, 2345, "ba\n"));
}

#[test]
fn a_change_in_the_last_row_of_a_large_file_is_saved() {
    let rows = run(&["gridgen", "fill", "100000x2"], "").clean();
    for words in [&["gridflip", "lr"][..], &["gridsub", "ab", "ba"]] {
        let file = tempfile::NamedTempFile::new().unwrap();
        fs::write(&file, rows.clone() + "ab\n").unwrap();
        finish(tool(words[0]).args(&words[1..]).arg("--in-place").arg(file.path()), "").clean();
        assert!(fs::read_to_string(&file).unwrap() == rows.clone() + "ba\n", "{words:?}");
    }
}

#[test]
fn of_two_runs_at_once_each_that_succeeds_has_its_edit_in_the_file() {
    let rows = run(&["gridgen", "fill", "300"], "").clean().replacen("..", "ab", 1);
    let mut refusals = 0;
    for _ in 0..100 {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("board");
        fs::write(&path, &rows).unwrap();
        let runs = [["a", "A"], ["b", "B"]]
            .map(|rule| tool("gridsub").arg("--in-place").args(rule).arg(&path).stderr(Stdio::null()).spawn().unwrap());
        let successes = runs.map(|mut run| run.wait().unwrap().success());
        let text = fs::read_to_string(&path).unwrap();
        assert_eq!([text.contains('A'), text.contains('B')], successes);
        assert_ne!(successes, [false; 2]);
        assert_eq!(files_in(folder.path()), [path]);
        refusals += usize::from(successes != [true; 2]);
    }
    assert!(refusals > 0, "no two runs overlapped");
}

#[test]
fn a_lock_that_the_user_holds_stops_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("board");
    fs::write(&path, "ab\n").unwrap();
    let locks = [&path, folder.path()].map(|path| fs::File::open(path).unwrap());
    locks.iter().for_each(|handle| handle.lock().unwrap());
    finish(tool("gridflip").args(["--in-place", "lr"]).arg(&path), "").clean();
    assert_eq!(fs::read_to_string(&path).unwrap(), "ba\n");
}
