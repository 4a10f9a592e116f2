//! The records that `--highlight` names.

use crate::board::{CellKind, Object, Palette, Place};
use crate::error::{Error, Result};
use crate::format::LineRules;
use crate::place::Notation;
use crate::records::{ObjectParser, Record, RecordReader};
use crate::stream::Console;
use crate::text::Input;

/// The objects that an input's records name. Only their places and lines mean anything.
pub fn read(input: &Input, notation: &Notation, console: &Console) -> Result<Vec<Object>> {
    console.claim(input, "--highlight")?;
    let parser = ObjectParser::new(notation.clone(), CellKind::Words, Some(b"*".to_vec()));
    let mut reader = RecordReader::new(console.open(input)?, parser, LineRules::default());
    let (mut objects, mut palette) = (Vec::new(), Palette::default());
    loop {
        let end = reader.read_objects(&mut palette, |object, _| {
            if let Place::Line(_) = object.place {
                let remedy = "list its cells, as rr-render --mark X | gridfind X does";
                return Err(Error::new("--highlight takes no line of places", remedy));
            }
            objects.push(object);
            Ok(())
        });
        match end.map_err(|error| error.in_file(input.name()))? {
            Record::Size { .. } => {}
            Record::End => return Ok(objects),
        }
    }
}
