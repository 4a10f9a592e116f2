//! The header of a raster: its size, and where it lies on the map.

use std::cell::Cell;
use std::rc::Rc;

use bstr::ByteSlice;

use super::fractions::Signs;
use super::shift::{Anchor, Shift};
use crate::board::{Axis, NAN, NumberRange, Size, Transform, limits, with_decimal_point};
use crate::error::{Error, Result, quote};
use crate::format::{HeaderFields, Join, Raster, Shading};
use crate::text::{Lines, is_blank};

/// The no-data of a raster that needs one, and has none.
pub const USUAL_NO_DATA: &str = "-9999";

/// GDAL's word for the least number of single precision.
pub const NULL: &[u8] = b"null";

/// What a line of the header says.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Key {
    /// The number of rows or columns.
    Count(Axis),
    /// The lower or left edge, or the middle of the cell there.
    Edge(Axis),
    Centre(Axis),
    CellSize,
    /// The height of a row, or the width of a column.
    Step(Axis),
    NoData,
}

impl Key {
    /// Whether two lines are about the same thing.
    fn clashes_with(self, other: Self) -> bool {
        match (self, other) {
            (Self::Edge(ours), Self::Centre(theirs)) | (Self::Centre(ours), Self::Edge(theirs)) => ours == theirs,
            (Self::CellSize, Self::Step(_)) | (Self::Step(_), Self::CellSize) => true,
            _ => self == other,
        }
    }
}

const LONGEST_KEY: usize = "NODATA_value".len();
const KEYS: [(&str, Key); 10] = [
    ("ncols", Key::Count(Axis::Column)),
    ("nrows", Key::Count(Axis::Row)),
    ("xllcorner", Key::Edge(Axis::Column)),
    ("yllcorner", Key::Edge(Axis::Row)),
    ("xllcenter", Key::Centre(Axis::Column)),
    ("yllcenter", Key::Centre(Axis::Row)),
    ("cellsize", Key::CellSize),
    ("dx", Key::Step(Axis::Column)),
    ("dy", Key::Step(Axis::Row)),
    ("NODATA_value", Key::NoData),
];

/// A line of the header, as it is spelt.
#[derive(Debug, Clone)]
pub struct Entry {
    key: Key,
    /// The key with the blanks around it.
    lead: Vec<u8>,
    value: Vec<u8>,
    trail: Vec<u8>,
}

impl Entry {
    /// Reads a line, if it starts with a key.
    pub fn parse(line: &[u8]) -> Option<Self> {
        let text = line.trim_ascii_start();
        let (name, rest) = text.split_at(text.iter().take(LONGEST_KEY + 1).position(|&byte| is_blank(byte))?);
        let (_, key) = KEYS.into_iter().find(|(known, _)| known.as_bytes().eq_ignore_ascii_case(name))?;
        let (lead, rest) = line.split_at(line.len() - rest.trim_ascii_start().len());
        let (value, trail) = rest.split_at(rest.trim_ascii_end().len());
        Some(Self { key, lead: lead.to_vec(), value: value.to_vec(), trail: trail.to_vec() })
    }

    /// The line's value, if that is a number which its key can have.
    pub fn number(&self) -> Option<f64> {
        if self.key == Key::NoData && self.value == NULL {
            return Some(f32::MIN.into());
        }
        let number: f64 = with_decimal_point(&self.value).to_str().ok()?.parse().ok()?;
        let is_fit = match self.key {
            Key::Count(_) => number >= 1.0 && number.fract() == 0.0,
            Key::CellSize | Key::Step(_) => number > 0.0 && number.is_finite(),
            Key::Edge(_) | Key::Centre(_) => number.is_finite(),
            Key::NoData => true,
        };
        is_fit.then_some(number)
    }

    /// The line, without its end.
    pub fn line(&self) -> Vec<u8> {
        [&self.lead[..], &self.value, &self.trail].concat()
    }
}

/// All lines of a header, in their order.
#[derive(Debug, Clone)]
pub struct Header {
    pub entries: Vec<Entry>,
    pub size: Size,
    /// The signs of fractions in the header and the values so far, if the raster is to be written.
    pub signs: Option<Cell<Signs>>,
}

