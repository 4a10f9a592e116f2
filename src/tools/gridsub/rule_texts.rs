//! The rules of `gridsub` as they are typed or read from a file, in their stages.

use std::ops::ControlFlow;
use std::rc::Rc;

use bstr::ByteSlice;

use crate::board::CellKind;
use crate::cli::pattern::{self, Syntax};
use crate::cli::{Argument, Text, TypedCondition, invalid};
use crate::error::{Error, Result};
use crate::ops::pattern::Item;
use crate::ops::rules::Times;
use crate::scan::Neighbours;
use crate::stream::{self, Console};
use crate::text::{Input, is_blank};

const RULE_FILE_BYTES: usize = 1 << 20;

/// A rule as it was typed, before it is known what a cell is.
pub(super) struct TypedRule {
    pub(super) pattern: Text,
    pub(super) replacement: Text,
    pub(super) conditions: Vec<(Neighbours, TypedCondition)>,
    /// The rule's file and line, if it comes from a file.
    pub(super) place: Option<(Rc<[u8]>, usize)>,
}

/// A stage whose rules are as they were typed.
pub(super) struct TypedStage {
    pub(super) rules: Vec<TypedRule>,
    pub(super) times: Times,
}

/// The rules of a run, as they were typed.
#[derive(Default)]
pub struct RuleTexts {
    /// The stages that have been ended. Each has at least one rule.
    pub(super) ended: Vec<TypedStage>,
    /// The rules after the ended stages, which form a last stage that runs once.
    pub(super) rest: Vec<TypedRule>,
}

/// Splits a rule at blanks. `\ ` is a space, and every other escape is left for the pattern.
fn split_rule(mut text: &[u8]) -> Vec<Text> {
    let (mut words, mut word) = (Vec::new(), Text::new());
    while let Some(&byte) = text.split_off_first() {
        if byte == b'\\'
            && let Some(&escaped) = text.split_off_first()
        {
            if escaped != b' ' {
                word.push(byte);
            }
            word.push(escaped);
        } else if is_blank(byte) {
            words.push(std::mem::take(&mut word));
        } else {
            word.push(byte);
        }
    }
    words.push(word);
    words.retain(|word| !word.is_empty());
    words
}

impl Argument for TypedRule {
    fn parse(text: &[u8]) -> Result<Self> {
        let remedy =
            "write PATTERN REPLACEMENT, then any of near SET=RANGE and beside SET=RANGE, and a space cell as '\\ '";
        let malformed = || invalid(text, "a rule", remedy);
        let mut words = split_rule(text).into_iter();
        let (Some(pattern), Some(replacement)) = (words.next(), words.next()) else { return Err(malformed()) };
        let mut conditions = Vec::new();
        for pair in words.as_slice().chunks(2) {
            conditions.push(match pair {
                [name, condition] if name == b"near" => {
                    (Neighbours::SidesAndCorners, TypedCondition::parse(condition)?)
                }
                [name, condition] if name == b"beside" => (Neighbours::Sides, TypedCondition::parse(condition)?),
                _ => return Err(malformed()),
            });
        }
        Ok(Self { pattern, replacement, conditions, place: None })
    }
}

/// Adds the rules and the stages of a file.
pub(super) fn read_rules(input: &Input, texts: &mut RuleTexts, console: &Console) -> Result<()> {
    let (name, mut bytes) = (Rc::<[u8]>::from(input.name()), 0);
    stream::each_line(input, "--rule-file", console, |line, number| {
        bytes += line.len() + 1;
        if bytes > RULE_FILE_BYTES {
            return Err(Error::limit("the rules pass the limit of 1 MiB", "check that this is a file of rules"));
        }
        match line.trim_ascii() {
            [] | [b'/', b'/', ..] => {}
            b"then" => texts.end_stage("then", Times::Once)?,
            b"settle" => texts.end_stage("settle", Times::UntilStill)?,
            _ => texts.rest.push(TypedRule { place: Some((name.clone(), number)), ..TypedRule::parse(line)? }),
        }
        Ok(ControlFlow::Continue(()))
    })
}

/// The first of the digits 1 to 9 that has a backslash of its own.
fn escaped_digit(mut text: &[u8]) -> Option<char> {
    loop {
        match text.split_once_str("\\")?.1 {
            [digit @ b'1'..=b'9', ..] => return Some(char::from(*digit)),
            rest => text = rest.get(1..)?,
        }
    }
}

impl RuleTexts {
    /// The patterns, and the sets of the conditions.
    pub fn patterns_and_sets(&self) -> impl Iterator<Item = &Text> {
        self.all()
            .flat_map(|rule| rule.conditions.iter().flat_map(|(_, condition)| condition.texts()).chain([&rule.pattern]))
    }

    /// Makes a stage of the rules since the last stage. `word` is what the user wrote to end it.
    pub(super) fn end_stage(&mut self, word: &str, times: Times) -> Result<()> {
        if self.rest.is_empty() {
            let remedy = "put it after a rule that is given with -e or in a rule file, or leave it out";
            return Err(Error::new(format!("{word} ends a stage that has no rule"), remedy));
        }
        self.ended.push(TypedStage { rules: std::mem::take(&mut self.rest), times });
        Ok(())
    }

    fn all(&self) -> impl Iterator<Item = &TypedRule> {
        self.ended.iter().flat_map(|stage| &stage.rules).chain(&self.rest)
    }

    /// Refuses `\1` in a replacement whose pattern has a class or a `?`, since there it is meant as sed's groups.
    pub fn refuse_groups(&self, syntax: Syntax) -> Result<()> {
        let is_wild = |rule: &&TypedRule| {
            let items = pattern::parse(&rule.pattern, syntax, CellKind::Characters).map(|grid| grid.items);
            items.is_ok_and(|items| items.iter().any(|item| !matches!(item, Item::Cell(_))))
        };
        for rule in self.all().filter(|rule| rule.replacement.contains(&b'\\')).filter(is_wild) {
            if let Some(digit) = escaped_digit(&rule.replacement) {
                let cause = format!("\\{digit} in a replacement means nothing, as there are no groups");
                return Err(Error::argument(cause, format!("write ? to keep a cell, or {digit} for the digit")));
            }
        }
        Ok(())
    }
}
