//! What the writer records about a draft, so that the draft can be judged before it replaces its file.

use super::digest::Digest;

/// What has become of the boards of one file.
#[derive(Default)]
pub struct Audit {
    pub digest: Digest,
    /// Whether the tool has said that it changed no cell.
    pub has_same_cells: bool,
    /// Whether some board has given no result, or several.
    pub has_changed_count: bool,
    /// The number of the first board that has given no result.
    pub vanished_board: Option<usize>,
    /// How many boards had been written when the tool got its current board.
    written_before: usize,
}

impl Audit {
    /// Records that the tool gets a board. `written` counts the boards written so far.
    pub fn begin_source(&mut self, written: usize) {
        self.written_before = written;
    }

    /// Records that the tool is done with board `number`. `written` counts the boards written so far.
    pub fn end_source(&mut self, number: usize, written: usize) {
        self.has_changed_count |= written != self.written_before + 1;
        if written == self.written_before {
            self.vanished_board.get_or_insert(number);
        }
    }
}
