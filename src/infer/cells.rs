//! Step 5: what the cells of a table show. The sample is read as the steps before have settled, by the format's own
//! parser, so that every format of words gets the same answers.

use bstr::ByteSlice;

use super::labels::{Edges, starts_with_bare_corner};
use super::lines::Text;
use super::words::is_number;
use crate::board::{Board, CellKind, CellType, Code, DecimalMark, Numbers, Palette, is_bare_corner, spells_nan};
use crate::error::{Error, Result};
use crate::format::{Boards, Destination, Dialect, Event, EventReader, Labelling, Needs, ReadOptions, Role};
use crate::text::{Extent, Input, Source};

/// So many cells below the first row show what a table without labels is like.
const ENOUGH_CELLS: usize = 1000;

/// The boards of a sample, as far as they can be read.
#[derive(Default)]
struct Sampled {
    boards: Vec<SampledBoard>,
    palette: Palette,
}

#[derive(Default)]
struct SampledBoard {
    cells: Board,
    /// The line of each row.
    lines: Vec<usize>,
    /// Whether the first line starts with a blank or a quote, as R and pandas write one that has no corner.
    may_lack_corner: bool,
}

/// Adds to `dialect` which boards have labels, and whether numbers match by value.
pub fn settle(mut dialect: Dialect, text: &Text<'_>, options: &ReadOptions, needs: &Needs) -> Result<Dialect> {
    if options.expects_labels() {
        dialect.labelled = vec![true];
    }
    let is_plain_text = dialect.format.is_plain_text() && dialect.delimiter.is_none();
    if !dialect.format.may_have_labels || is_plain_text {
        return Ok(dialect);
    }
    let Some(sampled) = Sampled::read(&dialect, text, options, needs) else { return Ok(dialect) };
    let mut tally = Tally::default();
    for (index, board) in sampled.boards.iter().enumerate() {
        let table = sampled.table(board);
        match options.labels {
            Labelling::Inferred if !text.is_free_form() => {
                dialect.labelled.push(board.has_labels(&table, text, needs)?)
            }
            Labelling::Present if !text.is_free_form() && dialect.format.has_separator() => {
                board.refuse_second_row(&table, text)?
            }
            _ => {}
        }
        tally.add(&board.cells, dialect.has_labels(index), dialect.format.has_types(), &sampled.palette);
    }
    // A list whose first row is longer than the sample is surely one of numbers.
    if 2 * tally.numbers > tally.filled || sampled.boards.is_empty() && dialect.format.has_types() {
        dialect.numbers = Numbers::Values;
    }
    Ok(dialect)
}

/// How many of the first cells are filled, and how many of those are numbers.
#[derive(Default)]
struct Tally {
    filled: usize,
    numbers: usize,
}

impl Tally {
    /// Counts the cells of a board, but not its labels, a first row of words, or the strings and nulls of a list.
    fn add(&mut self, board: &Board, has_labels: bool, has_types: bool, palette: &Palette) {
        let has_header = board.size().rows > 1 && !board.row(0).iter().any(|code| is_figure(&palette.text(code)));
        let rows = board.rows().skip((has_labels || has_header).into());
        let cells = rows.flat_map(|row| row.iter().skip(has_labels.into()));
        let is_value = |&code: &Code| {
            palette.cell_type(code) == CellType::Bare && !matches!(&*palette.text(code), b"null" | b"None")
        };
        let values = cells.filter(|code| !has_types || is_value(code)).map(|code| palette.text(code));
        for value in values.filter(|value| !value.is_empty()).take(ENOUGH_CELLS.saturating_sub(self.filled)) {
            self.filled += 1;
            self.numbers += usize::from(is_figure(&value) || spells_nan(&value));
        }
    }
}

/// Whether a cell is a number in any spelling, even one that leaves its value in doubt, as `1,204.5` and `(3)` do.
fn is_figure(cell: &[u8]) -> bool {
    let digits = if let [b'(', digits @ .., b')'] | [digits @ .., b'-'] = cell { digits } else { cell };
    let digits = DecimalMark::Point.plain(digits);
    is_number(&digits) || digits.contains(&b',') && is_number(&digits.replace(",", "").replace(".", ""))
}

