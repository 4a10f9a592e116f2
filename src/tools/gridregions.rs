//! `gridregions`: lists the connected areas of a board.

use bpaf::{Bpaf, Parser};

use crate::board::{Block, Neighbours, Offset, Point, Selector};
use crate::cli::{
    About, EmptyCells, FileColumnOptions, InputOptions, Outcome, PlaceOptions, Raw, RecordOptions, SetArgument, Text,
    Tool, at_most_one, file_column_options, input_options, place_options, read_place, record_options, value,
};
use crate::error::{Error, Result};
use crate::format::Needs;
use crate::ops::regions::{CellNumberer, Joining, Region, RegionCounter, RegionLister, RegionQuery, Wanted};
use crate::records::{Column, RecordWriter, Value};
use crate::stream::{Console, Context, Flow, RowSink, Stream};

/// The options.
#[derive(Bpaf)]
#[bpaf(ignore_rustdoc)]
pub struct Regions {
    /// the cells of SET join each other, and no others
    #[bpaf(argument::<Raw>("SET"), parse(value), many)]
    on: Vec<Text>,
    /// the same for all cells that are not in SET
    #[bpaf(argument::<Raw>("SET"), parse(value), many)]
    walls: Vec<Text>,
    /// cells that are in no region; others join their equals
    #[bpaf(argument::<Raw>("SET"), parse(value), many)]
    empty: Vec<Text>,
    /// cells also join at their corners
    #[bpaf(long("diagonal"), flag(Neighbours::SidesAndCorners, Neighbours::Sides))]
    neighbours: Neighbours,
    /// keep the regions that touch no edge
    only_enclosed: bool,
    /// keep the regions that hold a cell of SET
    #[bpaf(argument::<Raw>("SET"), parse(value), many)]
    with: Vec<Text>,
    /// keep the region that holds this cell
    #[bpaf(argument::<Raw>("ROW,COL"), parse(value), optional)]
    containing: Option<Text>,
    /// of those that are kept, keep the largest
    largest: bool,
    /// print nothing
    #[bpaf(short, long)]
    quiet: bool,
    /// print the number of regions in each board
    #[bpaf(short, long)]
    count: bool,
    /// print each cell, with the number of its region
    cells: bool,
    #[bpaf(external(record_options))]
    records: RecordOptions,
    #[bpaf(external(file_column_options))]
    files: FileColumnOptions,
    #[bpaf(external(place_options))]
    places: PlaceOptions,
    #[bpaf(external(input_options))]
    input: InputOptions,
}

const MEASURES: [Column; 6] = [
    Column::One("area"),
    Column::One("perimeter"),
    Column::Place(["top", "left"], "corner"),
    Column::One("rows"),
    Column::One("cols"),
    Column::One("enclosed"),
];

impl Tool for Regions {
    const ABOUT: About = About {
        name: "gridregions",
        summary: "list the connected areas of a board",
        usage: &["[OPTION...] [FILE...]"],
        details: "A region is equal cells that are joined by their sides. Prints for each:\n  \
                  ROW COL SYMBOL AREA PERIMETER TOP LEFT ROWS COLS ENCLOSED\n\
                  Exits with 1 if there is none.",
        example: r"gridregions --on . --only-enclosed --inline '###.\n#.#.\n###.'",
        verbs: &[],
    };

    fn parser() -> impl Parser<Self> {
        regions()
    }

    fn run(self, operands: Vec<Text>, console: &Console) -> Result<Outcome> {
        at_most_one(&[
            ("--on", !self.on.is_empty()),
            ("--walls", !self.walls.is_empty()),
            ("--empty", !self.empty.is_empty()),
        ])?;
        let mut streams = self.input.streams(&operands, console)?;
        if self.quiet {
            console.silence();
        }
        let on = SetArgument::new(&self.on);
        let walls = SetArgument::new(&self.walls);
        let empty = SetArgument::new(&self.empty);
        let with = SetArgument::new(&self.with);
        let notation = self.places.notation(&streams.options)?;
        let holds_boards = notation.needs_whole_board() || notation.depends_on_board() && self.containing.is_some();
        // Where the board has no say, a wrong place is told before any input is read.
        let place = if holds_boards { None } else { read_place("--containing", self.containing.as_ref(), &notation)? };
        let style = self.records.style(notation.clone(), self.files.column());
        streams.record(style, &self.columns(), if self.count { &[Value::Number(0)] } else { &[] });
        let mut has_region = false;
        streams.each_input(Needs { holds_boards, ..Needs::CELLS }, |stream| {
            let joining = if on.is_given() {
                Joining::Members(Selector::new(on.on(stream.layout())?))
            } else if walls.is_given() {
                Joining::Members(Selector::new(walls.on(stream.layout())?.complement()))
            } else if empty.is_given() {
                Joining::EqualMembers(Selector::new(EmptyCells::new(&empty, stream.layout())?.set.complement()))
            } else {
                Joining::Equal
            };
            let cells = with.is_given().then(|| with.on(stream.layout())).transpose()?.map(Selector::new);
            let wanted = Wanted { cells, point: place.map(point_to_want) };
            let query = RegionQuery {
                joining,
                neighbours: self.neighbours,
                wanted,
                only_enclosed: self.only_enclosed,
                only_largest: self.largest,
            };
            let mut report =
                RegionReport { query, containing: self.containing.as_ref(), place, has_region: &mut has_region };
            if self.count || self.quiet {
                stream.scan(&mut RegionCounter::new(&report.query), &mut report)
            } else if self.cells {
                report.list_cells(stream)
            } else {
                stream.scan(&mut RegionLister::new(&report.query), &mut report)
            }
        })?;
        Ok(Outcome::yes_if(has_region))
    }
}

