//! A colour for each symbol. ASCII characters and shades have fixed colours. Any other symbol gets one from a hash of
//! its bytes, which changes only to keep apart from the board's other colours.
//!
//! Colours are backgrounds under black or white ink, so they look the same on dark and light terminals. They come
//! from the fixed part of the 256-colour palette, which no theme changes.

use std::collections::HashMap;

use anstyle::{Ansi256Color, Style};

use crate::board::{Case, Code, Palette};

/// The colours of the characters from space to `~`, all different. They keep apart the symbols that maps use
/// together, also under simulated protanopia, deuteranopia and tritanopia; the test below has the groups.
const ASCII: [u8; 95] = [
    231, 193, 103, 238, 214, 54, 126, 142, 221, 74, 100, 93, 175, 153, 253, 99, 230, 17, 105, 73, 101, 179, 52, 160,
    60, 144, 167, 129, 131, 19, 98, 102, 25, 247, 88, 177, 172, 71, 90, 83, 128, 20, 223, 212, 226, 114, 104, 135, 243,
    184, 41, 21, 28, 26, 53, 174, 31, 34, 45, 125, 168, 145, 118, 29, 210, 196, 18, 191, 156, 124, 216, 170, 171, 89,
    49, 96, 246, 147, 133, 56, 211, 55, 169, 151, 127, 225, 176, 173, 149, 76, 241, 146, 162, 134, 75,
];

/// The levels of each channel in the cube of the 256-colour palette.
const LEVELS: [u8; 6] = [0, 95, 135, 175, 215, 255];

/// The number of colours in the colour cube.
const CUBE: u32 = 216;

/// The indices of the cube's first colour, black, and its last, white. Greys follow, from dark to light.
const BLACK: u8 = 16;
const WHITE: u8 = 231;
const FIRST_GREY: u8 = 232;

/// How far one level of red, of green and of blue moves a colour in the palette.
const LEVEL_STEPS: [u8; 3] = [36, 6, 1];

/// The greys for characters that are shades already, and for the empty cell.
const SHADES: [(&str, u8); 7] = [("█", 235), ("▓", 240), ("▒", 244), ("░", 251), ("⬛", 233), ("⬜", 255), ("", 254)];

/// The colours of CSS's basic keywords, and a few more.
const NAMES: [(&str, u32); 22] = [
    ("black", 0x000000),
    ("white", 0xffffff),
    ("gray", 0x808080),
    ("grey", 0x808080),
    ("silver", 0xc0c0c0),
    ("red", 0xff0000),
    ("maroon", 0x800000),
    ("orange", 0xffa500),
    ("brown", 0xa52a2a),
    ("yellow", 0xffff00),
    ("olive", 0x808000),
    ("lime", 0x00ff00),
    ("green", 0x008000),
    ("cyan", 0x00ffff),
    ("aqua", 0x00ffff),
    ("teal", 0x008080),
    ("blue", 0x0000ff),
    ("navy", 0x000080),
    ("magenta", 0xff00ff),
    ("fuchsia", 0xff00ff),
    ("purple", 0x800080),
    ("pink", 0xffc0cb),
];

/// A colour: red, green and blue.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Rgb(pub [u8; 3]);

impl Rgb {
    /// No symbol has this colour unless the user gives it.
    pub const HIGHLIGHT: Self = Self([255, 0, 255]);

    /// Parses a colour's name, `#rgb` or `#rrggbb`.
    pub fn parse(text: &str) -> Option<Self> {
        let hex = text.strip_prefix('#').filter(|hex| hex.bytes().all(|digit| digit.is_ascii_hexdigit()));
        let value = match hex.map(|hex| (hex.len(), u32::from_str_radix(hex, 16))) {
            Some((6, Ok(value))) => value,
            Some((3, Ok(value))) => ((value & 0xf00) << 8 | (value & 0xf0) << 4 | value & 0xf) * 0x11,
            _ => NAMES.iter().find(|(name, _)| name.eq_ignore_ascii_case(text))?.1,
        };
        Some(Self::of_value(value))
    }

    /// The colour whose red, green and blue are the three low bytes of a number.
    #[inline]
    pub(super) fn of_value(value: u32) -> Self {
        let [_, red, green, blue] = value.to_be_bytes();
        Self([red, green, blue])
    }

    fn of_index(index: u8) -> Self {
        match index {
            FIRST_GREY.. => Self([8 + 10 * (index - FIRST_GREY); 3]),
            _ => Self(LEVEL_STEPS.map(|step| LEVELS[usize::from(index.saturating_sub(BLACK) / step % 6)])),
        }
    }

