//! Splits a line of UTF-8 into characters as a person sees them: Unicode's grapheme clusters.
//!
//! A search for the end of each cluster would be slow, so there are two passes. The first gives each code point its
//! code: a vector at a time while there are few distinct ones, and else one by one, from `triples.rs` or a cache. The
//! second, in `joins.rs`, merges the code points that belong together. Most boards have none, and skip it.

use std::ops::Range;
use std::sync::LazyLock;

use super::cache::PieceCache;
use super::joins::Joins;
use super::runs::{Piece, push_runs};
use super::triples::Triples;
use crate::board::{Bits, CellBuf, CellKind, Code, Palette};
use crate::scan::{ByteSet, CodePoints, LANES};
use crate::text::Validity;

static FIRST_BYTES: LazyLock<ByteSet> = LazyLock::new(|| ByteSet::from_fn(|byte| byte & 0xc0 != 0x80));

/// The bytes that are taken one by one where a quicker table fails, so that its failures cost little.
const STRETCH: usize = 4 * LANES;

/// The splitter of text in which each character is a cell.
#[derive(Default)]
pub struct Characters {
    /// Where the code points of a stretch end.
    ends: Bits,
    known: KnownPoints,
}

/// What has been learnt about the code points so far.
#[derive(Default)]
struct KnownPoints {
    cache: PieceCache<Code>,
    vector_table: CodePoints,
    triples: Triples,
    /// How many code points the vector table had no place for.
    left_out: usize,
    joins: Joins,
}

impl Characters {
    /// Appends the characters of a line.
    pub fn split(&mut self, line: &[u8], palette: &mut Palette, cells: &mut CellBuf) -> Validity {
        if self.known.cache.expire(palette) {
            self.known = KnownPoints { cache: std::mem::take(&mut self.known.cache), ..KnownPoints::default() };
        }
        let first_cell = cells.len();
        let validity = self.push_code_points(line, palette, cells);
        if self.known.joins.merge(cells, first_cell, palette).is_err() {
            cells.truncate(first_cell);
            for character in CellKind::Characters.characters(line) {
                cells.push(palette.code(character));
            }
        }
        validity
    }

    /// Appends a cell for each code point and each stray byte.
    fn push_code_points(&mut self, line: &[u8], palette: &mut Palette, cells: &mut CellBuf) -> Validity {
        let mut at = push_runs(line, cells, |at| {
            let len = bstr::decode_utf8(&line[at..]).1;
            Some(Piece { code: self.known.cache.get(line, at..at + len)?, len })
        });
        let mut validity = Validity::Valid;
        while at < line.len() {
            match cells.u8_mut() {
                Some(u8s) if self.known.left_out < LANES / 4 => at = self.known.vector_table.translate(line, at, u8s),
                Some(_) => {}
                None => at = self.known.triples.translate(line, at, cells.u32_mut()),
            }
            let mut end = line.len().min(at + STRETCH);
            while end < line.len() && line[end] & 0xc0 == 0x80 {
                end += 1;
            }
            if at < end {
                validity = validity.max(self.push_one_by_one(&line[at..end], palette, cells));
                at = end;
            }
        }
        validity
    }

    #[inline(never)]
    fn push_one_by_one(&mut self, text: &[u8], palette: &mut Palette, cells: &mut CellBuf) -> Validity {
        FIRST_BYTES.mask(text, self.ends.overwrite(text.len()));
        self.ends.resize(text.len() + 1);
        self.ends.set(text.len());
        let mut validity = Validity::Valid;
        let mut start = 0;
        for end in self.ends.ones_from(1) {
            match self.known.cache.get(text, start..end) {
                Some(code) => cells.push(code),
                None => validity = validity.max(self.known.learn(text, start..end, palette, cells)),
            }
            start = end;
        }
        validity
    }
}

impl KnownPoints {
    /// Appends the cells of a piece that is not in the cache: a code point, or stray bytes, or both in that order.
    #[inline(never)]
    fn learn(&mut self, text: &[u8], piece: Range<usize>, palette: &mut Palette, cells: &mut CellBuf) -> Validity {
        let mut strays = &text[piece.clone()];
        if let (Some(_), len) = bstr::decode_utf8(strays) {
            let point = &strays[..len];
            strays = &strays[len..];
            let code = palette.code(point);
            cells.push(code);
            self.joins.learn(code, palette);
            if strays.is_empty() {
                self.cache.insert(text, piece, code);
                self.triples.insert(point, code);
                if len > 1 && !self.vector_table.insert(point, code.to_u8()) {
                    self.left_out += 1;
                }
            }
        }
        for byte in strays.chunks(1) {
            cells.push(palette.code(byte));
        }
        if strays.is_empty() { Validity::Valid } else { Validity::StrayBytes }
    }
}
