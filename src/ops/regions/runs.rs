//! A row as runs of joined cells, and where the runs of two rows touch. All of it is done on masks.

use std::ops::Range;

use super::{Joining, Label};
use crate::board::{Bits, CellBuf, Cells, Code, Palette, Remap, Remapper};
use crate::scan::LANES;

/// The runs of one row.
#[derive(Default)]
pub struct Runs {
    cells: CellBuf,
    /// The cells that are in some region.
    members: Bits,
    starts: Bits,
    /// The last cell of each run.
    ends: Bits,
    /// For each word of `starts`, the number of runs that start before it.
    ranks: Vec<u32>,
    /// The number of runs.
    pub count: usize,
    /// The label of the first run. The others follow in order.
    pub first_label: Label,
}

/// Which cell of a row faces which of the row above: cell `i + ours` faces cell `i + theirs`.
#[derive(Clone, Copy)]
pub struct Facing {
    pub ours: usize,
    pub theirs: usize,
}

impl Facing {
    /// Each cell faces the one above it.
    pub const STRAIGHT: Self = Self { ours: 0, theirs: 0 };
    /// Each cell faces the one above and to the left, or to the right.
    pub const DIAGONALS: [Self; 2] = [Self { ours: 1, theirs: 0 }, Self { ours: 0, theirs: 1 }];
}

impl Runs {
    /// The number of cells in the row.
    pub fn width(&self) -> usize {
        self.members.len()
    }

    /// Finds the runs of a row.
    pub fn assign(&mut self, cells: Cells<'_>, joining: &mut Joining, palette: &Palette) {
        self.cells.assign(cells);
        // First mark the cells that join their right neighbour.
        let joined = &mut self.ends;
        match joining {
            Joining::Equal => {
                mark_real_cells(cells, &mut self.members);
                cells.mark_equal(cells.slice(1..usize::MAX), joined);
                joined.resize(cells.len());
            }
            Joining::EqualMembers(selector) => {
                selector.mask(cells, palette, &mut self.members);
                cells.mark_equal(cells.slice(1..usize::MAX), joined);
                joined.resize(cells.len());
            }
            Joining::Members(selector) => {
                selector.mask(cells, palette, &mut self.members);
                joined.copy_from(&self.members);
                joined.and_shifted(&self.members, 1);
            }
        }
        self.starts.reset(cells.len());
        self.starts.or_shifted(joined, -1);
        for bits in [&mut self.starts, &mut self.ends] {
            bits.invert();
            bits.and_shifted(&self.members, 0);
        }
        self.ranks.clear();
        self.ranks.reserve(self.starts.words().len());
        self.count = 0;
        for word in self.starts.words() {
            self.ranks.push(self.count as u32);
            self.count += word.count_ones() as usize;
        }
    }

    /// The label and the columns of each run.
    pub fn labelled_spans(&self) -> impl Iterator<Item = (Label, Range<usize>)> {
        let spans = self.starts.ones().zip(self.ends.ones()).map(|(start, last)| start..last + 1);
        (self.first_label..).zip(spans)
    }

    /// The cell in a column.
    #[inline]
    pub fn cell(&self, col: usize) -> Code {
        self.cells.cells().at(col)
    }

    /// Whether a cell is in some region.
    pub fn is_member(&self, col: usize) -> bool {
        self.members.get(col)
    }

    /// The label of the run that holds a member.
    #[inline(always)]
    pub fn label(&self, col: usize) -> Label {
        let started = self.starts.words()[col / LANES] << (LANES - 1 - col % LANES);
        self.first_label + self.ranks[col / LANES] + started.count_ones() - 1
    }

    /// Marks each `i` at which the facing cells join. It may also mark two equal cells that are in no region, which
    /// does no harm: no run holds either.
    pub fn mark_contacts(&self, above: &Self, facing: Facing, joining: &Joining, contacts: &mut Bits) {
        if !matches!(joining, Joining::Members(_)) {
            let ours = self.cells.cells().slice(facing.ours..usize::MAX);
            ours.mark_equal(above.cells.cells().slice(facing.theirs..usize::MAX), contacts);
            return;
        }
        contacts.fill(self.width().min(above.width()));
        contacts.and_shifted(&self.members, facing.ours as isize);
        contacts.and_shifted(&above.members, facing.theirs as isize);
    }

    /// Marks one contact for each pair of runs: the first, which is where one of the two starts.
    pub fn mark_first_contacts(&self, above: &Self, facing: Facing, contacts: &Bits, firsts: &mut Bits) {
        firsts.reset(contacts.len());
        firsts.or_shifted(&self.starts, facing.ours as isize);
        firsts.or_shifted(&above.starts, facing.theirs as isize);
        firsts.and_shifted(contacts, 0);
    }
}

/// Marks every cell that is not the second column of a wide character.
fn mark_real_cells(cells: Cells<'_>, marks: &mut Bits) {
    if let Cells::U8(bytes) = cells
        && memchr::memchr(Code::TAIL.0 as u8, bytes).is_none()
    {
        marks.fill(cells.len());
    } else {
        marks.assign(cells.len(), |col| cells.at(col).is_symbol());
    }
}

impl Remap for Runs {
    fn remap(&mut self, remapper: &mut Remapper<'_>) {
        self.cells.remap(remapper);
    }
}
