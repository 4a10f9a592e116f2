//! Refuses the lines that could be rows as well as notes.

use std::ops::Range;

use crate::board::Size;
use crate::error::{Error, Result, quote};
use crate::format::size_note::states_size;
use crate::format::{ReadOptions, Role, as_rows, long_row};
use crate::infer::lines::Text;
use crate::infer::survey::{Measured, Survey, Vote, commonest};
use crate::infer::words::{few_integers, has_word, is_comment, is_prose, is_varied, is_wordy};
use crate::text::Extent;

fn row_or_note(survey: &Survey<'_>, line: &Measured<'_>) -> Error {
    let is_above_all = survey.sure_rows().all(|row| row.number >= line.number);
    let first_skipped = survey.lines.iter().find(|line| !matches!(line.role, Role::Blank | Role::Comment));
    let as_note = match first_skipped {
        Some(first) if is_above_all => format!("--skip {}", line.number + 1 - first.number),
        _ => format!("sed {}d", line.number),
    };
    let remedy =
        format!("use {as_note} if it is a note, or {} if it is a row", as_rows(survey.splitting().delimiter.as_ref()));
    Error::new(format!("{} may be a row or a note", quote(line.text)), remedy).at_line(line.number)
}

/// Refuses the notes that could as well be rows.
pub fn refuse_lost_rows(survey: &Survey<'_>, text: &Text<'_>) -> Result<()> {
    let notes = Vec::from_iter(survey.notes().filter(|note| note.may_be_row()));
    if (notes.len() > most_notes(survey) && !text.has_cut_line || has_only_title_yet(survey, text))
        && let Some(line) = notes.first().copied().or(survey.rows().next())
    {
        return Err(row_or_note(survey, line));
    }
    // Lines of one cell each may be a board too, as the last tiles of a table are if they are one column wide.
    let columns = survey.blocks_of_cells().into_iter().filter(|block| block.len() > 1);
    if let Some(note) = columns.map(|block| &survey.lines[block.start]).find(|line| line.role == Role::Note) {
        let remedy = format!("use --split if they are a board, or sed '{},$d' if they are notes", note.number);
        return Err(Error::new("the lines from here on may be a board or notes", remedy).at_line(note.number));
    }
    match (0..survey.lines.len()).find(|&index| may_be_row_of_one_cell(survey, index)) {
        Some(index) => Err(row_or_note(survey, &survey.lines[index])),
        None => Ok(()),
    }
}

/// With more notes than this, the input is some text in which a line or two happen to look like rows.
fn most_notes(survey: &Survey<'_>) -> usize {
    if !survey.is_table() && survey.rows().all(|row| has_word(row.text)) {
        survey.rows().count()
    } else if survey.rows().count() <= 1 {
        2
    } else {
        usize::MAX
    }
}

/// Whether a pipe has paused after only a title, which is no reason to stop waiting for the board.
fn has_only_title_yet(survey: &Survey<'_>, text: &Text<'_>) -> bool {
    text.extent == Extent::Paused
        && !survey.is_table()
        && survey.rows().count() <= 2
        && survey.rows().all(|row| is_prose(row.text))
}

fn may_be_row_of_one_cell(survey: &Survey<'_>, index: usize) -> bool {
    let (line, norm) = (&survey.lines[index], &survey.norm);
    if line.role != Role::Note || !line.may_be_row() || line.fields != 1 || !norm.could_be_cell(line.text.trim_ascii())
    {
        return false;
    }
    // Below a matrix between blanks, a lone number is more likely the next input of a program.
    let is_below_row = survey.rows_beside(index).any(|row| row.number < line.number);
    let ends_table =
        is_below_row && survey.splitting().separator().is_some() && is_wordy(line.text) && !is_comment(line.text);
    let fewest_rows_beside = if norm.width == Some(2) { 1 } else { 2 };
    ends_table || norm.words.are_of_one_kind() && survey.rows_beside(index).count() >= fewest_rows_beside
}

/// Refuses a block whose first or last row could be a note, and a table with a row that is too wide.
pub fn refuse_odd_rows(survey: &Survey<'_>, block: &Range<usize>, options: &ReadOptions) -> Result<()> {
    let rows = Vec::from_iter(survey.rows_of(block));
    let Some(usual) = commonest(rows.iter().map(|row| row.width)).filter(|vote| vote.count > 1) else {
        return if !survey.is_table() && starts_with_name(&rows) { Err(row_or_note(survey, rows[0])) } else { Ok(()) };
    };
    if survey.is_table() {
        let is_first_row_named = options.expects_labels() || options.skip > 0;
        if !is_first_row_named && !survey.is_cut_short(block) && may_start_with_size(&rows, usual) {
            return Err(row_or_note(survey, rows[0]));
        }
        refuse_long_row(survey, &rows, usual)?;
    }
    // The odd rows at both ends, if all between them are equally wide.
    let is_odd = |row: &&&Measured<'_>| row.width != usual.width;
    let ends = Vec::from_iter(rows.iter().take_while(is_odd).chain(rows.iter().rev().take_while(is_odd)));
    if ends.len() + usual.count != rows.len() || ends.len() > usual.count {
        return Ok(());
    }
    let has_text = |row: &Measured<'_>| {
        if survey.is_table() { row.number == rows[0].number && has_word(row.text) } else { is_text(row, usual) }
    };
    // A row that is off by one cell is a slip of the finger.
    match ends.iter().find(|row| row.width.abs_diff(usual.width) > 1 && has_text(row)) {
        Some(row) => Err(row_or_note(survey, row)),
        None => Ok(()),
    }
}

/// Whether only the first row has a word, which starts with a capital. Nothing else stands out if no width is usual.
fn starts_with_name(rows: &[&Measured<'_>]) -> bool {
    let [first, others @ ..] = rows else { return false };
    let is_name = matches!(first.text, [b'A'..=b'Z', b'a'..=b'z', b'a'..=b'z', ..]) && has_word(first.text);
    is_name && !others.is_empty() && !others.iter().any(|row| has_word(row.text))
}

/// Whether the first row may state the size of the rest. Above two columns, a size is as wide as a row.
fn may_start_with_size(rows: &[&Measured<'_>], usual: Vote) -> bool {
    let rest = Size { rows: rows.len() - 1, cols: usual.width };
    rest.cols == 2 && rest.rows > 1 && few_integers(rows[0].text) == Some(2) && states_size(rows[0].text, rest)
}

/// Refuses a row that is wider than nearly all others, since it has a separator in a word, or is a title.
fn refuse_long_row(survey: &Survey<'_>, rows: &[&Measured<'_>], usual: Vote) -> Result<()> {
    let is_even = usual.count + 1 == rows.len() || 4 * usual.count > 3 * rows.len();
    match rows.iter().find(|row| is_even && row.reach > usual.width) {
        Some(row) if row.number == rows[0].number && is_prose(row.text) => Err(row_or_note(survey, row)),
        Some(row) => Err(long_row(row.reach, usual.width, survey.splitting().delimiter.as_ref()).at_line(row.number)),
        None => Ok(()),
    }
}

/// Whether a row of characters could be something that a person wrote beside the board.
fn is_text(row: &Measured<'_>, usual: Vote) -> bool {
    if row.text.starts_with(b" ") && !has_word(row.text) {
        false
    } else if row.width > 2 * usual.width {
        row.text.iter().any(u8::is_ascii_alphanumeric) && is_varied(row.text)
    } else {
        is_wordy(row.text) && (is_varied(row.text) || few_integers(row.text).is_some())
    }
}
