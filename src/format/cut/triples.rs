//! The codes of the code points that take three bytes, by their number. Chinese, Japanese and Korean have too many for
//! the vector table, and need neither a search for their ends nor a hash.

use crate::board::Code;

/// An ASCII character's code, which no code point of three bytes can have.
const UNKNOWN: Code = Code(0);

/// A table that takes no memory until it has an entry.
#[derive(Default)]
pub struct Triples(Vec<Code>);

impl Triples {
    /// Remembers a code point, if it takes three bytes.
    pub fn insert(&mut self, point: &[u8], code: Code) {
        if let Ok(bytes) = point.try_into()
            && let Some(number) = number_of(bytes)
        {
            if self.0.len() <= number {
                self.0.resize((number + 1).next_power_of_two(), UNKNOWN);
            }
            self.0[number] = code;
        }
    }

    /// Appends the codes of the known code points from `start` on, and returns where the first other byte is.
    pub fn translate(&self, text: &[u8], start: usize, codes: &mut Vec<Code>) -> usize {
        let (old_len, triples) = (codes.len(), text[start..].as_chunks::<3>().0);
        codes.extend(triples.iter().map_while(|&bytes| {
            let code = *self.0.get(number_of(bytes)?)?;
            (code != UNKNOWN).then_some(code)
        }));
        start + 3 * (codes.len() - old_len)
    }
}

/// The number that three bytes spell, if they have the form of one code point.
#[inline(always)]
fn number_of([first, second, third]: [u8; 3]) -> Option<usize> {
    let (high, middle, low) = (usize::from(first ^ 0xe0), usize::from(second ^ 0x80), usize::from(third ^ 0x80));
    (high << 2 | middle | low < 64).then_some(high << 12 | middle << 6 | low)
}
