//! One pass over the arguments before bpaf, for what getopt does and bpaf does not.
//!
//! It splits clusters, joins each value to its option so that it may start with `-`, keeps only the last use of an
//! option that does not add up, and holds the operands aside, over which bpaf takes quadratic time. An option's name
//! has one meaning in all tools, so one list serves them all. A test holds it to their help.

use std::ffi::OsString;
use std::os::unix::ffi::OsStringExt;

use bpaf::{OptionParser, ParseFailure};
use bstr::ByteSlice;

use super::Text;
use super::values::OUR_MESSAGE;
use crate::error::{Error, quote};

/// The options with a value of which every use counts.
pub const ADDING_UP: &str = "-e --allow --beside --border --colors --comment --connected --cost --empty --enclosed \
    --expect --find --goal --near --on --pattern --pattern-file --rule --rule-file --same-count --start --symbols \
    --walls --with --word --word-file";

/// The options with a value of which the last use counts.
pub const LAST_COUNTING: &str = "--across --any --at --base --board --box --color --cols --containing --delimiter \
    --directions --fill --from --gap --highlight --inline --life --mark --max-count --offset --onto --outside --pad \
    --pairs --passes --png --prefix --records --rows --scale --seed --size --skip --step --tiles --times --to \
    --weights --within";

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
    pub word: OsString,
}

/// Whether a name is in one of the two lists.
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
                None if takes_value(&argument) => add(&mut options, &argument, &argument, arguments.next()),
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
    if !is_in(ADDING_UP, name) {
        options.retain(|earlier| earlier.name != name || earlier.has_value != value.is_some());
    }
    let word = OsString::from_vec(value.as_ref().map_or(name.to_vec(), |value| [name, b"=", value].concat()));
    options.push(OptionUse { typed: typed.to_vec(), name: name.to_vec(), has_value: value.is_some(), word });
}

/// Turns bpaf's refusal into one line that names the option and a remedy. The culprit is the first that fails alone.
pub fn explain<T>(options: &[OptionUse], failure: ParseFailure, parser: &OptionParser<T>, tool: &str) -> Error {
    let complaint = |words: &[OsString]| parser.run_inner(words).err().map(one_line);
    let culprit = options.iter().find_map(|option| Some((option, complaint(std::slice::from_ref(&option.word))?)));
    let Some((option, said)) = culprit else {
        return Error::new(format!("{}; choose one", one_line(failure).replace('`', "")));
    };
    let name = option.name.as_bstr();
    let alone = complaint(&[OsString::from_vec(option.name.clone())]);
    Error::new(match (said.rsplit_once(OUR_MESSAGE), alone) {
        (Some((_, ours)), _) => format!("{name}: {ours}"),
        (_, None) => format!("{name} takes no value; leave out the ="),
        (_, Some(said)) if said.contains("requires an argument") => {
            format!("{name} lacks its value; give it {}", said.rsplit('`').nth(1).unwrap_or("one"))
        }
        (_, Some(said)) if option.typed.starts_with(b"--") => {
            let guess = said.split_once("did you mean `--").and_then(|(_, rest)| rest.split_once('`'));
            let guess = guess.map_or(String::new(), |(long, _)| format!("try --{long}, or "));
            format!("there is no option {}; {guess}see {tool} --help", quote(&option.typed))
        }
        _ => {
            let remedy = format!("see {tool} --help, or put -- before an operand that starts with -");
            format!("there is no option {}; {remedy}", quote(&option.typed))
        }
    })
}

fn one_line(failure: ParseFailure) -> String {
    match failure {
        ParseFailure::Stderr(text) | ParseFailure::Stdout(text, _) => format!("{text:10000}"),
        ParseFailure::Completion(text) => text,
    }
}
