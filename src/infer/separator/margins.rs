//! What stands before or after every row, and is no cell.

use bstr::ByteSlice;

use crate::format::Role;
use crate::infer::lines::Line;
use crate::infer::words::{is_fence, is_prose};

/// The tabs that all rows start with, unless they are the empty first columns of a table that has more such cells.
pub fn common_indent(lines: &[Line<'_>]) -> Vec<u8> {
    let rows = lines.iter().filter(|line| line.role == Role::Row && !is_fence(line.text)).map(|line| line.text);
    let rows = rows.skip_while(|title| is_prose(title) && !title.contains(&b'\t'));
    let leading_tabs = |row: &[u8]| row.iter().take_while(|&&byte| byte == b'\t').count();
    if rows.clone().next().is_none_or(|first| leading_tabs(first) == 0) {
        return Vec::new();
    }
    let tabs = rows.clone().map(leading_tabs).min().unwrap_or(0);
    let has_empty_cell = |row: &[u8]| {
        let is_last_empty = row.ends_with(b"\t") || row.ends_with(b"\t\"\"");
        row[tabs..].starts_with(b"\t") || row[tabs..].contains_str("\t\t") || is_last_empty
    };
    let is_empty_row = |line: &Line<'_>| line.role == Role::Blank && leading_tabs(line.text) >= tabs;
    if rows.into_iter().any(has_empty_cell) || lines.iter().any(is_empty_row) { Vec::new() } else { vec![b'\t'; tabs] }
}

/// A `;`, if each row but perhaps the last ends in its only one, as those of a matrix do in MATLAB.
pub fn common_ending(lines: &[Line<'_>]) -> Vec<u8> {
    let rows = lines.iter().rev().filter(|line| line.role == Role::Row).map(|line| line.text.trim_ascii_end());
    let is_ended = |row: &[u8]| matches!(row, [cells @ .., b'0'..=b'9', b';'] if !cells.contains(&b';'));
    let is_last_ended = rows.clone().next().is_some_and(|last| is_ended(last) || !last.contains(&b';'));
    let mut others = rows.skip(1).peekable();
    if is_last_ended && others.peek().is_some() && others.all(is_ended) { b";".to_vec() } else { Vec::new() }
}
