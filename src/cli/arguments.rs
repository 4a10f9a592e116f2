//! One pass over the arguments before bpaf, for what getopt does and bpaf does not.
//!
//! It splits clusters, joins each value to its option so that it may start with `-`, keeps only the last use of an
//! option that does not add up, and holds the operands aside, over which bpaf takes quadratic time. An option's name
//! has one meaning in all tools, so the same lists serve them all. A test holds those to their help.

use std::ffi::OsString;
use std::os::unix::ffi::OsStringExt;

use bpaf::OptionParser;
use bstr::ByteSlice;

use super::Text;
use super::completions::Spec;
use super::values::REFUSAL;
use crate::error::{Error, quote};

/// The options with a value of which every use counts.
pub const ADDING_UP: &str = "-e --allow --beside --border --comment --connected --cost --empty --enclosed --expect \
    --find --goal --near --on --palette --pattern --pattern-file --rule --rule-file --same-count --start --symbols \
    --walls --with --word --word-file";

/// The options with a value of which the last use counts.
pub const LAST_COUNTING: &str = "--across --address --any --at --base --board --box --color --cols --containing \
    --delimiter --directions --fill --from --gap --highlight --inline --life --mark --marks --max-count --offset \
    --onto --outside --pad --pairs --passes --png --prefix --records --rows --scale --seed --size --skip --step \
    --tiles --times --to --weights --within";

/// The switches of which every use counts, each at its place among the other options.
pub const REPEATED_SWITCHES: &str = "--settle --then";

/// Short options with their long names. `-e` has two, by tool.
pub const LONG_NAMES: [(u8, &str); 15] = [
    (b'0', "--null"),
    (b'F', "--fixed"),
    (b'H', "--with-filename"),
    (b'c', "--count"),
    (b'd', "--delimiter"),
    (b'f', "--pattern-file"),
    (b'g', "--goal"),
    (b'i', "--ignore-case"),
    (b'l', "--list-files"),
    (b'm', "--max-count"),
    (b'p', "--pattern"),
    (b'q', "--quiet"),
    (b's', "--start"),
    (b'v', "--invert"),
    (b'w', "--word"),
];

/// What a command line asks for.
pub enum Request {
    Help,
    Version,
    Run { options: Vec<OptionUse>, operands: Vec<Text> },
}

/// One option on a command line.
pub struct OptionUse {
    /// Its name as it was typed, and its long name where that is known.
    typed: Text,
    name: Text,
    has_value: bool,
    /// What bpaf is given: `--name` or `--name=value`.
    word: OsString,
}

/// The command line that bpaf is given for some options.
pub fn words<'a>(options: impl IntoIterator<Item = &'a OptionUse>) -> Vec<OsString> {
    options.into_iter().map(|option| option.word.clone()).collect()
}

/// Whether a name is in a list that has spaces between its names.
pub fn is_in(list: &str, name: &[u8]) -> bool {
    list.split(' ').any(|listed| listed.as_bytes() == name)
}

fn takes_value(name: &[u8]) -> bool {
    is_in(ADDING_UP, name) || is_in(LAST_COUNTING, name)
}

/// Sorts arguments into options and operands. Of digits, only `digit_options` are options.
pub fn sort(mut arguments: impl Iterator<Item = Text>, digit_options: &[u8]) -> Request {
    let (mut options, mut operands) = (Vec::new(), Vec::new());
    while let Some(argument) = arguments.next() {
        match &argument[..] {
            b"--" => operands.extend(arguments.by_ref()),
            b"--help" => return Request::Help,
            b"--version" => return Request::Version,
            [b'-', b'-', ..] => match argument.split_once_str("=") {
                Some((name, value)) => add(&mut options, name, name, Some(value.to_vec())),
                None if takes_value(&argument) => {
                    add(&mut options, &argument, &argument, arguments.next());
                }
                None => add(&mut options, &argument, &argument, None),
            },
            [b'-', digit @ b'0'..=b'9', ..] if !digit_options.contains(digit) => operands.push(argument),
            [b'-', cluster @ ..] if !cluster.is_empty() => {
                for (start, end, letter) in cluster.char_indices() {
                    if letter == 'h' {
                        return Request::Help;
                    }
                    let typed = [b"-", &cluster[start..end]].concat();
                    let long = LONG_NAMES.iter().find(|(short, _)| char::from(*short) == letter);
                    let name = long.map_or(&typed[..], |(_, long)| long.as_bytes());
                    if takes_value(name) {
                        let value = if end < cluster.len() { Some(cluster[end..].to_vec()) } else { arguments.next() };
                        add(&mut options, &typed, name, value);
                        break;
                    }
                    add(&mut options, &typed, name, None);
                }
            }
            _ => operands.push(argument),
        }
    }
    Request::Run { options, operands }
}

fn add(options: &mut Vec<OptionUse>, typed: &[u8], name: &[u8], value: Option<Text>) {
    if !is_in(ADDING_UP, name) && !is_in(REPEATED_SWITCHES, name) {
        options.retain(|earlier| earlier.name != name || earlier.has_value != value.is_some());
    }
    let word = OsString::from_vec(value.as_ref().map_or(name.to_vec(), |value| [name, b"=", value].concat()));
    options.push(OptionUse { typed: typed.to_vec(), name: name.to_vec(), has_value: value.is_some(), word });
}

/// Says why bpaf refused these options. `known` are the tool's own.
pub fn explain<T>(options: &[OptionUse], parser: &OptionParser<T>, known: &[Spec<'_>], tool: &str) -> Error {
    let is_refused = |options: &[&OptionUse]| parser.run_inner(&words(options.iter().copied())[..]).is_err();
    for option in options {
        let name = option.name.to_str_lossy();
        let Some(spec) = known.iter().find(|spec| spec.is_named(&name)) else { return unknown(option, known, tool) };
        match (spec.value, option.has_value) {
            (None, true) => return Error::new(format!("{name} takes no value"), "leave out the ="),
            (Some(value), false) => return Error::new(format!("{name} lacks its value"), format!("give it {value}")),
            _ => {}
        }
        if is_refused(&[option])
            && let Some(error) = REFUSAL.take()
        {
            return error.about(&name);
        }
    }
    // Each is right by itself, so two exclude each other. Those are among the few that do not add up.
    let single: Vec<&OptionUse> = options.iter().filter(|option| !is_in(ADDING_UP, &option.name)).collect();
    for (index, second) in single.iter().enumerate() {
        if let Some(first) = single[..index].iter().find(|first| is_refused(&[first, second])) {
            return super::not_together(&first.name.to_str_lossy(), &second.name.to_str_lossy());
        }
    }
    Error::new("these options do not go together", format!("see {tool} --help"))
}

fn unknown(option: &OptionUse, known: &[Spec<'_>], tool: &str) -> Error {
    let cause = format!("there is no option {}", quote(&option.typed));
    if matches!(&option.typed[..], b"-o" | b"--out" | b"--output") {
        return Error::new(cause, "send the output to a file with > FILE");
    }
    let Some(typed) = option.typed.strip_prefix(b"--") else {
        return Error::new(cause, format!("see {tool} --help, or put -- before an operand that starts with -"));
    };
    let typed = typed.to_str_lossy();
    let distance = |spec: &&Spec<'_>| strsim::damerau_levenshtein(&typed, spec.long);
    let nearest = known.iter().filter(|spec| distance(spec) <= 2 && distance(spec) < typed.len()).min_by_key(distance);
    match nearest {
        Some(spec) => Error::new(cause, format!("try --{}, or see {tool} --help", spec.long)),
        None => Error::new(cause, format!("see {tool} --help")),
    }
}