impl Sampled {
    /// Reads a sample up to its first fault, which is left for the real reader to report. `None` unless cells are words.
    fn read(dialect: &Dialect, text: &Text<'_>, options: &ReadOptions, needs: &Needs) -> Option<Self> {
        let mut sampled = Self::default();
        let is_cut = text.extent == Extent::Full;
        // The sample of a very wide table has its only row label in the line that is cut short.
        let bytes = if is_cut { text.sample_from(0).bytes } else { text.sample().bytes };
        let (source, dialect) = (Source::of_bytes(bytes), Dialect { line_end: None, ..dialect.clone() });
        let options = ReadOptions { is_strict: false, is_numeric: false, ..options.clone() };
        // Only a board that is to be written keeps the types of its cells.
        let needs = Needs { rows: needs.rows, destination: Destination::OwnFormat, ..Needs::CELLS };
        let reader = EventReader::new(source, &Input::Stdin, &options, needs, dialect);
        let mut reader = reader.ok().filter(|reader| reader.layout().kind == CellKind::Words)?;
        let cut_line = is_cut.then(|| 1 + bytes.find_iter("\n").count());
        let (mut lines, mut next_line) = (bytes.lines(), 1);
        while let Ok(event @ (Event::Rows | Event::Note | Event::EndOfBoard)) = reader.next(&mut sampled.palette) {
            if event != Event::Rows || Some(reader.line()) == cut_line && reader.block().width < 2 {
                continue;
            }
            if reader.block().first_row == 0 {
                let has_lines = reader.layout().format.has_separator();
                let line = if has_lines { lines.nth(reader.line() - next_line) } else { None };
                next_line = reader.line() + 1;
                let start = line.and_then(|line| reader.layout().margins.inside(line).first());
                let may_lack_corner = matches!(start, Some(b' ' | b'\t' | b'"'));
                sampled.boards.push(SampledBoard { may_lack_corner, ..SampledBoard::default() });
            }
            let Some(board) = sampled.boards.last_mut() else { break };
            board.lines.extend((0..reader.block().count).map(|index| reader.line_of(index)));
            let is_full = board.cells.push(reader.block()).is_err();
            if is_full || reader.rules().boards == Boards::One && board.has_shown_enough(&sampled.palette) {
                break;
            }
        }
        // Too little of a later board shows nothing, and that board is taken to be like the one before.
        if text.extent != Extent::Whole && sampled.boards.len() > 1 {
            sampled.boards.pop_if(|last| last.cells.size().rows < 3);
        }
        Some(sampled)
    }

    /// The words of a board, row by row.
    fn table(&self, board: &SampledBoard) -> Vec<Vec<&[u8]>> {
        board.cells.rows().map(|row| row.iter().map(|code| self.palette.stored_text(code)).collect()).collect()
    }
}

impl SampledBoard {
    /// Whether more rows would tell nothing new. Only where there may be labels do all of them count.
    fn has_shown_enough(&self, palette: &Palette) -> bool {
        let first_row = self.cells.row(0);
        let has_bare_corner = first_row.get(0).is_some_and(|code| is_bare_corner(&palette.text(code)));
        !has_bare_corner && !self.may_lack_corner && self.cells.cells().len() >= first_row.len() + ENOUGH_CELLS
    }

    /// Whether `table`, which has this board's words, has labels. Fails if that is in doubt.
    fn has_labels(&self, table: &[Vec<&[u8]>], text: &Text<'_>, needs: &Needs) -> Result<bool> {
        let are_labels = |table: &[Vec<&[u8]>]| {
            let edges = Edges::of(table, self.may_lack_corner);
            edges.are_labels() || needs.expects_plate && edges.are_wells()
        };
        if let [first_row] = table {
            let may_be_labels = self.may_lack_corner || starts_with_bare_corner(first_row);
            if text.extent == Extent::Paused && may_be_labels {
                return Err(Error::new(
                    "only the first row has come, which may be labels",
                    "use --labels or --no-labels",
                ));
            }
            return Ok(text.has_cut_line && are_labels(table));
        }
        let has_labels = are_labels(table);
        let repeat = (2..table.len()).find(|&index| table[index] == table[0]);
        if let Some(index) = repeat.filter(|&index| index + 1 < table.len() && are_labels(&table[..index])) {
            let remedy = "put a blank line above it if another table starts here, or use --no-labels";
            return Err(Error::new("the labels of the columns come again", remedy).at_line(self.lines[index]));
        }
        if !has_labels {
            self.refuse_plate_below(table, text)?;
        }
        Ok(has_labels)
    }

    /// Refuses a plate that starts below the first row, since its labels would be taken for cells.
    fn refuse_plate_below(&self, table: &[Vec<&[u8]>], text: &Text<'_>) -> Result<()> {
        let starts_plate = |rows: &[Vec<&[u8]>]| {
            starts_with_bare_corner(&rows[0]) && Edges::of(rows, false).count_in_letters_and_numbers()
        };
        let Some(above) = table[1..].windows(3).position(starts_plate) else { return Ok(()) };
        let line = self.lines[above + 1];
        let remedy =
            format!("use --skip {} if they are notes, or --no-labels if all are cells", lines_to_skip(line, text));
        Err(Error::new("a plate starts here, below lines that may be rows", remedy).at_line(line))
    }

    /// Refuses labels in two rows, of which the second would be taken for cells.
    fn refuse_second_row(&self, table: &[Vec<&[u8]>], text: &Text<'_>) -> Result<()> {
        if !Edges::of(table, self.may_lack_corner).have_second_row() {
            return Ok(());
        }
        let skip = lines_to_skip(self.lines[1], text);
        let remedy = format!("use --skip {skip} to take the second as the labels, or --ragged if it is cells");
        Err(Error::new("the labels of the columns repeat, and a second row of names follows", remedy)
            .at_line(self.lines[0]))
    }
}

/// The number that `--skip` needs for the rows to start at this line.
fn lines_to_skip(line: usize, text: &Text<'_>) -> usize {
    let first_skipped = text.first_lines(false).find(|line| !matches!(line.role, Role::Blank | Role::Comment));
    line - first_skipped.map_or(1, |first| first.number)
}
