//! Where an escape sequence ends, and what it means to us.
//!
//! `anstyle_parse::Parser` does not tell when a sequence is over, and it collects titles of any length. So the crate's
//! state table finds the end, and the parser is given only whole style codes.

use anstyle_parse::state::{Action, State, state_change};
use anstyle_parse::{Params, Parser, Perform};

use super::{Look, sgr};

pub const ESCAPE: u8 = 0x1b;

/// An escape sequence that has been read.
#[derive(Debug, PartialEq, Eq)]
pub struct Sequence {
    pub len: usize,
    pub meaning: Meaning,
}

/// What a sequence does.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Meaning {
    /// The sequence only sets the style.
    Style,
    /// The sequence is dropped, but would leave the text as it is, as a title or a link does.
    Quiet,
    /// Any other sequence, or an unfinished one.
    Foreign,
}

/// Reads sequences. It keeps nothing from one to the next.
#[derive(Debug, Clone, Default)]
pub struct SequenceReader {
    parser: Parser,
}

impl SequenceReader {
    /// Reads the sequence at the start of `text`, which is the rest of a line, and applies it to `look`.
    #[inline]
    pub fn read(&mut self, text: &[u8], look: &mut Look) -> Sequence {
        // Most sequences are one short style code, and the parser would take most of the time to read a capture.
        let (code, len) = match *text {
            [ESCAPE, b'[', ones @ b'0'..=b'9', b'm', ..] => (ones - b'0', 4),
            [ESCAPE, b'[', tens @ b'0'..=b'9', ones @ b'0'..=b'9', b'm', ..] => ((tens - b'0') * 10 + (ones - b'0'), 5),
            _ => return self.parse(text, look),
        };
        Sequence { len, meaning: restyle(std::iter::once(&[code.into()][..]), look) }
    }

    /// Reads and applies one sequence by the state table, without the fast path of [`Self::read`].
    pub fn parse(&mut self, text: &[u8], look: &mut Look) -> Sequence {
        let mut state = State::Escape;
        let mut has_control = false;
        for (index, &byte) in text.iter().enumerate().skip(1) {
            if byte == ESCAPE {
                // A title or a link ends at the ESC of `ESC\`. An ESC cuts any other sequence short.
                let meaning = if is_title_or_link(text) { Meaning::Quiet } else { Meaning::Foreign };
                return Sequence { len: index, meaning };
            }
            let (next, action) = state_change(state, byte);
            has_control |= action == Action::Execute;
            match next {
                State::Ground => {
                    let len = index + 1;
                    let meaning = if has_control { Meaning::Foreign } else { self.obey(&text[..len], look) };
                    return Sequence { len, meaning };
                }
                // The table's way to say that the state stays.
                State::Anywhere => {}
                _ => state = next,
            }
        }
        Sequence { len: text.len(), meaning: Meaning::Foreign }
    }

    #[inline]
    fn obey(&mut self, sequence: &[u8], look: &mut Look) -> Meaning {
        match sequence {
            [ESCAPE, b'[', .., b'm'] if sequence.is_ascii() => {
                let mut styler = Styler { look, meaning: Meaning::Foreign };
                for &byte in sequence {
                    self.parser.advance(&mut styler, byte);
                }
                styler.meaning
            }
            b"\x1b[K" | b"\x1b[0K" | b"\x1b(B" | b"\x1b\\" => Meaning::Quiet,
            _ if is_title_or_link(sequence) => Meaning::Quiet,
            _ => Meaning::Foreign,
        }
    }
}

#[inline]
fn restyle<'a>(params: impl Iterator<Item = &'a [u16]>, look: &mut Look) -> Meaning {
    let is_all_known = sgr::apply(params, look);
    if is_all_known { Meaning::Style } else { Meaning::Quiet }
}

fn is_title_or_link(sequence: &[u8]) -> bool {
    matches!(sequence, [ESCAPE, b']', b'0' | b'1' | b'2' | b'8', b';', ..])
}

/// Takes the numbers of a style code from the parser.
struct Styler<'a> {
    look: &'a mut Look,
    meaning: Meaning,
}

impl Perform for Styler<'_> {
    #[inline]
    fn csi_dispatch(&mut self, params: &Params, intermediates: &[u8], is_too_long: bool, _action: u8) {
        // With an intermediate, as in `ESC[>4;2m`, the sequence is about the keyboard.
        if intermediates.is_empty() && !is_too_long {
            self.meaning = restyle(params.iter(), self.look);
        }
    }
}
