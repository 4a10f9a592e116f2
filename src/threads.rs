//! Work on other cores: helpers that read ahead of the main thread, and lists that all cores fill together.

use std::sync::Mutex;
use std::thread;

use nix::sys::signal::{SigSet, SigmaskHow};
use rustix::process::{Resource, getrlimit};

/// OpenBSD has no limit on addresses, and counts mapped memory as data.
#[cfg(target_os = "openbsd")]
const ADDRESS_SPACE: Resource = Resource::Data;
#[cfg(not(target_os = "openbsd"))]
const ADDRESS_SPACE: Resource = Resource::As;

/// How many helpers could run beside the main thread.
pub fn spare_cores() -> usize {
    // The allocator reserves 64 MiB of addresses for each thread, which a cap on memory would take from the board.
    if getrlimit(ADDRESS_SPACE).current.is_some() {
        return 0;
    }
    thread::available_parallelism().map_or(0, |cores| cores.get() - 1)
}

/// Runs `work` on a thread of its own. If none can be had, `work` is dropped.
pub fn start_helper(work: impl FnOnce() + Send + 'static) {
    // The thread inherits this mask and so takes no signal, since editing in place must be able to delay signals.
    if let Ok(signals) = SigSet::all().thread_swap_mask(SigmaskHow::SIG_BLOCK) {
        let _ = thread::Builder::new().spawn(work);
        let _ = signals.thread_set_mask();
    }
}

/// Fills a list on all cores. Each gets a function from `worker`, and calls it with the index of each item that it takes.
/// It takes `share` items at a time.
pub fn fill<T: Send, Work: FnMut(usize) -> T>(list: &mut [T], share: usize, worker: impl Fn() -> Work + Sync) {
    let helpers = if list.len() > share { spare_cores().min((list.len() - 1) / share) } else { 0 };
    let shares = Mutex::new(list.chunks_mut(share).enumerate());
    let next_share = || shares.lock().ok()?.next();
    let take_shares = || {
        let mut work = worker();
        while let Some((number, items)) = next_share() {
            for (index, item) in (number * share..).zip(items) {
                *item = work(index);
            }
        }
    };
    thread::scope(|scope| {
        for _ in 0..helpers {
            // If a thread is refused, the others do its work.
            let _ = thread::Builder::new().spawn_scoped(scope, take_shares);
        }
        take_shares();
    });
}
