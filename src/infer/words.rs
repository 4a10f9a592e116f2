//! How a line is split into words under one candidate separator, and what a word or a line looks like.

use bstr::ByteSlice;

use crate::board::{CellKind, Delimiter, Numeral, with_decimal_point};
use crate::format::split::fields::field_spans;
use crate::format::split::quoted_word_spans;
use crate::text::{is_blank, split_outside_quotes, trim_spaces};

/// One way to split lines into cells.
#[derive(Clone)]
pub struct Splitting {
    /// `None` for characters.
    pub delimiter: Option<Delimiter>,
    /// Whether words may have quotes and padding.
    pub has_quotes: bool,
    pub characters: CellKind,
}

impl Splitting {
    /// Whether cells are words between blanks.
    pub fn is_blanks(&self) -> bool {
        self.delimiter == Some(Delimiter::Blanks)
    }

    /// Whether cells are words between bars.
    pub fn has_bars(&self) -> bool {
        self.separator().is_some_and(|separator| separator.starts_with(b"|"))
    }

    /// The separator, unless it is blanks or there is none.
    pub fn separator(&self) -> Option<&[u8]> {
        if let Some(Delimiter::Text(separator)) = &self.delimiter { Some(separator) } else { None }
    }

    /// Fills `words` with the words of a line, which keep their quotes. There must be a delimiter.
    pub fn split<'a>(&self, line: &'a [u8], words: &mut Vec<&'a [u8]>) {
        words.clear();
        let has_quotes = self.has_quotes && line.contains(&b'"');
        match (&self.delimiter, self.separator()) {
            (_, None) if has_quotes => words.extend(quoted_word_spans(line).into_iter().map(|span| &line[span])),
            (_, None) => words.extend(line.split(|&byte| is_blank(byte)).filter(|word| !word.is_empty())),
            (Some(delimiter), _) if has_quotes && let Some(spans) = field_spans(line, delimiter) => {
                words.extend(spans.into_iter().map(|span| &line[span]));
            }
            (_, Some(&[separator])) if has_quotes => words.extend(split_outside_quotes(line, separator)),
            (_, Some(&[separator])) => words.extend(line.split(|&byte| byte == separator)),
            (_, Some(separator)) => words.extend(line.split_str(separator)),
        }
        if self.has_quotes && self.separator().is_some() && line.contains(&b' ') {
            // A field of only spaces is a cell, as a floor is, unless its row is padded.
            let is_padded = words.iter().any(|word| (1..word.len()).contains(&trim_spaces(word).len()));
            for word in words.iter_mut().filter(|word| is_padded || !trim_spaces(word).is_empty()) {
                *word = trim_spaces(word);
            }
        }
    }

    /// The words of a line.
    pub fn words<'a>(&self, line: &'a [u8]) -> Vec<&'a [u8]> {
        let mut words = Vec::new();
        self.split(line, &mut words);
        words
    }

    /// The number of characters in a text.
    pub fn length(&self, text: &[u8]) -> usize {
        if text.is_ascii() { text.len() } else { self.characters.characters(text).count() }
    }

    /// The number of cells in a line.
    pub fn width(&self, line: &[u8]) -> usize {
        if self.delimiter.is_some() { self.words(line).len() } else { self.length(line) }
    }
}

/// How many of the first filled words of some rows are of each kind.
#[derive(Default, Clone, Copy)]
pub struct WordCounts {
    pub all: usize,
    pub numbers: usize,
    pub characters: usize,
    pub wordy: usize,
    /// The words that are several marks, like the pieces of a drawing.
    pub drawn: usize,
}

impl WordCounts {
    /// So many words are counted. More would tell nothing new.
    pub const ENOUGH: usize = 1000;

