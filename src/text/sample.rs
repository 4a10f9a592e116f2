//! The start of an input, from which it is inferred how to read the rest.

use std::fs::File;
use std::time::{Duration, Instant};

use bstr::ByteSlice;
use rustix::event::{PollFd, PollFlags, Timespec, poll};

/// The length of a full sample.
pub const BYTES: usize = 1 << 16;

/// Once a pipe has given a line: the longest single wait for more, and the longest in all. A live stream thus flows.
const SILENCE: Duration = Duration::from_millis(500);
const PATIENCE: Duration = Duration::from_secs(1);

/// The first bytes of an input, decoded.
#[derive(Debug, Clone, Copy)]
pub struct Sample<'a> {
    pub bytes: &'a [u8],
    pub extent: Extent,
}

/// How much of its input a sample covers.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Extent {
    Whole,
    /// The first [`BYTES`] of the input. The sample may end anywhere, even inside a character.
    Full,
    /// What a pipe gave before it fell silent. It has a whole line.
    Paused,
}

/// Whether some bytes have a line end. A last CR may yet turn out to be half of one.
pub(super) fn has_line(bytes: &[u8]) -> bool {
    bytes.trim_end_with(|last| last == '\r').find_byteset(b"\r\n").is_some()
}

/// Waits for a pipe to have more bytes or to end, and returns false if the wait times out.
pub(super) fn wait_for_more(pipe: &File, first_line_came: Instant) -> bool {
    let wait = SILENCE.min(PATIENCE.saturating_sub(first_line_came.elapsed()));
    let timeout = Timespec { tv_sec: 0, tv_nsec: wait.subsec_nanos().into() };
    // If the wait fails, the read will tell why.
    poll(&mut [PollFd::new(pipe, PollFlags::IN)], Some(&timeout)) != Ok(0)
}
