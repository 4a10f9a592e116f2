use crate::board::limits::Grow;
use crate::board::{Board, Coordinates, Offset, Palette, Point, Selector, Size};
use crate::cli::{
    About, Console, CoordinateOptions, FileColumnOptions, InputOptions, Outcome, Pair, RecordOptions, SetArgument, Text, Tool,
    at_most_one, options,
};
use crate::error::{Error, Result};
use crate::input::{Event, Notes, Reader};
use crate::ops::regions::{Joining, Labeller, Neighbours, Region, Tally, Traits, Wanted};
use crate::output::{Column, Output, RecordWriter, Value};

options! {
    pub struct Regions, "Options" {
        "--on SET", "the cells of SET join each other, and no others" => on: Vec<Text>,
        "--walls SET", "the same for all cells that are not in SET" => walls: Vec<Text>,
        "--diagonal", "cells also join at their corners" => diagonal: bool,
        "--only-enclosed", "keep the regions that touch no edge" => only_enclosed: bool,
        "--with SET", "keep the regions that hold a cell of SET" => holding: Vec<Text>,
        "--containing ROW,COL", "keep the region that holds this cell" => containing: Option<Pair>,
        "-c --count", "print the number of regions in each board" => count: bool,
        "--cells", "print each cell, with the number of its region" => cells: bool,
    } with { records: RecordOptions, files: FileColumnOptions, coordinates: CoordinateOptions, input: InputOptions }
}

const MEASURES: [Column; 6] = [
    Column::One("area"),
    Column::One("perimeter"),
    Column::Pair(["top", "left"]),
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

    fn run(self, operands: Vec<Text>, console: &mut Console) -> Result<Outcome> {
        at_most_one(&[("--on", !self.on.is_empty()), ("--walls", !self.walls.is_empty())])?;
        let inputs = self.input.inputs(&operands, Notes::Dropped, console)?;
        let on = SetArgument::new(&self.on, "--on", console)?;
        let walls = SetArgument::new(&self.walls, "--walls", console)?;
        let holding = SetArgument::new(&self.holding, "--with", console)?;
        let coordinates = self.coordinates.coordinates();
        let style = self.files.apply(self.records.style(coordinates, &inputs), &inputs, console);
        let columns = match (self.count, self.cells) {
            (true, _) => Column::COUNT.to_vec(),
            (_, true) => [&Column::CELL[..], &[Column::One("region")]].concat(),
            _ => [&Column::CELL[..], &MEASURES].concat(),
        };
        let place = self.containing.map(|pair| coordinates.read(pair.0));
        let filter = Filter { only_enclosed: self.only_enclosed, needs_cell: holding.is_given(), place, coordinates };
        let mut job = Job { records: RecordWriter::new(style, &columns, &mut console.out)?, palette: Palette::default(), filter, kept: 0 };
        let neighbours = if self.diagonal { Neighbours::SidesAndCorners } else { Neighbours::Sides };
        inputs.each(console, |reader, console| {
            let joining = match (on.is_given(), walls.is_given()) {
                (true, _) => Joining::Members(Selector::new(on.for_reader(reader))),
                (_, true) => Joining::Members(Selector::new(walls.for_reader(reader).complement())),
                _ => Joining::Equal,
            };
            let cells = holding.is_given().then(|| Selector::new(holding.for_reader(reader)));
            let wanted = Wanted { cells, point: place.and_then(|place| Size::square(usize::MAX).locate(place)) };
            job.records.set_file(reader.name());
            match (self.count, self.cells) {
                (true, _) if filter.keeps(Traits { has_edge: true, ..Traits::default() }) => {
                    job.count(Labeller::new(joining, neighbours, wanted), |()| None, reader, console)
                }
                (true, _) => job.count(Labeller::new(joining, neighbours, wanted), Some, reader, console),
                (_, true) => job.list_cells(Labeller::new(joining, neighbours, wanted), reader, console),
                _ => job.list_regions(Labeller::new(joining, neighbours, wanted), reader, console),
            }
        })?;
        Ok(Outcome::yes_if(job.kept > 0))
    }
}

#[derive(Clone, Copy)]
struct Filter {
    only_enclosed: bool,
    needs_cell: bool,
    place: Option<Offset>,
    coordinates: Coordinates,
}

impl Filter {
    fn keeps(&self, traits: Traits) -> bool {
        !(self.only_enclosed && traits.has_edge)
            && (traits.has_wanted_cell || !self.needs_cell)
            && (traits.has_wanted_point || self.place.is_none())
    }

    fn check_place(&self, size: Size) -> Result<()> {
        let Some(place) = self.place.filter(|&place| size.locate(place).is_none()) else { return Ok(()) };
        let message = format!("--containing {}; give a cell of the board", self.coordinates.describe_outside(place, size));
        Err(Error::new(message))
    }
}

struct Job {
    records: RecordWriter,
    palette: Palette,
    filter: Filter,
    kept: usize,
}

