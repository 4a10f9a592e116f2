//! Step 4: whether the blocks of rows are one board or several, and where their rows end.

use std::ops::Range;

use super::lines::Text;
use super::survey::{Measured, Survey, commonest};
use super::words::{few_integers, has_word, is_fence, is_number, is_prose, is_varied, is_wordy};
use crate::board::Size;
use crate::error::{Error, Result, quote};
use crate::format::csv::Occupancy;
use crate::format::size_note::states_size;
use crate::format::{Boards, Plan, Role, Rows, Settings, as_rows, gap_between_rows, note_under_strict, wide_row};
use crate::text::Extent;

/// How many boards the input holds, unless that, or where one starts or ends, is in doubt.
pub fn count(survey: &Survey<'_>, text: &Text<'_>, settings: &Settings) -> Result<Boards> {
    if let Some(note) = survey.notes().next().filter(|_| settings.is_strict) {
        return Err(note_under_strict(note.text).at_line(note.number));
    }
    let blocks = survey.blocks();
    let is_checked = settings.rows == Rows::Checked;
    if !is_checked {
        refuse_lost_rows(survey, text)?;
        blocks.iter().filter(|_| !text.has_cut_line).try_for_each(|block| check_block(survey, block, settings))?;
    }
    match &blocks[..] {
        _ if settings.boards == Boards::Many => Ok(Boards::Many),
        [] | [_] => Ok(Boards::One),
        _ if are_boards(survey, &blocks) => Ok(Boards::Inferred),
        _ if is_checked => Ok(Boards::One),
        [first, ..] => Err(gap_between_rows(survey.cut.delimiter.as_ref()).at_line(survey.lines[first.end].number)),
    }
}

fn row_or_note(survey: &Survey<'_>, line: &Measured<'_>) -> Error {
    let is_above_all = survey.sure_rows().all(|row| row.number >= line.number);
    let first = survey
        .lines
        .iter()
        .find(|line| !matches!(line.role, Role::Blank | Role::Comment))
        .map_or(1, |line| line.number);
    let as_note =
        if is_above_all { format!("--skip {}", line.number + 1 - first) } else { format!("sed {}d", line.number) };
    let remedy = format!("use {as_note} if it is a note, or {} if it is a row", as_rows(survey.cut.delimiter.as_ref()));
    Error::new(format!("{} may be a row or a note", quote(line.text)), remedy).at_line(line.number)
}

/// Refuses the notes that could as well be rows.
fn refuse_lost_rows(survey: &Survey<'_>, text: &Text<'_>) -> Result<()> {
    let notes = survey.notes().filter(|note| !is_fence(note.text) && !note.states_size);
    // A title that a pipe gives first is no reason to stop waiting for its board.
    let has_only_title = text.extent == Extent::Paused
        && survey.rows().nth(2).is_none()
        && survey.cut.delimiter.is_none()
        && survey.rows().all(|row| is_prose(row.text));
    // In prose, a line or two may happen to have no space.
    let are_rows_words = survey.cut.delimiter.is_none() && survey.rows().all(|row| has_word(row.text));
    let most_notes = if are_rows_words {
        survey.rows().count()
    } else if survey.rows().nth(1).is_none() {
        2
    } else {
        usize::MAX
    };
    let is_mostly_notes = notes.clone().count() > most_notes && !text.has_cut_line;
    if let Some(line) = notes.clone().chain(survey.rows()).next().filter(|_| has_only_title || is_mostly_notes) {
        return Err(row_or_note(survey, line));
    }
    // As the last tiles of a table are, if they are one column wide.
    let mut columns =
        survey.blocks_of_cells().into_iter().filter(|block| block.len() > 1).map(|block| &survey.lines[block.start]);
    if let Some(note) = columns.find(|line| line.role == Role::Note) {
        let remedy = format!("use --split if they are a board, or sed '{},$d' if they are notes", note.number);
        return Err(Error::new("the lines from here on may be a board or notes", remedy).at_line(note.number));
    }
    for (index, note) in
        survey.lines.iter().enumerate().filter(|(_, line)| line.role == Role::Note && !line.states_size)
    {
        let is_cell = note.fields == 1
            && survey.norm.words.are_of_one_kind()
            && survey.norm.could_be_cell(note.text.trim_ascii());
        let rows_beside = [index.wrapping_sub(1), index + 1]
            .iter()
            .filter(|&&index| survey.lines.get(index).is_some_and(Measured::is_row))
            .count();
        if is_cell && (rows_beside == 2 || rows_beside == 1 && survey.norm.width == Some(2)) {
            return Err(row_or_note(survey, note));
        }
    }
    Ok(())
}

