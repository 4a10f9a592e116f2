//! A board as a PNG, written a line of pixels at a time.

use std::io::{self, Write};

use super::{Rgb, View};
use crate::board::limits;
use crate::board::{Point, Size};
use crate::error::{Error, Result};

/// Refuses a picture that is empty or past the limit.
pub fn check_picture(board: Size, scale: usize) -> Result<()> {
    let pixels = Size { rows: board.rows.saturating_mul(scale), cols: board.cols.saturating_mul(scale) };
    if pixels.area() == 0 {
        return Err(Error::new("the board has no cells; a picture needs at least one"));
    }
    if pixels.area() as u64 > limits::BOARD_CELLS || pixels.rows.max(pixels.cols) > limits::SIDE_CELLS {
        return Err(Error::limit(format!(
            "a picture of {pixels} passes the limit of 2^32 pixels, or 2^28 a side; lower --scale"
        )));
    }
    Ok(())
}

impl View<'_> {
    /// Missing cells are transparent. A highlighted cell gets a frame, or is filled if it is too small for one.
    pub fn write_picture(&self, scale: usize, file: impl Write) -> Result<()> {
        let failed = |error: io::Error| Error::writing(&error);
        let unwrapped = |error| match error {
            png::EncodingError::IoError(error) => failed(error),
            other => failed(io::Error::other(other)),
        };
        let Size { rows, cols } = self.board.size();
        let channels = if self.board.is_rectangular() { 3 } else { 4 };
        let mut encoder = png::Encoder::new(file, (cols * scale) as u32, (rows * scale) as u32);
        encoder.set_color(if channels == 3 { png::ColorType::Rgb } else { png::ColorType::Rgba });
        encoder.set_filter(png::Filter::Up);
        let mut writer = encoder.write_header().map_err(unwrapped)?;
        let mut stream = writer.stream_writer_with_size(1 << 16).map_err(unwrapped)?;
        let frame = if scale < 3 { scale } else { scale.div_ceil(5) };
        let is_frame = |pixel: usize| pixel < frame || pixel >= scale - frame;
        let mut pixels = Vec::new();
        for (row, cells) in self.board.rows().enumerate() {
            for y in 0..scale {
                if y == 0 || !self.highlights.is_empty() && is_frame(y) != is_frame(y - 1) {
                    pixels.clear();
                    for (col, code) in cells.iter().enumerate() {
                        let (own, is_marked) = (self.colors.get(code), self.highlights.contains(&Point { row, col }));
                        for x in 0..scale {
                            let Rgb([red, green, blue]) =
                                if is_marked && (is_frame(x) || is_frame(y)) { Rgb::HIGHLIGHT } else { own };
                            pixels.extend_from_slice(&[red, green, blue, u8::MAX][..channels]);
                        }
                    }
                    pixels.resize(cols * scale * channels, 0);
                }
                stream.write_all(&pixels).map_err(failed)?;
            }
        }
        stream.finish().map_err(unwrapped)?;
        writer.finish().map_err(unwrapped)
    }
}
