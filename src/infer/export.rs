//! Finds the labelled tables inside what an instrument exports. All other lines are then notes, however many they are.
//!
//! That passes over a great deal, so it is not done if any of those lines could be data.

use std::ops::Range;

use bstr::ByteSlice;

use crate::board::is_bare_corner;
use crate::format::{Margins, Role};
use crate::infer::labels::{Edges, Ordinal, Series, counting, filled, several_count};
use crate::infer::lines::Line;
use crate::infer::words::{Splitting, has_word, is_number};
use crate::records::unquoted;

/// So many rows with no label may stand above the first that has one, as in a plate that has been padded.
const WIDEST_MARGIN: usize = 8;

/// The lines of an export, each with its role.
pub struct Export<'a> {
    pub lines: Vec<Line<'a>>,
    /// The empty fields around each row, as a spreadsheet saves them if another line reaches further.
    pub margins: Margins,
    /// The labels of the rows, if the sample has a whole plate. Later plates will have the same.
    pub row_labels: Option<Vec<Vec<u8>>>,
}

/// What is known beforehand.
#[derive(Clone, Copy)]
pub struct Expectations {
    /// Whether a plate's corner may have a name.
    pub has_any_corner: bool,
    /// Whether a block beside a table that is no plate is a board.
    pub has_many_boards: bool,
    /// Whether the input goes on after the lines.
    pub is_open: bool,
}

/// The words of a line, without their quotes.
struct Fields<'a> {
    words: Vec<&'a [u8]>,
    /// The number of words up to the last that is filled or in quotes.
    reach: usize,
}

/// A line that may have the labels of a plate's columns.
struct PlateHeader {
    /// The number of empty fields before the corner.
    indent: usize,
    /// Whether the columns have numbers, so that the rows have letters.
    has_numbers_across: bool,
    /// Whether the labels of the columns count up or down by one.
    counts: bool,
    /// Whether the line's corner or its place sets it apart from a row of a sparse table. A part of a plate needs that,
    /// since its labels may not count.
    stands_out: bool,
}

struct Table {
    /// The indices of the lines, of which the first has the labels of the columns.
    lines: Range<usize>,
    /// The number of empty fields before the corner.
    indent: usize,
    /// The reach of the first line.
    width: usize,
    /// Whether one edge has letters and the other numbers.
    is_plate: bool,
}

struct Finder<'a> {
    /// The fields of each line that the options leave.
    lines: Vec<Fields<'a>>,
    /// The index of the first of those that starts with a word.
    first_worded_line: Option<usize>,
    splitting: &'a Splitting,
    expected: Expectations,
}

/// The export that some lines are, if they are split in this way and are more than one bare table.
pub fn find<'a>(lines: &[Line<'a>], splitting: &Splitting, expected: Expectations) -> Option<Export<'a>> {
    let is_left = |line: &Line<'_>| matches!(line.role, Role::Row | Role::Blank);
    if !lines.iter().any(|line| may_be_header(line.text, splitting, expected)) {
        return None;
    }
    let fields = lines.iter().filter(|line| is_left(line)).map(|line| Fields::of(line.text, splitting));
    let fields = Vec::from_iter(fields);
    let first_worded_line = fields.iter().position(|line| has_word(line.word(0)));
    let finder = Finder { lines: fields, first_worded_line, splitting, expected };
    let tables = finder.tables()?;
    let margins = finder.margins(&tables)?;
    let mut roles =
        Vec::from_iter(finder.lines.iter().map(|line| if line.reach == 0 { Role::Blank } else { Role::Note }));
    tables.iter().for_each(|table| roles[table.lines.clone()].fill(Role::Row));
    // A table by itself needs no help, and one inside a ring of empty cells has been padded.
    let has_ring = finder.lines.iter().any(|line| line.reach == 0 && line.words.len() > 1);
    let has_wide_margins = (!margins.indent.is_empty() || margins.ending.len() > 1) && !has_ring;
    let is_export = tables.len() > 1 || roles.contains(&Role::Note) || has_wide_margins;
    if !is_export || (0..roles.len()).any(|index| roles[index] == Role::Note && finder.may_be_data(index, &tables)) {
        return None;
    }
    let mut lines = lines.to_vec();
    lines.iter_mut().filter(|line| is_left(line)).zip(roles).for_each(|(line, role)| line.role = role);
    Some(Export { lines, margins, row_labels: finder.row_labels(&tables) })
}

/// A quick test that spares most inputs the splitting of their lines.
fn may_be_header(line: &[u8], splitting: &Splitting, expected: Expectations) -> bool {
    match splitting.separator() {
        Some(separator) => {
            let corner = line.split_str(separator).next().unwrap_or_default().trim_ascii();
            expected.has_any_corner || (is_bare_corner(unquoted(corner)) && corner.len() < line.len())
        }
        None => line.starts_with(b" ") && counting(&Vec::from_iter(line.fields().take(3))).is_some(),
    }
}

