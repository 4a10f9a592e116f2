//! The header of a MovingAI map, and the size that it promises.

use super::{Lines, Listener, trim_blanks_end};
use crate::board::Size;
use crate::error::{Error, Result, counted, quote};

pub fn starts_header(line: &[u8]) -> bool {
    trim_blanks_end(line) == b"type octile"
}

pub struct Header {
    pub size: Size,
    line: usize,
}

impl Header {
    pub fn read(lines: &mut Lines, listener: &mut dyn Listener) -> Result<Self> {
        let line = lines.number();
        let (mut rows, mut cols) = (None, None);
        for (index, wanted) in ["type octile", "height N", "width N", "map"].into_iter().enumerate() {
            let text = trim_blanks_end(lines.next(listener)?.unwrap_or_default());
            let number_after = |name: &str| str::from_utf8(text).ok()?.strip_prefix(name)?.trim().parse::<usize>().ok();
            match (index, number_after("height "), number_after("width ")) {
                (0 | 3, ..) if text == wanted.as_bytes() => {}
                (1 | 2, Some(height), _) if rows.is_none() => rows = Some(height),
                (1 | 2, _, Some(width)) if cols.is_none() => cols = Some(width),
                _ => {
                    let message = format!(
                        "{} is where a MovingAI header has '{wanted}'; mend it, or use --from text",
                        quote(text)
                    );
                    return Err(Error::new(message).at_line(line + index));
                }
            }
        }
        Ok(Self { size: Size { rows: rows.unwrap_or(0), cols: cols.unwrap_or(0) }, line })
    }

    pub fn check_row(&self, row: usize, width: usize) -> Result<()> {
        let Size { rows, cols } = self.size;
        if row >= rows {
            Err(Error::new(format!("the map goes on, but its header says height {rows}; mend the header or the map")))
        } else if width != cols {
            let cells = counted(width, "cell");
            Err(Error::new(format!(
                "the row has {cells}, but the header says width {cols}; mend the header or the row"
            )))
        } else {
            Ok(())
        }
    }

    pub fn check_end(&self, rows: usize) -> Result<()> {
        if rows == self.size.rows {
            return Ok(());
        }
        let (found, wanted) = (counted(rows, "row"), self.size.rows);
        let message = format!("the map has {found}, but its header says height {wanted}; mend the header or the map");
        Err(Error::new(message).at_line(self.line))
    }
}
