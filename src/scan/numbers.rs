//! Tells whether a text is only numbers, as JSON spells them, with gaps between them.
//!
//! The grammar is walked for all numbers of a vector at once, with a bit for the place that each has reached. Adding
//! such bits to the mask of the digits carries each past its run of digits. A vector starts just after a gap, so no
//! number lies in two.

use fearless_simd::{Simd, dispatch, prelude::*, u8x64};

use super::{LANES, level};

/// What a text of only numbers and gaps has.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct NumberCount {
    pub numbers: usize,
    pub gap_bytes: usize,
}

/// Counts the numbers of a text, if it has nothing else but the bytes of `gaps`, which must be in no number. A number
/// is also declined if it has [`LANES`] bytes or more, or over three digits in its exponent.
pub fn count_numbers(text: &[u8], gaps: [u8; 2]) -> Option<NumberCount> {
    dispatch!(level(), simd => {
        let (mut count, mut rest) = (NumberCount::default(), text);
        while let Some(chunk) = rest.first_chunk() {
            rest = &rest[count_whole_words(u8x64::load_array_ref(simd, chunk), gaps, &mut count)?..];
        }
        let mut last = [gaps[0]; LANES];
        last[..rest.len()].copy_from_slice(rest);
        count_whole_words(u8x64::load_array(simd, last), gaps, &mut count)?;
        count.gap_bytes -= LANES - rest.len();
        Some(count)
    })
}

/// Counts the words of a vector as far as its last gap, and returns the length of that part, if all are numbers.
#[inline(always)]
fn count_whole_words<S: Simd>(vector: u8x64<S>, gaps: [u8; 2], count: &mut NumberCount) -> Option<usize> {
    let gap = (vector.simd_eq(gaps[0]) | vector.simd_eq(gaps[1])).to_bitmask();
    let last_gap = gap.checked_ilog2()?;
    let digit = (vector - b'0').simd_lt(10).to_bitmask();
    let zero = vector.simd_eq(b'0').to_bitmask();
    let point = vector.simd_eq(b'.').to_bitmask();
    let minus = vector.simd_eq(b'-').to_bitmask();
    let sign = minus | vector.simd_eq(b'+').to_bitmask();
    let letter_e = (vector | 0x20).simd_eq(b'e').to_bitmask();
    let past_digits = |places: u64| places.wrapping_add(digit) & !digit;
    let past_any = |places: u64, marks: u64| places & !marks | (places & marks) << 1;

    let starts = !gap & (gap << 1 | 1) & ((1 << last_gap) - 1);
    let whole = past_any(starts, minus);
    let after_whole = past_digits(whole);
    let fraction = (after_whole & point) << 1;
    let after_fraction = after_whole & !point | past_digits(fraction);
    let exponent = past_any((after_fraction & letter_e) << 1, sign);
    let ends = after_fraction & !letter_e | past_digits(exponent);

    let lacks_digits = (whole | fraction | exponent) & !digit;
    let has_leading_zero = whole & zero & digit >> 1;
    let has_long_exponent = exponent & digit >> 1 & digit >> 2 & digit >> 3;
    count.numbers += starts.count_ones() as usize;
    count.gap_bytes += gap.count_ones() as usize;
    (lacks_digits | has_leading_zero | has_long_exponent | ends & !gap == 0).then_some(last_gap as usize + 1)
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prop_oneof;

    use super::*;
    use crate::scan::tests::at_every_level;
    use crate::testing::check_cases;

    #[test]
    fn the_kernel_takes_the_numbers_that_json_does() {
        let number = "-?(0|[1-9][0-9]{0,9})(\\.[0-9]{1,20})?([eE][-+]?[0-9]{1,3})?";
        let word = prop_oneof![40 => number, 2 => "[-+.019eEx]{0,6}", 1 => "1{60,66}", 1 => "1e[0-9]{3,4}"];
        check_cases(3000, 30, vec((word, "[, ]{1,2}"), 0..20), |words| {
            let mut text = String::from_iter(words.iter().flat_map(|(word, gap)| [&word[..], gap]));
            text.pop();
            let is_number = |word: &str| {
                let exponent =
                    word.split_once(['e', 'E']).map_or("", |(_, power)| power.trim_start_matches(['-', '+']));
                let is_json = serde_json::from_str::<&serde_json::value::RawValue>(word).is_ok();
                is_json && word.len() < LANES && exponent.len() <= 3
            };
            let mut words = text.split([',', ' ']).filter(|word| !word.is_empty());
            let count = NumberCount { numbers: words.clone().count(), gap_bytes: text.matches([',', ' ']).count() };
            let wanted = words.all(is_number).then_some(count);
            at_every_level(|| assert_eq!(count_numbers(text.as_bytes(), *b", "), wanted, "{text}"));
            wanted.is_some() && text.len() > LANES
        });
    }
}
