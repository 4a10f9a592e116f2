//! How the cells of a row are spelled in a layout, and the refusal of those that would not read back.

use anstyle::{AnsiColor, Style};
use bstr::ByteSlice;

use super::{Output, escape};
use crate::board::limits::Grow;
use crate::board::{Bits, Cells, Code, Delimiter, Epoch, Format, Grain, Layout, Palette, sokoban};
use crate::error::{Error, Result, quote};

const MATCH: Style = AnsiColor::Red.on_default().bold().invert();
const SLOT: usize = 16;

/// A short spelling with the separator before it, ready to be stored as one word.
#[derive(Clone, Copy, Default)]
struct Slot {
    bytes: [u8; SLOT],
    /// 0 if the code is not yet known, or needs more than a copy.
    len: u8,
}

#[derive(Clone, PartialEq, Eq)]
pub struct Rules {
    pub layout: Layout,
    /// Whether `--to` chose the format. CSV is then for spreadsheets, and a cell must be one that the format has.
    pub is_converted: bool,
    /// Whether JSON cells are numbers.
    pub has_numbers: bool,
    /// Stands in for an empty word where that cannot be written.
    pub fill: Option<Vec<u8>>,
}

pub struct Speller {
    rules: Rules,
    separator: Vec<u8>,
    /// By one-byte code.
    slots: Vec<Slot>,
    epoch: Epoch,
    scratch: Vec<u8>,
}

impl Speller {
    pub fn new(rules: Rules) -> Self {
        let separator = match &rules.layout {
            Layout { delimiter: Some(delimiter), .. } => delimiter.as_bytes(),
            Layout { grain: Grain::Words, .. } => b", ",
            _ => b"",
        };
        Self {
            separator: separator.to_vec(),
            rules,
            slots: Vec::new(),
            epoch: Epoch::default(),
            scratch: Vec::new(),
        }
    }

    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    fn is_json(&self) -> bool {
        matches!(self.rules.layout.format, Format::Json | Format::Python)
    }

    /// Whether these codes are their own spelling.
    #[inline]
    pub fn is_verbatim(&self, codes: &[u8], palette: &Palette) -> bool {
        let is_screened =
            self.rules.is_converted && matches!(self.rules.layout.format, Format::Sokoban | Format::Life);
        self.separator.is_empty()
            && !self.is_json()
            && !is_screened
            && (palette.is_ascii() || codes.is_ascii())
    }

    #[inline]
    fn update(&mut self, palette: &Palette) {
        if self.slots.is_empty() || self.epoch != palette.epoch() {
            (self.slots, self.epoch) = (vec![Slot::default(); 256], palette.epoch());
        }
    }

    /// Fails if a cell cannot be written.
    #[inline]
    pub fn check(&mut self, code: Code, palette: &Palette) -> Result<()> {
        self.update(palette);
        if self.slots.get(code.index()).is_some_and(|slot| slot.len > 0) {
            Ok(())
        } else {
            self.spell(code, palette)
        }
    }

