//! How a board is written down: what the reader learns, and the writer repeats.

use super::CellKind;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Format {
    #[default]
    Text,
    Csv,
    Tsv,
    Json,
    Python,
    Sokoban,
    Life,
    MovingAi,
}

impl Format {
    pub const NAMES: [(&'static str, Self); 8] = [
        ("text", Self::Text),
        ("csv", Self::Csv),
        ("tsv", Self::Tsv),
        ("json", Self::Json),
        ("python", Self::Python),
        ("sokoban", Self::Sokoban),
        ("life", Self::Life),
        ("movingai", Self::MovingAi),
    ];

    pub fn of_extension(extension: &[u8]) -> Option<Self> {
        match &extension.to_ascii_lowercase()[..] {
            b"csv" => Some(Self::Csv),
            b"tsv" => Some(Self::Tsv),
            b"json" => Some(Self::Json),
            b"xsb" | b"sok" => Some(Self::Sokoban),
            b"cells" => Some(Self::Life),
            _ => None,
        }
    }

    pub fn has_words(self) -> bool {
        matches!(self, Self::Csv | Self::Tsv | Self::Json | Self::Python)
    }

    /// Whether fields may stand in RFC 4180 quotes.
    pub fn has_quotes(self) -> bool {
        matches!(self, Self::Csv | Self::Tsv)
    }

    /// The characters that are empty unless the user says otherwise.
    pub fn empty_characters(self) -> &'static [u8] {
        if self == Self::Sokoban { b" -_" } else { b"." }
    }
}

/// What stands between two words.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Delimiter {
    /// Any run of spaces and tabs; written as one space.
    Blanks,
    /// Never empty.
    Text(Vec<u8>),
}

impl Delimiter {
    pub fn byte(byte: u8) -> Self {
        Self::Text(vec![byte])
    }

    pub fn as_bytes(&self) -> &[u8] {
        match self {
            Self::Blanks => b" ",
            Self::Text(text) => text,
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Layout {
    pub format: Format,
    /// [`CellKind::Words`] exactly when there is a delimiter, or JSON rows are lists.
    pub kind: CellKind,
    pub delimiter: Option<Delimiter>,
}

impl Layout {
    /// A format as `--to` names it. Where it has no words, its cells are `characters`.
    pub fn of_format(format: Format, characters: CellKind) -> Self {
        let delimiter = match format {
            Format::Csv => Some(Delimiter::byte(b',')),
            Format::Tsv => Some(Delimiter::byte(b'\t')),
            _ => None,
        };
        let kind = match characters {
            _ if format.has_words() => CellKind::Words,
            CellKind::Words => CellKind::Characters,
            kind => kind,
        };
        Self { format, kind, delimiter }
    }

    /// What `--to` and `-d` choose where no board is read, so that `-d` can only be about the output.
    pub fn for_new_board(to: Option<Format>, delimiter: Option<&Delimiter>, characters: CellKind) -> Self {
        Self::of_format(to.unwrap_or_default(), characters)
            .delimited_by(delimiter.filter(|_| to.is_none_or(|to| to == Format::Csv)))
    }

    /// Applies `-d` to the formats that have a delimiter to choose.
    pub fn delimited_by(self, delimiter: Option<&Delimiter>) -> Self {
        match delimiter {
            Some(delimiter) if self.format == Format::Text || self.format.has_quotes() => {
                Self { kind: CellKind::Words, delimiter: Some(delimiter.clone()), ..self }
            }
            _ => self,
        }
    }
}

/// A line that is not a row.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Note {
    pub kind: NoteKind,
    pub text: Vec<u8>,
    pub line: usize,
    /// The index of the row below it, if it stands between two rows of a board.
    pub above_row: Option<usize>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum NoteKind {
    /// A blank line or a comment, which under `--split` ends a board.
    Separator,
    /// A line that `--skip` takes, or CSV's `sep=` line.
    Title,
}