    /// Counts the words of a row.
    pub fn add(&mut self, words: &[&[u8]]) {
        for word in words.iter().filter(|word| !word.is_empty()).take(Self::ENOUGH) {
            let (is_number, is_character) = (is_number(word), CellKind::Characters.is_character(word));
            let is_wordy = is_number || is_wordy(word) || is_enclosed(word);
            self.all += 1;
            self.numbers += usize::from(is_number);
            self.characters += usize::from(is_character);
            self.wordy += usize::from(is_wordy);
            self.drawn += usize::from(!is_wordy && !is_character);
        }
    }

    /// Whether over half of the words are numbers.
    pub fn are_mostly_numbers(&self) -> bool {
        2 * self.numbers > self.all
    }

    /// Whether over half of the words are text or numbers, as opposed to marks.
    pub fn are_mostly_wordy(&self) -> bool {
        2 * self.wordy > self.all
    }

    /// Whether nearly all words are numbers.
    pub fn are_numbers(&self) -> bool {
        self.all > 0 && 10 * self.numbers >= 9 * self.all
    }

    /// Whether each word is a single character.
    pub fn are_characters(&self) -> bool {
        self.all > 0 && self.characters == self.all
    }

    /// Whether the words are so alike that a line of other words stands out.
    pub fn are_of_one_kind(&self) -> bool {
        self.are_numbers() || self.are_characters()
    }
}

/// Whether a word stands in quotes, or is a letter or a digit in brackets, as `(0,1)` is.
fn is_enclosed(word: &[u8]) -> bool {
    let has_brackets =
        matches!(word, [b'(', .., b')'] | [b'[', .., b']']) && word.iter().any(u8::is_ascii_alphanumeric);
    has_brackets || matches!(word, [b'"', .., b'"'])
}

/// Whether a line has two different characters. A run of one is a wall, even if that is a letter.
pub fn is_varied(line: &[u8]) -> bool {
    ink(line).zip(ink(line).skip(1)).any(|(one, next)| one != next)
}

/// Whether a word is a number, perhaps with a decimal comma.
pub fn is_number(word: &[u8]) -> bool {
    Numeral::parse(&with_decimal_point(word)).is_some()
}

/// The characters of a text other than white space.
pub fn ink(text: &[u8]) -> impl Iterator<Item = char> + Clone {
    text.chars().filter(|mark| !mark.is_whitespace())
}

/// Whether a text has two spaces in a row.
pub fn has_two_spaces(text: &[u8]) -> bool {
    text.windows(2).any(|two| two == b"  ")
}

/// Whether letters and digits are at least half of a text.
pub fn is_wordy(text: &[u8]) -> bool {
    let (all, letters) =
        ink(text).fold((0, 0), |(all, letters), mark| (all + 1, letters + usize::from(mark.is_alphanumeric())));
    letters > 0 && 2 * letters >= all
}

/// Whether a text has a word as people write one: two different letters in a row, of which the second is small.
pub fn has_word(text: &[u8]) -> bool {
    if text.is_ascii() {
        return text
            .windows(2)
            .any(|two| two[1].is_ascii_lowercase() && two[0].is_ascii_alphabetic() && two[0] != two[1]);
    }
    text.chars().zip(text.chars().skip(1)).any(|(one, next)| one != next && one.is_alphabetic() && next.is_lowercase())
}

/// Whether a line is several words, and no row of letters.
pub fn is_prose(line: &[u8]) -> bool {
    line.trim_ascii().contains(&b' ') && has_word(line) && is_wordy(line)
}

/// Whether a line starts and ends with an upright line, as those of a box do.
pub fn is_between_bars(line: &[u8]) -> bool {
    let is_bar = |mark: Option<char>| mark.is_some_and(|mark| "|│┃║".contains(mark));
    is_bar(ink(line).next()) && is_bar(line.trim_ascii_end().chars().next_back())
}

/// Whether a line is prose that starts or ends as a title does. A row of chessmen and spaces is none.
pub fn is_heading(line: &[u8]) -> bool {
    let starts_so = line.chars().next().is_some_and(char::is_uppercase) || is_comment(line);
    let ends_so = matches!(line, [first, .., b'0'..=b'9' | b':'] if !b" |".contains(first));
    is_prose(line) && !has_two_spaces(line.trim_ascii()) && (starts_so || ends_so)
}

