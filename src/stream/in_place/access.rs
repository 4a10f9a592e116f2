//! Gives a new file the owner, the permissions and the extended attributes of an old one.

use std::fs::File;
use std::io;
use std::os::unix::fs::{MetadataExt, fchown};

use xattr::FileExt;

use super::replace::UNCHANGED;
use crate::error::{Error, Result, describe};

/// On Linux, an ACL is this attribute.
const ACL: &str = "system.posix_acl_access";

/// Copies the owner, the group, the attributes and the mode.
///
/// Only what differs is set, since some file systems give all files the same and refuse every change.
pub fn copy_access(old: &File, new: &File) -> Result<()> {
    let about = |file: &File| file.metadata().map_err(|error| cannot_keep("mode", error));
    let wanted = about(old)?;
    // Only root may give a file away, and others then own the new one, as with sed.
    if fchown(new, Some(wanted.uid()), Some(wanted.gid())).is_err() && about(new)?.gid() != wanted.gid() {
        fchown(new, None, Some(wanted.gid())).map_err(|error| cannot_keep("group", error))?;
    }
    copy_attributes(old, new)?;
    if about(new)?.permissions() != wanted.permissions() {
        new.set_permissions(wanted.permissions()).map_err(|error| cannot_keep("mode", error))?;
    }
    Ok(())
}

fn copy_attributes(old: &File, new: &File) -> Result<()> {
    // The folder may have given the new file an ACL that the old file does not have.
    if new.get_xattr(ACL).is_ok_and(|acl| acl.is_some()) {
        new.remove_xattr(ACL).map_err(|error| cannot_keep("ACL", error))?;
    }
    // The ACL comes last, since it may take away our right to set the others.
    let mut names: Vec<_> = old.list_xattr().into_iter().flatten().collect();
    names.sort_by_key(|name| name == ACL);
    for name in names {
        let copied = old.get_xattr(&name).and_then(|value| match new.get_xattr(&name) {
            Ok(present) if present == value => Ok(()),
            _ => new.set_xattr(&name, &value.unwrap_or_default()),
        });
        // The system gives each file its own security attributes, and may refuse ours.
        if !name.as_encoded_bytes().starts_with(b"security.") {
            copied.map_err(|error| cannot_keep(if name == ACL { "ACL" } else { "extended attributes" }, error))?;
        }
    }
    Ok(())
}

fn cannot_keep(what: &str, error: io::Error) -> Error {
    let cause = format!("cannot keep its {what}, so {UNCHANGED}: {}", describe(&error));
    Error::new(cause, "send the result to a new file, or change what cannot be kept, as with chgrp")
}
