//! A board that takes a byte a cell while it has at most 256 distinct cells, whatever their codes. A grey picture has
//! up to 256, and as a [`Board`] would take four times the memory. This type suits work that only moves cells.

use super::{Block, Board, CellBuf, Cells, Code, Size};
use crate::error::Result;

/// The entry in [`IndexTable::indices`] for a code that is not on the board.
const ABSENT: u16 = u16::MAX;

/// The distinct cells of a board.
#[derive(Debug, Default)]
struct IndexTable {
    /// The code for each index. There are at most 256.
    codes: Vec<Code>,
    /// For each code, its index in `codes`, or [`ABSENT`].
    indices: Vec<u16>,
}

impl IndexTable {
    /// The index of a cell, which is added if it is new and there is room. A colour's code is too high for that.
    #[inline]
    fn index(&mut self, code: Code) -> Option<u8> {
        match self.indices.get(code.index()) {
            Some(&index) if index != ABSENT => Some(index as u8),
            _ => self.add(code),
        }
    }

    #[cold]
    fn add(&mut self, code: Code) -> Option<u8> {
        let index = u8::try_from(self.codes.len()).ok().filter(|_| code.colour().is_none())?;
        self.codes.push(code);
        self.indices.resize(self.indices.len().max(code.index() + 1), ABSENT);
        self.indices[code.index()] = index.into();
        Some(index)
    }

    /// Fills `indices` with the index of each cell of a row. Returns `None` if the table overflows.
    fn index_row(&mut self, row: Cells<'_>, indices: &mut Vec<u8>) -> Option<()> {
        indices.resize(row.len(), 0);
        match row {
            Cells::U8(codes) => self.index_each(codes.iter().map(|&code| code.into()), indices),
            Cells::U32(codes) => self.index_each(codes.iter().copied(), indices),
        }
    }

    fn index_each(&mut self, codes: impl Iterator<Item = Code>, indices: &mut [u8]) -> Option<()> {
        for (code, index) in codes.zip(indices) {
            *index = self.index(code)?;
        }
        Some(())
    }

    fn clear(&mut self) {
        for code in self.codes.drain(..) {
            self.indices[code.index()] = ABSENT;
        }
    }
}

/// How the board's cells are stored.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
enum Form {
    /// Codes, all of one byte so far.
    #[default]
    U8,
    /// Indices in the table.
    Indexed,
    /// Codes of any size, since the table has overflowed or the board has been expanded.
    U32,
}

/// Rows of *stand-ins*: codes, or one-byte indices into a table. [`Self::cells_of`] turns them back into cells.
#[derive(Debug, Default)]
pub struct IndexedBoard {
    board: Board,
    form: Form,
    table: IndexTable,
    /// A buffer for the table indices of the row that is being added.
    indices: Vec<u8>,
}

impl IndexedBoard {
    /// The board as it is stored, with a stand-in for each cell.
    pub fn stand_ins(&self) -> &Board {
        &self.board
    }

    /// Reserves capacity for `cells` more cells, as [`Board::reserve`] does.
    pub fn reserve(&mut self, cells: usize) {
        self.board.reserve(cells);
    }

    /// Adds the rows of a block at the bottom, unless that passes the limit on a held board.
    pub fn push(&mut self, block: Block<'_>) -> Result<()> {
        if self.form == Form::U8 && matches!(block.cells, Cells::U32(_)) {
            self.index_held_cells();
        }
        if self.form != Form::Indexed {
            return self.board.push(block);
        }
        for row in block.rows() {
            if self.form == Form::Indexed && self.table.index_row(row, &mut self.indices).is_some() {
                self.board.push_row(Cells::U8(&self.indices))?;
            } else {
                self.expand();
                self.board.push_row(row)?;
            }
        }
        Ok(())
    }

