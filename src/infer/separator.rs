//! Step 2: what separates the cells.
//!
//! A candidate must leave rows that have the *shape* of a table, and that are no *drawing*.

use bstr::ByteSlice;
use unicode_width::UnicodeWidthStr;

use super::lines::{Line, Text};
use super::survey::{Measured, Shape, Survey};
use super::words::{
    Cut, WordCounts, has_word, ink, is_comment, is_fence, is_number, is_numbered_title, is_prose, is_wordy, rule_mark,
};
use crate::board::Delimiter;
use crate::error::{Error, Result, quote};
use crate::format::csv::{CSV, TSV};
use crate::format::{CellForm, Format, Margins, Role, Rows, Settings, as_rows, text::TEXT};
use crate::text::{Extent, is_blank, trim_blanks_end};

/// By rank.
const SEPARATORS: [u8; 4] = *b"\t;,|";

/// From this many rows of this many characters on, a rectangle is no accident.
const LARGE_ROWS: usize = 6;
const LARGE_LENGTH: usize = 9;

/// The survey under the separator that the options, the name or the sample show.
pub fn choose<'a>(text: &'a Text<'_>, named: Option<&'static Format>, settings: &'a Settings) -> Result<Survey<'a>> {
    let given = match (settings.format, &settings.delimiter) {
        (Some(format), _) if format.cells == CellForm::Spaced => Some(Delimiter::Blanks),
        (Some(format), None) if format == &TSV => Some(Delimiter::byte(b'\t')),
        (_, given) => given.clone().or(text.declared.map(Delimiter::byte)),
    };
    let is_literal = settings.format == Some(&TEXT);
    let is_free = matches!(settings.rows, Rows::Ragged | Rows::Drawn);
    let mut chooser = Chooser { text, settings, lines: text.lines(false), indent: Vec::new() };
    if let Some(delimiter) = given {
        let survey = chooser.survey(delimiter.clone(), !is_literal, Shape::Even);
        return Ok(if has_shape(&survey) { survey } else { chooser.survey(delimiter, !is_literal, Shape::Ragged) });
    }
    if let Some(format) = named.filter(|_| !is_literal) {
        return chooser.in_named_table(format);
    }
    if is_literal || is_free && !settings.has_labels {
        return Ok(chooser.characters());
    }
    chooser.indent = common_indent(&chooser.lines);
    match chooser.in_any_text()? {
        survey if survey.cut.delimiter.is_none() && settings.has_labels => chooser.in_named_table(&CSV),
        survey => Ok(survey),
    }
}

struct Chooser<'a> {
    text: &'a Text<'a>,
    settings: &'a Settings,
    lines: Vec<Line<'a>>,
    indent: Vec<u8>,
}

