//! `--cycle`: a record for each board of when it repeats, and how far it has moved.

use super::compiler::Compiler;
use super::failure;
use super::life_setup::Plane;
use crate::board::Board;
use crate::cli::Outcome;
use crate::error::Result;
use crate::format::Needs;
use crate::ops::rules::{Cycle, CycleFinder};
use crate::records::{Column, RecordWriter, Value};
use crate::stream::Run;

/// The columns of the record.
pub const COLUMNS: [Column; 4] =
    [Column::One("start"), Column::One("period"), Column::One("drow"), Column::One("dcol")];

/// Writes a record for each board, and answers whether all boards repeated within `most_passes`.
pub fn report(
    mut run: Run,
    mut records: RecordWriter,
    mut compiler: Compiler<'_, CycleFinder>,
    most_passes: usize,
) -> Result<Outcome> {
    let (mut board, mut all_come_again) = (Board::default(), true);
    run.each_input(Needs::CELLS, |reader, palette| {
        records.begin_input(reader.name(), reader.boards())?;
        let mut setup = compiler.begin_input(reader)?;
        while let Some(head) = reader.next_board(palette)? {
            records.begin_board(&head)?;
            reader.read_whole(&mut board, palette)?;
            setup.begin_board(&head)?;
            let finder = compiler.runner(&setup)?;
            let plane = setup.lay_out(&mut board, palette)?;
            let found = match &plane {
                Plane::Bounded { .. } => finder.find(&board, most_passes, palette),
                Plane::Endless { dead } => finder.find_endless(&board, dead, most_passes, palette),
            };
            let cycle = found.map_err(|failure| failure::explain(failure, &plane))?;
            all_come_again &= cycle.is_some();
            record(cycle, &records)?;
        }
        Ok(())
    })?;
    records.finish()?;
    Ok(Outcome::yes_if(all_come_again))
}

fn record(cycle: Option<Cycle>, records: &RecordWriter) -> Result<()> {
    let Some(Cycle { start, period, drift }) = cycle else { return records.record(&[Value::Missing; 4]) };
    records.record(&[
        Value::Number(start),
        Value::Number(period),
        Value::Signed(drift.down),
        Value::Signed(drift.right),
    ])
}
