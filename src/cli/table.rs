//! The one table of a tool's options.
//!
//! Adding an option to the table also makes bpaf's parser for it, so the two cannot differ. The pass over the arguments
//! before bpaf, the help and the completions all read the table.

use std::borrow::Cow;
use std::cell::Cell;
use std::ffi::OsString;
use std::os::unix::ffi::OsStrExt;

use bpaf::Parser;

use super::{Argument, SetArgument};
use crate::error::Error;

thread_local! {
    /// Why a value was last refused. bpaf itself passes on only a sentence.
    pub(super) static REFUSAL: Cell<Option<Error>> = const { Cell::new(None) };
}

/// A tool's options, or a group of them that several tools share.
pub trait Options: Sized + 'static {
    /// Adds the options to the table, in the order in which help lists them, and returns their parser.
    fn parser(table: &mut OptionTable) -> Box<dyn Parser<Self>>;
}

/// The options of one tool, under the headings of its help.
#[derive(Default)]
pub struct OptionTable {
    pub general: Section,
    /// The options for what is printed, and how.
    pub output: Section,
    /// The options for how boards are read.
    pub input: Section,
}

/// The options under one heading. Each is given by its usage, such as `--wrap` or `-m, --max-count=N`.
#[derive(Default)]
pub struct Section(pub Vec<Spec>);

/// One option.
pub struct Spec {
    pub short: Option<char>,
    /// The long name, without the dashes.
    pub long: &'static str,
    /// The name of the option's value, if it takes one.
    pub value: Option<&'static str>,
    pub help: Cow<'static, str>,
    /// Whether every use counts, and not only the last.
    pub repeats: bool,
}

impl OptionTable {
    /// The table of a tool, with the two options that every tool has, and the parser for the others.
    pub fn of<T: Options>() -> (Self, Box<dyn Parser<T>>) {
        let mut table = Self::default();
        let parser = T::parser(&mut table);
        table.general.add("-h, --help", "print this help".into());
        table.general.add("--version", "print the version".into());
        (table, parser)
    }

    /// All options, in the order of the help.
    pub fn specs(&self) -> impl Iterator<Item = &Spec> {
        [&self.general, &self.output, &self.input].into_iter().flat_map(|section| &section.0)
    }

    /// The option with this long name, given without its dashes.
    pub fn find(&self, long: &[u8]) -> Option<&Spec> {
        self.specs().find(|spec| spec.long.as_bytes() == long)
    }
}

impl Section {
    /// Adds an option with no value.
    pub fn switch(&mut self, usage: &'static str, help: &'static str) -> Box<dyn Parser<bool>> {
        bpaf::long(self.add(usage, help.into()).long).switch().boxed()
    }

    /// Adds an option with no value that stands for `choice`, to be one of several in `construct!([..])`.
    pub fn choice<T: Clone + 'static>(
        &mut self,
        usage: &'static str,
        help: &'static str,
        choice: T,
    ) -> Box<dyn Parser<T>> {
        bpaf::long(self.add(usage, help.into()).long).req_flag(choice).boxed()
    }

    /// Adds an option with a value, to be given a fallback or to be one of several in `construct!([..])`.
    pub fn value<T: Argument + 'static>(
        &mut self,
        usage: &'static str,
        help: impl Into<Cow<'static, str>>,
    ) -> Box<dyn Parser<T>> {
        let parse = |raw: OsString| T::parse(raw.as_bytes()).inspect_err(|error| REFUSAL.set(Some(error.clone())));
        bpaf::long(self.add(usage, help.into()).long).argument::<OsString>("VALUE").parse(parse).boxed()
    }

    /// Adds an option with a value, of which the last use counts.
    pub fn optional<T: Argument + 'static>(
        &mut self,
        usage: &'static str,
        help: impl Into<Cow<'static, str>>,
    ) -> Box<dyn Parser<Option<T>>> {
        self.value(usage, help).optional().boxed()
    }

    /// Adds an option with a value, of which every use counts.
    pub fn many<T: Argument + 'static>(&mut self, usage: &'static str, help: &'static str) -> Box<dyn Parser<Vec<T>>> {
        self.repeated(|section| section.value(usage, help))
    }

    /// Adds an option whose uses together name one set of cells.
    pub fn set(&mut self, usage: &'static str, help: &'static str) -> Box<dyn Parser<SetArgument>> {
        self.many(usage, help).map(SetArgument::new).boxed()
    }

    /// Adds a group of options of which every use counts, in the order in which they were typed.
    pub fn repeated<T: 'static>(
        &mut self,
        add: impl FnOnce(&mut Self) -> Box<dyn Parser<T>>,
    ) -> Box<dyn Parser<Vec<T>>> {
        let first = self.0.len();
        let parser = add(self);
        self.0[first..].iter_mut().for_each(|spec| spec.repeats = true);
        parser.many().boxed()
    }

    fn add(&mut self, usage: &'static str, help: Cow<'static, str>) -> &Spec {
        let (short, rest) = usage.split_once("--").unwrap_or(("", usage));
        let (long, value) = rest.split_once('=').map_or((rest, None), |(long, value)| (long, Some(value)));
        self.0.push(Spec { short: short.chars().nth(1), long, value, help, repeats: false });
        &self.0[self.0.len() - 1]
    }
}
