//! How a new table is drawn after the one that was read: its columns, and where its rules go.

use std::cell::RefCell;

use bstr::ByteVec;

use super::frame::{Frame, FrameLines};
use super::marks::{Ink, Rule, indent};
use super::shape::{Group, Shape};
use crate::format::common::columns::Side;
use crate::format::screen_width;

/// So many rows show how a column is aligned.
const ENOUGH_ROWS: usize = 100;

/// A frame as MySQL draws it, for a table that has none of its own.
pub fn ascii_frame() -> Frame {
    let mut lines = FrameLines::default();
    for _ in 0..2 {
        lines.push_rule(b"+---+---+");
        lines.rows.push(b"| a | b |");
    }
    lines.push_rule(b"+---+---+");
    let (ink, group) = (Ink::Ascii, Group::OneCell);
    let shape = Shape { ink, has_left: true, has_right: true, inner: vec![4], has_joints: true, group };
    Frame { shape, lines: RefCell::new(lines) }
}

/// The spaces that keep the cells of a column from the bars, or from the start of the line.
#[derive(Clone, Copy)]
pub struct Gutters {
    pub before: usize,
    pub after: usize,
}

/// What the lines of a table show about one of its columns.
#[derive(Clone, Copy, Default)]
pub struct OldColumn {
    /// The width between its gutters.
    pub width: usize,
    pub header_side: Option<Side>,
    pub side: Option<Side>,
}

/// The measures of a table that was read.
pub struct Style {
    /// The gutter at each outer edge. Without a frame, the left one has the indent too.
    edges: Gutters,
    pub columns: Vec<OldColumn>,
}

impl Style {
    /// Measures the first rows of a table.
    pub fn of(shape: &Shape, lines: &FrameLines) -> Self {
        let rows = (0..lines.rows.len().min(ENOUGH_ROWS)).map(|index| lines.rows.get(index));
        let texts_of = |row| Vec::from_iter(shape.texts(row).into_iter().flatten().map(|span| &row[span]));
        let rows: Vec<Vec<&[u8]>> = rows.map(texts_of).collect();
        let first_texts = rows.iter().filter_map(|row| row.first()).filter(|text| !text.trim_ascii().is_empty());
        let least = first_texts.map(|text| indent(text)).min().unwrap_or(1);
        let rule = (lines.rules.len() > 0).then(|| Rule::of(lines.rules.get(0)));
        let rule_indent = rule.as_ref().filter(|_| !shape.has_left).map_or(0, |rule| rule.columns.start);
        let before = least.min(rule_indent + 1);
        let mut style =
            Self { edges: Gutters { before, after: before.saturating_sub(rule_indent) }, columns: Vec::new() };

        let count = shape.inner.len() + 1;
        for col in 0..count {
            let texts = || rows.iter().filter_map(|row| row.get(col).copied());
            let Gutters { before, after } = style.gutters(col, count);
            let outer_width = match (col.checked_sub(1).map(|left| shape.inner[left]), shape.inner.get(col), &rule) {
                (Some(left), Some(right), _) => right - left - 1,
                // A last column with no bar after it may have no padding, so its rule shows its width.
                (Some(left), None, Some(rule)) if !shape.has_right => rule.columns.end.saturating_sub(left + 1),
                _ => texts().map(screen_width).min().unwrap_or(0),
            };
            let width = outer_width.saturating_sub(before + after);
            let side_of = |text: &[u8]| {
                let (start, len) = (indent(text).saturating_sub(before), screen_width(text.trim_ascii()));
                match (start, width.saturating_sub(start + len)) {
                    _ if len == 0 => None,
                    (0, 0) => None,
                    (0, _) => Some(Side::Left),
                    (_, 0) => Some(Side::Right),
                    _ => Some(Side::Centre),
                }
            };
            // A centred cell with one space to spare seems to stand on a side, so the rarest sign counts.
            let side = texts().skip(1).map(side_of).max().flatten();
            style.columns.push(OldColumn { width, header_side: texts().next().and_then(side_of), side });
        }
        style
    }

    /// The gutters of a column among `count`.
    pub fn gutters(&self, col: usize, count: usize) -> Gutters {
        let Gutters { before, after } = self.edges;
        Gutters { before: if col == 0 { before } else { 1 }, after: if col + 1 == count { after } else { 1 } }
    }
}

/// A rule of the new table.
#[derive(Clone, Copy)]
pub struct PlacedRule {
    pub rows_above: usize,
    /// The index of the old rule that it is drawn like.
    pub like: usize,
}

/// The rules of a table of so many rows. Each stays where it was, but the last stays last, and rules between all rows
/// are between all rows again.
pub fn placed_rules(lines: &FrameLines, rows: usize) -> Vec<PlacedRule> {
    let (old_rows, places) = (lines.rows.len(), &lines.rule_places);
    let old = places.iter().enumerate().map(|(like, &rows_above)| PlacedRule { rows_above, like });
    let (mut rules, last): (Vec<_>, Vec<_>) = old.partition(|rule| rule.rows_above < old_rows);
    let is_ruled_throughout = old_rows > 2 && rules.iter().filter(|rule| rule.rows_above > 0).count() + 1 == old_rows;
    if let Some(&PlacedRule { like, .. }) = rules.last().filter(|_| is_ruled_throughout) {
        rules.extend((old_rows..rows).map(|rows_above| PlacedRule { rows_above, like }));
    }
    rules.retain(|rule| rule.rows_above < rows);
    rules.extend(last.iter().map(|rule| PlacedRule { rows_above: rows, ..*rule }));
    // Without a rule, it would not be known for a table.
    if rules.is_empty() && !places.is_empty() {
        rules.push(PlacedRule { rows_above: rows, like: 0 });
    }
    rules
}

/// A rule like an old one, across columns that take these widths with their gutters.
pub fn redrawn_rule(old: &[u8], shape: &Shape, widths: &[usize], indent: &[u8]) -> Vec<u8> {
    let rule = Rule::of(old);
    let (mut text, mut skipped) = (indent.to_vec(), 0);
    if shape.has_left {
        text.push_char(rule.left.unwrap_or(rule.fill));
    } else {
        skipped = rule.columns.start;
        text.extend(&old[..skipped]);
    }
    let has_same_joints = rule.joints.len() + 1 == widths.len();
    for (col, width) in widths.iter().enumerate() {
        if col > 0 {
            let joint = rule.joints.get(if has_same_joints { col - 1 } else { 0 });
            text.push_char(joint.map_or(rule.fill, |joint| joint.mark));
        }
        (std::mem::take(&mut skipped)..*width).for_each(|_| text.push_char(rule.fill));
    }
    if shape.has_right {
        text.push_char(rule.right.unwrap_or(rule.fill));
    }
    text
}
