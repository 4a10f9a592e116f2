//! What the first records of an input show, before any is taken: whether their places are labels, and have names above.

use super::columns::is_position_name;
use super::named::{NamedParser, PlaceForm};
use crate::error::Result;
use crate::format::{LineRules, csv};
use crate::place::Notation;
use crate::text::{Lines, SAMPLE_BYTES};

/// Whether a line is blank, a comment or a declaration. A spreadsheet saves an empty row as its separators.
pub fn is_passed_over(text: &[u8], number: usize, rules: &LineRules) -> bool {
    text.iter().all(|byte| b" \t,;".contains(byte))
        || rules.is_comment(text)
        || number == 1 && csv::declared_separator(text).is_some()
}

/// Whether a line gives a board's size. A label may start so too, but a size line has no tab.
pub fn is_size_among_names(text: &[u8]) -> bool {
    text.starts_with(b"#size ") && !text.contains(&b'\t') || text.starts_with(b"{\"rows\"")
}

/// The first lines that are names or records: at most `most`, and no more than fill a sample or precede a size.
fn first_records(lines: &mut Lines, rules: &LineRules, most: usize) -> Result<Vec<Vec<u8>>> {
    let (mut records, mut len, mut number, mut to_skip) = (Vec::new(), 0, 0, rules.skip);
    while records.len() < most
        && (records.len() < 2 || len < SAMPLE_BYTES)
        && let Some(line) = lines.look_ahead(len)?
        && !is_size_among_names(line.text)
    {
        (len, number) = (len + line.len, number + 1);
        if is_passed_over(line.text, number, rules) {
            continue;
        }
        match to_skip.checked_sub(1) {
            Some(fewer) => to_skip = fewer,
            None => records.push(line.text.to_vec()),
        }
    }
    Ok(records)
}

/// Gives `parser` the columns that the first line names, and answers yes, if that is names and no record.
pub fn take_names(parser: &mut NamedParser, lines: &mut Lines, rules: &LineRules, notation: &Notation) -> Result<bool> {
    let mut records = first_records(lines, rules, 1)?;
    // A live stream of records must not wait for lines that could tell nothing.
    if records.first().is_some_and(|first| parser.under_names(first, None, notation).is_some()) {
        records = first_records(lines, rules, if notation.address.is_some() { 2 } else { usize::MAX })?;
    }
    Ok(parser.take_names(&records, notation))
}

/// Whether the coordinates of an operand are labels.
pub fn operand_has_labels(operand: &[u8], notation: &Notation, has_mark: bool) -> bool {
    NamedParser::new(notation).place_form(operand, 0, has_mark) == PlaceForm::Labels
}

/// Whether the coordinates of an input's first record are labels. No line is taken.
pub fn records_have_labels(lines: &mut Lines, rules: &LineRules, notation: &Notation, has_mark: bool) -> Result<bool> {
    let mut parser = NamedParser::new(notation);
    let Some(first) = first_records(lines, rules, 1)?.pop() else { return Ok(false) };
    let form = parser.place_form(&first, 1, has_mark);
    if form != PlaceForm::Labels && !parser.may_be_names(&first) {
        return Ok(false);
    }
    let Some(second) = first_records(lines, rules, 2)?.into_iter().nth(1) else {
        return Ok(form == PlaceForm::Labels && !take_names(&mut parser, lines, rules, notation)?);
    };
    // Above numbers, a phrase is a title and words are names, which the parser of numbers knows how to take.
    let is_phrase = !first.iter().any(|byte| b"\t,;:".contains(byte));
    let below_names = parser.under_names(&first, Some(&second), notation).filter(|_| parser.may_be_names(&first));
    let has_numbers = |parser: &NamedParser| parser.place_form(&second, 1, has_mark) == PlaceForm::Numbers;
    if below_names.as_ref().is_some_and(has_numbers) || is_phrase && has_numbers(&parser) || names_positions(&first) {
        return Ok(false);
    }
    let record = if take_names(&mut parser, lines, rules, notation)? { second } else { first };
    Ok(parser.place_form(&record, 1, has_mark) == PlaceForm::Labels)
}

/// Whether a line of names starts with that of a position.
fn names_positions(line: &[u8]) -> bool {
    let first_name = line.split(|byte| !byte.is_ascii_alphabetic()).find(|name| !name.is_empty());
    first_name.is_some_and(is_position_name)
}
