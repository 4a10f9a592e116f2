//! Standard output, messages on standard error, and the errors and faults that a run has met so far.

use std::cell::RefCell;
use std::fs::File;
use std::io::{self, IsTerminal, Write};
use std::os::unix::fs::FileTypeExt;
use std::rc::Rc;

use crate::board::Size;
use crate::error::{Error, Result, Scope};
use crate::text::{Input, Output, SharedOutput, Source};

/// A handle on the two output streams. Its clones share them.
#[derive(Clone)]
pub struct Console {
    pub out: SharedOutput,
    tool: &'static str,
    is_terminal: bool,
    log: Rc<RefCell<RunLog>>,
}

#[derive(Default)]
struct RunLog {
    last_error: Option<Error>,
    has_found_fault: bool,
    /// What standard input has been claimed for, such as "the board".
    stdin_role: Option<&'static str>,
    has_prompted: bool,
    is_silent: bool,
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
    /// A console whose messages start with the name of `tool`.
    pub fn new(tool: &'static str) -> Self {
        let is_terminal = io::stdout().is_terminal();
        let mut out = Output::new(RawStdout::default());
        if is_terminal {
            out.escape_controls();
        }
        Self { out: Rc::new(RefCell::new(out)), tool, is_terminal, log: Rc::default() }
    }

    /// Whether the output goes to a terminal.
    pub fn is_terminal(&self) -> bool {
        self.is_terminal
    }

    /// The size of the terminal, if the output goes to one.
    pub fn screen(&self) -> Option<Size> {
        let window = rustix::termios::tcgetwinsize(io::stdout()).ok()?;
        let or = |side: u16, usual: usize| if side == 0 { usual } else { side.into() };
        Some(Size { rows: or(window.ws_row, 24), cols: or(window.ws_col, 80) })
    }

    /// Keeps lines whole even if other processes write to the same pipe, as under `xargs -P`.
    pub fn expect_other_writers(&self) {
        let stdout = rustix::io::dup(io::stdout()).map(File::from);
        if stdout.is_ok_and(|file| file.metadata().is_ok_and(|about| about.file_type().is_fifo())) {
            self.out.borrow_mut().share_pipe();
        }
    }

    /// Claims an input for a role, such as an option's file. Fails if standard input is claimed for two roles.
    pub fn claim(&self, input: &Input, role: &'static str) -> Result<()> {
        if *input != Input::Stdin {
            return Ok(());
        }
        let first = *self.log.borrow_mut().stdin_role.get_or_insert(role);
        if first == role {
            return Ok(());
        }
        Err(Error::argument(format!("{first} and {role} cannot both come from standard input"), "name a FILE for one"))
    }

    /// Opens an input. The output is flushed before each read that may block.
    pub fn open(&self, input: &Input) -> Result<Source> {
        if *input == Input::Stdin {
            let role = self.log.borrow().stdin_role.unwrap_or("the input");
            self.prompt(&format!("waiting for {role} on standard input; end it with Ctrl-D, or name a file"));
        }
        input.open(&self.out)
    }

    /// Reads an input to its end.
    pub fn read_whole(&self, input: &Input) -> Result<Rc<[u8]>> {
        self.open(input)?.into_bytes().map_err(|error| error.in_file(input.name()))
    }

    /// Says what to type, once, if standard input is a terminal.
    pub fn prompt(&self, text: &str) {
        if !std::mem::replace(&mut self.log.borrow_mut().has_prompted, true) && io::stdin().is_terminal() {
            self.say(&text);
        }
    }

    /// Discards all further output, for a run that answers only by its exit status.
    pub fn silence(&self) {
        self.log.borrow_mut().is_silent = true;
        *self.out.borrow_mut() = Output::new(io::sink());
    }

    /// Whether [`Self::silence`] has been called.
    pub fn is_silent(&self) -> bool {
        self.log.borrow().is_silent
    }

    /// Writes text to the output.
    pub fn print(&self, text: impl AsRef<[u8]>) -> Result<()> {
        let mut out = self.out.borrow_mut();
        out.push(text.as_ref());
        out.line_ended()
    }

    /// Writes a message, after the output that came before it.
    pub fn say(&self, message: &impl std::fmt::Display) {
        // A failed write is remembered and reported at the end, and nothing can be done about a failed message.
        let _ = self.out.borrow_mut().flush();
        let _ = io::stderr().write_all(format!("{}: {message}\n", self.tool).as_bytes());
    }

    /// Reports an error that ends one input, so that the other inputs can run. Returns any graver error.
    pub fn survive(&self, error: Error) -> Result<()> {
        if !matches!(error.scope(), Scope::Input | Scope::Argument) {
            return Err(error);
        }
        // An argument that is wrong for many files in a row is reported once.
        if error.scope() == Scope::Input || self.log.borrow().last_error.as_ref() != Some(&error) {
            self.say(&error);
        }
        self.log.borrow_mut().last_error = Some(error);
        Ok(())
    }

    /// Whether [`Self::survive`] has reported an error.
    pub fn has_failed(&self) -> bool {
        self.log.borrow().last_error.is_some()
    }

    /// Records a difference or a broken rule. Call this before printing it, so that a closed pipe cannot hide it.
    pub fn found_fault(&self) {
        self.log.borrow_mut().has_found_fault = true;
    }

    /// Whether [`Self::found_fault`] has been called.
    pub fn has_found_fault(&self) -> bool {
        self.log.borrow().has_found_fault
    }
}
