//! Where the cells of a board lie in a bit plane.
//!
//! Each row starts a new word. Around the cells is a margin of one bit, which is clear, or on a torus is a copy of the
//! opposite edge. So the neighbours of every cell are at the same offsets.

use std::ops::Range;

use crate::board::{Bits, Point, Size};
use crate::scan::{self, GROUP, LANES};

/// The geometry that the planes of one board share.
#[derive(Debug, Clone, Copy)]
pub struct Field {
    /// The board's size in cells, without the margin.
    pub size: Size,
    /// The number of words in a row.
    pub stride: usize,
}

fn get(words: &[u64], bit: usize) -> bool {
    words[bit / LANES] >> (bit % LANES) & 1 == 1
}

impl Field {
    /// The field for a board of this size.
    pub fn new(size: Size) -> Self {
        Self { size, stride: (size.cols + 2).div_ceil(LANES) }
    }

    /// A plane with no bit set. It has the spare words at both ends that a pass reads.
    pub fn blank_plane(self) -> Vec<u64> {
        vec![0; 1 + (self.size.rows + 2) * self.stride + GROUP]
    }

    /// The words of one row.
    #[inline]
    pub fn row(self, row: usize) -> Range<usize> {
        let start = 1 + (row + 1) * self.stride;
        start..start + self.stride
    }

    /// The words of all rows.
    pub fn words(self) -> Range<usize> {
        self.row(0).start..self.row(self.size.rows).start
    }

    /// The rows that `words`, a part of [`Self::words`], lie in.
    pub fn rows_of(self, words: &Range<usize>) -> Range<usize> {
        let first = self.row(0).start;
        (words.start - first) / self.stride..(words.end - first).div_ceil(self.stride)
    }

    /// Sets the bits of a mask in one row, from `start` on.
    pub fn put(self, plane: &mut [u64], start: Point, mask: &Bits) {
        debug_assert!(start.col + mask.len() <= self.size.cols);
        scan::or_shifted(&mut plane[self.row(start.row)], mask.words(), -1 - start.col as isize);
    }

    /// Copies the bits of columns `cols` of one row into `mask`.
    pub fn copy(self, plane: &[u64], row: usize, cols: Range<usize>, mask: &mut Bits) {
        scan::copy_shifted(mask.overwrite(cols.len()), &plane[self.row(row)], 1 + cols.start as isize);
        mask.resize(cols.len());
    }

    /// Brings the left and right margins of a torus up to date, in the rows of some words that have changed. Adds any
    /// other word that this changes to `changed`.
    pub fn wrap_sides(self, plane: &mut [u64], words: &Range<usize>, changed: &mut Vec<Range<usize>>) {
        let cols = self.size.cols;
        for row in self.rows_of(words) {
            let span = self.row(row);
            let row = &mut plane[span.clone()];
            for [margin, source] in [[0, cols], [cols + 1, 1]] {
                let differs = get(row, margin) != get(row, source);
                row[margin / LANES] ^= u64::from(differs) << (margin % LANES);
                let word = span.start + margin / LANES;
                if !words.contains(&word) && differs {
                    changed.push(word..word + 1);
                }
            }
        }
    }

    /// The margin rows of a torus above and below, each with the row that it is a copy of.
    pub fn wrapped_rows(self) -> [RowCopy; 2] {
        let above = RowCopy { source: self.row(self.size.rows - 1), start: 1 };
        let below = RowCopy { source: self.row(0), start: self.row(self.size.rows).start };
        [above, below]
    }
}

/// A row of a plane, and where its copy lies.
pub struct RowCopy {
    /// The words of the row.
    pub source: Range<usize>,
    /// The first word of the copy.
    pub start: usize,
}
