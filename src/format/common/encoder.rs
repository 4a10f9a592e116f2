//! Encodes the cells of a row, from a table of their encodings, and refuses neighbours that would not read back.

use std::ops::{Range, RangeInclusive};

use anstyle::{AnsiColor, Style};
use bstr::ByteSlice;

use crate::board::{Bits, CellKind, Cells, Code, Epoch, Palette};
use crate::error::{Error, Result, quote};
use crate::scan::{self, ByteSet, NumberCount};
use crate::text::{Output, Packed};

/// The style of a marked cell.
pub const MATCH: Style = AnsiColor::Red.on_default().bold().invert();
const SLOT: usize = 32;

/// Writes a text in the style of a marked cell.
pub fn write_marked(text: &[u8], out: &mut Output) {
    out.push_control(&MATCH.render().to_string());
    out.push(text);
    out.push_control(&MATCH.render_reset().to_string());
}

/// How a format writes one cell.
pub trait CellEncoder {
    /// Appends the encoding of a cell, or refuses it.
    fn encode(&self, code: Code, palette: &Palette, out: &mut Vec<u8>) -> Result<()>;

    /// Whether each of some words is surely its own encoding. That saves encoding those which seldom repeat.
    fn are_verbatim(&self, _words: &WordRun<'_>, _palette: &Palette) -> bool {
        false
    }
}

/// Some words of a row as they are, each after a separator.
pub struct WordRun<'a> {
    pub cells: Cells<'a>,
    text: &'a [u8],
    separator: &'a [u8],
}

impl WordRun<'_> {
    /// Whether each word is a number as JSON spells it.
    pub fn are_numbers(&self) -> bool {
        let (&[first @ last] | &[first, last]) = self.separator else { return false };
        let wanted = NumberCount { numbers: self.cells.len(), gap_bytes: self.cells.len() * self.separator.len() };
        [first, last].iter().all(|byte| b" \t,;|".contains(byte))
            && scan::count_numbers(self.text, [first, last]) == Some(wanted)
    }

    /// Whether no word has a byte of `special`, which must have all bytes of the separator.
    pub fn lack(&self, special: &ByteSet) -> bool {
        special.count(self.text) == self.cells.len() * self.separator.len()
    }
}

/// A row as text.
pub struct EncodedRow<'a> {
    pub text: &'a [u8],
    /// The parts that are to be in colour.
    marked: &'a [Range<usize>],
}

impl<'a> EncodedRow<'a> {
    /// A text with no colour.
    pub fn plain(text: &'a [u8]) -> Self {
        Self { text, marked: &[] }
    }

    /// Writes the row, with no line end.
    #[inline]
    pub fn write(&self, out: &mut Output) {
        let mut done = 0;
        for part in self.marked {
            out.push(&self.text[done..part.start]);
            write_marked(&self.text[part.clone()], out);
            done = part.end;
        }
        out.push(&self.text[done..]);
    }
}

/// Encodes rows. Each distinct cell goes through the [`CellEncoder`] once.
pub struct RowEncoder<E> {
    pub cell_encoder: E,
    separator: Vec<u8>,
    kind: CellKind,
    /// By code, the separator and the encoding. Empty if that is not yet known, or needs more than a copy.
    slots: Vec<Packed<SLOT>>,
    /// The codes whose slots are filled.
    filled: Vec<Code>,
    epoch: Epoch,
    /// The row, of which `len` bytes count. The rest is initialised, so that a slot can be stored whole.
    line: Vec<u8>,
    len: usize,
    marked: Vec<Range<usize>>,
    cell: Vec<u8>,
}

impl<E: CellEncoder> RowEncoder<E> {
    /// An encoder for cells of this kind, with `separator` between them.
    pub fn new(cell_encoder: E, separator: &[u8], kind: CellKind) -> Self {
        Self {
            cell_encoder,
            separator: separator.to_vec(),
            kind,
            slots: Vec::new(),
            filled: Vec::new(),
            epoch: Epoch::default(),
            line: Vec::new(),
            len: 0,
            marked: Vec::new(),
            cell: Vec::new(),
        }
    }

    /// Clears the table of encodings, which must be done whenever an encoding changes.
    pub fn forget(&mut self) {
        for code in self.filled.drain(..) {
            self.slots[code.index()] = Packed::default();
        }
    }

    /// Fails if a cell cannot be written.
    #[inline]
    pub fn check(&mut self, code: Code, palette: &Palette) -> Result<()> {
        if self.epoch.has_passed(palette) {
            self.forget();
        }
        if self.slots.get(code.index()).is_some_and(|slot| slot.len() > 0) { Ok(()) } else { self.learn(code, palette) }
    }

