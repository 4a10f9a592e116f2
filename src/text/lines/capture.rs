//! Keeps the lines that are taken, so that they can be copied as they stand.

use memchr::{memchr_iter, memrchr};

use super::Lines;

/// The captured bytes that have not been handed out: `taken`, and then the reader's buffer from `start` on.
pub(super) struct CaptureBuffer {
    taken: CapturedLines,
    pub start: usize,
}

/// Lines of an input, as they stand.
#[derive(Debug, Default)]
pub struct CapturedLines {
    text: Vec<u8>,
    /// In order, the index of each LF that belongs to a cell.
    inner_ends: Vec<usize>,
}

impl CapturedLines {
    /// Each line without its end. Lines that one cell spans count as one line.
    pub fn iter(&self) -> impl Iterator<Item = &[u8]> {
        let ends = memchr_iter(b'\n', &self.text).filter(|end| self.inner_ends.binary_search(end).is_err());
        let mut start = 0;
        ends.map(move |end| {
            let line = &self.text[start..end];
            start = end + 1;
            line.strip_suffix(b"\r").unwrap_or(line)
        })
    }
}

impl Lines {
    /// From now on, what is taken is kept for [`Self::take_captured_lines`].
    pub fn start_capture(&mut self) {
        self.capture = Some(CaptureBuffer { taken: CapturedLines::default(), start: self.start });
    }

    /// Stops keeping what is taken, for a format whose lines cannot be copied as they stand.
    pub fn stop_capture(&mut self) {
        self.capture = None;
    }

    /// Records that the end of the line just taken belongs to a cell.
    pub fn mark_inner_end(&mut self) {
        self.save_taken();
        if let Some(CaptureBuffer { taken, .. }) = &mut self.capture {
            taken.inner_ends.push(taken.text.len() - 1);
        }
    }

    /// Hands out the whole lines that have been captured, or returns `None` if there is no capture.
    pub fn take_captured_lines(&mut self) -> Option<CapturedLines> {
        self.save_taken();
        let taken = &mut self.capture.as_mut()?.taken;
        let rest = taken.text.split_off(memrchr(b'\n', &taken.text).map_or(0, |last| last + 1));
        Some(std::mem::replace(taken, CapturedLines { text: rest, inner_ends: Vec::new() }))
    }

    /// Moves all captured bytes to the end of `text`, whole lines or not. Returns false if there is no capture.
    pub fn take_captured_text(&mut self, text: &mut Vec<u8>) -> bool {
        let Some(CaptureBuffer { taken, start }) = &mut self.capture else { return false };
        text.append(&mut taken.text);
        taken.inner_ends.clear();
        text.extend_from_slice(&self.buffer[std::mem::replace(start, self.start)..self.start]);
        true
    }

    pub(super) fn save_taken(&mut self) {
        if let Some(capture) = &mut self.capture {
            capture.taken.text.extend_from_slice(&self.buffer[capture.start..self.start]);
            capture.start = self.start;
        }
    }
}