    fn distance(self, other: Self) -> u32 {
        (0..3).map(|channel| u32::from(self.0[channel].abs_diff(other.0[channel])).pow(2) * [3, 4, 2][channel]).sum()
    }

    /// The nearest colour of the palette: a grey, or the one of the cube that is nearest in each channel.
    pub(super) fn for_terminal(self) -> anstyle::Color {
        let mut nearest = BLACK;
        for (channel, step) in self.0.into_iter().zip(LEVEL_STEPS) {
            let passed = LEVELS.windows(2).filter(|pair| channel.abs_diff(pair[1]) < channel.abs_diff(pair[0]));
            nearest += step * passed.count() as u8;
        }
        let mut least = self.distance(Self::of_index(nearest));
        for grey in FIRST_GREY..=u8::MAX {
            let distance = self.distance(Self::of_index(grey));
            if distance < least {
                nearest = grey;
                least = distance;
            }
        }
        Ansi256Color(nearest).into()
    }

    /// Blends `share` of this colour with `1 - share` of `other`.
    pub(super) fn over(self, other: Self, share: f64) -> Self {
        Self(
            [0, 1, 2].map(|channel| {
                (f64::from(self.0[channel]) * share + f64::from(other.0[channel]) * (1.0 - share)) as u8
            }),
        )
    }

    /// A style with this colour as background, and black or white text, whichever is easier to read on it.
    pub(super) fn as_background(self) -> Style {
        let [red, green, blue] = self.0.map(|channel| (f64::from(channel) / 255.0).powf(2.2));
        let luminance = 0.2126 * red + 0.7152 * green + 0.0722 * blue;
        let ink = if luminance > 0.18 { BLACK } else { WHITE };
        Style::new().bg_color(Some(self.for_terminal())).fg_color(Some(Ansi256Color(ink).into()))
    }
}

/// The colours of one board's symbols, by code.
pub struct Colors(Vec<Rgb>);

impl Colors {
    /// `chosen` has the user's choices by cell; the last for a cell counts.
    pub fn new(symbols: &[Code], palette: &Palette, chosen: &[(Vec<u8>, Rgb)]) -> Self {
        let chosen: HashMap<_, _, foldhash::fast::RandomState> =
            chosen.iter().map(|(cell, color)| (Case::Exact.key(cell), *color)).collect();
        let mut colors = vec![Rgb::HIGHLIGHT; symbols.iter().map(|code| code.index() + 1).max().unwrap_or(0)];
        let (mut taken, mut others) = (vec![Rgb::HIGHLIGHT], Vec::new());
        for &code in symbols {
            let text = palette.text(code);
            let key = Case::Exact.key(&text);
            let own = match key[..] {
                [byte @ b' '..=b'~'] => Some(ASCII[usize::from(byte - b' ')]),
                _ => SHADES.iter().find(|(shade, _)| *shade.as_bytes() == *key).map(|&(_, index)| index),
            };
            match chosen.get(&key).copied().or(own.map(Rgb::of_index)) {
                Some(color) => {
                    colors[code.index()] = color;
                    taken.push(color);
                }
                None => others.push(code),
            }
        }
        // Symbols choose in the order of their bytes. Only the first `CUBE` need sorting: they use up the colours.
        let first = others.len().min(CUBE as usize);
        if first < others.len() {
            others.select_nth_unstable_by_key(first, |&code| palette.text(code));
        }
        others[..first].sort_unstable_by_key(|&code| palette.text(code));
        for code in others {
            let color = by_hash(&palette.text(code), &taken);
            if taken.len() < CUBE as usize {
                taken.push(color);
            }
            colors[code.index()] = color;
        }
        Self(colors)
    }

    /// The colour of one of the board's symbols.
    pub(super) fn get(&self, code: Code) -> Rgb {
        self.0.get(code.index()).copied().unwrap_or(Rgb::HIGHLIGHT)
    }
}

