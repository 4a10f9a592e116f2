//! The colours of cells that are values: a heat map of numbers, or a picture's own.

use std::collections::HashMap;

use anstyle::Style;
use bstr::ByteSlice;

use super::glyph::{Glyph, ScreenLine};
use super::{Rgb, View};
use crate::board::{Board, Code, MatchOptions, Palette, Patch, Point, Size};
use crate::error::Result;
use crate::format::Shading;
use crate::text::Output;

/// The colour of each symbol that is coloured by its value.
#[derive(Default)]
pub struct Shades {
    pub(super) colors: HashMap<Code, Rgb, foldhash::fast::RandomState>,
    /// The cells with the least and the greatest number, if the colours are a heat map.
    ends: Option<[Code; 2]>,
}

fn viridis(share: f64) -> Rgb {
    Rgb(colorous::VIRIDIS.eval_continuous(share).into_array())
}

impl Shades {
    /// Colours each of `symbols` that has a value. No-data has no value.
    pub fn new(shading: Shading, symbols: &[Code], match_options: &MatchOptions, palette: &Palette) -> Self {
        let value = |code: Code| {
            let text = palette.text(code);
            if match_options.is_no_data(&match_options.decimal_mark.parse(text)?) {
                return None;
            }
            match_options.decimal_mark.plain(text).to_str().ok()?.parse::<f64>().ok().filter(|value| value.is_finite())
        };
        let Shading::Own { white } = shading else {
            return Self::ramp(symbols.iter().filter_map(|&code| Some((code, value(code)?))).collect());
        };
        let color = |code: Code| match palette.text(code) {
            b"#" => Some(Rgb([0; 3])),
            b"." => Some(Rgb([255; 3])),
            text @ [b'#', ..] => Rgb::parse(text.to_str().ok()?),
            _ => Some(Rgb([(255.0 * value(code)? / f64::from(white)).round() as u8; 3])),
        };
        Self { colors: symbols.iter().filter_map(|&code| Some((code, color(code)?))).collect(), ends: None }
    }

    fn ramp(values: Vec<(Code, f64)>) -> Self {
        let by_value = |one: &&(Code, f64), other: &&(Code, f64)| one.1.total_cmp(&other.1);
        let (Some(least), Some(greatest)) = (values.iter().min_by(by_value), values.iter().max_by(by_value)) else {
            return Self::default();
        };
        // The values are halved, so that no difference overflows.
        let span = (greatest.1 / 2.0 - least.1 / 2.0).max(f64::MIN_POSITIVE);
        let colors =
            values.iter().map(|&(code, value)| (code, viridis((value / 2.0 - least.1 / 2.0) / span))).collect();
        Self { colors, ends: Some([least.0, greatest.0]) }
    }

    /// Gives a value a colour of the user's choice.
    pub fn choose(&mut self, code: Code, color: Rgb) {
        self.colors.insert(code, color);
    }

    /// Whether a symbol is coloured by its value.
    pub fn has(&self, code: Code) -> bool {
        self.colors.contains_key(&code)
    }

    /// Whether no symbol is coloured by its value.
    pub fn is_empty(&self) -> bool {
        self.colors.is_empty()
    }

    /// The shade character for a value in a view without colour: the darker the value's colour, the denser.
    pub(super) fn ink(&self, code: Code) -> Option<&'static str> {
        let Rgb([_, green, _]) = self.colors.get(&code)?;
        Some(["█", "▓", "▒", "░", " "][usize::from(green / 52)])
    }

    /// Scales a board down by taking each patch's middle cell. Among values the rarest, which `shrink` takes, says
    /// nothing.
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
    pub(super) fn color(&self, code: Code) -> Rgb {
        self.shades.colors.get(&code).copied().unwrap_or_else(|| self.colors.get(code))
    }

    /// Writes the key of a heat map, if there is one: its two ends, and the colours between them.
    pub fn write_ramp(&self, out: &mut Output) -> Result<()> {
        const STEPS: u8 = 16;
        let Some([least, greatest]) = self.shades.ends else { return Ok(()) };
        let mut line = ScreenLine::new(out);
        line.text("from ");
        line.glyph(&Glyph::of(self.palette.text(least)));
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
        line.glyph(&Glyph::of(self.palette.text(greatest)));
        line.end()
    }
}
