//! Declares each option once, for bpaf, for the getopt pass, for `--help` and for the completions.

use std::ffi::OsString;
use std::os::unix::ffi::OsStrExt;

use bpaf::Parser;

use super::{Argument, Text};
use crate::error::Result;

#[derive(Debug, Clone, Copy)]
pub struct Spec {
    pub short: Option<u8>,
    pub long: &'static str,
    /// The name of its value, if it takes one.
    pub value: Option<&'static str>,
    pub help: &'static str,
    /// Whether every use counts, instead of the last.
    pub repeats: bool,
    /// The heading that it stands under in `--help`.
    pub group: &'static str,
}

impl Spec {
    /// From a synopsis such as `-m --max-count N`.
    pub fn new(synopsis: &'static str, help: &'static str, repeats: bool, group: &'static str) -> Self {
        let (short, rest) = synopsis.split_once("--").unwrap_or_default();
        let (long, value) = rest.split_once(' ').map_or((rest, None), |(long, value)| (long, Some(value)));
        Self { short: short.as_bytes().get(1).copied(), long, value, help, repeats, group }
    }

    /// The values that its help lists at the end, as in `...: auto | always | never`.
    pub fn choices(&self) -> Vec<&'static str> {
        let list = self.help.rsplit_once(": ").map(|(_, list)| list).filter(|list| list.contains(" | "));
        list.map_or(Vec::new(), |list| list.split(" | ").collect())
    }
}

/// A struct that [`options!`] declared.
pub trait Options: Sized + 'static {
    fn specs() -> Vec<Spec>;

    /// Bad values are results of their own, so that their messages stay ours.
    fn parser() -> impl Parser<Result<Self>>;
}

/// The type of one option: `bool` for a switch, `Option` for a value, `Vec` for a value that may be repeated.
pub trait Field: Sized + 'static {
    const REPEATS: bool = false;

    fn parser(long: &'static str) -> Box<dyn Parser<Result<Self>>>;
}

impl Field for bool {
    fn parser(long: &'static str) -> Box<dyn Parser<Result<Self>>> {
        bpaf::long(long).switch().map(Ok).boxed()
    }
}

impl<T: Argument + 'static> Field for Option<T> {
    fn parser(long: &'static str) -> Box<dyn Parser<Result<Self>>> {
        values(long).map(move |mut values| values.pop().map(|value| parse(value, long)).transpose()).boxed()
    }
}

impl<T: Argument + 'static> Field for Vec<T> {
    const REPEATS: bool = true;

    fn parser(long: &'static str) -> Box<dyn Parser<Result<Self>>> {
        values(long).map(move |values| values.into_iter().map(|value| parse(value, long)).collect()).boxed()
    }
}

/// The values of all uses, which the getopt pass has joined.
fn values(long: &'static str) -> impl Parser<Vec<Text>> {
    let split = |joined: OsString| joined.as_bytes().split(|&byte| byte == 0).map(<[u8]>::to_vec).collect();
    bpaf::long(long).argument("VALUE").map(split).fallback(Vec::new())
}

fn parse<T: Argument>(value: Text, long: &str) -> Result<T> {
    T::parse(&value).map_err(|error| error.labelled(&format!("--{long}")))
}

/// Declares a struct of options under a heading. Shared groups follow after `with`.
///
/// ```text
/// options! {
///     pub struct Example, "Options" {
///         "-m --max-count N", "stop after N matches" => max_count: Option<usize>,
///     } with { input: InputOptions }
/// }
/// ```
macro_rules! options {
    (
        $(#[$meta:meta])*
        pub struct $name:ident, $heading:literal {
            $($synopsis:literal, $help:literal => $visibility:vis $field:ident: $type:ty,)*
        } $(with { $($group:ident: $group_type:ty),* $(,)? })?
    ) => {
        $(#[$meta])*
        pub struct $name {
            $($visibility $field: $type,)*
            $($($group: $group_type,)*)?
        }

        impl $crate::cli::Options for $name {
            fn specs() -> Vec<$crate::cli::Spec> {
                let own = vec![$(
                    $crate::cli::Spec::new($synopsis, $help, <$type as $crate::cli::options::Field>::REPEATS, $heading)
                ),*];
                [own, $($(<$group_type as $crate::cli::Options>::specs()),*)?].concat()
            }

            fn parser() -> impl bpaf::Parser<$crate::error::Result<Self>> {
                use bpaf::Parser;
                $(let $field = <$type as $crate::cli::options::Field>::parser(
                    $crate::cli::Spec::new($synopsis, $help, false, $heading).long
                );)*
                $($(let $group = <$group_type as $crate::cli::Options>::parser();)*)?
                // A last item, so that even one field makes a tuple.
                let end = bpaf::pure(());
                bpaf::construct!($($field,)* $($($group,)*)? end)
                    .map(|($($field,)* $($($group,)*)? ())| Ok(Self { $($field: $field?,)* $($($group: $group?,)*)? }))
            }
        }
    };
}

pub(crate) use options;
