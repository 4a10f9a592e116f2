//! The lines of a sample, and what the options make of them.

use std::borrow::Cow;

use bstr::ByteSlice;
use memchr::{memchr, memchr2, memrchr};

use crate::board::CellKind;
use crate::format::csv::declared_separator;
use crate::format::split::fields::unquote;
use crate::format::{Boards, LineRules, Plan, ReadOptions, Role, Rows};
use crate::scan::plain_rows;
use crate::text::{Extent, LineEnd, Sample, first_line, trim_blanks_end, trim_spaces_start};

/// A sample with the line ends that the reader will give it.
pub struct Text<'a> {
    bytes: Cow<'a, [u8]>,
    /// The length of the lines that count. A line that the sample cuts short counts only if it is most of the sample.
    len: usize,
    pub has_cut_line: bool,
    pub extent: Extent,
    pub line_end: Option<LineEnd>,
    /// The separator that a first line such as `sep=;` declares.
    pub declared: Option<u8>,
    pub rules: LineRules,
    characters: CellKind,
}

/// A line, or the lines that a field in quotes spans.
#[derive(Clone, Copy)]
pub struct Line<'a> {
    /// The line's number, from 1.
    pub number: usize,
    /// Where the line starts in the text.
    pub offset: usize,
    pub text: &'a [u8],
    pub role: Role,
}

impl<'a> Text<'a> {
    /// A sample whose lines are taken by `rules`.
    pub fn new(Sample { bytes, extent }: Sample<'a>, options: &ReadOptions, rules: LineRules) -> Self {
        let line_end = first_line_end(bytes, extent);
        let bytes = line_end.map_or(bytes.into(), |end| end.unify(bytes));
        let whole =
            if extent == Extent::Whole { bytes.len() } else { memrchr(b'\n', &bytes).map_or(0, |last| last + 1) };
        let has_cut_line = extent == Extent::Full
            && 2 * whole < bytes.len()
            && bytes[..whole].lines().all(|line| line.len() < Plan::LONGEST_NOTE);
        // The cut may lie inside a character.
        let last_character = || bytes.char_indices().next_back().map_or(0, |(start, ..)| start);
        let len = match extent {
            _ if has_cut_line => last_character(),
            Extent::Full => without_even_end(&bytes[..whole]).len(),
            _ => whole,
        };
        let may_declare = options.format.is_none_or(|format| format == &crate::format::csv::CSV);
        let declared = declared_separator(first_line(&bytes).text).filter(|_| may_declare);
        Self { bytes, len, has_cut_line, extent, line_end, declared, rules, characters: options.characters }
    }

    /// The lines that count.
    pub fn sample(&self) -> Sample<'_> {
        Sample { bytes: &self.bytes[..self.len], extent: self.extent }
    }

    /// All bytes from an offset on, even those of a line that is cut short.
    pub fn sample_from(&self, offset: usize) -> Sample<'_> {
        Sample { bytes: &self.bytes[offset..], extent: self.extent }
    }

    /// The lines that count, without those that `--skip` and `--comment` name.
    pub fn without_named_notes(&self) -> Cow<'_, [u8]> {
        if self.rules.skip == 0 && self.rules.comments.is_empty() {
            return self.sample().bytes.into();
        }
        let others = self.first_lines(false).filter(|line| matches!(line.role, Role::Row | Role::Blank));
        bstr::concat(others.flat_map(|line| [line.text, b"\n"])).into()
    }

    /// Whether every line is a row, so that no notes, boards or labels are looked for.
    pub fn is_free_form(&self) -> bool {
        matches!(self.rules.rows, Rows::Ragged | Rows::Drawn)
    }

    /// Whether a byte occurs in the lines that count.
    pub fn has(&self, byte: u8) -> bool {
        memchr(byte, self.sample().bytes).is_some()
    }

    /// The lines, each with the role that the options give it. With `has_quotes`, a field may span several.
    pub fn lines(&self, has_quotes: bool) -> Vec<Line<'_>> {
        let mut lines = Vec::with_capacity(1 + memchr::memchr_iter(b'\n', self.sample().bytes).count());
        lines.extend(self.first_lines(has_quotes));
        if !self.rules.strip {
            self.find_leading_rows_of_spaces(&mut lines);
        }
        lines
    }

    /// The lines and their roles, one at a time. Here a line of spaces is a row only if the last row was as wide.
    pub fn first_lines(&self, has_quotes: bool) -> impl Iterator<Item = Line<'_>> {
        let (bytes, rules) = (self.sample().bytes, &self.rules);
        let has_quotes = has_quotes && self.has(b'"');
        let (mut offset, mut number, mut titles_left) = (0, 1, rules.skip);
        let (mut last_row, mut is_below_row): (Option<&[u8]>, _) = (None, false);
        std::iter::from_fn(move || {
            let rest = Some(&bytes[offset..]).filter(|rest| !rest.is_empty())?;
            let before_last = if has_quotes { quoted_lines_len(rest, self.extent)? } else { 0 };
            let last = first_line(&rest[before_last..]);
            let whole = &rest[..before_last + last.text.len()];
            let text = rules.stripped(whole);
            // A lone line of spaces after a gap is no board, unless there are many boards.
            let is_in_board =
                || is_below_row || rules.boards == Boards::Many || first_line(&rest[last.len..]).text == text;
            let is_as_wide = |row: &[u8]| !text.is_empty() && self.characters.characters(row).count() == text.len();
            let is_blank = trim_blanks_end(text).is_empty() && !(last_row.is_some_and(is_as_wide) && is_in_board());
            let role = if number == 1 && self.declared.is_some() {
                Role::Comment
            } else if 0 < titles_left && titles_left < rules.skip {
                Role::Title
            } else if rules.is_comment(whole) {
                Role::Comment
            } else if is_blank {
                Role::Blank
            } else if titles_left > 0 {
                Role::Title
            } else {
                Role::Row
            };
            titles_left -= usize::from(role == Role::Title);
            if role == Role::Row {
                (last_row, is_below_row) = (Some(text), true);
            } else if is_below_row && rules.boards == Boards::Many {
                (titles_left, is_below_row) = (rules.skip, false);
            } else if role != Role::Comment {
                is_below_row = false;
            }
            let line = Line { number, offset, text, role };
            offset += before_last + last.len;
            number += 1 + rest[..before_last].iter().filter(|&&byte| byte == b'\n').count();
            Some(line)
        })
    }

    /// Makes a row of each line of spaces above a row that is as wide, or where no line has anything else.
    fn find_leading_rows_of_spaces(&self, lines: &mut [Line<'_>]) {
        let has_rows = lines.iter().any(|line| line.role == Role::Row);
        let mut row_below = lines.iter().map(|line| line.text).find(|text| !has_rows && text.starts_with(b" "));
        for line in lines.iter_mut().rev() {
            let is_as_wide = |row: &[u8]| self.characters.characters(row).count() == line.text.len();
            if line.role == Role::Blank && !line.text.is_empty() && row_below.is_some_and(is_as_wide) {
                line.role = Role::Row;
            }
            if has_rows {
                row_below = (line.role == Role::Row).then_some(line.text);
            }
        }
    }
}

