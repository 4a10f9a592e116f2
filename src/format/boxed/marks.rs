//! The bars and the rules in a line.

use std::ops::Range;

use bstr::ByteSlice;
use memchr::memchr_iter;

use crate::format::screen_width;

/// In UTF-8, each character of box drawing starts with this byte.
pub const BOX_DRAWING_LEAD: u8 = 0xe2;

/// What a line is, as far as it shows on its own.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LineKind {
    Row,
    Rule,
    Other,
}

/// Which characters are the bars of a table. The other kind may then stand in its cells.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ink {
    Ascii,
    BoxDrawing,
}

/// A bar in a row.
#[derive(Clone)]
pub struct Bar {
    /// Its bytes in the line.
    pub span: Range<usize>,
    /// Its column on a screen.
    pub column: usize,
    /// The number of characters before it, which some programs take for its column.
    pub index: usize,
}

/// A line that is drawn across a table, with no gap.
pub struct Rule {
    /// The screen columns that it covers.
    pub columns: Range<usize>,
    pub fill: char,
    /// The corners or joints at its two ends, if it has any.
    pub left: Option<char>,
    pub right: Option<char>,
    pub joints: Vec<Joint>,
}

/// Where a rule meets an inner bar.
#[derive(Clone, Copy)]
pub struct Joint {
    pub mark: char,
    pub column: usize,
}

fn is_fill(mark: char) -> bool {
    matches!(mark, '-' | '=' | '─' | '━' | '═' | '┄' | '┅' | '┈' | '┉' | '╌' | '╍')
}

/// Whether a character is one of Unicode's for drawing boxes.
pub fn is_box_drawing(mark: char) -> bool {
    matches!(mark, '\u{2500}'..='\u{257f}')
}

/// The length of the white space that a text starts with.
pub fn indent(text: &[u8]) -> usize {
    text.len() - text.trim_ascii_start().len()
}

impl Ink {
    /// The kind of bar that a character is, if it is one.
    pub fn of(mark: char) -> Option<Self> {
        match mark {
            '|' => Some(Self::Ascii),
            '│' | '┃' | '║' | '┆' | '┇' | '┊' | '┋' | '╎' | '╏' => Some(Self::BoxDrawing),
            _ => None,
        }
    }

    /// All bars of this kind in a line.
    pub fn bars(self, line: &[u8]) -> Vec<Bar> {
        let (mut bars, mut done, mut column, mut index) = (Vec::with_capacity(16), 0, 0, 0);
        for start in memchr_iter(if self == Self::Ascii { b'|' } else { BOX_DRAWING_LEAD }, line) {
            let (mark, len) = bstr::decode_utf8(&line[start..]);
            if mark.and_then(Self::of) != Some(self) {
                continue;
            }
            let text = &line[done..start];
            column += screen_width(text);
            index += if text.is_ascii() { text.len() } else { text.chars().count() };
            bars.push(Bar { span: start..start + len, column, index });
            (done, column, index) = (start + len, column + 1, index + 1);
        }
        bars
    }
}

impl LineKind {
    /// The kind of a line.
    #[inline]
    pub fn of(line: &[u8]) -> Self {
        if is_rule(line) {
            Self::Rule
        } else if line.chars().any(|mark| Ink::of(mark).is_some()) {
            Self::Row
        } else {
            Self::Other
        }
    }
}

/// Whether a line is two or more dashes, with single joints between and around them. Round corners are `.` and `'`.
#[inline]
fn is_rule(line: &[u8]) -> bool {
    let (mut fills, mut is_after_joint) = (0, false);
    for mark in line.trim_ascii().chars() {
        if is_fill(mark) {
            (fills, is_after_joint) = (fills + 1, false);
        } else if !is_after_joint && (matches!(mark, '+' | '|' | '.' | '\'') || is_box_drawing(mark)) {
            is_after_joint = true;
        } else {
            return false;
        }
    }
    fills > 1
}

impl Rule {
    /// The parts of a line whose kind is [`LineKind::Rule`].
    pub fn of(line: &[u8]) -> Self {
        let start = indent(line);
        let marks = Vec::from_iter(line.trim_ascii().chars());
        let inner = marks.iter().zip(start..).take(marks.len().saturating_sub(1)).skip(1);
        Self {
            columns: start..start + marks.len(),
            fill: marks.iter().copied().find(|&mark| is_fill(mark)).unwrap_or('-'),
            left: marks.first().copied().filter(|&mark| !is_fill(mark)),
            right: marks.last().copied().filter(|&mark| !is_fill(mark)),
            joints: inner.filter(|(mark, _)| !is_fill(**mark)).map(|(&mark, column)| Joint { mark, column }).collect(),
        }
    }
}

/// Whether a line goes on with a table whose last line is `last`. Two rules in a row belong to two tables.
pub fn goes_on(last: LineKind, next: LineKind) -> bool {
    next == LineKind::Row || next == LineKind::Rule && last == LineKind::Row
}
