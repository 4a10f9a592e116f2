//! Whether a line is a row, and which rows it stands for in the short forms.

use bstr::ByteSlice;

use super::{FLOORS, is_cell};
use crate::board::limits;
use crate::error::{Error, Result};
use crate::format::common::frame::Role;
use crate::format::common::with_digit;
use crate::text::trim_spaces;

/// Whether a byte can stand in a line of the short forms.
pub fn is_short_form(byte: &u8) -> bool {
    is_cell(byte) || matches!(byte, b'0'..=b'9' | b'(' | b')' | b'|' | b'p' | b'P' | b'b' | b'B')
}

/// What a byte of the short forms stands for.
fn long_form(byte: u8) -> u8 {
    match byte {
        b'p' => b'@',
        b'P' => b'+',
        b'b' => b'$',
        b'B' => b'*',
        b'|' => b'\n',
        _ => byte,
    }
}

/// What a line that is not blank is.
pub fn classify(line: &[u8]) -> Role {
    let inner = trim_spaces(line);
    if inner.starts_with(b"#") && inner.ends_with(b"#") {
        Role::Row
    } else if !inner.iter().all(is_cell) {
        // A line that is too long once expanded is a row, and an error when it is read.
        if is_counted_floor(line) {
            Role::WeakRow
        } else if expand(line) == Ok(None) {
            Role::Comment
        } else {
            Role::Row
        }
    } else if inner.iter().any(|byte| b"#*".contains(byte)) {
        Role::Row
    } else {
        Role::WeakRow
    }
}

/// Whether a line has only floors and `*`, with at least one count, as `3-` and `-3*-` have.
fn is_counted_floor(line: &[u8]) -> bool {
    let mut runs = line.split_inclusive(|byte| !byte.is_ascii_digit());
    line.iter().any(u8::is_ascii_digit)
        && runs.all(|run| matches!(run, [b' ' | b'-' | b'_' | b'*'] | [b'1'..=b'9', .., b' ' | b'-' | b'_' | b'*']))
}

/// The rows that a line in the short forms stands for, each ended by LF. `None` for any other line.
pub fn expand(line: &[u8]) -> Result<Option<Vec<u8>>> {
    if line.iter().all(is_cell) || !line.iter().all(is_short_form) || !line.contains(&b'#') && !is_counted_floor(line) {
        return Ok(None);
    }
    let (mut rows, mut count) = (Vec::new(), None::<usize>);
    // For each open parenthesis, where its text starts and how often that is wanted.
    let mut groups = Vec::new();
    for &byte in line {
        if byte.is_ascii_digit() {
            count = Some(with_digit(count.unwrap_or(0), byte));
            continue;
        }
        let (start, times) = match (byte, count.take()) {
            (_, Some(0)) | (b')' | b'|', Some(_)) => return Ok(None),
            (b'(', times) => {
                groups.push((rows.len(), times.unwrap_or(1)));
                continue;
            }
            (b')', None) => match groups.pop() {
                Some(group) => group,
                None => return Ok(None),
            },
            (_, times) => {
                rows.push(long_form(byte));
                (rows.len() - 1, times.unwrap_or(1))
            }
        };
        let end = (rows.len() - start).saturating_mul(times).saturating_add(start);
        if end > limits::LINE_BYTES {
            return Err(Error::limit("the run lengths pass the limit of 2^28 cells a line", "check the numbers"));
        }
        while rows.len() < end {
            rows.extend_from_within(start..start + (rows.len() - start).min(end - rows.len()));
        }
    }
    if !rows.ends_with(b"\n") {
        rows.push(b'\n');
    }
    let is_walled = |row: &[u8]| {
        let mut ink = row.iter().filter(|byte| !FLOORS.contains(byte));
        let first = ink.next();
        matches!(first, Some(b'#' | b'*')) && matches!(ink.next_back(), Some(b'#' | b'*') | None)
    };
    let are_rows = !line.contains(&b'#') || rows.lines().all(is_walled);
    Ok((count.is_none() && groups.is_empty() && are_rows).then_some(rows))
}
