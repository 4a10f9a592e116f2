//! What the numbers in `ESC[…m`, "select graphic rendition", do to a style.

use anstyle::{Ansi256Color, AnsiColor, Color, Effects, RgbColor, Style};

use super::Look;

/// Applies each parameter in turn, and returns whether all were known.
#[inline]
pub fn apply<'a>(mut params: impl Iterator<Item = &'a [u16]>, look: &mut Look) -> bool {
    let mut is_all_known = true;
    while let Some(param) = params.next() {
        match param {
            [0, ..] => *look = Look::default(),
            // tmux puts a colon into every code of two digits, as it must for `4:3`.
            [53] | [5, 3] => look.is_overlined = true,
            [55] => look.is_overlined = false,
            _ => match changed(look.style, param, &mut params) {
                Some(new) => look.style = new,
                None => is_all_known = false,
            },
        }
    }
    is_all_known
}

/// The style after one parameter, which is a code and the numbers that colons join to it.
#[inline]
fn changed<'a>(style: Style, param: &[u16], later: &mut impl Iterator<Item = &'a [u16]>) -> Option<Style> {
    let (&code, joined) = param.split_first()?;
    let without = |effects| style.effects(style.get_effects() - effects);
    Some(match code {
        1 => style.bold(),
        2 => style.dimmed(),
        3 => style.italic(),
        4 => underlined(style, joined.first().copied().unwrap_or(1))?,
        5 | 6 => style.blink(),
        7 => style.invert(),
        8 => style.hidden(),
        9 => style.strikethrough(),
        21 => underlined(style, 2)?,
        22 => without(Effects::BOLD | Effects::DIMMED),
        23 => without(Effects::ITALIC),
        24 => underlined(style, 0)?,
        25 => without(Effects::BLINK),
        27 => without(Effects::INVERT),
        28 => without(Effects::HIDDEN),
        29 => without(Effects::STRIKETHROUGH),
        30..=37 => style.fg_color(Some(named_colour(code - 30)?.into())),
        38 => style.fg_color(Some(extended_colour(joined, later)?)),
        39 => style.fg_color(None),
        40..=47 => style.bg_color(Some(named_colour(code - 40)?.into())),
        48 => style.bg_color(Some(extended_colour(joined, later)?)),
        49 => style.bg_color(None),
        58 => style.underline_color(Some(extended_colour(joined, later)?)),
        59 => style.underline_color(None),
        90..=97 => style.fg_color(Some(named_colour(code - 90)?.bright(true).into())),
        100..=107 => style.bg_color(Some(named_colour(code - 100)?.bright(true).into())),
        _ => return None,
    })
}

/// The style with the underline of `4:kind` in place of any other.
fn underlined(style: Style, kind: u16) -> Option<Style> {
    const KINDS: [Effects; 6] = [
        Effects::new(),
        Effects::UNDERLINE,
        Effects::DOUBLE_UNDERLINE,
        Effects::CURLY_UNDERLINE,
        Effects::DOTTED_UNDERLINE,
        Effects::DASHED_UNDERLINE,
    ];
    let others = KINDS.into_iter().fold(style.get_effects(), Effects::remove);
    Some(style.effects(others | *KINDS.get(usize::from(kind))?))
}

#[inline]
fn named_colour(index: u16) -> Option<AnsiColor> {
    Ansi256Color(index.try_into().ok()?).into_ansi()
}

/// The colour after 38, 48 or 58. Its numbers are joined to the code by colons, or else are the next parameters.
fn extended_colour<'a>(joined: &[u16], later: &mut impl Iterator<Item = &'a [u16]>) -> Option<Color> {
    let mut next = || later.next()?.first().copied();
    match *joined {
        [] => match next()? {
            5 => indexed_colour(next()?),
            2 => rgb_colour(next()?, next()?, next()?),
            _ => None,
        },
        [5, index] => indexed_colour(index),
        // The standard has a colour space before the red, which many programs leave out.
        [2, red, green, blue] | [2, _, red, green, blue, ..] => rgb_colour(red, green, blue),
        _ => None,
    }
}

fn indexed_colour(index: u16) -> Option<Color> {
    Some(Ansi256Color(index.try_into().ok()?).into())
}

fn rgb_colour(red: u16, green: u16, blue: u16) -> Option<Color> {
    Some(RgbColor(red.try_into().ok()?, green.try_into().ok()?, blue.try_into().ok()?).into())
}