/// Whether a label is a number, and not letters. `None` if it is neither.
fn is_numbered(label: &[u8]) -> Option<bool> {
    Ordinal::of(label).map(|ordinal| ordinal.series == Series::Numbers)
}

impl<'a> Fields<'a> {
    fn of(line: &'a [u8], splitting: &Splitting) -> Self {
        let mut words = splitting.words(line);
        // Between blanks, an indent stands for an empty corner.
        if splitting.is_blanks() && line.starts_with(b" ") && counting(&words).is_some() {
            words.insert(0, b"");
        }
        let reach = words.iter().rposition(|word| !word.trim_ascii().is_empty()).map_or(0, |last| last + 1);
        Self { words: words.into_iter().map(|word| unquoted(word.trim_ascii())).collect(), reach }
    }

    fn word(&self, index: usize) -> &'a [u8] {
        self.words.get(index).copied().unwrap_or_default()
    }

    /// The index of the first word that is not empty.
    fn first_filled(&self) -> Option<usize> {
        self.words.iter().position(|word| !word.is_empty())
    }

    /// Whether so many of the first words are empty.
    fn has_indent(&self, indent: usize) -> bool {
        self.words.iter().take(indent).all(|word| word.is_empty())
    }

    /// The filled words after the one with this index.
    fn cells_after(&self, index: usize) -> Vec<&'a [u8]> {
        filled(self.words.get(index + 1..).unwrap_or_default())
    }
}

impl<'a> Finder<'a> {
    /// All tables, unless there is none, or one touches the next.
    fn tables(&self) -> Option<Vec<Table>> {
        let (mut tables, mut index) = (Vec::<Table>::new(), 0);
        while index < self.lines.len() {
            match self.plate_at(index).or_else(|| self.other_table_at(index)) {
                Some(_) if tables.last().is_some_and(|last| last.lines.end == index) => return None,
                Some(table) => {
                    index = table.lines.end;
                    tables.push(table);
                }
                None => index += 1,
            }
        }
        (!tables.is_empty()).then_some(tables)
    }

    /// The plate whose first line has this index.
    fn plate_at(&self, start: usize) -> Option<Table> {
        let header = self.plate_header_at(start).filter(|header| header.counts || header.stands_out)?;
        let (labels, end) = self.plate_rows_below(start, &header);
        let is_cut_short = self.expected.is_open && end == self.lines.len();
        let both_edges_count = header.counts && (several_count(&labels) || is_cut_short);
        let is_plate = both_edges_count || header.stands_out && !labels.is_empty();
        is_plate.then_some(Table { lines: start..end, indent: header.indent, width: self.lines[start].reach, is_plate })
    }

    /// The line with this index as a header, if its words after the corner are all numbers or all letters.
    fn plate_header_at(&self, start: usize) -> Option<PlateHeader> {
        let line = &self.lines[start];
        let first_filled = line.first_filled()?;
        let first_word = line.words[first_filled];
        let is_corner = is_bare_corner(first_word) || self.expected.has_any_corner && Ordinal::of(first_word).is_none();
        let indent = if is_corner {
            first_filled
        } else {
            // The first column may have no name, and then only the rows show where the plate starts.
            let below = self.lines.get(start + 1).and_then(Fields::first_filled);
            first_filled.checked_sub(1)?.min(below.unwrap_or(usize::MAX))
        };
        let columns = line.cells_after(indent);
        let has_numbers_across = is_numbered(columns.first()?)?;
        if columns.iter().any(|name| is_numbered(name) != Some(has_numbers_across)) {
            return None;
        }
        let stands_out = if is_corner { is_bare_corner(first_word) } else { self.is_below_notes(start) };
        Some(PlateHeader { indent, has_numbers_across, counts: several_count(&columns), stands_out })
    }

    /// The labels of the rows below the header at `start`, and the index after the last of those rows. The rows end
    /// where the lines have no label and get short.
    fn plate_rows_below(&self, start: usize, header: &PlateHeader) -> (Vec<&'a [u8]>, usize) {
        let first_line = &self.lines[start];
        let (mut labels, mut end) = (Vec::new(), start + 1);
        for line in &self.lines[start + 1..] {
            let name = line.word(header.indent);
            let is_label = is_numbered(name) == Some(!header.has_numbers_across);
            let is_margin = name.is_empty() && end <= start + WIDEST_MARGIN;
            let is_full_row =
                line.reach >= first_line.reach && line.words != first_line.words && (!labels.is_empty() || is_margin);
            if !line.has_indent(header.indent) || !is_label && !is_full_row {
                break;
            }
            labels.extend(is_label.then_some(name));
            end += 1;
        }
        (labels, end)
    }

