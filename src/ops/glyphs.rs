//! Turns the characters that point, such as box lines, blocks and arrows, along with their board.
//!
//! Such a character is a tiny board of three by three, with a stroke on each side or corner that it reaches. That
//! board is turned like any other, and the character's twin is the character with the resulting shape.

use std::cell::OnceCell;

use crate::board::{Code, Epoch, IndexedBoard, Orientation, Palette, Point, Size};

/// Characters, each followed by its strokes up, right, down and left. `.` is none; `l`, `h` and `d` are light, heavy
/// and double; `r` is rounded; 2 to 4 are so many light dashes, and 6 to 8 the heavy ones. A to G are blocks of so
/// many eighths, of which Unicode has the upper and the right ones apart from the rest. Each other stroke is a family.
const BY_SIDES: &str = "\
    ─.l.l ━.h.h │l.l. ┃h.h. ┄.3.3 ┅.7.7 ┆3.3. ┇7.7. ┈.4.4 ┉.8.8 ┊4.4. ┋8.8. ┌.ll. ┍.hl. ┎.lh. ┏.hh. \
    ┐..ll ┑..lh ┒..hl ┓..hh └ll.. ┕lh.. ┖hl.. ┗hh.. ┘l..l ┙l..h ┚h..l ┛h..h ├lll. ┝lhl. ┞hll. ┟llh. \
    ┠hlh. ┡hhl. ┢lhh. ┣hhh. ┤l.ll ┥l.lh ┦h.ll ┧l.hl ┨h.hl ┩h.lh ┪l.hh ┫h.hh ┬.lll ┭.llh ┮.hll ┯.hlh \
    ┰.lhl ┱.lhh ┲.hhl ┳.hhh ┴ll.l ┵ll.h ┶lh.l ┷lh.h ┸hl.l ┹hl.h ┺hh.l ┻hh.h ┼llll ┽lllh ┾lhll ┿lhlh \
    ╀hlll ╁llhl ╂hlhl ╃hllh ╄hhll ╅llhh ╆lhhl ╇hhlh ╈lhhh ╉hlhh ╊hhhl ╋hhhh ╌.2.2 ╍.6.6 ╎2.2. ╏6.6. \
    ═.d.d ║d.d. ╒.dl. ╓.ld. ╔.dd. ╕..ld ╖..dl ╗..dd ╘ld.. ╙dl.. ╚dd.. ╛l..d ╜d..l ╝d..d ╞ldl. ╟dld. \
    ╠ddd. ╡l.ld ╢d.dl ╣d.dd ╤.dld ╥.ldl ╦.ddd ╧ld.d ╨dl.l ╩dd.d ╪ldld ╫dldl ╬dddd ╭.rr. ╮..rr ╯r..r \
    ╰rr.. ╴...l ╵l... ╶.l.. ╷..l. ╸...h ╹h... ╺.h.. ╻..h. ╼.h.l ╽l.h. ╾.l.h ╿h.l. \
    ▔A... ▕.A.. ▁..A. ▏...A 🮂B... 🮇.B.. ▂..B. ▎...B 🮃C... 🮈.C.. ▃..C. ▍...C ▀D... ▐.D.. ▄..D. ▌...D \
    🮄E... 🮉.E.. ▅..E. ▋...E 🮅F... 🮊.F.. ▆..F. ▊...F 🮆G... 🮋.G.. ▇..G. ▉...G \
    ^v... >.v.. v..v. <...v ↑a... →.a.. ↓..a. ←...a ▲t... ▶.t.. ▼..t. ◀...t |i.i. -.i.i";

/// Characters, each followed by its strokes to the four corners, clockwise from the top right.
const BY_CORNERS: &str = "\
    ╱l.l. ╲.l.l ╳llll ▝q... ▗.q.. ▖..q. ▘...q ▞q.q. ▚.q.q ▟qqq. ▙.qqq ▛q.qq ▜qq.q \
    ↗a... ↘.a.. ↙..a. ↖...a /i.i. \\.i.i";

/// Brackets have no upright twins, so they swap only where left and right do.
const BRACKETS: [[char; 2]; 3] = [['(', ')'], ['[', ']'], ['{', '}']];

/// The strokes of a character, by row and column.
type Shape = [[u8; 3]; 3];

/// Every character that points, with its shape.
fn shapes() -> Vec<(char, Shape)> {
    let mut shapes = Vec::new();
    for (table, is_by_sides) in [(BY_SIDES, true), (BY_CORNERS, false)] {
        for entry in table.split(' ') {
            let mut rest = entry.chars();
            let (Some(character), &[a, b, c, d]) = (rest.next(), rest.as_str().as_bytes()) else { continue };
            let shape = if is_by_sides {
                [[b'.', a, b'.'], [d, b'.', b], [b'.', c, b'.']]
            } else {
                [[d, b'.', a], [b'.'; 3], [c, b'.', b]]
            };
            shapes.push((character, shape));
        }
    }
    shapes
}

