//! Finished regions that wait for their turn in reading order.
//!
//! A region that is still open, such as a border, holds back all that start after it. So each batch, which comes in
//! order, is packed into a few bytes a region, and a heap merges the batches. Symbols are packed as text, which keeps
//! waiting regions out of the palette.

use std::cmp::Reverse;
use std::collections::binary_heap::{BinaryHeap, PeekMut};

use super::{Region, RegionFlags};
use crate::board::{Code, Palette, Point};
use crate::error::Result;

/// A priority queue of regions, by their first cells.
#[derive(Default)]
pub struct RegionQueue {
    batches: BinaryHeap<Reverse<Batch>>,
    /// The batch that is being filled, and the first cells of its first and last region.
    filling: Vec<u8>,
    first: Point,
    last: Point,
}

/// Sorted regions. Batches compare by `next`, which no two share.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Batch {
    /// The first cell of the next region, the rest of which is at `bytes[read..]`.
    next: Point,
    read: usize,
    bytes: Box<[u8]>,
}

impl RegionQueue {
    /// Adds a region. Between two calls of [`Self::take_before`], regions must come in order.
    pub fn push(&mut self, region: &Region, palette: &Palette) {
        if self.filling.is_empty() {
            self.first = region.first;
        } else {
            debug_assert!(self.last < region.first);
            pack_step(self.last, region.first, &mut self.filling);
        }
        pack_region(region, &palette.text(region.symbol), &mut self.filling);
        self.last = region.first;
    }

    /// Removes, in order, the regions that start before `end`. `each` also gets the text of the region's symbol, since
    /// the region's `symbol` code is not valid.
    pub fn take_before(&mut self, end: Point, each: &mut impl FnMut(&Region, &[u8]) -> Result<()>) -> Result<()> {
        if !self.filling.is_empty() {
            let bytes = std::mem::take(&mut self.filling).into_boxed_slice();
            self.batches.push(Reverse(Batch { next: self.first, read: 0, bytes }));
        }
        while let Some(mut least) = self.batches.peek_mut() {
            if least.0.next >= end {
                break;
            }
            let batch = &mut least.0;
            let mut rest = &batch.bytes[batch.read..];
            let (region, symbol) = unpack_region(batch.next, &mut rest);
            each(&region, symbol)?;
            if rest.is_empty() {
                PeekMut::pop(least);
            } else {
                batch.next = unpack_step(batch.next, &mut rest);
                batch.read = batch.bytes.len() - rest.len();
            }
        }
        Ok(())
    }
}

/// Appends a varint: seven bits a byte, the lowest first. The top bit says that more bytes follow.
fn pack_number(mut number: usize, bytes: &mut Vec<u8>) {
    while number >= 128 {
        bytes.push(number as u8 | 128);
        number >>= 7;
    }
    bytes.push(number as u8);
}

fn unpack_number(bytes: &mut &[u8]) -> usize {
    let mut number = 0;
    let mut shift = 0;
    while let Some(&byte) = bytes.split_off_first() {
        number |= usize::from(byte & 127) << shift;
        shift += 7;
        if byte < 128 {
            break;
        }
    }
    number
}

/// Appends the step between two points: the columns to the right; or 0, the rows down and the new column.
fn pack_step(from: Point, to: Point, bytes: &mut Vec<u8>) {
    if from.row == to.row {
        pack_number(to.col - from.col, bytes);
    } else {
        for number in [0, to.row - from.row, to.col] {
            pack_number(number, bytes);
        }
    }
}

fn unpack_step(from: Point, bytes: &mut &[u8]) -> Point {
    match unpack_number(bytes) {
        0 => Point { row: from.row + unpack_number(bytes), col: unpack_number(bytes) },
        right => Point { row: from.row, col: from.col + right },
    }
}

/// Appends a region: its symbol, its area with `has_edge` in the lowest bit, and, if it has several cells, its
/// perimeter and bounds.
fn pack_region(region: &Region, symbol: &[u8], bytes: &mut Vec<u8>) {
    pack_number(symbol.len(), bytes);
    bytes.extend_from_slice(symbol);
    pack_number(2 * region.area + usize::from(region.flags.has_edge), bytes);
    if region.area > 1 {
        let Point { row, col } = region.first;
        for number in [region.perimeter, col - region.left as usize, region.right as usize - col, region.bottom - row] {
            pack_number(number, bytes);
        }
    }
}

fn unpack_region<'a>(first: Point, bytes: &mut &'a [u8]) -> (Region, &'a [u8]) {
    let symbol_len = unpack_number(bytes);
    let symbol = bytes.split_off(..symbol_len).unwrap_or_default();
    let area_and_edge = unpack_number(bytes);
    let mut region = Region {
        first,
        symbol: Code::NOTHING,
        area: area_and_edge / 2,
        perimeter: 4,
        left: first.col as u32,
        right: first.col as u32,
        bottom: first.row,
        flags: RegionFlags { has_edge: area_and_edge % 2 == 1, ..RegionFlags::default() },
    };
    if region.area > 1 {
        region.perimeter = unpack_number(bytes);
        region.left -= unpack_number(bytes) as u32;
        region.right += unpack_number(bytes) as u32;
        region.bottom += unpack_number(bytes);
    }
    (region, symbol)
}
