//! A list of rows as Python and numpy print it. It is written as JSON is, with Python's constants.
//!
//! A list is in brackets of either kind, perhaps inside a call such as `array(…, dtype=int8)`, and its commas are
//! optional. Lists that stand alone, as from `print(row)`, are the rows of one board.

mod recognition;
mod tokens;

use serde::de::IgnoredAny;

use super::common::list_edit;
use super::common::list_printer::{self, Language};
use super::common::lists::{self, FirstRow, RowOfValues};
use super::common::number_rows::NumberRows;
use super::common::rows::Cutter;
use super::edits::Editing;
use super::json::JSON;
use super::{Boards, CellForm, Event, Format, Parser, Reading};
use crate::board::{CellKind, CellType, Palette};
use crate::error::{Error, Result};
use crate::text::{Lines, Source, Validity, literal};
use tokens::{OpenList, Token, close_list, next_token, open_list, take_mark, unexpected};

/// It has no extension, since a `.py` file is a program.
pub static PYTHON: Format = Format {
    name: "python",
    recognises: recognition::recognises,
    cells: CellForm::Values,
    may_have_labels: true,
    editing: |_| Editing::Cell(list_edit::edit),
    parser,
    printer: |printing| list_printer::printer(printing, Language::Python),
    ..Format::PLAIN
};

fn parser(reading: &mut Reading) -> Result<Box<dyn Parser>> {
    reading.lines.ignore_lines();
    let mut parser = PythonParser::new(reading.settings.characters);
    parser.begin(reading).map_err(|error| error.at_line(reading.lines.number()))?;
    Ok(Box::new(parser))
}

/// Reads one list, with JSON's strings.
pub(super) fn read_json_row(text: &str, row: &mut RowOfValues<'_>) -> Result<()> {
    let mut lines = Lines::new(Source::new(std::io::Cursor::new(text.to_owned())));
    lines.ignore_lines();
    let list = open_list(&mut lines, 0)?;
    PythonParser { is_json: true, ..PythonParser::new(CellKind::Characters) }.read_list(list, &mut lines, row).map(drop)
}

struct PythonParser {
    place: PythonPlace,
    numbers: NumberRows,
    /// For the rows that are strings.
    characters: Cutter,
    /// The value of the latest string.
    text: Vec<u8>,
    /// Whether the input was found to be JSON, in which `\/` is a slash.
    is_json: bool,
    /// Whether a list of strings is a row, and not a board whose rows are strings.
    has_lone_strings: bool,
    /// The line of the first call, which is not written again.
    call_line: Option<usize>,
    /// The line of a constant that JSON spells otherwise, in an input that was taken for JSON.
    constant_line: Option<usize>,
}

#[derive(Clone, Copy)]
enum PythonPlace {
    Start,
    InBoard(OpenList),
    /// After a row that stood alone, and ended on this line.
    AfterLoneRow(usize),
    AfterBoard,
}

impl Parser for PythonParser {
    fn next(&mut self, reading: &mut Reading, palette: &mut Palette) -> Result<Event> {
        let event = self.read_on(reading, palette).map_err(|error| error.at_line(reading.lines.number()));
        if let Some(line) = self.call_line.take() {
            reading.lose(line, "a call such as array(...)");
        }
        if let Some(line) = self.constant_line.take() {
            let cause = "the result would be JSON, which spells Python's constants otherwise";
            reading.loss.get_or_insert_with(|| Error::new(cause, "use --from python").at_line(line));
        }
        event
    }
}

impl PythonParser {
    fn new(characters: CellKind) -> Self {
        Self {
            place: PythonPlace::Start,
            numbers: NumberRows::new(),
            characters: Cutter::of_characters(characters),
            text: Vec::new(),
            is_json: false,
            has_lone_strings: false,
            call_line: None,
            constant_line: None,
        }
    }