    /// Whether a line has words somewhere above it, and starts a block or reaches further than the rest of its block.
    fn is_below_notes(&self, index: usize) -> bool {
        let mut block_above = self.lines[..index].iter().rev().take_while(|line| line.reach > 0);
        !self.splitting.is_blanks()
            && self.first_worded_line.is_some_and(|worded| worded < index)
            && block_above.all(|line| line.reach < self.lines[index].reach)
    }

    /// Whether the line with this index is the first, or is below an empty one.
    fn starts_block(&self, index: usize) -> bool {
        self.lines[..index].last().is_none_or(|above| above.reach == 0)
    }

    /// Whether the line with this index starts a block of several lines that all reach equally far.
    fn starts_rectangle(&self, index: usize) -> bool {
        let mut block = self.lines[index..].iter().take_while(|line| line.reach > 0);
        self.starts_block(index)
            && block.clone().nth(1).is_some()
            && block.all(|line| line.reach == self.lines[index].reach)
    }

    /// Any other labelled table whose first line has this index. It must stand apart, since only its corner shows it.
    fn other_table_at(&self, start: usize) -> Option<Table> {
        let header = &self.lines[start];
        if header.reach < 2 || !is_bare_corner(header.words[0]) {
            return None;
        }
        let rows = self.lines[start + 1..].iter().take_while(|line| line.reach > 0);
        // The search ends at the next empty corner, so that no line is looked at for many headers.
        let is_row = |line: &&Fields<'_>| line.words.len() >= header.reach && !is_bare_corner(line.words[0]);
        let end = start + 1 + rows.take_while(is_row).count();
        if end == start + 1 || self.lines.get(end).is_some_and(|below| below.reach > 0) {
            return None;
        }
        let width = self.lines[start..end].iter().map(|line| line.reach).max()?;
        let table =
            Vec::from_iter(self.lines[start..end].iter().map(|line| line.words.iter().copied().take(width).collect()));
        let edges = Edges::of(&table, false);
        // A spreadsheet pads a title. Only above names and numbers is such a line surely no sparse row.
        let is_title = |above: &Fields<'_>| above.reach < header.reach && header.reach > 2 && edges.is_above_numbers(0);
        let is_set_apart =
            |above: &Fields<'_>| above.reach == 0 || above.words.len() < header.words.len() || is_title(above);
        (self.lines[..start].last().is_none_or(is_set_apart) && edges.are_labels()).then_some(Table {
            lines: start..end,
            indent: 0,
            width,
            is_plate: false,
        })
    }

    /// The margins, unless the tables have different indents.
    fn margins(&self, tables: &[Table]) -> Option<Margins> {
        let rows = || tables.iter().flat_map(|table| &self.lines[table.lines.clone()]);
        let width = rows().map(|row| row.reach).max()?;
        let spare = rows().map(|row| row.words.len().saturating_sub(width)).min()?;
        let (indent, separator) = (tables[0].indent, self.splitting.separator().unwrap_or_default());
        let margins = Margins { indent: separator.repeat(indent), ending: separator.repeat(spare) };
        tables.iter().all(|table| table.indent == indent).then_some(margins)
    }

    /// Whether a line outside the tables could be a row of one of them, or of another board.
    fn may_be_data(&self, index: usize, tables: &[Table]) -> bool {
        let Table { indent, width, .. } = *tables.iter().max_by_key(|table| table.width).unwrap_or(&tables[0]);
        let line = &self.lines[index];
        if !tables.iter().any(|table| table.is_plate) {
            let is_narrow = line.reach == 1 || line.reach < width && !self.expected.has_many_boards;
            return !is_narrow || !has_word(line.words[0]);
        }
        let (name, cells) = (line.word(indent), line.cells_after(indent));
        let are_numbers = !cells.is_empty() && cells.iter().all(|cell| is_number(cell));
        if are_numbers && cells.len() > 1 && line.reach.abs_diff(width) <= 1 {
            return true;
        }
        // Settings come as a name and a value, so a block of words is a board only if it is as wide as a plate.
        if line.reach == width && width > indent + 2 && self.starts_rectangle(index) {
            return true;
        }
        if has_word(name) || line.reach <= indent + 1 || !line.has_indent(indent) {
            return false;
        }
        let is_indented_remark = name.is_empty() && matches!(cells[..], [cell] if has_word(cell));
        let starts_like_board =
            self.starts_block(index) && self.lines.get(index + 1).is_some_and(|below| below.reach == line.reach);
        !is_indented_remark && (line.reach == width || starts_like_board && (are_numbers || name.len() <= 1))
    }

    /// The labels of the first plate's rows, if all tables are plates and the sample has all of that one.
    fn row_labels(&self, tables: &[Table]) -> Option<Vec<Vec<u8>>> {
        let first = &tables[0];
        let is_whole = first.lines.end < self.lines.len() && tables.iter().all(|table| table.is_plate);
        is_whole.then(|| {
            self.lines[first.lines.clone()].iter().skip(1).map(|row| row.word(first.indent).to_vec()).collect()
        })
    }
}
