//! A board as a PNG, written a line of pixels at a time.
//!
//! A small picture is in full colour, at the encoder's default compression. A large one is compressed lightly, since
//! compression would take all the time. If it has at most 256 colours, it also lists them once, and packs their indices
//! into as few bits as they need.

use std::io::{self, Write};

use super::{Rgb, View};
use crate::board::{Cells, Code, Point, Size, limits};
use crate::error::{Error, Result};

/// A picture counts as small if it is within both of these limits.
const SMALL_CELLS: usize = 1 << 20;
const SMALL_PIXELS: usize = 1 << 23;

/// Red, green, blue and opacity.
type Rgba = [u8; 4];

const TRANSPARENT: Rgba = [0; 4];

/// Refuses a picture that is empty or past the limit.
pub fn check_picture(board: Size, scale: usize) -> Result<()> {
    let pixels = Size { rows: board.rows.saturating_mul(scale), cols: board.cols.saturating_mul(scale) };
    if pixels.area() == 0 {
        return Err(Error::new("the board has no cells", "a picture needs at least one"));
    }
    if limits::check_held(pixels.area()).is_err() || limits::check_sides(pixels).is_err() {
        return Err(Error::limit(
            format!("a picture of {pixels} passes the limit of 2^32 pixels, or 2^28 a side"),
            "lower --scale",
        ));
    }
    Ok(())
}

/// The pixel for each thing that a picture shows.
struct Inks<P, F> {
    of_cell: F,
    /// What `of_cell` gives for the codes of one byte.
    of_byte: [P; 256],
    highlight: P,
    missing: P,
}

impl<P: Copy, F: Fn(Code) -> P> Inks<P, F> {
    /// Fills `pixels` with one line of pixels for a row of cells, padded to `cols` cells.
    fn draw(&self, cells: Cells<'_>, cols: usize, scale: usize, pixels: &mut Vec<P>) {
        pixels.clear();
        match cells {
            Cells::U8(bytes) if scale == 1 => pixels.extend(bytes.iter().map(|&byte| self.of_byte[usize::from(byte)])),
            Cells::U32(codes) if scale == 1 => pixels.extend(codes.iter().map(|&code| (self.of_cell)(code))),
            _ => {
                for code in cells.iter() {
                    let ink = self.of_byte.get(code.index()).copied().unwrap_or_else(|| (self.of_cell)(code));
                    pixels.resize(pixels.len() + scale, ink);
                }
            }
        }
        pixels.resize(cols * scale, self.missing);
    }
}

#[inline]
fn opaque(Rgb([red, green, blue]): Rgb) -> Rgba {
    [red, green, blue, u8::MAX]
}

/// Remembers why a write failed. The encoder wraps that error in its own, which hides whether it was a closed pipe.
struct WatchedFile<W> {
    file: W,
    failure: Option<Error>,
}

impl<W: Write> Write for WatchedFile<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let outcome = self.file.write_all(bytes).inspect_err(|error| self.failure = Some(Error::writing(error)));
        outcome.map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

