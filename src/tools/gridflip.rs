//! `gridflip`: turns, mirrors and converts boards.

use bpaf::{Parser, construct};

use crate::board::{Board, CellBuf, CellKind, Code, IndexedBoard, Orientation, Palette, Size, Transform};
use crate::cli::{
    About, BoardNumbers, FilterOptions, OptionTable, Options, Outcome, Text, Tool, at_most_one, check_order, choose,
    invalid,
};
use crate::error::{Error, Result};
use crate::format::screen::wide;
use crate::format::{Labelling, ReadOptions};
use crate::ops::canonical::Canonizer;
use crate::ops::flip::Flipper;
use crate::ops::glyphs::{GlyphTurner, Glyphs};
use crate::stream::{Console, Reader, Writer};

/// The options.
pub struct Flip {
    board: Option<BoardNumbers>,
    glyphs: bool,
    under_labels: bool,
    filter: FilterOptions,
}

impl Options for Flip {
    fn parser(table: &mut OptionTable) -> Box<dyn Parser<Self>> {
        let board = table.general.optional("--board=LIST", "change only these boards, from 1, as in 1,4..6");
        let glyphs = table.general.switch("--glyphs", "turn arrows, slashes and brackets too");
        let under_labels = table.general.switch("--under-labels", "as --labels, but the labels stay where they are");
        let filter = FilterOptions::parser(table);
        construct!(Self { board, glyphs, under_labels, filter }).boxed()
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Operation {
    Orient(Orientation),
    Canonical,
}

impl Tool for Flip {
    const ABOUT: About = About {
        name: "gridflip",
        summary: "turn, mirror and convert boards",
        usage: &["[OPTION...] OPERATION [FILE...]"],
        details: "OPERATION is one of:\n \
                  cw, ccw, 180               turn clockwise, anticlockwise, or half round\n \
                  lr, tb                     swap left and right, or top and bottom\n \
                  transpose, antitranspose   mirror in a diagonal\n \
                  none                       only convert, with --to\n \
                  canonical                  the same one of the eight, however the board lies",
        example: r"gridflip cw --inline 'abc\ndef'",
        verbs: &["none", "cw", "180", "ccw", "lr", "tb", "transpose", "antitranspose", "canonical"],
    };

    fn run(self, operands: Vec<Text>, console: &Console) -> Result<Outcome> {
        let (operation, files) = read_operation(&operands)?;
        at_most_one(&[("canonical", operation == Operation::Canonical), ("--glyphs", self.glyphs)])?;
        let options = self.filter.input.read_options();
        at_most_one(&[("--under-labels", self.under_labels), ("--no-labels", options.labels == Labelling::Absent)])?;
        let options = if self.under_labels { ReadOptions { labels: Labelling::Present, ..options } } else { options };
        let (mut run, mut writer) =
            self.filter.start_run(files, options, BoardNumbers::changing(self.board.as_ref()), console)?;
        run.each_input(self.filter.output.needs(), |reader, palette| match operation {
            Operation::Orient(Orientation::NONE) => copy(reader, &mut writer, palette),
            _ if self.under_labels => self.turn_under_labels(operation, reader, &mut writer, palette),
            Operation::Orient(orientation) => self.turn(orientation, reader, &mut writer, palette),
            Operation::Canonical => turn_to_canonical(reader, &mut writer, palette),
        })?;
        Ok(Outcome::Yes)
    }
}

/// Writes rows as they come.
fn copy(reader: &mut Reader, writer: &mut Writer, palette: &mut Palette) -> Result<()> {
    palette.allow_duplicates();
    while let Some(head) = reader.next_board(palette)? {
        writer.begin(&head, head.size, Transform::NONE)?;
        while let Some(rows) = reader.next_rows(palette)? {
            writer.rows(rows, palette)?;
        }
        writer.end(palette)?;
    }
    Ok(())
}

impl Flip {
    fn turn(
        &self,
        orientation: Orientation,
        reader: &mut Reader,
        writer: &mut Writer,
        palette: &mut Palette,
    ) -> Result<()> {
        let mut glyphs = self.turning_glyphs(reader.layout().kind).map(|glyphs| GlyphTurner::new(orientation, glyphs));
        let (mut board, mut flipper) = (IndexedBoard::default(), Flipper::default());
        palette.allow_duplicates();
        while let Some(head) = reader.next_board(palette)? {
            reader.read_indexed(&mut board, palette)?;
            wide::check_turn(orientation, |cell| board.contains(cell), palette)?;
            if let Some(glyphs) = &mut glyphs {
                glyphs.turn(&mut board, palette);
            }
            let transform = Transform { orientation, ..Transform::of_whole(board.size()) };
            writer.begin(&head, Some(orientation.size(board.size())), transform)?;
            let gap = writer.gap(reader.layout(), palette);
            flipper.flip_indexed(&mut board, orientation, gap, |row| writer.row(row, palette))?;
            writer.end(palette)?;
        }
        Ok(())
    }

    /// Turns the cells of each table, and leaves its labels where they are. A last column that has no name stays too.
    fn turn_under_labels(
        &self,
        operation: Operation,
        reader: &mut Reader,
        writer: &mut Writer,
        palette: &mut Palette,
    ) -> Result<()> {
        let (mut table, mut cells) = (Board::default(), CellBuf::default());
        while let Some(head) = reader.next_board(palette)? {
            reader.read_whole(&mut table, palette)?;
            let (size, gap) = (table.size(), writer.gap(reader.layout(), palette));
            let named_cols = head.labels.as_ref().and_then(|labels| labels.named_columns()).unwrap_or(size.cols);
            let mut named = Board::default();
            table.rows().try_for_each(|row| named.push_row(row.slice(0..named_cols)))?;
            let turned = self.turned_within_size(operation, &named, reader.layout().kind, gap, palette)?;
            writer.begin(&head, Some(size), Transform::of_whole(size))?;
            for (row, old_row) in turned.rows().zip(table.rows()) {
                cells.assign(row);
                if old_row.len() > named_cols {
                    cells.pad(named_cols, gap);
                    cells.extend(old_row.slice(named_cols..usize::MAX));
                }
                writer.row(cells.cells(), palette)?;
            }
            writer.end(palette)?;
        }
        Ok(())
    }

    /// A board after an operation. Fails if that changes its size.
    fn turned_within_size(
        &self,
        operation: Operation,
        board: &Board,
        kind: CellKind,
        gap: Code,
        palette: &mut Palette,
    ) -> Result<Board> {
        let mut turned = Board::default();
        let Operation::Orient(orientation) = operation else {
            let mut canonizer = Canonizer::new(b"", kind);
            let mut form = canonizer.form(board, gap, palette)?;
            check_same_size(form.transform.orientation, board.size())?;
            form.each_row(|row| turned.push_row(row))?;
            return Ok(turned);
        };
        check_same_size(orientation, board.size())?;
        let mut indexed = IndexedBoard::default();
        board.blocks().try_for_each(|block| indexed.push(block))?;
        if let Some(glyphs) = self.turning_glyphs(kind) {
            GlyphTurner::new(orientation, glyphs).turn(&mut indexed, palette);
        }
        Flipper::default().flip_indexed(&mut indexed, orientation, gap, |row| turned.push_row(row))?;
        Ok(turned)
    }

    /// The characters that turn on a board of this kind. A word is text, even if it is one piece of a line.
    fn turning_glyphs(&self, kind: CellKind) -> Option<Glyphs> {
        if self.glyphs { Some(Glyphs::All) } else { kind.is_drawn().then_some(Glyphs::Drawing) }
    }
}

fn turn_to_canonical(reader: &mut Reader, writer: &mut Writer, palette: &mut Palette) -> Result<()> {
    let mut canonizer = Canonizer::new(reader.layout().format.floors, reader.layout().kind);
    let mut board = Board::default();
    while let Some(head) = reader.next_board(palette)? {
        reader.read_whole(&mut board, palette)?;
        let mut form = canonizer.form(&board, writer.gap(reader.layout(), palette), palette)?;
        wide::check_turn(form.transform.orientation, |cell| board.contains(cell), palette)?;
        let size = form.transform.orientation.size(form.transform.part.size());
        writer.begin(&head, Some(size), form.transform.clone())?;
        form.each_row(|row| writer.row(row, palette))?;
        writer.end(palette)?;
    }
    Ok(())
}

/// Refuses a turn after which the cells would no longer fit under their labels.
fn check_same_size(orientation: Orientation, old: Size) -> Result<()> {
    let new = orientation.size(old);
    if new != old {
        let cause = format!("--under-labels keeps the size {old}, which {} would make {new}", orientation.name);
        return Err(Error::new(cause, "use --labels to turn the labels too"));
    }
    Ok(())
}

/// The OPERATION, and the operands after it.
fn read_operation(operands: &[Text]) -> Result<(Operation, &[Text])> {
    let Some((name, files)) = operands.split_first() else {
        return Err(Error::new("an OPERATION is needed", "try gridflip cw FILE"));
    };
    if let Some(ours) = usual_name(name) {
        return Err(invalid(name, "an operation", &format!("write {ours}")));
    }
    let orientations = Orientation::ALL.map(|orientation| (orientation.name, Operation::Orient(orientation)));
    let operation = choose(name, "an operation", orientations.into_iter().chain([("canonical", Operation::Canonical)]));
    if operation.is_err() {
        check_order(operands, files, "the OPERATION")?;
    }
    Ok((operation?, files))
}

/// What to write instead of a name that other programs use for an operation.
fn usual_name(operation: &[u8]) -> Option<&'static str> {
    match operation {
        b"90" | b"-270" | b"right" => Some("cw for a quarter turn clockwise, or ccw"),
        b"270" | b"-90" | b"left" => Some("ccw for a quarter turn anticlockwise, or cw"),
        b"h" | b"v" | b"horizontal" | b"vertical" | b"mirror" => {
            Some("lr to swap left and right, or tb for top and bottom")
        }
        _ => None,
    }
}
