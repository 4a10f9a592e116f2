//! A cell as a small number.

/// A cell's number in a [`Palette`](super::Palette). An ASCII character's code is its own byte, so that ASCII text
/// is already a row of codes.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Code(pub u32);

impl Code {
    /// No cell has this code, nor CR's: LF and CR as cells get codes above ASCII. Line ends between the rows of a
    /// block are thus in no set, and this code can mark a place with no cell.
    pub const NOTHING: Self = Self(b'\n' as u32);
    /// The second screen column of a wide character. Its text is empty. Screens have no line ends between their rows,
    /// so this can be CR's code.
    pub const TAIL: Self = Self(b'\r' as u32);
    /// The code of a space.
    pub const SPACE: Self = Self(b' ' as u32);
    /// The code of `.`.
    pub const DOT: Self = Self(b'.' as u32);

    /// The code of black. Each other colour's is greater by its value, and no palette is long enough to reach them.
    const BLACK: u32 = 0xff00_0000;

    /// The code of the colour whose red, green and blue are the three low bytes of `rgb`. It is in no palette's list,
    /// and may only be given to a cell once the palette [expects colours](super::Palette::expect_colours).
    #[inline]
    pub fn of_colour(rgb: u32) -> Self {
        Self(Self::BLACK | rgb)
    }

    /// The colour that the code was made [of](Self::of_colour), if it was.
    #[inline]
    pub fn colour(self) -> Option<u32> {
        self.0.checked_sub(Self::BLACK)
    }

    /// The code of a cell that is one ASCII byte, other than a line end.
    #[inline]
    pub fn of_ascii(byte: u8) -> Option<Self> {
        (byte.is_ascii() && byte != b'\n' && byte != b'\r').then_some(Self(byte.into()))
    }

    /// Whether the cell can be listed or counted by itself. The second column of a wide character cannot, and every
    /// list of cells drops it by this test.
    #[inline]
    pub fn is_symbol(self) -> bool {
        self != Self::TAIL
    }

    /// The code as an index into a lookup table.
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }

    /// The code as one byte, if it fits.
    #[inline]
    pub fn to_u8(self) -> Option<u8> {
        self.0.try_into().ok()
    }
}

impl From<u8> for Code {
    #[inline]
    fn from(byte: u8) -> Self {
        Self(byte.into())
    }
}
