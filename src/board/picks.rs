//! Rows and columns that are kept by a list, in the order of that list.

use std::ops::Range;

use super::{Axis, CellBuf, Cells, Code, Rect, Size};

/// The indices that are kept along one axis. One may be kept more than once.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Picks {
    /// None is empty, and none goes on where the one before ends.
    ranges: Vec<Range<usize>>,
    /// The new index of the start of each range.
    starts: Vec<usize>,
}

/// The rows and the columns that are kept of a board.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Picked {
    pub rows: Picks,
    pub cols: Picks,
}

impl FromIterator<Range<usize>> for Picks {
    fn from_iter<Ranges: IntoIterator<Item = Range<usize>>>(ranges: Ranges) -> Self {
        let mut picks = Self::default();
        for range in ranges.into_iter().filter(|range| !range.is_empty()) {
            match picks.ranges.last_mut() {
                Some(last) if last.end == range.start => last.end = range.end,
                _ => {
                    picks.starts.push(picks.len());
                    picks.ranges.push(range);
                }
            }
        }
        picks
    }
}

impl Picks {
    /// How many indices are kept, or the greatest number if a range is open.
    pub fn len(&self) -> usize {
        self.starts.last().zip(self.ranges.last()).map_or(0, |(start, range)| start.saturating_add(range.len()))
    }

    /// One more than the greatest index that is kept.
    pub fn end(&self) -> usize {
        self.ranges.iter().map(|range| range.end).max().unwrap_or(0)
    }

    /// The old indices, in their new order.
    pub fn iter(&self) -> impl Iterator<Item = usize> {
        self.ranges.iter().cloned().flatten()
    }

    /// Whether the indices keep their order, and each comes once.
    pub fn is_ascending(&self) -> bool {
        self.ranges.windows(2).all(|pair| pair[0].end <= pair[1].start)
    }

    /// The old index that has become `index`.
    pub fn source(&self, index: usize) -> Option<usize> {
        let at = self.starts.partition_point(|&start| start <= index).checked_sub(1)?;
        self.ranges[at].clone().nth(index - self.starts[at])
    }

    /// The new index of an old one, if that is kept. The picks must be ascending.
    pub fn position(&self, old: usize) -> Option<usize> {
        let at = self.ranges.partition_point(|range| range.end <= old);
        Some(self.starts.get(at)? + old.checked_sub(self.ranges[at].start)?)
    }

    /// Makes `kept` the cells of a row in these columns. `gap` stands for a missing cell that a real one follows.
    pub fn take(&self, row: Cells<'_>, gap: Code, kept: &mut CellBuf) {
        kept.clear();
        for (range, &start) in self.ranges.iter().zip(&self.starts).filter(|(range, _)| range.start < row.len()) {
            kept.pad(start, gap);
            kept.extend(row.slice(range.clone()));
        }
    }

    fn within(&self, len: usize) -> Self {
        self.ranges.iter().map(|range| range.start..range.end.min(len)).collect()
    }

    fn as_range(&self) -> Option<Range<usize>> {
        (self.ranges.len() < 2).then(|| self.ranges.first().cloned().unwrap_or_default())
    }
}

impl Picked {
    /// The picks along an axis.
    pub fn along(&self, axis: Axis) -> &Picks {
        if axis == Axis::Row { &self.rows } else { &self.cols }
    }

    /// The size of what is kept.
    pub fn size(&self) -> Size {
        Size { rows: self.rows.len(), cols: self.cols.len() }
    }

    /// Only what lies on a board of this size.
    pub fn within(&self, size: Size) -> Self {
        Self { rows: self.rows.within(size.rows), cols: self.cols.within(size.cols) }
    }

    /// The one rectangle that is kept, if that is all.
    pub fn as_rect(&self) -> Option<Rect> {
        Some(Rect { rows: self.rows.as_range()?, cols: self.cols.as_range()? })
    }

    /// Whether rows can be cut as they come, on a board that is at least so wide. Where a column is to stand may depend
    /// on how many of those before it the board has.
    pub fn can_stream(&self, least_width: usize) -> bool {
        let mut before_last = self.cols.ranges.iter().rev().skip(1);
        self.rows.is_ascending() && (self.cols.is_ascending() || before_last.all(|range| range.end <= least_width))
    }
}
