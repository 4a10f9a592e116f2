//! The text of a cell. A colour's is stored nowhere, and is spelt when it is asked for.

use std::cmp::Ordering;
use std::ops::Deref;

/// The bytes of one cell.
#[derive(Debug, Clone, Copy)]
pub enum CellText<'a> {
    Stored(&'a [u8]),
    /// `#rrggbb`.
    Colour([u8; 7]),
}

impl CellText<'_> {
    /// The text of the colour whose red, green and blue are the three low bytes of `rgb`.
    #[inline]
    pub fn of_colour(rgb: u32) -> Self {
        let digit = |shift: u32| b"0123456789abcdef"[(rgb >> shift & 15) as usize];
        Self::Colour([b'#', digit(20), digit(16), digit(12), digit(8), digit(4), digit(0)])
    }
}

/// The colour that a text spells, exactly as [`CellText::of_colour`] would.
pub fn spelt_colour(text: &[u8]) -> Option<u32> {
    let rgb = u32::from_str_radix(str::from_utf8(text.strip_prefix(b"#")?).ok()?, 16).ok()?;
    (*CellText::of_colour(rgb) == *text).then_some(rgb)
}

impl Deref for CellText<'_> {
    type Target = [u8];

    #[inline(always)]
    fn deref(&self) -> &[u8] {
        match self {
            Self::Stored(text) => text,
            Self::Colour(text) => text,
        }
    }
}

impl AsRef<[u8]> for CellText<'_> {
    #[inline]
    fn as_ref(&self) -> &[u8] {
        self
    }
}

impl<T: AsRef<[u8]>> PartialEq<T> for CellText<'_> {
    #[inline]
    fn eq(&self, other: &T) -> bool {
        **self == *other.as_ref()
    }
}

impl Eq for CellText<'_> {}

impl Ord for CellText<'_> {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        (**self).cmp(other)
    }
}

impl PartialOrd for CellText<'_> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