impl<'a> Chooser<'a> {
    fn characters(&self) -> Survey<'a> {
        let cut = Cut { delimiter: None, has_quotes: false, characters: self.settings.characters };
        let margins = Margins { indent: self.indent.clone(), ending: Vec::new() };
        Survey::new(&self.lines, self.text, cut, margins, Shape::Even, self.settings)
    }

    fn survey(&self, delimiter: Delimiter, has_quotes: bool, shape: Shape) -> Survey<'a> {
        let spans_lines = has_quotes && delimiter != Delimiter::Blanks && self.text.has(b'"');
        let joined = spans_lines.then(|| self.text.lines(true));
        let lines = joined.as_deref().unwrap_or(&self.lines);
        let has_semicolons =
            has_quotes && delimiter.as_bytes() != b";" && self.settings.format.is_none() && ends_in_semicolons(lines);
        let margins = Margins { indent: self.indent.clone(), ending: Vec::from_iter(has_semicolons.then_some(b';')) };
        let cut = Cut { delimiter: Some(delimiter), has_quotes, characters: self.settings.characters };
        Survey::new(lines, self.text, cut, margins, shape, self.settings)
    }

    /// A survey for each of the `separators` that the sample has.
    fn candidates(&self, separators: &[u8]) -> Vec<Survey<'a>> {
        let bytes = self.text.sample().bytes;
        let delimiter = |separator| match separator {
            b'|' if 2 * bytes.find_iter("||").count() == bytes.find_iter("|").count() => Delimiter::Text(b"||".into()),
            _ => Delimiter::byte(separator),
        };
        let present = separators.iter().copied().filter(|&separator| self.text.has(separator));
        present.map(|separator| self.survey(delimiter(separator), true, Shape::Even)).collect()
    }

    fn between_blanks(&self) -> Option<Survey<'a>> {
        (self.text.has(b' ') || self.text.has(b'\t')).then(|| self.survey(Delimiter::Blanks, true, Shape::Even))
    }

    /// Of those that fit, the one that leaves the most rows, and else the first.
    fn best(&self, mut fitting: Vec<Survey<'a>>) -> Result<Option<Survey<'a>>> {
        let most = fitting.iter().map(|survey| survey.sure_rows().count()).max();
        fitting.retain(|survey| Some(survey.sure_rows().count()) == most);
        if let [semicolons, commas, ..] = &fitting[..]
            && (semicolons.cut.separator(), commas.cut.separator()) == (Some(b";"), Some(b","))
            && self.settings.rows != Rows::Ragged
            && let Some(row) = semicolons.sure_rows().find(|row| has_other_than_decimal_commas(semicolons, row))
        {
            return Err(
                Error::new("both ';' and ',' cut the rows evenly", "name the separator with -d").at_line(row.number)
            );
        }
        Ok(fitting.into_iter().next())
    }

    /// For an input that is known to be a table, by `--from` or by its extension.
    fn in_named_table(&self, format: &'static Format) -> Result<Survey<'a>> {
        let may_be_other = self.settings.format.is_none();
        let candidates = self.candidates(&SEPARATORS[..if may_be_other { 4 } else { 3 }]);
        let is_plausible = |survey: &Survey<'_>| {
            separates(survey)
                && (survey.cut.separator().is_some_and(|separator| separator[0] != b'|') || !is_drawing(survey))
        };
        let (fitting, others): (Vec<_>, Vec<_>) = candidates.into_iter().filter(is_plausible).partition(has_shape);
        if let Some(survey) = self.best(fitting)? {
            return Ok(survey);
        }
        let lines_with = |survey: &Survey<'_>| survey.lines.iter().filter(|line| line.fields > 1).count();
        let commonest = others.iter().rev().max_by_key(|survey| lines_with(survey));
        if let Some(delimiter) = commonest
            .filter(|survey| 2 * lines_with(survey) >= survey.lines.iter().filter(|line| line.fields > 0).count())
            .and_then(|survey| survey.cut.delimiter.clone())
        {
            return Ok(self.survey(delimiter, true, Shape::Ragged));
        }
        if may_be_other {
            let has_cells = |survey: &Survey<'_>| {
                survey.norm.words.are_numbers() || survey.norm.words.are_characters() && survey.norm.width > Some(2)
            };
            if let Some(survey) = self.between_blanks().filter(|survey| has_cells(survey) && fits(survey, self.text)) {
                return Ok(survey);
            }
            let characters = self.characters();
            if is_picture(&characters) && !self.settings.has_labels && self.settings.rows != Rows::Ragged {
                return Ok(characters);
            }
        }
        // One column. A few lines with a separator may be another board, or else are an error.
        let own = Delimiter::byte(if format == &TSV { b'\t' } else { b',' });
        let has_own = others.iter().any(|survey| survey.cut.delimiter.as_ref() == Some(&own));
        let delimiter = commonest.filter(|_| has_own).and_then(|survey| survey.cut.delimiter.clone());
        Ok(self.survey(delimiter.unwrap_or(own), true, Shape::Ragged))
    }

    /// For an input of which nothing is known.
    fn in_any_text(&self) -> Result<Survey<'a>> {
        let candidates = self.candidates(&SEPARATORS).into_iter();
        let (fitting, mut others): (Vec<_>, Vec<_>) = candidates.partition(|survey| fits(survey, self.text));
        let table = self.best(fitting)?;
        let bytes = |lines: &mut dyn Iterator<Item = &Measured<'_>>| lines.map(|line| line.text.len()).sum::<usize>();
        // Two lines of coordinates may stand above a matrix, and `1,5 2,5` has decimal commas.
        let may_yield = |table: &Survey<'_>| {
            bytes(&mut table.notes()) > bytes(&mut table.rows())
                || table.cut.separator() == Some(b",") && table.norm.alphabet.has(' ')
        };
        let blanks = if table.as_ref().is_none_or(may_yield) { self.between_blanks() } else { None };
        match (table, blanks) {
            (Some(table), Some(blanks)) => {
                let has_decimal_commas = blanks.norm.words.numbers == blanks.norm.words.all
                    && !table.norm.words.are_numbers()
                    && blanks.rows().count() >= table.rows().count();
                let is_larger = bytes(&mut table.notes()) > bytes(&mut table.rows())
                    && bytes(&mut blanks.rows()) > 2 * bytes(&mut table.rows())
                    && blanks.rows().filter(|row| table.cut.width(row.text) == 1).count() > 1;
                return Ok(if fits(&blanks, self.text) && (has_decimal_commas || is_larger) { blanks } else { table });
            }
            (Some(table), None) => return Ok(table),
            (None, Some(blanks)) if fits(&blanks, self.text) => return refuse_bars(&blanks).map(|()| blanks),
            (None, blanks) => others.extend(blanks),
        }
        let characters = self.characters();
        for survey in &others {
            refuse_uneven(survey, &characters)?;
        }
        Ok(match column_delimiter(&characters) {
            Some(delimiter) => self.survey(delimiter, true, Shape::Ragged),
            None => characters,
        })
    }
}

