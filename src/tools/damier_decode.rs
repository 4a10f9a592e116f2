//! `damier-decode`: lists the cells of a board that are not empty.

use bpaf::{Bpaf, Parser};

use crate::board::{Bits, Block, Selector};
use crate::cli::{
    About, EmptyCells, FileColumnOptions, InputOptions, LiteralOptions, Outcome, PlaceOptions, Raw, SetArgument, Text,
    Tool, file_column_options, input_options, literal_options, place_options, value,
};
use crate::error::Result;
use crate::format::Needs;
use crate::records::{Column, PythonWriter, RecordFormat, Value};
use crate::stream::{Console, Context, Flow, RowSink};

/// The options.
#[derive(Bpaf)]
#[bpaf(ignore_rustdoc)]
pub struct Decode {
    /// the cells that get no record (default .)
    #[bpaf(argument::<Raw>("SET"), parse(value), many)]
    empty: Vec<Text>,
    #[bpaf(external(size_line), fallback(SizeLine::AfterCells))]
    size_line: SizeLine,
    #[bpaf(external(literal_options))]
    records: LiteralOptions,
    #[bpaf(external(file_column_options))]
    files: FileColumnOptions,
    #[bpaf(external(place_options))]
    places: PlaceOptions,
    #[bpaf(external(input_options))]
    input: InputOptions,
}

#[derive(Bpaf, Clone, Copy, PartialEq, Eq)]
enum SizeLine {
    /// leave out the #size line
    NoSize,
    /// print only each board's rows and columns
    SizeOnly,
    #[bpaf(skip)]
    AfterCells,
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

    fn parser() -> impl Parser<Self> {
        decode()
    }

    fn run(self, operands: Vec<Text>, console: &Console) -> Result<Outcome> {
        let mut streams = self.input.streams(&operands, console)?;
        let empty = SetArgument::new(&self.empty);
        let notation = self.places.notation(&streams.options)?;
        let needs = Needs { holds_boards: notation.needs_whole_board(), ..Needs::CELLS };
        let style = self.records.style(notation, self.files.column());
        let is_python = style.format == RecordFormat::Python;
        // The labels say how large the table is.
        let has_no_size = streams.options.has_labels && self.size_line == SizeLine::AfterCells;
        let size_line = if has_no_size { SizeLine::NoSize } else { self.size_line };
        let columns = if self.size_line == SizeLine::SizeOnly { Column::SIZE } else { Column::CELL };
        streams.record(style, &columns, &[]);
        streams.each_input(needs, |stream| {
            let empty = EmptyCells::new(&empty, stream.layout())?;
            let mut decoder = Decoder {
                size_line,
                tokens: Selector::new(empty.set.complement()),
                mask: Bits::default(),
                empty: empty.first,
                python: is_python.then(|| PythonWriter::new(&console.out)),
            };
            stream.scan(&mut (), &mut decoder)
        })?;
        Ok(Outcome::Yes)
    }
}

struct Decoder {
    size_line: SizeLine,
    tokens: Selector,
    mask: Bits,
    empty: Text,
    python: Option<PythonWriter>,
}

impl RowSink<()> for Decoder {
    fn begin_board(&mut self, (): &mut (), cx: &mut Context<'_>) -> Result<()> {
        if let Some(python) = &mut self.python {
            python.notation = cx.records.style().notation.clone();
        }
        Ok(())
    }
    fn rows(&mut self, (): &mut (), block: Block<'_>, cx: &mut Context<'_>) -> Result<Flow> {
        if self.size_line == SizeLine::SizeOnly {
            return Ok(Flow::More);
        }
        self.tokens.mask(block.cells, cx.palette, &mut self.mask);
        if let Some(python) = &mut self.python {
            block.marked_symbols(&self.mask).for_each(|(at, code)| python.entry(at, cx.palette.text(code)));
        } else {
            cx.records.marked_cells(block, &self.mask, cx.palette)?;
        }
        Ok(Flow::More)
    }

    fn end_board(&mut self, (): &mut (), cx: &mut Context<'_>) -> Result<Flow> {
        let size = cx.input.size();
        match (&mut self.python, self.size_line) {
            (Some(python), SizeLine::SizeOnly) => python.size(size)?,
            (Some(python), SizeLine::AfterCells) => python.end_dict(Some(size))?,
            (Some(python), SizeLine::NoSize) => python.end_dict(None)?,
            (None, SizeLine::SizeOnly) => cx.records.record(&[Value::Number(size.rows), Value::Number(size.cols)])?,
            (None, SizeLine::AfterCells) => cx.records.size_line(size, &self.empty)?,
            (None, SizeLine::NoSize) => {}
        }
        Ok(Flow::More)
    }
}
