//! Opens an input of boards: takes its sample, has its dialect inferred, and starts a reader.

use std::io::Cursor;

use crate::board::Palette;
use crate::error::Result;
use crate::format::{Dialect, Event, Needs, ReadOptions, Reader};
use crate::infer;
use crate::text::{Extent, Input, Source};

/// A reader of `source`, which is `input` opened.
pub fn open(mut source: Source, input: &Input, options: &ReadOptions, needs: Needs) -> Result<Reader> {
    let dialect = dialect_of(&mut source, input, options, needs).map_err(|error| error.in_file(input.name()))?;
    Reader::new(source, input, options, needs, dialect)
}

/// Reads the sample of a source. If a pipe falls silent first, the lines so far decide, and the rest must agree.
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

/// The first different cells in the sample of an open input, up to so many.
pub fn sample_cells(reader: &Reader, most: usize) -> Vec<Vec<u8>> {
    let source = Source::new(Cursor::new(reader.lines().sample().bytes.to_vec()));
    let options = ReadOptions { is_strict: false, ..reader.options().clone() };
    let (mut codes, mut palette) = (Vec::new(), Palette::default());
    // The sample may end anywhere, and the real reader will tell of any other fault.
    if let Ok(mut reader) = Reader::new(source, &Input::Stdin, &options, Needs::CELLS, reader.dialect().clone()) {
        while codes.len() < most
            && let Ok(event @ (Event::Rows | Event::Note | Event::EndOfBoard)) = reader.next(&mut palette)
        {
            if event == Event::Rows {
                for code in reader.block().rows().flat_map(|row| row.iter()) {
                    if codes.len() < most && !codes.contains(&code) {
                        codes.push(code);
                    }
                }
            }
        }
    }
    codes.into_iter().map(|code| palette.text(code).to_vec()).collect()
}
