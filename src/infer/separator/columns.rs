//! Where the words of a survey stand in their lines.

use bstr::ByteSlice;

use crate::format::screen_width;
use crate::infer::survey::{Measured, Survey};
use crate::infer::words::{has_two_spaces, is_varied};
use crate::text::{is_blank, trim_blanks_end};

/// So many rows of a board, and so many words of a row, show how the rest stand.
const ENOUGH: usize = 100;

/// Where a word starts and ends in its row.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Place {
    start: usize,
    end: usize,
}

/// The places of a row's first words, by the `length` of what is before them.
fn places(survey: &Survey<'_>, row: &Measured<'_>, length: impl Fn(&[u8]) -> usize) -> Vec<Place> {
    let mut end = 0;
    let place = |word: &[u8]| {
        let start = end + row.text[end..].find(word)?;
        end = start + word.len();
        Some(Place { start: length(&row.text[..start]), end: length(&row.text[..end]) })
    };
    survey.splitting().words(row.text).into_iter().take(ENOUGH).map_while(place).collect()
}

/// The number of characters that each sure row has, if that is the same.
pub fn common_length(survey: &Survey<'_>) -> Option<usize> {
    length_of_all(survey, survey.sure_rows())
}

/// The number of characters that each of some rows has, if that is the same.
pub fn length_of_all<'a>(survey: &Survey<'_>, rows: impl Iterator<Item = &'a Measured<'a>>) -> Option<usize> {
    let mut lengths = rows.map(|row| survey.splitting().length(row.text));
    let first = lengths.next()?;
    lengths.all(|length| length == first).then_some(first)
}

/// Whether the separators stand at the same character positions in each row.
pub fn separators_stay(survey: &Survey<'_>) -> bool {
    let mut rows =
        survey.sure_rows().take(ENOUGH).map(|row| places(survey, row, |text| survey.splitting().length(text)));
    rows.next().is_none_or(|first| rows.all(|row| row == first))
}

/// Whether the words of each column all start, or all end, at one place on a screen. A header need not.
pub fn stand_in_columns(survey: &Survey<'_>) -> bool {
    // Each board of a collection has its own columns.
    survey.blocks().iter().take(10).all(|block| {
        let rows = survey.rows_of(block).filter(|row| row.is_sure);
        let body = rows.skip_while(|header| Some(header.width) != survey.norm.width);
        let body = Vec::from_iter(body.take(ENOUGH).map(|row| places(survey, row, screen_width)));
        let Some(first) = body.first() else { return true };
        first.iter().enumerate().all(|(col, top)| {
            let column = || body.iter().filter_map(|row| row.get(col));
            column().all(|place| place.start == top.start) || column().all(|place| place.end == top.end)
        })
    })
}

/// Whether several rows are numbers in columns, and no digits that could be characters.
pub fn has_columns_of_numbers(survey: &Survey<'_>) -> bool {
    survey.norm.words.are_numbers()
        && survey.sure_rows().nth(1).is_some()
        && survey.first_words().into_iter().any(is_varied)
        && stand_in_columns(survey)
}

/// Whether a short row has its words in the columns of a full one, but not in the first of them.
pub fn has_hole(survey: &Survey<'_>, row: &Measured<'_>, full_row: &Measured<'_>) -> bool {
    let (words, columns) = (places(survey, row, screen_width), places(survey, full_row, screen_width));
    let is_under = |word: &Place, column: &Place| word.start == column.start || word.end == column.end;
    words.iter().all(|word| columns.iter().any(|column| is_under(word, column)))
        && !words.iter().zip(&columns).all(|(word, column)| is_under(word, column))
}

/// Whether the words of a row start at equal steps.
pub fn is_evenly_spread(survey: &Survey<'_>, row: &Measured<'_>) -> bool {
    let places = places(survey, row, screen_width);
    places.windows(3).all(|three| three[1].start - three[0].start == three[2].start - three[1].start)
}

/// Whether a row has a character that takes two columns, so that the others need padding.
pub fn has_wide_character(survey: &Survey<'_>, row: &Measured<'_>) -> bool {
    screen_width(row.text) > survey.splitting().length(row.text)
}

/// Whether a row has more blanks than it takes to part its words.
pub fn has_padding(row: &Measured<'_>) -> bool {
    let text = trim_blanks_end(row.text);
    text.first().is_some_and(|&byte| is_blank(byte)) || has_two_spaces(text) || text.contains(&b'\t')
}

/// Whether some sure row has more than one space between two words.
pub fn has_long_gap(survey: &Survey<'_>) -> bool {
    survey.sure_rows().any(|row| has_two_spaces(row.text.trim_ascii()))
}

/// Whether words between blanks are padded so that their columns line up.
pub fn is_padded(survey: &Survey<'_>) -> bool {
    survey.sure_rows().any(has_padding) && stand_in_columns(survey)
}
