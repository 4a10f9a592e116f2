//! How the rows of one table are split into cells.

use std::ops::Range;

use bstr::ByteSlice;

use super::marks::{Bar, Ink, LineKind, Rule, indent};
use crate::board::CellKind;

/// What the first lines of a table show about all its rows.
#[derive(Clone)]
pub struct Shape {
    pub ink: Ink,
    /// Whether a bar stands before the first cell of each row, and one after the last.
    pub has_left: bool,
    pub has_right: bool,
    /// The screen columns of the inner bars.
    pub inner: Vec<usize>,
    /// Whether a rule shows those columns, so that a bar anywhere else is part of a cell.
    pub has_joints: bool,
    pub group: Group,
}

/// What stands between two bars.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Group {
    OneCell,
    /// So many single characters between spaces.
    Characters(usize),
    /// So many single characters at every second column, where a space is an empty cell.
    Places(usize),
}

impl Group {
    /// The number of cells between two bars.
    pub fn len(self) -> usize {
        match self {
            Self::OneCell => 1,
            Self::Characters(len) | Self::Places(len) => len,
        }
    }
}

/// The number of a text's characters, if they are at least two, and each stands between spaces.
pub fn spaced_characters(text: &[u8]) -> Option<usize> {
    let mut words = text.split(|&byte| byte == b' ').filter(|word| !word.is_empty());
    let count = words.try_fold(0, |count, word| CellKind::Characters.is_character(word).then_some(count + 1));
    count.filter(|&count| count > 1)
}

/// The lines of one kind.
pub fn lines_of<'a>(kind: LineKind, lines: &[&'a [u8]]) -> Vec<&'a [u8]> {
    lines.iter().copied().filter(|line| LineKind::of(line) == kind).collect()
}

impl Shape {
    /// The shape of a table that starts with these lines, unless they have no row.
    pub fn of(lines: &[&[u8]]) -> Option<Self> {
        let (rows, rules) = (lines_of(LineKind::Row, lines), lines_of(LineKind::Rule, lines));
        let first = *rows.first()?;
        let inks = || first.chars().filter_map(Ink::of);
        let ink_of_rules = if rules.iter().all(|rule| rule.is_ascii()) { Ink::Ascii } else { Ink::BoxDrawing };
        let ink = inks().find(|&ink| ink == ink_of_rules).or(inks().next())?;
        let rule = rules.iter().map(|rule| Rule::of(rule)).max_by_key(|rule| rule.joints.len());
        let joints = Vec::from_iter(rule.iter().flat_map(|rule| &rule.joints).map(|joint| joint.column));

        // A row may also start or end with a bar because its cell there is empty. Then the rule goes on beyond that bar.
        let bars = ink.bars(first);
        let (left, right) = (bars.first()?, bars.last()?);
        let starts_at = |rule: &Rule| rule.columns.start + 1 >= left.column && !joints.contains(&left.column);
        let has_left = first[..left.span.start].trim_ascii().is_empty() && rule.as_ref().is_none_or(starts_at);
        let ends_at = |rule: &Rule| {
            if joints.is_empty() { rule.columns.end <= right.column + 2 } else { bars.len() > joints.len() }
        };
        let has_right = first[right.span.end..].trim_ascii().is_empty()
            && bars.len() > 1
            && (has_left || rule.as_ref().is_some_and(ends_at));
        let inner_bars = &bars[usize::from(has_left)..bars.len() - usize::from(has_right)];
        let has_joints = !joints.is_empty();
        let inner = if has_joints { joints } else { inner_bars.iter().map(|bar| bar.column).collect() };
        let shape = Self { ink, has_left, has_right, inner, has_joints, group: Group::OneCell };
        let has_header =
            lines.iter().skip_while(|line| **line != first).nth(1).is_some_and(|line| rules.contains(line));
        Some(Self { group: shape.group_of(&rows, has_header), ..shape })
    }

    /// How many cells stand between two bars in these rows.
    fn group_of(&self, rows: &[&[u8]], has_header: bool) -> Group {
        let texts_of =
            |row: &&[u8]| Vec::from_iter(self.texts(row).into_iter().flatten().map(|span| row[span].to_vec()));
        let texts = Vec::from_iter(rows.iter().flat_map(texts_of));
        let count = texts.first().and_then(|text| spaced_characters(text));
        let count = count.filter(|_| texts.iter().all(|text| spaced_characters(text) == count));
        // A sudoku may have spaces for its blanks. It is square, and its first rule is below a whole band.
        let side = rows.len() / (self.inner.len() + 1);
        let is_square = side > 1 && side * (self.inner.len() + 1) == rows.len() && !has_header;
        if is_square && count != Some(side) && self.has_places(side, rows) {
            return Group::Places(side);
        }
        count.map_or(Group::OneCell, Group::Characters)
    }

