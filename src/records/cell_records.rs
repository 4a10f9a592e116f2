//! The short way to write `row col symbol` records as TSV. Each part is spelled beforehand, so a record is four
//! stores of fixed size.

use crate::board::{Bits, Block, Cells, Code, Epoch, Palette};
use crate::error::Result;
use crate::scan::LANES;
use crate::text::Packed;
use crate::text::{Output, escape};

/// Wider boards would need too large a table of columns.
const WIDEST: usize = 1 << 16;
/// For the four parts of a record.
const ROOM: usize = 64;

/// The spelled parts of records.
pub struct CellRecords {
    /// Each between its two tabs.
    cols: Vec<Packed<8>>,
    /// By code. Only the first `spelled` of the `seen` codes were short enough.
    symbols: Box<[Packed<8>; 256]>,
    spelled: usize,
    seen: usize,
    epoch: Epoch,
    base: usize,
}

impl CellRecords {
    /// Coordinates count from `base`.
    pub fn new(base: usize) -> Self {
        Self {
            cols: Vec::new(),
            symbols: Box::new([Packed::default(); 256]),
            spelled: 0,
            seen: 0,
            epoch: Epoch::default(),
            base,
        }
    }

    /// Spells what a block needs, and answers whether it can be written this way.
    #[inline(always)]
    pub fn prepare(&mut self, block: &Block<'_>, palette: &Palette) -> bool {
        let fits =
            block.width <= WIDEST && block.range().end < Packed::NUMBERS && matches!(block.cells, Cells::Narrow(_));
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
        self.cols.extend(
            (self.cols.len()..width).filter_map(|col| Packed::of(format!("\t{}\t", col + self.base).as_bytes())),
        );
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
        let Cells::Narrow(codes) = block.cells else { return Ok(0) };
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
                    (row, row_end) =
                        (Packed::number(block.first_row + rows_before + self.base), (rows_before + 1) * block.stride);
                }
                let in_row = word & u64::MAX >> (word_start + LANES).saturating_sub(row_end);
                let cols = &self.cols[at + block.stride - row_end..];
                let (len, records) =
                    self.write_run(in_row >> skipped, &codes[at..], cols, [row, ending], out.room(LANES * ROOM));
                out.advance(len);
                (word, count) = (word ^ in_row, count + records);
            }
            out.line_ended()?;
        }
        Ok(count)
    }

    /// The hot loop, over hits in one row. Returns the bytes and the records written.
    #[inline(always)]
    fn write_run(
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
            let mut end = row.store(record, 0);
            end = cols[at].store(record, end);
            end = self.symbols[usize::from(codes[at])].store(record, end);
            end = ending.store(record, end);
            room = &mut room[end..];
            hits &= hits - 1;
            records += 1;
        }
        (all - room.len(), records)
    }
}

/// Four words at a step, since on a sparse board most are empty.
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
