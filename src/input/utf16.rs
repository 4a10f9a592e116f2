//! UTF-16 to UTF-8, a piece at a time. A broken surrogate is an error, where common decoders put U+FFFD.

use crate::error::{Error, Result};

pub struct Utf16 {
    unit_of: fn([u8; 2]) -> u16,
    undecoded: Vec<u8>,
}

impl Utf16 {
    /// A decoder for the rest of `start`, if that begins with a byte order mark.
    pub fn after_mark(start: &[u8]) -> Option<Self> {
        let (unit_of, rest): (fn([u8; 2]) -> u16, _) = match start {
            [0xff, 0xfe, rest @ ..] => (u16::from_le_bytes, rest),
            [0xfe, 0xff, rest @ ..] => (u16::from_be_bytes, rest),
            _ => return None,
        };
        Some(Self { unit_of, undecoded: rest.to_vec() })
    }

    pub fn feed(&mut self, bytes: &[u8]) {
        self.undecoded.extend_from_slice(bytes);
    }

    /// The units so far, without a last one that waits for its other half.
    fn whole_units(&self) -> &[[u8; 2]] {
        match self.undecoded.as_chunks().0 {
            [rest @ .., last] if (0xd800..0xdc00).contains(&(self.unit_of)(*last)) => rest,
            units => units,
        }
    }

    pub fn is_hungry(&self) -> bool {
        self.whole_units().is_empty()
    }

    /// Writes as many whole characters as it has, and as fit. What precedes a fault is delivered before it.
    pub fn decode(&mut self, buffer: &mut [u8]) -> Result<usize> {
        let (mut used, mut len) = (0, 0);
        for decoded in char::decode_utf16(self.whole_units().iter().map(|&pair| (self.unit_of)(pair))) {
            match decoded {
                Ok(character) if len + character.len_utf8() <= buffer.len() => {
                    len += character.encode_utf8(&mut buffer[len..]).len();
                    used += 2 * character.len_utf16();
                }
                Err(_) if len == 0 => return Err(broken()),
                _ => break,
            }
        }
        self.undecoded.drain(..used);
        Ok(len)
    }

    pub fn finish(&self) -> Result<()> {
        if self.undecoded.is_empty() { Ok(()) } else { Err(broken()) }
    }
}

fn broken() -> Error {
    Error::new("the UTF-16 text has half a character; save the file again, as UTF-8")
}