/// Refuses a block whose first or last row could be a note, and a table with a row that is too wide.
fn check_block(survey: &Survey<'_>, block: &Range<usize>, settings: &Settings) -> Result<()> {
    let rows = Vec::from_iter(survey.rows_of(block));
    let Some((width, count)) = commonest(rows.iter().map(|row| row.width)).filter(|&(_, count)| count > 1) else {
        // With no usual width, only a word that starts with a capital stands out.
        let is_title =
            |row: &Measured<'_>| matches!(row.text, [b'A'..=b'Z', b'a'..=b'z', b'a'..=b'z', ..]) && has_word(row.text);
        let has_title = survey.cut.delimiter.is_none()
            && rows.len() > 1
            && is_title(rows[0])
            && !rows[1..].iter().any(|row| has_word(row.text));
        return if has_title { Err(row_or_note(survey, rows[0])) } else { Ok(()) };
    };
    let is_table = survey.cut.delimiter.is_some();
    let first = rows[0];
    let rest = Size { rows: rows.len() - 1, cols: width };
    let may_be_size = is_table && width == 2 && rest.rows > 1 && !settings.has_labels && settings.skip == 0;
    if may_be_size && few_integers(first.text) == Some(2) && states_size(first.text, rest) && !survey.is_cut(block) {
        return Err(row_or_note(survey, first));
    }
    let wide_rows = rows.iter().filter(|row| row.reach > width);
    if let Some(row) =
        wide_rows.clone().next().filter(|_| is_table && (count + 1 == rows.len() || 4 * count > 3 * rows.len()))
    {
        let is_title = row.number == first.number && is_prose(row.text);
        return Err(if is_title {
            row_or_note(survey, row)
        } else {
            wide_row(row.reach, width, survey.cut.delimiter.as_ref()).at_line(row.number)
        });
    }
    // The odd rows at both ends, if all between them are equally wide.
    let is_odd = |row: &&&Measured<'_>| row.width != width;
    let ends = Vec::from_iter(rows.iter().take_while(is_odd).chain(rows.iter().rev().take_while(is_odd)));
    let could_be_note = |row: &Measured<'_>| {
        let is_words = match is_table {
            true => has_word(row.text) && row.number == first.number,
            false if row.width > 2 * width => row.text.iter().any(u8::is_ascii_alphanumeric) && is_varied(row.text),
            false => is_wordy(row.text) && (is_varied(row.text) || few_integers(row.text).is_some()),
        };
        row.width.abs_diff(width) > 1 && is_words
    };
    match ends.iter().find(|row| could_be_note(row)) {
        Some(row) if ends.len() + count == rows.len() && ends.len() <= count => Err(row_or_note(survey, row)),
        _ => Ok(()),
    }
}

/// Blocks are boards of their own if each has a note, or all are rectangles that cannot be one board with gaps.
fn are_boards(survey: &Survey<'_>, blocks: &[Range<usize>]) -> bool {
    let height = |block: &Range<usize>| survey.rows_of(block).count();
    let whole_blocks = Vec::from_iter(blocks.iter().filter(|block| !survey.is_cut(block)));
    let has_note = |gap: Range<usize>| {
        survey.lines[gap].iter().any(|line| matches!(line.role, Role::Note | Role::Title | Role::Comment))
    };
    let have_notes_between = blocks.windows(2).all(|pair| has_note(pair[0].end..pair[1].start));
    let has_outer_note = has_note(0..blocks[0].start)
        || has_note(blocks[blocks.len() - 1].end..survey.lines.len())
        || whole_blocks.len() < blocks.len();
    if whole_blocks.iter().any(|block| height(block) < 2) {
        return false;
    }
    if have_notes_between && has_outer_note {
        return true;
    }
    let width = |block: &Range<usize>| survey.rows_of(block).map(|row| row.width).max().unwrap_or(0);
    // Names above the columns may lack a corner.
    let is_rectangle = |block: &Range<usize>| {
        let mut rows = survey.rows_of(block).enumerate();
        let width = width(block);
        rows.all(|(index, row)| {
            row.width == width || index == 0 && row.is_sure && survey.cut.delimiter.is_some() && row.width + 1 == width
        })
    };
    if !blocks.iter().all(is_rectangle) {
        return false;
    }
    let (first_width, first_height) = (width(&blocks[0]), height(&blocks[0]));
    if blocks.iter().any(|block| width(block) != first_width) {
        return true;
    }
    let is_equally_high =
        |block: &Range<usize>| height(block) == first_height || survey.is_cut(block) && height(block) < first_height;
    let make_a_square = blocks.iter().map(height).sum::<usize>() == first_width && whole_blocks.len() == blocks.len();
    // An empty cell in a lone column is a blank line, and a table goes on below one without its header.
    let is_one_table = survey.cut.delimiter.is_some()
        && (first_width == 1 || has_header(survey, &blocks[0]) && !has_header(survey, &blocks[1]));
    blocks.iter().all(is_equally_high) && !make_a_square && !is_one_table
}

