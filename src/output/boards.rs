//! The one writer of boards: their frame in each format, their notes, and what separates them.

use std::collections::VecDeque;

use super::speller::Speller;
use super::spelling::Rules;
use super::{Output, escape};
use crate::board::{Bits, Block, Board, CellKind, Cells, Code, Format, Layout, Note, NoteKind, Palette, Size};
use crate::error::{Error, Result, quote};

/// `--to` and `--fill`.
#[derive(Debug, Clone, Default)]
pub struct BoardStyle {
    pub to: Option<Format>,
    pub fill: Option<Vec<u8>>,
}

impl BoardStyle {
    /// The layout in which a board that was read in `input` is written.
    pub fn layout(&self, input: &Layout) -> Layout {
        self.to.map_or_else(|| input.clone(), |format| Layout::of_format(format, input.kind))
    }

    /// What is written for a missing cell that a real one follows.
    pub fn gap(&self, input: &Layout) -> &[u8] {
        let has_words = input.kind == CellKind::Words && self.layout(input).kind == CellKind::Words;
        self.fill.as_deref().unwrap_or(if has_words { b"" } else { b" " })
    }
}

pub struct BoardWriter {
    style: BoardStyle,
    speller: Speller,
    /// The size of the board being written, where the format needs it first and the caller knows it.
    size: Option<Size>,
    rows_written: usize,
    /// The rows of a board whose format needs to see them all first.
    held: Board,
    /// Notes that wait for the row below them.
    notes: VecDeque<Note>,
    /// Whether a board has ended and nothing separates it yet from the next.
    owes_separator: bool,
}

impl BoardWriter {
    pub fn new(style: BoardStyle) -> Self {
        let layout = Layout::of_format(Format::Text, CellKind::Characters);
        Self {
            speller: Speller::new(Rules { layout, is_converted: false, has_numbers: false, fill: None }),
            style,
            size: None,
            rows_written: 0,
            held: Board::default(),
            notes: VecDeque::new(),
            owes_separator: false,
        }
    }

    pub fn style(&self) -> &BoardStyle {
        &self.style
    }

    fn format(&self) -> Format {
        self.speller.rules().layout.format
    }

    fn is_json(&self) -> bool {
        self.speller.rules().is_json()
    }

    /// Prepares for a board that was read in `input`. Knowing its size can save holding it.
    pub fn begin(&mut self, input: &Layout, size: Option<Size>) -> Result<()> {
        self.begin_in(self.style.layout(input), size)
    }

    /// Prepares for a board that is written in exactly this layout.
    pub fn begin_in(&mut self, layout: Layout, size: Option<Size>) -> Result<()> {
        self.size = size;
        if layout == self.speller.rules().layout && self.style.fill == self.speller.rules().fill {
            return Ok(());
        }
        if let Some(fill) = self.style.fill.as_deref().filter(|fill| !layout.kind.is_cell(fill)) {
            return Err(Error::argument(format!("--fill {} is not one cell; give one character", quote(fill))));
        }
        let is_converted = self.style.to.is_some();
        self.speller = Speller::new(Rules { layout, is_converted, has_numbers: false, fill: self.style.fill.clone() });
        Ok(())
    }

    /// Fails if a cell cannot be written, for callers that must know before they start.
    #[inline]
    pub fn check(&mut self, code: Code, palette: &Palette) -> Result<()> {
        self.speller.check(code, palette)
    }

    /// Writes a note, now or when the row below it comes. If that row never does, the note goes with it.
    pub fn note(&mut self, note: Note, out: &mut Output) -> Result<()> {
        if self.style.to.is_some() {
            Ok(())
        } else if note.above_row.is_some() {
            self.notes.push_back(note);
            Ok(())
        } else {
            self.write_note(&note, out)
        }
    }

    /// Writes a line of our own above the next board.
    pub fn title(&mut self, text: &[u8], out: &mut Output) -> Result<()> {
        self.write_note(&Note { kind: NoteKind::Title, text: text.to_vec(), line: 0, above_row: None }, out)
    }

    fn write_note(&mut self, note: &Note, out: &mut Output) -> Result<()> {
        if std::mem::take(&mut self.owes_separator) && note.kind == NoteKind::Title {
            out.end_line()?;
        }
        out.push(&note.text);
        out.end_line()
    }

    pub fn row(&mut self, row: Cells<'_>, palette: &Palette, out: &mut Output) -> Result<()> {
        if self.must_hold() { self.held.push_row(row) } else { self.write_row(row, None, palette, out) }
    }