/// Whether a line is single letters with room between them, as the things on an open floor are.
pub fn is_scattered(line: &[u8]) -> bool {
    let has_only_figures = ink(line).all(|mark| mark.is_ascii_digit());
    has_two_spaces(line.trim_ascii_end()) && !has_only_figures && line.fields().all(|word| word.chars().count() == 1)
}

/// Whether a line has a word before a colon, as a program prints above its result.
pub fn is_prompt(line: &[u8]) -> bool {
    let is_name = |word: &[u8]| word.ends_with(b":") && has_word(word);
    line.contains(&b':') && (line.fields().any(is_name) || line.trim_ascii_end().ends_with(b":") && has_word(line))
}

/// Whether a line starts as `N = 4` or `# x y` does. Only among numbers does that show it to be no row.
pub fn is_remark(line: &[u8]) -> bool {
    if !line.starts_with(b"#") && !line.contains(&b'=') {
        return false;
    }
    let mut words = line.fields();
    let is_name = |word: &[u8]| word[0].is_ascii_alphabetic();
    match (words.next(), words.next()) {
        (Some(b"#"), Some(name)) | (Some(name), Some(b"=")) => is_name(name),
        _ => false,
    }
}

/// Whether a line starts as a comment does in many languages, and goes on with a word.
pub fn is_comment(line: &[u8]) -> bool {
    let is_colour = line.get(1..7).is_some_and(|digits| digits.iter().all(u8::is_ascii_hexdigit));
    let rest = match line {
        [b'#', ..] if !is_colour => line.trim_start_with(|mark| mark == '#'),
        [b'/', b'/', rest @ ..] | [b'%' | b';', b' ', rest @ ..] => rest,
        _ => return false,
    };
    rest.trim_ascii_start().chars().take(2).filter(|mark| mark.is_alphabetic()).count() == 2
}

/// Whether a line opens or closes a block of code in Markdown.
pub fn is_fence(line: &[u8]) -> bool {
    let language = line.trim_ascii().strip_prefix(b"```");
    language.is_some_and(|language| {
        language.len() <= 12 && language.iter().all(|byte| byte.is_ascii_alphanumeric() || b"+-".contains(byte))
    })
}

/// Whether a word is three or more of one character.
pub fn is_run(word: &[u8]) -> bool {
    word.len() > 2 && word.iter().all(|&byte| byte == word[0])
}

/// The character of a line that is only a rule, such as `-----`.
pub fn rule_mark(line: &[u8]) -> Option<char> {
    let line = line.trim_ascii();
    let is_rule = matches!(line, [b'-' | b'=', ..]) && is_run(line);
    is_rule.then(|| line[0].into())
}

/// The number of whole numbers in a line that has up to four, and nothing else.
pub fn few_integers(line: &[u8]) -> Option<usize> {
    const MOST: usize = 4;
    let (mut count, mut crosses, mut is_in_number) = (0, 0, false);
    for byte in line {
        match byte {
            b'0'..=b'9' => count += usize::from(!is_in_number),
            b'x' => crosses += 1,
            b' ' | b'\t' | b',' | b';' => {}
            _ => return None,
        }
        is_in_number = byte.is_ascii_digit();
        if count > MOST {
            return None;
        }
    }
    let is_wall = line.len() > 3 && is_run(line);
    (crosses < count && line.len() <= 40 && !is_wall).then_some(count)
}

/// Whether a line is a word with a capital and then a number, such as `Level 1` or `Case #2:`.
pub fn is_numbered_title(line: &[u8]) -> bool {
    let Some((name, number)) = line.split_once_str(" ") else { return false };
    let number = number.trim_with(|mark| "#:".contains(mark));
    matches!(name, [b'A'..=b'Z', rest @ ..] if rest.len() > 1 && rest.iter().all(u8::is_ascii_lowercase))
        && !number.is_empty()
        && number.iter().all(u8::is_ascii_digit)
}
