//! Whether a text is boxed tables, and no maze or diagram. A false table is worse than a missed one.

use bstr::ByteSlice;

use super::marks::{BOX_DRAWING_LEAD, Bar, LineKind, Rule, goes_on, indent, is_box_drawing};
use super::shape::{Group, Shape, cell_text, lines_of, spaced_characters};
use crate::board::CellKind;
use crate::text::{Extent, Sample};

/// Whether a text has a table, and all else in it is plainly notes.
pub fn recognises(sample: Sample<'_>) -> bool {
    let has_bar = memchr::memchr2(b'|', BOX_DRAWING_LEAD, sample.bytes).is_some();
    has_bar && count_tables(sample).is_some_and(|count| count > 0)
}

/// Whether a text has more than one table.
pub fn shows_several(sample: Sample<'_>) -> bool {
    let kinds = Vec::from_iter(sample.bytes.lines().map(LineKind::of));
    let runs = kinds.chunk_by(|&last, &next| last != LineKind::Other && goes_on(last, next));
    runs.filter(|run| run.contains(&LineKind::Row)).nth(1).is_some()
}

/// The number of tables, unless some line is neither part of one nor a note.
fn count_tables(Sample { bytes, extent }: Sample<'_>) -> Option<usize> {
    let (mut lines, mut count) = (bytes.lines().peekable(), 0);
    while let Some(first) = lines.next() {
        let (mut table, mut last) = (vec![first], LineKind::of(first));
        while last != LineKind::Other
            && let Some(line) = lines.next_if(|line| goes_on(last, LineKind::of(line)))
        {
            table.push(line);
            last = LineKind::of(line);
        }
        let is_cut_short = extent != Extent::Whole && lines.peek().is_none();
        match (last, table.len()) {
            (LineKind::Other, _) if is_note(first) => {}
            (LineKind::Rule, 1) if is_cut_short || is_underline(first, lines.peek().copied()) => {}
            _ if is_table(&table) => count += 1,
            _ if is_cut_short && count > 0 => {}
            _ => return None,
        }
    }
    Some(count)
}

/// Whether a line is blank, a fence of Markdown, or mostly letters and digits with nothing drawn.
fn is_note(line: &[u8]) -> bool {
    // The letters of the columns would not move with them.
    if spaced_characters(line) > Some(2) {
        return false;
    }
    let marks = || line.chars().filter(|mark| !mark.is_whitespace());
    let is_wordy = 3 * marks().filter(|mark| mark.is_alphanumeric()).count() >= marks().count();
    line.trim_ascii_start().starts_with(b"```") || is_wordy && !marks().any(is_box_drawing) && !line.contains_str("--+")
}

/// Whether a rule that touches no row only sets notes apart. Above an indented line, it may head a table of one column.
pub fn is_underline(line: &[u8], below: Option<&[u8]>) -> bool {
    let rule = Rule::of(line);
    let is_indented_text =
        |line: &[u8]| line.starts_with(b" ") && LineKind::of(line) == LineKind::Other && !line.trim_ascii().is_empty();
    !rule.joints.is_empty() || rule.left.is_none() && !below.is_some_and(is_indented_text)
}

/// Whether a run of rows and rules is a table, and no drawing.
fn is_table(lines: &[&[u8]]) -> bool {
    let (rows, rules) = (lines_of(LineKind::Row, lines), lines_of(LineKind::Rule, lines));
    if rules.is_empty() || is_markdown(lines, &rules) {
        return false;
    }
    let Some(shape) = Shape::of(lines) else { return false };
    if shape.inner.is_empty() || shape.has_left && !shape.has_right {
        return false;
    }
    let Some(bars) = rows.iter().map(|row| shape.bars(row)).collect::<Option<Vec<_>>>() else { return false };

    // Programs differ on how wide other characters are, so only plain rows must line up.
    let plain_bars = rows.iter().zip(&bars).filter(|(row, _)| is_plain(row)).map(|(_, bars)| bars);
    let mut bar_columns = plain_bars.map(|bars| Vec::from_iter(bars.iter().map(|bar| bar.column)));
    let usual = bar_columns.next();
    let rows_line_up = bar_columns.all(|columns| Some(&columns) == usual.as_ref());

    let has_no_bar_in_cell = |row: &&[u8]| shape.ink.bars(row).len() == shape.bar_count();
    let is_left_of_rows = |rule: &&[u8]| rows.iter().all(|row| indent(rule) <= indent(row));
    rows_line_up
        && has_free_bar(&rows, &bars, &shape)
        && rules.iter().all(|rule| is_whole(&Rule::of(rule), &shape, usual.as_deref()))
        && rows.iter().any(has_no_bar_in_cell)
        && (shape.has_left || rules.iter().all(is_left_of_rows))
        && has_words(&rows, &shape)
        && !has_tall_cells(lines, &shape)
}