/// The tabs that all rows start with, unless they are the empty first columns of a table that has more such cells.
fn common_indent(lines: &[Line<'_>]) -> Vec<u8> {
    let rows = lines.iter().filter(|line| line.role == Role::Row && !is_fence(line.text)).map(|line| line.text);
    let rows = rows.skip_while(|text| !text.starts_with(b"\t") && is_prose(text) && !text.contains(&b'\t'));
    let tabs = rows.clone().map(|text| text.iter().take_while(|&&byte| byte == b'\t').count()).min().unwrap_or(0);
    let has_empty_cell = |text: &[u8]| {
        text[tabs..].starts_with(b"\t")
            || text[tabs..].contains_str("\t\t")
            || text.ends_with(b"\t")
            || text.ends_with(b"\t\"\"")
    };
    let has_empty_row = lines
        .iter()
        .any(|line| line.role == Role::Blank && line.text.len() > tabs - tabs.min(1) && line.text.starts_with(b"\t"));
    if tabs == 0 || has_empty_row || rows.into_iter().any(has_empty_cell) { Vec::new() } else { vec![b'\t'; tabs] }
}

/// Whether each line but perhaps the last ends in its only `;`, as the rows of a matrix do in MATLAB.
fn ends_in_semicolons(lines: &[Line<'_>]) -> bool {
    let mut rows = lines.iter().rev().filter(|line| line.role == Role::Row).map(|line| line.text.trim_ascii_end());
    let is_ended =
        |row: &[u8]| row.len() > 1 && row.find_byte(b';') == Some(row.len() - 1) && row[row.len() - 2].is_ascii_digit();
    rows.next().is_some_and(|last| is_ended(last) || !last.contains(&b';'))
        && rows.clone().next().is_some()
        && rows.all(is_ended)
}

fn has_other_than_decimal_commas(survey: &Survey<'_>, row: &Measured<'_>) -> bool {
    let is_between_digits = |word: &[u8], at: usize| {
        at > 0 && word[at - 1].is_ascii_digit() && word.get(at + 1).is_some_and(u8::is_ascii_digit)
    };
    let has_other =
        |word: &[u8]| !word.starts_with(b"\"") && word.find_iter(",").any(|at| !is_between_digits(word, at));
    survey.cut.words(row.text).into_iter().any(has_other)
}

fn fits(survey: &Survey<'_>, text: &Text<'_>) -> bool {
    has_shape(survey)
        && separates(survey)
        && !is_drawing(survey)
        && (!survey.cut.is_blanks() || stands_apart(survey, text))
}

/// Whether the cut makes equally many words of most of the text.
fn has_shape(survey: &Survey<'_>) -> bool {
    let (rows, words) = (survey.sure_rows().count(), &survey.norm.words);
    let odd_rows = survey.rows().count() - rows;
    let notes = survey.notes().filter(|note| !note.states_size && !is_fence(note.text) && !is_comment(note.text));
    if survey.norm.width.is_none() || odd_rows >= rows {
        return false;
    }
    // The largest rectangle among the notes may be the real board.
    let (mut rival, mut run) = ((0, 0), (0, 0));
    for pair in survey.lines.windows(2) {
        let goes_on = pair.iter().all(|line| line.role == Role::Note && line.fields == 1)
            && pair[0].text.len() == pair[1].text.len();
        run = if goes_on { (run.0.max(pair[0].text.len()) + pair[1].text.len(), run.1.max(1) + 1) } else { (0, 0) };
        rival = rival.max(run);
    }
    let (rival_bytes, rival_lines) = rival;
    let row_bytes: usize = survey.rows().map(|row| row.text.len()).sum();
    let note_bytes: usize =
        notes.clone().filter(|note| note.fields == 1 || survey.cut.is_blanks()).map(|note| note.text.len()).sum();
    if rows == 1 {
        let is_last = survey.rows().all(|row| notes.clone().all(|note| note.number < row.number));
        let are_titles = notes.clone().all(|note| has_word(note.text) || note.text.trim_ascii().contains(&b' '));
        let is_plain = words.are_of_one_kind()
            || survey.norm.width > Some(2)
            || notes.clone().all(|note| is_numbered_title(note.text));
        return notes.clone().count() == 0
            || is_last && is_plain && are_titles && rival_lines == 0 && notes.count() <= 2;
    }
    row_bytes > rival_bytes
        && (words.are_of_one_kind() || rival_lines < rows && (row_bytes > note_bytes || rows >= notes.count()))
}

/// Whether the separator stands between cells, and not in one or after the last.
fn separates(survey: &Survey<'_>) -> bool {
    let Some(separator) = survey.cut.separator() else { return true };
    let rows = || survey.sure_rows().take(100);
    let is_only_at_end = separator != b"," && rows().all(|row| row.fields <= 2 && row.reach < 2);
    // As the wall of a maze is, among cells between commas.
    let is_field = |row: &Measured<'_>| {
        row.text.contains(&b',')
            && row.text.split_str(",").all(|field| !field.contains(&b';') || field.trim_ascii() == b";")
    };
    let is_in_brackets = |row: &Measured<'_>| survey.cut.words(row.text).into_iter().any(has_open_bracket);
    !(is_only_at_end
        || separator == b";" && rows().all(is_field)
        || 2 * rows().filter(|row| is_in_brackets(row)).count() > rows().count())
}

/// Whether a word opens a bracket that it does not close, as the halves of `(0,1)` and `[,1]` do.
fn has_open_bracket(word: &[u8]) -> bool {
    let count = |marks: &[u8]| word.iter().filter(|byte| marks.contains(byte)).count();
    let has_inside = word.iter().any(u8::is_ascii_alphanumeric) || word.ends_with(b" [");
    has_inside && !word.starts_with(b"\"") && count(b"([{") > count(b")]}")
}

/// The length that all sure rows have, if they do.
fn common_length(survey: &Survey<'_>) -> Option<usize> {
    let mut lengths = survey.sure_rows().map(|row| survey.cut.length(row.text));
    let first = lengths.next()?;
    lengths.all(|length| length == first).then_some(first)
}

/// Whether the rows, or the lines around them, are better explained as a picture in characters.
fn is_drawing(survey: &Survey<'_>) -> bool {
    let (cut, words, alphabet) = (&survey.cut, &survey.norm.words, &survey.norm.alphabet);
    let has_bars = cut.separator().is_some_and(|separator| separator[0] == b'|');
    let length = common_length(survey);
    // Such as the solid wall above a room that has spaces for its floor.
    let is_wall = |index: usize, line: &Measured<'_>| {
        if line.is_sure || line.states_size || !matches!(line.role, Role::Row | Role::Note) || is_fence(line.text) {
            return false;
        }
        let is_strange =
            line.role == Role::Note && line.text.chars().any(|mark| mark.is_lowercase() && !alphabet.has(mark));
        let touches_row = || {
            [index.wrapping_sub(1), index + 1]
                .iter()
                .filter_map(|&index| survey.lines.get(index))
                .any(|row| row.is_row() && 2 * line.text.len() >= row.text.len())
        };
        let is_of_same_marks = line.fields == 1
            && line.text.len() > 2
            && ink(line.text).all(|mark| alphabet.has(mark))
            && words.are_characters()
            && touches_row();
        let is_rule = rule_mark(line.text).is_some() && !has_bars && !alphabet.has('|') && words.wordy > words.all / 2;
        let is_cell = words.are_characters() && cut.length(line.text) == 1;
        let is_drawn =
            line.role == Role::Note && line.fields == 1 && !is_wordy(line.text) && !is_comment(line.text) && !is_cell;
        !is_rule && (is_drawn || is_of_same_marks || length == Some(cut.length(line.text)) && !is_strange)
    };
    if words.all == 0 || survey.lines.iter().enumerate().any(|(index, line)| is_wall(index, line)) {
        return true;
    }
    if has_bars
        && (2 * words.wordy <= words.all || survey.sure_rows().any(|row| row.text.trim_ascii_start().starts_with(b"|")))
    {
        return true;
    }
    let first_words =
        Vec::from_iter(survey.sure_rows().take(20).flat_map(|row| cut.words(row.text).into_iter().take(100)));
    let first_length = cut.length(first_words[0]);
    // Such as `##` and `..`, or `(a)`.
    let are_tiles = first_words.iter().all(|word| cut.length(word) == first_length)
        && (first_length <= 2 || survey.norm.width > Some(2));
    if 3 * words.drawn > words.all && !are_tiles {
        return true;
    }
    // In a large rectangle, separators that wander are cells, unless real words explain that.
    let is_large = length >= Some(LARGE_LENGTH) && survey.sure_rows().count() >= LARGE_ROWS;
    let is_filler = |word: &&[u8]| word.is_empty() || word.len() > 2 && word.iter().all(|&byte| byte == word[0]);
    let lines = || survey.lines.iter().filter(|line| !matches!(line.role, Role::Title | Role::Comment));
    let is_whole_sample = length >= Some(LARGE_LENGTH)
        && lines().count() >= LARGE_ROWS
        && lines().all(|line| Some(cut.length(line.text)) == length);
    if is_whole_sample && !lines().all(|line| line.is_row() && line.is_sure) {
        return true;
    }
    if !is_large {
        return false;
    }
    let is_padded = cut.is_blanks() && words.drawn == 0 && survey.sure_rows().any(has_padding);
    let is_in_line = if is_padded { stand_in_columns(survey) } else { separators_stay(survey) };
    !is_in_line
        && (words.drawn > 0
            || 4 * first_words.iter().filter(|word| is_filler(word)).count() > first_words.len()
            || !cut.is_blanks() && words.are_characters())
}

