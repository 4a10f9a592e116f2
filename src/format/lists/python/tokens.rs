//! Splits Python's lists into brackets, strings and words.

use crate::board::limits;
use crate::error::{Error, Result};
use crate::format::lists::values::{excerpt, is_in_word};
use crate::text::Lines;

/// What it takes to end a list.
#[derive(Clone, Copy)]
pub struct OpenList {
    bracket: u8,
    is_in_call: bool,
}

/// What comes next. A length says how many bytes to take.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Token {
    /// A bracket, after `call` bytes such as `array(`.
    List {
        call: usize,
    },
    /// A quote, after a prefix such as `b`.
    String {
        prefix: usize,
    },
    /// A number or a constant, or junk.
    Word {
        len: usize,
    },
    /// A name and its parenthesis, as in `np.int64(7)`.
    Scalar {
        len: usize,
    },
    Mark(u8),
    End,
}

impl Token {
    /// Whether a cell can start with this token.
    pub fn is_cell(self) -> bool {
        match self {
            Self::Word { .. } | Self::Scalar { .. } | Self::String { .. } => true,
            Self::Mark(mark) => !ends_word(mark),
            Self::List { .. } | Self::End => false,
        }
    }
}

/// Whether a byte cannot be part of a word that has no quotes.
fn ends_word(byte: u8) -> bool {
    b",;[](){}\"\r\n\0".contains(&byte)
}

/// The length of the word with no quotes that comes next. Between commas it may have spaces.
pub fn bare_word_len(lines: &mut Lines, has_commas: bool) -> Result<usize> {
    const LONGEST: usize = 4096;
    let end = |text: &[u8]| text.iter().take(LONGEST).position(|&byte| ends_word(byte));
    while end(lines.ready()).is_none() && lines.ready().len() < LONGEST && lines.extend()? {}
    let (text, len) = (lines.ready(), end(lines.ready()).unwrap_or(lines.ready().len().min(LONGEST)));
    let word = if has_commas || text.get(len) == Some(&b',') {
        text[..len].trim_ascii_end()
    } else {
        text[..len].split(u8::is_ascii_whitespace).next().unwrap_or_default()
    };
    if word.is_empty() { Err(unexpected(lines, "a cell")) } else { Ok(word.len()) }
}

/// The length of an assignment's left side, such as `grid =` or `int grid[2][2] =`, if a text starts so.
pub fn name_len(text: &[u8]) -> usize {
    let is_in_name = |byte: &&u8| byte.is_ascii_alphanumeric() || b" \t_.:*<>[]".contains(byte);
    let len = text.iter().take(200).take_while(is_in_name).count();
    let is_name = text.first().is_some_and(u8::is_ascii_alphabetic) && text.get(len) == Some(&b'=');
    if is_name { len + 1 } else { 0 }
}

/// Skips white space, and looks at what follows.
pub fn next_token(lines: &mut Lines) -> Result<Token> {
    if lines.skip_white_space()?.is_none() {
        return Ok(Token::End);
    }
    let mut len = 0;
    loop {
        len += lines.ready()[len..].iter().take_while(|byte| is_in_word(byte)).count();
        if len > limits::LINE_BYTES {
            return Err(limits::line_too_long());
        }
        // What follows a parenthesis tells a call around a list from one around a cell.
        let needed = len + 1 + usize::from(len > 0 && lines.ready().get(len) == Some(&b'('));
        if needed <= lines.ready().len() || !lines.extend()? {
            break;
        }
    }
    let (word, after) = lines.ready().split_at(len);
    let is_container = || {
        after.starts_with(b"([") && word[0].is_ascii_alphabetic()
            || ["array", "matrix", "tensor", "list"].iter().any(|name| word.ends_with(name.as_bytes()))
    };
    Ok(match (word, after.first()) {
        (b"" | b"b" | b"u", Some(b'"' | b'\'')) => Token::String { prefix: len },
        (b"", Some(b'[' | b'(' | b'{')) => Token::List { call: 0 },
        (b"", mark) => mark.map_or(Token::End, |&mark| Token::Mark(mark)),
        (b"...", _) => {
            let remedy = "print it whole with print(array.tolist()), or numpy.set_printoptions(threshold=sys.maxsize)";
            return Err(Error::new("the array was cut short when it was printed", remedy));
        }
        (_, Some(b'(')) if is_container() => Token::List { call: len + 1 },
        (_, Some(b'(')) if word.starts_with(b"np.") => Token::Scalar { len: len + 1 },
        _ => Token::Word { len },
    })
}

/// Takes this mark, if it comes next.
pub fn take_mark(lines: &mut Lines, mark: u8) -> Result<bool> {
    let is_there = lines.skip_white_space()? == Some(mark);
    lines.take(usize::from(is_there), 0);
    Ok(is_there)
}

/// Takes the start of a list, after `call` bytes such as `array(`.
pub fn open_list(lines: &mut Lines, call: usize) -> Result<OpenList> {
    lines.take(call, 0);
    for (open, bracket) in [(b'[', b']'), (b'(', b')'), (b'{', b'}')] {
        if take_mark(lines, open)? {
            return Ok(OpenList { bracket, is_in_call: call > 0 });
        }
    }
    Err(unexpected(lines, "a list"))
}

/// Takes the end of a list, if that comes next, with the further arguments of its call.
pub fn close_list(lines: &mut Lines, list: OpenList) -> Result<bool> {
    if !take_mark(lines, list.bracket)? {
        return Ok(false);
    }
    let mut depth = usize::from(list.is_in_call);
    while depth > 0 {
        match lines.skip_white_space()? {
            Some(b'(') => depth += 1,
            Some(b')') => depth -= 1,
            None | Some(b'[' | 0) => return Err(unexpected(lines, "')'")),
            Some(_) => {}
        }
        lines.take(1, 0);
    }
    Ok(true)
}

/// The error for what comes next, where `wanted` should.
pub fn unexpected(lines: &Lines, wanted: &str) -> Error {
    let remedy = match lines.ready() {
        [] => {
            let cause = format!("the input ends where {wanted} should follow");
            let remedy = "check that it is whole";
            return Error::new(cause, remedy).at_line(lines.number() - 1);
        }
        [b'[' | b'(' | b'{', ..] => {
            "nesting is limited to rows in a list, so print one board at a time, and use --split"
        }
        _ => "give only the value, such as [[1, 2], [3, 4]] or ['ab', 'cd'], with no comment, or use --from text",
    };
    Error::new(format!("the input has {} where {wanted} should be", excerpt(lines.ready())), remedy)
}
