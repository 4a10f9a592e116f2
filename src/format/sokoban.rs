//! Sokoban collections, where rows are told from titles and comments by their characters.
//!
//! A line may also be in the short forms of the SOK format: run lengths, `|` between rows, and letters for pieces.

use bstr::ByteSlice;

use super::common::frame::{Frame, Framer, Role};
use super::common::read_back;
use super::common::rows::Cutter;
use super::common::{Once, first_character, with_digit};
use super::text::{TextPrinter, foreign_character};
use super::{Event, Format, Misprint, NoteKind, Page, Parser, Printer, Printing, Reading, Remark, Rows};
use crate::board::{Bits, CellKind, Cells, Code, Palette, limits};
use crate::error::{Error, Result, quote};
use crate::scan::{ByteSet, PlainRows, plain_rows};
use crate::text::{first_line, trim_blanks_end, trim_spaces};

/// Many boards, with short rows.
pub static SOKOBAN: Format = Format {
    name: "sokoban",
    extensions: &["xsb", "sok"],
    is_collection: true,
    empty: FLOORS,
    floors: FLOORS,
    parser,
    printer,
    ..Format::PLAIN
};

const CELLS: &[u8] = b"#@+$*.-_ ";
const FLOORS: &[u8] = b" -_";
/// How a row with no cells is written.
const EMPTY_ROW: &[u8] = b"-";

fn is_cell(byte: &u8) -> bool {
    matches!(byte, b'#' | b'@' | b'+' | b'$' | b'*' | b'.' | b'-' | b'_' | b' ')
}

fn is_short_form(byte: &u8) -> bool {
    is_cell(byte) || matches!(byte, b'0'..=b'9' | b'(' | b')' | b'|' | b'p' | b'P' | b'b' | b'B')
}

/// What a byte of the short forms stands for.
fn long_form(byte: u8) -> u8 {
    match byte {
        b'p' => b'@',
        b'P' => b'+',
        b'b' => b'$',
        b'B' => b'*',
        b'|' => b'\n',
        _ => byte,
    }
}

/// What a line that is not blank is.
fn classify(line: &[u8]) -> Role {
    let inner = trim_spaces(line);
    if inner.starts_with(b"#") && inner.ends_with(b"#") {
        Role::Row
    } else if !inner.iter().all(is_cell) {
        // A line that is too long once expanded is a row, and an error when it is read.
        if is_counted_floor(line) {
            Role::WeakRow
        } else if expand(line) == Ok(None) {
            Role::Comment
        } else {
            Role::Row
        }
    } else if inner.iter().any(|byte| b"#*".contains(byte)) {
        Role::Row
    } else {
        Role::WeakRow
    }
}

/// Whether a line has only floors and `*`, with at least one count, as `3-` and `-3*-` have.
fn is_counted_floor(line: &[u8]) -> bool {
    let mut runs = line.split_inclusive(|byte| !byte.is_ascii_digit());
    line.iter().any(u8::is_ascii_digit)
        && runs.all(|run| matches!(run, [b' ' | b'-' | b'_' | b'*'] | [b'1'..=b'9', .., b' ' | b'-' | b'_' | b'*']))
}

