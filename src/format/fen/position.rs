//! What follows the squares on their line: a pocket, the side to move, castling, en passant, and any other words.

use std::ops::Range;

use bstr::ByteSlice;

use crate::board::{Orientation, Point, Size};
use crate::format::HeaderFields;
use crate::text::is_blank;

/// A board, as a letter or a `.` for each square.
#[derive(Default)]
pub struct Squares {
    pub letters: Vec<u8>,
    pub size: Size,
}

impl Squares {
    fn rank(&self, row: usize) -> &[u8] {
        self.letters.get(row * self.size.cols..(row + 1) * self.size.cols).unwrap_or_default()
    }

    fn at(&self, Point { row, col }: Point) -> Option<u8> {
        self.rank(row).get(col).copied()
    }

    /// The squares of the king and the rook that a letter of castling names, if they are there. `K` and `Q` name the
    /// outermost rook on that side, and any other letter the rook's file.
    fn castling_squares(&self, right: u8) -> Option<[Point; 2]> {
        let (row, [king, rook]) = if right.is_ascii_uppercase() { (self.size.rows - 1, *b"KR") } else { (0, *b"kr") };
        let rank = self.rank(row);
        let king = rank.iter().position(|&piece| piece == king)?;
        let is_rook = |col: &usize| rank.get(*col) == Some(&rook);
        let rook = match right.to_ascii_lowercase() {
            b'k' => (king..rank.len()).rfind(is_rook),
            b'q' => (0..king).find(is_rook),
            file => Some(usize::from(file.checked_sub(b'a')?)).filter(is_rook),
        };
        Some([Point { row, col: king }, Point { row, col: rook? }])
    }

    /// The square that a word such as `e3` names.
    fn square(&self, word: &[u8]) -> Option<Point> {
        let (&file @ b'a'..=b'z', rank) = word.split_first()? else { return None };
        let rank: usize = str::from_utf8(rank).ok()?.parse().ok()?;
        let point = Point { row: self.size.rows.checked_sub(rank)?, col: usize::from(file - b'a') };
        self.at(point).map(|_| point)
    }
}

/// The head of a position.
pub struct Position {
    squares: Squares,
    rest: Vec<u8>,
    /// How much of `rest` is the pocket and the side to move.
    turn_len: usize,
    /// Where these two words are in `rest`. The range is empty if the word is missing, or is `-`.
    castling: Range<usize>,
    en_passant: Range<usize>,
}

/// The word that follows blanks from `start` on. It also ends at a mark, as in `-;D1`.
fn next_word(text: &[u8], start: usize) -> Range<usize> {
    let start = start + text[start..].iter().take_while(|&&byte| is_blank(byte)).count();
    let is_in_word = |byte: &&u8| byte.is_ascii_alphanumeric() || **byte == b'-' || !byte.is_ascii();
    start..start + text[start..].iter().take_while(is_in_word).count()
}

impl Position {
    /// Finds the fields in `rest`. Only a side to move shows that any follow.
    pub fn new(squares: Squares, rest: &[u8]) -> Self {
        let pocket_len = memchr::memchr(b']', rest).filter(|_| rest.starts_with(b"[")).map_or(0, |end| end + 1);
        let side = next_word(rest, pocket_len);
        let (mut turn_len, mut castling, mut en_passant) = (pocket_len, 0..0, 0..0);
        if matches!(rest[side.clone()], [b'w' | b'b']) {
            turn_len = side.end;
            let mut word = next_word(rest, side.end);
            let is_right = |&right: &u8| b"KQkq".contains(&right) || squares.castling_squares(right).is_some();
            if rest[word.clone()] == *b"-" {
                word = next_word(rest, word.end);
            } else if word.len() <= 4 && rest[word.clone()].iter().all(is_right) {
                castling = word.clone();
                word = next_word(rest, word.end);
            }
            if matches!(&rest[word.clone()], [b'a'..=b'z', rank @ ..] if is_number(rank)) {
                en_passant = word;
            }
        }
        Self { squares, rest: rest.to_vec(), turn_len, castling, en_passant }
    }

    /// The rest of the line for the `new` squares, which are `None` for a board that has been turned. A right to
    /// castle or to take en passant lasts as long as the squares that it rests on are as they were.
    pub fn rest_for(&self, new: Option<&Squares>) -> Vec<u8> {
        let old = &self.squares;
        let new = new.filter(|new| new.size == old.size);
        let are_kept = |points: &[Point]| new.is_some_and(|new| points.iter().all(|&at| new.at(at) == old.at(at)));
        let mut rest = self.rest.clone();
        if !self.en_passant.is_empty() {
            // The pawn stands on one side of the square, and has come from the other.
            let around = old
                .square(&self.rest[self.en_passant.clone()])
                .map(|Point { row, col }| [row.saturating_sub(1), row, row + 1].map(|row| Point { row, col }));
            if !are_kept(around.as_ref().map_or(&[], |points| points)) {
                rest.splice(self.en_passant.clone(), *b"-");
            }
        }
        if !self.castling.is_empty() {
            let mut rights = self.rest[self.castling.clone()].to_vec();
            rights.retain(|&right| are_kept(old.castling_squares(right).as_ref().map_or(&[], |points| points)));
            rest.splice(self.castling.clone(), if rights.is_empty() { b"-".to_vec() } else { rights });
        }
        rest
    }
}

fn is_number(text: &[u8]) -> bool {
    !text.is_empty() && text.iter().all(u8::is_ascii_digit)
}

impl HeaderFields for Position {
    /// The pocket and the side to move, and castling and en passant unless a turn has taken those away.
    fn distinction(&self, orientation: Orientation) -> Vec<u8> {
        let mut words = Vec::from_iter(self.rest[..self.turn_len].fields());
        if orientation == Orientation::NONE {
            words.extend([&self.rest[self.castling.clone()], &self.rest[self.en_passant.clone()]]);
        }
        words.retain(|word| !word.is_empty());
        words.join(&b' ')
    }
}
