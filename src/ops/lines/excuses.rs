//! The near misses that are not faults: the text is no drawing, or will not be shown as it stands in the file.

use bstr::ByteSlice;

use super::arms::has_arm;
use super::diagrams::Row;
use super::gaps::{Columns, HORIZONTALS};
use super::marks::Mark;
use super::misses::Finding;
use super::source_code::{CodeSigns, is_quoted};

const BACKSPACE: char = '\x08';
const SHIFT_OUT: char = '\x0e';
const SHIFT_IN: char = '\x0f';

/// Two lines that follow each other, read once for all the misses between them.
pub struct Excuses {
    has_unsure_columns: bool,
    above: Line,
    below: Line,
    start_alike: bool,
}

struct Line {
    /// The character in each column.
    characters: Vec<char>,
    code: CodeSigns,
    first_arm: usize,
}

impl Line {
    fn read(line: &[u8]) -> Self {
        let characters = Columns::read(line).characters();
        let first_arm = characters.iter().take_while(|&&character| !has_arm(character)).count();
        Self { code: CodeSigns::of(&characters, first_arm), characters, first_arm }
    }

    /// The text before the line's drawing, such as `print("`.
    fn start(&self) -> &[char] {
        let start = &self.characters[..self.first_arm];
        &start[..start.iter().rposition(|&character| character != ' ').map_or(0, |last| last + 1)]
    }
}

impl Excuses {
    /// Reads two consecutive lines, each with its line end.
    pub fn new(above: &[u8], below: &[u8]) -> Self {
        let has_unsure_columns = has_unsure_columns(above) || has_unsure_columns(below);
        let (above, below) = (Line::read(above), Line::read(below));
        Self { has_unsure_columns, start_alike: above.start() == below.start(), above, below }
    }

    /// Whether a miss between the two lines has an excuse: its author meant it.
    pub fn cover(&self, miss: &Finding) -> bool {
        let (upper, lower) = (End { line: &self.above, mark: miss.upper }, End { line: &self.below, mark: miss.lower });
        self.has_unsure_columns
            || is_nesting(upper, lower)
            || !self.start_alike && (upper.is_in_string() || lower.is_in_string())
            || is_pipe(upper, lower)
            || is_pipe(lower, upper)
            || upper.is_no_line(&self.below)
            || lower.is_no_line(&self.above)
    }
}

/// Whether screens disagree about a line: it is overstruck or shifted, runs from right to left, or has a lone accent.
fn has_unsure_columns(line: &[u8]) -> bool {
    let mut previous = ' ';
    line.chars().any(|character| {
        let is_lone_accent = matches!((previous, character), (' ' | '◌', '\u{300}'..='\u{36f}'));
        previous = character;
        is_lone_accent || matches!(character, BACKSPACE | SHIFT_OUT | SHIFT_IN | '\u{590}'..='\u{8ff}')
    })
}

/// Whether a row has a corner of a dashed border, as in `┌ ─ ─`. The sides of such a box have gaps, and zigzag.
pub fn has_dashed_border(row: &Row<'_>) -> bool {
    const CORNERS: [char; 4] = ['┌', '└', '╭', '╰'];
    let is_after_corner = |space: usize| {
        let Some(before) = row.bytes[..space].strip_suffix("─".as_bytes()) else { return false };
        let corner = bstr::decode_last_utf8(before.strip_suffix(b" ").unwrap_or(before)).0;
        row.bytes[space..].starts_with_str(" ─") && corner.is_some_and(|corner| CORNERS.contains(&corner))
    };
    row.marks.iter().any(|mark| CORNERS.contains(&mark.character))
        && memchr::memchr_iter(b' ', row.bytes).any(is_after_corner)
}

/// A mark of a miss, in its row.
#[derive(Clone, Copy)]
struct End<'a> {
    line: &'a Line,
    mark: Mark,
}

impl<'a> End<'a> {
    fn before(self) -> &'a [char] {
        &self.line.characters[..self.mark.column]
    }

    fn after(self) -> &'a [char] {
        &self.line.characters[self.mark.column + 1..]
    }

    fn is_in_string(self) -> bool {
        self.line.code.is_in_string(self.mark.column)
    }

    /// Whether the mark's arm is not loose after all, or the mark will be shown in another column.
    fn is_no_line(self, other: &Line) -> bool {
        let neighbours = [self.before().last(), self.after().first()];
        let facing = other.characters.get(self.mark.column);
        // A corner with a short side is no mark, and the bars of a chart or a diffstat are no lines.
        let meets_plus = facing == Some(&'+');
        let is_in_bar = self.mark.character == '+' && neighbours.contains(&Some(&'+'));
        let touches =
            |pieces: &str| neighbours.into_iter().chain([facing]).flatten().any(|&next| pieces.contains(next));
        // In ASCII, a line can go on as a diagonal, or stand on an underscore.
        let turns = self.mark.character.is_ascii() && touches("/\\_");
        let is_code = is_quoted(self.before(), self.after()) || self.line.code.is_shifted(self.mark.column);
        meets_plus || is_in_bar || touches("█") || turns || is_code
    }

    /// Whether the mark looks like a branch of a tree: `├`, `└`, `+--` or `|--`.
    fn is_branch(self) -> bool {
        match self.mark.character {
            '+' | '|' => self.after().starts_with(&['-', '-']),
            character => "├└╰┣┗╠╚".contains(character),
        }
    }

    fn is_first(self) -> bool {
        self.mark.column == self.line.first_arm
    }

    /// Whether the line to the right of the mark ends in no corner.
    fn is_open(self) -> bool {
        self.after().iter().find(|character| !HORIZONTALS.contains(character)).is_none_or(|&end| !has_arm(end))
    }
}

/// Whether `bar` is the pipe of a command beside a drawing of other characters, as in `tree | head`.
fn is_pipe(bar: End<'_>, other: End<'_>) -> bool {
    let is_words =
        |text: &[char]| text.iter().copied().any(char::is_alphanumeric) && !text.iter().copied().any(has_arm);
    bar.mark.character == '|'
        && !other.mark.character.is_ascii()
        && bar.is_first()
        && is_words(bar.before())
        && is_words(bar.after())
}

/// Whether two marks are branches of a tree at different depths.
fn is_nesting(upper: End<'_>, lower: End<'_>) -> bool {
    upper.is_branch()
        && lower.is_branch()
        && (upper.is_first() && lower.is_first() || upper.is_open() && lower.is_open())
}
