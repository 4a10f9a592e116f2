//! Life's plain text format, whose rows leave out their last dead cells.

use bstr::ByteSlice;

use super::common::first_character;
use super::common::frame::{Frame, Framer};
use super::common::live_symbol::LiveSymbol;
use super::common::rows::{RowSplitter, Splitter};
use super::text::TextPrinter;
use super::{Boards, Event, Format, LineRules, Parser, ParserState, Printer, Signature, WriteContext, WriteOptions};
use crate::board::{Bits, CellBuf, CellKind, Cells, Code, Palette, Size, limits};
use crate::error::{Error, Result, quote};
use crate::text::{Lines, Sample, trim_blanks_end};

const ALIVE: &[u8] = b"O*o";

/// The format `life`, in which lines that start with `!` are notes.
pub static LIFE: Format = Format {
    name: "life",
    extensions: &["cells"],
    signature: Signature::AtStart(recognises),
    fill: b'.',
    alive: Some(ALIVE),
    parser,
    printer,
    ..Format::PLAIN
};

fn recognises(Sample { bytes, .. }: Sample<'_>) -> bool {
    let rows = || bytes.lines().filter(|line| !line.starts_with(b"!")).map(trim_blanks_end);
    let has_only_life = || rows().any(|row| !row.is_empty()) && rows().all(|row| stranger(row).is_none());
    // A board may start with the cell `!`, but has no words then.
    let is_note = |line: &[u8]| line == b"!" || line.starts_with(b"!") && stranger(&line.replace("!", "")).is_some();
    bytes.starts_with(b"!Name:") || bytes.starts_with(b"!") && bytes.lines().take(1).all(is_note) && has_only_life()
}

/// The first character of a row that is neither dead nor alive.
fn stranger(row: &[u8]) -> Option<&[u8]> {
    let at = row.iter().position(|byte| !matches!(byte, b'.' | b'O' | b'o' | b'*'))?;
    Some(first_character(&row[at..]))
}

fn parser(state: &mut ParserState) -> Result<Box<dyn Parser>> {
    state.rules.comments.push(b"!".to_vec());
    state.rules.strip = true;
    state.respells_lines = true;
    let rows = RowSplitter::new(Splitter::of_characters(state.options.characters));
    Ok(Box::new(LifeParser { framer: Framer::new(state), rows, width: 0 }))
}

struct LifeParser {
    framer: Framer,
    rows: RowSplitter,
    /// The width to which the rows of the board are padded.
    width: usize,
}

impl Parser for LifeParser {
    fn next(&mut self, state: &mut ParserState, palette: &mut Palette) -> Result<Event> {
        let line = match self.framer.next(state)? {
            Frame::Row => self.take_row(state, palette)?,
            Frame::BlankRow { line } => {
                state.cells.clear();
                line
            }
            frame => return Ok(frame.into_event(state)),
        };
        state.cells.pad(self.width, Code::DOT);
        Ok(state.rows_of_cells(1, line))
    }
}

impl LifeParser {
    fn take_row(&mut self, state: &mut ParserState, palette: &mut Palette) -> Result<usize> {
        let line = state.lines.number();
        if state.rows() == 0 {
            self.width = board_width(&mut state.lines, &state.rules, state.options.characters)
                .map_err(|error| error.at_line(line))?;
        }
        if let Some(cell) = stranger(state.rules.stripped(state.lines.peek())) {
            let remedy = "use --from rle for run lengths, or --from text for other cells";
            let cause = format!("{} is not a cell of Life, which has . and O", quote(cell));
            return Err(Error::new(cause, remedy).at_line(line));
        }
        self.rows.take_row(state, palette)
    }
}

/// The width of the board that starts at the next line. It reads ahead to the board's end, and takes nothing.
fn board_width(lines: &mut Lines, rules: &LineRules, characters: CellKind) -> Result<usize> {
    let (mut seen, mut widest) = (0, 0);
    while let Some(line) = lines.look_ahead(seen)? {
        let row = if rules.is_comment(line.text) { b"" } else { rules.stripped(line.text) };
        if row.is_empty() && rules.boards == Boards::Many {
            break;
        }
        widest = widest.max(if row.is_ascii() { row.len() } else { characters.characters(row).count() });
        seen += line.len;
        limits::check_held(seen)?;
    }
    Ok(widest)
}

fn printer(options: WriteOptions) -> Box<dyn Printer> {
    Box::new(LifePrinter { text: TextPrinter::new(options), live: LiveSymbol::knowing(ALIVE), row: CellBuf::default() })
}

struct LifePrinter {
    text: TextPrinter,
    live: LiveSymbol,
    /// A row from another format, in Life's cells.
    row: CellBuf,
}

impl Printer for LifePrinter {
    fn check(&mut self, code: Code, palette: &Palette) -> Result<()> {
        if self.text.options().is_converted {
            return self.live.is_alive(code, palette).map(drop);
        }
        self.text.check(code, palette)
    }

    fn begin(&mut self, _: Size, _: &mut WriteContext<'_>) -> Result<()> {
        self.live = LiveSymbol::knowing(ALIVE);
        Ok(())
    }

    fn row(&mut self, row: Cells<'_>, marked: Option<&Bits>, context: &mut WriteContext<'_>) -> Result<()> {
        if !self.text.options().is_converted {
            return self.text.row(row, marked, context);
        }
        self.row.clear();
        for code in row.iter() {
            let is_alive = self.live.is_alive(code, context.palette)?;
            self.row.push(match &*context.palette.text(code) {
                [byte] if ALIVE.contains(byte) => code,
                _ if is_alive => LiveSymbol::WRITTEN,
                _ => Code::DOT,
            });
        }
        self.text.row(self.row.cells(), marked, context)
    }
}
