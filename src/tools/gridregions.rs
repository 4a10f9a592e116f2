//! `gridregions`: lists the connected areas of a board.

use bpaf::{Parser, construct};

use crate::board::{Board, Neighbours, Offset, Palette, Point, Selector, Size};
use crate::cli::{
    About, EmptyCells, FileColumnOptions, InputOptions, OptionTable, Options, Outcome, PlaceOptions, RecordOptions,
    SetArgument, Text, Tool, at_most_one, read_place,
};
use crate::error::{Error, Result};
use crate::format::{Layout, Needs};
use crate::ops::regions::{CellNumberer, Joining, Region, RegionCounter, RegionLister, RegionQuery, Wanted};
use crate::records::{Column, RecordWriter, Value};
use crate::stream::{Console, Reader};

/// The options.
pub struct Regions {
    on: SetArgument,
    walls: SetArgument,
    empty: SetArgument,
    neighbours: Neighbours,
    only_enclosed: bool,
    with: SetArgument,
    containing: Option<Text>,
    largest: bool,
    quiet: bool,
    count: bool,
    cells: bool,
    records: RecordOptions,
    files: FileColumnOptions,
    places: PlaceOptions,
    input: InputOptions,
}

impl Options for Regions {
    fn parser(table: &mut OptionTable) -> Box<dyn Parser<Self>> {
        let on = table.general.set("--on=SET", "the cells of SET join each other, and no others");
        let walls = table.general.set("--walls=SET", "the same for all cells that are not in SET");
        let empty = table.general.set("--empty=SET", "cells that are in no region; others join their equals");
        let neighbours = table
            .general
            .choice("--diagonal", "cells also join at their corners", Neighbours::SidesAndCorners)
            .fallback(Neighbours::Sides);
        let only_enclosed = table.general.switch("--only-enclosed", "keep the regions that touch no edge");
        let with = table.general.set("--with=SET", "keep the regions that hold a cell of SET");
        let containing = table.general.optional("--containing=ROW,COL", "keep the region that holds this cell");
        let largest = table.general.switch("--largest", "of those that are kept, keep the largest");
        let quiet = table.output.switch("-q, --quiet", "print nothing");
        let count = table.output.switch("-c, --count", "print the number of regions in each board");
        let cells = table.output.switch("--cells", "print each cell, with the number of its region");
        let records = RecordOptions::parser(table);
        let files = FileColumnOptions::parser(table);
        let places = PlaceOptions::parser(table);
        let input = InputOptions::parser(table);
        construct!(Self {
            on,
            walls,
            empty,
            neighbours,
            only_enclosed,
            with,
            containing,
            largest,
            quiet,
            count,
            cells,
            records,
            files,
            places,
            input
        })
        .boxed()
    }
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
        details: "A region is equal cells that are joined by their sides. Prints for each:\n \
                  ROW COL SYMBOL AREA PERIMETER TOP LEFT ROWS COLS ENCLOSED\n\
                  Exits with 1 if there is none.",
        example: r"gridregions --on . --only-enclosed --inline '###.\n#.#.\n###.'",
        verbs: &[],
    };

    fn run(self, operands: Vec<Text>, console: &Console) -> Result<Outcome> {
        at_most_one(&[
            ("--on", self.on.is_given()),
            ("--walls", self.walls.is_given()),
            ("--empty", self.empty.is_given()),
        ])?;
        let mut run = self.input.start_run(&operands, console)?;
        if self.quiet {
            console.silence();
        }
        let notation = self.places.notation(run.options())?;
        run.tests_cells_against(
            [&self.on, &self.walls, &self.empty, &self.with].into_iter().flat_map(SetArgument::texts),
        );
        let needs = Needs::CELLS;
        let needs =
            if self.containing.is_some() { needs.finding_places(&notation) } else { needs.printing_places(&notation) };
        let mut records = run.records(self.records.style(notation.clone(), self.files.column()), &self.columns());
        let mut has_region = false;

        run.each_input(needs, |reader, palette| {
            // Without these options a region is equal cells, which must then have equal codes.
            if self.on.is_given() || self.walls.is_given() {
                palette.allow_duplicates();
            }
            // A place that does not depend on the board is refused if it is wrong, even where there is no board.
            let containing = self.containing.as_ref().filter(|_| !reader.places_depend_on_board(&notation));
            let place = read_place("--containing", containing, &notation)?;
            records.begin_input(reader.name(), reader.boards())?;
            let mut report = RegionReport {
                query: self.query(place, reader.layout())?,
                containing: self.containing.as_ref(),
                place,
                records: &mut records,
                has_region: &mut has_region,
            };
            if self.count || self.quiet {
                report.count(reader, palette)?;
            } else if self.cells {
                report.list_cells(reader, palette)?;
            } else {
                report.list_regions(reader, palette)?;
            }
            if self.count && !reader.has_had_board() { records.record(&[Value::Number(0)]) } else { Ok(()) }
        })?;
        records.finish()?;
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

    /// The regions that are asked for on boards of this layout. They must hold `place`, if that is given.
    fn query(&self, place: Option<Offset>, layout: &Layout) -> Result<RegionQuery> {
        let Self { on, walls, empty, with, .. } = self;
        let joining = if on.is_given() {
            Joining::Members(Selector::new(on.on(layout)?))
        } else if walls.is_given() {
            Joining::Members(Selector::new(walls.on(layout)?.complement()))
        } else if empty.is_given() {
            Joining::EqualMembers(Selector::new(EmptyCells::new(empty, layout)?.set.complement()))
        } else {
            Joining::Equal
        };
        let cells = with.is_given().then(|| with.on(layout)).transpose()?.map(Selector::new);
        Ok(RegionQuery {
            joining,
            neighbours: self.neighbours,
            wanted: Wanted { cells, point: place.map(point_to_want) },
            only_enclosed: self.only_enclosed,
            only_largest: self.largest,
        })
    }
}