impl Regions {
    fn columns(&self) -> Vec<Column> {
        if self.count {
            Column::COUNT.to_vec()
        } else if self.cells {
            [&Column::CELL[..], &[Column::One("region")]].concat()
        } else {
            [&Column::CELL[..], &MEASURES].concat()
        }
    }
}

/// No region holds a place above or left of the board, so none is printed before the error.
fn point_to_want(place: Offset) -> Point {
    place.point().unwrap_or(Point { row: usize::MAX, col: usize::MAX })
}

/// Prints the regions of one input.
struct RegionReport<'a> {
    query: RegionQuery,
    /// The cell that a region must hold, as it was typed and as it lies on the board in hand.
    containing: Option<&'a Text>,
    place: Option<Offset>,
    has_region: &'a mut bool,
}

impl RegionReport<'_> {
    /// Finds the cell on a new board, where a label or an address may name another, and answers whether it has moved.
    fn find_place(&mut self, cx: &Context<'_>) -> Result<bool> {
        if self.containing.is_none() {
            return Ok(false);
        }
        let place = read_place("--containing", self.containing, &cx.records.style().notation)?;
        self.query.wanted.point = place.map(point_to_want);
        Ok(std::mem::replace(&mut self.place, place) != place)
    }

    /// Comes once a board's size is known.
    fn check_place(&self, cx: &Context<'_>) -> Result<()> {
        match self.place {
            Some(place) if cx.input.size().locate(place).is_none() => {
                let outside = cx.records.style().notation.describe_outside(place, cx.input.size());
                Err(Error::new(format!("--containing {outside}"), "give a cell of the board"))
            }
            _ => Ok(()),
        }
    }

    fn list_cells(&mut self, stream: &mut Stream<'_>) -> Result<()> {
        let mut numberer = CellNumberer::new(&self.query);
        stream.each_board(|board, cx| {
            if self.find_place(cx)? {
                numberer = CellNumberer::new(&self.query);
            }
            self.check_place(cx)?;
            numberer.number(board, cx.palette, |at, code, number| {
                *self.has_region = true;
                cx.records.record(&[Value::Point(at), Value::Text(cx.palette.text(code)), Value::Number(number)])
            })
        })
    }

    fn region(&mut self, region: &Region, symbol: &[u8], records: &RecordWriter) -> Result<()> {
        let bounds = region.bounds();
        *self.has_region = true;
        records.record(&[
            Value::Point(region.first),
            Value::Text(symbol),
            Value::Number(region.area),
            Value::Number(region.perimeter),
            Value::Point(bounds.corner()),
            Value::Number(bounds.rows.len()),
            Value::Number(bounds.cols.len()),
            Value::Number(usize::from(!region.traits.has_edge)),
        ])
    }
}

impl RowSink<RegionCounter> for RegionReport<'_> {
    fn begin_board(&mut self, counter: &mut RegionCounter, cx: &mut Context<'_>) -> Result<()> {
        if self.find_place(cx)? {
            *counter = RegionCounter::new(&self.query);
        }
        Ok(())
    }

    fn rows(&mut self, counter: &mut RegionCounter, block: Block<'_>, cx: &mut Context<'_>) -> Result<Flow> {
        counter.push(block, cx.palette)?;
        Ok(Flow::More)
    }

    fn end_board(&mut self, counter: &mut RegionCounter, cx: &mut Context<'_>) -> Result<Flow> {
        self.check_place(cx)?;
        let count = counter.end_board();
        *self.has_region |= count > 0;
        cx.records.record(&[Value::Number(count)])?;
        Ok(Flow::More)
    }
}

impl RowSink<RegionLister> for RegionReport<'_> {
    fn begin_board(&mut self, lister: &mut RegionLister, cx: &mut Context<'_>) -> Result<()> {
        if self.find_place(cx)? {
            *lister = RegionLister::new(&self.query);
        }
        Ok(())
    }

    fn rows(&mut self, lister: &mut RegionLister, block: Block<'_>, cx: &mut Context<'_>) -> Result<Flow> {
        lister.push(block, cx.palette, |region, symbol| self.region(region, symbol, cx.records))?;
        Ok(Flow::More)
    }

    fn end_board(&mut self, lister: &mut RegionLister, cx: &mut Context<'_>) -> Result<Flow> {
        self.check_place(cx)?;
        lister.end_board(cx.palette, |region, symbol| self.region(region, symbol, cx.records))?;
        Ok(Flow::More)
    }
}