/// The rows that a line in the short forms stands for, each ended by LF, if it is one.
fn expand(line: &[u8]) -> Result<Option<Vec<u8>>> {
    if line.iter().all(is_cell) || !line.iter().all(is_short_form) || !line.contains(&b'#') && !is_counted_floor(line) {
        return Ok(None);
    }
    let (mut rows, mut count) = (Vec::new(), None::<usize>);
    // For each open parenthesis, where its text starts and how often that is wanted.
    let mut groups = Vec::new();
    for &byte in line {
        if byte.is_ascii_digit() {
            count = Some(with_digit(count.unwrap_or(0), byte));
            continue;
        }
        let (start, times) = match (byte, count.take()) {
            (_, Some(0)) | (b')' | b'|', Some(_)) => return Ok(None),
            (b'(', times) => {
                groups.push((rows.len(), times.unwrap_or(1)));
                continue;
            }
            (b')', None) => match groups.pop() {
                Some(group) => group,
                None => return Ok(None),
            },
            (_, times) => {
                rows.push(long_form(byte));
                (rows.len() - 1, times.unwrap_or(1))
            }
        };
        let end = (rows.len() - start).saturating_mul(times).saturating_add(start);
        if end > limits::LINE_BYTES {
            return Err(Error::limit("the run lengths pass the limit of 2^28 cells a line", "check the numbers"));
        }
        while rows.len() < end {
            rows.extend_from_within(start..start + (rows.len() - start).min(end - rows.len()));
        }
    }
    if !rows.ends_with(b"\n") {
        rows.push(b'\n');
    }
    let is_walled = |row: &[u8]| {
        let mut ink = row.iter().filter(|byte| !FLOORS.contains(byte));
        let first = ink.next();
        matches!(first, Some(b'#' | b'*')) && matches!(ink.next_back(), Some(b'#' | b'*') | None)
    };
    let are_rows = !line.contains(&b'#') || rows.lines().all(is_walled);
    Ok((count.is_none() && groups.is_empty() && are_rows).then_some(rows))
}

fn parser(reading: &mut Reading) -> Result<Box<dyn Parser>> {
    let minds_tabs = !std::mem::replace(&mut reading.settings.strip, true);
    reading.settings.rows = Rows::Uneven;
    reading.widths_warning = Once::NEVER;
    Ok(Box::new(SokobanParser {
        framer: Framer::new(reading).classifying(classify),
        cutter: Cutter::of_characters(reading.settings.characters),
        not_cells: ByteSet::from_fn(|byte| !is_cell(&byte)),
        expanded: Vec::new(),
        expanded_taken: 0,
        expanded_line: 0,
        first_text: None,
        tab_warning: Once::only_if(minds_tabs),
        near_row_warning: Once::DUE,
        line_after_row: 0,
        wedged: None,
    }))
}

struct SokobanParser {
    framer: Framer,
    cutter: Cutter,
    not_cells: ByteSet,
    /// The rows of a line in the short forms, how many of their bytes have been delivered, and that line.
    expanded: Vec<u8>,
    expanded_taken: usize,
    expanded_line: usize,
    /// The first line that is a note only by its looks.
    first_text: Option<usize>,
    tab_warning: Once,
    near_row_warning: Once,
    /// The line after the latest row, or after the notes with a wall that follow it.
    line_after_row: usize,
    /// The first of those notes.
    wedged: Option<WedgedNote>,
}

struct WedgedNote {
    line: usize,
    width: usize,
}

impl Parser for SokobanParser {
    fn next(&mut self, reading: &mut Reading, palette: &mut Palette) -> Result<Event> {
        if self.expanded_taken < self.expanded.len() {
            return Ok(self.next_expanded_row(reading));
        }
        let frame = self.framer.next(reading)?;
        match frame {
            Frame::Row => {
                if let Some(note) = self.wedged.take() {
                    self.check_wedged(note, reading);
                }
                let event = self.read_rows(reading, palette);
                self.line_after_row = reading.lines.number();
                return event;
            }
            Frame::LateRow { line } => {
                let expanded = expand(trim_blanks_end(&reading.note_text)).map_err(|error| error.at_line(line))?;
                let text = expanded.as_deref().map_or(&reading.note_text[..], |rows| first_line(rows).text);
                reading.cells.assign(Cells::Narrow(cells_of(text)));
                return Ok(reading.rows_of_cells(1, line));
            }
            Frame::Note { kind: NoteKind::Separator, line } => self.check_note(line, reading),
            Frame::EndOfInput if reading.boards() == 0 => {
                if let Some(line) = self.first_text.take() {
                    let remedy = "use --from text if it has other characters than # for walls";
                    reading.warn(line, "no line is a Sokoban row, so the input has no board", remedy);
                }
            }
            _ => {}
        }
        Ok(self.framer.event(frame, reading))
    }
}

