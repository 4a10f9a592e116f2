//! `rr-render`: draws objects on a board.

mod renderer;

use std::io::{self, IsTerminal};

use bpaf::{Parser, construct};
use bstr::ByteSlice;
use renderer::{NewBoard, Renderer};

use crate::board::{Offset, Size};
use crate::cli::{
    About, Argument, BoardOptions, InputOptions, OptionTable, Options, Outcome, PlaceOptions, Text, Tool, at_most_one,
    is_file, one_cell, read_place,
};
use crate::error::{Error, Result, quote};
use crate::format::{Labelling, LineRules, Needs};
use crate::ops::place::{Extent, Overlap, Placement, Remedies, tally};
use crate::place::{Notation, Origin};
use crate::records::{ObjectParser, RecordReader, operand_has_labels, records_have_labels};
use crate::stream::{Console, Run, Writer};
use crate::text::{Input, Lines};

/// The options.
pub struct Render {
    records: Option<Input>,
    onto: Option<Input>,
    fit: bool,
    at: Option<Text>,
    mark: Option<Text>,
    tally: bool,
    clip: bool,
    last_wins: bool,
    output: BoardOptions,
    places: PlaceOptions,
    input: InputOptions,
}

impl Options for Render {
    fn parser(table: &mut OptionTable) -> Box<dyn Parser<Self>> {
        let records = table.general.optional("--records=FILE", "read the objects from FILE");
        let onto = table.general.optional("--onto=FILE", "draw on the board in FILE");
        let fit = table.general.switch("--fit", "make the board the objects' bounding box");
        let at = table.general.optional("--at=ROW,COL", "where the objects' origin goes");
        let mark = table.general.optional("--mark=CELL", "draw every object as CELL");
        let tally = table.general.switch("--tally", "draw how many objects cover each cell");
        let clip = table.general.switch("--clip", "leave out objects that are off the board");
        let last_wins = table.general.switch("--last-wins", "let a later object replace an earlier one");
        let output = BoardOptions::parser(table);
        let places = PlaceOptions::parser(table);
        let input = InputOptions::parser(table);
        construct!(Self { records, onto, fit, at, mark, tally, clip, last_wins, output, places, input }).boxed()
    }
}

const REMEDIES: Remedies = Remedies {
    outside: "enlarge the board, or use --clip",
    before_origin: "use --fit or --clip",
    overlap: "remove one, or use --last-wins",
    no_size: "give a SIZE, --onto or a #size line, or write ROW,COL:SYMBOL",
    too_large: "check the coordinates, or give a SIZE",
    too_long: "check the coordinates, or give a SIZE and --clip",
};

impl Tool for Render {
    const ABOUT: About = About {
        name: "rr-render",
        summary: "draw objects on a board",
        usage: &["[OPTION...] [SIZE] [OBJECT...]"],
        details: "SIZE is N or ROWSxCOLS. An OBJECT is POSITION:SYMBOL, with positions from 1 in\n\
                  reading order, or ROW,COL:SYMBOL, or a Python list of such tuples, or a line\n\
                  such as 0,0..0,3..2,3:SYMBOL. With none, they are read from standard input, one\n\
                  a line. --fill sets the background.",
        example: "rr-render 4 2:F 7:O 12:E 15:F",
        verbs: &[],
    };