impl Header {
    /// Takes the lines of a header.
    pub fn read(lines: &mut Lines) -> Result<Self> {
        let (mut header, first_line) =
            (Self { entries: Vec::new(), size: Size::default(), signs: None }, lines.number());
        while lines.fill()? {
            if let Some(entry) = Entry::parse(lines.peek()) {
                let fault = |cause: &str, remedy| {
                    Error::new(format!("{} {cause}", quote(lines.peek())), remedy).at_line(lines.number())
                };
                if entry.number().is_none() {
                    return Err(fault("has no number that its key can have", "mend it"));
                }
                if header.entries.iter().any(|earlier| earlier.key.clashes_with(entry.key)) {
                    return Err(fault("says again what an earlier line says", "remove one"));
                }
                header.entries.push(entry);
            } else if !lines.peek().trim_ascii().is_empty() {
                break;
            }
            lines.take_line();
        }
        let [rows, cols] = [Axis::Row, Axis::Column].map(|axis| header.get(Key::Count(axis)));
        let has_place =
            |axis| header.get(Key::Edge(axis)).or(header.get(Key::Centre(axis))).and(header.step(axis)).is_some();
        let (Some(rows), Some(cols), true) = (rows, cols, has_place(Axis::Row) && has_place(Axis::Column)) else {
            let remedy = "it needs ncols, nrows, xllcorner, yllcorner and cellsize; or use --from text";
            return Err(Error::new("the raster's header is not whole", remedy).at_line(first_line));
        };
        if rows.max(cols) > limits::SIDE_CELLS as f64 {
            return Err(limits::side_too_long().at_line(first_line));
        }
        Ok(Self { size: Size { rows: rows as usize, cols: cols as usize }, ..header })
    }

    /// The header of a board from another format: at 0,0, with cells of 1.
    pub fn new(size: Size) -> Self {
        let lines = [format!("ncols {}", size.cols), format!("nrows {}", size.rows)];
        let lines = lines.iter().map(String::as_str).chain(["xllcorner 0", "yllcorner 0", "cellsize 1"]);
        Self { entries: lines.filter_map(|line| Entry::parse(line.as_bytes())).collect(), size, signs: None }
    }

    fn get(&self, key: Key) -> Option<f64> {
        self.entries.iter().find(|entry| entry.key == key)?.number()
    }

    /// Sets a key's value. A number that stays the same keeps its spelling, and a new one keeps a decimal comma.
    fn set(&mut self, key: Key, number: f64) {
        for entry in self.entries.iter_mut().filter(|entry| entry.key == key && entry.number() != Some(number)) {
            let point = if entry.value.contains(&b',') { "," } else { "." };
            entry.value = number.to_string().replace('.', point).into_bytes();
        }
    }

    fn step(&self, axis: Axis) -> Option<f64> {
        self.get(Key::CellSize).or(self.get(Key::Step(axis)))
    }

    /// The cell that stands for no data, as the header spells it.
    pub fn no_data(&self) -> Option<&[u8]> {
        self.entries.iter().find(|entry| entry.key == Key::NoData).map(|entry| &entry.value[..])
    }

    /// The signs in the header itself: GDAL reads fractions if the no-data has a point or is beyond its integers.
    pub fn own_signs(&self) -> Signs {
        let has_point = self.no_data().is_some_and(|no_data| no_data.find_byteset(b".,").is_some());
        let is_huge = self.get(Key::NoData).is_some_and(|value| value < i32::MIN.into() || value > i32::MAX.into());
        Signs { has_point: has_point || is_huge, has_word: false }
    }

    /// What the header and the values so far have shown.
    pub fn signs(&self) -> Signs {
        self.signs.as_ref().map_or(Signs::default(), Cell::get)
    }

    /// Adds the signs of some more values.
    pub fn see(&self, values: &[u8]) {
        if let Some(signs) = &self.signs {
            signs.set(signs.get().after(values));
        }
    }

    /// Whether two headers have the same number for no data, or none. All NaNs are the same.
    fn shares_no_data_with(&self, other: &Self) -> bool {
        match (self.get(Key::NoData), other.get(Key::NoData)) {
            (Some(ours), Some(theirs)) => ours.to_bits() == theirs.to_bits() || ours.is_nan() && theirs.is_nan(),
            (None, None) => true,
            _ => false,
        }
    }

