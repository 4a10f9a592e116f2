//! Writes pictures: as they were read, or else in the first raw kind that holds their cells.

use std::ops::Range;

use super::header::{Header, Pixels};
use crate::board::{Bits, Board, CellText, Cells, Code, CodeCache, Epoch, Palette, Size};
use crate::error::{Error, Result, quote};
use crate::format::{Lookahead, Printer, WriteContext, WriteOptions};
use crate::scan::{self, ByteMap, ByteSet};
use crate::text::digit_count;

const LONGEST_LINE: usize = 70;
const CELLS_AT_ONCE: usize = 1 << 13;
const KINDS: [Pixels; 4] = [Pixels::Bits, Pixels::Grey(255), Pixels::Grey(65535), Pixels::Colour(255)];

/// Stands in the table for a cell that has not come yet.
const UNKNOWN: u32 = u32::MAX;

/// Makes the printer.
pub fn printer(options: WriteOptions) -> Box<dyn Printer> {
    let header = Header { pixels: Pixels::Bits, is_raw: true, size: Size::default(), comments: Vec::new() };
    Box::new(PnmPrinter {
        options,
        header,
        table: Vec::new(),
        byte_map: ByteMap::default(),
        epoch: Epoch::default(),
        values: Vec::new(),
        bits: ByteSet::from_fn(|byte| b"#.".contains(&byte)),
        black: ByteSet::from_fn(|byte| byte == b'#'),
        mask: Bits::default(),
    })
}

struct PnmPrinter {
    options: WriteOptions,
    /// The header of the picture in hand.
    header: Header,
    /// By code, the cell's value.
    table: Vec<u32>,
    /// The part of that table in which the code and the value are one byte each.
    byte_map: ByteMap,
    epoch: Epoch,
    /// The pixel values of the row in hand.
    values: Vec<u32>,
    /// The cells of a bitmap, its black one, and a mask of those in a row.
    bits: ByteSet,
    black: ByteSet,
    mask: Bits,
}

fn no_pixel(cell: &[u8]) -> Error {
    let cause = format!("with {}, the cells are not all # and ., numbers to 65535, or #rrggbb", quote(cell));
    Error::new(cause, "for a picture of any board, use gridview --png")
}

impl PnmPrinter {
    fn text<'a>(&'a self, code: Code, palette: &'a Palette) -> CellText<'a> {
        let text = palette.text(code);
        self.options.fill.as_deref().filter(|_| text.is_empty()).map_or(text, CellText::Stored)
    }

    fn forget_cells(&mut self) {
        self.table.clear();
        self.byte_map = ByteMap::default();
    }

    /// Fills `values` with the pixels of a row, and with white where the row is short.
    fn look_up(&mut self, row: Cells<'_>, palette: &Palette) -> Result<()> {
        self.table.resize(palette.len(), UNKNOWN);
        self.values.resize(row.len(), 0);
        let (table, values) = (&self.table[..], &mut self.values[..]);
        let has_unknown = match (row, self.header.pixels) {
            (Cells::U8(codes), _) => convert(codes, values, move |code| table[usize::from(code)]),
            (Cells::U32(codes), Pixels::Colour(255)) if palette.allows_duplicates() => {
                convert(codes, values, move |code| code.colour().unwrap_or(UNKNOWN))
            }
            (Cells::U32(codes), Pixels::Grey(maximum @ 256..)) if !palette.numbers().is_empty() => {
                let Range { start: black, end } = palette.numbers();
                let count = (end - black).min(maximum + 1);
                convert(codes, values, move |code| {
                    Some(code.0.wrapping_sub(black)).filter(|&grey| grey < count).unwrap_or(UNKNOWN)
                })
            }
            (Cells::U32(codes), _) => {
                convert(codes, values, move |code| table.get(code.index()).copied().unwrap_or(UNKNOWN))
            }
        };
        if has_unknown {
            self.learn(row, palette)?;
        }
        self.values.resize(self.header.size.cols, self.header.pixels.white());
        Ok(())
    }

