//! Small Unix filters for text grids, and six functions that do their simplest jobs from Rust.
//!
//! # The map
//!
//! | Module | Job | Imports |
//! | --- | --- | --- |
//! | `tools` | one file a tool: its options, and the lines that join the rest | all below |
//! | `cli` | arguments, shared options, messages, the exit status | `input`, `output` and below |
//! | `input` | bytes to lines to rows and notes; one file a format; records | `board` and below |
//! | `output` | rows and records to bytes | `board` and below |
//! | `ops` | the algorithms, with no I/O and no options | `board` and below |
//! | `board` | cells, rows, boards, sizes, coordinates, sets, limits | `scan`, `error` |
//! | `scan` | the SIMD kernels, each tested against a plain loop | nothing |
//! | `error` | the one error type | nothing |
//!
//! # The path of a byte
//!
//! 1. `input::Source` reads a block, drops a byte order mark and decodes UTF-16. `input::Lines` lends the whole
//!    lines in it, and `input::frame` decides which are rows.
//! 2. `input::Reader` turns rows into *codes*. An ASCII character is its own code, so a run of ASCII lines is lent
//!    where it lies, as one `Block`. Every other cell, a grapheme or a word, gets the next free code in the tool's
//!    `Palette`. A row takes a byte a cell while its codes are below 256, and four bytes otherwise.
//! 3. An operation sees only codes. It asks a `Selector` which are in a set, gets `Bits` back, and works on those,
//!    so one algorithm serves every kind of cell.
//! 4. `output::BoardWriter` or `output::RecordWriter` spells codes again, into the one `Output`. That is flushed
//!    when it is full, and before any read that may block.
//!
//! A tool that streams calls `Palette::forget` or `Palette::renew` between blocks, which bounds its memory on an
//! endless stream of new words. Refused memory is handled once, in `memory`.
//!
//! # To add a tool
//!
//! Write `src/tools/NAME.rs` with `options!` and `impl Tool`; `damier_decode.rs` is a short model for records,
//! and `gridflip.rs` for boards. List it in `src/tools/mod.rs`, and copy a file in `src/bin`. Put its algorithm in
//! `src/ops`, its page in `man/man1` and in `src/tools/damier_setup/pages.rs`, and its tests in `tests/tools`.
//! Help and completions follow from the options, and the tests fail until the page has them all.
//!
//! # To add a format
//!
//! Name it in `board::Format` and in the help of `--from` and `--to`. Give its rules a file in `src/input`, called
//! from `frame.rs` if they say which lines are rows, or from `row.rs` if they say how a row is cut. Write it in
//! `output/boards.rs` (the frame) and `output/spelling.rs` (a cell), and describe it in `damier-board(5)`.

mod board;
mod cli;
mod error;
mod format;
mod input;
mod memory;
mod ops;
mod output;
mod records;
mod scan;
#[cfg(test)]
mod testing;
mod text;
#[doc(hidden)]
pub mod tools;
mod view;

use std::collections::BTreeMap;

use board::limits;
use board::{Bits, Case, CellBuf, CellSet, Code, Format, Object, Palette, Place, Selector, Size};
pub use error::Error;
use input::{Event, Input, Reader, Settings, Silent};
use ops::generate::{Band, Design, Generator};
use ops::place::{Canvas, Extent, Rules};

/// Draws objects on an `n` by `n` river of `#`, with no final newline. Positions run from 1 in reading order.
///
/// ```
/// assert_eq!(damier::river_raid(2, &[(4, 'E'), (1, 'F')])?, "F#\n#E");
/// # Ok::<(), damier::Error>(())
/// ```
///
/// # Errors
/// If `n` is 0 or the board has over 2^32 cells, a position is off the board, two different symbols share a
/// position, or a symbol is a line end.
pub fn river_raid(n: usize, objects: &[(usize, char)]) -> Result<String, Error> {
    let size = Size::square(n);
    limits::check_held(size.area())?;
    if n == 0 || objects.iter().any(|&(_, symbol)| symbol == '\n' || symbol == '\r') {
        return Err(Error::new("the board would not read back; give a size from 1, and no line end as a symbol"));
    }
    let mut palette = Palette::default();
    let mut canvas = Canvas::new(Rules { extent: Extent::Known(size), ..Rules::default() });
    for &(position, symbol) in objects {
        let place = Place::Position(position.try_into().unwrap_or(isize::MAX));
        let symbol = palette.code(symbol.encode_utf8(&mut [0; 4]).as_bytes());
        canvas.add(Object { place, symbol, line: 0 }, &palette)?;
    }
    let (river, mut text, mut cells) = (palette.code(b"#"), Vec::new(), CellBuf::default());
    if let Some(mut drawing) = canvas.finish(&palette)? {
        for row in 0..n {
            cells.clear();
            cells.pad(n, river);
            drawing.paint(row, &mut cells, river);
            cells.cells().iter().for_each(|code| text.extend_from_slice(palette.text(code)));
            text.push(b'\n');
        }
    }
    text.pop();
    String::from_utf8(text).map_err(|error| Error::new(error.to_string()))
}