    /// Adds the line for the usual no-data.
    pub fn add_no_data(&mut self) {
        self.entries.extend(Entry::parse(format!("NODATA_value {USUAL_NO_DATA}").as_bytes()));
    }

    /// What the cells mean: no-data is both wall and empty. If the header has none, it is the empty word until written.
    pub fn raster(&self) -> Raster {
        let mut cells = vec![self.no_data().unwrap_or_default().to_vec()];
        if self.get(Key::NoData).is_some_and(f64::is_nan) {
            cells.extend(NAN.map(Vec::from));
        }
        if cells[0] == NULL {
            cells.push(format!("{:e}", f32::MIN).into_bytes());
        }
        // Programs keep a fraction, or a number as large as -3.4e38, in single precision, and print it to different
        // lengths.
        let no_data = self.get(Key::NoData).and_then(|value| {
            let slack = if value.fract() == 0.0 && value.abs() < 1e15 { 0.0 } else { 2e-7 * value.abs().min(f64::MAX) };
            NumberRange::parse(format!("{:e}..{:e}", value - slack, value + slack).as_bytes())
        });
        Raster { no_data, walls: cells.clone(), empty: cells, shading: Shading::Ramp }
    }

    /// The size in words, for a message about the count of values.
    pub fn describe_size(&self) -> String {
        format!("nrows {} and ncols {} make {}", self.size.rows, self.size.cols, self.size.area())
    }

    /// The header of a board of `size` that lies on this one as `transform` says.
    pub fn updated(&self, size: Size, transform: &Transform) -> Result<Self> {
        if transform.picked.is_some() {
            let cause = "a raster's corner and cell size cannot place rows or columns that are not one range";
            return Err(Error::new(cause, "keep one range, thin it out with --step, or use --to csv"));
        }
        let mut new = Self { size, ..self.clone() };
        // How many old cells one new cell spans.
        let span = |axis| transform.step.along(axis) as f64 / transform.scale.along(axis) as f64;
        if self.get(Key::CellSize).is_some() && span(Axis::Row) != span(Axis::Column) {
            return Err(Error::new(
                "the cells would not be square, as cellsize has them",
                "use one number for both ways",
            ));
        }
        for axis in [Axis::Row, Axis::Column] {
            let shift = Shift {
                axis,
                transform,
                old_rows: self.size.rows,
                new_rows: size.rows,
                old_step: self.step(axis).unwrap_or(1.0),
                source_step: self.step(transform.source_axis(axis)).unwrap_or(1.0),
            };
            let step = shift.step().ok_or_else(too_large)?;
            new.set(Key::Count(axis), size.along(axis) as f64);
            new.set(Key::CellSize, step);
            new.set(Key::Step(axis), step);
            for (key, anchor) in [(Key::Edge(axis), Anchor::Edge), (Key::Centre(axis), Anchor::Centre)] {
                if let Some(old) = self.get(key) {
                    new.set(key, shift.corner(old, anchor).ok_or_else(too_large)?);
                }
            }
        }
        if new.entries.iter().any(|entry| entry.number().is_none()) {
            return Err(too_large());
        }
        Ok(new)
    }
}

fn too_large() -> Error {
    Error::new("the raster's header cannot hold the new size or corner", "use --to csv")
}

impl HeaderFields for Header {
    fn minds_later_rows(&self) -> bool {
        self.signs.is_some() && !self.signs().has_point
    }

    fn join(&self, join: &Join<'_>) -> Result<Option<Rc<dyn HeaderFields>>> {
        let mut signs = self.signs();
        for other in join.heads.iter().filter_map(|head| head.fields::<Self>()) {
            signs.has_point |= other.signs().has_point;
            if [Axis::Row, Axis::Column].iter().any(|&axis| other.step(axis) != self.step(axis)) {
                return Err(Error::new(
                    "rasters with unlike cell sizes cannot be joined",
                    "resample one with gdal_translate -tr",
                ));
            }
            if !self.shares_no_data_with(other) {
                let cause = "rasters with unlike NODATA_values cannot be joined";
                let remedy = if self.no_data().is_some() && other.no_data().is_some() {
                    "change one's no-data, in its cells with gridsub and then in its header"
                } else {
                    "give each header the same line"
                };
                return Err(Error::new(cause, remedy));
            }
        }
        Ok(Some(Rc::new(Self { signs: Some(signs.into()), ..self.clone() })))
    }
}
