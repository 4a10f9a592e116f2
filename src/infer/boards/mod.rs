//! Step 4: whether the blocks of rows are one board or several, and where their rows end.

mod doubts;
mod plan;

use std::ops::Range;

pub use self::plan::plan;
use super::lines::Text;
use super::survey::{Measured, Survey};
use super::words::{has_word, is_number};
use crate::error::{Error, Result};
use crate::format::{Boards, ReadOptions, Role, Rows, gap_between_rows, note_under_strict};

/// Whether the input holds one board or several. Fails if that, or where a board starts or ends, is in doubt.
pub fn count(survey: &Survey<'_>, text: &Text<'_>, options: &ReadOptions) -> Result<Boards> {
    if let Some(note) = survey.notes().next().filter(|_| options.is_strict) {
        return Err(note_under_strict(note.text).at_line(note.number));
    }
    let blocks = survey.blocks();
    // A check of the shape reports the odd rows itself.
    let is_checked = text.rules.rows == Rows::Checked;
    if !is_checked && !survey.is_export {
        doubts::refuse_lost_rows(survey, text)?;
        for block in blocks.iter().filter(|_| !text.has_cut_line) {
            doubts::refuse_odd_rows(survey, block, options)?;
        }
    }
    match &blocks[..] {
        _ if options.boards == Boards::Many => Ok(Boards::Many),
        [] | [_] => Ok(Boards::One),
        _ if survey.is_export || are_boards(survey, &blocks) => Ok(Boards::Inferred),
        _ if is_checked => Ok(Boards::One),
        [first, second, ..] => Err(gap_error(survey, &survey.lines[first.end..second.start], text)),
    }
}

/// The error for the lines between two blocks, with a command that does remove them.
fn gap_error(survey: &Survey<'_>, gap: &[Measured<'_>], text: &Text<'_>) -> Error {
    let (first, last) = (gap[0].number, gap[gap.len() - 1].number);
    let removal = if gap.iter().all(|line| line.text.is_empty()) && !text.has(b'\r') {
        "grep .".to_owned()
    } else if gap.iter().all(|line| line.text.trim_ascii().is_empty()) {
        "grep '[^[:space:]]'".to_owned()
    } else if first == last {
        format!("sed {first}d")
    } else {
        format!("sed {first},{last}d")
    };
    gap_between_rows(survey.splitting().delimiter.as_ref(), &removal).at_line(first)
}

/// Whether blocks are boards of their own: each has a note, or all are rectangles that cannot be one board with gaps.
fn are_boards(survey: &Survey<'_>, blocks: &[Range<usize>]) -> bool {
    let is_lone_row = |block: &Range<usize>| !survey.is_cut_short(block) && survey.size_of(block).rows < 2;
    if blocks.iter().any(is_lone_row) {
        return false;
    }
    has_each_a_note(survey, blocks)
        || blocks.iter().all(|block| is_rectangle(survey, block)) && !may_be_one_board(survey, blocks)
}

fn has_each_a_note(survey: &Survey<'_>, blocks: &[Range<usize>]) -> bool {
    let has_note = |gap: Range<usize>| {
        survey.lines[gap].iter().any(|line| matches!(line.role, Role::Note | Role::Title | Role::Comment))
    };
    let (first, last) = (&blocks[0], &blocks[blocks.len() - 1]);
    let has_outer_note =
        has_note(0..first.start) || has_note(last.end..survey.lines.len()) || survey.is_cut_short(last);
    has_outer_note && blocks.windows(2).all(|pair| has_note(pair[0].end..pair[1].start))
}

fn is_rectangle(survey: &Survey<'_>, block: &Range<usize>) -> bool {
    let width = survey.size_of(block).cols;
    // Names above the columns may lack a corner.
    let is_short_header = |row: &Measured<'_>| survey.is_table() && row.is_sure && row.width + 1 == width;
    survey.rows_of(block).enumerate().all(|(index, row)| row.width == width || index == 0 && is_short_header(row))
}

/// Whether rectangles could be the parts of one board.
fn may_be_one_board(survey: &Survey<'_>, blocks: &[Range<usize>]) -> bool {
    let first = survey.size_of(&blocks[0]);
    if blocks.iter().any(|block| survey.size_of(block).cols != first.cols) {
        return false;
    }
    let height = |block: &Range<usize>| survey.size_of(block).rows;
    let is_as_high =
        |block: &Range<usize>| height(block) == first.rows || survey.is_cut_short(block) && height(block) < first.rows;
    // The bands of a sudoku add up to a square.
    let make_a_square = blocks.iter().map(height).sum::<usize>() == first.cols
        && !blocks.iter().any(|block| survey.is_cut_short(block));
    // An empty cell in a lone column is a blank line, and a table goes on below a gap without its header.
    let is_one_table =
        survey.is_table() && (first.cols == 1 || has_header(survey, &blocks[0]) && !has_header(survey, &blocks[1]));
    !blocks.iter().all(is_as_high) || make_a_square || is_one_table
}

/// Whether a block has a row of words above one with a number.
fn has_header(survey: &Survey<'_>, block: &Range<usize>) -> bool {
    let rows = Vec::from_iter(survey.rows_of(block).take(2).map(|row| survey.splitting().words(row.text)));
    let [names, values] = &rows[..] else { return true };
    let has_number = |row: &[&[u8]]| row.iter().any(|word| is_number(word));
    names.iter().any(|name| has_word(name)) && !has_number(names) && has_number(values)
}
