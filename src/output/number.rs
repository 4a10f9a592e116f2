//! Decimal numbers without `fmt`, four digits at a lookup.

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

/// A text of up to 15 bytes in registers, the first byte lowest.
#[derive(Debug, Clone, Copy, Default)]
pub struct Packed {
    pub bytes: u128,
    pub len: usize,
}

impl Packed {
    /// The numbers below this can be packed.
    pub const NUMBERS: usize = GROUP * GROUP;

    pub const TAB: Self = Self { bytes: b'\t' as u128, len: 1 };

    pub fn of(text: &[u8]) -> Option<Self> {
        (text.len() < 16).then(|| Self {
            bytes: text.iter().rev().fold(0, |bytes, &byte| bytes << 8 | u128::from(byte)),
            len: text.len(),
        })
    }

    #[inline]
    pub fn number(number: usize) -> Self {
        let digits = if number < GROUP {
            u64::from(DIGITS[number]) << 32
        } else {
            u64::from(DIGITS[number / GROUP % GROUP]) | u64::from(DIGITS[number % GROUP]) << 32
        };
        // The last digit stays even if it is 0.
        let leading_zeros = (digits | 1 << 56).trailing_zeros() / 8;
        Self {
            bytes: ((digits | 0x3030_3030_3030_3030) >> (8 * leading_zeros)).into(),
            len: 8 - leading_zeros as usize,
        }
    }

    /// A tab, a number and then this text, if that fits.
    #[inline]
    pub fn after_field(self, number: usize) -> Option<Self> {
        let Self { bytes, len } = Self::number(number);
        let bytes = u128::from(b'\t') | (bytes | self.bytes << (8 * len)) << 8;
        Some(Self { bytes, len: 1 + len + self.len }).filter(|joined| joined.len < 16 && number < Self::NUMBERS)
    }
}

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
            let Packed { bytes, len } = Packed::number(number);
            assert_eq!(&bytes.to_le_bytes()[..len], number.to_string().as_bytes());
        }
    }
}
