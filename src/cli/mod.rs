//! The front door that all tools share: arguments, shared options, messages and the exit status.

pub mod arguments;
pub mod completions;
mod life;
mod matching;
pub mod pages;
pub mod pattern;
mod rules;
mod sets;
mod shared;
mod target;
mod values;
mod walking;

use std::ffi::OsString;
use std::os::unix::ffi::OsStringExt;
use std::process::ExitCode;

use bpaf::{OptionParser, ParseFailure, Parser};
use completions::Spec;
pub use life::Automaton;
pub use matching::{MatchOptions, match_options};
pub use rules::{NeighbourOptions, RuleOptions, RuleTexts, neighbour_options, rule_options};
pub use sets::{EmptyCells, Latest, SetArgument, one_cell, warn_of_ranges};
pub use shared::*;
pub use target::{Target, TargetOptions, target_options};
pub use values::{Argument, List, Raw, Text, choose, invalid, value};

pub use walking::{PlaceArgument, WalkOptions, walk_options};

use crate::error::{Error, Result, Scope};
use crate::stream::Console;

/// A width at which no line of help is wrapped.
pub const UNWRAPPED: usize = 10_000;

/// What `--help` and the completions know about a tool, besides its options.
pub struct About {
    pub name: &'static str,
    pub summary: &'static str,
    /// Each form of the command, without its name.
    pub usage: &'static [&'static str],
    /// What the operands mean. A line that starts with spaces is kept as it is.
    pub details: &'static str,
    pub example: &'static str,
    /// The words that the first operand is one of, if any.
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
pub trait Tool: Sized + 'static {
    const ABOUT: About;
    /// The digits that are short options. Any other starts an operand, as in `-1,0:A`.
    const DIGIT_OPTIONS: &'static [u8] = b"";

    /// The parser that `#[derive(Bpaf)]` made.
    fn parser() -> impl Parser<Self> + 'static;

    /// Does the work.
    fn run(self, operands: Vec<Text>, console: &Console) -> Result<Outcome>;
}

/// Runs a tool on the command line. This is the one place where a run becomes an exit status.
pub fn main<T: Tool>() -> ExitCode {
    let console = Console::new(T::ABOUT.name);
    let outcome = run::<T>(&console);
    let flushed = console.out.borrow_mut().flush();
    let status = match outcome.clone().and(flushed) {
        Err(error) if error.scope() != Scope::ClosedPipe => {
            console.say(&error);
            2
        }
        _ if outcome == Ok(Outcome::YesRegardless) => 0,
        _ if console.has_failed() => 2,
        _ if console.has_found_fault() || outcome == Ok(Outcome::No) => 1,
        _ => 0,
    };
    ExitCode::from(status)
}

fn run<T: Tool>(console: &Console) -> Result<Outcome> {
    let typed = std::env::args_os().skip(1).map(OsStringExt::into_vec);
    match arguments::sort(typed, T::DIGIT_OPTIONS) {
        arguments::Request::Help => console.print(help::<T>(80))?,
        arguments::Request::Version => console.print(format!("{} {}\n", T::ABOUT.name, env!("CARGO_PKG_VERSION")))?,
        arguments::Request::Run { options, operands } => {
            let words: Vec<OsString> = options.iter().map(|option| option.word.clone()).collect();
            // `run` would exit with 1, and panic on a closed pipe.
            let parser = T::parser().to_options();
            return match parser.run_inner(&words[..]) {
                Ok(tool) => tool.run(operands, console),
                Err(_) => {
                    Err(arguments::explain(&options, &parser, &Spec::all_in(&help::<T>(UNWRAPPED)), T::ABOUT.name))
                }
            };
        }
    }
    Ok(Outcome::Yes)
}

/// A tool's `--help`, in lines of at most `width` columns.
pub fn help<T: Tool>(width: usize) -> String {
    let About { name, summary, usage, details, example, .. } = T::ABOUT;
    let forms: Vec<String> = usage.iter().map(|form| format!("{name} {form}")).collect();
    let parser: OptionParser<T> = T::parser()
        .to_options()
        .descr(&*format!("{name} - {summary}"))
        .usage(&*format!("Usage: {}", forms.join("\n    or: ")))
        .header(details)
        .footer(&*format!("Example:\n   {example}\n\nSee man {name}, man damier and man damier-board."))
        .version("")
        .version_parser(bpaf::long("version").help("print the version"))
        .help_parser(bpaf::short('h').long("help").help("print this help"));
    match parser.run_inner(&["--help"]) {
        Err(ParseFailure::Stdout(text, _)) => format!("{}\n", format!("{text:width$}").trim_end()),
        _ => String::new(),
    }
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
