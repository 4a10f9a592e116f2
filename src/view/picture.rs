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
struct Inks<P> {
    by_code: Vec<P>,
    highlight: P,
    missing: P,
}

impl<P: Copy> Inks<P> {
    fn map<Q>(&self, mut convert: impl FnMut(P) -> Q) -> Inks<Q> {
        let by_code = self.by_code.iter().map(|&ink| convert(ink)).collect();
        Inks { by_code, highlight: convert(self.highlight), missing: convert(self.missing) }
    }

    /// Fills `pixels` with one line of pixels for a row of cells, padded to `cols` cells.
    fn draw(&self, cells: Cells<'_>, cols: usize, scale: usize, pixels: &mut Vec<P>) {
        pixels.clear();
        match cells {
            Cells::U8(bytes) if scale == 1 => {
                pixels.extend(bytes.iter().map(|&byte| self.by_code[usize::from(byte)]));
            }
            _ => {
                for code in cells.iter() {
                    pixels.resize(pixels.len() + scale, self.by_code[code.index()]);
                }
            }
        }
        pixels.resize(cols * scale, self.missing);
    }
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
        let inks = self.inks();
        if size.area() > SMALL_CELLS || size.area() * scale * scale > SMALL_PIXELS {
            encoder.set_deflate_compression(png::DeflateCompression::Level(1));
            if let Some((colors, indices)) = list_colors(&inks) {
                let bits = set_palette(&mut encoder, &colors);
                if scale == 1 {
                    encoder.set_filter(png::Filter::NoFilter);
                }
                return self.write_lines(encoder, scale, &indices, |pixels, bytes| pack(pixels, bits, bytes));
            }
        }
        let channels = if self.board.is_rectangular() { 3 } else { 4 };
        encoder.set_color(if channels == 3 { png::ColorType::Rgb } else { png::ColorType::Rgba });
        self.write_lines(encoder, scale, &inks, |pixels, bytes| {
            for pixel in pixels {
                bytes.extend_from_slice(&pixel[..channels]);
            }
        })
    }

    /// The colour for each code. Unused entries get the commonest symbol's colour, so take no place in a PNG palette.
    fn inks(&self) -> Inks<Rgba> {
        let opaque = |Rgb([red, green, blue])| [red, green, blue, u8::MAX];
        let unused = opaque(self.colors.get(self.symbols.first().map_or(Code::SPACE, |&(code, _)| code)));
        let mut by_code = vec![unused; self.palette.len()];
        for code in self.symbols.iter().map(|&(code, _)| code).chain(self.shades.colors.keys().copied()) {
            by_code[code.index()] = opaque(self.color(code));
        }
        Inks {
            by_code,
            highlight: if self.highlights.is_empty() { unused } else { opaque(Rgb::HIGHLIGHT) },
            missing: if self.board.is_rectangular() { unused } else { TRANSPARENT },
        }
    }

    /// Writes the PNG's header and every line of pixels. `spell` appends the bytes of one line.
    fn write_lines<P: Copy>(
        &self,
        encoder: png::Encoder<'_, impl Write>,
        scale: usize,
        inks: &Inks<P>,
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

/// The distinct colours, and the inks as indices into them, unless there are more than a palette holds.
fn list_colors(inks: &Inks<Rgba>) -> Option<(Vec<Rgba>, Inks<u8>)> {
    let mut colors = [&inks.by_code[..], &[inks.highlight, inks.missing]].concat();
    colors.sort_unstable();
    colors.dedup();
    if colors.len() > 256 {
        return None;
    }
    let indices = inks.map(|color| colors.partition_point(|&other| other < color) as u8);
    Some((colors, indices))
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
