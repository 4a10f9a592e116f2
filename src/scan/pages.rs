//! Large pages for large vectors. Holding a board is otherwise mostly page faults, one for each 4 KiB; see
//! `tests/bench/README.md`. This is the one use of `unsafe`, since no safe interface gives the advice for a `Vec`.

/// Asks the kernel to back a vector's memory with huge pages, where that is worth it. It may decline.
#[cfg(target_os = "linux")]
#[expect(unsafe_code)]
pub fn prefer_huge_pages<T>(items: &mut Vec<T>) {
    let len = items.capacity() * size_of::<T>();
    if len >= 1 << 23 {
        // From the start of the page: advice for a part would split the mapping, and growing it would then copy.
        let before = items.as_ptr().addr() % rustix::param::page_size();
        let start = items.as_mut_ptr().cast::<u8>().wrapping_sub(before);
        // SAFETY: the range is the pages that hold the vector, so it is mapped, and this advice changes neither
        // their contents nor their protection.
        let _ = unsafe { rustix::mm::madvise(start.cast(), before + len, rustix::mm::Advice::LinuxHugepage) };
    }
}

#[cfg(not(target_os = "linux"))]
pub fn prefer_huge_pages<T>(_: &mut [T]) {}