/// Shortens the sample of a narrow board, which has thousands of lines. If all after the first 256 are equally long and
/// have nothing that could separate cells, they would only take time, and are read like the lines after the sample.
fn without_even_end(lines: &[u8]) -> &[u8] {
    const FIRST_LINES: usize = 256;
    let Some(last_end) = memchr::memchr_iter(b'\n', lines).nth(FIRST_LINES - 1) else { return lines };
    let (start, end) = lines.split_at(last_end + 1);
    let is_even = plain_rows(end).is_some_and(|rows| rows.count * rows.stride == end.len());
    if is_even && b" \t,;|\"".iter().all(|&byte| memchr(byte, end).is_none()) { start } else { lines }
}

/// How the first line ends, line breaks in a field aside.
fn first_line_end(bytes: &[u8], extent: Extent) -> Option<LineEnd> {
    let mut at = 0;
    loop {
        at += memchr::memchr3(b'\r', b'\n', b'"', &bytes[at..])?;
        match bytes[at..] {
            [b'"', ..] => at += quoted_field_len(bytes, at).unwrap_or(1),
            [b'\n', ..] => return Some(LineEnd::Lf),
            [b'\r', b'\n', ..] => return Some(LineEnd::CrLf),
            [b'\r', b'\r', b'\n', ..] => return Some(LineEnd::CrCrLf),
            [b'\r'] if extent != Extent::Whole => return None,
            _ => return Some(LineEnd::Cr),
        }
    }
}

fn ends_field(byte: &u8) -> bool {
    b"\t;,|\r\n".contains(byte)
}

fn starts_field(bytes: &[u8], at: usize) -> bool {
    bytes[..at].iter().rfind(|&&byte| byte != b' ').is_none_or(ends_field)
}

/// The length of the field in quotes that starts at a quote, if one does.
fn quoted_field_len(bytes: &[u8], at: usize) -> Option<usize> {
    let after = starts_field(bytes, at).then(|| unquote(&bytes[at + 1..], &mut Vec::new()))??;
    trim_spaces_start(after).first().is_none_or(ends_field).then_some(bytes.len() - at - after.len())
}

/// The length of all lines but the last of the row that a text starts with. `None` if the sample ends inside it.
fn quoted_lines_len(text: &[u8], extent: Extent) -> Option<usize> {
    let mut at = 0;
    while let Some(len) = memchr2(b'\n', b'"', &text[at..]).filter(|&len| text[at + len] == b'"') {
        at += len;
        let is_cut_short = || {
            starts_field(text, at) && text[at..].contains(&b'\n') && unquote(&text[at + 1..], &mut Vec::new()).is_none()
        };
        match quoted_field_len(text, at) {
            Some(len) => at += len,
            None if extent != Extent::Whole && is_cut_short() => return None,
            None => at += 1,
        }
    }
    Some(memrchr(b'\n', &text[..at]).map_or(0, |last| last + 1))
}