/// The colour that a symbol's bytes pick, unless that is too near one that the board already has.
fn by_hash(text: &[u8], taken: &[Rgb]) -> Rgb {
    /// The distance at which two colours are told apart at a glance.
    const CLEARLY_APART: u32 = 20_000;
    /// The least level of each channel in a pale colour.
    const PALE: u8 = 175;
    let hash = fnv1a(text) % CUBE;
    // The stride has no factor in common with the cube, so the attempts go through all of its colours.
    let candidate = |attempt: u32| Rgb::of_index(BLACK + ((hash + 47 * attempt) % CUBE) as u8);
    if taken.len() >= CUBE as usize {
        return candidate(0);
    }

    let apart = |least_distance: u32, least_level: u8| {
        let mut colors = (0..CUBE).map(candidate).filter(|color| color.0.iter().all(|&level| level >= least_level));
        colors.find(|color| taken.iter().all(|other| color.distance(*other) >= least_distance))
    };
    // Box drawing is read by its lines, which strong colours would drown.
    let is_line = matches!(bstr::decode_utf8(text).0, Some('─'..='╿'));
    let best = if is_line { apart(1, PALE) } else { apart(CLEARLY_APART, 0) };
    best.or_else(|| apart(1, 0)).unwrap_or(candidate(0))
}

/// A hash that is the same in every run and every release.
fn fnv1a(text: &[u8]) -> u32 {
    text.iter().fold(0x811c_9dc5, |hash, &byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::check_cases;

    /// Normal sight, then the full deficiencies in the model of Machado, Oliveira and Fernandes (2009).
    const SIGHTS: [[[f64; 3]; 3]; 4] = [
        [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]],
        [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
        [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
        [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
    ];

    fn lab(symbol: u8, sight: [[f64; 3]; 3]) -> [f64; 3] {
        const TO_XYZ: [[f64; 3]; 3] = [[0.434, 0.376, 0.190], [0.213, 0.715, 0.072], [0.018, 0.109, 0.873]];
        let apply = |matrix: [[f64; 3]; 3], v: [f64; 3]| {
            matrix.map(|m| (m[0] * v[0] + m[1] * v[1] + m[2] * v[2]).clamp(0.0, 1.0))
        };
        let linear = Rgb::of_index(ASCII[usize::from(symbol - b' ')])
            .0
            .map(|level| ((f64::from(level) / 255.0 + 0.055) / 1.055).powf(2.4));
        let [x, y, z] = apply(TO_XYZ, apply(sight, linear)).map(f64::cbrt);
        [116.0 * y, 500.0 * (x - y), 200.0 * (y - z)]
    }

    #[test]
    fn symbols_that_maps_use_together_stay_apart_for_every_sight() {
        for group in [
            "#.@$*+ ",
            ".@TOGSW",
            "XO.#",
            "#.FOE",
            "0123456789",
            "01PEC",
            ".ABCDEF#",
            "-XSQ?E<>[]oBbx",
            "<>^v.#",
            "ACGT-",
        ] {
            for (one, other) in group
                .bytes()
                .flat_map(|one| group.bytes().filter(move |&other| one < other).map(move |other| (one, other)))
            {
                for sight in SIGHTS {
                    let squares: f64 =
                        lab(one, sight).iter().zip(lab(other, sight)).map(|(a, b)| (a - b).powi(2)).sum();
                    assert!(squares.sqrt() > 10.0, "{} and {}: {}", char::from(one), char::from(other), squares.sqrt());
                }
            }
        }
    }

    #[test]
    fn a_terminal_gets_the_nearest_of_its_colours() {
        for number in (0..1u32 << 24).step_by(4099) {
            let color = Rgb([16, 8, 0].map(|shift| (number >> shift) as u8));
            let nearest = (16..=255).min_by_key(|&index| color.distance(Rgb::of_index(index))).unwrap();
            assert_eq!(color.for_terminal(), Ansi256Color(nearest).into());
        }
    }

    #[test]
    fn symbols_choose_their_colours_in_the_order_of_their_bytes() {
        let words = proptest::collection::hash_set("[a-z─│]{2,4}", 150..400);
        check_cases(6, 30, words, |words| {
            let mut palette = Palette::default();
            let mut codes = Vec::from_iter(words.iter().map(|word| palette.code(word.as_bytes())));
            let colors = Colors::new(&codes, &palette, &[]);
            codes.sort_by_key(|&code| palette.text(code));
            let mut taken = vec![Rgb::HIGHLIGHT];
            for &code in &codes {
                let color = by_hash(&palette.text(code), &taken);
                assert_eq!(colors.get(code), color);
                if !taken.contains(&color) {
                    taken.push(color);
                }
            }
            codes.len() > CUBE as usize
        });
    }

    #[test]
    fn no_two_fixed_colours_are_the_same() {
        let all: Vec<Rgb> = ASCII
            .into_iter()
            .chain(SHADES.map(|(_, index)| index))
            .map(Rgb::of_index)
            .chain([Rgb::HIGHLIGHT])
            .collect();
        assert!((0..all.len()).all(|index| !all[..index].contains(&all[index])));
    }
}
