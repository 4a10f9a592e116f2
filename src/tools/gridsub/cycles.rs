//! `--cycle`: a record of how each board comes again.

use super::arena::Ground;
use super::compiler::Compiler;
use super::failure;
use crate::cli::Outcome;
use crate::error::Result;
use crate::format::Needs;
use crate::ops::rules::{Cycle, CycleFinder};
use crate::records::{Column, RecordWriter, Value};
use crate::stream::Streams;

/// The columns of the record.
pub const COLUMNS: [Column; 4] =
    [Column::One("start"), Column::One("period"), Column::One("drow"), Column::One("dcol")];

/// Writes a record for each board, and answers whether all came again within `most_passes`.
pub fn report(streams: &mut Streams, mut compiler: Compiler<'_, CycleFinder>, most_passes: usize) -> Result<Outcome> {
    let mut all_come_again = true;
    streams.each_input(Needs::CELLS, |stream| {
        let mut arena = compiler.begin_input(stream)?;
        stream.each_board(|board, cx| {
            arena.begin_board(cx)?;
            let finder = compiler.runner(&arena)?;
            let ground = arena.lay_out(board, cx)?;
            let found = match &ground {
                Ground::Bounded { .. } => finder.find(board, most_passes, cx.palette),
                Ground::Endless { dead } => finder.find_endless(board, dead, most_passes, cx.palette),
            };
            let cycle = found.map_err(|failure| failure::explain(failure, &ground))?;
            all_come_again &= cycle.is_some();
            record(cycle, cx.records)
        })
    })?;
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
