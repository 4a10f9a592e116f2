//! The SIMD kernels, on bytes and on masks. Most take 64 bytes at a step, with the widest SIMD that the processor has.
//! Each is tested against a plain loop at every SIMD level.

mod automaton;
mod byte_map;
mod byte_set;
mod compare;
mod fill;
#[cfg(test)]
mod neighbour_tests;
mod neighbours;
mod numbers;
mod rows;
mod shift;
#[cfg(test)]
mod tests;
mod transpose;
mod utf8;

use std::sync::OnceLock;

use fearless_simd::{Level, Simd, prelude::*, u8x64};

use crate::hooks;
pub use automaton::{Automaton, Generations, Guard, NeighbourSum, PlaneView, Transition};
pub use byte_map::ByteMap;
pub use byte_set::ByteSet;
pub use compare::{common_prefix, equal};
pub use fill::fill;
pub use neighbours::{CountSet, Formula, GROUP, Neighbours, mark_counts};
pub use numbers::{NumberCount, count_numbers};
pub use rows::{PlainRows, plain_rows};
pub use shift::{Shifted, and_shifted, copy_shifted, count_ones, intersect, or_shifted};
pub use transpose::{TILE, transpose};
pub use utf8::CodePoints;

/// Bytes in a vector, and bits in a word of a mask.
pub const LANES: usize = 64;

/// For up to this many bytes, a plain loop finishes before a kernel has filled its first vector.
pub const FEW_BYTES: usize = 8;

/// The best SIMD level of this processor, or the lowest of its kind under `DAMIER_SIMD=fallback`.
#[inline(always)]
fn level() -> Level {
    #[cfg(test)]
    if let Some(level) = tests::FORCED_LEVEL.get() {
        return level;
    }
    static LEVEL: OnceLock<Level> = OnceLock::new();
    *LEVEL.get_or_init(|| {
        if hooks::forbids_simd() {
            hooks::trace("fallback");
            return Level::baseline();
        }
        Level::new()
    })
}

/// Runs a plain loop with the best instructions that this processor has, such as wider vectors and quicker shifts.
/// `work` must be inlined, and so must what it calls.
#[inline(always)]
pub fn with_best_instructions<T>(work: impl FnOnce() -> T) -> T {
    fearless_simd::dispatch!(level(), _simd => work())
}

/// Loads fewer bytes than a vector holds, padded with zeros.
#[inline(always)]
fn padded<S: Simd>(simd: S, bytes: &[u8]) -> u8x64<S> {
    let mut lanes = [0; LANES];
    lanes[..bytes.len()].copy_from_slice(bytes);
    u8x64::load_array(simd, lanes)
}

/// The bytes after the last whole vector.
struct Tail<S: Simd> {
    vector: u8x64<S>,
    /// The numbers of lanes before the tail's bytes, and after them.
    before: usize,
    after: usize,
}

impl<S: Simd> Tail<S> {
    #[inline(always)]
    fn of(simd: S, bytes: &[u8]) -> Option<Self> {
        let spare = match bytes.len() % LANES {
            0 => return None,
            len => LANES - len,
        };
        // Reading some bytes again is quicker than copying to a padded array.
        Some(match bytes.last_chunk::<LANES>() {
            Some(last) => Self { vector: u8x64::load_array_ref(simd, last), before: spare, after: 0 },
            None => Self { vector: padded(simd, bytes), before: 0, after: spare },
        })
    }

    /// Keeps the bits of the tail's own lanes, moved to the low end.
    #[inline(always)]
    fn own(&self, bits: u64) -> u64 {
        (bits >> self.before) & (u64::MAX >> self.after)
    }
}
