//! A list of rows as Python and numpy print it. It is written as JSON is, with Python's constants.
//!
//! A list is in brackets of any kind, perhaps inside a call such as `array(…, dtype=int8)`, and its commas are
//! optional. Lists that stand alone, as from `print(row)`, are the rows of one board. A word may lack its quotes, as in
//! Java, and the board may be given to a name, as in C.

mod recognition;
mod tokens;

use serde::de::IgnoredAny;

use super::number_rows::NumberRows;
use super::values::{self, RowOfValues, first_row_len};
use crate::board::{CellKind, CellType, Palette};
use crate::error::{Error, Result};
use crate::format::{Boards, Event, NoteKind, Parser, ParserState, Splitter};
use crate::text::{Lines, Source, Validity, literal};
pub use recognition::recognises;
use tokens::{OpenList, Token, bare_word_len, close_list, name_len, next_token, open_list, take_mark, unexpected};

const CALL: &str = "a call such as array(...)";

/// Makes the parser.
pub fn parser(state: &mut ParserState) -> Result<PythonParser> {
    PythonParser::new(state.options.characters).begin(state)
}

/// Makes the parser for an input that is known to be JSON.
pub(super) fn json_parser(state: &mut ParserState) -> Result<Box<dyn Parser>> {
    Ok(Box::new(PythonParser::for_json(state.options.characters).begin(state)?))
}

/// Reads one list, with JSON's strings.
pub(super) fn read_json_row(text: &str, row: &mut RowOfValues<'_>) -> Result<()> {
    let mut lines = Lines::new(Source::of_bytes(text.as_bytes()));
    lines.ignore_lines();
    let list = open_list(&mut lines, 0)?;
    PythonParser::for_json(CellKind::Characters).read_list(list, &mut lines, row).map(drop)
}

/// Reads lists of rows, one token at a time.
pub struct PythonParser {
    place: PythonPlace,
    numbers: NumberRows,
    /// Splits the rows that are strings.
    characters: Splitter,
    /// The value of the latest string.
    text: Vec<u8>,
    /// Whether the input was found to be JSON, in which `\/` is a slash.
    pub is_json: bool,
    /// Whether a list of strings is a row, and not a board whose rows are strings.
    has_lone_strings: bool,
    /// Whether a word needs no quotes.
    allows_words: bool,
    /// What has just been read and is not written again, with its line.
    loss: Option<(usize, &'static str)>,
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
    fn next(&mut self, state: &mut ParserState, palette: &mut Palette) -> Result<Event> {
        let event = self.read_on(state, palette).map_err(|error| error.at_line(state.lines.number()));
        if let Some((line, what)) = self.loss.take() {
            state.lose(line, what);
        }
        if let Some(line) = self.constant_line.take() {
            let cause = "the result would be JSON, which spells Python's constants otherwise";
            state.loss.get_or_insert_with(|| Error::new(cause, "use --from python").at_line(line));
        }
        event
    }
}

impl PythonParser {
    fn new(characters: CellKind) -> Self {
        Self {
            place: PythonPlace::Start,
            numbers: NumberRows::new(),
            characters: Splitter::of_characters(characters),
            text: Vec::new(),
            is_json: false,
            has_lone_strings: false,
            allows_words: true,
            loss: None,
            constant_line: None,
        }
    }

    fn for_json(characters: CellKind) -> Self {
        Self { is_json: true, allows_words: false, ..Self::new(characters) }
    }

    fn begin(mut self, state: &mut ParserState) -> Result<Self> {
        state.lines.ignore_lines();
        self.open_first_board(state).map_err(|error| error.at_line(state.lines.number()))?;
        Ok(self)
    }

    /// Learns the layout from the first row.
    fn open_first_board(&mut self, state: &mut ParserState) -> Result<()> {
        let (lines, is_recognised) = (&mut state.lines, state.options.format.is_none() && !self.is_json);
        lines.skip_white_space()?;
        if let len @ 1.. = name_len(lines.ready()) {
            self.loss = Some((lines.number(), "the name before the list"));
            lines.take(len, 0);
        }
        self.open_board(lines)?;
        let token = next_token(lines)?;
        let is_lone = token.is_cell();
        let row_len = first_row_len(lines, usize::from(is_lone))?;
        if is_recognised {
            let text = [if is_lone { &b"["[..] } else { b"" }, &lines.ready()[..row_len]].concat();
            self.is_json = serde_json::from_slice::<IgnoredAny>(&text).err().is_none_or(|error| error.is_eof());
        }
        if let Token::String { .. } = token {
            self.has_lone_strings = state.rules.boards == Boards::One && is_list_below(lines, row_len)?;
            if !self.has_lone_strings {
                state.layout.kind = state.options.characters;
                return Ok(());
            }
        }
        // Under `--from`, rows of numbers are written as one list, even if each stood alone.
        state.layout.has_lone_rows = is_lone && is_recognised || self.has_lone_strings;
        Ok(())
    }