/// Whether the words of each column are equally long, so that the separators are the same characters of each row.
fn separators_stay(survey: &Survey<'_>) -> bool {
    let ends = |row: &Measured<'_>| {
        let words = survey.cut.words(row.text).into_iter().take(100);
        Vec::from_iter(words.map(|word| {
            let start = word.as_ptr().addr() - row.text.as_ptr().addr();
            [start, start + word.len()].map(|end| survey.cut.length(&row.text[..end]))
        }))
    };
    let mut rows = survey.sure_rows().take(100).map(ends);
    rows.next().is_none_or(|first| rows.all(|row| row == first))
}

/// Where a word starts and ends on a screen.
fn extent(row: &[u8], word: &[u8]) -> [usize; 2] {
    let start = word.as_ptr().addr() - row.as_ptr().addr();
    [start, start + word.len()].map(|end| if row.is_ascii() { end } else { row[..end].to_str_lossy().width() })
}

/// Whether the words of each column all start, or all end, at one place. A header need not.
fn stand_in_columns(survey: &Survey<'_>) -> bool {
    let has_header = |row: &&Measured<'_>| Some(row.width) != survey.norm.width;
    let extents = |row: &Measured<'_>| {
        Vec::from_iter(survey.cut.words(row.text).iter().take(100).map(|word| extent(row.text, word)))
    };
    // Each board of a collection has its own columns.
    survey.blocks().iter().take(10).all(|block| {
        let rows = Vec::from_iter(
            survey.rows_of(block).filter(|row| row.is_sure).skip_while(has_header).take(100).map(extents),
        );
        let Some(first) = rows.first() else { return true };
        let is_in_line = |col: usize, side: usize| {
            rows.iter().all(|row| row.get(col).is_none_or(|word| word[side] == first[col][side]))
        };
        (0..first.len()).all(|col| is_in_line(col, 0) || is_in_line(col, 1))
    })
}

