//! The command line that all tools share: arguments, shared options, messages and the exit status.

mod arguments;
mod boards;
mod help;
mod input;
mod matching;
mod neighbours;
mod output;
pub mod pattern;
mod places;
mod records;
mod sets;
mod table;
mod values;

use std::ffi::OsStr;
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::path::Path;
use std::process::ExitCode;

pub use boards::{BoardNumbers, Expect};
use bpaf::Parser;
pub use input::InputOptions;
pub use matching::PatternOptions;
pub use neighbours::{NeighbourOptions, TypedCondition};
pub use output::{BoardOptions, ColorOptions, FilterOptions, OutputFormat};
pub use places::{PlaceOptions, read_place};
pub use records::{FileColumnOptions, RecordOptions};
pub use sets::{EmptyCells, Latest, SetArgument, one_cell, refuse_commas, refuse_reversed_ranges};
pub use table::{OptionTable, Options, Spec};
pub use values::{Argument, List, Text, choose, invalid};

use crate::error::{Error, Result, Scope, quote};
use crate::stream::Console;

/// What `--help` and the completions know about a tool, besides its options.
pub struct About {
    pub name: &'static str,
    pub summary: &'static str,
    /// Each form of the command, without its name.
    pub usage: &'static [&'static str],
    /// What the operands mean, in lines of at most 80 columns.
    pub details: &'static str,
    pub example: &'static str,
    /// The words allowed as the first operand, if there is such a list.
    pub verbs: &'static [&'static str],
}

/// The answer of a run that went to its end: found or not, alike or not, sound or not.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Outcome {
    Yes,
    No,
    /// Yes, even if some input could not be read.
    YesRegardless,
}

impl Outcome {
    /// Status 0 if the condition holds, and else 1.
    pub fn yes_if(condition: bool) -> Self {
        if condition { Self::Yes } else { Self::No }
    }
}

/// A tool is its options, and what it does with them.
pub trait Tool: Options {
    const ABOUT: About;

    /// Runs the tool on its operands.
    fn run(self, operands: Vec<Text>, console: &Console) -> Result<Outcome>;
}

/// Runs a tool on the command line. This is the one place where a run becomes an exit status.
pub fn main<T: Tool>() -> ExitCode {
    let console = Console::new(T::ABOUT.name);
    let outcome = run::<T>(&console);
    let flushed = console.out.borrow_mut().flush();
    let status = if let Err(error) = outcome.clone().and(flushed)
        && error.scope() != Scope::ClosedPipe
    {
        console.say(&error);
        2
    } else if outcome == Ok(Outcome::YesRegardless) {
        0
    } else if console.has_failed() {
        2
    } else if console.has_found_fault() || outcome == Ok(Outcome::No) {
        1
    } else {
        0
    };
    ExitCode::from(status)
}

fn run<T: Tool>(console: &Console) -> Result<Outcome> {
    let typed = std::env::args_os().skip(1).map(OsStringExt::into_vec);
    let (table, parser) = OptionTable::of::<T>();
    match arguments::sort(typed, &table) {
        arguments::Request::Help => console.print(help::help(&T::ABOUT, &table))?,
        arguments::Request::Version => console.print(format!("{} {}\n", T::ABOUT.name, env!("CARGO_PKG_VERSION")))?,
        arguments::Request::Run { options, operands } => {
            let words = arguments::words(&options);
            // bpaf's own `run` would exit with 1, and panic on a closed pipe.
            let parser = parser.to_options();
            return match parser.run_inner(&words[..]) {
                Ok(tool) => tool.run(operands, console),
                Err(_) => Err(arguments::explain(&options, &parser, &table, T::ABOUT.name)),
            };
        }
    }
    Ok(Outcome::Yes)
}

/// Whether an operand is the name of a file that exists.
pub fn is_file(operand: &[u8]) -> bool {
    Path::new(OsStr::from_bytes(operand)).is_file()
}

/// Refuses operands in which the FILE seems to come first, not last. `wanted` names the operands that go before it.
pub fn check_order(operands: &[Text], files: &[Text], wanted: &str) -> Result<()> {
    let (Some(first), Some(first_file)) = (operands.first(), files.first()) else { return Ok(()) };
    let exists = |name: &Text| name == b"-" || Path::new(OsStr::from_bytes(name)).exists();
    if files.iter().any(exists) || !is_file(first) {
        return Ok(());
    }
    let cause = format!("{} is a file, and {} is none", quote(first), quote(first_file));
    Err(Error::new(cause, format!("put {wanted} first, and the FILE last")))
}

/// Refuses two options that exclude each other, each given as its name and whether it was used.
pub fn at_most_one(options: &[(&str, bool)]) -> Result<()> {
    let mut used = options.iter().filter(|(_, is_used)| *is_used).map(|(name, _)| name);
    match (used.next(), used.next()) {
        (Some(first), Some(second)) => Err(not_together(first, second)),
        _ => Ok(()),
    }
}

fn not_together(first: &str, second: &str) -> Error {
    Error::new(format!("{first} and {second} do not go together"), "choose one")
}

/// Refuses options that would have no effect without `needed`.
pub fn only_with(needed: &str, is_given: bool, options: &[(&str, bool)]) -> Result<()> {
    match options.iter().find(|(_, is_used)| *is_used && !is_given) {
        Some((name, _)) => Err(Error::new(format!("{name} works only with {needed}"), "add that, or leave it out")),
        None => Ok(()),
    }
}
