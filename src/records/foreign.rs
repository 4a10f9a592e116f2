//! Files of other programs that look like records, and would be misread as such.

use crate::error::{Error, Result};

/// Refuses an input whose first line names such a format. `has_options` is whether `--skip` and `--comment` apply.
pub fn refuse(first_line: &[u8], has_options: bool) -> Result<()> {
    let (format, remedy) = if first_line.starts_with(b"%%MatrixMarket") {
        ("Matrix Market", matrix_market_remedy(first_line, has_options))
    } else if first_line.starts_with(b"#Life 1.06") && has_options {
        ("Life 1.06", "use --comment '#' --xy --fit --mark O")
    } else if first_line.starts_with(b"#Life 1.06") {
        ("Life 1.06", "pass it through grep -v '^#', and use --xy")
    } else if first_line.starts_with(b"#Life 1.05") {
        ("Life 1.05", "no option reads it, so save it as RLE, which is a board")
    } else {
        return Ok(());
    };
    Err(Error::new(format!("this is a {format} file, not plain records"), remedy).at_line(1))
}

fn matrix_market_remedy(first_line: &[u8], has_options: bool) -> &'static str {
    let lower = first_line.to_ascii_lowercase();
    let has = |wanted: &[u8]| lower.split(u8::is_ascii_whitespace).any(|word| word == wanted);
    // An array has no coordinates, and a symmetric matrix lists only half of its cells.
    if !has(b"coordinate") || !has(b"general") {
        "no option reads this kind, so save it as coordinate and general"
    } else if !has_options {
        "pass it through grep -v '^%' | tail -n +2, and use --base 1"
    } else if has(b"pattern") {
        "use --comment % --skip 1 --base 1 --mark X"
    } else {
        "use --comment % --skip 1 --base 1 --to csv"
    }
}
