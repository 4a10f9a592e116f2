//! Runs the tools.

use std::ffi::OsStr;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use bstr::BString;

pub fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub fn files_in(folder: &Path) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for entry in folder.read_dir().unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() { files.extend(files_in(&path)) } else { files.push(path) }
    }
    files.sort();
    files
}

pub fn tool_names() -> Vec<String> {
    files_in(&project("src/bin")).iter().map(|path| path.file_stem().unwrap().to_str().unwrap().into()).collect()
}

/// Holds a test's table to the list of tools, so that a new tool cannot be left out.
#[track_caller]
pub fn assert_every_tool_is_among<'a>(names: impl IntoIterator<Item = &'a str>) {
    let names: Vec<&str> = names.into_iter().collect();
    for tool in tool_names() {
        assert!(names.contains(&&tool[..]), "{tool} has no entry in this test's table");
    }
}

pub fn bin() -> &'static Path {
    Path::new(env!("CARGO_BIN_EXE_gridfind")).parent().unwrap()
}

pub fn tool(name: &str) -> Command {
    let mut command = Command::new(bin().join(name));
    command.env_remove("NO_COLOR");
    command
}

/// `sh -c script` with the tools on its path.
pub fn shell(script: &str, folder: &Path) -> Command {
    let mut command = Command::new("sh");
    let path = format!("{}:{}", bin().display(), std::env::var("PATH").unwrap());
    command.args(["-c", script]).current_dir(folder).env("PATH", path).env("LC_ALL", "C").env_remove("NO_COLOR");
    command
}

#[derive(Debug, PartialEq, Eq)]
pub struct Ran {
    pub stdout: String,
    pub stderr: String,
    /// `None` after a signal.
    pub status: Option<i32>,
}

impl Ran {
    /// The output of a run that had no message and no error.
    #[track_caller]
    pub fn clean(self) -> String {
        assert!(self.stderr.is_empty() && matches!(self.status, Some(0 | 1)), "{self:?}");
        self.stdout
    }

    /// Whether each line of standard error is a message of this tool, with no control character.
    pub fn has_only_messages_of(&self, name: &str) -> bool {
        self.stderr.lines().all(|line| line.starts_with(name) && !line.contains(char::is_control))
    }
}

pub fn finish(command: &mut Command, input: impl AsRef<[u8]>) -> Ran {
    finish_raw(command, input).0
}

/// As [`finish`], with the bytes of standard output, which need not be text.
pub fn finish_raw(command: &mut Command, input: impl AsRef<[u8]>) -> (Ran, BString) {
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref());
    let output = std::thread::scope(|scope| {
        // A tool may rightly stop reading early.
        scope.spawn(move || drop(stdin.write_all(input)));
        child.wait_with_output().unwrap()
    });
    let [stdout, stderr] = [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes).into_owned());
    (Ran { stdout, stderr, status: output.status.code() }, output.stdout.into())
}

/// Runs the tool that is named first, with the rest as its arguments.
pub fn run(words: &[impl AsRef<OsStr>], input: impl AsRef<[u8]>) -> Ran {
    finish(tool(words[0].as_ref().to_str().unwrap()).args(&words[1..]), input)
}

/// Runs a script in a new folder.
pub fn script(text: &str) -> Ran {
    finish(&mut shell(text, tempfile::tempdir().unwrap().path()), "")
}

/// Whether the tools look at their test hooks, which a release build does not.
pub const HAS_HOOKS: bool = cfg!(debug_assertions);

/// As [`finish`], with what the tools have said of their test hooks.
pub fn finish_traced(command: &mut Command, input: impl AsRef<[u8]>) -> (Ran, String) {
    let trace = tempfile::NamedTempFile::new().unwrap();
    let ran = finish(command.env("DAMIER_TRACE", trace.path()), input);
    (ran, std::fs::read_to_string(&trace).unwrap())
}

/// Says that a test cannot run here. The harness would hide what `eprintln!` prints.
pub fn say_skipped(test: &str, reason: &str) {
    std::io::stderr().write_all(format!("skipped the test of {test}: {reason}\n").as_bytes()).unwrap();
}
