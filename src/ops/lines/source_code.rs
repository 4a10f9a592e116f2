//! The signs that a mark stands in source code or markup, whose columns are not those that will be shown.

const QUOTES: [char; 3] = ['"', '\'', '`'];

/// Whether a mark is all of a string, as in `"│"`.
pub fn is_quoted(before: &[char], after: &[char]) -> bool {
    before.last().is_some_and(|quote| QUOTES.contains(quote) && after.first() == Some(quote))
}

/// The signs of source code or markup in one line.
pub struct CodeSigns {
    /// For each column, whether it is in quotes, in backticks or after a tag.
    in_string: Vec<bool>,
    /// The first column of a piece that is shown wider or narrower than it is written.
    first_shift: Option<usize>,
}

impl CodeSigns {
    /// Reads a line, with a character for each column, whose drawing starts at `first_arm`.
    pub fn of(line: &[char], first_arm: usize) -> Self {
        /// The lookahead from each column is limited, so that a long line takes linear time.
        const LONGEST_PIECE: usize = 80;
        let mut signs = Self { in_string: Vec::new(), first_shift: None };
        let (mut open_quotes, mut has_tag) = ([false; QUOTES.len()], false);
        let mut drawing_quotes = open_quotes;
        for (column, character) in line.iter().enumerate() {
            let piece = &line[column..line.len().min(column + LONGEST_PIECE)];
            let quote = QUOTES.iter().position(|quote| quote == character);
            if let Some(kind) = quote {
                open_quotes[kind] ^= true;
            }
            if column <= first_arm {
                drawing_quotes = open_quotes;
            }
            has_tag |= starts_with_tag(piece);
            signs.in_string.push(has_tag || open_quotes.contains(&true));
            // Before the drawing, a variable is a colour, and the same in each row. Inside it, it has a width.
            let is_filled_in = is_placeholder(piece) || quote.is_some_and(|kind| drawing_quotes[kind]);
            if hides_width(piece) || is_filled_in && column > first_arm {
                signs.first_shift.get_or_insert(column);
            }
        }
        signs
    }

    /// Whether a column is in quotes, in backticks or after a tag.
    pub fn is_in_string(&self, column: usize) -> bool {
        self.in_string[column]
    }

    /// Whether a column will be shown elsewhere, because of an entity, an escape, a format or a variable before it.
    pub fn is_shifted(&self, column: usize) -> bool {
        self.first_shift.is_some_and(|first| first < column)
    }
}

fn hides_width(piece: &[char]) -> bool {
    match piece {
        ['&', name @ ..] => is_entity(name),
        ['\\', '-', '\\', ..] => true,
        ['\\', next, ..] => next.is_ascii_alphanumeric() || "\\\"'`&".contains(*next),
        ['%', format @ ..] => has_printf_width(format),
        ['{', field @ ..] => has_field_width(field),
        _ => false,
    }
}

/// Whether a piece starts with a placeholder: `${name}`, `$name`, `{name}`, `{}`, `%s` or `</b>`.
fn is_placeholder(piece: &[char]) -> bool {
    match piece {
        ['$', next, ..] => next.is_ascii_alphabetic() || "{(".contains(*next),
        // Doubled braces are shown as they stand, in a page about templates.
        ['{', name @ ..] => {
            let after_name = skip(name, |character| !" ,{}".contains(*character));
            after_name.starts_with(&['}']) && !after_name.starts_with(&['}', '}'])
        }
        ['%', 's' | 'd' | '(', ..] => true,
        ['<', '/', ..] => starts_with_tag(piece),
        _ => false,
    }
}

fn skip(text: &[char], belongs: impl Fn(&char) -> bool) -> &[char] {
    &text[text.iter().take_while(|character| belongs(character)).count()..]
}

/// Whether a text starts with a tag, like `<pre>`, `</b>` or `<a href="…">`, not a placeholder like `<user-input>`.
fn starts_with_tag(text: &[char]) -> bool {
    let ['<', '/' | 'a'..='z' | 'A'..='Z', name @ ..] = text else { return false };
    matches!(skip(name, char::is_ascii_alphanumeric), rest @ ['>' | ' ' | '/', ..] if rest.contains(&'>'))
}

/// Whether the text after an `&` makes an entity, as in `&lt;` or `&#124;`.
fn is_entity(name: &[char]) -> bool {
    let rest = skip(name, |&character| character.is_ascii_alphanumeric() || character == '#');
    rest.len() < name.len() && rest.starts_with(&[';'])
}

/// Whether the text after a `%` is a format with a width, as in `%-10s` or `%*d`.
fn has_printf_width(format: &[char]) -> bool {
    let width = skip(format, |flag| "-+#".contains(*flag));
    let rest = skip(width, |&character| character.is_ascii_digit() || "*.".contains(character));
    rest.len() < width.len() && rest.first().is_some_and(char::is_ascii_alphabetic)
}

/// Whether the text after a `{` is a field with a width, as in `{:>10}`, `{name:8.2f}` or `{0,-10}`.
fn has_field_width(field: &[char]) -> bool {
    let Some(end) = field.iter().position(|&character| character == '}') else { return false };
    let Some(colon) = field[..end].iter().rposition(|character| ":,".contains(*character)) else { return false };
    match &field[colon + 1..end] {
        ['<' | '>' | '^', ..] | [_, '<' | '>' | '^', ..] => true,
        format => skip(format, |flag| "-+#.".contains(*flag)).first().is_some_and(char::is_ascii_digit),
    }
}