/// The point that a region must hold. A place above or left of the board matches none, so nothing precedes the error.
fn point_to_want(place: Offset) -> Point {
    place.point().unwrap_or(Point { row: usize::MAX, col: usize::MAX })
}

/// Prints the regions of one input.
struct RegionReport<'a> {
    query: RegionQuery,
    /// The cell that a region must hold, as it was typed and as it lies on the board in hand.
    containing: Option<&'a Text>,
    place: Option<Offset>,
    records: &'a mut RecordWriter,
    has_region: &'a mut bool,
}

impl RegionReport<'_> {
    fn count(&mut self, reader: &mut Reader, palette: &mut Palette) -> Result<()> {
        let mut counter = RegionCounter::new(&self.query);
        while let Some(head) = reader.next_board_keeping(&mut counter, palette)? {
            self.records.begin_board(&head)?;
            if self.has_place_moved()? {
                counter = RegionCounter::new(&self.query);
            }
            while let Some(rows) = reader.next_rows_keeping(&mut counter, palette)? {
                counter.push(rows, palette)?;
                head.forget_above(|| if self.containing.is_some() { 0 } else { rows.first_row });
            }
            self.check_place(reader.size())?;
            let count = counter.end_board();
            *self.has_region |= count > 0;
            self.records.record(&[Value::Number(count)])?;
        }
        Ok(())
    }

    fn list_regions(&mut self, reader: &mut Reader, palette: &mut Palette) -> Result<()> {
        let mut lister = RegionLister::new(&self.query);
        while let Some(head) = reader.next_board_keeping(&mut lister, palette)? {
            self.records.begin_board(&head)?;
            if self.has_place_moved()? {
                lister = RegionLister::new(&self.query);
            }
            while let Some(rows) = reader.next_rows_keeping(&mut lister, palette)? {
                lister.push(rows, palette, |region, symbol| self.region(region, symbol))?;
            }
            self.check_place(reader.size())?;
            lister.end_board(palette, |region, symbol| self.region(region, symbol))?;
        }
        Ok(())
    }

    fn list_cells(&mut self, reader: &mut Reader, palette: &mut Palette) -> Result<()> {
        let (mut numberer, mut board) = (CellNumberer::new(&self.query), Board::default());
        while let Some(head) = reader.next_board(palette)? {
            self.records.begin_board(&head)?;
            reader.read_whole(&mut board, palette)?;
            if self.has_place_moved()? {
                numberer = CellNumberer::new(&self.query);
            }
            self.check_place(board.size())?;
            numberer.number(&board, palette, |at, code, number| {
                *self.has_region = true;
                self.records.record(&[Value::Point(at), Value::Cell(palette.text(code)), Value::Number(number)])
            })?;
        }
        Ok(())
    }

    /// Finds the cell of `--containing` on a new board, and answers whether its name now means another place.
    fn has_place_moved(&mut self) -> Result<bool> {
        if self.containing.is_none() {
            return Ok(false);
        }
        let place = read_place("--containing", self.containing, self.records.notation())?;
        self.query.wanted.point = place.map(point_to_want);
        Ok(std::mem::replace(&mut self.place, place) != place)
    }

    /// Fails if the cell of `--containing` lies outside a board of this size.
    fn check_place(&self, size: Size) -> Result<()> {
        match self.place {
            Some(place) if size.locate(place).is_none() => {
                let outside = self.records.notation().describe_outside(place, size);
                Err(Error::new(format!("--containing {outside}"), "give a cell of the board"))
            }
            _ => Ok(()),
        }
    }

    fn region(&mut self, region: &Region, symbol: &[u8]) -> Result<()> {
        let bounds = region.bounds();
        *self.has_region = true;
        self.records.record(&[
            Value::Point(region.first),
            Value::Text(symbol),
            Value::Number(region.area),
            Value::Number(region.perimeter),
            Value::Point(bounds.corner()),
            Value::Number(bounds.rows.len()),
            Value::Number(bounds.cols.len()),
            Value::Number(usize::from(!region.flags.has_edge)),
        ])
    }
}
