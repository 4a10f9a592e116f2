//! One pass over the arguments before bpaf, for what getopt does and bpaf does not.
//!
//! It splits clusters, joins each value to its option so that it may start with `-`, keeps only the last use of an
//! option that cannot repeat, and sets the operands aside, since bpaf takes quadratic time over them.

use std::ffi::OsString;
use std::os::unix::ffi::OsStringExt;

use bpaf::OptionParser;
use bstr::ByteSlice;

use super::Text;
use super::table::{OptionTable, REFUSAL, Spec};
use crate::error::{Error, quote};

/// What a command line asks for.
pub enum Request<'a> {
    Help,
    Version,
    Run { options: Vec<OptionUse<'a>>, operands: Vec<Text> },
}

/// One option on a command line.
pub struct OptionUse<'a> {
    /// The option's name as it was typed.
    typed: Text,
    /// The option's entry in the table, or `None` if the tool has no such option.
    spec: Option<&'a Spec>,
    value: Option<Text>,
}

impl OptionUse<'_> {
    /// The option's long name, or the name as typed if the option is unknown.
    fn name(&self) -> String {
        self.spec.map_or_else(|| self.typed.to_str_lossy().into(), |spec| format!("--{}", spec.long))
    }
}

/// The command line that bpaf is given for some options: `--name` or `--name=value` for each.
pub fn words<'a>(options: impl IntoIterator<Item = &'a OptionUse<'a>>) -> Vec<OsString> {
    let word = |option: &OptionUse<'_>| match &option.value {
        Some(value) => OsString::from_vec([option.name().as_bytes(), b"=", value].concat()),
        None => option.name().into(),
    };
    options.into_iter().map(word).collect()
}

/// Sorts arguments into options and operands. A digit after a `-` starts an operand, as in `-1,0:A`, unless it is one
/// of the tool's options.
pub fn sort(mut arguments: impl Iterator<Item = Text>, table: &OptionTable) -> Request<'_> {
    let short = |letter: char| table.specs().find(|spec| spec.short == Some(letter));
    let takes_value = |spec: Option<&Spec>| spec.is_some_and(|spec| spec.value.is_some());
    let (mut options, mut operands) = (Vec::new(), Vec::new());
    while let Some(argument) = arguments.next() {
        match &argument[..] {
            b"--" => operands.extend(arguments.by_ref()),
            b"--help" => return Request::Help,
            b"--version" => return Request::Version,
            [b'-', b'-', rest @ ..] => {
                let (long, attached) =
                    rest.split_once_str("=").map_or((rest, None), |(long, value)| (long, Some(value)));
                let spec = table.find(long);
                let value =
                    if attached.is_none() && takes_value(spec) { arguments.next() } else { attached.map(Vec::from) };
                add(&mut options, OptionUse { typed: [b"--", long].concat(), spec, value });
            }
            &[b'-', digit @ b'0'..=b'9', ..] if short(digit.into()).is_none() => operands.push(argument),
            [b'-', cluster @ ..] if !cluster.is_empty() => {
                for (start, end, letter) in cluster.char_indices() {
                    if letter == 'h' {
                        return Request::Help;
                    }
                    let (typed, spec, rest) = ([b"-", &cluster[start..end]].concat(), short(letter), &cluster[end..]);
                    let value = match rest {
                        _ if !takes_value(spec) => None,
                        [] => arguments.next(),
                        attached => Some(attached.to_vec()),
                    };
                    add(&mut options, OptionUse { typed, spec, value });
                    // What follows an unknown letter may well be its value, and no request for help.
                    if spec.is_none() || takes_value(spec) {
                        break;
                    }
                }
            }
            _ => operands.push(argument),
        }
    }
    Request::Run { options, operands }
}

fn add<'a>(options: &mut Vec<OptionUse<'a>>, option: OptionUse<'a>) {
    if let Some(spec) = option.spec.filter(|spec| !spec.repeats) {
        let is_same = |earlier: &OptionUse<'_>| earlier.spec.is_some_and(|earlier| earlier.long == spec.long);
        options.retain(|earlier| !is_same(earlier) || earlier.value.is_some() != option.value.is_some());
    }
    options.push(option);
}

/// Says why bpaf refused these options.
pub fn explain<T>(options: &[OptionUse<'_>], parser: &OptionParser<T>, table: &OptionTable, tool: &str) -> Error {
    let is_refused = |options: &[&OptionUse<'_>]| parser.run_inner(&words(options.iter().copied())[..]).is_err();
    for option in options {
        let Some(spec) = option.spec else { return unknown(option, table, tool) };
        let name = option.name();
        match (spec.value, &option.value) {
            (None, Some(_)) => return Error::new(format!("{name} takes no value"), "leave out the ="),
            (Some(value), None) => return Error::new(format!("{name} lacks its value"), format!("give it {value}")),
            _ => {}
        }
        if is_refused(&[option])
            && let Some(error) = REFUSAL.take()
        {
            return error.about(&name);
        }
    }
    // Each option is valid alone, so two exclude each other. Those two are among the few that cannot repeat.
    let single = Vec::from_iter(options.iter().filter(|option| option.spec.is_some_and(|spec| !spec.repeats)));
    for (index, second) in single.iter().enumerate() {
        if let Some(first) = single[..index].iter().find(|first| is_refused(&[first, second])) {
            return super::not_together(&first.name(), &second.name());
        }
    }
    Error::new("these options do not go together", format!("see {tool} --help"))
}

fn unknown(option: &OptionUse<'_>, table: &OptionTable, tool: &str) -> Error {
    let cause = format!("there is no option {}", quote(&option.typed));
    if matches!(&option.typed[..], b"-o" | b"--out" | b"--output") {
        return Error::new(cause, "send the output to a file with > FILE");
    }
    let Some(typed) = option.typed.strip_prefix(b"--") else {
        return Error::new(cause, format!("see {tool} --help, or put -- before an operand that starts with -"));
    };
    let typed = typed.to_str_lossy();
    let distance = |spec: &&Spec| strsim::damerau_levenshtein(&typed, spec.long);
    let nearest = table.specs().filter(|spec| distance(spec) <= 2 && distance(spec) < typed.len()).min_by_key(distance);
    match nearest {
        Some(spec) => Error::new(cause, format!("try --{}, or see {tool} --help", spec.long)),
        None => Error::new(cause, format!("see {tool} --help")),
    }
}
