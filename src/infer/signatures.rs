//! Step 1: the formats that a signature shows, and some formats of other programs, which are refused.

use bstr::ByteSlice;

use super::encoding::refuse_binary;
use super::lines::{Line, Text};
use super::words::{is_fence, is_number, is_wordy};
use crate::board::CellKind;
use crate::error::{Error, Result};
use crate::format::{FORMATS, Format, ReadOptions, Role, Rows, Signature, movingai, pnm, screen};
use crate::text::{Extent, Sample};

/// A header is looked for below so many notes.
const MOST_TITLES: usize = 12;

/// A format that is neither text nor a table, and the number of lines above it that its parser is not to see.
pub struct Signed {
    pub format: &'static Format,
    pub lead: usize,
}

/// The format of an input, unless it is text or a table. Binary data is refused, unless it is a picture.
pub fn find(text: &Text<'_>, named: Option<&'static Format>, options: &ReadOptions) -> Result<Option<Signed>> {
    let signed = match named {
        Some(format) if format.has_separator() => None,
        Some(format) => Some(find_header(text, |other| other == format).unwrap_or_else(|| below_options(text, format))),
        None if text.declared.is_some() || options.delimiter.is_some() => None,
        None => recognise(text, options),
    };
    if signed.as_ref().is_none_or(|signed| signed.format != &pnm::PNM) {
        refuse_binary(text, options)?;
    }
    Ok(signed)
}

fn recognise(text: &Text<'_>, options: &ReadOptions) -> Option<Signed> {
    let is_allowed = |format: &'static Format| match text.rules.rows {
        Rows::Ragged => format == &movingai::MOVINGAI,
        _ => options.characters != CellKind::Bytes || format != &pnm::PNM && format != &screen::SCREEN,
    };
    let header = find_header(text, is_allowed);
    // A document may quote a header below its first lines.
    let anywhere = || {
        let without_notes = text.without_named_notes();
        let is_shown = |format: &Format| {
            // The formats of characters are known partly by their notes.
            let bytes = if format.marks_off_words() { &without_notes } else { text.sample().bytes };
            matches!(format.signature, Signature::Anywhere(shows) if shows(Sample { bytes, extent: text.extent }))
        };
        let mut formats = FORMATS.iter().copied().rev().filter(|&format| is_allowed(format));
        formats.find(|&format| is_shown(format)).map(|format| below_options(text, format))
    };
    match header {
        Some(signed) if signed.lead == 0 => Some(signed),
        header => anywhere().or(header),
    }
}

/// The first header at the start or below titles.
fn find_header(text: &Text<'_>, is_allowed: impl Fn(&'static Format) -> bool) -> Option<Signed> {
    let format_at = |offset| {
        let is_shown =
            |format: &Format| matches!(format.signature, Signature::AtStart(shows) if shows(text.sample_from(offset)));
        FORMATS.iter().copied().find(|&format| is_allowed(format) && is_shown(format))
    };
    let mut above: Option<Line<'_>> = None;
    for line in text.first_lines(false).filter(|line| line.role == Role::Row).take(MOST_TITLES) {
        if let Some(format) = format_at(line.offset) {
            return Some(if above.is_some() {
                Signed { format, lead: line.number - 1 }
            } else {
                below_options(text, format)
            });
        }
        let is_prompt = line.text.starts_with(b">>> ") || line.text.ends_with(b":") || line.text.ends_with(b" =");
        let is_title = is_prompt || is_wordy(line.text) && line.text.chars().any(char::is_lowercase);
        // Equally long lines are a board.
        if !is_fence(line.text) && (!is_title || above.is_some_and(|above| above.text.len() == line.text.len())) {
            return None;
        }
        above = Some(line);
    }
    // A list may be one line that fills the sample, below its title.
    let format = format_at(text.sample().bytes.len()).filter(|_| text.extent == Extent::Full)?;
    Some(Signed { format, lead: text.sample().bytes.find_iter("\n").count() })
}