impl Job {
    /// Counts the regions that the filter does not drop. It sees only those of which `traits` tells something.
    fn count<T: Tally>(&mut self, mut labeller: Labeller<T>, traits: fn(T) -> Option<Traits>, reader: &mut Reader, console: &mut Console) -> Result<()> {
        let filter = self.filter;
        let is_dropped = |tally: T| traits(tally).is_some_and(|traits| !filter.keeps(traits));
        let mut dropped = 0;
        while let Some(event) = reader.next(&mut self.palette, console)? {
            if let Event::End(size) = event {
                filter.check_place(size)?;
                labeller.end_board();
                dropped += labeller.regions().filter(|&&tally| is_dropped(tally)).count();
                let count = labeller.count() - std::mem::take(&mut dropped);
                self.kept += count;
                self.records.set_board(reader.board_number());
                self.records.record(&[Value::Number(count)], &mut console.out)?;
                labeller.reset();
                continue;
            }
            for row in reader.block().rows() {
                labeller.push(row, &self.palette)?;
                labeller.retire(|tally| {
                    dropped += usize::from(is_dropped(tally));
                    Ok(())
                })?;
            }
            self.palette.renew(|recoder| labeller.recode(recoder))?;
        }
        if reader.board_number() == 0 { self.records.record(&[Value::Number(0)], &mut console.out) } else { Ok(()) }
    }

    fn list_regions(&mut self, mut labeller: Labeller<Region>, reader: &mut Reader, console: &mut Console) -> Result<()> {
        let filter = self.filter;
        let (mut finished, mut left_waiting) = (Vec::new(), 0);
        while let Some(event) = reader.next(&mut self.palette, console)? {
            self.records.set_board(reader.board_number());
            if let Event::End(size) = event {
                filter.check_place(size)?;
                labeller.end_board();
                labeller.regions().filter(|region| filter.keeps(region.traits)).try_for_each(|&region| finished.try_push(region))?;
                left_waiting = self.write_regions(&mut finished, None, &mut console.out)?;
                labeller.reset();
                self.palette.forget()?;
                continue;
            }
            for row in reader.block().rows() {
                labeller.push(row, &self.palette)?;
                let has_retired = labeller.retire(|region| if filter.keeps(region.traits) { finished.try_push(region) } else { Ok(()) })?;
                // Only when their number has doubled, so that regions behind a long one are not sorted again and again.
                if has_retired && finished.len() > 2 * left_waiting {
                    let first_open = labeller.regions().map(|region| region.first).min();
                    left_waiting = self.write_regions(&mut finished, first_open, &mut console.out)?;
                }
            }
        }
        Ok(())
    }

    /// Writes the regions that start before `end`, and returns how many are left.
    fn write_regions(&mut self, regions: &mut Vec<Region>, end: Option<Point>, out: &mut Output) -> Result<usize> {
        regions.sort_unstable_by_key(|region| region.first);
        for region in regions.drain(..regions.partition_point(|region| end.is_none_or(|end| region.first < end))) {
            let (bounds, symbol) = (region.bounds(), self.palette.text(region.symbol));
            let [area, perimeter, rows, cols, enclosed] =
                [region.area, region.perimeter(), bounds.rows.len(), bounds.cols.len(), usize::from(!region.traits.has_edge)].map(Value::Number);
            let values = [Value::Point(region.first), Value::Text(symbol), area, perimeter, Value::Point(bounds.corner()), rows, cols, enclosed];
            self.records.record(&values, out)?;
            self.kept += 1;
        }
        Ok(regions.len())
    }

    fn list_cells(&mut self, mut labeller: Labeller<Traits>, reader: &mut Reader, console: &mut Console) -> Result<()> {
        let (mut board, mut numbers) = (Board::default(), Vec::new());
        while let Some(event) = reader.next(&mut self.palette, console)? {
            let Event::End(size) = event else {
                board.push(reader.block())?;
                continue;
            };
            self.filter.check_place(size)?;
            self.records.set_board(reader.board_number());
            labeller.label(&board, &self.palette)?;
            numbers.clear();
            numbers.try_resize(labeller.labels(), 0u32)?;
            let mut last_number = 0;
            labeller.replay(&board, &self.palette, |row, labels| {
                for (col, code) in board.row(row).iter().enumerate() {
                    let Some((label, _)) = labels.region(col).filter(|&(_, traits)| self.filter.keeps(traits)) else { continue };
                    let number = &mut numbers[label as usize];
                    if *number == 0 {
                        last_number += 1;
                        *number = last_number;
                    }
                    let values = [Value::Point(Point { row, col }), Value::Text(self.palette.text(code)), Value::Number(*number as usize)];
                    self.records.record(&values, &mut console.out)?;
                }
                Ok(())
            })?;
            self.kept += last_number as usize;
            board.clear();
            self.palette.forget()?;
        }
        Ok(())
    }
}
