//! Works out how to read an input from its name, the options and its first bytes. Nothing here reads or writes.
//!
//! [`dialect`] takes up to five steps, of which 2 to 4 are only for text and tables. An option settles its own question:
//!
//! | Step | Asks | In |
//! | --- | --- | --- |
//! | 1 | Does a header or another signature show the format? | `signatures` |
//! | 2 | What separates the cells, if anything? | `separator` |
//! | 3 | Which lines are notes? | `survey`, by the `norm` that the sure rows set |
//! | 4 | Is it one board or several, and where do the rows end? | `boards` |
//! | 5 | Do the boards have labels, and are their cells numbers? | `cells`, by the rule in `labels` |
//!
//! Steps 2 and 3 need each other: a separator is judged by the rows that it leaves, so each candidate gets a survey.
//! Where two answers remain, the result is an error, but a tool that only shows its input takes every line as a row.
//! A plain board that is taken for something else is the worst outcome, so whatever could be a drawing is one.

mod boards;
mod cells;
mod encoding;
mod export;
mod labels;
mod lines;
mod norm;
mod separator;
mod signatures;
mod survey;
#[cfg(test)]
mod tests;
mod words;

use std::rc::Rc;

use bstr::ByteSlice;

use crate::board::{CellKind, Delimiter, Number};
use crate::error::{Error, Result};
use crate::format::csv::{CSV, TSV};
use crate::format::{Boards, Dialect, Forbidden, Format, LineRules, Needs, ReadOptions, Role, Rows, fen, spaced, text};
use crate::text::{Extent, Input, LineEnd, Sample};
use lines::Text;
use survey::Survey;

/// How to read `input`, which starts as `sample`. An error does not name the input.
pub fn dialect(input: &Input, options: &ReadOptions, needs: &Needs, sample: Sample<'_>) -> Result<Dialect> {
    let mut text = Text::new(sample, options, LineRules::new(options, needs));
    let named = named_format(input, options).filter(|&format| options.format.is_some() || suits(format, &text));
    if let Some(signed) = signatures::find(&text, named, options)? {
        let bytes =
            if signed.format.marks_off_words() { text.without_named_notes() } else { text.sample().bytes.into() };
        let has_several = (signed.format.shows_several)(Sample { bytes: &bytes, extent: sample.extent });
        let boards = match options.boards {
            _ if signed.format.is_collection => Boards::Many,
            Boards::One if has_several => Boards::Inferred,
            boards => boards,
        };
        let line_end = text.line_end.filter(|&end| end == LineEnd::CrCrLf || signed.lead > 0);
        let dialect = Dialect { boards, line_end, lead: signed.lead, ..Dialect::of(signed.format) };
        return cells::settle(dialect, &text, options, needs);
    }
    if named.is_none()
        && let Some(rows) = signatures::escaped_rows(&text, options)?
    {
        let dialect = dialect(input, options, needs, Sample { bytes: &rows, extent: Extent::Whole })?;
        return Ok(Dialect { unescaped: Some(rows.into()), ..dialect });
    }
    let infer = |text: &Text<'_>| cells::settle(dialect_of_lines(text, named, options, needs)?, text, options, needs);
    match infer(&text) {
        Err(_) if text.rules.rows == Rows::Viewed => {
            text.rules.rows = Rows::Ragged;
            infer(&text)
        }
        dialect => dialect,
    }
}

/// The format that the options or the extension choose, before the input is opened.
pub fn named_format(input: &Input, options: &ReadOptions) -> Option<&'static Format> {
    let by_extension = input.extension().and_then(Format::of_extension);
    options.format.or(by_extension.filter(|&format| format != &fen::FEN || options.delimiter.is_none()))
}

/// Whether a text suits the format of its extension. A file called `.fen` may also hold a drawn board.
fn suits(format: &'static Format, text: &Text<'_>) -> bool {
    format != &fen::FEN
        || text.lines(false).iter().find(|line| line.role == Role::Row).is_none_or(|line| line.text.contains(&b'/'))
}

