//! A getopt pass before bpaf. On its own, bpaf takes quadratic time over repeats, refuses values that start with `-`,
//! and takes a mistyped cluster for a file name. So it is given no operands, and each option once, as `--long` or as
//! `--long=values`, with NUL between the values, since no argument can hold that.

use std::ffi::OsString;
use std::os::unix::ffi::OsStringExt;

use bstr::ByteSlice;

use super::{Spec, Text};
use crate::error::{Error, Result, quote};

pub enum Request {
    Help,
    Version,
    Run { options: Vec<OsString>, operands: Vec<Text> },
}

pub fn sort(mut arguments: impl Iterator<Item = Text>, specs: &[Spec], tool: &str) -> Result<Request> {
    let mut uses: Vec<Vec<Text>> = vec![Vec::new(); specs.len()];
    let mut operands = Vec::new();
    let short_index = |short: u8| specs.iter().position(|spec| spec.short == Some(short));
    while let Some(argument) = arguments.next() {
        let mut record = |index: usize, attached: Option<&[u8]>| {
            let spec = &specs[index];
            let value = match (spec.value, attached) {
                (Some(name), _) => attached
                    .map(<[u8]>::to_vec)
                    .or_else(|| arguments.next())
                    .ok_or_else(|| Error::new(format!("--{} lacks its value; give it {name}", spec.long)))?,
                (None, Some(_)) => return Err(Error::new(format!("--{} takes no value; leave out the =", spec.long))),
                (None, None) => Text::new(),
            };
            uses[index].push(value);
            Ok(())
        };
        match &argument[..] {
            b"--" => operands.extend(arguments.by_ref()),
            b"--help" => return Ok(Request::Help),
            b"--version" => return Ok(Request::Version),
            [b'-', b'-', rest @ ..] => {
                let (name, value) = rest.split_once_str("=").map_or((rest, None), |(name, value)| (name, Some(value)));
                let index = specs.iter().position(|spec| spec.long.as_bytes() == name);
                record(index.ok_or_else(|| unknown_long(name, specs, tool))?, value)?;
            }
            // A negative number, as in the object `-1,0:A`.
            [b'-', digit @ b'0'..=b'9', ..] if short_index(*digit).is_none() => operands.push(argument),
            [b'-', cluster @ ..] if !cluster.is_empty() => {
                for (at, &short) in cluster.iter().enumerate() {
                    if short == b'h' {
                        return Ok(Request::Help);
                    }
                    let index = short_index(short).ok_or_else(|| unknown_short(&cluster[at..], tool))?;
                    if specs[index].value.is_some() {
                        record(index, Some(&cluster[at + 1..]).filter(|rest| !rest.is_empty()))?;
                        break;
                    }
                    record(index, None)?;
                }
            }
            _ => operands.push(argument),
        }
    }
    let used = specs.iter().zip(uses).filter(|(_, values)| !values.is_empty());
    let options = used.map(|(spec, values)| {
        let name = format!("--{}", spec.long).into_bytes();
        OsString::from_vec(if spec.value.is_some() { [name, values.join(&0)].join(&b'=') } else { name })
    });
    Ok(Request::Run { options: options.collect(), operands })
}

fn unknown_long(name: &[u8], specs: &[Spec], tool: &str) -> Error {
    let shared_start = |spec: &&Spec| spec.long.bytes().zip(name).take_while(|(ours, theirs)| ours == *theirs).count();
    let nearest = specs.iter().rev().max_by_key(shared_start).filter(|spec| shared_start(spec) >= 3);
    let guess = nearest.map_or(String::new(), |spec| format!("try --{}, or ", spec.long));
    Error::new(format!("there is no option {}; {guess}see {tool} --help", quote(&[b"--", name].concat())))
}

fn unknown_short(rest: &[u8], tool: &str) -> Error {
    let option = quote(&[b"-", &rest[..bstr::decode_utf8(rest).1]].concat());
    Error::new(format!(
        "there is no option {option}; see {tool} --help, or put -- before an operand that starts with -"
    ))
}
