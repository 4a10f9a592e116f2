//! `gridgame`: places marks on a board at a prompt.

use std::io::{self, IsTerminal};

use bpaf::{Bpaf, Parser};

use crate::board::{Board, CellKind, Code, Point, Size, Transform};
use crate::cli::{About, Argument, Outcome, PlaceOptions, Raw, Text, Tool, one_cell, place_options, value};
use crate::error::{Error, Result};
use crate::format::{Head, Layout, Settings};
use crate::place::Notation;
use crate::stream::{self, Console, Flow, Streams};
use crate::text::Input;

const PROMPT: &str = "Enter a coordinate: ";

/// The options.
#[derive(Bpaf)]
#[bpaf(ignore_rustdoc)]
pub struct Game {
    /// what to put at each place (default X)
    #[bpaf(argument::<Raw>("CELL"), parse(value), optional)]
    mark: Option<Text>,
    #[bpaf(external(place_options))]
    places: PlaceOptions,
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

    fn parser() -> impl Parser<Self> {
        game()
    }

    fn run(self, operands: Vec<Text>, console: &Console) -> Result<Outcome> {
        let size = match &operands[..] {
            [] => Size::square(4),
            [size] => Size::parse(size)?,
            _ => return Err(Error::new("there is more than one SIZE", "write N or ROWSxCOLS")),
        };
        let (mut palette, writer) = Streams::new(Vec::new(), Settings::default(), console).into_output();
        let head = Head::new(Layout::for_new_board(None, None, CellKind::Characters));
        let mark = palette.code(one_cell(self.mark.as_deref().unwrap_or(b"X"), "--mark", CellKind::Characters)?);
        let mut board = Board::filled(size, Code::DOT)?;
        let show = |board: &Board| {
            // A fresh writer puts no blank line between two boards.
            let mut writer = writer.redirected(console.out.clone());
            writer.begin(&head, Some(size), Transform::NONE)?;
            writer.all_rows(board, &[], &palette)
        };
        show(&board)?;
        console.print(PROMPT)?;
        let mut has_quit = false;
        stream::each_line(&Input::Stdin, "the moves", console, |line, number| {
            has_quit = line.trim_ascii().eq_ignore_ascii_case(b"q");
            if has_quit {
                return Ok(Flow::EnoughOfInput);
            }
            match place(line, size, self.places.notation()) {
                Ok(point) => {
                    board.replace(point, mark);
                    show(&board)?;
                }
                Err(error) if io::stdin().is_terminal() => console.say(&error),
                Err(error) => console.say(&error.at_line(number).in_file(b"-")),
            }
            console.print(PROMPT)?;
            Ok(Flow::More)
        })?;
        // The end of input is not echoed, so the shell's prompt would follow ours.
        if console.is_terminal() && !has_quit {
            console.print("\n")?;
        }
        Ok(Outcome::Yes)
    }
}

fn place(line: &[u8], size: Size, notation: Notation) -> Result<Point> {
    let [first, second] = notation.order(["ROW", "COL"]);
    let remedy = format!("type {first}, {second}, or q to quit");
    let place = notation.read(line).map_err(|error| Error::new(error.cause(), remedy))?;
    size.locate(place).ok_or_else(|| Error::new(notation.describe_outside(place, size), "try again"))
}
