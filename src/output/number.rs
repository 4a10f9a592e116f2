//! Decimal numbers without `fmt`, four digits at a lookup.

/// The most bytes that [`write`] touches.
pub const ROOM: usize = 24;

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

/// Writes the digits at the start of `room`, and perhaps junk after them. Returns how many digits.
#[inline]
pub fn write(number: usize, room: &mut [u8; ROOM]) -> usize {
    let digits = if number < GROUP {
        u64::from(DIGITS[number]) << 32
    } else if number < GROUP * GROUP {
        u64::from(DIGITS[number / GROUP]) | u64::from(DIGITS[number % GROUP]) << 32
    } else {
        return write_long(number, room);
    };
    // The last digit stays even if it is 0.
    let leading_zeros = (digits | 1 << 56).trailing_zeros() / 8;
    room[..8].copy_from_slice(&((digits | 0x3030_3030_3030_3030) >> (8 * leading_zeros)).to_le_bytes());
    8 - leading_zeros as usize
}

#[cold]
fn write_long(number: usize, room: &mut [u8; ROOM]) -> usize {
    let digits = number.to_string();
    room[..digits.len()].copy_from_slice(digits.as_bytes());
    digits.len()
}

#[cfg(test)]
mod tests {
    #[test]
    fn agrees_with_fmt() {
        let powers = (0..usize::MAX.ilog10()).map(|exponent| 10usize.pow(exponent + 1));
        let edges = powers.flat_map(|power| [power - 1, power, power + 1]);
        for number in (0..20_000).chain((0..200_000_000).step_by(9973)).chain(edges).chain([usize::MAX]) {
            let mut room = [0; super::ROOM];
            let len = super::write(number, &mut room);
            assert_eq!(&room[..len], number.to_string().as_bytes());
        }
    }
}
