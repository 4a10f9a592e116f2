//! Small Unix filters for text grids, and six functions that do their simplest jobs from Rust.
//!
//! # The map
//!
//! Outside its tests, a module imports only from those below it in this table.
//!
//! | Module | Job |
//! | --- | --- |
//! | `tools` | a file or a folder for each tool: its options, its loop, and what only it uses |
//! | `cli` | the table of options, the pass over the arguments, shared options, help, the exit status |
//! | `stream` | the `Run` over the inputs, the `Reader` that tools pull from, the `Writer` that they push to |
//! | `infer` | from an input's first bytes to its `Dialect`: format, separator, notes, boards, labels, numbers |
//! | `records` | records, in and out |
//! | `view` | boards for the eye: on a terminal, side by side, as a PNG |
//! | `format` | a parser and a printer for each format of boards, and the table that lists them |
//! | `ops` | the algorithms, with no I/O and no option's name |
//! | `place` | how users write places |
//! | `text` | bytes in and out: sources, lines, the output buffer, numbers and escapes |
//! | `board` | cells, rows, boards, geometry, sets, limits |
//! | `scan` | the SIMD kernels, each tested against a plain loop |
//! | `threads` | work on other cores: reading ahead, and lists whose items do not depend on each other |
//! | `error`, `memory` | the one error type; the allocator, which ends a run whose memory is refused |
//! | `hooks` | environment variables for the tests, which only a build with debug assertions reads |
//!
//! # A tool is a loop
//!
//! ```text
//! run.each_input(needs, |reader, palette| {
//!     while let Some(head) = reader.next_board(palette)? {
//!         writer.begin(&head, head.size, Transform::NONE)?;
//!         while let Some(rows) = reader.next_rows(palette)? {   // or reader.read_whole(&mut board, palette)?
//!             writer.rows(rows, palette)?;
//!         }
//!         writer.end(palette)?;
//!     }
//!     Ok(())
//! })
//! ```
//!
//! Two values say how to read: `ReadOptions`, which the user typed, and `Needs`, which the tool gives once. A board's
//! `Head` has all that its file says besides the cells, and a `Transform` says where a result lies on the old board.
//! `each_input` reports an error and goes on to the next input, unless a limit was passed or the output failed.
//!
//! The loop sees only cells. Everything else is the job of an adapter, which does nothing unless it is needed:
//!
//! | Adapter | In | Job |
//! | --- | --- | --- |
//! | labels | `stream/labels.rs` | `LabelReader` moves labels into the head, and `LabelWriter` puts them back |
//! | doubtful numbers | `stream/numbers.rs` | refuses a cell such as `1,204` where it is compared with a number |
//! | chosen boards | `stream/selection.rs` | says which boards the tool sees. The reader drops or copies the others |
//! | held boards | `stream/hold.rs` | reads a board to its end first, so that its head has its size |
//! | notes | `stream/writer/notes.rs` | gets the notes, the lines that are not rows, and writes each in its place |
//! | wide characters | `format/screen/wide.rs` | blanks a wide character that has lost one of its two screen columns |
//! | editing in place | `stream/in_place` | sends the writer to a draft, which may then replace the file |
//!
//! `may_replace` in `stream/in_place/mod.rs` decides whether a draft replaces its file. The draft must have a board,
//! read back as written, and lose nothing else of the file. Only `gridcheck --mend`, which edits text, bypasses it.
//!
//! # The path of a byte
//!
//! 1. `text::Source` reads a block, drops a byte order mark and decodes UTF-16. Its first 64 KiB go to `infer`, which
//!    says how the input is read, or refuses it. `text::Lines` lends whole lines from its buffer.
//!    Other threads read the next blocks of a large file, or the next of many small files.
//! 2. The format's `Parser` turns rows into *codes*. An ASCII character is its own code, so a run of ASCII lines is
//!    lent where it lies, as one `Block`. Every other cell, a grapheme or a word, gets the next free code in the
//!    `Palette`. A row takes a byte a cell while its codes are below 256, and four bytes otherwise.
//!    A tool that never compares codes calls `Palette::allow_duplicates`. Measurements and pixels are then not looked up.
//! 3. The tool pulls blocks, or whole boards, and gives them to an operation. An operation asks a `Selector` which
//!    codes are in a set, gets `Bits` back, and works on those, so one algorithm serves every kind of cell.
//! 4. The format's `Printer`, or a `RecordWriter`, turns codes back into text in an `Output`, which is flushed when it
//!    is full, and before any read that may block.
//!
//! Between blocks, the reader compacts the palette if it is crowded, which bounds its memory on an endless stream of
//! new words and changes the codes. An operation that keeps codes implements `Remap`, and the tool hands it to
//! `next_board_keeping` and `next_rows_keeping`. A tool that sets `Needs::keeps_codes` stops the reader compacting.
//!
//! # Hooks for the tests
//!
//! A build with debug assertions reads these variables. None changes a result.
//!
//! | Variable | Effect |
//! | --- | --- |
//! | `DAMIER_RENEW=always` | the palette is compacted at every chance |
//! | `DAMIER_DUPLICATES=soon`, `never` | look-ups of cells pause after a few words, or never |
//! | `DAMIER_SIMD=fallback` | the kernels use only the instructions that every processor of this kind has |
//! | `DAMIER_TRACE=FILE` | each hook that takes effect appends a line to the file, if that exists |
//!
//! # To add a tool
//!
//! Write `src/tools/NAME.rs` with a struct of its options, `impl Options` and `impl Tool`; `damier_decode.rs` is a
//! short model for records, and `gridflip.rs` for boards. List it in `src/tools/mod.rs`, and copy a file in `src/bin`.
//! Put its algorithm in `src/ops`, its page in `man/man1`, and its tests in `tests/tools`. Help, completions and the
//! Debian package follow from the list and the options, and the tests of faults, fuzzing and compaction fail until they
//! have the tool too.
//!
//! # To add a format
//!
//! Write `src/format/NAME.rs` with a `Format`, its `Parser` and its `Printer`; `movingai.rs` is a model made of
//! lines. List it in `src/format/mod.rs`, give it an entry in `tests/tools/formats.rs`, and describe it in
//! `damier-formats(5)`.
//!
//! If the format has a header that says more than the size, as in `rle/header.rs`:
//!
//! 1. Keep what the header says in a struct of the format's own, with `impl HeaderFields`. The parser puts that in
//!    `state.head.fields` before each board's first row.
//! 2. The `Head` travels beside the cells, and the tool adds only its `Transform`.
//! 3. In `Printer::begin`, take the struct back with `context.head.fields()`, bring it up to date from
//!    `context.transform`, and write it. A board from another format has none. If the header cannot be made true,
//!    return an error.
//!
//! No tool changes. If the format's cells are words, give it an `Editing::Cell` too, so that `gridsub --in-place` can
//! change a word where it stands.

