//! Finds the lines of a document's tables. `comrak`, a port of GitHub's own parser, decides.
//!
//! `comrak` takes about 50 times the memory of what it reads, so it gets an outline: the document without the lines
//! that can only go on with what the line above has begun. Those are most rows of a table, and most prose.

use std::ops::Range;

use bstr::ByteSlice;
use comrak::nodes::{NodeValue, TableAlignment};
use comrak::{Arena, Options, parse_document};

use super::cells::lead_len;
use crate::board::split_digits;

/// Where a table stands.
#[derive(Debug, PartialEq, Eq)]
pub struct TableLines {
    /// The table's line numbers, from 1. Its second line is the line of dashes.
    pub lines: Range<usize>,
    /// The length of what stands before its header, such as an indent, a `>` or the mark of a list.
    pub lead_len: usize,
    pub alignments: Vec<TableAlignment>,
}

/// The parts of GitHub's Markdown that bear on a table.
pub fn options() -> Options<'static> {
    let mut options = Options::default();
    options.extension.table = true;
    options.extension.strikethrough = true;
    options.extension.footnotes = true;
    options.parse.leave_footnote_definitions = true;
    options
}

/// All tables of a document, in order.
pub fn find_tables(document: &[u8]) -> Vec<TableLines> {
    let mut outline = Outline::default();
    // The lead of the line above, if that line was plain.
    let (mut lines, mut lead_above) = (document.lines().peekable(), None);
    let mut may_be_in_declaration = false;
    while let Some(line) = lines.next() {
        let (lead, text) = line.split_at(lead_len(line));
        // Any `>` ends a block such as `<!DOCTYPE html>`.
        let is_plain = starts_plainly(text) && !may_end_html(text) && !(may_be_in_declaration && line.contains(&b'>'));
        may_be_in_declaration |= !is_plain && opens_declaration(text);
        let goes_on = is_plain && lead_above == Some(lead);
        outline.add(line, !goes_on || lines.peek().is_some_and(|below| may_be_dashes(below)));
        lead_above = is_plain.then_some(lead);
    }
    outline.tables()
}

/// Whether a line could be the one below a header.
fn may_be_dashes(line: &[u8]) -> bool {
    line.iter().all(|byte| b" \t\x0b\x0c\r>|:-".contains(byte))
}

/// Whether a text surely begins no block. A lone bar and a line of dashes are not plain either.
fn starts_plainly(text: &[u8]) -> bool {
    let (_, after_digits) = split_digits(text);
    match text {
        [b'<' | b'[' | b'#' | ..b'!', ..] | [b'`', b'`', ..] | [b'~', b'~', ..] => false,
        [b'-' | b'+' | b'*' | b'_' | b'=', rest @ ..] => rest.first().is_some_and(u8::is_ascii_alphanumeric),
        [b'0'..=b'9', ..] => !matches!(after_digits, [b'.' | b')'] | [b'.' | b')', ..=b' ', ..]),
        _ => !may_be_dashes(text),
    }
}

fn opens_declaration(text: &[u8]) -> bool {
    !text.contains(&b'>') && text.windows(3).any(|start| matches!(start, [b'<', b'!', b'A'..=b'Z' | b'a'..=b'z']))
}

/// Whether a text has what ends a block of HTML that blank lines do not end.
fn may_end_html(text: &[u8]) -> bool {
    const ENDS: [&str; 7] = ["--", "?", "]]", "</pre", "</script", "</style", "</textarea"];
    let ends_in =
        |text: &[u8], end: &str| text[text.len().saturating_sub(end.len())..].eq_ignore_ascii_case(end.as_bytes());
    memchr::memchr_iter(b'>', text).any(|at| ENDS.iter().any(|end| ends_in(&text[..at], end)))
}

#[derive(Default)]
struct Outline {
    text: String,
    /// For each line of the outline, the number that it has in the document.
    numbers: Vec<usize>,
    lines_seen: usize,
}

impl Outline {
    /// Adds a line if it is needed. Some bytes get stand-ins of the same length, since `comrak` wants UTF-8, would end
    /// a line at a lone CR, and unlike GitHub's parser takes `\\|` for the end of a cell.
    fn add(&mut self, line: &[u8], is_needed: bool) {
        self.lines_seen += 1;
        if !is_needed {
            return;
        }
        self.numbers.push(self.lines_seen);
        for chunk in line.utf8_chunks() {
            self.text += &chunk.valid().replace('\r', " ").replace('\0', "?").replace("\\|", "??");
            self.text.extend(chunk.invalid().iter().map(|_| '?'));
        }
        self.text.push('\n');
    }

    fn tables(mut self) -> Vec<TableLines> {
        self.numbers.push(self.lines_seen + 1);
        let (arena, mut tables) = (Arena::new(), Vec::new());
        for node in parse_document(&arena, &self.text, &options()).descendants() {
            let data = node.data();
            let NodeValue::Table(table) = &data.value else { continue };
            let (header, rows) = (data.sourcepos.start, node.children().count());
            if let (Some(&first), Some(&end)) =
                (self.numbers.get(header.line - 1), self.numbers.get(header.line + rows))
            {
                tables.push(TableLines {
                    lines: first..end,
                    lead_len: header.column - 1,
                    alignments: table.alignments.clone(),
                });
            }
        }
        tables
    }
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::sample::select;

    use super::*;
    use crate::testing::check_cases;

    #[test]
    fn the_outline_has_the_tables_of_the_whole_document() {
        const LINES: &[&str] = &[
            "|a|b|\n|-|-|\n|c|d|\n|e|f|",
            "|a|b|",
            "a|b",
            "1 | 2",
            "|-|-|",
            "|-|-|",
            "-|-",
            "text",
            "",
            "|",
            "2. n",
            "```",
            "<!--",
            "a -->",
            "[^1]: x",
            "===",
            "a|b\n-|-\nc|d",
            "-1|<br>",
            "1.5|`a`",
            "<!A",
            "<pre>",
            "a</PRE>",
            "*a",
        ];
        let block = (select(&["", "", "", "> ", "- ", "  ", "    "][..]), vec(select(LINES), 1..9));
        check_cases(2000, 15, vec(block, 1..4), |blocks| {
            let lines = blocks.iter().flat_map(|(lead, lines)| lines.iter().map(move |line| format!("{lead}{line}\n")));
            let (document, mut whole) = (String::from_iter(lines), Outline::default());
            document.lines().for_each(|line| whole.add(line.as_bytes(), true));
            let tables = find_tables(document.as_bytes());
            assert_eq!(tables, whole.tables(), "{document}");
            tables.iter().any(|table| table.lines.len() > 2)
        });
    }
}
