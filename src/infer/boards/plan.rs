//! Makes the `Plan`, which tells a parser which lines are rows, and where their cells end.

use std::ops::Range;

use crate::format::csv::Occupancy;
use crate::format::{Plan, Role, Rows};
use crate::infer::lines::Text;
use crate::infer::survey::{Survey, commonest};

/// The plan for a surveyed input. An ending that most rows of each board have goes into the survey's margins.
pub fn plan(survey: &mut Survey<'_>, text: &Text<'_>) -> Plan {
    let blocks = survey.blocks();
    let widths = Vec::from_iter(blocks.iter().map(|block| width_of(survey, block)));
    let boards = || blocks.iter().zip(widths.iter().copied());
    if !blocks.is_empty()
        && survey.margins.ending.is_empty()
        && boards().all(|(block, width)| has_spare_field(survey, block, width))
    {
        survey.margins.ending = survey.splitting().separator().unwrap_or(b" ").to_vec();
    }
    let is_even = text.rules.rows == Rows::Sure
        && !text.has_cut_line
        && survey.is_table()
        && survey.rows().nth(1).is_some()
        && boards().all(|(block, width)| survey.rows_of(block).skip(1).all(|row| row.fields >= width));
    let has_titles = blocks.len() > 1 && survey.lines[blocks[0].end..].iter().any(|line| line.role == Role::Note);
    let norm = survey.norm.clone();
    Plan {
        roles: roles(survey),
        later_role: Box::new(move |line| norm.role(line)),
        has_titles,
        widths: if text.has_cut_line { Vec::new() } else { widths },
        is_even,
    }
}

fn roles(survey: &Survey<'_>) -> Vec<Role> {
    let mut roles = Vec::with_capacity(survey.lines.len());
    for line in &survey.lines {
        // The further lines of a row whose field spans several.
        roles.resize(line.number - 1, Role::Row);
        roles.push(line.role);
    }
    roles
}

/// Whether most rows of a board have one field beyond its width.
fn has_spare_field(survey: &Survey<'_>, block: &Range<usize>, width: usize) -> bool {
    2 * survey.rows_of(block).filter(|row| row.fields == width + 1).count() > survey.rows_of(block).count()
}

/// The width of a board, without the blanks and the empty words that only some rows have, or that only end each row.
fn width_of(survey: &Survey<'_>, block: &Range<usize>) -> usize {
    let rows = || survey.rows_of(block);
    let reach = rows().map(|row| row.reach).max().unwrap_or(0);
    let widest = rows().map(|row| row.fields).max().unwrap_or(0);
    if reach == widest {
        return reach;
    }
    let usual = commonest(rows().map(|row| row.fields)).filter(|vote| 2 * vote.count > rows().count());
    let usual = usual.map(|vote| vote.width.max(reach));
    if !survey.is_table() {
        let has_no_cells_there = ends_in_one_space(survey, block, reach);
        usual.filter(|_| !has_no_cells_there).unwrap_or(if reach == 0 { widest } else { reach })
    } else if !survey.splitting().has_quotes {
        widest
    } else if occupancy(survey, block, usual.map_or(widest, |usual| usual.max(reach + 1))).drops_last_column() {
        reach
    } else {
        usual.unwrap_or(widest)
    }
}

/// Whether a board has a straight edge and then a space, as where a program prints one after each row. With one before
/// each row too, it is a margin of cells.
fn ends_in_one_space(survey: &Survey<'_>, block: &Range<usize>, reach: usize) -> bool {
    let rows = || survey.rows_of(block);
    reach > 1
        && rows().nth(1).is_some()
        && rows().all(|row| row.reach == reach && row.fields <= reach + 1)
        && !rows().all(|row| row.text.starts_with(b" "))
}

/// How full the first `width` columns of a table are.
fn occupancy(survey: &Survey<'_>, block: &Range<usize>, width: usize) -> Occupancy {
    let mut occupancy = Occupancy::default();
    for row in survey.rows_of(block) {
        let words = survey.splitting().words(row.text);
        occupancy.add((0..row.fields.min(width)).map(|col| col < row.reach && !words[col].is_empty()));
    }
    occupancy
}