/// The characters of a row's line.
fn cells_of(line: &[u8]) -> &[u8] {
    let row = trim_blanks_end(line);
    if row == EMPTY_ROW { b"" } else { row }
}

impl SokobanParser {
    fn read_rows(&mut self, reading: &mut Reading, palette: &mut Palette) -> Result<Event> {
        if let Some(rows) = self.find_block(reading) {
            return Ok(reading.rows_in_place(rows));
        }
        let line = reading.lines.take_line();
        let text = reading.lines.bytes(line.text);
        let ends_in_tab = text[trim_blanks_end(text).len()..].contains(&b'\t');
        let event = if let Some(rows) = expand(trim_blanks_end(text)).map_err(|error| error.at_line(line.number))? {
            self.expanded = rows;
            self.expanded_taken = 0;
            self.expanded_line = line.number;
            self.next_expanded_row(reading)
        } else {
            reading.cells.clear();
            let validity = self.cutter.cut(cells_of(text), palette, &mut reading.cells)?;
            reading.check_validity(validity, line.number);
            reading.rows_of_cells(1, line.number)
        };
        if ends_in_tab && self.tab_warning.fire() {
            let remedy = "remove it, use --strip to drop it, or --from text to keep it";
            reading.warn(line.number, "the row ends in a tab, which Sokoban does not have", remedy);
        }
        Ok(event)
    }

    /// The next lines, while they are equally long, hold only cells and need no stripping. Each touches a row.
    #[inline]
    fn find_block(&self, reading: &Reading) -> Option<PlainRows> {
        let ready = reading.lines.ready();
        let mut rows = plain_rows(&ready[..ready.len().min(512 + reading.last_width())])?;
        if rows.width < 2 {
            return None;
        }
        let is_whole_row = |line: &&[u8]| line[rows.width - 1] != b' ' && !reading.settings.is_comment(line);
        let lines = ready.chunks_exact(rows.stride).take(rows.count).take_while(is_whole_row);
        let count = lines.clone().count();
        let are_all_cells = self.not_cells.count(&ready[..count * rows.stride]) == count * (rows.stride - rows.width);
        rows.count =
            if are_all_cells { count } else { lines.take_while(|line| line[..rows.width].iter().all(is_cell)).count() };
        (rows.count > 0).then_some(rows)
    }

    fn next_expanded_row(&mut self, reading: &mut Reading) -> Event {
        let row = first_line(&self.expanded[self.expanded_taken..]);
        self.expanded_taken += row.len;
        reading.cells.assign(Cells::Narrow(cells_of(row.text)));
        reading.rows_of_cells(1, self.expanded_line)
    }

    /// A line that is nearly a row is never passed over in silence.
    #[inline]
    fn check_note(&mut self, line: usize, reading: &mut Reading) {
        let text = &reading.note_text;
        if text.trim_ascii().is_empty() || reading.settings.is_comment(text) {
            return;
        }
        self.first_text.get_or_insert(line);
        if !text.contains(&b'#') {
            return;
        }
        let remedy = "mend the line, or use --from text";
        if let Some(at) = misprint(text) {
            let found = quote(first_character(&text[at..]));
            let finding = format!(
                "{found} makes this row a note, which no rule can check; Sokoban wants one of {}",
                quote(CELLS)
            );
            let warning = Error::new(format!("{found} makes this row a note"), remedy).at_line(line);
            reading.remarks.push(Remark::Misprint(Misprint { line, column: at + 1, finding, warning }));
        } else if self.near_row_warning.is_due()
            && let Some(cause) = near_row(text)
        {
            self.near_row_warning.fire();
            reading.warn(line, format!("{cause} makes this row a note"), remedy);
        } else if line == self.line_after_row {
            self.line_after_row += 1;
            let width = CellKind::Characters.characters(trim_blanks_end(text)).count();
            self.wedged.get_or_insert(WedgedNote { line, width });
        }
    }

