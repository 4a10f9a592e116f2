//! The inputs that an option names, and that hold no board.

use super::{Console, Flow};
use crate::board::{Object, Palette, Place};
use crate::error::{Error, Result};
use crate::format::LineRules;
use crate::records::{ObjectParser, Record, RecordReader};
use crate::text::{Input, Lines};

/// Calls `each` with every line of an input that is no board, and its number. An error gets the file and the line.
pub fn each_line(
    input: &Input,
    option: &'static str,
    console: &Console,
    mut each: impl FnMut(&[u8], usize) -> Result<Flow>,
) -> Result<()> {
    console.claim(input, option)?;
    let mut lines = Lines::new(console.open(input)?);
    loop {
        let number = lines.number();
        let Some(line) = lines.next().map_err(|error| error.in_file(input.name()))? else { return Ok(()) };
        if each(line, number).map_err(|error| error.at_line(number).in_file(input.name()))? != Flow::More {
            return Ok(());
        }
    }
}

/// The objects that an input's records name. Their symbols mean nothing outside this call.
pub fn read_objects(
    input: &Input,
    option: &'static str,
    parser: ObjectParser,
    console: &Console,
) -> Result<Vec<Object>> {
    console.claim(input, option)?;
    let mut reader = RecordReader::new(console.open(input)?, parser, LineRules::default());
    let (mut objects, mut palette) = (Vec::new(), Palette::default());
    loop {
        let end = reader.read_objects(&mut palette, |object, _| {
            if let Place::Line(_) = object.place {
                let remedy = "list its cells, as rr-render --mark X | gridfind X does";
                return Err(Error::new(format!("{option} takes no line of places"), remedy));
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
