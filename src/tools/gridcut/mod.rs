mod job;

use job::Job;

use crate::board::limits;
use crate::board::{Coordinates, Offset, Origin, Palette, Rect, Size, Span};
use crate::cli::{
    About, Argument, BoardOptions, Console, CoordinateOptions, EmptyCells, InputOptions, List, Outcome, SetArgument,
    Text, Tool, invalid, only_with, options,
};
use crate::error::{Error, Result};
use crate::input::Notes;
use crate::output::BoardWriter;

options! {
    pub struct Cut, "Options, in the order that they apply" {
        "--board RANGE,...", "keep only these boards, from 1, and no notes" => boards: Option<List<Span>>,
        "--rows RANGE", "keep these rows; -1 is the last" => rows: Option<Span>,
        "--cols RANGE", "keep these columns" => cols: Option<Span>,
        "--box ROW,COL,ROWS,COLS", "keep this box, which must lie on the board" => frame: Option<Frame>,
        "--trim", "cut away the empty rows and columns at the edges" => trim: bool,
        "--empty SET", "the cells that are empty (default .)" => empty: Vec<Text>,
        "--pad N", "fill short rows, and add a margin of N" => pad: Option<usize>,
    } with { output: BoardOptions, coordinates: CoordinateOptions, input: InputOptions }
}

/// The value of `--box`, with its corner as the user typed it.
#[derive(Clone, Copy)]
struct Frame {
    corner: [isize; 2],
    size: Size,
}

impl Argument for Frame {
    fn parse(text: &[u8]) -> Result<Self> {
        match List::<isize>::parse(text).map(|list| list.0).as_deref() {
            Ok(&[first, second, rows @ 1..=isize::MAX, cols @ 1..=isize::MAX]) => {
                Ok(Self { corner: [first, second], size: Size { rows: rows as usize, cols: cols as usize } })
            }
            _ => Err(invalid(text, "a box", "write ROW,COL,ROWS,COLS, with sides of at least 1")),
        }
    }
}

impl Tool for Cut {
    const ABOUT: About = About {
        name: "gridcut",
        summary: "crop, trim, pad and pick boards",
        usage: &["[OPTION...] [FILE...]"],
        details: "A RANGE is A, A..B, A.. or ..B, with both ends included.",
        example: r"gridcut --trim --pad 1 --fill '#' --inline '....\n.A..\n..B.'",
        verbs: &[],
    };

    fn run(self, operands: Vec<Text>, console: &mut Console) -> Result<Outcome> {
        let coordinates = self.coordinates.coordinates();
        self.validate(coordinates)?;
        let notes = if self.boards.is_some() { Notes::Dropped } else { self.output.notes() };
        let inputs = self.input.inputs(&operands, notes, console)?;
        let empty = SetArgument::new(&self.empty, "--empty", console)?;
        let frame = self.frame.map(|frame| frame_on_board(frame, coordinates)).transpose()?;
        let (mut writer, mut palette) = (BoardWriter::new(self.output.style()), Palette::default());
        inputs.each(console, |reader, console| {
            let empty = EmptyCells::new(&empty, reader);
            Job::new(&self, frame.clone(), empty, &mut writer, &mut palette).run(reader, console)
        })?;
        Ok(Outcome::Yes)
    }
}

impl Cut {
    fn validate(&self, coordinates: Coordinates) -> Result<()> {
        only_with("--trim or --pad", self.trim || self.pad.is_some(), &[("--empty", !self.empty.is_empty())])?;
        if self.boards.iter().flat_map(|list| &list.0).flat_map(|span| span.ends()).any(|end| end < 1) {
            return Err(Error::new("--board counts from 1, and not from the end; give numbers from 1"));
        }
        if coordinates.origin == Origin::One && self.ends().any(|end| end == 0) {
            return Err(Error::new("there is no row or column 0 under --base 1; count from 1"));
        }
        if self.pad.is_some_and(|margin| margin > limits::SIDE_CELLS / 2) {
            Err(limits::side_too_long())
        } else {
            Ok(())
        }
    }

    fn ends(&self) -> impl Iterator<Item = isize> {
        self.rows.into_iter().chain(self.cols).flat_map(Span::ends)
    }

    fn wants_board(&self, number: usize) -> bool {
        self.boards.as_ref().is_none_or(|list| list.0.iter().any(|span| span.contains(number)))
    }

    fn wants_board_after(&self, number: usize) -> bool {
        self.boards.as_ref().is_none_or(|list| list.0.iter().any(|span| !span.ends_before(number + 1)))
    }
}

fn frame_on_board(frame: Frame, coordinates: Coordinates) -> Result<Rect> {
    let corner = coordinates.read(frame.corner);
    let point = corner.point().ok_or_else(|| {
        let [corner, origin] = [corner, Offset::default()].map(|place| coordinates.describe(place));
        Error::new(format!("--box starts at {corner}, outside the board; start it at {origin} or later"))
    })?;
    Ok(Rect::new(point, frame.size))
}
