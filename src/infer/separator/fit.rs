//! Whether a candidate separator makes a table of the sample.

use bstr::ByteSlice;

use super::byte_count;
use super::columns::{
    common_length, has_long_gap, has_padding, has_wide_character, is_evenly_spread, stand_in_columns,
};
use super::drawing::is_drawing;
use crate::format::Role;
use crate::infer::lines::Text;
use crate::infer::survey::{Measured, Survey};
use crate::infer::words::{has_two_spaces, has_word, is_comment, is_number, is_numbered_title};
use crate::text::Extent;

/// Whether a separator does all that it must to be taken with no hint from the user.
pub fn fits(survey: &Survey<'_>, text: &Text<'_>) -> bool {
    has_shape(survey)
        && separates(survey)
        && !is_drawing(survey)
        && (!survey.splitting().is_blanks() || blanks_separate(survey, text))
}

/// Whether the separator splits most of the text into rows of equally many words.
pub fn has_shape(survey: &Survey<'_>) -> bool {
    let sure_rows = survey.sure_rows().count();
    if survey.norm.width.is_none() || 2 * sure_rows <= survey.rows().count() {
        return false;
    }
    let notes = Vec::from_iter(survey.notes().filter(|note| note.may_be_row() && !is_comment(note.text)));
    let rival = rival_board(survey);
    if sure_rows == 1 {
        return notes.is_empty() || rival.is_empty() && are_titles_of_lone_row(survey, &notes);
    }
    let row_bytes = byte_count(survey.rows());
    if row_bytes <= byte_count(rival.iter()) {
        return false;
    }
    let unseparated = notes.iter().copied().filter(|note| note.fields == 1 || survey.splitting().is_blanks());
    let outweighs_notes = row_bytes > byte_count(unseparated) || sure_rows >= notes.len();
    survey.norm.words.are_of_one_kind() || rival.len() < sure_rows && outweighs_notes
}

/// The largest rectangle among the lines that lack the separator, which may be the real board.
fn rival_board<'a>(survey: &'a Survey<'_>) -> &'a [Measured<'a>] {
    let lacks_separator = |line: &Measured<'_>| line.role == Role::Note && line.fields == 1;
    let runs = survey.lines.chunk_by(|above, below| {
        lacks_separator(above) && lacks_separator(below) && above.text.len() == below.text.len()
    });
    runs.filter(|run| run.len() > 1).max_by_key(|run| (byte_count(run.iter()), run.len())).unwrap_or_default()
}

/// Whether the notes are plainly the titles of the only row, as they must be, since one row is little to go by.
fn are_titles_of_lone_row(survey: &Survey<'_>, notes: &[&Measured<'_>]) -> bool {
    let is_title = |note: &&Measured<'_>| {
        let is_above = survey.rows().all(|row| note.number < row.number);
        is_above && (has_word(note.text) || note.text.trim_ascii().contains(&b' '))
    };
    let is_plainly_row = survey.norm.words.are_of_one_kind() || survey.norm.width > Some(2);
    notes.len() <= 2
        && notes.iter().all(is_title)
        && (is_plainly_row || notes.iter().all(|note| is_numbered_title(note.text)))
}

/// Whether the separator stands between cells, and not in one or after the last.
pub fn separates(survey: &Survey<'_>) -> bool {
    let Some(separator) = survey.splitting().separator() else { return true };
    let rows = || survey.sure_rows().take(100);
    if separator != b"," && rows().all(|row| row.fields <= 2 && row.reach < 2) {
        return false;
    }
    if separator == b";" && rows().all(|row| has_semicolons_as_fields(row.text)) {
        return false;
    }
    let rows_with_brackets = rows().filter(|row| survey.splitting().words(row.text).into_iter().any(has_open_bracket));
    2 * rows_with_brackets.count() <= rows().count()
}

/// Whether each `;` is a whole field between commas, as the wall of a maze may be.
fn has_semicolons_as_fields(row: &[u8]) -> bool {
    row.contains(&b',') && row.split_str(",").all(|field| !field.contains(&b';') || field.trim_ascii() == b";")
}

/// Whether a word opens a bracket that it does not close, as the halves of `(0,1)` and `[,1]` do.
fn has_open_bracket(word: &[u8]) -> bool {
    let count = |marks: &[u8]| word.iter().filter(|byte| marks.contains(byte)).count();
    let has_inside = word.iter().any(u8::is_ascii_alphanumeric) || word.ends_with(b" [");
    has_inside && !word.starts_with(b"\"") && count(b"([{") > count(b")]}")
}

/// Whether blanks part the words of the rows, and are no floor between walls.
fn blanks_separate(survey: &Survey<'_>, text: &Text<'_>) -> bool {
    let words = &survey.norm.words;
    if survey.has_row_of_spaces && survey.sure_rows().any(has_padding) {
        false
    } else if words.are_mostly_numbers() {
        let has_floors = words.are_characters() || survey.sure_rows().any(|row| has_two_spaces(row.text));
        !(has_floors && common_length(survey).is_some()) || stand_in_columns(survey) || has_fractions(survey)
    } else if words.are_characters() {
        blanks_separate_symbols(survey)
    } else {
        let is_lone_line = survey.sure_rows().count() == 1 && text.extent != Extent::Full;
        !is_lone_line && has_varied_words(survey) && blanks_separate_words(survey)
    }
}

/// Whether most words are numbers with a point inside, which no drawing makes by chance.
fn has_fractions(survey: &Survey<'_>) -> bool {
    let words = survey.first_words();
    let is_fraction = |word: &&&[u8]| matches!(word, [_, inside @ .., _] if inside.contains(&b'.')) && is_number(word);
    2 * words.iter().filter(is_fraction).count() > words.len()
}

fn blanks_separate_symbols(survey: &Survey<'_>) -> bool {
    if survey.sure_rows().any(has_padding) && !stand_in_columns(survey) {
        return false;
    }
    if survey.sure_rows().any(|row| has_wide_character(survey, row)) {
        return true;
    }
    let width = survey.norm.width.unwrap_or(0);
    // Two columns with room between them are the walls of a corridor.
    if width <= 2 {
        return !has_long_gap(survey) && has_varied_words(survey);
    }
    // The first row may be a header.
    survey.sure_rows().take(2).last().is_some_and(|row| {
        let single_spaces =
            row.text.windows(3).filter(|three| matches!(three, [left, b' ', right] if *left != b' ' && *right != b' '));
        2 * single_spaces.count() >= width || is_evenly_spread(survey, row) && has_varied_words(survey)
    })
}

fn blanks_separate_words(survey: &Survey<'_>) -> bool {
    let words = &survey.norm.words;
    let has_real_words = words.all > words.characters + words.drawn;
    if stand_in_columns(survey) {
        return has_real_words || !has_long_gap(survey);
    }
    let is_plain_text = words.wordy == words.all && common_length(survey).is_none();
    has_real_words && words.drawn == 0 && (is_plain_text || !has_long_gap(survey))
}

/// Whether the words differ, or are real words. The same few marks over and over are walls.
fn has_varied_words(survey: &Survey<'_>) -> bool {
    let words = survey.first_words();
    words.first().is_some_and(|first| has_word(first) || words.iter().any(|word| word != first))
}
