//! Many short texts in one allocation.

use std::ops::Range;

use super::Bits;

/// A text up to this long is copied with a move of fixed length, which is quicker than a call to `memcpy`.
const SHORT: usize = 32;

/// A list of byte strings.
#[derive(Debug, Clone, Default)]
pub struct Texts {
    /// Each text is followed by one byte of any value, so that a line of words can be copied here as it is.
    bytes: Vec<u8>,
    /// The low half of where each text ends. Whole offsets would take nearly as much room as a table's numbers do.
    ends: Vec<u32>,
    /// For each multiple of 2^32 that the bytes have reached, the index of the first text that ends there or later.
    carries: Vec<usize>,
}

impl Texts {
    /// The number of texts.
    #[inline]
    pub fn len(&self) -> usize {
        self.ends.len()
    }

    /// The length of all texts together.
    #[inline]
    pub fn total_bytes(&self) -> usize {
        self.bytes.len() - self.ends.len()
    }

    #[inline(always)]
    fn end(&self, index: usize) -> usize {
        let carried = if self.carries.is_empty() { 0 } else { self.carries.partition_point(|&first| first <= index) };
        ((carried as u64) << 32 | u64::from(self.ends[index])) as usize
    }

    #[inline(always)]
    fn span(&self, index: usize) -> Range<usize> {
        let start = if index == 0 { 0 } else { self.end(index - 1) + 1 };
        start..self.end(index)
    }

    /// The text that was pushed as number `index`, from 0.
    #[inline(always)]
    pub fn get(&self, index: usize) -> &[u8] {
        &self.bytes[self.span(index)]
    }

    /// Appends a text to `out`.
    #[inline(always)]
    pub fn copy(&self, index: usize, out: &mut Vec<u8>) {
        extend_with_piece(out, &self.bytes, self.span(index));
    }

    /// Appends some texts that follow each other to `out`, each after `separator`. There must be at least one.
    pub fn copy_run(&self, run: Range<usize>, separator: u8, out: &mut Vec<u8>) {
        let bytes = self.span(run.start).start..self.end(run.end - 1);
        out.push(separator);
        let start = out.len();
        out.extend_from_slice(&self.bytes[bytes.clone()]);
        let copy = &mut out[start..];
        for index in run.start..run.end - 1 {
            copy[self.end(index) - bytes.start] = separator;
        }
    }

    /// Adds a text after the others.
    pub fn push(&mut self, text: &[u8]) {
        self.push_piece(text, 0..text.len());
    }

    /// Adds a piece of a line after the others.
    #[inline(always)]
    pub fn push_piece(&mut self, line: &[u8], piece: Range<usize>) {
        extend_with_piece(&mut self.bytes, line, piece);
        self.push_end(self.bytes.len());
        self.bytes.push(0);
    }

    #[inline(always)]
    fn push_end(&mut self, end: usize) {
        if end as u64 >> 32 > self.carries.len() as u64 {
            self.carries.resize((end as u64 >> 32) as usize, self.ends.len());
        }
        self.ends.push(end as u32);
    }

    /// Adds all pieces of a line. `ends` marks the one byte between each two, and the place just past the line.
    pub fn push_line(&mut self, line: &[u8], ends: &Bits) {
        let start = self.bytes.len();
        self.bytes.extend_from_slice(line);
        self.bytes.push(0);
        if self.bytes.len() as u64 >> 32 > self.carries.len() as u64 {
            return ends.ones().for_each(|end| self.push_end(start + end));
        }
        let mut ones = ends.ones();
        self.ends.extend((0..ends.count()).map(|_| (start + ones.next().unwrap_or(0)) as u32));
    }

    /// The first index from `from` on whose text has fewer than `len` bytes.
    #[inline]
    pub fn next_shorter(&self, len: u32, from: usize) -> Option<usize> {
        if from == 0 && self.ends.first().is_some_and(|&end| end < len) {
            return Some(0);
        }
        let from = from.max(1);
        let mut pairs = self.ends.get(from - 1..)?.windows(2);
        pairs.position(|pair| pair[1].wrapping_sub(pair[0]) <= len).map(|index| from + index)
    }

    /// Forgets the texts, and keeps their memory.
    pub fn clear(&mut self) {
        self.bytes.clear();
        self.ends.clear();
        self.carries.clear();
    }
}

#[inline(always)]
fn extend_with_piece(out: &mut Vec<u8>, bytes: &[u8], piece: Range<usize>) {
    let len = piece.end - piece.start;
    match bytes[piece.start..].first_chunk::<SHORT>() {
        Some(chunk) if len <= SHORT => {
            let end = out.len() + len;
            out.extend_from_slice(chunk);
            out.truncate(end);
        }
        _ => out.extend_from_slice(&bytes[piece]),
    }
}