    pub fn rows(&mut self, block: Block<'_>, palette: &Palette, out: &mut Output) -> Result<()> {
        if let Cells::Narrow(lines) = block.cells
            && block.count > 0
            && block.stride == block.width + 1
            && self.notes.is_empty()
            && self.format() != Format::Sokoban
            && !self.must_hold()
            && self.speller.is_verbatim(lines, palette)
        {
            self.start_row(block.width, out)?;
            self.rows_written += block.count;
            return out.push_lines(lines);
        }
        block.rows().try_for_each(|row| self.row(row, palette, out))
    }

    fn must_hold(&self) -> bool {
        self.is_json() || self.format() == Format::MovingAi && self.size.is_none()
    }

    /// Whether rows are kept, so that their codes must stay valid.
    pub fn holds_rows(&self) -> bool {
        self.held.has_rows()
    }

    /// Ends a board that was given in rows. One with no rows leaves no trace.
    pub fn end(&mut self, palette: &Palette, out: &mut Output) -> Result<()> {
        if self.holds_rows() {
            let mut held = std::mem::take(&mut self.held);
            self.write_board(&held, &[], palette, out)?;
            held.clear();
            self.held = held;
        }
        if self.rows_written > 0 && self.is_json() {
            out.push_byte(b']');
            out.end_line()?;
        }
        self.abandon();
        Ok(())
    }

    /// Forgets a board that an error cut short.
    pub fn abandon(&mut self) {
        self.owes_separator |= std::mem::take(&mut self.rows_written) > 0 && !self.is_json();
        self.held.clear();
        self.notes.clear();
    }

    /// Writes a whole board, with the cells that `marked` has for each row in colour.
    pub fn board(&mut self, board: &Board, marked: &[Bits], palette: &Palette, out: &mut Output) -> Result<()> {
        self.write_board(board, marked, palette, out)?;
        self.end(palette, out)
    }

    fn write_board(&mut self, board: &Board, marked: &[Bits], palette: &Palette, out: &mut Output) -> Result<()> {
        self.size = Some(board.size());
        if self.is_json() {
            let has_numbers = board.cells().iter().all(|code| escape::is_plain_integer(palette.text(code)));
            if has_numbers != self.speller.rules().has_numbers {
                self.speller = Speller::new(Rules { has_numbers, ..self.speller.rules().clone() });
            }
        }
        board.rows().enumerate().try_for_each(|(index, row)| self.write_row(row, marked.get(index), palette, out))
    }

    /// Writes what comes before a row: a separator, a header, notes.
    #[inline]
    fn start_row(&mut self, width: usize, out: &mut Output) -> Result<()> {
        while let Some(note) = self.notes.pop_front() {
            if note.above_row > Some(self.rows_written) {
                self.notes.push_front(note);
                break;
            }
            self.write_note(&note, out)?;
        }
        if self.rows_written == 0 && std::mem::take(&mut self.owes_separator) {
            out.end_line()?;
        }
        match (self.format(), self.size) {
            (Format::MovingAi, Some(Size { cols, .. })) if width != cols => {
                return Err(Error::new("a MovingAI map cannot have short rows; fill them with gridcut --pad 0"));
            }
            (Format::MovingAi, Some(Size { rows, cols })) if self.rows_written == 0 => {
                out.push_display(format_args!("type octile\nheight {rows}\nwidth {cols}\nmap\n"));
            }
            (Format::Json | Format::Python, _) => out.push(if self.rows_written == 0 { b"[" } else { b", " }),
            _ => {}
        }
        Ok(())
    }

    fn write_row(
        &mut self,
        mut row: Cells<'_>,
        marked: Option<&Bits>,
        palette: &Palette,
        out: &mut Output,
    ) -> Result<()> {
        self.start_row(row.len(), out)?;
        self.rows_written += 1;
        if self.format() == Format::Sokoban {
            row = row.slice(0..row.iter().rposition(|code| code != Code::SPACE).map_or(0, |last| last + 1));
            out.push(if row.is_empty() { b"-" } else { b"" });
        }
        let brackets = if self.speller.rules().layout.kind == CellKind::Words { b"[]" } else { b"\"\"" };
        if self.is_json() {
            out.push_byte(brackets[0]);
        }
        match row {
            Cells::Narrow(codes) if marked.is_none() && self.speller.is_verbatim(codes, palette) => out.push(codes),
            _ => self.speller.row(row, marked, palette, out).inspect_err(|_| out.abandon_line())?,
        }
        if self.is_json() {
            out.push_byte(brackets[1]);
            out.outcome()
        } else {
            out.end_line()
        }
    }
}