    /// Opens the first board, and learns the layout from its first row.
    fn begin(&mut self, reading: &mut Reading) -> Result<()> {
        let (lines, is_recognised) = (&mut reading.lines, reading.settings.format.is_none());
        self.open_board(lines)?;
        let token = next_token(lines)?;
        let is_lone = matches!(token, Token::Word { .. } | Token::Scalar { .. } | Token::String { .. });
        let first = FirstRow::look_at(lines, usize::from(is_lone))?;
        if is_recognised {
            let text = [if is_lone { &b"["[..] } else { b"" }, &lines.ready()[..first.len]].concat();
            self.is_json = serde_json::from_slice::<IgnoredAny>(&text).err().is_none_or(|error| error.is_eof());
            // JSON's printer would spell a later row's `None` or `1.` anew.
            reading.layout.format = if self.is_json && !reading.settings.keeps_bytes { &JSON } else { &PYTHON };
        }
        if let Token::String { .. } = token {
            self.has_lone_strings = reading.settings.boards == Boards::One && is_list_below(lines, first.len)?;
            if !self.has_lone_strings {
                reading.layout.kind = reading.settings.characters;
                return Ok(());
            }
        }
        reading.layout.numbers = first.numbers;
        // Under `--from`, rows of numbers are written as one list, even if each stood alone.
        reading.layout.has_lone_rows = is_lone && is_recognised || self.has_lone_strings;
        Ok(())
    }

    fn open_list(&mut self, lines: &mut Lines, call: usize) -> Result<OpenList> {
        if call > 0 {
            self.call_line.get_or_insert(lines.number());
        }
        open_list(lines, call)
    }

    fn open_board(&mut self, lines: &mut Lines) -> Result<()> {
        match next_token(lines)? {
            Token::List { call } => self.place = PythonPlace::InBoard(self.open_list(lines, call)?),
            Token::End => {}
            _ => return Err(unexpected(lines, "a list of rows")),
        }
        Ok(())
    }

    fn read_on(&mut self, reading: &mut Reading, palette: &mut Palette) -> Result<Event> {
        let has_one_board = reading.settings.boards == Boards::One;
        loop {
            let token = next_token(&mut reading.lines)?;
            match (self.place, token) {
                (PythonPlace::Start | PythonPlace::AfterBoard, Token::End) => return Ok(Event::EndOfInput),
                (PythonPlace::AfterBoard, Token::List { .. }) if has_one_board => {
                    let remedy = "use --split to read each as a board, or put the rows in one list";
                    return Err(Error::new("a second value starts here", remedy));
                }
                (PythonPlace::Start | PythonPlace::AfterBoard, _) => self.open_board(&mut reading.lines)?,
                (PythonPlace::AfterLoneRow(line), Token::List { call }) if reading.lines.number() <= line + 1 => {
                    let list = self.open_list(&mut reading.lines, call)?;
                    return self.read_lone_row(list, reading, palette);
                }
                (PythonPlace::AfterLoneRow(_), _) => {
                    self.place = PythonPlace::AfterBoard;
                    return Ok(reading.end_board());
                }
                (PythonPlace::InBoard(list), Token::Word { .. } | Token::Scalar { .. }) if reading.rows() == 0 => {
                    return self.read_lone_row(list, reading, palette);
                }
                (PythonPlace::InBoard(list), Token::String { .. }) if self.has_lone_strings => {
                    return self.read_lone_row(list, reading, palette);
                }
                (PythonPlace::InBoard(_), Token::List { call }) => {
                    if let Some(event) = self.numbers.read(reading, palette)? {
                        take_mark(&mut reading.lines, b',')?;
                        return Ok(event);
                    }
                    let list = self.open_list(&mut reading.lines, call)?;
                    return self.read_row(Some(list), reading, palette);
                }
                (PythonPlace::InBoard(_), Token::String { .. }) => return self.read_row(None, reading, palette),
                (PythonPlace::InBoard(list), _) => {
                    if !close_list(&mut reading.lines, list)? {
                        return Err(unexpected(&reading.lines, "a row (a list or a string)"));
                    }
                    self.place = PythonPlace::AfterBoard;
                    if reading.rows() > 0 {
                        return Ok(reading.end_board());
                    }
                }
            }
        }
    }

    fn read_lone_row(&mut self, list: OpenList, reading: &mut Reading, palette: &mut Palette) -> Result<Event> {
        let line = reading.lines.number();
        let event = self.read_cells(Some(list), line, reading, palette)?;
        self.place = PythonPlace::AfterLoneRow(reading.lines.number());
        Ok(event)
    }

