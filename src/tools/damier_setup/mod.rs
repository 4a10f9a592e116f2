//! `damier-setup`: installs the man pages and the completions.

mod completions;
pub mod pages;

use std::fs;
use std::io::{self, ErrorKind};
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::path::{Path, PathBuf};

use bpaf::{Parser, construct};
use bstr::ByteSlice;
use pages::MARK;

use crate::cli::{About, OptionTable, Options, Outcome, Text, Tool};
use crate::error::{Error, Escaped, Result, describe};
use crate::stream::Console;

/// The options.
pub struct Setup {
    prefix: Option<Text>,
    uninstall: bool,
}

impl Options for Setup {
    fn parser(table: &mut OptionTable) -> Box<dyn Parser<Self>> {
        let prefix = table.general.optional("--prefix=DIR", "use DIR/share, not the share beside this tool's bin");
        let uninstall = table.general.switch("--uninstall", "remove the files instead");
        construct!(Self { prefix, uninstall }).boxed()
    }
}

impl Tool for Setup {
    const ABOUT: About = About {
        name: "damier-setup",
        summary: "install damier's man pages and shell completions",
        usage: &["[--prefix DIR] [--uninstall]"],
        details: "Writes them under share/ beside the tools' own folder, where man looks. It is\n\
                  safe to run again, and touches only its own files.",
        example: "damier-setup --prefix ./local",
        verbs: &[],
    };

    fn run(self, operands: Vec<Text>, console: &Console) -> Result<Outcome> {
        if !operands.is_empty() {
            return Err(Error::new("there are no operands", "name a folder with --prefix DIR"));
        }
        let share = self.prefix()?.join("share");
        let mut lines = Vec::new();
        // The report comes after all files, so that a closed pipe cannot leave half an installation.
        let outcome = self.change_files(&share, &mut lines, console);
        if lines.is_empty() && self.uninstall {
            lines.push(format!("nothing to remove under {}\n", Escaped(share.as_os_str().as_bytes())));
        }
        console.print(lines.concat())?;
        outcome?;
        if !self.uninstall {
            console.print(completions::advice(&share))?;
        }
        Ok(Outcome::Yes)
    }
}

impl Setup {
    /// Installs or removes each file, and adds a line to `report` for each that it has changed.
    fn change_files(&self, share: &Path, report: &mut Vec<String>, console: &Console) -> Result<()> {
        for asset in pages::assets(super::PAGES).chain(completions::assets(&super::catalogue())) {
            let path = share.join(&asset.path);
            let name = path.as_os_str().as_bytes();
            let deed = if self.uninstall { remove(&path) } else { install(&path, &asset.text) };
            let remedy = "use --prefix with a folder that you can write";
            match deed.map_err(|error| Error::new(describe(&error), remedy).in_file(name))? {
                Deed::Done(verb) => report.push(format!("{verb} {}\n", Escaped(name))),
                Deed::Nothing => {}
                Deed::InTheWay => {
                    let error = Error::new("this file is not damier's, and was left", "move it away");
                    console.survive(error.in_file(name))?;
                }
            }
        }
        Ok(())
    }

    fn prefix(&self) -> Result<PathBuf> {
        let prefix = match &self.prefix {
            Some(prefix) => std::path::absolute(std::ffi::OsString::from_vec(prefix.clone())).ok(),
            None => std::env::current_exe().ok().and_then(|exe| Some(exe.parent()?.parent()?.to_owned())),
        };
        prefix.ok_or_else(|| Error::new("there is no folder to install in", "name one with --prefix DIR"))
    }
}

enum Deed {
    Done(&'static str),
    Nothing,
    InTheWay,
}

/// Whether the file at `path` is damier's, or `None` if there is no file.
fn is_ours(path: &Path) -> io::Result<Option<bool>> {
    match fs::symlink_metadata(path) {
        Ok(about) => Ok(Some(about.is_file() && fs::read(path)?.contains_str(MARK))),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        Err(error) => Err(error),
    }
}

fn install(path: &Path, text: &str) -> io::Result<Deed> {
    if is_ours(path)? == Some(false) {
        return Ok(Deed::InTheWay);
    }
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder)?;
    }
    // A file cut short by a full disk could lack the mark, and would then be in the way for ever.
    fs::write(path, text).inspect_err(|_| drop(fs::remove_file(path)))?;
    Ok(Deed::Done("wrote"))
}

fn remove(path: &Path) -> io::Result<Deed> {
    if is_ours(path)? == Some(true) { fs::remove_file(path).map(|()| Deed::Done("removed")) } else { Ok(Deed::Nothing) }
}
