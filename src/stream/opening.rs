//! Opens an input of boards: reads its first bytes as a sample, infers its dialect, and starts an `EventReader`.

use crate::error::Result;
use crate::format::{Dialect, EventReader, Needs, ReadOptions};
use crate::infer;
use crate::text::{Extent, Input, Source};

/// A reader of `source`, which is `input` opened.
pub fn open(mut source: Source, input: &Input, options: &ReadOptions, needs: Needs) -> Result<EventReader> {
    let dialect = dialect_of(&mut source, input, options, needs).map_err(|error| error.in_file(input.name()))?;
    EventReader::new(source, input, options, needs, dialect)
}

/// Infers a source's dialect from its sample. If a pipe pauses first, the lines so far decide, and the rest must agree.
pub fn dialect_of(source: &mut Source, input: &Input, options: &ReadOptions, needs: Needs) -> Result<Dialect> {
    loop {
        let sample = source.read_sample()?;
        let dialect = infer::dialect(input, options, &needs, sample);
        if sample.extent != Extent::Paused {
            return dialect;
        }
        // More lines may settle a doubt.
        if let Ok(dialect) = dialect {
            let (first, input, options) = (dialect.clone(), input.clone(), options.clone());
            source.check_sample_later(move |sample| infer::confirm(&first, &input, &options, &needs, sample));
            return Ok(dialect);
        }
    }
}