    /// Reads the rest of a list, or else a string, and the comma after it.
    fn read_row(&mut self, list: Option<OpenList>, reading: &mut Reading, palette: &mut Palette) -> Result<Event> {
        let event = self.read_cells(list, reading.lines.number(), reading, palette)?;
        take_mark(&mut reading.lines, b',')?;
        Ok(event)
    }

    fn read_cells(
        &mut self,
        list: Option<OpenList>,
        line: usize,
        reading: &mut Reading,
        palette: &mut Palette,
    ) -> Result<Event> {
        let characters = reading.settings.characters;
        lists::begin_row(reading);
        let (mut row, lines) = RowOfValues::of(reading, palette);
        let mut validity = Validity::Valid;
        if let Some(list) = list {
            validity = self.read_list(list, lines, &mut row)?;
        } else if let Token::String { prefix } = next_token(lines)? {
            validity = self.take_string(lines, prefix)?;
            row.push_string(&self.text, characters, &mut self.characters)?;
        }
        drop(row);
        reading.check_validity(validity, line);
        reading.check_width(reading.cells.len(), line);
        Ok(reading.rows_of_cells(1, line))
    }

    fn read_list(&mut self, list: OpenList, lines: &mut Lines, row: &mut RowOfValues<'_>) -> Result<Validity> {
        let mut validity = Validity::Valid;
        while !close_list(lines, list)? {
            validity = validity.max(self.read_cell(lines, row)?);
            take_mark(lines, b',')?;
        }
        Ok(validity)
    }

    fn read_cell(&mut self, lines: &mut Lines, row: &mut RowOfValues<'_>) -> Result<Validity> {
        let mut token = next_token(lines)?;
        let is_in_call = matches!(token, Token::Scalar { .. });
        if let Token::Scalar { len } = token {
            self.call_line.get_or_insert(lines.number());
            lines.take(len, 0);
            token = next_token(lines)?;
        }
        let mut validity = Validity::Valid;
        match token {
            Token::String { prefix } => {
                validity = self.take_string(lines, prefix)?;
                row.push(&self.text, CellType::Quoted);
            }
            Token::Word { len } => {
                let word = match &lines.ready()[..len] {
                    b"np.True_" => b"True",
                    b"np.False_" => &b"False"[..],
                    word if lists::is_bare_value(word) => word,
                    _ => return Err(unexpected(lines, "a cell")),
                };
                if self.is_json && lists::CONSTANTS.iter().any(|&[_, python]| python == word) {
                    self.constant_line.get_or_insert(lines.number());
                }
                row.push(word, CellType::Bare);
                lines.take(len, 0);
            }
            _ => return Err(unexpected(lines, "a cell")),
        }
        if is_in_call && !take_mark(lines, b')')? {
            return Err(unexpected(lines, "')'"));
        }
        Ok(validity)
    }

    /// The validity is that of the literal, so an escaped stray byte is no warning.
    fn take_string(&mut self, lines: &mut Lines, prefix: usize) -> Result<Validity> {
        let end = lists::string_end(lines, prefix)?;
        let range = lines.take(end, 0);
        let text = &lines.bytes(range.clone())[prefix..];
        if self.is_json
            && text.contains(&b'/')
            && text[0] == b'"'
            && let Some(value) = str::from_utf8(text).ok().and_then(|text| literal::json_string(text).ok())
        {
            self.text = value.into_owned();
        } else {
            literal::parse_string(text, &mut self.text)?;
        }
        Ok(Validity::of(lines.bytes(range)))
    }
}

/// Whether the list that ends after `len` ready bytes is all on its line, and another starts the next.
fn is_list_below(lines: &mut Lines, len: usize) -> Result<bool> {
    let mut at = len;
    while at < len + 4096 && (at < lines.ready().len() || lines.extend()?) && lines.ready()[at].is_ascii_whitespace() {
        at += 1;
    }
    let (list, after) = lines.ready().split_at(len);
    let has_one_end = memchr::memchr_iter(b'\n', &after[..at - len]).count() == 1;
    Ok(!list.contains(&b'\n') && has_one_end && matches!(after.get(at - len), Some(b'[' | b'(')))
}
