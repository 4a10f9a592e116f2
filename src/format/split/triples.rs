//! The codes of the code points that take three bytes, by their number. Chinese, Japanese and Korean have too many for
//! the vector table, and need neither a search for their ends nor a hash.

use crate::board::Code;
use crate::scan;

/// So many code points are looked up with no branch between them.
pub const BATCH: usize = 16;

/// An ASCII character's code, which no code point of three bytes can have.
const UNKNOWN: u32 = 0;

/// A table that takes no memory until it has an entry.
#[derive(Default)]
pub struct Triples(Vec<u32>);

impl Triples {
    /// Remembers a code point, if it takes three bytes.
    pub fn insert(&mut self, point: &[u8], code: Code) {
        if let Ok(bytes) = point.try_into() {
            if self.0.is_empty() {
                self.0 = vec![UNKNOWN; 1 << u16::BITS];
            }
            self.0[usize::from(number_of(bytes))] = code.0;
        }
    }

    /// Appends the codes of whole batches of known code points from `start` on, and returns where they end.
    pub fn translate(&self, text: &[u8], start: usize, codes: &mut Vec<Code>) -> usize {
        let Some(table) = self.0.first_chunk::<{ 1 << u16::BITS }>() else { return start };
        let old_len = codes.len();
        scan::with_best_instructions(
            #[inline(always)]
            || {
                for batch in text[start..].as_chunks::<3>().0.as_chunks::<BATCH>().0 {
                    let (mut found, mut is_known) = ([Code(UNKNOWN); BATCH], true);
                    for (code, &bytes) in found.iter_mut().zip(batch) {
                        *code = Code(table[usize::from(number_of(bytes))]);
                        is_known &= is_code_point(bytes) & (code.0 != UNKNOWN);
                    }
                    if !is_known {
                        break;
                    }
                    codes.extend_from_slice(&found);
                }
            },
        );
        start + 3 * (codes.len() - old_len)
    }
}

/// Whether three bytes have the form of one code point.
#[inline(always)]
fn is_code_point([first, second, third]: [u8; 3]) -> bool {
    (first & 0xf0 == 0xe0) & (second & 0xc0 == 0x80) & (third & 0xc0 == 0x80)
}

/// The code point that three bytes of UTF-8 encode.
#[inline(always)]
fn number_of([first, second, third]: [u8; 3]) -> u16 {
    u16::from(first & 0x0f) << 12 | u16::from(second & 0x3f) << 6 | u16::from(third & 0x3f)
}
