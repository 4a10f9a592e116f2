//! Replaces a file's bytes and keeps its owner, mode and attributes, or else leaves the file as it was.
//!
//! The bytes first go to a draft with no name, so that an interrupted run leaves nothing behind. Only a draft that
//! differs is copied beside the file and renamed over it, and signals wait while that copy has a name of its own.

use std::cell::RefCell;
use std::fs::{self, File, Metadata, TryLockError};
use std::hash::{BuildHasher, RandomState};
use std::io::{self, BufRead, BufReader, Read, Seek};
use std::os::unix::fs::{MetadataExt, OpenOptionsExt};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::Duration;

use nix::sys::signal::{SigSet, SigmaskHow, Signal};

use super::access::copy_access;
use crate::error::{Error, Result, describe};
use crate::text::{Input, Output, SharedOutput};

/// What a message says when a file is not replaced.
pub const UNCHANGED: &str = "the file is left as it was";

/// A file that is to be replaced, and the draft of its new bytes.
pub struct Replacement {
    path: PathBuf,
    folder: PathBuf,
    /// The original file. While it is open, no other file can get its inode.
    pub old: File,
    version: Version,
    pub draft: File,
}

/// The metadata that changes when a file is written to, or another file takes its name.
#[derive(PartialEq, Eq)]
struct Version {
    device: u64,
    inode: u64,
    len: u64,
    /// The time of the last status change, which cannot be set back as the modification time can.
    seconds: i64,
    nanoseconds: i64,
}

impl Version {
    fn of(about: &Metadata) -> Self {
        let (seconds, nanoseconds) = (about.ctime(), about.ctime_nsec());
        Self { device: about.dev(), inode: about.ino(), len: about.len(), seconds, nanoseconds }
    }
}

impl Replacement {
    /// Starts an empty draft for a file. Call this before the file is read.
    pub fn of(input: &Input) -> Result<Self> {
        let Input::File(name) = input else {
            return Err(Error::new("--in-place has no file to write to here", "name a FILE, or leave it out"));
        };
        let cannot_read = |error| Error::reading(&error);
        // A symbolic link stays one. Any other path stays relative, since the folders above may be closed to us.
        let path = if name.is_symlink() { fs::canonicalize(name).map_err(cannot_read)? } else { name.clone() };
        if !fs::metadata(&path).map_err(cannot_read)?.is_file() {
            return Err(Error::new("--in-place edits only regular files", "name one, or leave it out"));
        }
        let folder = Path::new(".").join(path.parent().unwrap_or(&path));
        let old = File::open(&path).map_err(cannot_read)?;
        let version = Version::of(&old.metadata().map_err(cannot_read)?);
        Ok(Self { draft: unnamed_file(&folder)?, path, folder, old, version })
    }

    /// Starts a new, empty draft, and returns the previous one.
    pub fn start_again(&mut self) -> Result<File> {
        Ok(std::mem::replace(&mut self.draft, unnamed_file(&self.folder)?))
    }

    /// Opens the file again, with a read position apart from that of [`Self::old`].
    pub fn open_again(&self) -> Result<File> {
        File::open(&self.path).map_err(|error| Error::reading(&error))
    }

    /// An output that writes to the draft.
    pub fn output(&self) -> Result<SharedOutput> {
        let draft = self.draft.try_clone().map_err(cannot_write)?;
        Ok(Rc::new(RefCell::new(Output::new(draft))))
    }

    /// Fails if another program has written to the file or replaced it.
    pub fn check_unchanged(&self) -> Result<()> {
        if fs::metadata(&self.path).is_ok_and(|about| Version::of(&about) == self.version) {
            return Ok(());
        }
        let cause = "another program changed the file while it was being edited, and that change is kept";
        Err(Error::new(cause, "run the command again"))
    }

    /// Puts the draft in the file's place, unless they have the same bytes.
    pub fn save(self) -> Result<()> {
        self.check_unchanged()?;
        if have_same_bytes(&self.old, &self.draft).map_err(cannot_write)? {
            return Ok(());
        }
        holding_signals(|| {
            // `tempfile` would make the path absolute, and the folders above may be closed to us.
            let name = self.folder.join(format!(".damier-{:x}", RandomState::new().hash_one(())));
            let copy = File::options().write(true).create_new(true).mode(0o600).open(&name).map_err(cannot_write)?;
            let outcome = self.fill_copy(copy).and_then(|()| self.rename_copy(&name));
            if outcome.is_err() {
                let _ = fs::remove_file(&name);
            }
            outcome
        })
    }

