//! The short way to write `row col symbol` records as TSV. Each part is spelled beforehand, so a record is four
//! stores of fixed size.

use super::{Output, escape, number};
use crate::board::{Bits, Block, Cells, Code, Epoch, Palette};
use crate::error::Result;
use crate::scan::LANES;

/// Wider boards would need too large a table of columns.
const WIDEST: usize = 1 << 16;

/// A text shorter than `N`, a power of two, with its length in the last byte.
#[derive(Clone, Copy)]
pub struct Piece<const N: usize>([u8; N]);

impl<const N: usize> Piece<N> {
    #[inline]
    pub fn of(text: &[u8]) -> Option<Self> {
        let mut bytes = [0; N];
        bytes[..N - 1].get_mut(..text.len())?.copy_from_slice(text);
        bytes[N - 1] = text.len() as u8;
        Some(Self(bytes))
    }

    /// A number that fits, and a tab.
    #[inline]
    fn of_field(number: usize) -> Self {
        let (mut digits, mut bytes) = ([0; number::ROOM], [0; N]);
        let len = number::write(number, &mut digits) % N;
        bytes.copy_from_slice(&digits[..N]);
        (bytes[len], bytes[N - 1]) = (b'\t', len as u8 + 1);
        Self(bytes)
    }

    #[inline]
    fn store(&self, room: &mut [u8; ROOM], at: usize) -> usize {
        room[at..at + N].copy_from_slice(&self.0);
        at + usize::from(self.0[N - 1]) % N
    }
}

/// For the pieces of a record.
const ROOM: usize = 16 + 8 + 16 + 64;

#[derive(Default)]
pub struct CellRecords {
    cols: Vec<Piece<8>>,
    /// By code, as far as their spellings are short.
    symbols: Vec<Piece<16>>,
    codes_seen: usize,
    epoch: Epoch,
}

impl CellRecords {
    /// Spells what a block needs, and answers whether it can be written this way.
    #[inline]
    pub fn prepare(&mut self, block: &Block<'_>, base: usize, palette: &Palette) -> bool {
        if self.cols.len() < block.width && block.width <= WIDEST {
            self.cols.extend((self.cols.len()..block.width).map(|col| Piece::of_field(col + base)));
        }
        let codes = palette.len().min(256);
        if self.codes_seen != codes || self.epoch != palette.epoch() {
            self.learn(codes, palette);
        }
        let has_few_rows = block.first_row as u64 >> 40 == 0;
        matches!(block.cells, Cells::Narrow(_))
            && block.width <= WIDEST
            && self.symbols.len() == codes
            && has_few_rows
    }

    fn learn(&mut self, codes: usize, palette: &Palette) {
        if self.epoch != palette.epoch() {
            self.symbols.clear();
        }
        (self.codes_seen, self.epoch) = (codes, palette.epoch());
        let mut field = Vec::new();
        self.symbols.extend((self.symbols.len()..codes).map_while(|index| {
            field.clear();
            let text = palette.text(Code(index as u32));
            escape::field(&text[..text.len().min(16)], |piece| field.extend_from_slice(piece));
            Piece::of(&field)
        }));
    }

    /// Writes the marked cells of a block that is prepared, and returns how many they are.
    #[inline]
    pub fn write(
        &self,
        block: &Block<'_>,
        mask: &Bits,
        base: usize,
        ending: &Piece<64>,
        out: &mut Output,
    ) -> Result<usize> {
        let Cells::Narrow(codes) = block.cells else { return Ok(0) };
        let (cols, symbols, stride) = (&self.cols[..block.width], &self.symbols[..], block.stride);
        // So far off that the first hit is in another row.
        let (mut row, mut row_start) = (Piece([0; 16]), usize::MAX / 2);
        let mut count = 0;
        for (index, mut word) in mask.words().iter().copied().enumerate().filter(|&(_, word)| word != 0) {
            let (room, mut len) = (out.room(LANES * ROOM), 0);
            while let (1.., Some(record)) = (word, room.get_mut(len..).and_then(<[u8]>::first_chunk_mut)) {
                let at = index * LANES + word.trailing_zeros() as usize;
                let col = match cols.get(at.wrapping_sub(row_start)) {
                    Some(col) => col,
                    None => {
                        (row, row_start) =
                            (Piece::of_field(block.first_row + at / stride + base), at - at % stride);
                        &cols[at - row_start]
                    }
                };
                let end = row.store(record, 0);
                let end = col.store(record, end);
                let end = symbols[usize::from(codes[at])].store(record, end);
                len += ending.store(record, end);
                (word, count) = (word & (word - 1), count + 1);
            }
            out.advance(len);
            out.line_ended()?;
        }
        Ok(count)
    }
}
