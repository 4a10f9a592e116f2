//! What stands between two words.

/// The separator of a board of words.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Delimiter {
    /// Any run of spaces and tabs; written as one space.
    Blanks,
    /// A literal separator, which is never empty.
    Text(Vec<u8>),
}

impl Delimiter {
    /// A separator of one byte.
    pub fn byte(byte: u8) -> Self {
        Self::Text(vec![byte])
    }

    /// The bytes that are written between two words.
    pub fn as_bytes(&self) -> &[u8] {
        match self {
            Self::Blanks => b" ",
            Self::Text(text) => text,
        }
    }
}
