mod renderer;

use renderer::Renderer;

use std::io::{self, IsTerminal};

use crate::board::Size;
use crate::cli::{
    About, Argument, BoardOptions, Console, CoordinateOptions, InputOptions, Outcome, Pair, Text, Tool, at_most_one,
    one_cell, options,
};
use crate::error::{Error, Result};
use crate::input::{Input, ObjectParser, RecordReader, Settings};

options! {
    pub struct Render, "Options" {
        "--records FILE", "read the objects from FILE" => records: Option<Input>,
        "--onto FILE", "draw on the board in FILE" => onto: Option<Input>,
        "--fit", "make the board the objects' bounding box" => fit: bool,
        "--at ROW,COL", "where the objects' origin goes" => at: Option<Pair>,
        "--mark CELL", "draw every object as CELL" => mark: Option<Text>,
        "--clip", "leave out objects that are off the board" => clip: bool,
        "--last-wins", "let a later object replace an earlier one" => last_wins: bool,
    } with { output: BoardOptions, coordinates: CoordinateOptions, input: InputOptions }
}

impl Tool for Render {
    const ABOUT: About = About {
        name: "rr-render",
        summary: "draw objects on a board",
        usage: &["[OPTION...] [SIZE] [OBJECT...]"],
        details: "SIZE is N or ROWSxCOLS. An OBJECT is POSITION:SYMBOL, with positions from 1 in\n\
                  reading order, or ROW,COL:SYMBOL, or a Python list of such tuples. With none,\n\
                  they are read from standard input, one a line. --fill sets the background.",
        example: "rr-render 4 2:F 7:O 12:E 15:F",
        verbs: &[],
    };

    fn run(self, operands: Vec<Text>, console: &mut Console) -> Result<Outcome> {
        let is_size = |text: &Text| {
            matches!(text[..], [b'0'..=b'9', ..]) && text.iter().all(|byte| b"0123456789xX".contains(byte))
        };
        let (size, objects) = match operands.split_first() {
            Some((first, rest)) if is_size(first) => (Some(Size::parse(first)?), rest),
            _ => (None, &operands[..]),
        };
        let inline = self.input.inline();
        at_most_one(&[
            ("SIZE", size.is_some()),
            ("--onto", self.onto.is_some()),
            ("--inline", inline.is_some()),
            ("--fit", self.fit),
        ])?;
        let onto = self.onto.clone().or(inline);
        let is_silent_terminal = (size.is_some() || onto.is_some()) && io::stdin().is_terminal();
        let records = self.records.clone().or((objects.is_empty() && !is_silent_terminal).then_some(Input::Stdin));
        if onto == Some(Input::Stdin) && records == onto {
            return Err(Error::new(
                "the board and the objects cannot both come from standard input; use --records FILE",
            ));
        }
        let settings = self.input.settings(self.output.notes(), console);
        let mut renderer = Renderer::new(&self, size, onto.as_ref(), &settings, console)?;
        let mark = self.mark.as_deref().map(|mark| one_cell(mark, "--mark", renderer.kind)).transpose()?;
        let mut parser = ObjectParser::new(self.coordinates.coordinates(), renderer.kind, mark.map(<[u8]>::to_vec));
        objects.iter().try_for_each(|operand| renderer.add_operand(operand, &mut parser))?;
        let Some(input) = records else { return renderer.write(None, &mut console.out).map(|()| Outcome::Yes) };
        let settings = if onto.is_some() { Settings::default() } else { settings };
        let reader = RecordReader::new(input.open(console)?, parser, settings);
        renderer.draw_records(reader, console).map_err(|error| error.in_file(input.name()))?;
        Ok(Outcome::Yes)
    }
}
