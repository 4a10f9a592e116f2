//! Writes the cells of a row, from a table of their spellings, and refuses neighbours that would not read back.

use anstyle::{AnsiColor, Style};
use bstr::ByteSlice;

use super::spelling::Rules;
use crate::board::{Bits, CellKind, Cells, Code, Epoch, Format, Palette};
use crate::error::{Error, Result, quote};
use crate::text::{Output, Packed};

const MATCH: Style = AnsiColor::Red.on_default().bold().invert();
const SLOT: usize = 16;

pub struct Speller {
    rules: Rules,
    separator: Vec<u8>,
    /// By one-byte code.
    slots: Vec<Packed<SLOT>>,
    epoch: Epoch,
    scratch: Vec<u8>,
}

impl Speller {
    pub fn new(rules: Rules) -> Self {
        Self {
            separator: rules.separator().to_vec(),
            rules,
            slots: Vec::new(),
            epoch: Epoch::default(),
            scratch: Vec::new(),
        }
    }

    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// Whether these codes are their own spelling.
    #[inline]
    pub fn is_verbatim(&self, codes: &[u8], palette: &Palette) -> bool {
        let is_screened = self.rules.is_converted && matches!(self.rules.layout.format, Format::Sokoban | Format::Life);
        self.separator.is_empty() && !self.rules.is_json() && !is_screened && (palette.is_ascii() || codes.is_ascii())
    }

    #[inline]
    fn update(&mut self, palette: &Palette) {
        if self.epoch.has_passed(palette) || self.slots.is_empty() {
            self.slots = vec![Packed::default(); 256];
        }
    }

    /// Fails if a cell cannot be written.
    #[inline]
    pub fn check(&mut self, code: Code, palette: &Palette) -> Result<()> {
        self.update(palette);
        if self.slots.get(code.index()).is_some_and(|slot| slot.len() > 0) { Ok(()) } else { self.spell(code, palette) }
    }

    /// Writes a row without its end, with the `marked` cells in colour.
    pub fn row(&mut self, row: Cells<'_>, marked: Option<&Bits>, palette: &Palette, out: &mut Output) -> Result<()> {
        self.update(palette);
        let mut at = 0;
        while at < row.len() {
            if let (Cells::Narrow(codes), None) = (row, marked)
                && (at > 0 || self.separator.is_empty())
            {
                at += self.copy_slots(&codes[at..], out);
                out.outcome()?;
            }
            let Some(code) = row.get(at) else { break };
            self.check_neighbours(row, at, palette)?;
            self.spell(code, palette)?;
            let (separator, mut spelling) = self.scratch.split_at(self.separator.len());
            let lone;
            if row.len() == 1 && self.needs_quotes_alone(spelling) {
                lone = [b"\"", spelling, b"\""].concat();
                spelling = &lone;
            }
            out.push(if at > 0 { separator } else { b"" });
            if marked.is_some_and(|marked| marked.get(at)) {
                out.push_control(&MATCH.render().to_string());
                out.push(spelling);
                out.push_control(&MATCH.render_reset().to_string());
            } else {
                out.push(spelling);
            }
            at += 1;
        }
        Ok(())
    }

    /// The hot loop. Returns how many codes had a slot.
    fn copy_slots(&self, codes: &[u8], out: &mut Output) -> usize {
        let Some(slots) = self.slots.first_chunk::<256>() else { return 0 };
        let mut done = 0;
        for batch in codes.chunks(64) {
            let (room, mut len) = (out.room(SLOT * batch.len()), 0);
            let known = batch.iter().map(|&code| &slots[usize::from(code)]).take_while(|slot| slot.len() > 0);
            let copied = known.fold(0, |copied, slot| {
                len = slot.store(room, len);
                copied + 1
            });
            out.advance(len);
            done += copied;
            if copied < batch.len() {
                break;
            }
        }
        done
    }

    /// Puts the separator and a cell's spelling in `scratch`, and in a slot if it needs no further checks.
    fn spell(&mut self, code: Code, palette: &Palette) -> Result<()> {
        let mut spelling = std::mem::take(&mut self.scratch);
        spelling.clone_from(&self.separator);
        let text = palette.text(code);
        // At worst a JSON escape for each byte, and a quote or guard around them.
        spelling.reserve(text.len() * if self.rules.is_json() { 6 } else { 2 } + 3);
        self.rules.spell(text, |piece| spelling.extend_from_slice(piece))?;
        if code.narrow().is_some() && !self.minds_neighbours(text) {
            self.slots[code.index()] = Packed::of(&spelling).unwrap_or_default();
        }
        self.scratch = spelling;
        Ok(())
    }

    /// Alone in its row, an empty field would be a blank line, and a comma would be taken for the separator.
    fn needs_quotes_alone(&self, spelling: &[u8]) -> bool {
        let shows_comma =
            self.rules.layout.format == Format::Csv && !spelling.starts_with(b"\"") && spelling.contains(&b',');
        self.rules.layout.format.has_quotes() && spelling.is_empty() || shows_comma
    }

    /// Whether, with nothing between cells, this one could fuse with another or with the line end.
    fn minds_neighbours(&self, text: &[u8]) -> bool {
        let may_fuse =
            || self.rules.layout.kind == CellKind::Characters && text.is_utf8() && !CellKind::stands_alone(text);
        self.separator.is_empty() && (text == b"\r" || may_fuse())
    }

    fn check_neighbours(&self, row: Cells<'_>, at: usize, palette: &Palette) -> Result<()> {
        let text = palette.text(row.at(at));
        if !self.separator.is_empty() || text.is_ascii() && text != b"\r" {
            return Ok(());
        }
        if text == b"\r" && at + 1 == row.len() && !self.rules.is_json() {
            return Err(Error::new("a CR cannot be the last cell of a row of plain text; use --to csv or --to json"));
        }
        if self.rules.layout.kind == CellKind::Bytes {
            return Ok(());
        }
        for left in at.saturating_sub(1)..(at + 1).min(row.len() - 1) {
            let [left, right] = [left, left + 1].map(|index| palette.text(row.at(index)));
            let pair = [left, right].concat();
            if left.is_utf8()
                && right.is_utf8()
                && !left.is_empty()
                && CellKind::Characters.first_character(&pair) != left.len()
            {
                let (left, right) = (quote(left), quote(right));
                return Err(Error::new(format!(
                    "the cells {left} and {right} would join when read back; use --to csv"
                )));
            }
        }
        Ok(())
    }
}
