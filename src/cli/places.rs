//! The options that say how places are written.

use bpaf::{Parser, construct};

use super::{Argument, OptionTable, Options, Text, at_most_one, choose};
use crate::board::Offset;
use crate::error::Result;
use crate::format::ReadOptions;
use crate::place::{Address, Axes, Notation, Origin};

/// How places are written.
pub struct PlaceOptions {
    base: Option<Origin>,
    axes: Axes,
    address: Option<Address>,
}

impl Options for PlaceOptions {
    fn parser(table: &mut OptionTable) -> Box<dyn Parser<Self>> {
        let base = table.output.optional("--base=0|1", "the number of the first row and column (default 0)");
        let axes =
            table.output.choice("--xy", "put the column before the row", Axes::ColumnFirst).fallback(Axes::RowFirst);
        let address = table.output.optional("--address=STYLE", "places are as B7 in a sheet, well, chess or go");
        construct!(Self { base, axes, address }).boxed()
    }
}

impl Argument for Address {
    fn parse(text: &[u8]) -> Result<Self> {
        choose(&text.to_ascii_lowercase(), "a style of address", Self::ALL)
    }
}

impl PlaceOptions {
    /// The notation of places, for boards that are read under `options`.
    pub fn notation(&self, options: &ReadOptions) -> Result<Notation> {
        let (base, address) = (("--base", self.base.is_some()), ("--address", self.address.is_some()));
        at_most_one(&[base, address])?;
        at_most_one(&[("--xy", self.axes == Axes::ColumnFirst), address])?;
        at_most_one(&[base, ("--labels", options.expects_labels())])?;
        Ok(Notation::new(self.base.unwrap_or_default(), self.axes, self.address))
    }
}

/// The place that an option names, if it is given.
pub fn read_place(option: &str, text: Option<&Text>, notation: &Notation) -> Result<Option<Offset>> {
    text.map(|text| notation.read(text).map_err(|error| error.about(option))).transpose()
}