/// Steps 2 to 4, for text and tables.
fn dialect_of_lines(
    text: &Text<'_>,
    named: Option<&'static Format>,
    options: &ReadOptions,
    needs: &Needs,
) -> Result<Dialect> {
    let forbidden = Forbidden {
        nul: options.characters != CellKind::Bytes,
        escapes: options.format.is_none() && options.characters != CellKind::Bytes && !text.is_free_form(),
    };
    encoding::check_lines(text, forbidden, options, named.unwrap_or(&text::TEXT))?;
    if options.format.is_none() && !text.is_free_form() {
        signatures::refuse_foreign(text)?;
    }
    let mut survey = separator::choose(text, named, options, needs)?;
    let format = format_of(&survey, text, named, options);
    let mut dialect = Dialect {
        has_quotes: format != &CSV && survey.splitting().has_quotes && survey.splitting().is_blanks(),
        delimiter: survey.splitting().delimiter.clone(),
        boards: options.boards,
        line_end: text.line_end,
        forbidden,
        ..Dialect::of(format)
    };
    if !text.is_free_form() {
        dialect.boards = boards::count(&survey, text, options)?;
        dialect.plan = Some(Rc::new(boards::plan(&mut survey, text)));
        dialect.margins = survey.margins;
    }
    Ok(dialect)
}

fn format_of(
    survey: &Survey<'_>,
    text: &Text<'_>,
    named: Option<&'static Format>,
    options: &ReadOptions,
) -> &'static Format {
    let is_given = options.delimiter.is_some();
    match (&survey.splitting().delimiter, named) {
        (_, Some(format)) if options.format.is_some() || is_given => format,
        (None, _) => &text::TEXT,
        (Some(Delimiter::Blanks), _) if !is_given && separator::is_padded(survey) => &spaced::SPACED,
        (Some(Delimiter::Blanks), _) => &text::TEXT,
        (Some(separator), _) if separator.as_bytes() == b"\t" && named != Some(&CSV) && text.declared.is_none() => &TSV,
        (Some(_), _) => &CSV,
    }
}

/// Fails unless the whole sample agrees with `first`, the dialect that was inferred from a part of it.
pub fn confirm(first: &Dialect, input: &Input, options: &ReadOptions, needs: &Needs, sample: Sample<'_>) -> Result<()> {
    let full = dialect(input, options, needs, sample)?;
    let is_spaced = |dialect: &Dialect| dialect.delimiter == Some(Delimiter::Blanks);
    let has_same_format =
        first.format == full.format || is_spaced(first) && is_spaced(&full) && !needs.destination.is_written();
    // Numbers match by value or by spelling, which is the same while each is spelt plainly.
    let numbers = || sample.bytes.fields_with(|mark| !"0123456789.eE+-".contains(mark));
    let has_same_numbers =
        first.numbers == full.numbers || numbers().all(|text| Number::parse(text).is_none() || Number::is_plain(text));
    let is_alike = has_same_format
        && has_same_numbers
        && (&first.delimiter, &first.margins, first.boards, first.lead)
            == (&full.delimiter, &full.margins, full.boards, full.lead)
        && (0..full.labelled.len()).all(|board| first.has_labels(board) == full.has_labels(board))
        && full.unescaped.is_none()
        && have_same_notes(first, &full, &Text::new(sample, options, LineRules::new(options, needs)));
    if is_alike {
        return Ok(());
    }
    let remedy = "save it to a file first, or say how to read it with --from, -d, --skip, --split or --ragged";
    Err(Error::new("the input paused, and what came after shows that its start was misread", remedy))
}

fn have_same_notes(first: &Dialect, full: &Dialect, text: &Text<'_>) -> bool {
    let (Some(early), Some(late)) = (&first.plan, &full.plan) else { return true };
    text.lines(true).iter().filter(|line| line.role == Role::Row).all(|line| {
        let early_role = early
            .roles
            .get(line.number - 1)
            .copied()
            .unwrap_or_else(|| (early.later_role)(first.margins.inside(line.text)));
        late.roles.get(line.number - 1).is_none_or(|&role| (role == Role::Row) == (early_role == Role::Row))
    })
}