/// Whether a block has a row of words above one with a number.
fn has_header(survey: &Survey<'_>, block: &Range<usize>) -> bool {
    let rows = Vec::from_iter(survey.rows_of(block).take(2).map(|row| survey.cut.words(row.text)));
    let [names, values] = &rows[..] else { return true };
    let has_number = |row: &[&[u8]]| row.iter().any(|word| is_number(word));
    names.iter().any(|name| has_word(name)) && !has_number(names) && has_number(values)
}

/// What the reader needs to tell the rows. An ending that they all have goes into the survey's margins.
pub fn plan(survey: &mut Survey<'_>, text: &Text<'_>) -> Plan {
    let blocks = survey.blocks();
    let widths = Vec::from_iter(blocks.iter().map(|block| width_of(survey, block)));
    let has_ending = |(block, &width): (&Range<usize>, &usize)| {
        2 * survey.rows_of(block).filter(|row| row.fields == width + 1).count() > survey.rows_of(block).count()
    };
    if !blocks.is_empty() && blocks.iter().zip(&widths).all(has_ending) && survey.margins.ending.is_empty() {
        survey.margins.ending = survey.cut.separator().unwrap_or(b" ").to_vec();
    }
    let mut roles = Vec::with_capacity(survey.lines.len());
    for line in &survey.lines {
        // The further lines of a row whose field spans several.
        roles.resize(line.number - 1, Role::Row);
        roles.push(line.role);
    }
    let is_rectangle =
        |(block, &width): (&Range<usize>, &usize)| survey.rows_of(block).skip(1).all(|row| row.fields >= width);
    let is_even = survey.cut.delimiter.is_some()
        && survey.rows().nth(1).is_some()
        && blocks.iter().zip(&widths).all(is_rectangle);
    let has_titles = blocks.len() > 1 && survey.lines[blocks[0].end..].iter().any(|line| line.role == Role::Note);
    let norm = survey.norm.clone();
    Plan {
        roles,
        later_role: Box::new(move |line| norm.role(line)),
        has_titles,
        widths: if text.has_cut_line { Vec::new() } else { widths },
        is_even: is_even && !text.has_cut_line,
    }
}

/// The width of a board, without the blanks and the empty words that only some rows have, or that only end each row.
fn width_of(survey: &Survey<'_>, block: &Range<usize>) -> usize {
    let rows = survey.rows_of(block);
    let (reach, widest) =
        rows.clone().fold((0, 0), |(reach, widest), row| (row.reach.max(reach), row.fields.max(widest)));
    if reach == widest {
        return reach;
    }
    let usual = commonest(rows.clone().map(|row| row.fields)).filter(|&(_, count)| 2 * count > rows.clone().count());
    if survey.cut.delimiter.is_none() {
        // As where a program prints a space after each row.
        let has_straight_edge = rows.clone().all(|row| row.reach == reach && row.fields <= reach + 1);
        let is_ending = has_straight_edge
            && reach > 1
            && rows.clone().nth(1).is_some()
            && !rows.clone().all(|row| row.text.starts_with(b" "));
        return usual
            .filter(|_| !is_ending)
            .map_or(if reach == 0 { widest } else { reach }, |(usual, _)| usual.max(reach));
    }
    if !survey.cut.has_quotes {
        return widest;
    }
    let mut occupancy = Occupancy::default();
    for row in rows {
        let words = survey.cut.words(row.text);
        let is_filled = |col: usize| col < row.reach && !words[col].is_empty();
        occupancy.add((0..row.fields.min(usual.map_or(widest, |(usual, _)| usual.max(reach + 1)))).map(is_filled));
    }
    if occupancy.drops_last_column() { reach } else { usual.map_or(widest, |(usual, _)| usual.max(reach)) }
}
