//! The one error type.

use std::fmt::{self, Write};
use std::io;

use bstr::{BString, ByteSlice};

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What went wrong, where, and what to do about it. It displays as one line with no control characters.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Error(Box<Details>);

#[derive(Debug, Clone, PartialEq, Eq)]
struct Details {
    scope: Scope,
    place: Location,
    /// What the error is about, such as an option.
    subject: Option<String>,
    cause: String,
    remedy: String,
}

/// Where in the input a fault lies, as far as that is known.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
struct Location {
    file: Option<BString>,
    line: Option<usize>,
}

/// How much of a run an error ends.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Scope {
    /// The current input; the others still run.
    Input,
    /// The current input, through the fault of an argument that does not suit it.
    Argument,
    /// The run: a limit was passed.
    Limit,
    /// The run: output was lost.
    Output,
    /// The run, silently: nobody is reading any more.
    ClosedPipe,
}

impl Error {
    fn with_scope(scope: Scope, cause: String, remedy: String) -> Self {
        Self(Box::new(Details { scope, place: Location::default(), subject: None, cause, remedy }))
    }

    /// An error that ends one input.
    pub(crate) fn new(cause: impl Into<String>, remedy: impl Into<String>) -> Self {
        Self::with_scope(Scope::Input, cause.into(), remedy.into())
    }

    /// An error for an argument that does not suit the input.
    pub(crate) fn argument(cause: impl Into<String>, remedy: impl Into<String>) -> Self {
        Self::with_scope(Scope::Argument, cause.into(), remedy.into())
    }

    /// An error for a limit that was passed. It ends the run.
    pub(crate) fn limit(cause: impl Into<String>, remedy: impl Into<String>) -> Self {
        Self::with_scope(Scope::Limit, cause.into(), remedy.into())
    }

    /// A failed read, with a remedy for its kind.
    pub(crate) fn reading(error: &io::Error) -> Self {
        let remedy = match error.kind() {
            io::ErrorKind::NotFound => "check the name",
            io::ErrorKind::IsADirectory => "name the files in it",
            io::ErrorKind::PermissionDenied => "check its permissions",
            _ => "check that it can be read",
        };
        Self::new(describe(error), remedy)
    }

    /// A failed write, which ends the run.
    pub(crate) fn writing(error: &io::Error) -> Self {
        let scope = if error.kind() == io::ErrorKind::BrokenPipe { Scope::ClosedPipe } else { Scope::Output };
        let cause = format!("cannot write: {}", describe(error));
        Self::with_scope(scope, cause, "the output is incomplete, so send it elsewhere".into())
    }

    /// How much of the run this ends.
    pub(crate) fn scope(&self) -> Scope {
        self.0.scope
    }

    /// What went wrong, without the remedy.
    pub(crate) fn cause(&self) -> &str {
        &self.0.cause
    }

    fn is_about_input(&self) -> bool {
        matches!(self.0.scope, Scope::Input | Scope::Limit)
    }

    /// Names the line, unless one is named already or the input is not at fault. Lines count from 1, and 0 is none.
    pub(crate) fn at_line(mut self, line: usize) -> Self {
        if line > 0 && self.is_about_input() && self.0.place.file.is_none() {
            self.0.place.line.get_or_insert(line);
        }
        self
    }

    /// Names the file, unless one is named already or the input is not at fault.
    pub(crate) fn in_file(self, name: &[u8]) -> Self {
        if self.is_about_input() { self.naming(name) } else { self }
    }

    /// Names the file, unless one is named already.
    pub(crate) fn naming(mut self, name: &[u8]) -> Self {
        self.0.place.file.get_or_insert_with(|| name.into());
        self
    }

    /// Adds a further remedy to an error in the input.
    pub(crate) fn with_hint(mut self, hint: &str) -> Self {
        if self.0.scope == Scope::Input {
            self.0.remedy = format!("{}; {hint}", self.0.remedy);
        }
        self
    }

    /// Names the option that the error is about.
    pub(crate) fn about(mut self, option: &str) -> Self {
        self.0.subject = Some(option.into());
        self
    }

    /// Blames the error on an input instead of an argument, as for a rule that was read from a file.
    pub(crate) fn of_input(mut self) -> Self {
        self.0.scope = Scope::Input;
        self
    }

    /// Blames the error on an argument, so that it names no input and is reported once.
    pub(crate) fn of_argument(mut self) -> Self {
        self.0.scope = Scope::Argument;
        self
    }
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Details { place, subject, cause, remedy, .. } = &*self.0;
        match (&place.file, place.line) {
            (Some(file), Some(line)) => write!(out, "{}:{line}: ", Escaped(file))?,
            (Some(file), None) => write!(out, "{}: ", Escaped(file))?,
            (None, Some(line)) => write!(out, "line {line}: ")?,
            (None, None) => {}
        }
        if let Some(subject) = subject {
            write!(out, "{}: ", Escaped(subject.as_bytes()))?;
        }
        write!(out, "{}; {}", Escaped(cause.as_bytes()), Escaped(remedy.as_bytes()))
    }
}

impl std::error::Error for Error {}

/// The system's message for an error, without Rust's `(os error 2)`.
pub(crate) fn describe(error: &io::Error) -> String {
    let text = error.to_string();
    text.split(" (os error").next().unwrap_or(&text).to_owned()
}

/// Whether a terminal or an editor would act on this character instead of showing it.
pub(crate) fn is_control(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{feff}')
}

/// Displays any bytes on one line, with control characters and stray bytes as escapes.
pub(crate) struct Escaped<'a>(pub &'a [u8]);

impl fmt::Display for Escaped<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for chunk in self.0.utf8_chunks() {
            for character in chunk.valid().chars() {
                match character {
                    '\0'..='\x1f' | '\x7f' => write!(out, "{}", (character as u8).escape_ascii())?,
                    _ if is_control(character) => write!(out, "{}", character.escape_unicode())?,
                    _ => out.write_char(character)?,
                }
            }
            write!(out, "{}", chunk.invalid().escape_ascii())?;
        }
        Ok(())
    }
}

/// A user's text as a message cites it: in quotes, escaped, and cut short if long.
pub(crate) fn quote(text: &[u8]) -> String {
    const LONGEST: usize = 60;
    match text.char_indices().nth(LONGEST) {
        Some((cut, ..)) => format!("'{}...'", Escaped(&text[..cut])),
        None => format!("'{}'", Escaped(text)),
    }
}

/// A count with its noun: `1 row`, `2 rows`.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
