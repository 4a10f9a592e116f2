use std::io::{self, IsTerminal};

use crate::board::{Board, CellKind, Code, Coordinates, Palette, Point, Size};
use crate::cli::{About, Argument, Console, CoordinateOptions, Outcome, Text, Tool, invalid, one_cell, options};
use crate::error::{Error, Result};
use crate::input::{Input, Lines, parse_pair};
use crate::output::{BoardStyle, BoardWriter};

options! {
    pub struct Game, "Options" {
        "--mark CELL", "what to put at each place (default X)" => mark: Option<Text>,
    } with { coordinates: CoordinateOptions }
}

impl Tool for Game {
    const ABOUT: About = About {
        name: "gridgame",
        summary: "place marks on a board at a prompt",
        usage: &["[OPTION...] [SIZE]"],
        details: "SIZE is N or ROWSxCOLS (default 4).\nType ROW, COL to place a mark, and q to quit.",
        example: "gridgame 3 --base 1 --mark O",
        verbs: &[],
    };

    fn run(self, operands: Vec<Text>, console: &mut Console) -> Result<Outcome> {
        let size = match &operands[..] {
            [] => Size::square(4),
            [size] => Size::parse(size)?,
            _ => return Err(Error::new("there is more than one SIZE; write N or ROWSxCOLS")),
        };
        let mut palette = Palette::default();
        let mark = palette.code(one_cell(self.mark.as_deref().unwrap_or(b"X"), "--mark", CellKind::Characters)?);
        let mut board = Board::filled(size, Code::DOT)?;
        let mut lines = Lines::new(Input::Stdin.open(console)?);
        let show = |board: &Board, console: &mut Console| {
            BoardWriter::new(BoardStyle::default()).board(board, &[], &palette, &mut console.out)
        };
        show(&board, console)?;
        loop {
            console.out.push(b"Enter a coordinate: ");
            let number = lines.number();
            let Some(line) = lines.next(console).map_err(|error| error.in_file(b"-"))? else { break };
            if line.trim_ascii().eq_ignore_ascii_case(b"q") {
                return Ok(Outcome::Yes);
            }
            match place(line, size, self.coordinates.coordinates()) {
                Ok(point) => {
                    board.replace(point, mark);
                    show(&board, console)?;
                }
                Err(error) if io::stdin().is_terminal() => console.say(&error),
                Err(error) => console.say(&error.at_line(number).in_file(b"-")),
            }
        }
        // The end of input is not echoed, so the shell's prompt would follow ours.
        if console.is_terminal() {
            console.out.end_line()?;
        }
        Ok(Outcome::Yes)
    }
}

fn place(line: &[u8], size: Size, coordinates: Coordinates) -> Result<Point> {
    let [first, second] = coordinates.order(["ROW", "COL"]);
    let typed =
        parse_pair(line).ok_or_else(|| invalid(line, "a place", &format!("type {first}, {second}, or q to quit")))?;
    let place = coordinates.read(typed);
    size.locate(place).ok_or_else(|| Error::new(format!("{}; try again", coordinates.describe_outside(place, size))))
}