    /// Whether the characters of some rows stand at so many places between two bars, and not all at the same.
    fn has_places(&self, count: usize, rows: &[&[u8]]) -> bool {
        let (shape, mut is_used) = (Self { group: Group::Places(count), ..self.clone() }, vec![false; count]);
        for row in rows {
            let Some(cells) = shape.cells(row) else { return false };
            for (col, span) in cells.into_iter().enumerate() {
                is_used[col % count] |= !cell_text(row, span).is_empty();
            }
        }
        is_used.iter().filter(|&&is_used| is_used).count() > 1
    }

    /// The number of cells in a row.
    pub fn width(&self) -> usize {
        (self.inner.len() + 1) * self.group.len()
    }

    /// The number of bars in a row.
    pub fn bar_count(&self) -> usize {
        usize::from(self.has_left) + self.inner.len() + usize::from(self.has_right)
    }

    /// The bars of a row, without any that are part of a cell. `None` if the row does not have this shape.
    pub fn bars(&self, line: &[u8]) -> Option<Vec<Bar>> {
        let mut bars = self.ink.bars(line);
        if bars.len() > self.bar_count() && self.has_joints {
            let last = bars.len() - 1;
            let at_joints = |place: fn(&Bar) -> usize| {
                let is_outer = |at: usize| self.has_left && at == 0 || self.has_right && at == last;
                let is_kept =
                    |&(at, bar): &(usize, &Bar)| is_outer(at) || self.inner.binary_search(&place(bar)).is_ok();
                let kept = Vec::from_iter(bars.iter().enumerate().filter(is_kept).map(|(_, bar)| bar.clone()));
                (kept.len() == self.bar_count()).then_some(kept)
            };
            bars = at_joints(|bar| bar.column).or_else(|| at_joints(|bar| bar.index))?;
        }
        let is_blank = |text: &[u8]| text.trim_ascii().is_empty();
        let fits = bars.len() == self.bar_count()
            && (!self.has_left || is_blank(&line[..bars[0].span.start]))
            && (!self.has_right || is_blank(&line[bars[bars.len() - 1].span.end..]));
        fits.then_some(bars)
    }

    /// Where the texts between the bars of a row lie, with their padding.
    pub fn texts(&self, line: &[u8]) -> Option<Vec<Range<usize>>> {
        let bars = self.bars(line)?;
        let starts = [0].into_iter().chain(bars.iter().map(|bar| bar.span.end));
        let ends = bars.iter().map(|bar| bar.span.start).chain([line.len()]);
        Some(
            starts
                .zip(ends)
                .map(|(start, end)| start..end)
                .skip(self.has_left.into())
                .take(self.inner.len() + 1)
                .collect(),
        )
    }

    /// Where the cells of a row lie. An empty place is its space, which may lie beyond the line's end.
    pub fn cells(&self, line: &[u8]) -> Option<Vec<Range<usize>>> {
        let mut cells = Vec::with_capacity(self.width());
        for (index, span) in self.texts(line)?.into_iter().enumerate() {
            let text = &line[span.clone()];
            let characters = text.grapheme_indices().map(|(start, end, _)| span.start + start..span.start + end);
            let is_space = |character: &Range<usize>| &line[character.clone()] == b" ";
            match self.group {
                Group::OneCell => {
                    let start = span.start + indent(text);
                    cells.push(start..start + text.trim_ascii().len());
                }
                Group::Characters(count) if spaced_characters(text) == Some(count) => {
                    cells.extend(characters.filter(|character| !is_space(character)));
                }
                Group::Characters(_) => return None,
                Group::Places(count) => {
                    // Before the first bar, the places are counted from that bar.
                    let len = characters.clone().count();
                    let first = if index == 0 && !self.has_left { len.checked_sub(2 * count)? } else { 1 };
                    let is_place = |at: usize| at >= first && at < first + 2 * count && (at - first).is_multiple_of(2);
                    if characters.clone().enumerate().any(|(at, character)| !is_place(at) && !is_space(&character)) {
                        return None;
                    }
                    let is_open = index == self.inner.len() && !self.has_right;
                    let beyond = (span.end..).map(|start| start..start + 1).take(if is_open { 2 * count } else { 0 });
                    cells.extend(characters.chain(beyond).skip(first).step_by(2).take(count));
                }
            }
        }
        (cells.len() == self.width()).then_some(cells)
    }
}

/// The text of a cell that lies at `span` in a line.
pub fn cell_text(line: &[u8], span: Range<usize>) -> &[u8] {
    line.get(span).unwrap_or_default().trim_ascii()
}
