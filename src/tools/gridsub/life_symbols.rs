//! Which cell is alive and which is dead, where no option and no format says so.

use std::io::Cursor;

use crate::board::Palette;
use crate::format::Reader;
use crate::format::{Event, Needs, ReadOptions};
use crate::ops::rules::LifeCells;
use crate::text::{Input, Source};

/// The one symbol other than `.` and space is alive, or else `#`. Spaces are dead on a board with no `.`.
pub fn infer(input: &Reader) -> LifeCells {
    let cells = sample_cells(input, 4);
    let has = |cell: &[u8]| cells.iter().any(|other| other == cell);
    let others = Vec::from_iter(cells.iter().filter(|cell| !matches!(&cell[..], b"." | b" " | b"")));
    let live = match others[..] {
        [only] if only != b"0" => only.clone(),
        _ => b"#".to_vec(),
    };
    LifeCells { live: vec![live], dead: if has(b" ") && !has(b".") { b" " } else { b"." }.to_vec() }
}

/// The first different cells in the sample of an open input, up to so many.
fn sample_cells(reader: &Reader, most: usize) -> Vec<Vec<u8>> {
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
