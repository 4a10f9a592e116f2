//! The colours of cells that are values: a heat map of numbers, or a picture's own.

use std::cmp::Ordering;
use std::collections::HashSet;

use anstyle::Style;
use bstr::ByteSlice;

use super::glyph::{Glyph, ScreenLine};
use super::{Rgb, View};
use crate::board::{
    Bits, Board, Case, CellSet, Cells, Code, DecimalMark, MatchOptions, NumberLine, Palette, Patch, Point, Size,
    nearest_float,
};
use crate::error::Result;
use crate::format::Shading;
use crate::text::Output;
use crate::threads;

/// How many cells a thread colours at a time.
const SHARE: usize = 1 << 15;

/// The colours that the user has chosen, in the order given.
pub struct Choices {
    /// The cells that are named by their spelling. They stay symbols, with a place in the legend.
    spelt: CellSet,
    by_value: Vec<(CellSet, Rgb)>,
}

impl Choices {
    /// The choices for a board whose cells are matched by `match_options`.
    pub fn new(chosen: &[(Vec<u8>, Rgb)], match_options: &MatchOptions) -> Self {
        let sets = chosen.iter().map(|(cell, color)| (CellSet::of([cell], match_options), *color));
        Self {
            spelt: CellSet::of(chosen.iter().map(|(cell, _)| cell), Case::Exact),
            by_value: sets.filter(|(set, _)| set.has_numbers()).collect(),
        }
    }

    /// The colour that is chosen for a cell's value, unless one is for its spelling.
    pub fn by_value(&self, cell: &[u8]) -> Option<Rgb> {
        let (_, color) = self.by_value.iter().rfind(|(values, _)| values.contains(cell))?;
        (!self.spelt.contains(cell)).then_some(*color)
    }
}

/// The colour of each cell that is coloured by its value.
#[derive(Default)]
pub struct Shades {
    by_code: Vec<Option<Rgb>>,
    /// Whether the board has [colours](Code::colour), and they are shown as they are.
    shows_colours: bool,
    /// Whether some cell of the board has a shade, and whether all have.
    has_any: bool,
    has_all: bool,
    /// The cells with the least and the greatest number, if the colours are a heat map.
    ends: Option<[Code; 2]>,
}

fn viridis(share: f64) -> Rgb {
    Rgb(colorous::VIRIDIS.eval_continuous(share).into_array())
}

/// Reads the values of cells. No-data has none.
struct ValueReader<'a> {
    mark: DecimalMark,
    no_data: NumberLine,
    spelt: &'a CellSet,
}

impl ValueReader<'_> {
    #[inline]
    fn value(&self, cell: &[u8]) -> Option<f64> {
        let value = nearest_float(cell, self.mark).filter(|value| value.is_finite())?;
        let is_no_data = self.no_data.label_of_float(value, cell, self.mark).is_some();
        (!is_no_data && !self.spelt.contains(cell)).then_some(value)
    }

    /// The colour of a picture's cell, where `white` is the lightest grey.
    fn own_color(&self, cell: &[u8], white: u32) -> Option<Rgb> {
        match cell {
            _ if self.spelt.contains(cell) => None,
            b"#" => Some(Rgb([0; 3])),
            b"." => Some(Rgb([255; 3])),
            [b'#', ..] => Rgb::parse(cell.to_str().ok()?),
            _ => Some(Rgb([(255.0 * self.value(cell)? / f64::from(white)).round() as u8; 3])),
        }
    }
}

/// The ends of a heat map. Where an end has several spellings, such as `1` and `1.0`, the least end takes the first to
/// appear, and the greatest end the last.
struct Ramp {
    least: (f64, Code),
    greatest: (f64, Code),
    /// The spellings of the greatest value so far. One spelling may come again under another code.
    spellings: HashSet<Vec<u8>>,
}

/// The least and the greatest of some values.
fn extremes(values: impl Iterator<Item = f64>) -> Option<[f64; 2]> {
    values.map(|value| [value; 2]).reduce(|[least, greatest], [value, _]| [least.min(value), greatest.max(value)])
}

impl Ramp {
    /// The ends for a board, if it has a number. `on_board` has its codes.
    fn of_board(board: &Board, on_board: &Bits, values: &ValueReader<'_>, palette: &Palette) -> Option<Self> {
        // All cores find the extremes of each share of the codes. Only a share with an end is read again, in order.
        let codes_of = |share: usize| on_board.ones_from(share * SHARE).take_while(move |index| index / SHARE == share);
        let value_of = |index: usize| values.value(palette.stored_text(Code(index as u32)));
        let mut shares = vec![None; on_board.len().div_ceil(SHARE)];
        threads::fill(&mut shares, 1, || |share| extremes(codes_of(share).filter_map(value_of)));
        let [least, greatest] = extremes(shares.iter().flatten().flatten().copied())?;
        let has_end = |share: usize| shares[share].is_some_and(|[low, high]| low == least || high == greatest);

        let (mut seen, mut ramp) = (Bits::default(), None::<Self>);
        seen.reset(on_board.len());
        for code in board.cells().iter() {
            if code.colour().is_none() && !seen.get(code.index()) && has_end(code.index() / SHARE) {
                seen.set(code.index());
                let cell = palette.stored_text(code);
                if let Some(value) = values.value(cell) {
                    ramp.get_or_insert_with(|| Self::of(value, code)).widen(value, code, cell);
                }
            }
        }
        ramp
    }

    fn of(value: f64, code: Code) -> Self {
        Self { least: (value, code), greatest: (value, code), spellings: HashSet::new() }
    }

