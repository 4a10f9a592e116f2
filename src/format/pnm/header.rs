//! The header of a picture, and what its cells are.

use std::rc::Rc;

use crate::board::{Orientation, Size};
use crate::error::{Error, Result};
use crate::format::{HeaderFields, Join, Raster, Shading};

/// A header with its comments is no longer than this.
const MOST_BYTES: usize = 1 << 20;

/// What a pixel is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Pixels {
    /// `#` for black and `.` for white.
    Bits,
    /// A number up to this maximum.
    Grey(u32),
    /// Three numbers up to this maximum. The cell is `#rrggbb`, the colour that they stand for.
    Colour(u32),
}

impl Pixels {
    /// The greatest number in the data.
    pub fn maximum(self) -> u32 {
        match self {
            Self::Bits => 1,
            Self::Grey(maximum) | Self::Colour(maximum) => maximum,
        }
    }

    /// How many numbers make a pixel.
    pub fn channels(self) -> usize {
        if let Self::Colour(_) = self { 3 } else { 1 }
    }

    /// The cell of a pixel. A colour's value is its three bytes.
    pub fn spell(self, value: u32) -> String {
        match self {
            Self::Bits => if value == 1 { "#" } else { "." }.into(),
            Self::Grey(_) => value.to_string(),
            Self::Colour(maximum) => format!("#{:06x}", rescaled(value, maximum, 255)),
        }
    }

    /// The pixel of a cell, if it is one. The empty word is white.
    pub fn value(self, cell: &[u8]) -> Option<u32> {
        let number = |digits: &[u8], radix| {
            digits.iter().try_fold(0u32, |number, &digit| {
                number.checked_mul(radix)?.checked_add(char::from(digit).to_digit(radix)?)
            })
        };
        match (self, cell) {
            (_, b"") => Some(self.white()),
            (Self::Bits, b".") => Some(0),
            (Self::Bits, b"#") => Some(1),
            (Self::Grey(maximum), b"0" | [b'1'..=b'9', ..]) => number(cell, 10).filter(|&value| value <= maximum),
            (Self::Colour(maximum), [b'#', digits @ ..]) if digits.len() == 6 => {
                let colour = number(digits, 16)?;
                Some(rescaled(colour, 255, maximum)).filter(|&value| rescaled(value, maximum, 255) == colour)
            }
            _ => None,
        }
    }

    /// The value of white.
    pub fn white(self) -> u32 {
        match self {
            Self::Bits => 0,
            Self::Grey(maximum) => maximum,
            Self::Colour(maximum) => maximum * 0x01_0101,
        }
    }

    /// What the cells mean: black is the wall, and white is empty.
    pub fn raster(self) -> Raster {
        let [black, white] = [u32::from(self == Self::Bits), self.white()].map(|value| self.spell(value).into_bytes());
        Raster {
            walls: vec![black],
            empty: vec![white],
            no_data: None,
            shading: Shading::Own { white: self.maximum() },
        }
    }

    /// The kind of picture, as a message names it.
    pub fn describe(self) -> String {
        match self {
            Self::Bits => "a bitmap of # and .".into(),
            Self::Grey(maximum) => format!("a grey picture with the maximum {maximum}"),
            Self::Colour(255) => "a colour picture of #rrggbb".into(),
            Self::Colour(maximum) => format!("a colour picture with the maximum {maximum}"),
        }
    }
}

/// A colour under another maximum, rounded as `pamdepth` does.
pub fn rescaled(colour: u32, from: u32, to: u32) -> u32 {
    if from == to {
        return colour;
    }
    u32::from_be_bytes(colour.to_be_bytes().map(|channel| ((u32::from(channel) * to + from / 2) / from) as u8))
}

/// All that stands before the pixels.
#[derive(Debug, Clone)]
pub struct Header {
    pub pixels: Pixels,
    pub is_raw: bool,
    pub size: Size,
    pub comments: Vec<Vec<u8>>,
}

/// What the start of some bytes is.
pub enum Parsed {
    Whole { header: Header, len: usize },
    Unfinished,
    Wrong,
}

impl Header {
    /// Reads the header that `bytes` start with, and the one blank after it.
    pub fn parse(bytes: &[u8]) -> Parsed {
        let magic = match bytes {
            [] | [b'P'] | [b'P', b'1'..=b'6'] => return Parsed::Unfinished,
            [b'P', magic @ b'1'..=b'6', next, ..] if next.is_ascii_whitespace() || *next == b'#' => *magic,
            _ => return Parsed::Wrong,
        };
        // The width, the height, and but for a bitmap the maximum.
        let wanted = if matches!(magic, b'1' | b'4') { 2 } else { 3 };
        let (mut numbers, mut comments) = (Vec::new(), Vec::new());
        let mut at = 2;
        loop {
            let rest = &bytes[at..bytes.len().min(MOST_BYTES)];
            let len = match rest.first() {
                Some(b'#') => rest.iter().position(|byte| b"\r\n".contains(byte)),
                Some(b'0'..=b'9') if numbers.len() < wanted => rest.iter().position(|byte| !byte.is_ascii_digit()),
                Some(byte) if byte.is_ascii_whitespace() => Some(1),
                Some(_) => return Parsed::Wrong,
                None => None,
            };
            let Some(len) = len else {
                return if bytes.len() < MOST_BYTES { Parsed::Unfinished } else { Parsed::Wrong };
            };
            at += len;
            match rest[0] {
                b'#' => comments.push(rest[..len].to_vec()),
                b'0'..=b'9' => numbers.push(String::from_utf8_lossy(&rest[..len]).parse().unwrap_or(usize::MAX)),
                _ if numbers.len() == wanted => break,
                _ => {}
            }
        }
        let maximum = numbers.get(2).map_or(1, |&maximum| maximum.try_into().unwrap_or(u32::MAX));
        let pixels = match magic {
            b'1' | b'4' => Pixels::Bits,
            b'2' | b'5' => Pixels::Grey(maximum),
            _ => Pixels::Colour(maximum),
        };
        let header =
            Self { pixels, is_raw: magic >= b'4', size: Size { rows: numbers[1], cols: numbers[0] }, comments };
        Parsed::Whole { header, len: at }
    }

    /// The header's lines, for a picture of this size.
    pub fn lines(&self, Size { rows, cols }: Size) -> Vec<Vec<u8>> {
        let kind = match self.pixels {
            Pixels::Bits => 1,
            Pixels::Grey(_) => 2,
            Pixels::Colour(_) => 3,
        };
        let mut lines = vec![format!("P{}", if self.is_raw { kind + 3 } else { kind }).into_bytes()];
        lines.extend(self.comments.iter().cloned());
        lines.push(format!("{cols} {rows}").into_bytes());
        if self.pixels != Pixels::Bits {
            lines.push(self.pixels.maximum().to_string().into_bytes());
        }
        lines
    }
}

impl HeaderFields for Header {
    /// The maximum, since that says how light a number is.
    fn distinction(&self, _: Orientation) -> Vec<u8> {
        if let Pixels::Grey(maximum) = self.pixels { maximum.to_string().into_bytes() } else { Vec::new() }
    }

    fn join(&self, join: &Join<'_>) -> Result<Option<Rc<dyn HeaderFields>>> {
        let mut others = join.heads.iter().filter_map(|head| head.fields::<Self>());
        match others.find(|other| other.pixels != self.pixels) {
            Some(other) => {
                let cause = format!("{} cannot be joined to {}", other.pixels.describe(), self.pixels.describe());
                Err(Error::new(cause, "make them alike with pamdepth, or with ppmtoppm"))
            }
            None => Ok(None),
        }
    }
}