    fn run(self, operands: Vec<Text>, console: &Console) -> Result<Outcome> {
        let (size, objects) = match operands.split_first() {
            Some((first, rest)) if is_size(first) => (Some(Size::parse(first)?), rest),
            _ => (None, &operands[..]),
        };
        if self.mark.is_none() && !self.tally && self.onto.is_none() {
            refuse_size_in_two_parts(&operands)?;
        }
        let inline = self.input.inline();
        at_most_one(&[
            ("SIZE", size.is_some()),
            ("--onto", self.onto.is_some()),
            ("--inline", inline.is_some()),
            ("--fit", self.fit),
        ])?;
        at_most_one(&[("--tally", self.tally), ("--mark", self.mark.is_some())])?;
        at_most_one(&[("--tally", self.tally), ("--last-wins", self.last_wins)])?;
        let onto = self.onto.clone().or(inline);
        let is_silent_terminal = (size.is_some() || onto.is_some()) && io::stdin().is_terminal();
        let records = self.records.clone().or((objects.is_empty() && !is_silent_terminal).then_some(Input::Stdin));
        if let Some(input) = &records {
            console.claim(input, "the objects")?;
        }
        let options = self.input.read_options();
        let notation = self.places.notation(&options)?;
        let sizes = [("SIZE", size.is_some()), ("--fit", self.fit), ("--at", self.at.is_some())];
        if options.expects_labels() && notation.address.is_none() {
            at_most_one(&[&[("--labels", true)], &sizes[..]].concat())?;
        }
        // With a board to read, the input options apply to that board and not to the records.
        let rules = if onto.is_some() { LineRules::default() } else { LineRules::new(&options, &Needs::CELLS) };
        let mut records = records.map(|input| RecordFile::open(input, rules, console)).transpose()?;
        let has_grid = onto.is_some() || sizes.iter().any(|&(_, is_given)| is_given);
        let may_infer = options.labels == Labelling::Inferred && !has_grid;
        let has_labels =
            options.expects_labels() || may_infer && self.has_labels(objects, records.as_mut(), &notation)?;
        let mut run = Run::new(Vec::new(), options.clone(), console);
        let needs = Needs { keeps_codes: true, ..self.output.needs() }.printing_places(&notation);
        let backdrop = onto.as_ref().map(|input| run.board_of(input, "--onto", needs)).transpose()?;
        let notation = match &backdrop {
            Some(backdrop) => backdrop.head.notation(&notation)?,
            None => notation.on(None, size)?,
        };
        let writer = Writer::new(self.output.style_for_mixing(), &console.out);
        let new_board = NewBoard { delimiter: options.delimiter.as_ref(), characters: options.characters, has_labels };
        let mut renderer = Renderer::new(writer, run.palette, new_board, backdrop, self.placement(size, notation)?)?;
        let mark = self.mark.as_deref().map(|mark| one_cell(mark, "--mark", renderer.kind())).transpose()?;
        let mark = if self.tally { Some(tally::ONE) } else { mark };
        let mut parser = ObjectParser::new(renderer.notation().clone(), renderer.kind(), mark.map(<[u8]>::to_vec));
        for operand in objects {
            renderer.add_operand(operand, &mut parser).map_err(|error| file_as_object(operand).unwrap_or(error))?;
        }
        if records.is_some() && self.records.is_none() && size.is_some() {
            parser.if_none_read("objects are read from standard input, so in a loop give '[]' for none");
        }
        match records {
            Some(RecordFile { input, lines, rules }) => renderer
                .draw_records(RecordReader::new(lines, parser, rules))
                .map_err(|error| error.in_file(input.name()))?,
            None => renderer.write(None)?,
        }
        Ok(Outcome::Yes)
    }
}

fn is_size(text: &[u8]) -> bool {
    matches!(text, [b'0'..=b'9', ..]) && text.iter().all(|byte| b"0123456789xX".contains(byte))
}

/// A better error for an operand that failed as an object, if it is the name of a file.
fn file_as_object(operand: &[u8]) -> Option<Error> {
    let remedy = "use --onto FILE to draw on it, or --records FILE if it has the objects";
    is_file(operand).then(|| Error::new(format!("{} is a file, and not an object", quote(operand)), remedy))
}

/// Refuses a size that is typed as `4,4` or `4 4`. Without a mark, neither could be an object.
fn refuse_size_in_two_parts(operands: &[Text]) -> Result<()> {
    let typed = match operands {
        [rows, cols, ..] if is_size(rows) && is_size(cols) => [&rows[..], cols].join(&b' '),
        [first, second, ..] if !is_size(first) && second.contains(&b':') => first.clone(),
        _ => return Ok(()),
    };
    let size = typed.replace(" ", "x").replace(",", "x");
    if size == typed || Size::parse(&size).is_err() {
        return Ok(());
    }
    Err(Error::new(
        format!("{} is neither a size nor an object", quote(&typed)),
        format!("write the size as {}", size.as_bstr()),
    ))
}

/// An input of records, from which nothing has been taken yet.
struct RecordFile {
    input: Input,
    lines: Lines,
    rules: LineRules,
}

impl RecordFile {
    fn open(input: Input, rules: LineRules, console: &Console) -> Result<Self> {
        Ok(Self { lines: Lines::new(console.open(&input)?), input, rules })
    }
}

impl Render {
    /// Whether the coordinates of the first object are labels.
    fn has_labels(&self, objects: &[Text], records: Option<&mut RecordFile>, notation: &Notation) -> Result<bool> {
        let has_mark = self.mark.is_some() || self.tally;
        match (objects.first(), records) {
            _ if notation.address.is_some() || notation.origin == Origin::One => Ok(false),
            (Some(operand), _) => Ok(operand_has_labels(operand, notation, has_mark)),
            (None, Some(RecordFile { input, lines, rules })) => {
                records_have_labels(lines, rules, notation, has_mark).map_err(|error| error.in_file(input.name()))
            }
            (None, None) => Ok(false),
        }
    }

    fn placement(&self, size: Option<Size>, notation: Notation) -> Result<Placement> {
        let overlap = if self.tally {
            Overlap::Counted
        } else if self.last_wins {
            Overlap::LastWins
        } else {
            Overlap::Refused
        };
        let extent = match size {
            Some(size) => Extent::Known(size),
            None if self.fit => Extent::Fitted,
            None => Extent::Open,
        };
        let at = read_place("--at", self.at.as_ref(), &notation)?;
        Ok(Placement {
            extent,
            origin: at.map_or(Offset::default(), |at| at.minus(notation.first_place())),
            clips: self.clip,
            overlap,
            notation,
            remedies: REMEDIES,
        })
    }
}
