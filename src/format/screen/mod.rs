//! Text as a terminal shows it. A cell is a screen column, and its colour is kept in the head.

mod colours;
mod printer;
pub mod wide;

use std::rc::Rc;

use super::common::frame::{Frame, Framer};
use super::edits::Editing;
use super::{CellForm, Event, Format, Parser, ParserState, Rows, Signature};
use crate::board::{CellKind, Cells, Code, Palette};
use crate::error::{Error, Result};
use crate::text::screen::{Look, Losses, Screen, Shown};
use crate::text::{Validity, has_escape_sequence};
use colours::{Colours, RowColours};

/// The format `screen`, which is known by an escape sequence.
pub static SCREEN: Format = Format {
    name: "screen",
    signature: Signature::Anywhere(|sample| has_escape_sequence(sample.bytes)),
    cells: CellForm::Columns,
    editing: |_| Editing::File,
    parser,
    printer: printer::printer,
    ..Format::PLAIN
};

fn parser(state: &mut ParserState) -> Result<Box<dyn Parser>> {
    if state.options.characters == CellKind::Bytes {
        return Err(Error::argument("--from screen and --bytes do not go together", "convert the file with iconv"));
    }
    state.lines.expect_terminal_text();
    // A line's colours depend on those before it, and its sequences must not reach the output.
    state.lines.stop_capture();
    state.rules.rows = Rows::Ragged;
    let framer = Framer::new(state);
    Ok(Box::new(ScreenParser { framer, screen: Screen::default(), colours: None }))
}

struct ScreenParser {
    framer: Framer,
    screen: Screen,
    /// The colours of the board in hand, if they are kept.
    colours: Option<Rc<Colours>>,
}

impl Parser for ScreenParser {
    fn next(&mut self, state: &mut ParserState, palette: &mut Palette) -> Result<Event> {
        palette.expect_tails();
        let frame = self.framer.next(state)?;
        match frame {
            Frame::Row => return self.read_row(state, palette),
            Frame::Note { line, .. } => self.clean_note(line, state)?,
            _ => {}
        }
        Ok(frame.into_event(state))
    }
}

impl ScreenParser {
    fn read_row(&mut self, state: &mut ParserState, palette: &mut Palette) -> Result<Event> {
        if state.rows() == 0 && state.needs.destination.keeps_types() {
            state.head.fields = Some(self.colours.insert(Rc::default()).clone());
        }
        let line = state.lines.take_line();
        let (text, cells) = (state.rules.stripped(state.lines.bytes(line.text)), &mut state.cells);
        let mut colours = RowColours::default();
        cells.clear();
        let losses = self.screen.scan(text, |piece| {
            if self.colours.is_some() {
                colours.paint_from(piece.column, piece.look);
            }
            match piece.shown {
                Shown::Ascii(text) => cells.extend(Cells::U8(text)),
                Shown::Tab { width } => cells.pad(piece.column + width, Code::SPACE),
                Shown::Grapheme { text, width } => {
                    cells.push(palette.code(text));
                    cells.pad(piece.column + width, Code::TAIL);
                }
            }
        });
        if let Some(rows) = &self.colours {
            colours.paint_from(cells.len(), Look::default());
            rows.push(colours);
        }
        let validity = Validity::of(text);
        state.check_validity(validity, line.number)?;
        check_losses(losses, line.number, state)?;
        Ok(state.rows_of_cells(1, line.number))
    }

    /// Reduces a note to the text that it shows, since it is written again.
    fn clean_note(&mut self, line: usize, state: &mut ParserState) -> Result<()> {
        let mut shown = Vec::new();
        let mut losses = self.screen.scan(&state.note_text, |piece| match piece.shown {
            Shown::Ascii(text) | Shown::Grapheme { text, .. } => shown.extend_from_slice(text),
            Shown::Tab { .. } => shown.push(b'\t'),
        });
        losses.has_tab = false;
        losses.has_quiet |= shown != state.note_text;
        state.note_text = shown;
        check_losses(losses, line, state)
    }
}

fn check_losses(losses: Losses, line: usize, state: &mut ParserState) -> Result<()> {
    if losses.has_foreign {
        let cause = "the line has a control or a sequence that is no colour";
        return Err(
            Error::new(cause, "show it in tmux, and take the screen with tmux capture-pane -p -e").at_line(line)
        );
    }
    if losses.has_tab {
        state.lose(line, "a tab");
    } else if losses.has_quiet {
        state.lose(line, "a sequence such as a link, a title or the colour of a note");
    }
    Ok(())
}
