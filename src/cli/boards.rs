//! The arguments that choose among the boards of a collection.

use bstr::ByteSlice;

use super::{Argument, List, SetArgument, invalid};
use crate::board::Span;
use crate::error::{Error, Result};
use crate::stream::BoardChoice;

/// The value of `--board`.
#[derive(Clone)]
pub struct BoardNumbers(pub Vec<Span>);

impl BoardNumbers {
    /// The choice of a tool that works on the boards of `--board`, if that is given, and drops the others.
    pub fn keeping(option: Option<&Self>) -> BoardChoice {
        option.map_or(BoardChoice::All, |Self(numbers)| BoardChoice::Only(numbers.clone()))
    }

    /// The choice of a tool that changes the boards of `--board`, if that is given, and copies the others.
    pub fn changing(option: Option<&Self>) -> BoardChoice {
        option.map_or(BoardChoice::All, |Self(numbers)| BoardChoice::ChangeOnly(numbers.clone()))
    }
}

impl Argument for BoardNumbers {
    fn parse(text: &[u8]) -> Result<Self> {
        let List(spans) = List::<Span>::parse(text)?;
        if spans.iter().flat_map(|span| span.ends()).any(|end| end < 1) {
            return Err(Error::new("boards count from 1, and not from the end", "give numbers from 1"));
        }
        Ok(Self(spans))
    }
}

/// The value of `--expect`: how many cells of a set a board is to have.
pub struct Expect {
    pub set: SetArgument,
    pub count: Span,
}

impl Argument for Expect {
    fn parse(text: &[u8]) -> Result<Self> {
        let malformed = || invalid(text, "SET=RANGE", "write it like P=1 or C=1..");
        let (set, range) =
            text.rsplit_once_str("=").filter(|(_, range)| !range.contains(&b'-')).ok_or_else(malformed)?;
        Ok(Self { set: SetArgument::of(set), count: Span::parse(range)? })
    }
}
