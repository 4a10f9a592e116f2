//! Short texts that are stored whole, as a few machine words, and decimal numbers as such texts.
//!
//! Numbers are spelled here, four digits at a lookup, because `itoa` gives a slice, whose copy has a length that
//! varies. On ten million small numbers that takes two to three times as long.

const GROUP: usize = 10_000;

/// Each number below [`GROUP`] as four digits, the first in the lowest byte.
static DIGITS: [u32; GROUP] = {
    let mut table = [0; GROUP];
    let mut n = 0;
    while n < GROUP {
        let digits = [(n / 1000) as u8, (n / 100 % 10) as u8, (n / 10 % 10) as u8, (n % 10) as u8];
        table[n] = u32::from_le_bytes(digits);
        n += 1;
    }
    table
};

/// A text of fewer than `N` bytes, with its length in the last byte. `N` is 8 or more. The default is the empty text.
#[derive(Debug, Clone, Copy)]
pub struct Packed<const N: usize>([u8; N]);

impl<const N: usize> Default for Packed<N> {
    fn default() -> Self {
        Self([0; N])
    }
}

impl<const N: usize> Packed<N> {
    /// Packs a text, if it is short enough.
    pub fn of(text: &[u8]) -> Option<Self> {
        let mut bytes = [0; N];
        bytes[..N - 1].get_mut(..text.len())?.copy_from_slice(text);
        bytes[N - 1] = text.len() as u8;
        Some(Self(bytes))
    }

    /// The length of the text. The `% N` changes nothing, but lets the compiler drop callers' bounds checks.
    #[inline]
    pub fn len(&self) -> usize {
        // Read as a word: to reach a lone byte, the compiler would break each store into five.
        let last_word = self.0.last_chunk().map_or(0, |&bytes| u64::from_le_bytes(bytes));
        (last_word >> 56) as usize % N
    }

    /// Writes all `N` bytes from `at` on, and returns where the text ends.
    #[inline]
    pub fn store(&self, room: &mut [u8], at: usize) -> usize {
        room[at..at + N].copy_from_slice(&self.0);
        at + self.len()
    }
}

impl Packed<16> {
    /// The limit below which a number can be packed.
    pub const NUMBERS: usize = GROUP * GROUP;

    #[inline]
    fn of_word(bytes: u128, len: usize) -> Self {
        Self((bytes | (len as u128) << 120).to_le_bytes())
    }

    #[inline]
    fn word(self) -> u128 {
        u128::from_le_bytes(self.0) << 8 >> 8
    }

    /// A number in decimal.
    #[inline]
    pub fn number(number: usize) -> Self {
        let digits = if number < GROUP {
            u64::from(DIGITS[number]) << 32
        } else {
            u64::from(DIGITS[number / GROUP % GROUP]) | u64::from(DIGITS[number % GROUP]) << 32
        };
        // The last digit stays even if it is 0.
        let leading_zeros = (digits | 1 << 56).trailing_zeros() as usize / 8;
        Self::of_word(((digits | 0x3030_3030_3030_3030) >> (8 * leading_zeros)).into(), 8 - leading_zeros)
    }

    /// This text with a tab and `number` put before it, if the result fits.
    #[inline]
    pub fn after_field(self, number: usize) -> Option<Self> {
        let digits = Self::number(number);
        let len = 1 + digits.len() + self.len();
        if len >= 16 || number >= Self::NUMBERS {
            return None;
        }
        Some(Self::of_word(u128::from(b'\t') | (digits.word() | self.word() << (8 * digits.len())) << 8, len))
    }
}

/// The length of a number in decimal.
pub fn digit_count(number: usize) -> usize {
    number.max(1).ilog10() as usize + 1
}

#[cfg(test)]
mod tests {
    use super::Packed;

    #[test]
    fn agrees_with_fmt() {
        let edges = (1..8).flat_map(|exponent| [10usize.pow(exponent) - 1, 10usize.pow(exponent)]);
        for number in (0..20_000).chain((0..Packed::NUMBERS).rev().step_by(9973)).chain(edges) {
            let mut room = [0; 16];
            let len = Packed::number(number).store(&mut room, 0);
            assert_eq!(&room[..len], number.to_string().as_bytes());
        }
    }
}