impl View<'_> {
    /// Writes the board as a PNG. Missing cells are transparent. A highlighted cell gets a frame, or is filled if it is
    /// too small for one.
    pub fn write_picture(&self, scale: usize, file: impl Write) -> Result<()> {
        let mut file = WatchedFile { file, failure: None };
        let outcome = self.encode(scale, &mut file);
        outcome.map_err(|error| file.failure.unwrap_or_else(|| Error::writing(&io::Error::other(error))))
    }

    fn encode(&self, scale: usize, file: impl Write) -> Result<(), png::EncodingError> {
        let size = self.board.size();
        let mut encoder = png::Encoder::new(file, (size.cols * scale) as u32, (size.rows * scale) as u32);
        encoder.set_filter(png::Filter::Up);
        if size.area() > SMALL_CELLS || size.area() * scale * scale > SMALL_PIXELS {
            encoder.set_deflate_compression(png::DeflateCompression::Level(1));
            if let Some(colors) = self.list_colors() {
                let bits = set_palette(&mut encoder, &colors);
                if scale == 1 {
                    encoder.set_filter(png::Filter::NoFilter);
                }
                let indices = foldhash::HashMap::from_iter(colors.into_iter().zip(0..=u8::MAX));
                let inks = self.inks(|color| indices.get(&color).copied().unwrap_or(0));
                return self.write_lines(encoder, scale, &inks, |pixels, bytes| pack(pixels, bits, bytes));
            }
            if scale == 1 && !self.shades.is_empty() {
                // Photographs and measurements have few repeats to search for.
                encoder.set_deflate_compression(png::DeflateCompression::FdeflateUltraFast);
            }
        }
        let inks = self.inks(|color| color);
        if !self.board.is_rectangular() {
            encoder.set_color(png::ColorType::Rgba);
            return self.write_lines(encoder, scale, &inks, |pixels, bytes| bytes.extend(pixels.as_flattened()));
        }
        encoder.set_color(png::ColorType::Rgb);
        self.write_lines(encoder, scale, &inks, |pixels, bytes| {
            bytes.resize(3 * pixels.len(), 0);
            for (place, &[red, green, blue, _]) in bytes.as_chunks_mut().0.iter_mut().zip(pixels) {
                *place = [red, green, blue];
            }
        })
    }

    /// The inks, where `convert` makes a pixel of a colour.
    fn inks<P: Copy>(&self, convert: impl Fn(Rgba) -> P) -> Inks<P, impl Fn(Code) -> P> {
        let (highlight, missing) = (convert(opaque(Rgb::HIGHLIGHT)), convert(TRANSPARENT));
        let of_cell = move |code| convert(opaque(self.color(code)));
        Inks { of_byte: std::array::from_fn(|code| of_cell(Code(code as u32))), of_cell, highlight, missing }
    }

    /// The picture's distinct colours in order, unless there are more than a PNG's palette holds.
    fn list_colors(&self) -> Option<Vec<Rgba>> {
        let symbols = self.symbols.iter().map(|&(code, _)| self.color(code));
        let highlight = (!self.highlights.is_empty()).then_some(Rgb::HIGHLIGHT);
        let mut colors = foldhash::HashSet::from_iter((!self.board.is_rectangular()).then_some(TRANSPARENT));
        for color in symbols.chain(highlight).chain(self.shades.colors(self.board)) {
            if colors.insert(opaque(color)) && colors.len() > 256 {
                return None;
            }
        }
        let mut colors = Vec::from_iter(colors);
        colors.sort_unstable();
        Some(colors)
    }

    /// Writes the PNG's header and every line of pixels. `spell` appends the bytes of one line.
    fn write_lines<P: Copy>(
        &self,
        encoder: png::Encoder<'_, impl Write>,
        scale: usize,
        inks: &Inks<P, impl Fn(Code) -> P>,
        spell: impl Fn(&[P], &mut Vec<u8>),
    ) -> Result<(), png::EncodingError> {
        let mut writer = encoder.write_header()?;
        let mut stream = writer.stream_writer_with_size(1 << 16)?;
        let frame = if scale < 3 { scale } else { scale.div_ceil(5) };
        let is_frame = |pixel: usize| pixel < frame || pixel >= scale - frame;
        let mut highlights: Vec<Point> = self.highlights.iter().copied().collect();
        highlights.sort_unstable();
        let mut highlights = &highlights[..];
        let (mut pixels, mut bytes) = (Vec::new(), Vec::new());
        for (row, cells) in self.board.rows().enumerate() {
            let marks = highlights.split_off(..highlights.partition_point(|at| at.row <= row)).unwrap_or_default();
            for y in 0..scale {
                if y == 0 || !marks.is_empty() && is_frame(y) != is_frame(y - 1) {
                    inks.draw(cells, self.board.size().cols, scale, &mut pixels);
                    for mark in marks {
                        for x in (0..scale).filter(|&x| is_frame(x) || is_frame(y)) {
                            pixels[mark.col * scale + x] = inks.highlight;
                        }
                    }
                    bytes.clear();
                    spell(&pixels, &mut bytes);
                }
                stream.write_all(&bytes)?;
            }
        }
        stream.finish()?;
        writer.finish()
    }
}

/// Sets the encoder to indexed colour with `colors` as its palette, and returns the bit depth of an index.
fn set_palette(encoder: &mut png::Encoder<'_, impl Write>, colors: &[Rgba]) -> png::BitDepth {
    let bits = match colors.len() {
        ..=2 => png::BitDepth::One,
        3..=4 => png::BitDepth::Two,
        5..=16 => png::BitDepth::Four,
        _ => png::BitDepth::Eight,
    };
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_depth(bits);
    encoder.set_palette(colors.iter().flat_map(|color| &color[..3]).copied().collect::<Vec<u8>>());
    // `TRANSPARENT` sorts first, and the colours that the tRNS chunk leaves out are opaque.
    if colors[0] == TRANSPARENT {
        encoder.set_trns(vec![0]);
    }
    bits
}

/// Appends the indices at `bits` bits each, the first in the highest bits of a byte.
fn pack(indices: &[u8], bits: png::BitDepth, bytes: &mut Vec<u8>) {
    fn pack_by<const IN_A_BYTE: usize>(indices: &[u8], bytes: &mut Vec<u8>) {
        let byte_of = |group: &[u8]| {
            let mut byte = 0;
            for (place, index) in group.iter().enumerate() {
                byte |= index << (8 - 8 / IN_A_BYTE * (place + 1));
            }
            byte
        };
        let (groups, rest) = indices.as_chunks::<IN_A_BYTE>();
        bytes.extend(groups.iter().map(|group| byte_of(group)));
        if !rest.is_empty() {
            bytes.push(byte_of(rest));
        }
    }
    match bits {
        png::BitDepth::One => pack_by::<8>(indices, bytes),
        png::BitDepth::Two => pack_by::<4>(indices, bytes),
        png::BitDepth::Four => pack_by::<2>(indices, bytes),
        _ => bytes.extend_from_slice(indices),
    }
}