/// Whether a row has more blanks than it takes to part its words.
fn has_padding(row: &Measured<'_>) -> bool {
    let text = trim_blanks_end(row.text);
    text.first().is_some_and(|&byte| is_blank(byte)) || text.contains_str("  ") || text.contains(&b'\t')
}

/// Whether words between blanks are padded so that their columns line up.
pub fn is_padded(survey: &Survey<'_>) -> bool {
    survey.sure_rows().any(has_padding) && stand_in_columns(survey)
}

/// Whether blanks part the words of the rows, and are no floor between walls.
fn stands_apart(survey: &Survey<'_>, text: &Text<'_>) -> bool {
    let (words, width) = (&survey.norm.words, survey.norm.width.unwrap_or(0));
    let rows = || survey.sure_rows();
    let has_wide_gap = rows().any(|row| row.text.trim_ascii().contains_str("  "));
    let is_rectangle = common_length(survey).is_some();
    if survey.has_row_of_spaces && rows().any(has_padding) {
        return false;
    }
    if words.are_mostly_numbers() {
        let may_be_drawing = is_rectangle && (rows().any(|row| row.text.contains_str("  ")) || words.are_characters());
        return !may_be_drawing || stand_in_columns(survey);
    }
    let first_words = Vec::from_iter(rows().take(20).flat_map(|row| survey.cut.words(row.text).into_iter().take(100)));
    let is_varied = has_word(first_words[0]) || first_words.iter().any(|word| *word != first_words[0]);
    if words.are_characters() {
        let narrow_gaps = |row: &Measured<'_>| {
            row.text
                .trim_ascii()
                .split_str(" ")
                .collect::<Vec<_>>()
                .windows(2)
                .filter(|pair| !pair[0].is_empty() && !pair[1].is_empty())
                .count()
        };
        let first = rows().take(2).last();
        let is_even = |row: &Measured<'_>| {
            let starts = Vec::from_iter(survey.cut.words(row.text).iter().map(|word| extent(row.text, word)[0]));
            starts.windows(3).all(|three| three[1] - three[0] == three[2] - three[1])
        };
        let has_one_gap = first.is_some_and(|row| 2 * narrow_gaps(row) >= width || is_even(row) && is_varied);
        let has_wide = rows().any(|row| row.text.to_str_lossy().width() > survey.cut.length(row.text));
        let is_in_line = stand_in_columns(survey) || !has_wide_gap && !rows().any(has_padding);
        return is_in_line && (has_wide || if width > 2 { has_one_gap } else { !has_wide_gap && is_varied });
    }
    let is_lone = rows().count() == 1 && text.extent != Extent::Full;
    let has_words = words.all > words.characters + words.drawn;
    !is_lone
        && is_varied
        && (stand_in_columns(survey) && (has_words || !has_wide_gap)
            || has_words && words.drawn == 0 && (!has_wide_gap || words.wordy == words.all && !is_rectangle))
}