fn turned(shape: Shape, orientation: Orientation) -> Shape {
    let mut turned = shape;
    for point in Size::square(3).points() {
        let Point { row, col } = orientation.source(point, Size::square(3));
        turned[point.row][point.col] = shape[row][col];
    }
    turned
}

/// Which characters turn with their board.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Glyphs {
    /// Box drawing and blocks, which mean nothing but their shape.
    Drawing,
    /// ASCII and arrows too.
    All,
}

fn is_drawing(character: char) -> bool {
    matches!(character, '\u{2500}'..='\u{259f}' | '\u{1fb82}'..='\u{1fb8b}')
}

/// Each character that becomes another under an orientation, and that twin; sorted.
fn pairs(orientation: Orientation, glyphs: Glyphs) -> Vec<[char; 2]> {
    let (shapes, mut pairs) = (shapes(), Vec::new());
    for &(character, shape) in &shapes {
        let wanted = turned(shape, orientation);
        if let Some(&(twin, _)) = shapes.iter().find(|&&(_, shape)| shape == wanted) {
            pairs.push([character, twin]);
        }
    }
    if orientation.reverses_cols && !orientation.transposes {
        for [open, close] in BRACKETS {
            pairs.extend([[open, close], [close, open]]);
        }
    }
    pairs.retain(|&[character, twin]| character != twin && (glyphs == Glyphs::All || is_drawing(character)));
    pairs.sort_unstable();
    pairs
}

/// Knows the twins of the cells that point, under one orientation.
pub struct GlyphTurner {
    orientation: Orientation,
    glyphs: Glyphs,
    /// Each character that changes, with its twin. Built on first use.
    pairs: OnceCell<Vec<[char; 2]>>,
    /// Each cell's twin, indexed by code, and whether any differs from its cell.
    twins: Vec<Code>,
    changes_any: bool,
    epoch: Epoch,
}

impl GlyphTurner {
    /// A turner for the cells of boards that get this orientation.
    pub fn new(orientation: Orientation, glyphs: Glyphs) -> Self {
        let pairs = OnceCell::new();
        Self { orientation, glyphs, pairs, twins: Vec::new(), changes_any: false, epoch: Epoch::default() }
    }

    /// Replaces each cell of a board that has a twin with that twin.
    pub fn turn(&mut self, board: &mut IndexedBoard, palette: &mut Palette) {
        if let Some(twins) = self.twins(palette) {
            board.expand().cells_mut().translate(twins);
        }
    }

    /// The twin of each cell of the palette, indexed by code, or `None` if no cell changes.
    pub fn twins(&mut self, palette: &mut Palette) -> Option<&[Code]> {
        if self.epoch.has_passed(palette) {
            self.twins.clear();
            self.changes_any = false;
        }
        while self.twins.len() < palette.len() {
            let code = Code(self.twins.len() as u32);
            let twin = self.twin_of(&palette.text(code)).map(|twin| palette.code(twin.as_bytes()));
            self.changes_any |= twin.is_some();
            self.twins.push(twin.unwrap_or(code));
        }
        self.changes_any.then_some(&self.twins)
    }

    /// The text of a cell's twin, if it has one. An emoji variation selector, U+FE0F, is passed on to the twin.
    fn twin_of(&self, cell: &[u8]) -> Option<String> {
        let mut rest = str::from_utf8(cell).ok()?.chars();
        let character = rest.next()?;
        if !matches!(rest.as_str(), "" | "\u{fe0f}") || self.glyphs == Glyphs::Drawing && !is_drawing(character) {
            return None;
        }
        let pairs = self.pairs.get_or_init(|| pairs(self.orientation, self.glyphs));
        let index = pairs.binary_search_by_key(&character, |pair| pair[0]).ok()?;
        Some(format!("{}{}", pairs[index][1], rest.as_str()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_character_has_a_shape_of_its_own_and_a_twin_under_every_orientation() {
        let shapes = shapes();
        let has_shape = |drawn: &char| shapes.iter().any(|(character, _)| character == drawn);
        assert_eq!(String::from_iter(('─'..='▟').filter(|drawn| !has_shape(drawn))), "█░▒▓");
        for orientation in Orientation::ALL {
            for &(character, shape) in &shapes {
                let twins = shapes.iter().filter(|&&(_, other)| other == turned(shape, orientation));
                assert_eq!(twins.count(), 1, "{character} under {}", orientation.name);
            }
        }
    }
}
