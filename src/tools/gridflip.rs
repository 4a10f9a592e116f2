use crate::board::limits;
use crate::board::{Board, Format, Note, Orientation, Palette, Selector};
use crate::cli::{
    About, BoardOptions, Console, EmptyCells, InputOptions, Outcome, SetArgument, Text, Tool, choose, options,
};
use crate::error::{Error, Result};
use crate::input::{Event, Reader};
use crate::ops::cut::{self, Cutting, Padding};
use crate::ops::flip::{self, Flipper};
use crate::output::{BoardWriter, Output};

options! {
    pub struct Flip, "Options" {} with { output: BoardOptions, input: InputOptions }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Operation {
    Orient(Orientation),
    Canonical,
}

impl Tool for Flip {
    const ABOUT: About = About {
        name: "gridflip",
        summary: "turn, mirror and convert boards",
        usage: &["[OPTION...] OPERATION [FILE...]"],
        details: "OPERATION is one of:\n  \
                  cw, ccw, 180               turn clockwise, anticlockwise, or half round\n  \
                  lr, tb                     swap left and right, or top and bottom\n  \
                  transpose, antitranspose   mirror in a diagonal\n  \
                  none                       only convert, with --to\n  \
                  canonical                  the same one of the eight, however the board lies",
        example: r"gridflip cw --inline 'abc\ndef'",
        verbs: &["none", "cw", "180", "ccw", "lr", "tb", "transpose", "antitranspose", "canonical"],
    };

    fn run(self, operands: Vec<Text>, console: &mut Console) -> Result<Outcome> {
        let Some((operation, files)) = operands.split_first() else {
            return Err(Error::new("an OPERATION is needed; try gridflip cw FILE"));
        };
        let orientations = Orientation::ALL.map(|orientation| (orientation.name, Operation::Orient(orientation)));
        let operation =
            choose(operation, "an operation", orientations.into_iter().chain([("canonical", Operation::Canonical)]))?;
        let inputs = self.input.inputs(files, self.output.notes(), console)?;
        let mut job = Job {
            operation,
            writer: BoardWriter::new(self.output.style()),
            palette: Palette::default(),
            flipper: Flipper::default(),
        };
        inputs.each(console, |reader, console| job.flip_input(reader, console))?;
        Ok(Outcome::Yes)
    }
}

struct Job {
    operation: Operation,
    writer: BoardWriter,
    palette: Palette,
    flipper: Flipper,
}

impl Job {
    fn flip_input(&mut self, reader: &mut Reader, console: &mut Console) -> Result<()> {
        let streams = self.operation == Operation::Orient(Orientation::NONE);
        let trims = self.operation == Operation::Canonical && reader.layout().format == Format::Sokoban;
        let mut trim = trims.then(|| Selector::new(EmptyCells::new(&SetArgument::default(), reader).set.complement()));
        let (mut board, mut notes) = (Board::default(), Vec::new());
        self.writer.abandon();
        while let Some(event) = reader.next(&mut self.palette, console)? {
            let out = &mut console.out;
            if reader.starts_board(&event) {
                self.writer.begin(reader.layout(), reader.declared_size())?;
            }
            match event {
                Event::Note(note) if streams || note.above_row.is_none() => self.writer.note(note, out)?,
                Event::Note(note) => notes.push(note),
                Event::Rows if streams => self.writer.rows(reader.block(), &self.palette, out)?,
                Event::Rows => board.push(reader.block())?,
                Event::End(_) => {
                    if !streams {
                        self.write(&mut board, &mut notes, trim.as_mut(), reader, out)?;
                    }
                    self.writer.end(&self.palette, out)?;
                    board.clear();
                }
            }
            if !board.has_rows() && !self.writer.holds_rows() {
                if self.palette.is_crowded() {
                    self.palette.renew(&mut []);
                }
            }
        }
        Ok(())
    }

    fn write(
        &mut self,
        board: &mut Board,
        notes: &mut Vec<Note>,
        trim: Option<&mut Selector>,
        reader: &Reader,
        out: &mut Output,
    ) -> Result<()> {
        let gap = self.palette.code(self.writer.style().gap(reader.layout()));
        let orientation = match self.operation {
            Operation::Orient(orientation) => orientation,
            Operation::Canonical => {
                let mut cutting = Cutting::whole(board, Some(Padding { margin: 0, fill: gap }));
                if let Some(cells) = trim {
                    cutting.part = cut::bounds(board, cells, &self.palette).unwrap_or_default();
                }
                if !board.is_rectangular() || cutting.size() != board.size() {
                    limits::check_held(cutting.size().area())?;
                    let mut filled = Board::default();
                    cutting.each_row(|row| filled.push_row(row))?;
                    *board = filled;
                }
                flip::canonical(board, &self.palette)
            }
        };
        self.writer.begin(reader.layout(), Some(orientation.size(board.size())))?;
        for note in notes.drain(..) {
            self.writer
                .note(Note { above_row: note.above_row.filter(|_| orientation.keeps_row_order()), ..note }, out)?;
        }
        self.flipper.flip(board, orientation, gap, |row| self.writer.row(row, &self.palette, out))
    }
}