/// A format below the lines that the options make notes. Most parsers pass over those lines themselves.
fn below_options(text: &Text<'_>, format: &'static Format) -> Signed {
    let above = text.first_lines(false).take_while(|line| line.role != Role::Row);
    let last_note = above.filter(|line| line.role != Role::Blank).last();
    let needs_help = format.marks_off_words();
    Signed { format, lead: last_note.filter(|_| needs_help).map_or(0, |line| line.number) }
}

/// The rows of an input that is one line with `\n` between them, as a program shows a string.
pub fn escaped_rows(text: &Text<'_>, options: &ReadOptions) -> Result<Option<Vec<u8>>> {
    let line = text.sample().bytes.trim_end_with(|mark| mark == '\n' || mark == '\r');
    if text.rules.rows == Rows::Ragged || line.contains(&b'\n') || !line.contains_str(r"\n") {
        return Ok(None);
    }
    let line = match line {
        [first @ (b'"' | b'\''), inside @ .., last] if first == last => inside,
        _ => line,
    };
    let rows = Vec::from_iter(line.strip_suffix(br"\n").unwrap_or(line).split_str(r"\n"));
    let whole_rows = &rows[..rows.len() - usize::from(text.has_cut_line)];
    let width = |row: &[u8]| options.characters.characters(row).count();
    if whole_rows.len() < 2 || rows[0].is_empty() || whole_rows.iter().any(|row| width(row) != width(rows[0])) {
        return Ok(None);
    }
    if text.extent != Extent::Whole {
        let remedy = r"make them line ends with sed 's/\\n/\n/g', or use --ragged if it is one row";
        return Err(Error::new(r"the line has \n between its rows, and is too long to be read so", remedy).at_line(1));
    }
    Ok(Some(bstr::concat(rows.iter().flat_map(|row| [row, &b"\n"[..]]))))
}

/// Refuses an input that starts like one of the formats that no tool reads as a board.
pub fn refuse_foreign(text: &Text<'_>) -> Result<()> {
    const FIRST_LINES: [[&str; 3]; 5] = [
        [
            "%%MatrixMarket matrix coordinate",
            "Matrix Market",
            "rr-render ROWSxCOLS --fill 0 --to csv --base 1 --comment % --skip 1",
        ],
        ["%%MatrixMarket", "Matrix Market", "-d ' ' --comment % --skip 1 for its values in one column"],
        ["#Life 1.06", "Life 1.06", "rr-render --xy --fit --mark O --comment '#'"],
        ["#Life 1.05", "Life 1.05", "--from life --comment '#' if it has one #P block"],
        ["type octile-corner", "a MovingAI map of the type octile-corner", "--skip 4"],
    ];
    const HALF_MATRIX: [&str; 3] = [
        "%%MatrixMarket",
        "half of a matrix in Matrix Market",
        "scipy.io.mmwrite with symmetry='general' to save all of it",
    ];
    const MATLAB: [&str; 3] = ["[", "a matrix from MATLAB", r"tr -d '[]' | tr ';,' '\n '"];
    let Some(line) = text.first_lines(false).find(|line| line.role == Role::Row) else { return Ok(()) };
    let start = line.text.trim_ascii();
    let known = FIRST_LINES.into_iter().find(|[first, ..]| start.starts_with_str(first));
    let lists_half = start.starts_with_str("%%MatrixMarket") && !start.to_ascii_lowercase().ends_with(b"general");
    let known = if lists_half { Some(HALF_MATRIX) } else { known };
    let Some([_, name, remedy]) = known.or(is_matlab(start).then_some(MATLAB)) else { return Ok(()) };
    let remedy = format!("use {remedy}, or --from text if it is characters");
    Err(Error::new(format!("this is {name}, which is not read as it stands"), remedy).at_line(line.number))
}

/// Whether a line opens a bracket, and has a row of numbers that a `;` or the line's end closes.
fn is_matlab(line: &[u8]) -> bool {
    let Some(inside) = line.strip_prefix(b"[") else { return false };
    let first_row = inside.split_str(";").next().unwrap_or_default();
    let words = Vec::from_iter(first_row.fields_with(|mark| mark == ' ' || mark == ','));
    words.len() > usize::from(first_row == inside) && words.into_iter().all(is_number)
}
