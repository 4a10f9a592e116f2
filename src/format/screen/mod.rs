//! Text as a terminal shows it. A cell is a screen column, and its colour is kept in the head.

mod colours;
mod printer;

use std::rc::Rc;

use super::common::Once;
use super::common::frame::{Frame, Framer};
use super::edits::Editing;
use super::{CellForm, Event, Format, Parser, Reading, Rows};
use crate::board::{CellKind, Cells, Code, Palette};
use crate::error::{Error, Result};
use crate::text::Validity;
use crate::text::screen::{Look, Losses, Screen, Shown};
use colours::{Colours, RowColours};

/// Only `--from` chooses it.
pub static SCREEN: Format = Format {
    name: "screen",
    cells: CellForm::Columns,
    editing: |_| Editing::File,
    parser,
    printer: printer::printer,
    ..Format::PLAIN
};

fn parser(reading: &mut Reading) -> Result<Box<dyn Parser>> {
    if reading.settings.characters == CellKind::Bytes {
        return Err(Error::argument("--from screen and --bytes do not go together", "convert the file with iconv"));
    }
    reading.lines.expect_capture();
    // A line's colours depend on those before it, and its sequences must not reach the output.
    reading.lines.stop_recording();
    reading.settings.rows = Rows::Ragged;
    reading.widths_warning = Once::NEVER;
    let framer = Framer::new(reading);
    Ok(Box::new(ScreenParser { framer, screen: Screen::default(), colours: None, foreign_warning: Once::DUE }))
}

struct ScreenParser {
    framer: Framer,
    screen: Screen,
    /// Those of the board in hand, if they are kept.
    colours: Option<Rc<Colours>>,
    foreign_warning: Once,
}

impl Parser for ScreenParser {
    fn next(&mut self, reading: &mut Reading, palette: &mut Palette) -> Result<Event> {
        palette.expect_tails();
        let frame = self.framer.next(reading)?;
        match frame {
            Frame::Row => return Ok(self.read_row(reading, palette)),
            Frame::Note { line, .. } => self.clean_note(line, reading),
            _ => {}
        }
        Ok(self.framer.event(frame, reading))
    }
}

impl ScreenParser {
    fn read_row(&mut self, reading: &mut Reading, palette: &mut Palette) -> Event {
        if reading.rows() == 0 && reading.settings.keeps_types {
            reading.head.fields = Some(self.colours.insert(Rc::default()).clone());
        }
        let line = reading.lines.take_line();
        let (text, cells) = (reading.settings.stripped(reading.lines.bytes(line.text)), &mut reading.cells);
        let mut colours = RowColours::default();
        cells.clear();
        let losses = self.screen.scan(text, |piece| {
            if self.colours.is_some() {
                colours.paint_from(piece.column, piece.look);
            }
            match piece.shown {
                Shown::Ascii(text) => cells.extend(Cells::Narrow(text)),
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
        reading.check_validity(validity, line.number);
        self.report(losses, line.number, reading);
        reading.rows_of_cells(1, line.number)
    }

    /// A note is written again, so it keeps only the text that it shows.
    fn clean_note(&mut self, line: usize, reading: &mut Reading) {
        let mut shown = Vec::new();
        let mut losses = self.screen.scan(&reading.note_text, |piece| match piece.shown {
            Shown::Ascii(text) | Shown::Grapheme { text, .. } => shown.extend_from_slice(text),
            Shown::Tab { .. } => shown.push(b'\t'),
        });
        losses.has_tab = false;
        losses.has_quiet |= shown != reading.note_text;
        reading.note_text = shown;
        self.report(losses, line, reading);
    }

    fn report(&mut self, losses: Losses, line: usize, reading: &mut Reading) {
        if losses.has_foreign && self.foreign_warning.fire() {
            let cause = "the line has a control or a sequence that is no colour, which is dropped";
            reading.warn(line, cause, "show it in tmux, and take the screen with tmux capture-pane -p -e");
        }
        if losses.has_tab {
            reading.lose(line, "a tab");
        } else if losses.has_quiet {
            reading.lose(line, "a sequence such as a link, a title or the colour of a note");
        }
    }
}
