//! Whether lines that could be split into words are better explained as a picture in characters.

use std::cell::LazyCell;

use bstr::ByteSlice;

use super::columns::{
    common_length, has_columns_of_numbers, has_long_gap, has_padding, length_of_all, separators_stay, stand_in_columns,
};
use crate::format::Role;
use crate::format::split::fields::field_spans;
use crate::infer::survey::{Measured, Survey};
use crate::infer::words::{ink, is_comment, is_remark, is_run, is_wordy, rule_mark};

/// Whether a rectangle of characters is too large to be an accident.
pub fn is_large(rows: usize, length: Option<usize>) -> bool {
    rows >= 6 && length >= Some(9)
}

/// Whether a table's rows, or the lines around them, are drawn.
pub fn is_drawing(survey: &Survey<'_>) -> bool {
    let length = common_length(survey);
    survey.norm.words.all == 0
        || has_wall(survey, length)
        || survey.splitting().has_bars() && are_bars_drawn(survey)
        || are_words_drawn(survey)
        || survey.splitting().is_blanks() && are_words_walls(survey)
        || are_quotes_cells(survey)
        || is_rectangle_with_odd_lines(survey, length)
        || is_large(survey.sure_rows().count(), length) && are_separators_cells(survey)
}

/// Whether some line that is no sure row belongs with the sure rows all the same, like the solid wall above a room that
/// has spaces for its floor. `length` is the length of each sure row.
fn has_wall(survey: &Survey<'_>, length: Option<usize>) -> bool {
    let may_have_short_rows = LazyCell::new(|| survey.splitting().is_blanks() && has_columns_of_numbers(survey));
    for (index, line) in survey.lines.iter().enumerate().filter(|(_, line)| !line.is_sure && line.may_be_row()) {
        if survey.norm.words.are_numbers() && is_remark(line.text) || is_rule_of_table(survey, line) {
            continue;
        }
        let is_as_long =
            length == Some(survey.splitting().length(line.text)) && !is_note_with_strange_letter(survey, line);
        if is_as_long && !(line.fields > 1 && *may_have_short_rows) || is_solid_wall(survey, index) {
            return true;
        }
    }
    false
}

fn is_note_with_strange_letter(survey: &Survey<'_>, line: &Measured<'_>) -> bool {
    line.role == Role::Note && line.text.chars().any(|mark| mark.is_lowercase() && !survey.norm.alphabet.has(mark))
}

/// Whether the line with this index has no separator, and is drawn or is made of the rows' cells.
fn is_solid_wall(survey: &Survey<'_>, index: usize) -> bool {
    let (line, words, alphabet) = (&survey.lines[index], &survey.norm.words, &survey.norm.alphabet);
    if line.fields > 1 {
        return false;
    }
    let is_lone_cell = words.are_characters() && survey.splitting().length(line.text) == 1;
    let is_drawn = line.role == Role::Note && !is_wordy(line.text) && !is_comment(line.text) && !is_lone_cell;
    let is_of_cells = words.are_characters() && line.text.len() > 2 && ink(line.text).all(|mark| alphabet.has(mark));
    is_drawn || is_of_cells && survey.rows_beside(index).any(|row| 2 * line.text.len() >= row.text.len())
}

/// Whether a line is dashes, as under a header.
fn is_rule_of_table(survey: &Survey<'_>, line: &Measured<'_>) -> bool {
    let has_bars = survey.splitting().has_bars() || survey.norm.alphabet.has('|');
    rule_mark(line.text).is_some() && !has_bars && survey.norm.words.are_mostly_wordy()
}

/// Whether bars are drawn lines, as they mostly are. Separators need real words, which seldom add up to equal lengths.
fn are_bars_drawn(survey: &Survey<'_>) -> bool {
    let is_rectangle = survey.rows().count() > 2 && length_of_all(survey, survey.rows()).is_some();
    !survey.norm.words.are_mostly_wordy()
        || survey.sure_rows().any(|row| row.text.trim_ascii_start().starts_with(b"|"))
        || is_rectangle && !separators_stay(survey)
}

