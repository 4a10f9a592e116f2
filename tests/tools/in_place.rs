//! Editing in place keeps all that a file has besides its cells, and leaves nothing beside it.

use std::fs;
use std::process::Stdio;

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;

use crate::support::{files_in, finish, run, tool};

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
    // Whatever the file system lets us set must be there afterwards.
    let _ = xattr::set(&shared, "system.posix_acl_access", &acl());
    let _ = xattr::set(&shared, "user.origin", b"kept");
    let _ = xattr::set(folder.path(), "system.posix_acl_default", &acl());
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
