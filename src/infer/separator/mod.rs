//! Step 2: what separates the cells.
//!
//! Unless an option names one, each separator in the sample gets a survey, and the best that *fits* is taken. If none
//! does, cells are characters, or one column of numbers or quoted words, unless that is in *doubt* too. Before all that
//! comes the search for an *export*, whose notes may outnumber its rows.

mod columns;
mod doubts;
mod drawing;
mod fit;
mod margins;

use bstr::ByteSlice;

pub use self::columns::is_padded;
use self::drawing::{is_drawing, is_picture};
use self::fit::{fits, has_shape, separates};
use super::export::{self, Expectations};
use super::lines::{Line, Text};
use super::survey::{Measured, Shape, Survey};
use super::words::{Splitting, is_number, is_wordy};
use crate::board::Delimiter;
use crate::error::Result;
use crate::format::csv::{CSV, TSV};
use crate::format::{Boards, Format, Margins, Needs, ReadOptions, Rows, text::TEXT};
use crate::text::Extent;

/// The separators that are tried, the preferred one first.
const SEPARATORS: &[u8] = b"\t;,|";
/// The separators that `--from csv` allows.
const CSV_SEPARATORS: &[u8] = b"\t;,";

/// The survey under the separator that the options, the name or the sample show.
pub fn choose<'a>(
    text: &'a Text<'_>,
    named: Option<&'static Format>,
    options: &'a ReadOptions,
    needs: &Needs,
) -> Result<Survey<'a>> {
    let given = match (options.format, &options.delimiter) {
        (Some(format), _) if format.is_aligned() => Some(Delimiter::Blanks),
        (Some(format), None) if format == &TSV => Some(Delimiter::byte(b'\t')),
        (_, given) => given.clone().or(text.declared.map(Delimiter::byte)),
    };
    let is_literal = options.format == Some(&TEXT);
    let mut chooser = Chooser { text, options, lines: text.lines(false), indent: Vec::new() };
    if !text.is_free_form()
        && !is_literal
        && let Some(survey) = chooser.in_export(given.as_ref(), needs)
    {
        return Ok(survey);
    }
    if let Some(delimiter) = given {
        let survey = chooser.survey(delimiter.clone(), Shape::Even);
        return Ok(if has_shape(&survey) { survey } else { chooser.survey(delimiter, Shape::Ragged) });
    }
    if let Some(format) = named.filter(|_| !is_literal) {
        return chooser.in_named_table(format);
    }
    if is_literal || text.is_free_form() && !options.expects_labels() {
        return Ok(chooser.characters());
    }
    chooser.indent = margins::common_indent(&chooser.lines);
    let survey = chooser.in_any_text()?;
    if options.expects_labels() && !survey.is_table() { chooser.in_named_table(&CSV) } else { Ok(survey) }
}

struct Chooser<'a> {
    text: &'a Text<'a>,
    options: &'a ReadOptions,
    lines: Vec<Line<'a>>,
    indent: Vec<u8>,
}

