//! Puts new bytes in the place of a file's, with all else that the file has, or leaves it as it was.
//!
//! The bytes first go to a draft with no name, so that an interrupted run leaves nothing behind. Only a draft that
//! differs is copied beside the file and renamed over it, and signals wait while that copy has a name of its own.

use std::cell::RefCell;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read, Seek};
use std::os::unix::fs::{MetadataExt, fchown};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use nix::sys::signal::{SigSet, SigmaskHow, Signal};
use xattr::FileExt;

use crate::error::{Error, Result, describe};
use crate::text::{Input, Output, SharedOutput};

/// The remedy of every failure.
pub const UNCHANGED: &str = "the file is left as it was";

/// On Linux, an ACL is this attribute.
const ACL: &str = "system.posix_acl_access";

/// A file that is to be replaced, and the draft of its new bytes.
pub struct Replacement {
    path: PathBuf,
    folder: PathBuf,
    pub draft: File,
}

impl Replacement {
    /// Starts an empty draft.
    pub fn of(input: &Input) -> Result<Self> {
        let Input::File(name) = input else {
            return Err(Error::new("--in-place has no file to write to here", "name a FILE, or leave it out"));
        };
        // Through a symbolic link, so that the link stays one.
        let path = fs::canonicalize(name).map_err(|error| Error::reading(&error))?;
        let Some(folder) = path.parent().filter(|_| path.is_file()).map(Path::to_owned) else {
            return Err(Error::new("--in-place edits only regular files", "name one, or leave it out"));
        };
        // Where a file cannot be made without a name, it has one for a moment.
        let draft = holding_signals(|| tempfile::tempfile_in(&folder).map_err(cannot_write))?;
        Ok(Self { path, folder, draft })
    }

    /// An output that writes to the draft.
    pub fn output(&self) -> Result<SharedOutput> {
        let draft = self.draft.try_clone().map_err(cannot_write)?;
        Ok(Rc::new(RefCell::new(Output::new(draft))))
    }

    /// Puts the draft in the file's place, unless they have the same bytes.
    pub fn save(mut self) -> Result<()> {
        let old = File::open(&self.path).map_err(|error| Error::reading(&error))?;
        if have_same_bytes(&old, &self.draft).map_err(cannot_write)? {
            return Ok(());
        }
        holding_signals(|| {
            let mut new =
                tempfile::Builder::new().prefix(".damier-").tempfile_in(&self.folder).map_err(cannot_write)?;
            self.draft.rewind().and_then(|()| io::copy(&mut self.draft, new.as_file_mut())).map_err(cannot_write)?;
            copy_access(&old, new.as_file())?;
            new.as_file().sync_all().map_err(cannot_write)?;
            new.persist(&self.path).map(drop).map_err(|failure| cannot_write(failure.error))
        })
    }
}

/// The error for a draft that cannot be made or written.
pub fn cannot_write(error: io::Error) -> Error {
    Error::new(format!("cannot write beside it: {}", describe(&error)), UNCHANGED)
}

/// Runs `work`, and only then takes the signals that end a run.
fn holding_signals<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    let signals = SigSet::from_iter([Signal::SIGINT, Signal::SIGTERM, Signal::SIGHUP, Signal::SIGQUIT]);
    let before = signals.thread_swap_mask(SigmaskHow::SIG_BLOCK).map_err(|error| cannot_write(error.into()))?;
    let outcome = work();
    before.thread_set_mask().map_err(|error| cannot_write(error.into()))?;
    outcome
}

/// Gives the new file the owner, the group, the attributes and the mode of the old.
fn copy_access(old: &File, new: &File) -> Result<()> {
    let cannot_keep = |what: &str, error: io::Error| {
        let cause = format!("cannot keep its {what}, so {UNCHANGED}: {}", describe(&error));
        Error::new(cause, "send the result to a new file, or change what cannot be kept, as with chgrp")
    };
    let about = old.metadata().map_err(cannot_write)?;
    // Only root may give a file away, and others then own the new one, as with sed.
    if fchown(new, Some(about.uid()), Some(about.gid())).is_err()
        && new.metadata().map_err(cannot_write)?.gid() != about.gid()
    {
        fchown(new, None, Some(about.gid())).map_err(|error| cannot_keep("group", error))?;
    }
    // The folder may have given it an ACL that the old file does not have.
    if new.get_xattr(ACL).is_ok_and(|acl| acl.is_some()) {
        new.remove_xattr(ACL).map_err(|error| cannot_keep("ACL", error))?;
    }
    // The ACL comes last, since it may take away our right to set the others.
    let mut names: Vec<_> = old.list_xattr().into_iter().flatten().collect();
    names.sort_by_key(|name| name == ACL);
    for name in names {
        let copied = old.get_xattr(&name).and_then(|value| new.set_xattr(&name, &value.unwrap_or_default()));
        // The system gives each file its own security attributes, and may refuse ours.
        if !name.as_encoded_bytes().starts_with(b"security.") {
            copied.map_err(|error| cannot_keep(if name == ACL { "ACL" } else { "extended attributes" }, error))?;
        }
    }
    new.set_permissions(about.permissions()).map_err(cannot_write)
}

fn have_same_bytes(one: &File, mut other: &File) -> io::Result<bool> {
    if one.metadata()?.len() != other.metadata()?.len() {
        return Ok(false);
    }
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
