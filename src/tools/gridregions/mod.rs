mod job;

use job::{Filter, Job};

use crate::board::{Neighbours, Offset, Palette, Selector};
use crate::cli::{
    About, Console, CoordinateOptions, FileColumnOptions, InputOptions, Outcome, Pair, RecordOptions, SetArgument,
    Text, Tool, at_most_one, options,
};
use crate::error::Result;
use crate::input::Notes;
use crate::ops::regions::{Joining, Labeller, Traits, Wanted};
use crate::output::{Column, RecordWriter};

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
        let mut job = Job {
            records: RecordWriter::new(style, &columns, &mut console.out)?,
            palette: Palette::default(),
            filter,
            kept: 0,
        };
        let neighbours = if self.diagonal { Neighbours::SidesAndCorners } else { Neighbours::Sides };
        inputs.each(console, |reader, console| {
            let joining = match (on.is_given(), walls.is_given()) {
                (true, _) => Joining::Members(Selector::new(on.for_reader(reader))),
                (_, true) => Joining::Members(Selector::new(walls.for_reader(reader).complement())),
                _ => Joining::Equal,
            };
            let cells = holding.is_given().then(|| Selector::new(holding.for_reader(reader)));
            let wanted = Wanted { cells, point: place.and_then(Offset::point) };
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