/// A board's rows, its columns, and each cell other than `.` by its row and column.
///
/// A cell is a grapheme cluster. Blank lines around the board are not rows, and the board is as wide as its widest
/// row. A text with no rows gives `(0, 0, {})`.
///
/// ```
/// let (rows, cols, tokens) = damier::decoder_damier("..A\n.B.\n")?;
/// assert_eq!((rows, cols, tokens.len(), &tokens[&(1, 1)][..]), (2, 3, 2, "B"));
/// # Ok::<(), damier::Error>(())
/// ```
///
/// # Errors
/// If a line is longer than 256 MiB.
#[expect(clippy::type_complexity, reason = "plain types are the point of this interface")]
pub fn decoder_damier(board: &str) -> Result<(usize, usize, BTreeMap<(usize, usize), String>), Error> {
    let settings = Settings { format: Some(Format::Text), ..Settings::default() };
    let mut reader = Reader::open(&Input::Inline(board.into()), &settings, &mut Silent)?;
    let mut selector = Selector::new(CellSet::of(["."], Case::Exact).complement());
    let (mut palette, mut mask) = (Palette::default(), Bits::default());
    let mut tokens = BTreeMap::new();
    while let Some(event) = reader.next(&mut palette, &mut Silent)? {
        if let Event::End(size) = event {
            return Ok((size.rows, size.cols, tokens));
        }
        selector.mask(reader.block().cells, &palette, &mut mask);
        for (at, code) in reader.block().marked(&mask) {
            tokens.insert((at.row, at.col), String::from_utf8_lossy(palette.text(code)).into_owned());
        }
    }
    Ok((0, 0, tokens))
}

/// `n` rows of `m` cells, `'X'` and `'O'` in turn, with `'X'` at the top left.
///
/// ```
/// assert_eq!(damier::checkerboard(2, 3), [['X', 'O', 'X'], ['O', 'X', 'O']]);
/// ```
pub fn checkerboard(n: usize, m: usize) -> Vec<Vec<char>> {
    generate(Design::Checkerboard(vec![Code(0), Code(1)]), Size { rows: n, cols: m }, ['X', 'O'])
}

/// An `n` by `n` matrix with 1 on the diagonal and 0 elsewhere.
///
/// ```
/// assert_eq!(damier::identity_matrix(2), [[1, 0], [0, 1]]);
/// ```
pub fn identity_matrix(n: usize) -> Vec<Vec<u8>> {
    generate(Design::Diagonals { band: Band::only(0), inside: Code(1), outside: Code(0) }, Size::square(n), [0, 1])
}

/// An `n` by `n` matrix with 1 on and above the diagonal and 0 below.
///
/// ```
/// assert_eq!(damier::upper_triangular(2), [[1, 1], [0, 1]]);
/// ```
pub fn upper_triangular(n: usize) -> Vec<Vec<u8>> {
    generate(Design::Diagonals { band: Band::from(0), inside: Code(1), outside: Code(0) }, Size::square(n), [0, 1])
}

/// The row and column of each cell that equals `value`, in reading order. Rows may differ in length.
///
/// ```
/// let grid = [["duck", "goose"], ["goose", "duck"]];
/// assert_eq!(damier::get_coords(&grid, &"goose"), [(0, 1), (1, 0)]);
/// ```
pub fn get_coords<T: PartialEq>(grid: &[impl AsRef<[T]>], value: &T) -> Vec<(usize, usize)> {
    let cells = grid
        .iter()
        .enumerate()
        .flat_map(|(row, cells)| cells.as_ref().iter().enumerate().map(move |(col, cell)| ((row, col), cell)));
    cells.filter(|(_, cell)| *cell == value).map(|(place, _)| place).collect()
}

fn generate<T: Copy>(design: Design, size: Size, symbols: [T; 2]) -> Vec<Vec<T>> {
    let mut generator = Generator::new(design, size);
    let mut rows = Vec::new();
    while let Some(row) = generator.next_row() {
        rows.push(row.iter().map(|code| symbols[code.index()]).collect());
    }
    rows
}