    /// Finds the values of a row that are still unknown.
    fn learn(&mut self, row: Cells<'_>, palette: &Palette) -> Result<()> {
        let mut next = 0;
        while let Some(known) = self.values[next..].iter().position(|&value| value == UNKNOWN) {
            let (col, code) = (next + known, row.at(next + known));
            self.values[col] = match self.table.get(code.index()) {
                Some(&value) if value != UNKNOWN => value,
                _ => self.value(code, palette)?,
            };
            if let Some(entry) = self.table.get_mut(code.index()) {
                *entry = self.values[col];
            }
            next = col + 1;
        }
        if let Cells::U8(_) = row {
            self.byte_map = ByteMap::from_fn(|code| u8::try_from(*self.table.get(usize::from(code))?).ok());
        }
        Ok(())
    }

    fn value(&self, code: Code, palette: &Palette) -> Result<u32> {
        let (text, pixels) = (&*self.text(code, palette), self.header.pixels);
        pixels.value(text).ok_or_else(|| {
            let cause = format!("{} is no pixel of {}", quote(text), pixels.describe());
            let deepest = if let Pixels::Colour(_) = pixels { Pixels::Colour(255) } else { Pixels::Grey(65535) };
            let needs_depth = pixels != Pixels::Bits && deepest.value(text).is_some();
            Error::new(
                cause,
                if needs_depth {
                    "raise the maximum with pamdepth, or use --to csv"
                } else {
                    "choose another cell, or use --to csv"
                },
            )
        })
    }

    fn write_raw(&self, context: &mut WriteContext<'_>) -> Result<()> {
        for values in self.values.chunks(CELLS_AT_ONCE) {
            let room = context.out.room(3 * values.len());
            let len = match self.header.pixels {
                Pixels::Bits => store_bits(values, room),
                Pixels::Grey(..=255) => store::<1>(values, room),
                Pixels::Grey(_) => store::<2>(values, room),
                Pixels::Colour(_) => store::<3>(values, room),
            };
            context.out.advance(len);
        }
        context.out.line_ended()
    }

    fn write_plain(&self, context: &mut WriteContext<'_>) -> Result<()> {
        let gap = usize::from(self.header.pixels != Pixels::Bits);
        let mut line_len = 0;
        for &value in &self.values {
            let [_, red, green, blue] = value.to_be_bytes().map(usize::from);
            let is_colour = matches!(self.header.pixels, Pixels::Colour(_));
            let (colour, grey) = ([red, green, blue], [value as usize]);
            for &number in if is_colour { &colour[..] } else { &grey } {
                if line_len + gap + digit_count(number) > LONGEST_LINE {
                    line_len = 0;
                    context.out.end_line()?;
                } else if line_len > 0 && gap > 0 {
                    line_len += 1;
                    context.out.push_byte(b' ');
                }
                line_len += digit_count(number);
                context.out.push_number(number);
            }
        }
        context.out.end_line()
    }
}

/// Fills `values` with the value of each code, and answers whether any is [`UNKNOWN`]. There is no branch for each
/// cell, so that the compiler can take many at a step.
#[inline(always)]
fn convert<T: Copy>(codes: &[T], values: &mut [u32], value_of: impl Fn(T) -> u32) -> bool {
    scan::with_best_instructions(
        #[inline(always)]
        move || {
            let mut all_bits = 0;
            for (value, &code) in values.iter_mut().zip(codes) {
                *value = value_of(code);
                all_bits |= *value;
            }
            all_bits == UNKNOWN
        },
    )
}

/// Writes each value in so many bytes, the highest first, and returns their length.
fn store<const BYTES: usize>(values: &[u32], room: &mut [u8]) -> usize {
    scan::with_best_instructions(
        #[inline(always)]
        || {
            for (bytes, value) in room.as_chunks_mut::<BYTES>().0.iter_mut().zip(values) {
                *bytes = std::array::from_fn(|index| (value >> (8 * (BYTES - 1 - index))) as u8);
            }
        },
    );
    BYTES * values.len()
}

