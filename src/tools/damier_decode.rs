use crate::board::{Bits, Palette, Selector};
use crate::cli::{
    About, Console, CoordinateOptions, EmptyCells, FileColumnOptions, InputOptions, LiteralOptions, Outcome,
    SetArgument, Text, Tool, at_most_one, options,
};
use crate::error::Result;
use crate::input::{Event, Notes};
use crate::output::{Column, PythonWriter, RecordFormat, RecordWriter, Value};

options! {
    pub struct Decode, "Options" {
        "--empty SET", "the cells that get no record (default .)" => empty: Vec<Text>,
        "--no-size", "leave out the #size line" => no_size: bool,
        "--size-only", "print only each board's rows and columns" => size_only: bool,
    } with { records: LiteralOptions, files: FileColumnOptions, coordinates: CoordinateOptions, input: InputOptions }
}

impl Tool for Decode {
    const ABOUT: About = About {
        name: "damier-decode",
        summary: "list the cells of a board that are not empty",
        usage: &["[OPTION...] [FILE...]"],
        details: "Prints ROW, COL and SYMBOL for each cell, then the line #size ROWS COLS EMPTY.\n\
                  rr-render turns that back into the board.",
        example: r"damier-decode --inline '..A\n.B.'",
        verbs: &[],
    };

    fn run(self, operands: Vec<Text>, console: &mut Console) -> Result<Outcome> {
        at_most_one(&[("--no-size", self.no_size), ("--size-only", self.size_only)])?;
        let inputs = self.input.inputs(&operands, Notes::Dropped, console)?;
        let empty = SetArgument::new(&self.empty, "--empty", console)?;
        let style = self.files.apply(self.records.style(self.coordinates.coordinates(), &inputs), &inputs, console);
        let columns = if self.size_only { Column::SIZE } else { Column::CELL };
        let mut records = RecordWriter::new(style, &columns, &mut console.out)?;
        let (mut palette, mut mask) = (Palette::default(), Bits::default());
        inputs.each(console, |reader, console| {
            let empty = EmptyCells::new(&empty, reader);
            let mut tokens = Selector::new(empty.set.complement());
            let mut python = (style.format == RecordFormat::Python).then(|| PythonWriter::new(style.coordinates));
            records.set_file(reader.name());
            while let Some(event) = reader.next(&mut palette, console)? {
                let out = &mut console.out;
                records.set_board(reader.board_number());
                match (event, &mut python) {
                    (Event::Rows, python) if !self.size_only => {
                        let block = reader.block();
                        tokens.mask(block.cells, &palette, &mut mask);
                        match python {
                            Some(python) => {
                                block.marked(&mask).try_for_each(|(at, code)| python.entry(at, palette.text(code)))?
                            }
                            None => records.cells(block, &mask, &palette, out).map(drop)?,
                        }
                    }
                    (Event::End(size), Some(python)) if self.size_only => python.size(size, out)?,
                    (Event::End(size), Some(python)) => python.end_dict(Some(size).filter(|_| !self.no_size), out)?,
                    (Event::End(size), None) if self.size_only => {
                        records.record(&[Value::Number(size.rows), Value::Number(size.cols)], out)?;
                    }
                    (Event::End(size), None) if !self.no_size => records.size_line(size, &empty.first, out)?,
                    _ => {}
                }
                if palette.is_crowded() {
                    palette.renew(&mut []);
                }
            }
            Ok(())
        })?;
        Ok(Outcome::Yes)
    }
}