    fn open_list(&mut self, lines: &mut Lines, call: usize) -> Result<OpenList> {
        if call > 0 {
            self.loss.get_or_insert((lines.number(), CALL));
        } else if lines.ready().starts_with(b"{") {
            self.loss.get_or_insert((lines.number(), "the braces"));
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

    fn read_on(&mut self, state: &mut ParserState, palette: &mut Palette) -> Result<Event> {
        let has_one_board = state.rules.boards == Boards::One;
        loop {
            let token = next_token(&mut state.lines)?;
            match (self.place, token) {
                (PythonPlace::Start | PythonPlace::AfterBoard, Token::End) => return Ok(Event::EndOfInput),
                (PythonPlace::AfterBoard, Token::Mark(b';')) => drop(state.lines.take(1, 0)),
                (PythonPlace::AfterBoard, Token::Mark(b'`')) if state.lines.ready().starts_with(b"```") => {
                    let fence = state.lines.take_line();
                    state.note_text = state.lines.bytes(fence.text).to_vec();
                    return Ok(state.note(NoteKind::Separator));
                }
                (PythonPlace::AfterBoard, Token::List { .. }) if has_one_board => {
                    let remedy = "use --split to read each as a board, or put the rows in one list";
                    return Err(Error::new("a second value starts here", remedy));
                }
                (PythonPlace::Start | PythonPlace::AfterBoard, _) => self.open_board(&mut state.lines)?,
                (PythonPlace::AfterLoneRow(line), Token::List { call }) if state.lines.number() <= line + 1 => {
                    let list = self.open_list(&mut state.lines, call)?;
                    return self.read_lone_row(list, state, palette);
                }
                (PythonPlace::AfterLoneRow(_), _) => {
                    self.place = PythonPlace::AfterBoard;
                    return Ok(state.end_board());
                }
                (PythonPlace::InBoard(list), _)
                    if token.is_cell() && !matches!(token, Token::String { .. }) && state.rows() == 0 =>
                {
                    return self.read_lone_row(list, state, palette);
                }
                (PythonPlace::InBoard(list), Token::String { .. }) if self.has_lone_strings => {
                    return self.read_lone_row(list, state, palette);
                }
                (PythonPlace::InBoard(_), Token::List { call }) => {
                    if let Some(event) = self.numbers.read(state, palette)? {
                        take_mark(&mut state.lines, b',')?;
                        return Ok(event);
                    }
                    let list = self.open_list(&mut state.lines, call)?;
                    return self.read_row(Some(list), state, palette);
                }
                (PythonPlace::InBoard(_), Token::String { .. }) => return self.read_row(None, state, palette),
                (PythonPlace::InBoard(list), _) => {
                    if !close_list(&mut state.lines, list)? {
                        return Err(unexpected(&state.lines, "a row (a list or a string)"));
                    }
                    self.place = PythonPlace::AfterBoard;
                    if state.rows() > 0 {
                        return Ok(state.end_board());
                    }
                }
            }
        }
    }

    fn read_lone_row(&mut self, list: OpenList, state: &mut ParserState, palette: &mut Palette) -> Result<Event> {
        let event = self.read_cells(Some(list), state, palette)?;
        self.place = PythonPlace::AfterLoneRow(state.lines.number());
        // A comma may follow, as in rows that were copied out of a longer list.
        state.lines.take(usize::from(state.lines.ready().starts_with(b",")), 0);
        Ok(event)
    }

    /// Reads the rest of a list, or else a string, and the comma after it.
    fn read_row(&mut self, list: Option<OpenList>, state: &mut ParserState, palette: &mut Palette) -> Result<Event> {
        let event = self.read_cells(list, state, palette)?;
        take_mark(&mut state.lines, b',')?;
        Ok(event)
    }

    fn read_cells(&mut self, list: Option<OpenList>, state: &mut ParserState, palette: &mut Palette) -> Result<Event> {
        let (line, characters) = (state.lines.number(), state.options.characters);
        values::begin_row(state);
        let (mut row, lines) = RowOfValues::of(state, palette);
        let mut validity = Validity::Valid;
        if let Some(list) = list {
            validity = self.read_list(list, lines, &mut row)?;
        } else if let Token::String { prefix } = next_token(lines)? {
            validity = self.take_string(lines, prefix)?;
            row.push_string(&self.text, characters, &mut self.characters)?;
        }
        drop(row);
        state.check_validity(validity, line)?;
        state.check_width(state.cells.len(), line)?;
        Ok(state.rows_of_cells(1, line))
    }

    fn read_list(&mut self, list: OpenList, lines: &mut Lines, row: &mut RowOfValues<'_>) -> Result<Validity> {
        let (mut validity, mut has_commas) = (Validity::Valid, false);
        while !close_list(lines, list)? {
            validity = validity.max(self.read_cell(lines, row, has_commas)?);
            has_commas |= take_mark(lines, b',')?;
        }
        Ok(validity)
    }

    fn read_cell(&mut self, lines: &mut Lines, row: &mut RowOfValues<'_>, has_commas: bool) -> Result<Validity> {
        let mut token = next_token(lines)?;
        let is_in_call = matches!(token, Token::Scalar { .. });
        if let Token::Scalar { len } = token {
            self.loss.get_or_insert((lines.number(), CALL));
            lines.take(len, 0);
            token = next_token(lines)?;
        }
        let mut validity = Validity::Valid;
        match token {
            Token::String { prefix } => {
                validity = self.take_string(lines, prefix)?;
                row.push(&self.text, CellType::Quoted);
            }
            Token::Word { len } if is_value(lines.ready(), len) => {
                let word = match &lines.ready()[..len] {
                    b"np.True_" => b"True",
                    b"np.False_" => &b"False"[..],
                    word => word,
                };
                if self.is_json && values::CONSTANTS.iter().any(|&[_, python]| python == word) {
                    self.constant_line.get_or_insert(lines.number());
                }
                row.push(word, CellType::Bare);
                lines.take(len, 0);
            }
            Token::Word { .. } | Token::Mark(_) if self.allows_words => {
                let len = bare_word_len(lines, has_commas)?;
                let word = lines.take(len, 0);
                validity = Validity::of(lines.bytes(word.clone()));
                row.push(lines.bytes(word), CellType::Quoted);
                self.loss.get_or_insert((lines.number(), "the form of its words, which have no quotes"));
            }
            _ => return Err(unexpected(lines, "a cell")),
        }
        if is_in_call && !take_mark(lines, b')')? {
            return Err(unexpected(lines, "')'"));
        }
        Ok(validity)
    }

    /// Reads a string's value into `text`. Returns the literal's validity, so an escaped stray byte is no error.
    fn take_string(&mut self, lines: &mut Lines, prefix: usize) -> Result<Validity> {
        let end = values::string_end(lines, prefix)?;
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

/// Whether the first `len` bytes of a text are a number or a constant, and not the start of a word such as `1/2`.
fn is_value(text: &[u8], len: usize) -> bool {
    let (word, rest) = text.split_at(len);
    let ends_there = rest.first().is_none_or(|byte| byte.is_ascii_whitespace() || b",;[](){}\"'\0".contains(byte));
    ends_there && (values::is_bare_value(word) || matches!(word, b"np.True_" | b"np.False_"))
}

/// Whether the list that ends after `len` ready bytes is all on its line, and another starts the next.
fn is_list_below(lines: &mut Lines, len: usize) -> Result<bool> {
    let (mut at, is_gap) = (len, |byte: u8| byte.is_ascii_whitespace() || byte == b',');
    while at < len + 4096 && (at < lines.ready().len() || lines.extend()?) && is_gap(lines.ready()[at]) {
        at += 1;
    }
    let (list, after) = lines.ready().split_at(len);
    let has_one_end = memchr::memchr_iter(b'\n', &after[..at - len]).count() == 1;
    Ok(!list.contains(&b'\n') && has_one_end && matches!(after.get(at - len), Some(b'[' | b'(' | b'{')))
}
