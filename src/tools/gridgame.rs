//! `gridgame`: places marks on a board at a prompt.

use std::io::{self, IsTerminal};
use std::ops::ControlFlow;

use bpaf::{Parser, construct};

use crate::board::{Board, CellKind, Code, Palette, Point, Size, Transform};
use crate::cli::{
    About, Argument, InputOptions, OptionTable, Options, Outcome, PlaceOptions, Text, Tool, at_most_one, is_file,
    one_cell, only_with, refuse_commas,
};
use crate::error::{Error, Result, quote};
use crate::format::{Destination, Head, Layout, Needs};
use crate::place::Notation;
use crate::stream::{self, BoardStyle, Console, Run, Writer};
use crate::text::Input;

const MOVES: &str = "the moves";
const PROMPT: &str = "Enter a coordinate: ";

/// The options.
pub struct Game {
    mark: Option<Text>,
    marks: Option<Text>,
    onto: Option<Input>,
    places: PlaceOptions,
    input: InputOptions,
}

impl Options for Game {
    fn parser(table: &mut OptionTable) -> Box<dyn Parser<Self>> {
        let mark = table.general.optional("--mark=CELL", "what to put at each place (default X)");
        let marks = table.general.optional("--marks=SET", "take these marks in turn");
        let onto = table.general.optional("--onto=FILE", "start from the board in FILE");
        let places = PlaceOptions::parser(table);
        let input = InputOptions::parser(table);
        construct!(Self { mark, marks, onto, places, input }).boxed()
    }
}

impl Tool for Game {
    const ABOUT: About = About {
        name: "gridgame",
        summary: "place marks on a board at a prompt",
        usage: &["[OPTION...] [SIZE]"],
        details: "SIZE is N or ROWSxCOLS (default 4). Type ROW, COL to place a mark, and q to\n\
                  quit.",
        example: "gridgame 3 --base 1 --marks XO",
        verbs: &[],
    };

    fn run(self, operands: Vec<Text>, console: &Console) -> Result<Outcome> {
        let size = read_size(&operands)?;
        let inline = self.input.inline();
        at_most_one(&[
            ("SIZE", !operands.is_empty()),
            ("--onto", self.onto.is_some()),
            ("--inline", inline.is_some()),
        ])?;
        let onto = self.onto.clone().or(inline);
        only_with("--onto", onto.is_some(), &[("an option for reading boards", self.input.is_given())])?;
        at_most_one(&[("--mark", self.mark.is_some()), ("--marks", self.marks.is_some())])?;
        console.claim(&Input::Stdin, MOVES)?;
        let mut run = Run::new(Vec::new(), self.input.read_options(), console);
        let notation = self.places.notation(run.options())?;
        let needs = Needs { destination: Destination::OwnFormat, keeps_codes: true, ..Needs::CELLS };
        let needs = needs.printing_places(&notation);
        let (mut board, head) = match &onto {
            Some(input) => {
                let whole = run.board_of(input, "--onto", needs)?;
                (whole.board, whole.head)
            }
            None => {
                let mut head = Head::new(Layout::for_new_board(None, None, CellKind::Characters));
                head.size = Some(size);
                (Board::filled(size, Code::DOT)?, head)
            }
        };
        let mut palette = run.palette;
        let new_writer = || Writer::new(BoardStyle::default(), &console.out);
        let marks: Vec<Code> = self.marks(head.layout().kind)?.iter().map(|text| palette.code(text)).collect();
        if onto.is_some() {
            check_writable(&board, &head, &marks, new_writer(), &palette)?;
        }
        let show = |board: &Board| {
            // A fresh writer puts no blank line between two boards.
            let mut writer = new_writer();
            writer.begin(&head, Some(board.size()), Transform::NONE)?;
            writer.all_rows(board, &[], &palette)?;
            writer.end(&palette)
        };
        let notation = head.notation(&notation)?;
        console.prompt(&format!("type {} to place a mark; q quits", typed_form(&notation)));
        show(&board)?;
        console.print(PROMPT)?;
        let mut has_quit = false;
        let mut turn = 0;
        stream::each_line(&Input::Stdin, MOVES, console, |line, number| {
            has_quit = line.trim_ascii().eq_ignore_ascii_case(b"q");
            if has_quit {
                return Ok(ControlFlow::Break(()));
            }
            match place(line, &board, &notation) {
                Ok(point) => {
                    board.replace(point, marks[turn]);
                    turn = (turn + 1) % marks.len();
                    show(&board)?;
                }
                Err(error) if io::stdin().is_terminal() => console.say(&error),
                Err(error) => console.say(&error.at_line(number).in_file(b"-")),
            }
            console.print(PROMPT)?;
            Ok(ControlFlow::Continue(()))
        })?;
        // The end of input is not echoed, so the shell's prompt would follow ours.
        if console.is_terminal() && !has_quit {
            console.print("\n")?;
        }
        Ok(Outcome::Yes)
    }
}

impl Game {
    /// The marks, at least one, in the order of their turns.
    fn marks(&self, kind: CellKind) -> Result<Vec<Text>> {
        let Some(set) = &self.marks else {
            return Ok(vec![one_cell(self.mark.as_deref().unwrap_or(b"X"), "--mark", kind)?.to_vec()]);
        };
        if set.is_empty() {
            return Err(Error::argument("--marks has no cell", "give one for each player, as in XO"));
        }
        if kind != CellKind::Words {
            refuse_commas(set, "--marks", "leave the commas out")?;
        }
        let marks = kind.symbol_cells(set);
        for mark in &marks {
            one_cell(mark, "--marks", kind)?;
        }
        Ok(marks)
    }
}

/// The SIZE, or the default one.
fn read_size(operands: &[Text]) -> Result<Size> {
    match operands {
        [] => Ok(Size::square(4)),
        [file] if Size::parse(file).is_err() && is_file(file) => {
            Err(Error::new(format!("{} is a file, and not a size", quote(file)), "use --onto FILE to start from it"))
        }
        [size] => Size::parse(size),
        _ => Err(Error::new("there is more than one SIZE", "write N or ROWSxCOLS")),
    }
}

/// Refuses a cell or a mark that the board's format lacks, so that a game does not end at that mark's turn.
fn check_writable(board: &Board, head: &Head, marks: &[Code], mut writer: Writer, palette: &Palette) -> Result<()> {
    writer.begin(head, Some(board.size()), Transform::NONE)?;
    let remedy = "choose another mark, or convert the board first with gridflip none --to csv";
    for cell in board.cells().iter().chain(marks.iter().copied()) {
        writer.check(cell, palette).map_err(|error| Error::new(error.cause(), remedy))?;
    }
    Ok(())
}

/// How a move is typed.
fn typed_form(notation: &Notation) -> String {
    notation.form().replace(',', ", ")
}

fn place(line: &[u8], board: &Board, notation: &Notation) -> Result<Point> {
    let remedy = format!("type {}, or q to quit", typed_form(notation));
    let place = notation.read(line).map_err(|error| Error::new(error.cause(), remedy))?;
    let Some(point) = board.size().locate(place) else {
        return Err(Error::new(notation.describe_outside(place, board.size()), "try again"));
    };
    if board.get(point).is_none() {
        return Err(Error::new(format!("{} lies past the end of its row", notation.describe(place)), "try again"));
    }
    Ok(point)
}
