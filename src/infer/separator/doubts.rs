//! Refuses the inputs whose separator is in doubt.

use bstr::ByteSlice;

use super::columns::{has_columns_of_numbers, has_hole, has_padding};
use super::drawing::is_large;
use crate::board::Delimiter;
use crate::error::{Error, Result, quote};
use crate::format::{Role, as_rows};
use crate::infer::lines::Line;
use crate::infer::survey::{Measured, Survey};
use crate::infer::words::{WordCounts, is_wordy};

/// Refuses an input that `;` and `,` split equally well, unless the commas are decimal.
pub fn refuse_tie(first: &Survey<'_>, second: &Survey<'_>) -> Result<()> {
    if first.splitting().separator() != Some(b";") || second.splitting().separator() != Some(b",") {
        return Ok(());
    }
    let Some(row) =
        first.sure_rows().find(|row| first.splitting().words(row.text).into_iter().any(has_separating_comma))
    else {
        return Ok(());
    };
    Err(Error::new("both ';' and ',' cut the rows evenly", "name the separator with -d").at_line(row.number))
}

fn has_separating_comma(word: &[u8]) -> bool {
    let is_digit = |byte: Option<&u8>| byte.is_some_and(u8::is_ascii_digit);
    let is_decimal = |at: usize| is_digit(word[..at].last()) && is_digit(word.get(at + 1));
    !word.starts_with(b"\"") && !word.find_iter(",").all(is_decimal)
}

/// Refuses a drawing that was copied from a program, with each row in quotes and a comma after it.
pub fn refuse_strings(lines: &[Line<'_>]) -> Result<()> {
    let rows = || lines.iter().filter(|line| line.role == Role::Row);
    let length = |row: &Line<'_>| match row.text.trim_ascii() {
        [b'"', inside @ .., b'"', b','] | [b'"', inside @ .., b'"'] if !inside.contains(&b'"') => Some(inside.len()),
        _ => None,
    };
    let Some(first) = rows().next().filter(|first| length(first) > Some(2) && first.text.ends_with(b",")) else {
        return Ok(());
    };
    if rows().count() < 2 || rows().any(|row| length(row) != length(first)) || rows().all(|row| is_wordy(row.text)) {
        return Ok(());
    }
    let remedy = "use cut -d'\"' -f2 if each is a row of characters, or --from csv if it is a word";
    Err(Error::new("each line is a string and a comma", remedy).at_line(first.number))
}

/// Refuses words between blanks that have a column of bars, which may be cells or a frame.
pub fn refuse_bars(survey: &Survey<'_>) -> Result<()> {
    let Some(first) = survey.sure_rows().next().filter(|_| survey.norm.words.wordy > 0) else { return Ok(()) };
    let has_bar = |row: &Measured<'_>, col: usize| {
        survey.splitting().words(row.text).get(col).is_some_and(|word| matches!(*word, b"|" | b"[" | b"]"))
    };
    for (col, word) in survey.splitting().words(first.text).into_iter().take(100).enumerate() {
        if matches!(word, b"|" | b"[") && survey.sure_rows().all(|row| has_bar(row, col)) {
            let cause = format!("each row has {} in one place, which may be a frame", quote(word));
            let remedy = "drop the frame with tr -d '|[]', or use -d ' ' if it is cells";
            return Err(Error::new(cause, remedy).at_line(first.number));
        }
    }
    Ok(())
}

/// Refuses columns of numbers with a blank among them, which would move the numbers after it to the left.
pub fn refuse_holes(survey: &Survey<'_>) -> Result<()> {
    let Some(full_row) = survey.sure_rows().last() else { return Ok(()) };
    let is_short = |row: &&Measured<'_>| row.width < full_row.width && has_padding(row);
    // The first row may be a header without its corner.
    match survey.rows().skip(1).filter(is_short).find(|row| has_hole(survey, row, full_row)) {
        Some(row) if has_columns_of_numbers(survey) => {
            let remedy = "put a mark such as . there, or use --from text if each character is a cell";
            Err(Error::new("this row is blank where the others have a number", remedy).at_line(row.number))
        }
        _ => Ok(()),
    }
}

/// Refuses an input in which most lines are separated words, although the separator does not fit.
pub fn refuse_uneven(survey: &Survey<'_>, characters: &Survey<'_>) -> Result<()> {
    let lines = Vec::from_iter(survey.lines.iter().filter(|line| line.may_be_row()));
    let separated = Vec::from_iter(lines.iter().copied().filter(|line| line.reach > 1));
    let is_wall = |line: &&Measured<'_>| line.fields == 1 && !is_wordy(line.text);
    let is_framed =
        |line: &&Measured<'_>| !survey.splitting().is_blanks() && line.text.trim_ascii_start().starts_with(b"|");
    if 2 * separated.len() <= lines.len()
        || lines.iter().any(|line| is_wall(line) || is_framed(line))
        || !have_words(survey, &separated, characters)
    {
        return Ok(());
    }
    let (first, delimiter) = (separated[0], survey.splitting().delimiter.as_ref());
    let name = quote(delimiter.map_or(b"", Delimiter::as_bytes));
    let otherwise = "or --from text if each character is a cell";
    if let Some(odd) = lines.iter().find(|line| line.is_row() && line.width != first.width) {
        let remedy = format!("use {} if rows may be short, {otherwise}", as_rows(delimiter));
        let cause = format!("the lines have words between {name}, but not equally many");
        return Err(Error::new(cause, remedy).at_line(odd.number));
    }
    let cause = format!("it is not clear whether {name} separates the cells");
    Err(Error::new(cause, format!("use -d {name} if it does, {otherwise}")).at_line(first.number))
}

/// Whether the pieces of some lines are words. Between blanks they must be numbers, since any text has words there.
fn have_words(survey: &Survey<'_>, lines: &[&Measured<'_>], characters: &Survey<'_>) -> bool {
    let (mut words, mut has_empty_word) = (WordCounts::default(), false);
    for line in lines.iter().take(100) {
        let row = survey.splitting().words(line.text);
        has_empty_word |= row[..line.reach].iter().any(|word| word.trim_ascii().is_empty());
        words.add(&row);
    }
    let is_rectangle = characters.rows().all(|row| Some(row.width) == characters.norm.width);
    if survey.splitting().is_blanks() {
        return words.are_numbers() && !is_rectangle;
    }
    let is_large = is_large(characters.rows().count(), characters.norm.width);
    let is_board = is_rectangle && (has_empty_word || is_large || survey.splitting().has_bars());
    10 * words.drawn <= words.all && words.are_mostly_wordy() && !is_board
}
