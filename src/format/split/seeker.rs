//! Splits a line for a tool that only looks for one word, so that no cell is looked up.
//!
//! Masks show the pieces that start and end where that word would. All other cells get one stand-in.

use super::ends::EndFinder;
use crate::board::{Bits, CellBuf, Code, Delimiter, OnlyWord, Palette};
use crate::hooks;
use crate::scan::{self, ByteSet, LANES};

/// On a shorter line, the masks take longer than the look-ups.
const SHORTEST_LINE: usize = 64;

/// The splitter for lines in which only its own spelling can match the word.
pub struct Seeker {
    word: Vec<u8>,
    stand_in: Code,
    separator: u8,
    /// Whether a run of separators counts as one.
    joins_separators: bool,
    /// The bytes that leave a line to the usual splitter: quotes, padding, and what other spellings are made of.
    doubtful: ByteSet,
    first_letter: ByteSet,
    end_finder: EndFinder,
    ends: Bits,
    starts: Bits,
}

impl Seeker {
    /// A splitter for this word, if the delimiter is one byte.
    pub fn new(word: &OnlyWord, delimiter: &Delimiter) -> Option<Self> {
        let (&[separator], &first) = (delimiter.as_bytes(), word.text.first()?) else { return None };
        let is_sure = |byte: u8| {
            if word.matches_by_value { byte.is_ascii_digit() } else { byte.is_ascii_graphic() && byte != b'"' }
        };
        (separator.is_ascii() && separator != b'"' && !word.text.contains(&separator)).then(|| Self {
            word: word.text.clone(),
            stand_in: Code::from(if first == b'0' { b'1' } else { b'0' }),
            separator,
            joins_separators: *delimiter == Delimiter::Blanks,
            doubtful: ByteSet::from_fn(|byte| byte != separator && !is_sure(byte)),
            first_letter: ByteSet::from_fn(|byte| byte == first),
            end_finder: EndFinder::new(&Delimiter::byte(separator)),
            ends: Bits::default(),
            starts: Bits::default(),
        })
    }

    /// Appends the cells of a line, or answers no if the usual splitter must.
    pub fn split(&mut self, line: &[u8], palette: &mut Palette, cells: &mut CellBuf) -> bool {
        // Empty cells at the end may be dropped, so they must be seen for what they are.
        let is_sure = line.len() >= SHORTEST_LINE
            && !line.ends_with(&[self.separator])
            && self.doubtful.count(&line[..SHORTEST_LINE]) == 0
            && self.doubtful.count(line) == 0;
        if !is_sure {
            return false;
        }
        self.end_finder.mark(line, &mut self.ends);
        if self.joins_separators && (self.ends.get(0) || self.ends.has_adjacent_ones()) {
            return false;
        }
        hooks::trace("seeker");
        self.first_letter.mask(line, self.starts.overwrite(line.len()));
        self.starts.and_shifted(&self.ends, self.word.len() as isize);
        let is_first = self.starts.get(0);
        self.starts.and_shifted(&self.ends, -1);
        if is_first {
            self.starts.set(0);
        }
        self.push_cells(line, palette.code(&self.word), cells);
        true
    }

    fn push_cells(&self, line: &[u8], code: Code, cells: &mut CellBuf) {
        let mut first_cell = cells.len();
        cells.pad(first_cell + self.ends.count(), self.stand_in);
        scan::with_best_instructions(
            #[inline(always)]
            || {
                for (index, (&starts, &ends)) in self.starts.words().iter().zip(self.ends.words()).enumerate() {
                    let mut left = starts;
                    while left != 0 {
                        let bit = left.trailing_zeros();
                        left &= left - 1;
                        if line[index * LANES + bit as usize..].iter().zip(&self.word).all(|(ours, its)| ours == its) {
                            cells.set(first_cell + (ends & !(u64::MAX << bit)).count_ones() as usize, code);
                        }
                    }
                    first_cell += ends.count_ones() as usize;
                }
            },
        );
    }
}
