//! The rows, the columns and the box that `gridcut` is asked to keep.

use std::ops::Range;

use bstr::ByteSlice;

use crate::board::{Axis, Offset, Picked, Picks, Rect, Size, Span, split_list};
use crate::cli::{Argument, Text, invalid};
use crate::error::{Error, Result};
use crate::place::{Notation, Origin};

/// All uses of `--rows` and `--cols`, and `--box`, as they were typed. What they mean can depend on the board.
pub struct Window<'a> {
    pub rows: &'a [Text],
    pub cols: &'a [Text],
    pub frame: Option<&'a Text>,
}

impl Window<'_> {
    /// Whether `--rows` or `--cols` is given.
    pub fn has_ranges(&self) -> bool {
        !self.rows.is_empty() || !self.cols.is_empty()
    }

    /// Whether a range may count from the last row or column.
    pub fn may_count_from_end(&self) -> bool {
        self.rows.iter().chain(self.cols).any(|text| text.contains(&b'-'))
    }

    /// Refuses what is wrong on any board, so that it is reported even where there is none.
    pub fn check(&self, notation: &Notation) -> Result<()> {
        let part = self.picked(Size::default(), notation).map(|picked| picked.as_rect().unwrap_or_default());
        part.and_then(|part| self.frame(&part, notation)).map(drop).map_err(Error::of_argument)
    }

    /// The rows and columns to keep on a board of `size`, which matters only if they count from its end.
    pub fn picked(&self, size: Size, notation: &Notation) -> Result<Picked> {
        let picked = Picked {
            rows: read_lists(self.rows, Axis::Row, size.rows, notation).map_err(|error| error.about("--rows"))?,
            cols: read_lists(self.cols, Axis::Column, size.cols, notation).map_err(|error| error.about("--cols"))?,
        };
        if self.frame.is_some() && !notation.is_numeric() && picked.as_rect().is_none() {
            let cause = "--box goes by names, and a list of rows or columns moves those";
            return Err(Error::argument(cause, "cut the box first, and pipe it to a second gridcut"));
        }
        Ok(picked)
    }

    /// The box, counted from the top left of `part`.
    pub fn frame(&self, part: &Rect, notation: &Notation) -> Result<Option<Rect>> {
        let Some(text) = self.frame else { return Ok(None) };
        let (corner, size) = read_box(text, notation).map_err(|error| error.about("--box"))?;
        // Numbers count from that corner already, but a name means the same cell wherever the corner is.
        let origin = if notation.is_numeric() { Offset::default() } else { Offset::from(part.corner()) };
        let Some(point) = corner.minus(origin).point() else {
            let [corner, origin] = [corner, origin].map(|place| notation.describe(place));
            return Err(Error::new(
                format!("--box starts at {corner}, outside the board"),
                format!("start it at {origin}, or below or right of that"),
            ));
        };
        Ok(Some(Rect::new(point, size)))
    }
}

/// The indices that all uses of an option mean, among `len` rows or columns.
fn read_lists(lists: &[Text], axis: Axis, len: usize, notation: &Notation) -> Result<Picks> {
    if lists.is_empty() {
        return Ok(std::iter::once(0..usize::MAX).collect());
    }
    let mut items = Vec::new();
    for list in lists {
        // A label may have commas of its own.
        let is_one_item =
            !list.contains(&b',') || !notation.is_numeric() && notation.named_range(axis, list, len).is_ok();
        items.extend(if is_one_item { vec![list.clone()] } else { split_list(list) });
    }
    // Numbers alone may be meant to count the labels too. Beside a name, they surely count what is inside them.
    let has_name = items.iter().any(|item| Span::parse(item).is_err());
    let counts_too = has_name && notation.address.is_none() && notation.has_only_words(axis);
    let range = |item: &Text| {
        if notation.is_numeric() || counts_too && Span::parse(item).is_ok() {
            numbered_range(item, len, notation)
        } else if notation.has_label(axis, item) {
            notation.named_range(axis, item, len)
        } else {
            notation.named_range(axis, item.trim_ascii(), len)
        }
    };
    items.iter().map(range).collect()
}

fn numbered_range(text: &[u8], len: usize, notation: &Notation) -> Result<Range<usize>> {
    let has_name = text.iter().any(u8::is_ascii_alphabetic);
    let explain = |error: Error| if has_name { error.with_hint("a name needs --labels or --address") } else { error };
    let span = Span::parse(text).map_err(explain)?;
    if notation.origin == Origin::One && span.ends().any(|end| end == 0) {
        return Err(Error::new("there is no row or column 0 under --base 1", "count from 1"));
    }
    Ok(notation.range(span, len))
}

/// The top left and the size of `ROW,COL,ROWS,COLS`, or of two corners such as `B2:D5`.
fn read_box(text: &[u8], notation: &Notation) -> Result<(Offset, Size)> {
    if notation.address.is_some() {
        let (one, other) = text.split_once_str(":").unwrap_or((text, text));
        let (one, other) = (notation.read(one)?, notation.read(other)?);
        let size = Size { rows: one.down.abs_diff(other.down) + 1, cols: one.right.abs_diff(other.right) + 1 };
        return Ok((Offset { down: one.down.min(other.down), right: one.right.min(other.right) }, size));
    }
    let malformed =
        || invalid(text, "a box", "write ROW,COL,ROWS,COLS, with sides of at least 1, or B2:D5 with --address");
    let mut fields = text.rsplitn_str(3, ",");
    let mut side =
        || fields.next().and_then(|side| isize::parse(side).ok()).filter(|&side| side > 0).ok_or_else(malformed);
    let (cols, rows) = (side()? as usize, side()? as usize);
    let place = fields.next().filter(|place| place.contains(&b',')).ok_or_else(malformed)?;
    let corner = notation.read(place).map_err(|error| if notation.is_numeric() { malformed() } else { error })?;
    Ok((corner, Size { rows, cols }))
}
