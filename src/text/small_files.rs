//! Reads small files on other cores, before the tool comes to them. To open and read one takes as long as most jobs on it.
//!
//! Only a file that is read whole and without a fault comes this way. Any other is opened in its turn, and reported then.

use std::path::Path;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};

use rustix::buffer::spare_capacity;
use rustix::fs::{FileType, Mode, OFlags, Stat};

use super::source::is_output;
use super::{Input, Source};
use crate::threads;

/// For fewer inputs, starting threads costs more than it saves.
const LEAST_INPUTS: usize = 256;
const LARGEST_FILE: usize = 1 << 12;
/// The helpers take turns by batches, since to wake a thread takes longer than to read a file.
const BATCH_FILES: usize = 64;
const WAITING_BATCHES: usize = 4;
/// One helper is a little slower than the tool, and two are faster.
const HELPERS: usize = 2;

/// The inputs of a run, as far as they are being read ahead.
pub struct SmallFiles {
    inputs: Arc<[Input]>,
    /// How many of them have been taken.
    taken: usize,
    batch: std::vec::IntoIter<Finding>,
    /// From each helper, its batches. Empty once reading ahead has ended.
    batches: Vec<Receiver<Vec<Finding>>>,
}

/// What a helper has made of an input.
enum Finding {
    Whole(Vec<u8>),
    Unread,
    /// A pipe or a device. Whoever writes to it may make the later files only then, so those must be read later too.
    Stream,
}

impl SmallFiles {
    /// Starts to read the inputs, if that pays.
    pub fn start(inputs: &[Input]) -> Option<Self> {
        if inputs.len() < LEAST_INPUTS || threads::spare_cores() == 0 {
            return None;
        }
        let (inputs, mut batches) = (Arc::<[Input]>::from(inputs), Vec::new());
        for helper in 0..HELPERS {
            let (inputs, (sender, receiver)) = (inputs.clone(), mpsc::sync_channel(WAITING_BATCHES));
            batches.push(receiver);
            threads::start_helper(move || {
                for batch in inputs.chunks(BATCH_FILES).skip(helper).step_by(HELPERS) {
                    if sender.send(batch.iter().map(examine).collect()).is_err() {
                        return;
                    }
                }
            });
        }
        Some(Self { inputs, taken: 0, batch: Vec::new().into_iter(), batches })
    }

    /// An input, if it is the next and has been read.
    pub fn take(&mut self, input: &Input) -> Option<Source> {
        if self.batches.is_empty() || self.inputs.get(self.taken).map(Input::name) != Some(input.name()) {
            return None;
        }
        if self.taken.is_multiple_of(BATCH_FILES) {
            self.batch = self.batches[self.taken / BATCH_FILES % HELPERS].recv().unwrap_or_default().into_iter();
        }
        self.taken += 1;
        match self.batch.next() {
            Some(Finding::Whole(bytes)) => return Some(Source::of_bytes(bytes)),
            Some(Finding::Unread) => {}
            Some(Finding::Stream) | None => self.batches.clear(),
        }
        None
    }
}

fn examine(input: &Input) -> Finding {
    let Input::File(path) = input else { return Finding::Stream };
    let Ok(about) = rustix::fs::stat(path) else { return Finding::Unread };
    match FileType::from_raw_mode(about.st_mode) {
        FileType::RegularFile => read_whole(path, &about).map_or(Finding::Unread, Finding::Whole),
        FileType::Directory => Finding::Unread,
        _ => Finding::Stream,
    }
}

/// The bytes of a small file. One read is enough if it asks for more than the file's length, and gets just that.
fn read_whole(path: &Path, about: &Stat) -> Option<Vec<u8>> {
    let len =
        usize::try_from(about.st_size).ok().filter(|len| (1..=LARGEST_FILE).contains(len) && !is_output(about))?;
    let file = rustix::fs::open(path, OFlags::RDONLY | OFlags::CLOEXEC, Mode::empty()).ok()?;
    let mut bytes = Vec::with_capacity(len + 1);
    (rustix::io::read(file, spare_capacity(&mut bytes)) == Ok(len)).then_some(bytes)
}
