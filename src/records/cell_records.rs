//! The fast path that writes `row col symbol` records as TSV. Each part is spelt beforehand, so a record is four
//! stores of fixed size.

use crate::board::{Axis, Bits, Block, Cells, Code, Epoch, Palette};
use crate::error::Result;
use crate::place::Notation;
use crate::scan::LANES;
use crate::text::{Output, Packed, escape};

/// Wider boards would need too large a table of columns.
const WIDEST: usize = 1 << 16;
/// The bytes that the four stores of one record may touch.
const ROOM: usize = 64;

/// The parts of records, spelt beforehand.
pub struct CellRecords {
    /// The name of each column, with the tabs that go with it.
    cols: Vec<Packed<8>>,
    /// The symbols by code. Only the first `spelled` of the `seen` codes were short enough.
    symbols: Box<[Packed<8>; 256]>,
    spelled: usize,
    seen: usize,
    epoch: Epoch,
    /// How places are written. The notation must have no labels.
    pub notation: Notation,
}

impl CellRecords {
    /// A table in which nothing is spelt yet.
    pub fn new(notation: Notation) -> Self {
        Self {
            cols: Vec::new(),
            symbols: Box::new([Packed::default(); 256]),
            spelled: 0,
            seen: 0,
            epoch: Epoch::default(),
            notation,
        }
    }

    /// Spells what a block needs, and answers whether it can be written this way.
    #[inline(always)]
    pub fn prepare(&mut self, block: &Block<'_>, palette: &Palette) -> bool {
        let fits = block.width <= WIDEST && block.range().end < Packed::NUMBERS && matches!(block.cells, Cells::U8(_));
        if self.epoch.has_passed(palette) {
            self.seen = 0;
            self.spelled = 0;
        }
        if fits && (self.cols.len() < block.width || self.seen != palette.len()) {
            self.spell(block.width, palette);
        }
        fits && self.spelled == palette.len().min(256)
    }

    #[cold]
    fn spell(&mut self, width: usize, palette: &Palette) {
        let is_last = self.notation.axis_order()[1] == Axis::Column;
        let before: &[u8] = if is_last && self.notation.address.is_none() { b"\t" } else { b"" };
        let after: &[u8] = if is_last || self.notation.address.is_none() { b"\t" } else { b"" };
        let spell = |col| Packed::of(&[before, &self.notation.name(Axis::Column, col), after].concat());
        self.cols.extend((self.cols.len()..width).filter_map(spell));
        self.seen = palette.len();
        let mut field = Vec::new();
        while self.spelled < palette.len().min(256) {
            let text = palette.text(Code(self.spelled as u32));
            field.clear();
            escape::field(&text[..text.len().min(8)], |piece| field.extend_from_slice(piece));
            let Some(symbol) = Packed::of(&field) else { break };
            self.symbols[self.spelled] = symbol;
            self.spelled += 1;
        }
    }

    /// Writes the marked cells of a block that is prepared, and returns how many they are.
    #[inline(always)]
    pub fn write(&self, block: &Block<'_>, mask: &Bits, ending: Packed<16>, out: &mut Output) -> Result<usize> {
        if self.notation.axis_order()[0] == Axis::Column {
            self.write_in_order::<true>(block, mask, ending, out)
        } else {
            self.write_in_order::<false>(block, mask, ending, out)
        }
    }

    /// The name of a row, where that is not a plain number before its column.
    #[inline(never)]
    fn row_name(&self, row: usize) -> Packed<16> {
        let after: &[u8] = if self.notation.axis_order()[1] == Axis::Row { b"\t" } else { b"" };
        Packed::of(&[&self.notation.name(Axis::Row, row), after].concat()).unwrap_or_default()
    }

    #[inline(always)]
    fn write_in_order<const IS_COLUMN_FIRST: bool>(
        &self,
        block: &Block<'_>,
        mask: &Bits,
        ending: Packed<16>,
        out: &mut Output,
    ) -> Result<usize> {
        let Cells::U8(codes) = block.cells else { return Ok(0) };
        let is_plain = !IS_COLUMN_FIRST && self.notation.is_numeric();
        let (mut row, mut row_end) = (Packed::default(), 0);
        let (mut count, mut words, mut index) = (0, mask.words(), 0);
        while let Some(empty) = first_nonzero(words) {
            let mut word = words[empty];
            (words, index) = (&words[empty + 1..], index + empty + 1);
            while word != 0 {
                let (skipped, word_start) = (word.trailing_zeros() as usize, (index - 1) * LANES);
                let at = word_start + skipped;
                if at >= row_end {
                    let rows_before = at / block.stride;
                    let index = block.first_row + rows_before;
                    row = if is_plain { Packed::number(index + self.notation.base()) } else { self.row_name(index) };
                    row_end = (rows_before + 1) * block.stride;
                }
                let in_row = word & u64::MAX >> (word_start + LANES).saturating_sub(row_end);
                let cols = &self.cols[at + block.stride - row_end..];
                let (len, records) = self.write_run::<IS_COLUMN_FIRST>(
                    in_row >> skipped,
                    &codes[at..],
                    cols,
                    [row, ending],
                    out.room(LANES * ROOM),
                );
                out.advance(len);
                (word, count) = (word ^ in_row, count + records);
            }
            out.line_ended()?;
        }
        Ok(count)
    }

    /// The hot loop, over hits in one row. Returns the bytes and the records written.
    #[inline(always)]
    fn write_run<const IS_COLUMN_FIRST: bool>(
        &self,
        mut hits: u64,
        codes: &[u8],
        cols: &[Packed<8>],
        [row, ending]: [Packed<16>; 2],
        room: &mut [u8],
    ) -> (usize, usize) {
        let (all, mut room, mut records) = (room.len(), room, 0);
        while hits != 0
            && let Some(record) = room.first_chunk_mut::<ROOM>()
        {
            let at = hits.trailing_zeros() as usize;
            let mut end = if IS_COLUMN_FIRST { cols[at].store(record, 0) } else { row.store(record, 0) };
            end = if IS_COLUMN_FIRST { row.store(record, end) } else { cols[at].store(record, end) };
            end = self.symbols[usize::from(codes[at])].store(record, end);
            end = ending.store(record, end);
            room = &mut room[end..];
            hits &= hits - 1;
            records += 1;
        }
        (all - room.len(), records)
    }
}

/// The index of the first word that is not 0. It takes four at a step, since on a sparse board most are 0.
#[inline(always)]
fn first_nonzero(words: &[u64]) -> Option<usize> {
    let (mut empty, mut rest) = (0, words);
    while let Some((four, later)) = rest.split_first_chunk::<4>() {
        if four[0] | four[1] | four[2] | four[3] != 0 {
            // With no branch, which would be guessed wrong.
            let set = (0..4).fold(0u32, |set, at| set | u32::from(four[at] != 0) << at);
            return Some(empty + set.trailing_zeros() as usize);
        }
        (empty, rest) = (empty + 4, later);
    }
    rest.iter().position(|&word| word != 0).map(|at| empty + at)
}
