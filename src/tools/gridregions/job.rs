//! The three forms of output, each with the least tally that it needs.

use crate::board::{Board, Coordinates, Offset, Palette, Point, Size};
use crate::cli::Console;
use crate::error::{Error, Result};
use crate::input::{Event, Reader};
use crate::ops::regions::{Labeller, Region, Tally, Traits};
use crate::output::{Output, RecordWriter, Value};

#[derive(Clone, Copy)]
pub struct Filter {
    pub only_enclosed: bool,
    pub needs_cell: bool,
    pub place: Option<Offset>,
    pub coordinates: Coordinates,
}

impl Filter {
    pub fn keeps(&self, traits: Traits) -> bool {
        !(self.only_enclosed && traits.has_edge)
            && (traits.has_wanted_cell || !self.needs_cell)
            && (traits.has_wanted_point || self.place.is_none())
    }

    fn check_place(&self, size: Size) -> Result<()> {
        let Some(place) = self.place.filter(|&place| size.locate(place).is_none()) else { return Ok(()) };
        let message =
            format!("--containing {}; give a cell of the board", self.coordinates.describe_outside(place, size));
        Err(Error::new(message))
    }
}

pub struct Job {
    pub records: RecordWriter,
    pub palette: Palette,
    pub filter: Filter,
    pub kept: usize,
}

impl Job {
    /// Counts the regions that the filter does not drop. It sees only those of which `traits` tells something.
    pub fn count<T: Tally>(
        &mut self,
        mut labeller: Labeller<T>,
        traits: fn(T) -> Option<Traits>,
        reader: &mut Reader,
        console: &mut Console,
    ) -> Result<()> {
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
                });
            }
            if self.palette.is_crowded() {
                self.palette.renew(&mut [&mut labeller]);
            }
        }
        if reader.board_number() == 0 { self.records.record(&[Value::Number(0)], &mut console.out) } else { Ok(()) }
    }

    pub fn list_regions(
        &mut self,
        mut labeller: Labeller<Region>,
        reader: &mut Reader,
        console: &mut Console,
    ) -> Result<()> {
        let filter = self.filter;
        let (mut finished, mut left_waiting) = (Vec::new(), 0);
        while let Some(event) = reader.next(&mut self.palette, console)? {
            self.records.set_board(reader.board_number());
            if let Event::End(size) = event {
                filter.check_place(size)?;
                labeller.end_board();
                labeller
                    .regions()
                    .filter(|region| filter.keeps(region.traits))
                    .for_each(|&region| finished.push(region));
                left_waiting = self.write_regions(&mut finished, None, &mut console.out)?;
                labeller.reset();
                if self.palette.is_crowded() {
                    self.palette.renew(&mut []);
                }
                continue;
            }
            for row in reader.block().rows() {
                labeller.push(row, &self.palette)?;
                let has_retired = labeller.retire(|region| {
                    if filter.keeps(region.traits) {
                        finished.push(region);
                    }
                });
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
            let [area, perimeter, rows, cols, enclosed] = [
                region.area,
                region.perimeter,
                bounds.rows.len(),
                bounds.cols.len(),
                usize::from(!region.traits.has_edge),
            ]
            .map(Value::Number);
            let values = [
                Value::Point(region.first),
                Value::Text(symbol),
                area,
                perimeter,
                Value::Point(bounds.corner()),
                rows,
                cols,
                enclosed,
            ];
            self.records.record(&values, out)?;
            self.kept += 1;
        }
        Ok(regions.len())
    }

    pub fn list_cells(
        &mut self,
        mut labeller: Labeller<Traits>,
        reader: &mut Reader,
        console: &mut Console,
    ) -> Result<()> {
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
            numbers.resize(labeller.labels(), 0u32);
            let mut last_number = 0;
            labeller.replay(&board, &self.palette, |row, labels| {
                for (col, code) in board.row(row).iter().enumerate() {
                    let Some((label, _)) = labels.region(col).filter(|&(_, traits)| self.filter.keeps(traits)) else {
                        continue;
                    };
                    let number = &mut numbers[label as usize];
                    if *number == 0 {
                        last_number += 1;
                        *number = last_number;
                    }
                    let values = [
                        Value::Point(Point { row, col }),
                        Value::Text(self.palette.text(code)),
                        Value::Number(*number as usize),
                    ];
                    self.records.record(&values, &mut console.out)?;
                }
                Ok(())
            })?;
            self.kept += last_number as usize;
            board.clear();
            if self.palette.is_crowded() {
                self.palette.renew(&mut []);
            }
        }
        Ok(())
    }
}
