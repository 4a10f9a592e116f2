//! Sokoban collections, where rows are told from titles and comments by their characters.

use bstr::ByteSlice;

pub const CELLS: &[u8] = b"#@+$*.-_ ";

/// How much a line looks like a row.
pub enum Likeness {
    None,
    /// A row only if it touches one.
    Weak,
    Strong,
}

pub fn likeness(line: &[u8]) -> Likeness {
    let inner = line.trim_with(|character| character == ' ');
    if inner.starts_with(b"#") && inner.ends_with(b"#") {
        Likeness::Strong
    } else if !inner.iter().all(|byte| CELLS.contains(byte)) {
        Likeness::None
    } else if inner.iter().any(|byte| b"#*".contains(byte)) {
        Likeness::Strong
    } else {
        Likeness::Weak
    }
}

/// For a line that is no row, but starts with a wall and is mostly cells: the index of the first byte that is not.
pub fn typo(line: &[u8]) -> Option<usize> {
    let is_odd = |byte: &u8| !CELLS.contains(byte);
    let inner = line.trim_ascii();
    let is_near = inner.starts_with(b"#") && 4 * inner.iter().filter(|byte| is_odd(byte)).count() <= inner.len();
    line.iter().position(is_odd).filter(|_| is_near)
}

/// The characters of a row. A lone `-` is the format's way to write a row with none.
pub fn cells(row: &[u8]) -> &[u8] {
    if row == b"-" { b"" } else { row }
}