    /// The next line is a row. A note with a wall that stands between it and another may have cut a level in two.
    #[cold]
    fn check_wedged(&mut self, note: WedgedNote, reading: &mut Reading) {
        let widths = [reading.last_width(), reading.last_size().cols, trim_blanks_end(reading.lines.peek()).len()];
        if reading.lines.number() == self.line_after_row && widths.contains(&note.width) && self.near_row_warning.fire()
        {
            let cause = "this line stands between two rows and is as wide, but is read as a note that ends the level";
            reading.warn(note.line, cause, "mend the line, name its start with --comment, or use --from text");
        }
    }
}

/// For a note that starts with a wall and is mostly cells: the index of the first byte that is not.
fn misprint(line: &[u8]) -> Option<usize> {
    let inner = line.trim_ascii();
    let is_near = inner.starts_with(b"#") && 4 * inner.iter().filter(|byte| !is_cell(byte)).count() <= inner.len();
    if is_near { line.iter().position(|byte| !is_cell(byte)) } else { None }
}

/// For a note that has a wall: what alone keeps it from being a row.
fn near_row(line: &[u8]) -> Option<&'static str> {
    let (before_comment, comment) = line.split_at(line.find_byte(b';').unwrap_or(line.len()));
    // A no-break space in UTF-8, and in Latin-1.
    let mended = before_comment.replace("\u{a0}", " ").replace(b"\xa0", " ").replace("\t", " ");
    let mended = trim_blanks_end(&mended);
    let has_piece = line.iter().any(|byte| b"|@+$*".contains(byte));
    if mended.contains(&b'#') && classify(mended) == Role::Row {
        Some(if comment.is_empty() { "a tab or a no-break space" } else { "the comment after it" })
    } else if has_piece && trim_blanks_end(line).iter().all(is_short_form) {
        Some("a stray number or bracket, or an end with no wall,")
    } else {
        None
    }
}

fn printer(printing: Printing) -> Box<dyn Printer> {
    let note_warning = Once::only_if(printing.read_back.is_some());
    Box::new(SokobanPrinter { text: TextPrinter::new(printing), note_warning, has_sure_row: false })
}

struct SokobanPrinter {
    text: TextPrinter,
    note_warning: Once,
    /// Whether the board has a row that is one without touching another.
    has_sure_row: bool,
}

fn refuse_foreign(line: &[u8]) -> Result<()> {
    match line.iter().position(|byte| !is_cell(byte)) {
        Some(at) => Err(foreign_character(first_character(&line[at..]))),
        None => Ok(()),
    }
}

fn warn_of_note(warning: &mut Once, page: &mut Page<'_>) {
    if warning.fire() {
        read_back::warn(
            page,
            "will not read back as the same Sokoban row",
            "keep a wall at its ends, or use --to text",
        );
    }
}

impl Printer for SokobanPrinter {
    fn check(&mut self, code: Code, palette: &Palette) -> Result<()> {
        self.text.check(code, palette)?;
        if self.text.printing().is_converted { refuse_foreign(palette.text(code)) } else { Ok(()) }
    }

    fn row(&mut self, row: Cells<'_>, marked: Option<&Bits>, page: &mut Page<'_>) -> Result<()> {
        let (row, is_converted) = (row.trim_end(Code::SPACE), self.text.printing().is_converted);
        let (written, marked) = if row.is_empty() { (Cells::Narrow(EMPTY_ROW), None) } else { (row, marked) };
        self.text.inspected_row(written, marked, page, |line, page| {
            if is_converted {
                refuse_foreign(line)?;
            }
            let role = classify(line);
            self.has_sure_row |= role == Role::Row;
            if role == Role::Comment || line == EMPTY_ROW && !row.is_empty() || expand(line) != Ok(None) {
                warn_of_note(&mut self.note_warning, page);
            }
            Ok(())
        })
    }

    fn end(&mut self, page: &mut Page<'_>) -> Result<()> {
        if !std::mem::take(&mut self.has_sure_row) {
            warn_of_note(&mut self.note_warning, page);
        }
        self.text.end(page)
    }
}