    /// Encodes a row, with the `marked` cells in colour.
    pub fn row(&mut self, row: Cells<'_>, marked: Option<&Bits>, palette: &Palette) -> Result<EncodedRow<'_>> {
        if self.epoch.has_passed(palette) {
            self.forget();
        }
        self.len = 0;
        self.marked.clear();
        let mut at = 0;
        while at < row.len() {
            if marked.is_none() {
                at += match row.slice(at..usize::MAX) {
                    Cells::U8(codes) => self.copy_slots(codes),
                    Cells::U32(codes) => self.copy_slots(codes),
                };
            }
            let Some(code) = row.get(at) else { break };
            self.check_neighbours(row, at, palette)?;
            if marked.is_none() && self.kind == CellKind::Words && palette.seldom_repeats(code) {
                at += self.encode_unslotted(row.slice(at..usize::MAX), palette)?;
                self.push_encoded();
                continue;
            }
            self.learn(code, palette)?;
            if marked.is_some_and(|marked| marked.get(at)) {
                self.marked.push(self.len..self.len + self.cell.len() - self.separator.len());
            }
            self.push_encoded();
            at += 1;
        }
        // The first cell needs no separator.
        Ok(EncodedRow { text: &self.line[self.separator.len().min(self.len)..self.len], marked: &self.marked })
    }

    /// Appends what is in `cell` to the row.
    fn push_encoded(&mut self) {
        self.make_room(self.cell.len());
        self.line[self.len..][..self.cell.len()].copy_from_slice(&self.cell);
        self.len += self.cell.len();
    }

    #[inline]
    fn make_room(&mut self, more: usize) {
        if self.line.len() < self.len + more {
            self.line.resize(self.len + more, 0);
        }
    }

    /// The hot loop: appends the slots of codes up to the first that has none, and returns how many it took.
    fn copy_slots<T: Copy + Into<Code>>(&mut self, codes: &[T]) -> usize {
        let mut done = 0;
        for batch in codes.chunks(256) {
            self.make_room(SLOT * batch.len());
            let (line, mut len) = (&mut self.line[..], self.len);
            for (index, &code) in batch.iter().enumerate() {
                match self.slots.get(code.into().index()) {
                    Some(slot) if slot.len() > 0 => len = slot.store(line, len),
                    _ => {
                        self.len = len;
                        return done + index;
                    }
                }
            }
            self.len = len;
            done += batch.len();
        }
        done
    }

    /// Puts words into `cell`, each after a separator, up to the first that has a slot. Returns how many it took.
    #[inline(never)]
    fn encode_unslotted(&mut self, cells: Cells<'_>, palette: &Palette) -> Result<usize> {
        /// Fewer words are not worth testing together, and more would not stay in the fastest cache.
        const RUN: RangeInclusive<usize> = 8..=512;
        let has_slot = |code: Code| self.slots.get(code.index()).is_some_and(|slot| slot.len() > 0);
        let cells = cells.slice(0..*RUN.end());
        let cells = cells.slice(0..cells.iter().position(has_slot).unwrap_or(usize::MAX));
        if let Cells::U32(codes) = cells
            && RUN.contains(&codes.len())
        {
            self.cell.clear();
            palette.join_texts(codes, &self.separator, &mut self.cell);
            if self.cell_encoder.are_verbatim(&WordRun { cells, text: &self.cell, separator: &self.separator }, palette)
            {
                return Ok(cells.len());
            }
        }
        self.cell.clear();
        for code in cells.iter() {
            self.separator.iter().for_each(|&byte| self.cell.push(byte));
            self.cell_encoder.encode(code, palette, &mut self.cell)?;
        }
        Ok(cells.len())
    }

    /// Puts the separator and a cell's encoding in `cell`, and in a slot if it needs no further checks.
    #[cold]
    #[inline(never)]
    fn learn(&mut self, code: Code, palette: &Palette) -> Result<()> {
        self.cell.clone_from(&self.separator);
        self.cell_encoder.encode(code, palette, &mut self.cell)?;
        if !palette.seldom_repeats(code)
            && let Some(slot) = Packed::of(&self.cell)
            && !self.may_fuse(&palette.text(code))
        {
            self.slots.resize(self.slots.len().max(code.index() + 1), Packed::default());
            if std::mem::replace(&mut self.slots[code.index()], slot).len() == 0 {
                self.filled.push(code);
            }
        }
        Ok(())
    }

    /// Whether, with nothing between cells, this cell could join its neighbour.
    fn may_fuse(&self, text: &[u8]) -> bool {
        self.kind == CellKind::Characters && (text == b"\r" || text.is_utf8() && !CellKind::stands_alone(text))
    }

    fn check_neighbours(&self, row: Cells<'_>, at: usize, palette: &Palette) -> Result<()> {
        let text = palette.text(row.at(at));
        if self.kind != CellKind::Characters || text.is_ascii() && text != b"\r" {
            return Ok(());
        }
        for left in at.saturating_sub(1)..(at + 1).min(row.len() - 1) {
            let [left, right] = [left, left + 1].map(|index| palette.text(row.at(index)));
            let are_text = left.is_utf8() && right.is_utf8() && !left.is_empty();
            if are_text && CellKind::Characters.first_character(&[&*left, &*right].concat()) != left.len() {
                let (left, right) = (quote(&left), quote(&right));
                return Err(Error::new(
                    format!("the cells {left} and {right} would join when read back"),
                    "use --to csv",
                ));
            }
        }
        Ok(())
    }
}

/// The text of a cell that must be one character of `kind`. `fill` stands in for an empty word.
pub fn one_character<'a>(text: &'a [u8], fill: Option<&'a [u8]>, kind: CellKind) -> Result<&'a [u8]> {
    let text = if text.is_empty() { fill.unwrap_or(text) } else { text };
    match text {
        [] => Err(Error::new("an empty word is not one character", "name a stand-in with --fill, or use --to csv")),
        _ if kind.is_character(text) => Ok(text),
        _ => Err(Error::new(format!("the word {} is not one character", quote(text)), "use --to csv or --to json")),
    }
}
