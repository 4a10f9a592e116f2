//! Which cell is alive and which is dead, where no option and no format says so.

use crate::board::Palette;
use crate::cli::Text;
use crate::error::Result;
use crate::format::{EventReader, Needs, ReadOptions};
use crate::ops::rules::LifeCells;
use crate::stream::Reader;
use crate::text::{Input, Source};

/// Infers the live cell: the only symbol besides `.` and space, unless that is `0`, or else `#`. Spaces are dead on a
/// board with no `.`.
pub fn infer(input: &EventReader) -> LifeCells {
    let cells = sample_cells(input, 4);
    let has = |cell: &[u8]| cells.iter().any(|other| other == cell);
    let others = Vec::from_iter(cells.iter().filter(|cell| !matches!(&cell[..], b"." | b" " | b"")));
    let live = match others[..] {
        [only] if only != b"0" => only.clone(),
        _ => b"#".to_vec(),
    };
    LifeCells { live: vec![live], dead: if has(b" ") && !has(b".") { b" " } else { b"." }.to_vec() }
}

/// The first `most` distinct cells in the sample of an open input.
fn sample_cells(input: &EventReader, most: usize) -> Vec<Text> {
    let source = Source::of_bytes(input.lines().sample().bytes);
    let options = ReadOptions { is_strict: false, ..input.options().clone() };
    let (mut palette, mut cells) = (Palette::default(), Vec::<Text>::new());
    let gather = || -> Result<()> {
        let events = EventReader::new(source, &Input::Stdin, &options, Needs::CELLS, input.dialect().clone())?;
        let mut reader = Reader::new(events);
        while reader.next_board(&mut palette)?.is_some() {
            while let Some(block) = reader.next_rows(&mut palette)? {
                for text in block.rows().flat_map(|row| row.iter()).map(|code| palette.text(code)) {
                    if !cells.iter().any(|cell| text == cell) {
                        cells.push(text.to_vec());
                    }
                    if cells.len() == most {
                        return Ok(());
                    }
                }
            }
        }
        Ok(())
    };
    // The sample may end anywhere, and the real reader will tell of any other fault.
    let _ = gather();
    cells
}