mod board;
mod cli;
mod error;
mod format;
mod hooks;
mod infer;
mod memory;
mod ops;
mod place;
mod records;
mod scan;
mod stream;
#[cfg(test)]
mod testing;
mod text;
mod threads;
#[doc(hidden)]
pub mod tools;
mod view;

use std::collections::BTreeMap;

use board::limits;
use board::{Bits, Case, CellBuf, CellSet, Code, Object, Palette, Place, Selector, Size};
pub use error::Error;
use format::{Dialect, Event, EventReader, Needs, ReadOptions};
use ops::generate::{Design, Generator, Stripe};
use ops::place::{Canvas, Extent, Placement, Remedies};
use text::{Input, Source};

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
        return Err(Error::new("the board would not read back", "give a size from 1, and no line end as a symbol"));
    }
    let mut palette = Palette::default();
    let remedies = Remedies { outside: "enlarge the board", overlap: "remove one", ..Remedies::default() };
    let mut canvas = Canvas::new(Placement { extent: Extent::Known(size), remedies, ..Placement::default() });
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
            cells.cells().iter().for_each(|code| text.extend_from_slice(&palette.text(code)));
            text.push(b'\n');
        }
    }
    text.pop();
    Ok(String::from_utf8_lossy(&text).into_owned())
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
    let source = Source::of_bytes(board.as_bytes());
    let mut reader = EventReader::new(
        source,
        &Input::Stdin,
        &ReadOptions::default(),
        Needs::CELLS,
        Dialect::of(&format::text::TEXT),
    )?;
    let mut selector = Selector::new(CellSet::of(["."], Case::Exact).complement());
    let (mut palette, mut mask) = (Palette::default(), Bits::default());
    let mut tokens = BTreeMap::new();
    loop {
        match reader.next(&mut palette)? {
            Event::Rows => {}
            Event::Note => continue,
            Event::EndOfBoard | Event::EndOfInput => return Ok((reader.size().rows, reader.size().cols, tokens)),
        }
        selector.mask(reader.block().cells, &palette, &mut mask);
        for (at, code) in reader.block().marked(&mask) {
            tokens.insert((at.row, at.col), String::from_utf8_lossy(&palette.text(code)).into_owned());
        }
    }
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
    generate(Design::Diagonals { band: Stripe::only(0), inside: Code(1), outside: Code(0) }, Size::square(n), [0, 1])
}

/// An `n` by `n` matrix with 1 on and above the diagonal and 0 below.
///
/// ```
/// assert_eq!(damier::upper_triangular(2), [[1, 1], [0, 1]]);
/// ```
pub fn upper_triangular(n: usize) -> Vec<Vec<u8>> {
    generate(Design::Diagonals { band: Stripe::from(0), inside: Code(1), outside: Code(0) }, Size::square(n), [0, 1])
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
