//! Which separator a row of CSV shows. The printer asks too, to know how its first row will read back.

/// Looks for a separator outside quotes, over the lines of one row.
#[derive(Default)]
pub struct Sniffer {
    found: [bool; 3],
    state: FieldState,
}

#[derive(Default, Clone, Copy, PartialEq, Eq)]
enum FieldState {
    #[default]
    Start,
    Bare,
    Quoted,
}

impl Sniffer {
    /// By rank.
    const SEPARATORS: [u8; 3] = *b"\t;,";

    /// The separator of a row that is one line.
    pub fn of_line(line: &[u8]) -> Option<u8> {
        let mut sniffer = Self::default();
        sniffer.feed(line);
        sniffer.separator()
    }

    /// Takes the next line of the row.
    pub fn feed(&mut self, line: &[u8]) {
        for (at, &byte) in line.iter().enumerate() {
            let rank = Self::SEPARATORS.iter().position(|&separator| separator == byte);
            self.state = match (self.state, byte, rank) {
                // After a closing quote, another opens again: that reads a doubled quote rightly.
                (FieldState::Quoted, b'"', _) | (FieldState::Start, b' ', _) => FieldState::Start,
                (FieldState::Quoted, ..) | (FieldState::Start, b'"', _) => FieldState::Quoted,
                (_, b';', _) if is_field_among_commas(line, at) => FieldState::Bare,
                (_, _, Some(rank)) => {
                    self.found[rank] = true;
                    FieldState::Start
                }
                _ => FieldState::Bare,
            };
        }
    }

    /// Whether the row goes on in the next line.
    pub fn is_in_quotes(&self) -> bool {
        self.state == FieldState::Quoted
    }

    /// Of those that it has met, the first in rank.
    pub fn separator(&self) -> Option<u8> {
        self.found.iter().position(|&found| found).map(|rank| Self::SEPARATORS[rank])
    }
}

fn is_field_among_commas(line: &[u8], at: usize) -> bool {
    let before = line[..at].iter().rfind(|&&byte| byte != b' ');
    let after = line[at + 1..].iter().find(|&&byte| byte != b' ');
    matches!((before, after), (Some(b','), Some(b',') | None) | (None, Some(b',')))
}