/// Refuses words between blanks that have a column of bars, which may be cells or a frame.
fn refuse_bars(survey: &Survey<'_>) -> Result<()> {
    let Some(first) = survey.sure_rows().next().filter(|_| survey.norm.words.wordy > 0) else { return Ok(()) };
    let is_bar = |row: &Measured<'_>, col: usize| {
        survey.cut.words(row.text).get(col).is_some_and(|word| matches!(*word, b"|" | b"[" | b"]"))
    };
    let cols =
        survey.cut.words(first.text).into_iter().take(100).enumerate().filter(|(_, word)| matches!(*word, b"|" | b"["));
    for (col, bar) in cols {
        if survey.sure_rows().all(|row| is_bar(row, col)) {
            let remedy = "drop the frame with tr -d '|[]', or use -d ' ' if it is cells";
            return Err(Error::new(format!("each row has {} in one place, which may be a frame", quote(bar)), remedy)
                .at_line(first.number));
        }
    }
    Ok(())
}

/// Refuses an input in which most lines are separated words, although the separator does not fit.
fn refuse_uneven(survey: &Survey<'_>, characters: &Survey<'_>) -> Result<()> {
    let lines = survey
        .lines
        .iter()
        .filter(|line| matches!(line.role, Role::Row | Role::Note) && !line.states_size && !is_fence(line.text));
    let separated = lines.clone().filter(|line| line.reach > 1);
    let (mut words, mut has_empty_word) = (WordCounts::default(), false);
    for line in separated.clone().take(100) {
        let row = survey.cut.words(line.text);
        has_empty_word |= row[..line.reach].iter().any(|word| word.trim_ascii().is_empty());
        words.add(&row);
    }
    let is_rectangle = characters.rows().all(|row| Some(row.width) == characters.norm.width);
    let is_large = characters.rows().count() >= LARGE_ROWS && characters.norm.width >= Some(LARGE_LENGTH);
    let are_words = if survey.cut.is_blanks() {
        words.are_numbers() && !is_rectangle
    } else {
        let has_frame = || lines.clone().any(|line| line.text.trim_ascii_start().starts_with(b"|"));
        10 * words.drawn <= words.all
            && 2 * words.wordy > words.all
            && !(is_rectangle && (is_large || has_empty_word))
            && !has_frame()
    };
    let has_wall = lines.clone().any(|line| line.fields == 1 && !is_wordy(line.text));
    let Some(first) =
        separated.clone().next().filter(|_| are_words && !has_wall && 2 * separated.count() > lines.clone().count())
    else {
        return Ok(());
    };
    let delimiter = survey.cut.delimiter.as_ref();
    let (name, rest) =
        (quote(delimiter.map_or(b"", Delimiter::as_bytes)), "or --from text if each character is a cell");
    let error = match lines.clone().find(|line| line.is_row() && line.width != first.width) {
        Some(odd) => Error::new(
            format!("the lines have words between {name}, but not equally many"),
            format!("use {} if rows may be short, {rest}", as_rows(delimiter)),
        )
        .at_line(odd.number),
        None => Error::new(
            format!("it is not clear whether {name} separates the cells"),
            format!("use -d {name} if it does, {rest}"),
        )
        .at_line(first.number),
    };
    Err(error)
}