/// Writes each value as a bit, the first in the highest place, and returns the length in bytes.
fn store_bits(values: &[u32], room: &mut [u8]) -> usize {
    for (byte, bits) in room.iter_mut().zip(values.chunks(8)) {
        *byte = bits.iter().fold(0, |byte, &bit| byte << 1 | bit as u8) << (8 - bits.len());
    }
    values.len().div_ceil(8)
}

impl Printer for PnmPrinter {
    fn lookahead(&self) -> Lookahead {
        if self.options.layout.raster.is_some() { Lookahead::Size } else { Lookahead::AllCells }
    }

    fn needs_separator(&self) -> bool {
        false
    }

    fn check(&mut self, code: Code, palette: &Palette) -> Result<()> {
        let text = &*self.text(code, palette);
        // The picture that was read has its kind already.
        let white = self.options.layout.raster.as_ref().map(|raster| &raster.empty[0][..]);
        if let Some(&kind) = white.and_then(|white| KINDS.iter().rfind(|kind| kind.value(white).is_some())) {
            let fault = || {
                Error::new(
                    format!("{} is no pixel of this picture", quote(text)),
                    format!("give a cell such as {}", quote(kind.spell(0).as_bytes())),
                )
            };
            return kind.value(text).map(drop).ok_or_else(fault);
        }
        if KINDS.iter().any(|kind| kind.value(text).is_some()) { Ok(()) } else { Err(no_pixel(text)) }
    }

    fn survey(&mut self, board: &Board, context: &mut WriteContext<'_>) -> Result<()> {
        if context.head.fields::<Header>().is_some() {
            return Ok(());
        }
        let mut kinds = KINDS.to_vec();
        let mut seen = CodeCache::default();
        for code in board.cells().iter() {
            let text = &*self.text(code, context.palette);
            seen.get(code, context.palette, |_| kinds.retain(|kind| kind.value(text).is_some()));
            if kinds.is_empty() {
                return Err(no_pixel(text));
            }
        }
        self.header.pixels = kinds[0];
        self.forget_cells();
        Ok(())
    }

    fn begin(&mut self, size: Size, context: &mut WriteContext<'_>) -> Result<()> {
        if let Some(header) = context.head.fields::<Header>() {
            if header.pixels != self.header.pixels {
                self.forget_cells();
            }
            self.header = header.clone();
        }
        self.header.size = size;
        if size.cols == 0 {
            return Err(Error::new("a picture cannot be without columns", "use --to json"));
        }
        if self.header.is_raw && context.out.is_for_terminal() {
            let remedy = "send it to a file, look at it with gridview, or convert it with gridflip none --to spaced";
            return Err(Error::argument("a raw picture is not written to a terminal", remedy));
        }
        for line in self.header.lines(size) {
            context.out.push(&line);
            context.out.end_line()?;
        }
        Ok(())
    }

    fn row(&mut self, row: Cells<'_>, _: Option<&Bits>, context: &mut WriteContext<'_>) -> Result<()> {
        if self.epoch.has_passed(context.palette) {
            self.forget_cells();
        }
        if let (Cells::U8(codes), Pixels::Grey(..=255)) = (row, self.header.pixels)
            && self.header.is_raw
            && codes.len() == self.header.size.cols
            && self.byte_map.covers(codes)
        {
            for codes in codes.chunks(CELLS_AT_ONCE) {
                self.byte_map.apply(codes, context.out.room(codes.len()));
                context.out.advance(codes.len());
            }
            return context.out.line_ended();
        }
        if let (Cells::U8(codes), Pixels::Bits) = (row, self.header.pixels)
            && self.header.is_raw
            && codes.len() == self.header.size.cols
            && self.bits.count(codes) == codes.len()
        {
            self.black.mask(codes, self.mask.overwrite(codes.len()));
            let bytes = self.mask.words().iter().flat_map(|word| word.reverse_bits().to_be_bytes());
            let len = codes.len().div_ceil(8);
            context.out.room(len).iter_mut().zip(bytes).for_each(|(place, byte)| *place = byte);
            context.out.advance(len);
            return context.out.line_ended();
        }
        self.look_up(row, context.palette)?;
        if self.header.is_raw { self.write_raw(context) } else { self.write_plain(context) }
    }
}
