//! `damier-decode`: lists the cells of a board that are not empty.

use bpaf::{Parser, construct};

use crate::board::{Bits, Selector, Size};
use crate::cli::{
    About, EmptyCells, FileColumnOptions, InputOptions, OptionTable, Options, Outcome, PlaceOptions, RecordOptions,
    SetArgument, Text, Tool,
};
use crate::error::Result;
use crate::format::Needs;
use crate::records::{Column, PythonWriter, RecordWriter, Value};
use crate::stream::Console;

/// The options.
pub struct Decode {
    empty: SetArgument,
    size_line: SizeLine,
    records: RecordOptions,
    files: FileColumnOptions,
    places: PlaceOptions,
    input: InputOptions,
}

impl Options for Decode {
    fn parser(table: &mut OptionTable) -> Box<dyn Parser<Self>> {
        let empty = table.general.set("--empty=SET", "the cells that get no record (default .)");
        let no_size = table.output.choice("--no-size", "leave out the #size line", SizeLine::NoSize);
        let size_only =
            table.output.choice("--size-only", "print only each board's rows and columns", SizeLine::SizeOnly);
        let size_line = construct!([no_size, size_only]).fallback(SizeLine::AfterCells);
        let records = RecordOptions::parser_with_python(table);
        let files = FileColumnOptions::parser(table);
        let places = PlaceOptions::parser(table);
        let input = InputOptions::parser(table);
        construct!(Self { empty, size_line, records, files, places, input }).boxed()
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum SizeLine {
    AfterCells,
    NoSize,
    SizeOnly,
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

    fn run(self, operands: Vec<Text>, console: &Console) -> Result<Outcome> {
        let mut run = self.input.start_run(&operands, console)?;
        let notation = self.places.notation(run.options())?;
        run.tests_cells_against(self.empty.texts());
        let needs = Needs::CELLS.printing_places(&notation);
        let columns = if self.size_line == SizeLine::SizeOnly { Column::SIZE } else { Column::CELL };
        let mut records = run.records(self.records.style(notation, self.files.column()), &columns);
        let mut mask = Bits::default();

        run.each_input(needs, |reader, palette| {
            palette.allow_duplicates();
            records.begin_input(reader.name(), reader.boards())?;
            let empty = EmptyCells::new(&self.empty, reader.layout())?;
            let mut not_empty = Selector::new(empty.set.complement());
            while let Some(head) = reader.next_board(palette)? {
                records.begin_board(&head)?;
                let size_line = match self.size_line {
                    // The labels say how large the table is.
                    SizeLine::AfterCells if head.labels.is_some() => SizeLine::NoSize,
                    size_line => size_line,
                };
                let mut python = records.python_literal();
                while let Some(rows) = reader.next_rows(palette)? {
                    head.forget_above(|| rows.first_row);
                    if size_line == SizeLine::SizeOnly {
                        continue;
                    }
                    not_empty.mask(rows.cells, palette, &mut mask);
                    if let Some(python) = &mut python {
                        python.entries(rows, &mask, palette);
                    } else {
                        records.marked_cells(rows, &mask, palette)?;
                    }
                }
                match python {
                    Some(python) => size_line.end_literal(python, reader.size())?,
                    None => size_line.end_records(&records, reader.size(), &empty.first)?,
                }
            }
            Ok(())
        })?;
        records.finish()?;
        Ok(Outcome::Yes)
    }
}

impl SizeLine {
    /// Ends the records of a board. `empty` is the cell that stands for all that have no record.
    fn end_records(self, records: &RecordWriter, size: Size, empty: &[u8]) -> Result<()> {
        match self {
            Self::AfterCells => records.size_line(size, empty),
            Self::NoSize => Ok(()),
            Self::SizeOnly => records.record(&[Value::Number(size.rows), Value::Number(size.cols)]),
        }
    }

    /// Writes the Python literal of a board.
    fn end_literal(self, python: PythonWriter, size: Size) -> Result<()> {
        match self {
            Self::AfterCells => python.end_dict(Some(size)),
            Self::NoSize => python.end_dict(None),
            Self::SizeOnly => python.size(size),
        }
    }
}
