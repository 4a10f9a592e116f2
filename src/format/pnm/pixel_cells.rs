//! Gives codes to the values of pixels.
//!
//! If the tool allows duplicates, the code of a colour or of a grey of two bytes is worked out from its value. Any other
//! value is looked up when it first comes, so that a map of few values takes a byte a cell.

use std::collections::HashMap;

use super::header::{Pixels, rescaled};
use crate::board::{CellBuf, Code, Epoch, Palette, Size};
use crate::scan::{self, ByteMap};

/// The codes of the pixel values so far.
pub struct PixelCells {
    pub pixels: Pixels,
    /// The code of each grey or bit, as far as its bytes can count. One that has not come yet has [`Code::NOTHING`].
    greys: Vec<Code>,
    /// The part of `greys` whose values and codes fit a byte.
    byte_map: ByteMap,
    colours: HashMap<u32, Code, foldhash::fast::RandomState>,
    epoch: Epoch,
}

impl PixelCells {
    /// No value has a code yet.
    pub fn new(pixels: Pixels) -> Self {
        let greys = vec![Code::NOTHING; if pixels.maximum() > 255 { 1 << 16 } else { 1 << 8 }];
        Self { pixels, greys, byte_map: ByteMap::default(), colours: HashMap::default(), epoch: Epoch::default() }
    }

    /// Forgets the codes, if the palette has been compacted.
    pub fn expire(&mut self, palette: &Palette) {
        if self.epoch.has_passed(palette) {
            self.greys.fill(Code::NOTHING);
            self.byte_map = ByteMap::default();
            self.colours.clear();
        }
    }

    fn code(&mut self, value: u32, palette: &mut Palette) -> Code {
        let code = match self.pixels {
            Pixels::Colour(maximum) if palette.allows_duplicates() => {
                palette.expect_colours();
                return Code::of_colour(rescaled(value, maximum, 255));
            }
            Pixels::Colour(_) => self.colours.entry(value).or_insert(Code::NOTHING),
            Pixels::Bits | Pixels::Grey(_) => &mut self.greys[value as usize],
        };
        if *code == Code::NOTHING {
            *code = palette.code(self.pixels.spell(value).as_bytes());
        }
        *code
    }

    /// Appends a pixel, or gives back a number in it that is over the maximum.
    pub fn push(&mut self, value: u32, palette: &mut Palette, cells: &mut CellBuf) -> Result<(), u32> {
        let greatest = match self.pixels {
            Pixels::Colour(..255) => value.to_be_bytes().into_iter().max().unwrap_or(0).into(),
            Pixels::Colour(_) => 0,
            Pixels::Bits | Pixels::Grey(_) => value,
        };
        if greatest > self.pixels.maximum() {
            return Err(greatest);
        }
        cells.push(self.code(value, palette));
        Ok(())
    }

    /// Appends raw rows of a picture of this size, or gives back the first number that is over the maximum.
    pub fn push_raw(
        &mut self,
        bytes: &[u8],
        size: Size,
        palette: &mut Palette,
        cells: &mut CellBuf,
    ) -> Result<(), u32> {
        match self.pixels {
            Pixels::Bits => {
                if let Some(u8s) = cells.u8_mut() {
                    bytes.chunks(size.cols.div_ceil(8)).for_each(|row| push_bits(row, size.cols, u8s));
                }
                Ok(())
            }
            Pixels::Grey(..=255) => self.push_bytes(bytes, palette, cells),
            // To list all greys would be most of the work for a small picture.
            Pixels::Grey(maximum) if palette.allows_duplicates() && size.area() > maximum as usize => {
                let pairs = bytes.as_chunks().0;
                let greatest = || pairs.iter().map(|&pair| u16::from_be_bytes(pair)).max().unwrap_or(0);
                if maximum < u16::MAX.into() && u32::from(scan::with_best_instructions(greatest)) > maximum {
                    return self.push_pairs(pairs, palette, cells);
                }
                let Code(black) = palette.list_numbers(maximum);
                push_each(pairs, cells.u32_mut(), move |pair| Code(black + u32::from(u16::from_be_bytes(pair))));
                Ok(())
            }
            Pixels::Grey(_) => self.push_pairs(bytes.as_chunks().0, palette, cells),
            Pixels::Colour(255) if palette.allows_duplicates() => {
                palette.expect_colours();
                push_each(bytes.as_chunks().0, cells.u32_mut(), |pixel| Code::of_colour(rgb(pixel)));
                Ok(())
            }
            Pixels::Colour(_) => {
                bytes.as_chunks().0.iter().try_for_each(|&pixel| self.push(rgb(pixel), palette, cells))
            }
        }
    }

    fn push_pairs(&mut self, pairs: &[[u8; 2]], palette: &mut Palette, cells: &mut CellBuf) -> Result<(), u32> {
        pairs.iter().try_for_each(|&pair| self.push(u16::from_be_bytes(pair).into(), palette, cells))
    }

    fn push_bytes(&mut self, bytes: &[u8], palette: &mut Palette, cells: &mut CellBuf) -> Result<(), u32> {
        if let Some(u8s) = cells.u8_mut().filter(|_| self.byte_map.covers(bytes)) {
            let start = u8s.len();
            u8s.resize(start + bytes.len(), 0);
            self.byte_map.apply(bytes, &mut u8s[start..]);
            return Ok(());
        }
        // With the table's length known, no look-up needs a check of its bounds.
        let greys = &self.greys[..256];
        let code = |byte: u8| greys[usize::from(byte)];
        if !greys.contains(&Code::NOTHING) || bytes.iter().all(|&byte| code(byte) != Code::NOTHING) {
            cells.u32_mut().extend(bytes.iter().map(|&byte| code(byte)));
            return Ok(());
        }
        for &byte in bytes {
            self.push(byte.into(), palette, cells)?;
        }
        self.byte_map = ByteMap::from_fn(|byte| {
            self.greys[usize::from(byte)].to_u8().filter(|&code| Code::from(code) != Code::NOTHING)
        });
        Ok(())
    }
}

#[inline(always)]
fn rgb([red, green, blue]: [u8; 3]) -> u32 {
    u32::from_be_bytes([0, red, green, blue])
}

/// Appends the code of each pixel, in a loop that the compiler can vectorise.
#[inline(always)]
fn push_each<const BYTES: usize>(pixels: &[[u8; BYTES]], codes: &mut Vec<Code>, code: impl Fn([u8; BYTES]) -> Code) {
    let start = codes.len();
    codes.resize(start + pixels.len(), Code(0));
    let codes = &mut codes[start..];
    scan::with_best_instructions(
        #[inline(always)]
        move || {
            for (place, &pixel) in codes.iter_mut().zip(pixels) {
                *place = code(pixel);
            }
        },
    );
}

/// Appends a row of a bitmap, eight cells at a time.
fn push_bits(row: &[u8], cols: usize, cells: &mut Vec<u8>) {
    static CELLS_OF_BYTE: [[u8; 8]; 256] = {
        let (mut table, mut index) = ([[0; 8]; 256], 0);
        while index < 8 * 256 {
            let (byte, bit) = (index / 8, index % 8);
            table[byte][bit] = b".#"[byte >> (7 - bit) & 1];
            index += 1;
        }
        table
    };
    let start = cells.len();
    cells.resize(start + 8 * row.len(), 0);
    for (eight, &byte) in cells[start..].as_chunks_mut().0.iter_mut().zip(row) {
        *eight = CELLS_OF_BYTE[usize::from(byte)];
    }
    cells.truncate(start + cols);
}
