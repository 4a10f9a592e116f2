//! Reads a large file on several cores. Copying it out of the kernel's cache is most of what a simple job costs.
//!
//! Helper threads read the blocks that come next, and the caller's thread reads one itself whenever it would otherwise
//! wait. The blocks are delivered in order, and all else stays on the caller's thread, so no output depends on timing.
//!
//! The first block that is not full ends the read-ahead, and plain reads go on from that block's start. So only plain
//! reads report the file's end or a fault, also in a file that has grown or shrunk.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{Seek, SeekFrom};
use std::ops::Range;
use std::os::unix::fs::FileExt;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};

use super::CACHE_LINE;
use crate::threads;

/// One thread does all the work on what is read, so any more helpers than this would only wait for it.
const MOST_HELPERS: usize = 3;
/// Enough buffers that a helper need not sleep between two blocks.
const BUFFERS_A_THREAD: usize = 2;

/// The settings for reading ahead. Sizes are in bytes.
#[derive(Debug, Clone, Copy)]
pub struct Sharing {
    pub block: usize,
    /// The room before a block, for the start of a line that the block before it has left open.
    pub lead: usize,
    /// How much is read plainly first, so that a job that needs only the start has no thread to pay for.
    pub after: usize,
    /// How much of the file must follow `after`. For less, starting a thread costs more than it saves.
    pub least_rest: usize,
    /// The number of helper threads, or `None` for one on each other core, up to [`MOST_HELPERS`].
    pub helpers: Option<usize>,
}

impl Sharing {
    /// The settings that the tools use.
    pub const USUAL: Self = Self { block: 1 << 18, lead: 1 << 16, after: 1 << 18, least_rest: 1 << 25, helpers: None };
}

/// One full block of the file.
pub struct FileBlock {
    pub buffer: Vec<u8>,
    /// Where the block's bytes lie in the buffer. The lead comes before them.
    pub bytes: Range<usize>,
}

/// A file that is being read ahead. Dropping this leaves the file's offset after the last block that was delivered.
pub struct ReadAhead {
    shared: Arc<Shared>,
    /// The number of blocks that have been delivered.
    delivered: u64,
}

struct Shared {
    file: File,
    /// The offset of the first block.
    origin: u64,
    sharing: Sharing,
    queue: Mutex<Queue>,
    changed: Condvar,
}

#[derive(Default)]
struct Queue {
    /// The number of blocks that some thread has begun to read.
    claimed: u64,
    spare_buffers: Vec<Vec<u8>>,
    /// The blocks read and not yet delivered, by index. A block that is not full is `None`.
    blocks: BTreeMap<u64, Option<FileBlock>>,
    /// The number of threads that wait for a change. A notification costs a system call even if none waits.
    sleepers: usize,
    is_over: bool,
}

impl ReadAhead {
    /// Starts at the file's offset, unless no helper can be had.
    pub fn start(mut file: File, sharing: Sharing) -> Option<Self> {
        let helpers = sharing.helpers.unwrap_or_else(|| threads::spare_cores().min(MOST_HELPERS));
        if helpers == 0 {
            return None;
        }
        let origin = file.stream_position().ok()?;
        let queue = Queue { spare_buffers: vec![Vec::new(); BUFFERS_A_THREAD * (helpers + 1)], ..Queue::default() };
        let shared = Arc::new(Shared { file, origin, sharing, queue: Mutex::new(queue), changed: Condvar::new() });
        for _ in 0..helpers {
            let shared = shared.clone();
            // If a thread is refused, the caller's thread reads its share of the blocks.
            threads::start_helper(move || shared.help());
        }
        Some(Self { shared, delivered: 0 })
    }

    /// The next block, if it is full. The caller must recycle a buffer for each that it gets.
    pub fn next_block(&mut self) -> Option<FileBlock> {
        let mut queue = self.shared.lock();
        loop {
            if let Some(block) = queue.blocks.remove(&self.delivered) {
                self.delivered += u64::from(block.is_some());
                return block;
            }
            queue = self.shared.read_or_wait(queue);
        }
    }

    /// Adds a buffer, of any size, to the pool for later blocks.
    pub fn recycle(&self, buffer: Vec<u8>) {
        let mut queue = self.shared.lock();
        queue.spare_buffers.push(buffer);
        self.shared.wake(&queue);
    }
}

impl Drop for ReadAhead {
    fn drop(&mut self) {
        let mut queue = self.shared.lock();
        queue.is_over = true;
        self.shared.wake(&queue);
        // This cannot fail, since the file has told its offset.
        let _ = (&self.shared.file).seek(SeekFrom::Start(self.shared.offset(self.delivered)));
    }
}

impl Shared {
    fn lock(&self) -> MutexGuard<'_, Queue> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn wake(&self, queue: &Queue) {
        if queue.sleepers > 0 {
            self.changed.notify_all();
        }
    }

    fn offset(&self, index: u64) -> u64 {
        self.origin + index * self.sharing.block as u64
    }

    /// The main loop of a helper thread.
    fn help(&self) {
        let mut queue = self.lock();
        while !queue.is_over {
            queue = self.read_or_wait(queue);
        }
    }

    /// Reads the first block that is not claimed, or waits for a change if there is no buffer for it.
    fn read_or_wait<'a>(&'a self, mut queue: MutexGuard<'a, Queue>) -> MutexGuard<'a, Queue> {
        let Some(buffer) = queue.spare_buffers.pop() else {
            queue.sleepers += 1;
            queue = self.changed.wait(queue).unwrap_or_else(PoisonError::into_inner);
            queue.sleepers -= 1;
            return queue;
        };
        let index = queue.claimed;
        queue.claimed += 1;
        drop(queue);
        let block = self.read(index, buffer);
        let mut queue = self.lock();
        queue.blocks.insert(index, block);
        self.wake(&queue);
        queue
    }

    fn read(&self, index: u64, mut buffer: Vec<u8>) -> Option<FileBlock> {
        let Sharing { block, lead, .. } = self.sharing;
        buffer.resize(lead + CACHE_LINE + block, 0);
        let start = lead + (buffer.as_ptr().addr() + lead).wrapping_neg() % CACHE_LINE;
        self.file.read_exact_at(&mut buffer[start..start + block], self.offset(index)).ok()?;
        Some(FileBlock { buffer, bytes: start..start + block })
    }
}
