//! The tools' allocator: the system's, with two additions. It is the only `unsafe` code, as the trait demands it.
//!
//! Refused memory ends the run with a message and status 2, where Rust would abort. Since the allocator does this, it
//! holds for every allocation, also inside a dependency.
//!
//! On Linux, a large block asks for huge pages. Holding a board is otherwise mostly page faults; see
//! `tests/bench/README.md`.
#![expect(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::io;

const LEAST_HUGE_BLOCK: usize = 1 << 22;

/// The global allocator of a tool.
pub struct Allocator {
    /// The whole line to print when memory is refused, since no memory may be left to format one.
    pub out_of_memory: &'static str,
}

impl Allocator {
    #[inline]
    fn checked(&self, block: *mut u8, len: usize) -> *mut u8 {
        if block.is_null() {
            let _ = rustix::io::write(io::stderr(), self.out_of_memory.as_bytes());
            std::process::exit(2);
        }
        if len >= LEAST_HUGE_BLOCK {
            prefer_huge_pages(block, len);
        }
        block
    }
}

// SAFETY: each method hands its arguments to `System` unchanged, and returns the block that it gave or never returns.
unsafe impl GlobalAlloc for Allocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        self.checked(unsafe { System.alloc(layout) }, layout.size())
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        self.checked(unsafe { System.alloc_zeroed(layout) }, layout.size())
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, len: usize) -> *mut u8 {
        self.checked(unsafe { System.realloc(block, layout, len) }, len)
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        unsafe { System.dealloc(block, layout) }
    }
}

#[cfg(target_os = "linux")]
fn prefer_huge_pages(block: *mut u8, len: usize) {
    // From the start of the page: advice for a part would split the mapping, and growing it would then copy.
    let before = block.addr() % rustix::param::page_size();
    let start = block.wrapping_sub(before).cast();
    // SAFETY: the range is the pages that hold the block, so it is mapped, and this advice changes neither their
    // contents nor their protection. The kernel may decline it.
    let _ = unsafe { rustix::mm::madvise(start, before + len, rustix::mm::Advice::LinuxHugepage) };
}

#[cfg(not(target_os = "linux"))]
fn prefer_huge_pages(_: *mut u8, _: usize) {}
