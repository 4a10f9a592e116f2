//! What the writer notes of a draft, so that it can be judged before it replaces its file.

use super::digest::Digest;

/// What has become of the boards of one file.
#[derive(Default)]
pub struct Audit {
    pub digest: Digest,
    /// Whether the tool has said that it changed no cell.
    pub has_same_cells: bool,
    /// Whether some board has become none, or several.
    pub has_changed_count: bool,
    /// The number of the first board that has become none.
    pub vanished_board: Option<usize>,
    /// How many boards had been written when the tool got the one in hand.
    written_before: usize,
}

impl Audit {
    /// The tool gets a board, after so many have been `written`.
    pub fn begin_source(&mut self, written: usize) {
        self.written_before = written;
    }

    /// The tool has done with board `number`, and so many have been `written` in all.
    pub fn end_source(&mut self, number: usize, written: usize) {
        self.has_changed_count |= written != self.written_before + 1;
        if written == self.written_before {
            self.vanished_board.get_or_insert(number);
        }
    }
}