impl<'a> Chooser<'a> {
    fn characters(&self) -> Survey<'a> {
        let splitting = Splitting { delimiter: None, has_quotes: false, characters: self.options.characters };
        let margins = Margins { indent: self.indent.clone(), ending: Vec::new() };
        Survey::new(&self.lines, self.text, splitting, margins, Shape::Even, self.options)
    }

    /// The lines, with those that a field in quotes spans as one. `None` if there can be no such field.
    fn joined_lines(&self, delimiter: &Delimiter) -> Option<Vec<Line<'a>>> {
        (*delimiter != Delimiter::Blanks && self.text.has(b'"')).then(|| self.text.lines(true))
    }

    fn survey(&self, delimiter: Delimiter, shape: Shape) -> Survey<'a> {
        let has_quotes = self.options.format != Some(&TEXT);
        let joined = if has_quotes { self.joined_lines(&delimiter) } else { None };
        let lines = joined.as_deref().unwrap_or(&self.lines);
        let may_have_ending = self.options.format.is_none() && delimiter.as_bytes() != b";";
        let ending = if may_have_ending { margins::common_ending(lines) } else { Vec::new() };
        let splitting = Splitting { delimiter: Some(delimiter), has_quotes, characters: self.options.characters };
        Survey::new(lines, self.text, splitting, Margins { indent: self.indent.clone(), ending }, shape, self.options)
    }

    /// The survey of an instrument's export, under the separator that is `given` or else the first that shows one.
    fn in_export(&self, given: Option<&Delimiter>, needs: &Needs) -> Option<Survey<'a>> {
        let expected = Expectations {
            has_any_corner: self.options.expects_labels() || needs.expects_plate,
            has_many_boards: self.options.boards == Boards::Many,
            is_open: self.text.extent != Extent::Whole,
        };
        let mut delimiters = Vec::from_iter(given.cloned());
        if given.is_none() {
            delimiters.extend(CSV_SEPARATORS.iter().copied().filter(|&byte| self.text.has(byte)).map(Delimiter::byte));
            delimiters.extend((self.options.format.is_none() && self.text.has(b' ')).then_some(Delimiter::Blanks));
        }
        delimiters.into_iter().find_map(|delimiter| {
            let joined = self.joined_lines(&delimiter);
            let splitting =
                Splitting { delimiter: Some(delimiter), has_quotes: true, characters: self.options.characters };
            let export = export::find(joined.as_deref().unwrap_or(&self.lines), &splitting, expected)?;
            Some(Survey::of_export(export, self.text, splitting, self.options))
        })
    }

    /// A survey for each of the `separators` that the sample has.
    fn candidates(&self, separators: &[u8]) -> Vec<Survey<'a>> {
        let bytes = self.text.sample().bytes;
        let delimiter = |separator| match separator {
            b'|' if 2 * bytes.find_iter("||").count() == bytes.find_iter("|").count() => Delimiter::Text(b"||".into()),
            _ => Delimiter::byte(separator),
        };
        let present = separators.iter().copied().filter(|&separator| self.text.has(separator));
        present.map(|separator| self.survey(delimiter(separator), Shape::Even)).collect()
    }

    fn between_blanks(&self) -> Option<Survey<'a>> {
        (self.text.has(b' ') || self.text.has(b'\t')).then(|| self.survey(Delimiter::Blanks, Shape::Even))
    }

    /// Of the surveys that fit, the first that has the most sure rows.
    fn best(&self, mut fitting: Vec<Survey<'a>>) -> Result<Option<Survey<'a>>> {
        let most = fitting.iter().map(|survey| survey.sure_rows().count()).max();
        fitting.retain(|survey| Some(survey.sure_rows().count()) == most);
        if let [first, second, ..] = &fitting[..]
            && self.text.rules.rows != Rows::Ragged
        {
            doubts::refuse_tie(first, second)?;
        }
        Ok(fitting.into_iter().next())
    }

    /// Chooses the survey for an input of which nothing is known.
    fn in_any_text(&self) -> Result<Survey<'a>> {
        doubts::refuse_strings(&self.lines)?;
        let candidates = self.candidates(SEPARATORS).into_iter();
        let (fitting, mut unfit): (Vec<_>, Vec<_>) = candidates.partition(|survey| fits(survey, self.text));
        if let Some(table) = self.best(fitting)? {
            return Ok(self.blanks_in_place_of(&table).unwrap_or(table));
        }
        if let Some(blanks) = self.between_blanks() {
            if fits(&blanks, self.text) {
                doubts::refuse_bars(&blanks)?;
                doubts::refuse_holes(&blanks)?;
                return Ok(blanks);
            }
            unfit.push(blanks);
        }
        let characters = self.characters();
        for survey in &unfit {
            doubts::refuse_uneven(survey, &characters)?;
        }
        Ok(match column_delimiter(&characters) {
            Some(delimiter) => self.survey(delimiter, Shape::Ragged),
            None => characters,
        })
    }

    /// Blanks rank last, but replace `table` if that is only coordinates above a matrix, or decimal commas: `1,5 2,5`.
    fn blanks_in_place_of(&self, table: &Survey<'_>) -> Option<Survey<'a>> {
        let is_mostly_notes = byte_count(table.notes()) > byte_count(table.rows());
        let may_be_decimal = table.splitting().separator() == Some(b",") && table.norm.alphabet.has(' ');
        if !is_mostly_notes && !may_be_decimal {
            return None;
        }
        let blanks = self.between_blanks().filter(|blanks| fits(blanks, self.text))?;
        let has_decimal_commas = blanks.norm.words.numbers == blanks.norm.words.all
            && !table.norm.words.are_numbers()
            && blanks.rows().count() >= table.rows().count();
        let is_larger = is_mostly_notes
            && byte_count(blanks.rows()) > 2 * byte_count(table.rows())
            && blanks.rows().filter(|row| table.splitting().width(row.text) == 1).count() > 1;
        (has_decimal_commas || is_larger).then_some(blanks)
    }

    /// Chooses the survey for an input that is known to be a table, by `--from` or by its extension.
    fn in_named_table(&self, format: &'static Format) -> Result<Survey<'a>> {
        let is_named_by_extension = self.options.format.is_none();
        let candidates = self.candidates(if is_named_by_extension { SEPARATORS } else { CSV_SEPARATORS });
        let is_plausible =
            |survey: &Survey<'_>| separates(survey) && !(survey.splitting().has_bars() && is_drawing(survey));
        let (even, uneven): (Vec<_>, Vec<_>) = candidates.into_iter().filter(is_plausible).partition(has_shape);
        if let Some(survey) = self.best(even)? {
            return Ok(survey);
        }
        let lines_with = |survey: &Survey<'_>, fields| survey.lines.iter().filter(|line| line.fields >= fields).count();
        let commonest = uneven.iter().rev().max_by_key(|survey| lines_with(survey, 2));
        let is_in_most_lines = commonest.is_some_and(|survey| 2 * lines_with(survey, 2) >= lines_with(survey, 1));
        if !is_in_most_lines
            && is_named_by_extension
            && let Some(survey) = self.despite_extension()
        {
            return Ok(survey);
        }
        // Ragged rows, or else one column. There a few lines with a separator may be another board, or are an error.
        let own = Delimiter::byte(if format == &TSV { b'\t' } else { b',' });
        let has_own = uneven.iter().any(|survey| survey.splitting().delimiter.as_ref() == Some(&own));
        let found =
            commonest.filter(|_| is_in_most_lines || has_own).and_then(|survey| survey.splitting().delimiter.clone());
        Ok(self.survey(found.unwrap_or(own), Shape::Ragged))
    }

    /// What a `.csv` with no separator may be other than one column: a matrix between blanks, or a drawing.
    fn despite_extension(&self) -> Option<Survey<'a>> {
        let has_cells = |survey: &Survey<'_>| {
            survey.norm.words.are_numbers() || survey.norm.words.are_characters() && survey.norm.width > Some(2)
        };
        let may_be_picture = !self.options.expects_labels() && self.text.rules.rows != Rows::Ragged;
        let matrix = self.between_blanks().filter(|survey| has_cells(survey) && fits(survey, self.text));
        matrix.or_else(|| Some(self.characters()).filter(|characters| may_be_picture && is_picture(characters)))
    }
}

