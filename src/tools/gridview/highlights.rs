//! The records that `--highlight` names.

use std::collections::HashSet;
use std::rc::Rc;

use crate::board::{Board, CellKind, Object, Palette, Place, Point};
use crate::error::{Error, Result, counted};
use crate::format::LineRules;
use crate::place::Notation;
use crate::records::{ObjectParser, Record, RecordReader};
use crate::stream::Console;
use crate::text::{Input, Lines, Source};

/// The text of the records. It is parsed for each input, since a place may depend on its board's labels or height.
pub struct Highlight {
    input: Input,
    bytes: Rc<[u8]>,
}

impl Highlight {
    /// Reads the input to its end.
    pub fn load(input: &Input, console: &Console) -> Result<Self> {
        console.claim(input, "--highlight")?;
        let bytes = console.read_whole(input)?;
        Ok(Self { input: input.clone(), bytes })
    }

    /// The cells that the records name. Fails if the board lacks one.
    pub fn points(&self, board: &Board, notation: &Notation) -> Result<HashSet<Point>> {
        let marks = self.objects(notation).map_err(|error| error.in_file(self.input.name()))?;
        let locate = |mark: &Object| mark.place.locate(board.size()).filter(|&point| board.get(point).is_some());
        let mut strays = marks.iter().filter(|mark| locate(mark).is_none());
        if let Some(first) = strays.next() {
            let records = counted(1 + strays.count(), "record");
            let cause = format!("the board has no cell for {records}, of which this is the first");
            return Err(Error::new(cause, "check --base and --xy").at_line(first.line).in_file(self.input.name()));
        }
        Ok(marks.iter().filter_map(locate).collect())
    }

    /// The objects that the records name. Only their places and lines mean anything.
    fn objects(&self, notation: &Notation) -> Result<Vec<Object>> {
        let parser = ObjectParser::new(notation.clone(), CellKind::Words, Some(b"*".to_vec()));
        let lines = Lines::new(Source::of_bytes(self.bytes.clone()));
        let mut reader = RecordReader::new(lines, parser, LineRules::default());
        let (mut objects, mut palette) = (Vec::new(), Palette::default());
        loop {
            let end = reader.read_objects(&mut palette, |object, _| {
                if let Place::Line(_) = object.place {
                    let remedy = "list its cells, as rr-render --mark X | gridfind X does";
                    return Err(Error::new("--highlight takes no line of places", remedy));
                }
                objects.push(object);
                Ok(())
            })?;
            if matches!(end, Record::End) {
                return Ok(objects);
            }
        }
    }
}
