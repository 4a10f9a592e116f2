//! How one cell is spelled in a layout, and the refusal of those that would not read back.

use super::escape;
use crate::board::{CellKind, Delimiter, Format, Layout, sokoban};
use crate::error::{Error, Result, quote};
use bstr::ByteSlice;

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

impl Rules {
    pub fn is_json(&self) -> bool {
        matches!(self.layout.format, Format::Json | Format::Python)
    }

    /// What stands between two cells.
    pub fn separator(&self) -> &[u8] {
        match &self.layout {
            Layout { delimiter: Some(delimiter), .. } => delimiter.as_bytes(),
            Layout { kind: CellKind::Words, .. } => b", ",
            _ => b"",
        }
    }

    /// Hands the pieces of a cell's spelling to `put`.
    pub fn spell(&self, text: &[u8], mut put: impl FnMut(&[u8])) -> Result<()> {
        let Rules { layout, is_converted, has_numbers, fill } = self;
        if self.is_json() {
            match layout.kind {
                CellKind::Words if *has_numbers => put(text),
                CellKind::Words => escape::json(text, put),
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
                return Err(Error::new("a line break cannot be a cell of plain text; use --to csv or --to json"));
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
        let text = self.fill.as_deref().filter(|_| text.is_empty()).unwrap_or(text);
        match text {
            [] => Err(Error::new("an empty word is not one character; name a stand-in with --fill, or use --to csv")),
            _ if self.layout.kind.is_character(text) => Ok(text),
            _ => Err(Error::new(format!("the word {} is not one character; use --to csv or --to json", quote(text)))),
        }
    }

    /// Besides RFC 4180's reasons: a reader trims spaces, takes a tab, else `;`, for the separator, and looks for
    /// `sep=` and byte order marks.
    fn needs_quotes(&self, text: &[u8]) -> bool {
        let outranks = |byte: &u8| *byte == b'\t' || *byte == b';' && self.separator() == b",";
        text.iter().any(|byte| b"\"\r\n".contains(byte) || outranks(byte))
            || text.contains_str(self.separator())
            || text.starts_with(b" ")
            || text.ends_with(b" ")
            || text.get(..4).is_some_and(|start| start.eq_ignore_ascii_case(b"sep="))
            || [&b"\xef\xbb\xbf"[..], b"\xff\xfe", b"\xfe\xff", b"\0\0\xfe\xff"]
                .iter()
                .any(|mark| text.starts_with(mark))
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
        Delimiter::Text(separator) if text.contains_str(separator) || runs_into(separator) => "holds the separator",
        _ => return Ok(text),
    };
    let remedy = "choose another with --fill if it stands for a missing cell, or use --to csv";
    Err(Error::new(format!("the word {} {problem}, and would not read back; {remedy}", quote(text))))
}