/// Whether the only rule is the second line, and is drawn as Markdown draws the line below a header.
fn is_markdown(lines: &[&[u8]], rules: &[&[u8]]) -> bool {
    let [rule] = rules else { return false };
    lines.get(1) == Some(rule) && rule.contains(&b'|') && rule.iter().all(|byte| b" |-".contains(byte))
}

/// Whether a row has only ASCII and box drawing.
fn is_plain(row: &[u8]) -> bool {
    row.chars().all(|mark| mark.is_ascii() || is_box_drawing(mark))
}

/// Whether some inner bar has a space on each side in all rows. `bars` has the bars of each row.
fn has_free_bar(rows: &[&[u8]], bars: &[Vec<Bar>], shape: &Shape) -> bool {
    let stands_free = |row: &[u8], Bar { span, .. }: &Bar| {
        row[..span.start].ends_with(b" ") && row.get(span.end).is_none_or(|&byte| byte == b' ')
    };
    let first_inner = usize::from(shape.has_left);
    (first_inner..first_inner + shape.inner.len())
        .any(|at| rows.iter().zip(bars).all(|(row, bars)| stands_free(row, &bars[at])))
}

/// Whether each band between two rules has several lines, and an empty one, as where a square is drawn large.
fn has_tall_cells(lines: &[&[u8]], shape: &Shape) -> bool {
    let bands =
        Vec::from_iter(lines.split(|line| LineKind::of(line) == LineKind::Rule).filter(|band| !band.is_empty()));
    let is_tall = |band: &&[&[u8]]| band.len() > 1 && band.iter().any(|row| is_empty(row, shape));
    shape.group == Group::OneCell && bands.len() > 1 && bands.iter().all(is_tall) && !has_margin(&bands, shape)
}

/// Whether the bands are a header and a body, with an empty row at the top and the bottom but none beside their rule.
fn has_margin(bands: &[&[&[u8]]], shape: &Shape) -> bool {
    let [[top, .., above_rule], [below_rule, .., bottom]] = bands else { return false };
    is_empty(top, shape) && is_empty(bottom, shape) && !is_empty(above_rule, shape) && !is_empty(below_rule, shape)
}

/// Whether all cells of a row are empty.
fn is_empty(row: &[u8], shape: &Shape) -> bool {
    shape.cells(row).into_iter().flatten().all(|span| cell_text(row, span).is_empty())
}

/// Whether a rule reaches across a table, and meets all inner bars or none. `bars` has their columns, if they line up.
fn is_whole(rule: &Rule, shape: &Shape, bars: Option<&[usize]>) -> bool {
    let joints = Vec::from_iter(rule.joints.iter().map(|joint| joint.column));
    let inner = bars.map_or(&shape.inner[..], |bars| &bars[shape.has_left.into()..][..shape.inner.len()]);
    let ends_at_bars = |bars: &[usize]| {
        (rule.left.is_none() || !shape.has_left || rule.columns.start == bars[0])
            && (rule.right.is_none() || !shape.has_right || rule.columns.end - 1 == bars[bars.len() - 1])
    };
    // The corner of a box beside the table is no end of it.
    let has_stray_corner = !shape.has_left && rule.left.is_some() || !shape.has_right && rule.right.is_some();
    (joints.is_empty() || joints == inner)
        && rule.columns.start < inner[0]
        && rule.columns.end > inner[inner.len() - 1] + 1
        && bars.is_none_or(ends_at_bars)
        && !has_stray_corner
}

/// Whether the cells are words or single characters, and not the floors of rooms or the pieces of a diagram.
fn has_words(rows: &[&[u8]], shape: &Shape) -> bool {
    let (mut filled, mut drawn) = (0, 0);
    for row in rows {
        let Some(cells) = shape.cells(row) else { return false };
        for text in cells.into_iter().map(|span| cell_text(row, span)).filter(|text| !text.is_empty()) {
            if text.chars().filter(|&mark| is_box_drawing(mark)).nth(1).is_some() {
                return false;
            }
            filled += 1;
            drawn += usize::from(!text.chars().any(char::is_alphanumeric) && !CellKind::Characters.is_character(text));
        }
    }
    2 * drawn <= filled && (filled > 0 || rows.len() > 1)
}