/// Whether a file that is called a table, but has no separator, is a drawing and no column.
fn is_picture(characters: &Survey<'_>) -> bool {
    let Some(width) =
        characters.norm.width.filter(|&width| width > 1 && characters.rows().all(|row| row.width == width))
    else {
        return false;
    };
    let marks = characters.rows().flat_map(|row| row.text.chars()).take(1000);
    let is_bits = width >= 5 && marks.clone().all(|mark| mark == '0' || mark == '1');
    let has_quotes = characters.rows().all(|row| row.text.starts_with(b"\""));
    is_bits || !has_quotes && 2 * marks.clone().filter(|mark| mark.is_alphanumeric()).count() < marks.count()
}

/// If lines with no separator are one column of words, what would separate them: numbers with points or signs, or
/// words in quotes.
fn column_delimiter(characters: &Survey<'_>) -> Option<Delimiter> {
    let rows = characters
        .lines
        .iter()
        .filter(|line| matches!(line.role, Role::Row | Role::Note) && !is_fence(line.text))
        .map(|row| row.text.trim_ascii());
    let is_quoted =
        |row: &[u8]| matches!(row, [b'"', inside @ .., b'"'] if !inside.contains(&b'"') && is_wordy(inside));
    if rows.clone().next().is_some() && rows.clone().all(is_quoted) {
        return Some(Delimiter::byte(b','));
    }
    let has_name = rows.clone().nth(2).is_some()
        && rows.clone().next().is_some_and(|first| is_wordy(first) && !is_number(first) && !first.contains(&b' '));
    let numbers = rows.skip(has_name.into());
    let first = numbers.clone().next().filter(|_| numbers.clone().all(|row| is_number(row) && !row.contains(&b',')))?;
    let has_mark = numbers.clone().any(|row| row.find_byteset(b".+-").is_some());
    let has_points_in_line =
        first.contains(&b'.') && numbers.clone().all(|row| row.find_byte(b'.') == first.find_byte(b'.'));
    (has_mark && (has_points_in_line || numbers.clone().any(|row| row.len() != first.len())))
        .then_some(Delimiter::Blanks)
}
