//! Chess positions in FEN, one a line and of any size: `8/8/4k3/8/8/8/8/R3K3 w Q - 0 1`.

mod position;

use std::rc::Rc;

use bstr::ByteSlice;

use super::common::{first_character, with_digit};
use super::{Event, Format, NoteKind, Parser, ParserState, Printer, Signature, WriteContext};
use crate::board::{Bits, Cells, Code, Orientation, Palette, Size, limits};
use crate::error::{Error, Result, counted, quote};
use crate::text::{Sample, first_line};
use position::{Position, Squares};

/// The format `fen`. An empty square is read as `.`.
pub static FEN: Format = Format {
    name: "fen",
    extensions: &["fen", "epd"],
    signature: Signature::AtStart(recognises),
    is_collection: true,
    is_one_line: true,
    fill: b'.',
    gap: b'.',
    parser: |_| Ok(Box::new(FenParser)),
    printer: |_| Box::new(FenPrinter { squares: Squares::default() }),
    ..Format::PLAIN
};

/// Whether the first word is the eight ranks of a chess board.
fn recognises(sample: Sample<'_>) -> bool {
    let line = first_line(sample.bytes).text.trim_ascii_start();
    let ranks = &line[..line.iter().take_while(|byte| b"12345678/pnbrqkPNBRQK".contains(byte)).take(80).count()];
    let ends_there = matches!(line.get(ranks.len()), None | Some(b' ' | b'\t' | b'['));
    // Counts that follow each other could add up to any number.
    let has_small_counts = ranks.windows(2).all(|pair| !pair.iter().all(u8::is_ascii_digit));
    ends_there && has_small_counts && read_ranks(ranks, &mut Vec::new()) == Ok(Size::square(8))
}

struct FenParser;

impl Parser for FenParser {
    fn next(&mut self, state: &mut ParserState, _: &mut Palette) -> Result<Event> {
        if state.rows() > 0 {
            return Ok(state.end_board());
        }
        if !state.lines.fill()? {
            return Ok(Event::EndOfInput);
        }
        let line = state.lines.take_line();
        let text = state.lines.bytes(line.text);
        if text.trim_ascii().is_empty() || state.rules.is_comment(text) || line.number <= state.rules.skip {
            state.note_text = text.to_vec();
            return Ok(state.note(NoteKind::Separator));
        }
        state.respells_lines |= text[0].is_ascii_whitespace();
        let text = text.trim_ascii_start();
        let (ranks, rest) = text.split_at(memchr::memchr3(b' ', b'\t', b'[', text).unwrap_or(text.len()));
        state.cells.clear();
        let squares = state.cells.u8_mut();
        let size = refuse_ninth_rank(ranks, rest)
            .and_then(|()| squares.map_or(Ok(Size::default()), |squares| read_ranks(ranks, squares)))
            .map_err(|error| error.at_line(line.number))?;
        if state.needs.destination.is_written() {
            let old = Squares { letters: state.cells.u8_mut().cloned().unwrap_or_default(), size };
            state.head.fields = Some(Rc::new(Position::new(old, state.rules.stripped(rest))));
        }
        Ok(state.rows_of_cells(size.rows, line.number))
    }
}

/// Refuses the pieces in hand that Lichess writes as a ninth rank. Only the side to move tells eight from a real rank.
fn refuse_ninth_rank(ranks: &[u8], rest: &[u8]) -> Result<()> {
    let pocket_len = ranks.iter().rev().take_while(|byte| b"PNBRQpnbrq".contains(byte)).count();
    let squares = &ranks[..ranks.len() - pocket_len];
    if !squares.ends_with(b"/") || squares.find_iter("/").count() != 8 {
        return Ok(());
    }
    let first = read_ranks(&squares[..squares.find_byte(b'/').unwrap_or(0)], &mut Vec::new())?;
    if first.cols != 8 || pocket_len == 8 && !matches!(rest.fields().next(), Some(b"w" | b"b")) {
        return Ok(());
    }
    let cause = format!("{} after the eighth rank is a crazyhouse pocket", quote(&ranks[squares.len() - 1..]));
    Err(Error::new(cause, r"put it in brackets, as with sed -E 's,/([A-Za-z]*)( |$),[\1]\2,'"))
}

