//! Parses the text of a PATTERN or a REPLACEMENT.

use crate::board::{Case, CellKind, Size, limits};
use crate::error::{Error, Result, counted, quote};
use crate::ops::pattern::{Class, Grid, Item};

/// Which characters are special.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Syntax {
    Pattern,
    /// The syntax of a pattern, but with no classes.
    Replacement,
    /// Only `\n`, `\\` and the commas of words are special.
    Fixed,
}

#[derive(Clone, Copy)]
struct PatternToken<'a> {
    text: &'a [u8],
    /// Whether the token is literal, by an escape or by `-F`.
    is_quoted: bool,
    /// Where the token starts, in characters from 1.
    place: usize,
}

impl PatternToken<'_> {
    fn is(&self, special: u8) -> bool {
        !self.is_quoted && self.text == [special]
    }
}

struct PatternParser<'a> {
    text: &'a [u8],
    syntax: Syntax,
    kind: CellKind,
    tokens: Tokens<'a>,
}

/// The tokens that have not been taken.
#[derive(Default)]
struct Tokens<'a>(std::vec::IntoIter<PatternToken<'a>>);

impl<'a> Tokens<'a> {
    fn as_slice(&self) -> &[PatternToken<'a>] {
        self.0.as_slice()
    }

    fn peek(&self) -> Option<&PatternToken<'a>> {
        self.as_slice().first()
    }

    fn next(&mut self) -> Option<PatternToken<'a>> {
        self.0.next()
    }

    fn next_if(&mut self, is_wanted: impl FnOnce(&PatternToken<'a>) -> bool) -> Option<PatternToken<'a>> {
        if is_wanted(self.peek()?) { self.next() } else { None }
    }

    fn skip_over(&mut self, count: usize) {
        self.0.nth(count - 1);
    }
}

/// Reads a pattern for a board with this kind of cell.
pub fn parse(text: &[u8], syntax: Syntax, kind: CellKind) -> Result<Grid<Item>> {
    let mut parser = PatternParser { text, syntax, kind, tokens: Tokens::default() };
    parser.tokens = Tokens(parser.tokenize()?.into_iter());
    let mut grid = Grid { size: Size::default(), items: Vec::new() };
    let mut place = 1;
    loop {
        let row = parser.row()?;
        if row.is_empty() {
            return Err(parser.error(place, "this row is empty", "give it cells, or write a slash as \\/"));
        }
        if grid.size.rows > 0 && row.len() != grid.size.cols {
            let (found, wanted) = (counted(row.len(), "cell"), grid.size.cols);
            let cause = format!("this row has {found} and the first has {wanted}");
            return Err(parser.error(place, &cause, "make them equally long"));
        }
        grid.size = Size { rows: grid.size.rows + 1, cols: row.len() };
        grid.items.extend(row);
        limits::check_pattern(grid.items.len())?;
        let Some(row_end) = parser.tokens.next() else { return Ok(grid) };
        place = parser.tokens.peek().unwrap_or(&row_end).place;
    }
}

/// On a board of words, the pattern of one cell that a text with no wildcard or escape spells, such as `n/a`.
pub fn whole_word(text: &[u8], kind: CellKind) -> Option<Grid<Item>> {
    let is_plain = !text.iter().any(|byte| b"?[\\\n".contains(byte));
    (kind == CellKind::Words && is_plain)
        .then(|| Grid { size: Size::square(1), items: vec![Item::Cell(text.to_vec())] })
}

impl<'a> PatternParser<'a> {
    fn error(&self, place: usize, cause: &str, remedy: &str) -> Error {
        let from: Vec<u8> =
            CellKind::Characters.characters(self.text).skip(place - 1).take(8).flatten().copied().collect();
        Error::argument(format!("in {} at character {place} ({}): {cause}", quote(self.text), quote(&from)), remedy)
    }

    fn has_words(&self) -> bool {
        self.kind == CellKind::Words
    }

    /// Whether the row has another token.
    fn row_goes_on(&self) -> bool {
        self.tokens.peek().is_some_and(|token| !token.is(b'/'))
    }

    /// Whether a backslash before this character is an escape.
    fn can_escape(&self, character: &[u8]) -> bool {
        self.syntax != Syntax::Fixed || matches!(character, b"n" | b"\\") || self.has_words() && character == b","
    }

    fn tokenize(&self) -> Result<Vec<PatternToken<'a>>> {
        let is_fixed = self.syntax == Syntax::Fixed;
        let mut characters = self.kind.characters(self.text).zip(1..).peekable();
        let mut tokens = Vec::new();
        while let Some((text, place)) = characters.next() {
            let row_end = PatternToken { text: b"/", is_quoted: false, place };
            let token = if text == b"\\"
                && let Some((escaped, _)) = characters.next_if(|(next, _)| self.can_escape(next))
            {
                if escaped == b"n" { row_end } else { PatternToken { text: escaped, is_quoted: true, place } }
            } else if text == b"\\" && !is_fixed {
                return Err(self.error(place, "nothing follows the \\", "write a backslash as \\\\"));
            } else if matches!(text, b"\n" | b"\r\n") {
                row_end
            } else {
                PatternToken { text, is_quoted: is_fixed && text != b",", place }
            };
            tokens.push(token);
        }
        Ok(tokens)
    }

    fn eat(&mut self, special: u8) -> bool {
        self.tokens.next_if(|token| token.is(special)).is_some()
    }

    fn row(&mut self) -> Result<Vec<Item>> {
        let mut items = Vec::new();
        while self.row_goes_on() {
            if self.has_words() && !items.is_empty() && !self.eat(b',') {
                let place = self.tokens.peek().map_or(1, |token| token.place);
                return Err(self.error(place, "a class is a whole word", "put a comma after it"));
            }
            let place = self.tokens.peek().map_or(1, |token| token.place);
            let item = self.item()?;
            let is_wide = self.is_wide(&item, place)?;
            items.push(item);
            if is_wide {
                // An empty cell stands for the wide character's second column.
                items.push(Item::Cell(Vec::new()));
            }
        }
        Ok(items)
    }

    /// Whether the item just read, at a place, takes two columns. A class that is negated takes one.
    fn is_wide(&self, item: &Item, place: usize) -> Result<bool> {
        let class = match item {
            Item::Cell(cell) => return Ok(self.kind.is_wide(cell)),
            Item::Class(class) if !class.negated => class,
            _ => return Ok(false),
        };
        let ends = class.ranges.iter().flat_map(|range| [range.start(), range.end()]);
        let members = class.cells.iter().cloned().chain(ends.map(|end| end.to_string().into_bytes()));
        let widths = Vec::from_iter(members.map(|cell| self.kind.is_wide(&cell)));
        if self.row_goes_on() && widths.contains(&true) && widths.contains(&false) {
            return Err(self.error(
                place,
                "a class has both wide and narrow characters",
                "give each kind a pattern of its own",
            ));
        }
        Ok(!widths.contains(&false))
    }

    fn item(&mut self) -> Result<Item> {
        if let Some(open) = self.tokens.next_if(|token| token.is(b'[')) {
            return self.class(open.place);
        }
        let cell = if self.has_words() { self.until(b",/") } else { self.tokens.next().into_iter().collect() };
        Ok(if matches!(cell[..], [only] if only.is(b'?')) { Item::Any } else { Item::Cell(join(&cell)) })
    }

    fn until(&mut self, specials: &[u8]) -> Vec<PatternToken<'a>> {
        std::iter::from_fn(|| self.tokens.next_if(|token| !specials.iter().any(|&special| token.is(special)))).collect()
    }

    /// Takes the rest of a name such as `[:digit:]`, if one follows, and returns its ranges as pairs of ends.
    fn named_class(&mut self) -> Option<&'static [u8]> {
        const CLASSES: [(&str, &[u8]); 12] = [
            ("alnum", b"09AZaz"),
            ("alpha", b"AZaz"),
            ("blank", b"  \t\t"),
            ("cntrl", b"\0\x1f\x7f\x7f"),
            ("digit", b"09"),
            ("graph", b"!~"),
            ("lower", b"az"),
            ("print", b" ~"),
            ("punct", b"!/:@[`{~"),
            ("space", b"  \t\r"),
            ("upper", b"AZ"),
            ("xdigit", b"09AFaf"),
        ];
        for (name, ranges) in CLASSES {
            let (rest, ahead) = (format!(":{name}:]"), self.tokens.as_slice());
            if ahead.len() >= rest.len() && rest.bytes().zip(ahead).all(|(byte, token)| token.is(byte)) {
                self.tokens.skip_over(rest.len());
                return Some(ranges);
            }
        }
        None
    }

    /// Cuts the inside of a class into cells and ranges.
    fn members<'t>(&self, mut inside: &'t [PatternToken<'a>]) -> Vec<&'t [PatternToken<'a>]> {
        if self.has_words() {
            return inside.split(|token| token.is(b',')).collect();
        }
        let mut members = Vec::new();
        while !inside.is_empty() {
            let is_range = matches!(inside, [_, dash, _, ..] if dash.is(b'-'));
            let (member, rest) = inside.split_at(if is_range { 3 } else { 1 });
            members.push(member);
            inside = rest;
        }
        members
    }

    fn class(&mut self, place: usize) -> Result<Item> {
        const REMEDY: &str = "write a bracket as \\[, or use -F";
        if self.syntax == Syntax::Replacement {
            return Err(self.error(place, "a replacement has no classes", REMEDY));
        }
        let mut class = Class { negated: self.eat(b'^'), ..Class::default() };
        let mut inside = Vec::new();
        let mut has_named_class = false;
        while let Some(token) = self.tokens.next_if(|token| !token.is(b']')) {
            if token.is(b'[')
                && let Some(ranges) = self.named_class()
            {
                class.ranges.extend(ranges.as_chunks().0.iter().map(|&[low, high]| char::from(low)..=char::from(high)));
                has_named_class = true;
                // On a board of words, drop the comma that goes with the named class.
                if self.has_words() && !self.eat(b',') {
                    inside.pop_if(|last: &mut PatternToken| last.is(b','));
                }
            } else {
                inside.push(token);
            }
        }
        if !self.eat(b']') {
            return Err(self.error(place, "this class has no ]", &format!("close it, {REMEDY}")));
        }
        if inside.is_empty() && has_named_class {
            return Ok(Item::Class(Box::new(class)));
        }
        if inside.is_empty() {
            return Err(self.error(place, "this class is empty", &format!("list its cells, {REMEDY}")));
        }
        for member in self.members(&inside) {
            match member {
                [first, dash, last] if dash.is(b'-') => {
                    let range = code_point(first.text).zip(code_point(last.text)).filter(|(first, last)| first <= last);
                    let remedy = "put the lower of two single characters first, or write a dash as \\-";
                    let (low, high) = range.ok_or_else(|| self.error(first.place, "this is no range", remedy))?;
                    class.ranges.push(low..=high);
                }
                _ => class.cells.push(join(member)),
            }
        }
        Ok(Item::Class(Box::new(class)))
    }
}

fn join(tokens: &[PatternToken<'_>]) -> Vec<u8> {
    tokens.iter().flat_map(|token| token.text).copied().collect()
}

fn code_point(text: &[u8]) -> Option<char> {
    let key = Case::Exact.key(text);
    let (character, len) = bstr::decode_utf8(&key);
    if len == key.len() { character } else { None }
}
