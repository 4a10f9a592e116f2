//! Standard output, messages, and the one place where a run becomes an exit status.

use std::fs::File;
use std::io::{self, IsTerminal, Write};
use std::os::unix::fs::FileTypeExt;
use std::process::ExitCode;

use crate::board::Size;
use crate::error::{Error, Result, Scope};
use crate::input::Listener;
use crate::output::Output;

/// The answer of a run that had no error: found or not, alike or not, sound or not.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Outcome {
    Yes,
    No,
}

impl Outcome {
    pub fn yes_if(condition: bool) -> Self {
        if condition { Self::Yes } else { Self::No }
    }
}

pub struct Console {
    pub out: Output,
    tool: &'static str,
    is_terminal: bool,
    is_strict: bool,
    last_error: Option<Error>,
    has_found_fault: bool,
}

/// Standard output without the line buffer that `std` puts before it.
#[derive(Default)]
pub struct RawStdout {
    written: usize,
}

impl Write for RawStdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        // With room for several writes in a pipe, a long output need not wait for its reader after each.
        #[cfg(target_os = "linux")]
        if (self.written..self.written + bytes.len()).contains(&(1 << 18)) {
            let _ = rustix::pipe::fcntl_setpipe_size(io::stdout(), 1 << 20);
        }
        let len = rustix::io::write(io::stdout(), bytes)?;
        self.written += len;
        Ok(len)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Console {
    pub(super) fn new(tool: &'static str) -> Self {
        let is_terminal = io::stdout().is_terminal();
        let mut out = Output::new(RawStdout::default());
        if is_terminal {
            out.escape_controls();
        }
        Self { out, tool, is_terminal, is_strict: false, last_error: None, has_found_fault: false }
    }

    pub fn is_terminal(&self) -> bool {
        self.is_terminal
    }

    /// The size of the terminal that the output goes to, if it does.
    pub fn screen(&self) -> Option<Size> {
        let window = rustix::termios::tcgetwinsize(io::stdout()).ok()?;
        let or = |side: u16, usual: usize| if side == 0 { usual } else { side.into() };
        Some(Size { rows: or(window.ws_row, 24), cols: or(window.ws_col, 80) })
    }

    pub(super) fn make_strict(&mut self) {
        self.is_strict = true;
    }

    /// Keeps lines whole even if other processes write to the same pipe, as under `xargs -P`.
    pub fn expect_other_writers(&mut self) {
        let stdout = rustix::io::dup(io::stdout()).map(File::from);
        if stdout.is_ok_and(|file| file.metadata().is_ok_and(|about| about.file_type().is_fifo())) {
            self.out.share_pipe();
        }
    }

    /// Writes a message, after the output that came before it.
    pub fn say(&mut self, message: &Error) {
        // A failed write is remembered and reported at the end, and nothing can be done about a failed message.
        let _ = self.out.flush();
        let _ = io::stderr().write_all(format!("{}: {message}\n", self.tool).as_bytes());
    }

    /// Reports an error that ends one input, so that the others can run. Graver ones are passed on.
    pub fn survive(&mut self, error: Error) -> Result<()> {
        if !matches!(error.scope(), Scope::Input | Scope::Argument) {
            return Err(error);
        }
        // An argument that does not suit many files is told once.
        if error.scope() == Scope::Input || self.last_error.as_ref() != Some(&error) {
            self.say(&error);
        }
        self.last_error = Some(error);
        Ok(())
    }

    /// Tells of a difference or a broken rule before it is printed, so that a closed pipe cannot hide it.
    pub fn found_fault(&mut self) {
        self.has_found_fault = true;
    }

    pub(super) fn finish(mut self, outcome: Result<Outcome>) -> ExitCode {
        let flushed = self.out.flush();
        let is_no = self.has_found_fault || outcome == Ok(Outcome::No);
        let status = match outcome.and(flushed) {
            Err(error) if error.scope() != Scope::ClosedPipe => {
                self.say(&error);
                2
            }
            _ if self.last_error.is_some() => 2,
            _ if is_no => 1,
            _ => 0,
        };
        ExitCode::from(status)
    }
}

impl Listener for Console {
    fn before_wait(&mut self) -> Result<()> {
        self.out.flush()
    }

    fn warn(&mut self, warning: Error) -> Result<()> {
        if self.is_strict {
            return Err(warning);
        }
        self.say(&warning.labelled("warning"));
        self.out.outcome()
    }
}