    /// Writes a row without its end, with the `marked` cells in colour.
    pub fn row(
        &mut self,
        row: Cells<'_>,
        marked: Option<&Bits>,
        palette: &Palette,
        out: &mut Output,
    ) -> Result<()> {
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
            let known = batch.iter().map(|&code| &slots[usize::from(code)]).take_while(|slot| slot.len > 0);
            let copied = known.fold(0, |copied, slot| {
                room[len..len + SLOT].copy_from_slice(&slot.bytes);
                len += usize::from(slot.len);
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
        spelling.make_room(text.len() * if self.is_json() { 6 } else { 2 } + 3)?;
        self.spell_text(text, |piece| spelling.extend_from_slice(piece))?;
        if code.narrow().is_some() && spelling.len() <= SLOT && !self.minds_neighbours(text) {
            let slot = &mut self.slots[code.index()];
            slot.bytes[..spelling.len()].copy_from_slice(&spelling);
            slot.len = spelling.len() as u8;
        }
        self.scratch = spelling;
        Ok(())
    }

    fn spell_text(&self, text: &[u8], mut put: impl FnMut(&[u8])) -> Result<()> {
        let Rules { layout, is_converted, has_numbers, fill } = &self.rules;
        if self.is_json() {
            match layout.grain {
                Grain::Words if *has_numbers => put(text),
                Grain::Words => escape::json(text, put),
                _ => {
                    let mut string = Vec::new();
                    escape::json(self.character(text)?, |piece| string.extend_from_slice(piece));
                    put(&string[1..string.len() - 1]);
                }
            }
        } else if layout.format.has_quotes() {
            let guarded = (*is_converted && layout.format == Format::Csv && escape::is_formula(text))
                .then(|| [b"'", text].concat());
            let text = guarded.as_deref().unwrap_or(text);
            if self.needs_quotes(text) { escape::quoted(text, put) } else { put(text) }
        } else if let Some(delimiter) = &layout.delimiter {
            let stand_in = fill.as_deref().filter(|_| text.is_empty() && *delimiter == Delimiter::Blanks);
            put(word(stand_in.unwrap_or(text), delimiter)?);
        } else {
            let character = self.character(text)?;
            if character.contains(&b'\n') {
                return Err(Error::new(
                    "a line break cannot be a cell of plain text; use --to csv or --to json",
                ));
            }
            let is_foreign = match layout.format {
                Format::Sokoban => !sokoban::CELLS.contains_str(character),
                Format::Life => character == b"!",
                _ => false,
            };
            if *is_converted && is_foreign {
                return Err(Error::new(format!(
                    "{} could make its row a note in this format; use --to text",
                    quote(character)
                )));
            }
            put(character);
        }
        Ok(())
    }

    fn character<'a>(&'a self, text: &'a [u8]) -> Result<&'a [u8]> {
        let text = self.rules.fill.as_deref().filter(|_| text.is_empty()).unwrap_or(text);
        match text {
            [] => Err(Error::new(
                "an empty word is not one character; name a stand-in with --fill, or use --to csv",
            )),
            _ if self.rules.layout.grain.is_character(text) => Ok(text),
            _ => Err(Error::new(format!(
                "the word {} is not one character; use --to csv or --to json",
                quote(text)
            ))),
        }
    }

    /// Besides RFC 4180's reasons: a reader trims spaces, and takes a tab, else `;`, for the separator.
    fn needs_quotes(&self, text: &[u8]) -> bool {
        let outranks = |byte: &u8| *byte == b'\t' || *byte == b';' && self.separator == b",";
        text.iter().any(|byte| b"\"\r\n".contains(byte) || outranks(byte))
            || text.contains_str(&self.separator)
            || text.starts_with(b" ")
            || text.ends_with(b" ")
            || text.get(..4).is_some_and(|start| start.eq_ignore_ascii_case(b"sep="))
            || text.starts_with("\u{feff}".as_bytes())
    }

    /// Alone in its row, an empty field would be a blank line, and a comma would be taken for the separator.
    fn needs_quotes_alone(&self, spelling: &[u8]) -> bool {
        let shows_comma = self.rules.layout.format == Format::Csv
            && !spelling.starts_with(b"\"")
            && spelling.contains(&b',');
        self.rules.layout.format.has_quotes() && spelling.is_empty() || shows_comma
    }

    /// Whether, with nothing between cells, this one could fuse with another or with the line end.
    fn minds_neighbours(&self, text: &[u8]) -> bool {
        let may_fuse =
            || self.rules.layout.grain == Grain::Characters && text.is_utf8() && !Grain::stands_alone(text);
        self.separator.is_empty() && (text == b"\r" || may_fuse())
    }

    fn check_neighbours(&self, row: Cells<'_>, at: usize, palette: &Palette) -> Result<()> {
        let text = palette.text(row.at(at));
        if !self.separator.is_empty() || text.is_ascii() && text != b"\r" {
            return Ok(());
        }
        if text == b"\r" && at + 1 == row.len() && !self.is_json() {
            return Err(Error::new(
                "a CR cannot be the last cell of a row of plain text; use --to csv or --to json",
            ));
        }
        if self.rules.layout.grain == Grain::Bytes {
            return Ok(());
        }
        for left in at.saturating_sub(1)..(at + 1).min(row.len() - 1) {
            let [left, right] = [left, left + 1].map(|index| palette.text(row.at(index)));
            let mut pair = Vec::new();
            pair.try_extend(left).and_then(|()| pair.try_extend(right))?;
            if left.is_utf8()
                && right.is_utf8()
                && !left.is_empty()
                && Grain::Characters.first_character(&pair) != left.len()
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

/// A word for a layout with a delimiter and no quotes.
fn word<'a>(text: &'a [u8], delimiter: &Delimiter) -> Result<&'a [u8]> {
    // `a:` before `::` reads as `a` before `::`.
    let runs_into = |separator: &[u8]| {
        let end = &text[text.len().saturating_sub(separator.len())..];
        [end, separator].concat().find(separator) != Some(end.len())
    };
    let problem = match delimiter {
        _ if text.find_byteset(b"\r\n").is_some() => "holds a line break",
        Delimiter::Blanks if text.is_empty() => "is empty, or missing from a short row",
        Delimiter::Blanks if text.find_byteset(b" \t").is_some() => "holds the separator",
        Delimiter::Text(separator) if text.contains_str(separator) || runs_into(separator) => {
            "holds the separator"
        }
        _ => return Ok(text),
    };
    let remedy = "choose another with --fill if it stands for a missing cell, or use --to csv";
    Err(Error::new(format!("the word {} {problem}, and would not read back; {remedy}", quote(text))))
}