fn read_ranks(text: &[u8], squares: &mut Vec<u8>) -> Result<Size> {
    let (mut size, mut empty) = (Size::default(), 0usize);
    for (at, &byte) in text.iter().chain(b"/").enumerate() {
        if byte.is_ascii_digit() && (empty > 0 || byte != b'0') {
            empty = with_digit(empty, byte);
            continue;
        }
        if empty > limits::LINE_BYTES.saturating_sub(squares.len()) {
            return Err(Error::limit("the position passes the limit of 2^28 squares", "check the numbers"));
        }
        (0..std::mem::take(&mut empty)).for_each(|_| squares.push(b'.'));
        if byte.is_ascii_alphabetic() {
            squares.push(byte);
        } else if byte == b'/' {
            size = with_rank(size, squares.len() - size.area())?;
        } else if byte == b'~' {
            let cause = "'~' marks a promoted piece of crazyhouse, which a square cannot hold";
            return Err(Error::new(cause, "take it out with tr -d '~'"));
        } else {
            let found = quote(first_character(&text[at..]));
            let remedy = "write letters, counts and /, or name the start of a note with --comment";
            return Err(Error::new(format!("{found} is no square of FEN"), remedy));
        }
    }
    Ok(size)
}

/// The size of a position with one more rank.
fn with_rank(size: Size, squares: usize) -> Result<Size> {
    if squares == 0 || size.rows > 0 && squares != size.cols {
        let first = if size.rows > 0 { format!(", and the first has {}", size.cols) } else { String::new() };
        let cause = format!("row {} of the position has {}{first}", size.rows + 1, counted(squares, "square"));
        return Err(Error::new(cause, "make all ranks equally long"));
    }
    Ok(Size { rows: size.rows + 1, cols: squares })
}

struct FenPrinter {
    /// The squares of the position so far.
    squares: Squares,
}

impl Printer for FenPrinter {
    fn needs_separator(&self) -> bool {
        false
    }

    fn check(&mut self, code: Code, palette: &Palette) -> Result<()> {
        match &*palette.text(code) {
            [byte] if byte.is_ascii_alphabetic() || *byte == b'.' => Ok(()),
            text => {
                Err(Error::new(format!("{} is no square of FEN", quote(text)), "make it a letter or . with gridsub"))
            }
        }
    }

    fn begin(&mut self, _: Size, _: &mut WriteContext<'_>) -> Result<()> {
        self.squares.letters.clear();
        self.squares.size = Size::default();
        Ok(())
    }

    fn row(&mut self, row: Cells<'_>, _: Option<&Bits>, context: &mut WriteContext<'_>) -> Result<()> {
        self.squares.size = with_rank(self.squares.size, row.len())?;
        if context.head.fields::<Position>().is_some() {
            self.squares.letters.extend(row.iter().filter_map(|code| context.palette.text(code).first().copied()));
        }
        if context.row > 0 {
            context.out.push_byte(b'/');
        }
        let mut at = 0;
        while let Some(code) = row.get(at) {
            self.check(code, context.palette)?;
            let empty = row.slice(at..usize::MAX).iter().take_while(|&code| context.palette.text(code) == b".").count();
            if empty > 0 {
                context.out.push_number(empty)
            } else {
                context.out.push(&context.palette.text(code))
            }
            at += empty.max(1);
        }
        context.out.outcome()
    }

    fn end(&mut self, context: &mut WriteContext<'_>) -> Result<()> {
        if let Some(position) = context.head.fields::<Position>() {
            let is_turned = context.transform.orientation != Orientation::NONE;
            context.out.push(&position.rest_for(Some(&self.squares).filter(|_| !is_turned)));
        }
        context.out.end_line()
    }
}
