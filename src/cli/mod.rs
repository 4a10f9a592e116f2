//! The front door that all tools share: arguments, shared options, messages and the exit status.

mod console;
mod getopt;
mod help;
mod inputs;
mod matching;
pub mod options;
pub mod pattern;
mod sets;
mod shared;
mod values;

use std::os::unix::ffi::OsStringExt;
use std::process::ExitCode;

use bpaf::Parser;

pub use console::{Console, Outcome, RawStdout};
pub use inputs::{Inputs, PerKind, board_title};
pub use matching::MatchOptions;
pub(crate) use options::options;
pub use options::{Options, Spec};
pub use sets::{EmptyCells, SetArgument, one_cell, warn_of_ranges};
pub use shared::{
    BoardOptions, ColorOptions, CoordinateOptions, FileColumnOptions, InputOptions, LiteralOptions, RecordOptions,
};
pub use values::{Argument, List, Pair, Text, choose, invalid};

use crate::error::{Error, Result};

/// What `--help`, the completions and the manual's tests know about a tool.
pub struct About {
    pub name: &'static str,
    pub summary: &'static str,
    /// Each form of the command, without its name.
    pub usage: &'static [&'static str],
    /// What the operands mean. Lines are kept as they are.
    pub details: &'static str,
    pub example: &'static str,
    /// The words that the first operand is one of, if any.
    pub verbs: &'static [&'static str],
}

/// A tool is its options, and what it does with them.
pub trait Tool: Options {
    const ABOUT: About;

    fn run(self, operands: Vec<Text>, console: &mut Console) -> Result<Outcome>;
}

pub fn main<T: Tool>() -> ExitCode {
    let mut console = Console::new(T::ABOUT.name);
    let outcome = run::<T>(&mut console);
    console.finish(outcome)
}

fn run<T: Tool>(console: &mut Console) -> Result<Outcome> {
    let specs = T::specs();
    let arguments = std::env::args_os().skip(1).map(OsStringExt::into_vec);
    match getopt::sort(arguments, &specs, T::ABOUT.name)? {
        getopt::Request::Help => console.out.push(help::text(&T::ABOUT, &specs).as_bytes()),
        getopt::Request::Version => {
            console.out.push_display(format_args!("{} {}\n", T::ABOUT.name, env!("CARGO_PKG_VERSION")))
        }
        getopt::Request::Run { options, operands } => {
            // `run` would exit with 1, and panic on a closed pipe.
            let parsed = T::parser().to_options().run_inner(&options[..]);
            let tool = parsed.map_err(|_| Error::new("the options cannot be read; see --help"))??;
            return tool.run(operands, console);
        }
    }
    Ok(Outcome::Yes)
}

/// Refuses two options that exclude each other, each given as its name and whether it was used.
pub fn at_most_one(options: &[(&str, bool)]) -> Result<()> {
    let mut used = options.iter().filter(|(_, is_used)| *is_used).map(|(name, _)| name);
    match (used.next(), used.next()) {
        (Some(first), Some(second)) => Err(Error::new(format!("{first} and {second} do not go together; choose one"))),
        _ => Ok(()),
    }
}

/// Refuses options that would have no effect without `needed`.
pub fn only_with(needed: &str, is_given: bool, options: &[(&str, bool)]) -> Result<()> {
    match options.iter().find(|(_, is_used)| *is_used && !is_given) {
        Some((name, _)) => Err(Error::new(format!("{name} works only with {needed}; add that, or leave it out"))),
        None => Ok(()),
    }
}
