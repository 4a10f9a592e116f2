//! Which way each character's lines point.
//!
//! The lists of box-drawing characters, U+2500 to U+257F, go by the words in their Unicode names, less the diagonals.
//! Python's `unicodedata.name` gives the names.

/// Whether a character has a line to the row above: its name has UP or VERTICAL, or it is an arrowhead that points
/// down.
#[rustfmt::skip]
pub fn has_up_arm(character: char) -> bool {
    matches!(
        character,
        '|' | '+' | '▼' | '↓'
        | '│' | '┃' | '┆' | '┇' | '┊' | '┋' | '└' | '┕' | '┖' | '┗' | '┘' | '┙' | '┚' | '┛' | '├' | '┝'
        | '┞' | '┟' | '┠' | '┡' | '┢' | '┣' | '┤' | '┥' | '┦' | '┧' | '┨' | '┩' | '┪' | '┫' | '┴' | '┵'
        | '┶' | '┷' | '┸' | '┹' | '┺' | '┻' | '┼' | '┽' | '┾' | '┿' | '╀' | '╁' | '╂' | '╃' | '╄' | '╅'
        | '╆' | '╇' | '╈' | '╉' | '╊' | '╋' | '╎' | '╏' | '║' | '╘' | '╙' | '╚' | '╛' | '╜' | '╝' | '╞'
        | '╟' | '╠' | '╡' | '╢' | '╣' | '╧' | '╨' | '╩' | '╪' | '╫' | '╬' | '╯' | '╰' | '╵' | '╹' | '╽'
        | '╿'
    )
}

/// Whether a character has a line to the row below: its name has DOWN or VERTICAL, or it is an arrowhead that points
/// up.
#[rustfmt::skip]
pub fn has_down_arm(character: char) -> bool {
    matches!(
        character,
        '|' | '+' | '▲' | '↑'
        | '│' | '┃' | '┆' | '┇' | '┊' | '┋' | '┌' | '┍' | '┎' | '┏' | '┐' | '┑' | '┒' | '┓' | '├' | '┝'
        | '┞' | '┟' | '┠' | '┡' | '┢' | '┣' | '┤' | '┥' | '┦' | '┧' | '┨' | '┩' | '┪' | '┫' | '┬' | '┭'
        | '┮' | '┯' | '┰' | '┱' | '┲' | '┳' | '┼' | '┽' | '┾' | '┿' | '╀' | '╁' | '╂' | '╃' | '╄' | '╅'
        | '╆' | '╇' | '╈' | '╉' | '╊' | '╋' | '╎' | '╏' | '║' | '╒' | '╓' | '╔' | '╕' | '╖' | '╗' | '╞'
        | '╟' | '╠' | '╡' | '╢' | '╣' | '╤' | '╥' | '╦' | '╪' | '╫' | '╬' | '╭' | '╮' | '╷' | '╻' | '╽'
        | '╿'
    )
}

/// Whether a character reaches up or down, as a mark must.
pub fn has_arm(character: char) -> bool {
    has_up_arm(character) || has_down_arm(character)
}

/// Whether a character has a line to the next column: its name has RIGHT or HORIZONTAL.
#[rustfmt::skip]
pub fn has_right_arm(character: char) -> bool {
    matches!(
        character,
        | '─' | '━' | '┄' | '┅' | '┈' | '┉' | '┌' | '┍' | '┎' | '┏' | '└' | '┕' | '┖' | '┗' | '├' | '┝'
        | '┞' | '┟' | '┠' | '┡' | '┢' | '┣' | '┬' | '┭' | '┮' | '┯' | '┰' | '┱' | '┲' | '┳' | '┴' | '┵'
        | '┶' | '┷' | '┸' | '┹' | '┺' | '┻' | '┼' | '┽' | '┾' | '┿' | '╀' | '╁' | '╂' | '╃' | '╄' | '╅'
        | '╆' | '╇' | '╈' | '╉' | '╊' | '╋' | '╌' | '╍' | '═' | '╒' | '╓' | '╔' | '╘' | '╙' | '╚' | '╞'
        | '╟' | '╠' | '╤' | '╥' | '╦' | '╧' | '╨' | '╩' | '╪' | '╫' | '╬' | '╭' | '╰' | '╶' | '╺' | '╼'
        | '╾'
    )
}

/// Whether a character with an arm is common outside drawings too, as in tables, code and prose.
pub fn is_everyday(character: char) -> bool {
    matches!(character, '|' | '▼' | '↓' | '▲' | '↑')
}

/// The index of the first byte that may start a character with an arm.
pub fn find_possible_arm(text: &[u8]) -> Option<usize> {
    // Dashes and curly quotes start with 0xe2 as well, so the next byte must be that of arrows, boxes or triangles.
    memchr::memchr3_iter(b'|', b'+', 0xe2, text)
        .find(|&index| matches!(text[index..], [b'|' | b'+', ..] | [0xe2, 0x86 | 0x94..=0x96, ..]))
}