/// Whether words between blanks are mostly runs of a letter, or all of one digit, with floors between them.
fn are_words_walls(survey: &Survey<'_>) -> bool {
    let words = Vec::from_iter(survey.rows().take(20).flat_map(|row| survey.splitting().words(row.text)));
    let (marks, runs) = (words.concat(), words.iter().filter(|word| is_run(word)));
    let may_be_walls = !survey.norm.words.are_mostly_numbers() || is_run(&marks);
    may_be_walls
        && 2 * runs.map(|run| run.len()).sum::<usize>() > marks.len()
        && has_long_gap(survey)
        && words.iter().any(|word| word.len() != words[0].len())
}

/// Whether many words are runs of marks, and no tiles of one size, such as `##` and `..`, or `(a)`.
fn are_words_drawn(survey: &Survey<'_>) -> bool {
    if 3 * survey.norm.words.drawn <= survey.norm.words.all {
        return false;
    }
    let lengths = Vec::from_iter(survey.first_words().into_iter().map(|word| survey.splitting().length(word)));
    let are_tiles = lengths.iter().all(|&length| length == lengths[0] && (length <= 2 || survey.norm.width > Some(2)));
    !are_tiles
}

/// Whether there are quotes among marks that no CSV would have, as where `"` is the grass of a map.
fn are_quotes_cells(survey: &Survey<'_>) -> bool {
    let Some(delimiter) = survey.splitting().delimiter.as_ref().filter(|_| !survey.splitting().is_blanks()) else {
        return false;
    };
    let is_amiss = |row: &Measured<'_>| row.text.contains(&b'"') && field_spans(row.text, delimiter).is_none();
    !survey.norm.words.are_mostly_wordy() && survey.sure_rows().any(is_amiss)
}

/// Whether the whole sample is a large rectangle, of which the splitting would leave some lines out.
fn is_rectangle_with_odd_lines(survey: &Survey<'_>, length: Option<usize>) -> bool {
    let start = survey.lines.iter().take_while(|line| line.text.is_empty()).count();
    let end = survey.lines.iter().rposition(|line| !line.text.is_empty()).map_or(start, |last| last + 1);
    let lines = || survey.lines[start..end].iter().filter(|line| !matches!(line.role, Role::Title | Role::Comment));
    lines().any(|line| !line.is_row() || !line.is_sure)
        && is_large(lines().count(), length)
        && lines().all(|line| Some(survey.splitting().length(line.text)) == length)
}

/// Whether the separators in a large rectangle are cells: they wander from row to row, and no real words explain that.
fn are_separators_cells(survey: &Survey<'_>) -> bool {
    let words = &survey.norm.words;
    let is_padded = survey.splitting().is_blanks() && words.drawn == 0 && survey.sure_rows().any(has_padding);
    let is_in_line = if is_padded { stand_in_columns(survey) } else { separators_stay(survey) };
    if is_in_line {
        return false;
    }
    let first_words = survey.first_words();
    let is_filler = |word: &&&[u8]| word.is_empty() || is_run(word);
    words.drawn > 0
        || 4 * first_words.iter().filter(is_filler).count() > first_words.len()
        || !survey.splitting().is_blanks() && words.are_characters()
}

/// Whether a file that is called a table, but has no separator, is a drawing and no column.
pub fn is_picture(characters: &Survey<'_>) -> bool {
    let is_rectangle = |&width: &usize| width > 1 && characters.rows().all(|row| row.width == width);
    let Some(width) = characters.norm.width.filter(is_rectangle) else { return false };
    let marks = Vec::from_iter(characters.rows().flat_map(|row| row.text.chars()).take(1000));
    let is_bits = width >= 5 && marks.iter().all(|mark| matches!(mark, '0' | '1'));
    let has_quotes = characters.rows().all(|row| row.text.starts_with(b"\""));
    is_bits || !has_quotes && 2 * marks.iter().filter(|mark| mark.is_alphanumeric()).count() < marks.len()
}
