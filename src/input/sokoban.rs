//! Sokoban collections, where rows are told from titles and comments by their characters.

use super::trim_spaces;

/// How much a line looks like a row.
pub enum Likeness {
    None,
    /// A row only if it touches one.
    Weak,
    Strong,
}

pub fn likeness(line: &[u8]) -> Likeness {
    let inner = trim_spaces(line);
    if inner.starts_with(b"#") && inner.ends_with(b"#") {
        Likeness::Strong
    } else if !inner.iter().all(|byte| b"#@+$*.-_ ".contains(byte)) {
        Likeness::None
    } else if inner.iter().any(|byte| b"#*".contains(byte)) {
        Likeness::Strong
    } else {
        Likeness::Weak
    }
}

/// The characters of a row. A lone `-` is the format's way to write a row with none.
pub fn cells(row: &[u8]) -> &[u8] {
    if row == b"-" { b"" } else { row }
}
