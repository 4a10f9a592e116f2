//! The documented limits, and growth that ends in a message instead of an abort when memory is refused.

use std::collections::VecDeque;
use std::sync::Mutex;

use crate::error::{Error, Result};
use crate::scan;

pub const LINE_BYTES: usize = 1 << 28;
pub const SIDE_CELLS: usize = 1 << 28;
pub const BOARD_CELLS: u64 = 1 << 32;
pub const PATTERN_CELLS: usize = 1 << 20;

/// Memory set aside for the message, since even that little may be refused once small things have used up the rest.
static RESERVE: Mutex<Vec<u8>> = Mutex::new(Vec::new());

pub fn keep_reserve() {
    let _ = RESERVE.lock().map(|mut reserve| reserve.try_reserve_exact(1 << 14));
}

#[cold]
pub fn out_of_memory() -> Error {
    let _ = RESERVE.lock().map(|mut reserve| *reserve = Vec::new());
    Error::limit("out of memory; allow more, or work on a part of the board")
}

#[cold]
pub fn line_too_long() -> Error {
    Error::limit("the line passes the limit of 256 MiB; check that this is a text file")
}

#[cold]
pub fn side_too_long() -> Error {
    Error::limit("a side passes the limit of 2^28 (268435456) cells; ask for a smaller board")
}

/// Refuses to hold more than [`BOARD_CELLS`].
pub fn check_held(cells: usize) -> Result<()> {
    if cells as u64 > BOARD_CELLS {
        return Err(Error::limit("the board passes the limit of 2^32 cells held whole; work on a part of it"));
    }
    Ok(())
}

/// Fallible growth, for every vector whose size the input decides.
pub trait Grow<T> {
    fn make_room(&mut self, more: usize) -> Result<()>;
    fn try_push(&mut self, item: T) -> Result<()>;
    fn try_extend(&mut self, items: &[T]) -> Result<()>
    where
        T: Clone;
    fn try_resize(&mut self, len: usize, item: T) -> Result<()>
    where
        T: Clone;
}

impl<T> Grow<T> for Vec<T> {
    #[inline]
    fn make_room(&mut self, more: usize) -> Result<()> {
        if self.capacity() - self.len() >= more { Ok(()) } else { grow(self, more) }
    }

    #[inline]
    fn try_push(&mut self, item: T) -> Result<()> {
        self.make_room(1)?;
        self.push(item);
        Ok(())
    }

    #[inline]
    fn try_extend(&mut self, items: &[T]) -> Result<()>
    where
        T: Clone,
    {
        self.make_room(items.len())?;
        self.extend_from_slice(items);
        Ok(())
    }

    #[inline]
    fn try_resize(&mut self, len: usize, item: T) -> Result<()>
    where
        T: Clone,
    {
        self.make_room(len.saturating_sub(self.len()))?;
        self.resize(len, item);
        Ok(())
    }
}

/// [`Grow`], for a queue.
pub trait GrowQueue<T> {
    fn try_push_back(&mut self, item: T) -> Result<()>;
}

impl<T> GrowQueue<T> for VecDeque<T> {
    #[inline]
    fn try_push_back(&mut self, item: T) -> Result<()> {
        self.try_reserve(1).map_err(|_| out_of_memory())?;
        self.push_back(item);
        Ok(())
    }
}

/// Doubles, or under a cap on memory that refuses this, grows by an eighth.
#[cold]
fn grow<T>(items: &mut Vec<T>, more: usize) -> Result<()> {
    items
        .try_reserve(more)
        .or_else(|_| items.try_reserve_exact(more.max(items.len() / 8)))
        .map_err(|_| out_of_memory())?;
    scan::prefer_huge_pages(items);
    Ok(())
}