    fn index_held_cells(&mut self) {
        for byte in self.board.cells_mut().u8_mut().into_iter().flatten() {
            // There are no more than 256 codes of one byte.
            *byte = self.table.index((*byte).into()).unwrap_or_default();
        }
        self.form = Form::Indexed;
    }

    /// Turns the stand-ins back into codes, and returns the board. From now on each cell is its own stand-in.
    pub fn expand(&mut self) -> &mut Board {
        if self.form == Form::Indexed {
            self.board.cells_mut().translate(&self.table.codes);
        }
        self.form = Form::U32;
        &mut self.board
    }

    /// The stand-in for `gap`, the cell that pads short rows. A rectangle has none, so spends no table entry on it.
    pub fn gap_stand_in(&mut self, gap: Code) -> Code {
        if self.form != Form::Indexed || self.board.is_rectangular() {
            return gap;
        }
        if let Some(index) = self.table.index(gap) {
            return index.into();
        }
        self.expand();
        gap
    }

    /// Turns stand-ins back into cells. `buffer` holds the result if the stand-ins are table indices.
    #[inline]
    pub fn cells_of<'a>(&self, stand_ins: Cells<'a>, buffer: &'a mut CellBuf) -> Cells<'a> {
        if self.form != Form::Indexed {
            return stand_ins;
        }
        buffer.clear();
        let codes = &self.table.codes[..];
        match stand_ins {
            Cells::U8(indices) => buffer.u32_mut().extend(indices.iter().map(|&index| codes[usize::from(index)])),
            Cells::U32(indices) => buffer.u32_mut().extend(indices.iter().map(|index| codes[index.index()])),
        }
        buffer.cells()
    }

    /// The number of rows, and the width of the widest.
    pub fn size(&self) -> Size {
        self.board.size()
    }

    /// Whether any cell of the board has this code.
    pub fn contains(&self, cell: Code) -> bool {
        match self.form {
            Form::Indexed => self.table.codes.contains(&cell),
            Form::U8 | Form::U32 => self.board.contains(cell),
        }
    }

    /// Forgets the rows, and keeps their memory.
    pub fn clear(&mut self) {
        self.board.clear();
        self.table.clear();
        self.form = Form::U8;
    }
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::sample::select;

    use super::*;
    use crate::testing::check_cases;

    #[test]
    fn stand_ins_give_the_cells_back_and_take_a_byte_while_the_cells_are_few() {
        // Each row is a run of codes, as its first and its length.
        let row = (select(&[0u32, 100, 200, 5000][..]), select(&[0u32, 1, 56, 100][..]));
        check_cases(300, 40, vec(vec(row, 1..6), 1..3), |boards| {
            let (mut indexed, mut buffer, mut was_indexed) = (IndexedBoard::default(), CellBuf::default(), false);
            for rows in boards {
                let mut plain = Board::default();
                indexed.clear();
                for (index, (first, len)) in rows.into_iter().enumerate() {
                    let mut row = CellBuf::default();
                    (first..first + len).for_each(|code| row.push(Code(code)));
                    plain.push_row(row.cells()).unwrap();
                    indexed.push(Block::of_row(row.cells(), index)).unwrap();
                }
                let distinct = std::collections::HashSet::<Code>::from_iter(plain.cells().iter()).len();
                assert_eq!(matches!(indexed.stand_ins().cells(), Cells::U8(_)), distinct <= 256);
                let gap = [indexed.gap_stand_in(Code(9000))];
                assert!(plain.is_rectangular() || indexed.cells_of(Cells::U32(&gap), &mut buffer).at(0) == Code(9000));
                assert_eq!(indexed.stand_ins().size(), plain.size());
                for (stand_ins, row) in indexed.stand_ins().rows().zip(plain.rows()) {
                    assert!(indexed.cells_of(stand_ins, &mut buffer).iter().eq(row.iter()));
                }
                was_indexed |= indexed.form == Form::Indexed;
            }
            was_indexed
        });
    }
}