    #[inline]
    fn widen(&mut self, value: f64, code: Code, cell: &[u8]) {
        if value.total_cmp(&self.least.0).is_lt() {
            self.least = (value, code);
        }
        match value.total_cmp(&self.greatest.0) {
            Ordering::Less => return,
            Ordering::Equal if self.spellings.contains(cell) => return,
            Ordering::Equal => {}
            Ordering::Greater => self.spellings.clear(),
        }
        self.spellings.insert(cell.to_vec());
        self.greatest = (value, code);
    }

    #[inline]
    fn color(&self, value: f64) -> Rgb {
        // The values are halved, so that no difference overflows.
        let span = (self.greatest.0 / 2.0 - self.least.0 / 2.0).max(f64::MIN_POSITIVE);
        viridis((value / 2.0 - self.least.0 / 2.0) / span)
    }
}

impl Shades {
    /// Colours each cell of a board that has a value.
    pub fn new(
        shading: Shading,
        board: &Board,
        choices: &Choices,
        match_options: &MatchOptions,
        palette: &Palette,
    ) -> Self {
        let no_data = NumberLine::new(&Vec::from_iter(match_options.no_data.clone().map(|no_data| (no_data, 0))));
        let values = ValueReader { mark: match_options.decimal_mark, no_data, spelt: &choices.spelt };
        let (mut on_board, mut has_colours) = (Bits::default(), false);
        on_board.reset(palette.len());
        for code in board.cells().iter() {
            if code.colour().is_some() {
                has_colours = true;
            } else if !on_board.get(code.index()) {
                on_board.set(code.index());
            }
        }
        let ramp = if shading == Shading::Ramp { Ramp::of_board(board, &on_board, &values, palette) } else { None };
        let shows_colours = has_colours && shading != Shading::Ramp;
        let shade = |index: usize| {
            let cell = on_board.get(index).then(|| palette.stored_text(Code(index as u32)))?;
            choices.by_value(cell).or_else(|| match shading {
                Shading::Ramp => Some(ramp.as_ref()?.color(values.value(cell)?)),
                Shading::Own { white } => values.own_color(cell, white),
            })
        };
        let mut by_code = vec![None; on_board.last_one().map_or(0, |last| last + 1)];
        threads::fill(&mut by_code, SHARE, || shade);
        let shaded = by_code.iter().flatten().count();
        Self {
            by_code,
            shows_colours,
            has_any: shaded > 0 || shows_colours,
            has_all: shaded == on_board.count() && has_colours == shows_colours,
            ends: ramp.map(|ramp| [ramp.least.1, ramp.greatest.1]),
        }
    }

    /// The colour of a cell, if it is coloured by its value.
    #[inline]
    pub fn get(&self, code: Code) -> Option<Rgb> {
        match code.colour() {
            Some(rgb) => self.shows_colours.then(|| Rgb::of_value(rgb)),
            None => *self.by_code.get(code.index())?,
        }
    }

    /// Whether no cell is coloured by its value.
    pub fn is_empty(&self) -> bool {
        !self.has_any
    }

    /// Whether every cell of the board is coloured by its value.
    pub fn has_all(&self) -> bool {
        self.has_all
    }

    /// The colours of the cells that are coloured by their value. A colour may come many times.
    pub(super) fn colors<'a>(&'a self, board: &'a Board) -> impl Iterator<Item = Rgb> + 'a {
        let pixels = if self.shows_colours { board.cells() } else { Cells::default() };
        self.by_code.iter().flatten().copied().chain(pixels.iter().filter_map(|code| self.get(code)))
    }

    /// The shade character for a value in a view without colour: the darker the value's colour, the denser.
    pub(super) fn ink(&self, code: Code) -> Option<&'static str> {
        let Rgb([_, green, _]) = self.get(code)?;
        Some(["█", "▓", "▒", "░", " "][usize::from(green / 52)])
    }

    /// Scales a board down by taking each patch's middle cell. `shrink` takes the rarest cell, which says nothing
    /// where the cells are measurements.
    pub fn sample(board: &Board, patch: Size) -> (Vec<Option<Patch>>, Size) {
        let (whole, size) = (board.size(), board.size().in_steps_of(patch));
        let middle = |index: usize, side: usize, len: usize| (index * side + side / 2).min(len - 1);
        let patches = size.points().map(|at| {
            let code = board.get(Point {
                row: middle(at.row, patch.rows, whole.rows),
                col: middle(at.col, patch.cols, whole.cols),
            })?;
            Some(Patch { rarest: code, commonest: code, share: 1.0, share_of_board: 1.0 })
        });
        (patches.collect(), size)
    }
}

impl View<'_> {
    /// The colour of one of the board's symbols.
    #[inline]
    pub(super) fn color(&self, code: Code) -> Rgb {
        self.shades.get(code).unwrap_or_else(|| self.colors.get(code))
    }

    /// Writes the key of a heat map, if there is one: its two ends, and the colours between them.
    pub fn write_ramp(&self, out: &mut Output) -> Result<()> {
        const STEPS: u8 = 16;
        let Some([least, greatest]) = self.shades.ends else { return Ok(()) };
        let mut line = ScreenLine::new(out);
        line.text("from ");
        line.glyph(&Glyph::of(&self.palette.text(least)));
        line.skip(1);
        if self.has_color {
            for step in 0..STEPS {
                line.paint(viridis(f64::from(step) / f64::from(STEPS - 1)).as_background());
                line.skip(1);
            }
            line.paint(Style::new());
            line.skip(1);
        }
        line.text("to ");
        line.glyph(&Glyph::of(&self.palette.text(greatest)));
        line.end()
    }
}