fn byte_count<'a, 'text: 'a>(lines: impl Iterator<Item = &'a Measured<'text>>) -> usize {
    lines.map(|line| line.text.len()).sum()
}

/// If lines with no separator are one column of words, what would separate them.
fn column_delimiter(characters: &Survey<'_>) -> Option<Delimiter> {
    let lines = characters.lines.iter().filter(|line| line.may_be_row() || line.states_size);
    let words = Vec::from_iter(lines.map(|line| line.text.trim_ascii()));
    let is_quoted =
        |word: &&[u8]| matches!(word, [b'"', inside @ .., b'"'] if !inside.contains(&b'"') && is_wordy(inside));
    if !words.is_empty() && words.iter().all(is_quoted) {
        return Some(Delimiter::byte(b','));
    }
    let is_name = |word: &[u8]| is_wordy(word) && !is_number(word) && !word.contains(&b' ');
    let values = if words.len() > 2 && is_name(words[0]) { &words[1..] } else { &words[..] };
    are_no_rows_of_digits(values).then_some(Delimiter::Blanks)
}

/// Whether lines are numbers, and have points or signs that a board of characters would not have.
fn are_no_rows_of_digits(lines: &[&[u8]]) -> bool {
    let Some(first) = lines.first() else { return false };
    if !lines.iter().all(|line| is_number(line) && !line.contains(&b',')) {
        return false;
    }
    let has_mark = lines.iter().any(|line| line.find_byteset(b".+-").is_some());
    let has_points_in_line =
        first.contains(&b'.') && lines.iter().all(|line| line.find_byte(b'.') == first.find_byte(b'.'));
    has_mark && (has_points_in_line || lines.iter().any(|line| line.len() != first.len()))
}
