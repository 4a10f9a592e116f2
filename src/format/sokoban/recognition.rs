//! Tells a collection of Sokoban levels from a board that only has the same characters.

use bstr::ByteSlice;

use super::is_cell;
use super::lines::{classify, expand};
use crate::format::Role;
use crate::text::{Extent, Sample, trim_blanks_end};

/// The pieces of one level.
#[derive(Default)]
struct Pieces {
    has_rows: bool,
    players: usize,
    boxes: usize,
    goals: usize,
}

impl Pieces {
    fn add(&mut self, row: &[u8]) {
        let count = |pieces: &[u8]| row.iter().filter(|byte| pieces.contains(byte)).count();
        self.players += count(b"@+");
        self.boxes += count(b"$*");
        self.goals += count(b".*+");
    }

    fn make_a_puzzle(&self) -> bool {
        self.players == 1 && self.boxes > 0 && self.boxes == self.goals
    }
}

/// Whether each level has one player and as many boxes as goals, and there are several or there is a note.
pub fn recognises(Sample { bytes, extent }: Sample<'_>) -> bool {
    if bytes.find_byteset(b"$*b").is_none() || !bytes.contains(&b'#') {
        return false;
    }
    let (mut levels, mut has_note, mut pieces) = (0, false, Pieces::default());
    // A blank line ends the last level, unless the sample does so too early.
    let last_end = (extent == Extent::Whole).then_some(&b""[..]);
    for line in bytes.lines().chain(last_end).map(trim_blanks_end) {
        let role = if line.is_empty() { Role::Blank } else { classify(line) };
        if matches!(role, Role::Row | Role::WeakRow) {
            pieces.has_rows |= role == Role::Row;
            match expand(line) {
                Ok(Some(rows)) => pieces.add(&rows),
                _ if line.iter().all(is_cell) => pieces.add(line),
                _ => return false,
            }
            continue;
        }
        let level = std::mem::take(&mut pieces);
        if level.has_rows && !level.make_a_puzzle() {
            return false;
        }
        levels += usize::from(level.has_rows);
        has_note |= role == Role::Comment && line.iter().any(u8::is_ascii_alphanumeric) || line.starts_with(b";");
    }
    levels > 1 || levels == 1 && has_note
}