    fn fill_copy(&self, mut copy: File) -> Result<()> {
        let mut draft = &self.draft;
        draft.rewind().and_then(|()| io::copy(&mut draft, &mut copy)).map_err(cannot_write)?;
        copy_access(&self.old, &copy)?;
        match copy.sync_all() {
            Err(error) if !lacks_fsync(&error) => Err(cannot_write(error)),
            _ => Ok(()),
        }
    }

    fn rename_copy(&self, name: &Path) -> Result<()> {
        let _lock = lock_folder(&self.folder);
        self.check_unchanged()?;
        fs::rename(name, &self.path).map_err(cannot_write)
    }
}

/// The error for a draft that cannot be made or written.
pub fn cannot_write(error: io::Error) -> Error {
    Error::new(format!("cannot write beside it: {}", describe(&error)), UNCHANGED)
}

fn unnamed_file(folder: &Path) -> Result<File> {
    // Where a file cannot be made without a name, it has one for a moment.
    holding_signals(|| tempfile::tempfile_in(folder).map_err(cannot_write))
}

/// Whether a failure of `fsync` says only that the file system has none.
fn lacks_fsync(error: &io::Error) -> bool {
    matches!(error.kind(), io::ErrorKind::InvalidInput | io::ErrorKind::Unsupported)
}

/// Keeps other runs from renaming a file in this folder between our last look at it and our own rename.
///
/// The file itself is not locked, since `flock FILE gridsub --in-place …` holds that lock. A run locks the folder for
/// two system calls, so a longer wait is for some other program, and the run goes on without the lock.
fn lock_folder(folder: &Path) -> Option<File> {
    const MOST_MILLISECONDS: usize = 2000;
    let handle = File::open(folder).ok()?;
    for _ in 0..MOST_MILLISECONDS {
        match handle.try_lock() {
            Ok(()) => return Some(handle),
            Err(TryLockError::WouldBlock) => std::thread::sleep(Duration::from_millis(1)),
            Err(TryLockError::Error(_)) => break,
        }
    }
    None
}

/// Runs `work` with the signals that end a run blocked until it returns.
fn holding_signals<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    let signals = SigSet::from_iter([Signal::SIGINT, Signal::SIGTERM, Signal::SIGHUP, Signal::SIGQUIT]);
    let before = signals.thread_swap_mask(SigmaskHow::SIG_BLOCK).map_err(|error| cannot_write(error.into()))?;
    let outcome = work();
    before.thread_set_mask().map_err(|error| cannot_write(error.into()))?;
    outcome
}

/// Whether two files have the same bytes. Both are read from the start.
pub fn have_same_bytes(mut one: &File, mut other: &File) -> io::Result<bool> {
    if one.metadata()?.len() != other.metadata()?.len() {
        return Ok(false);
    }
    one.rewind()?;
    other.rewind()?;
    let (mut one, mut theirs) = (BufReader::with_capacity(1 << 16, one), vec![0; 1 << 16]);
    loop {
        let ours = one.fill_buf()?;
        let len = ours.len();
        other.read_exact(&mut theirs[..len])?;
        if len == 0 || *ours != theirs[..len] {
            return Ok(len == 0);
        }
        one.consume(len);
    }
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use nix::errno::Errno;

    use super::*;

    #[test]
    fn a_file_that_was_changed_meanwhile_keeps_that_change() {
        let changes: [fn(&Path) -> io::Result<()>; 2] = [
            |path| File::options().append(true).open(path)?.write_all(b"er"),
            |path| fs::remove_file(path).and_then(|()| fs::write(path, "new")),
        ];
        for (change, wanted) in changes.into_iter().zip(["older", "new"]) {
            let folder = tempfile::tempdir().unwrap();
            let path = folder.path().join("board");
            fs::write(&path, "old").unwrap();
            let mut replacement = Replacement::of(&Input::File(path.clone())).unwrap();
            replacement.draft.write_all(b"ours").unwrap();
            change(&path).unwrap();
            assert!(replacement.save().unwrap_err().cause().starts_with("another program"));
            assert_eq!(fs::read_to_string(&path).unwrap(), wanted);
            assert_eq!(folder.path().read_dir().unwrap().count(), 1);
        }
    }

    #[test]
    fn only_a_missing_fsync_is_passed_over() {
        let verdicts = [Errno::EINVAL, Errno::ENOSYS, Errno::EOPNOTSUPP, Errno::EIO, Errno::ENOSPC];
        assert_eq!(verdicts.map(|errno| lacks_fsync(&errno.into())), [true, true, true, false, false]);
    }
}
