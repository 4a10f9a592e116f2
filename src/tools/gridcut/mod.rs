//! `gridcut`: crops, trims, pads, thins out and tiles boards, and picks them from a collection.

mod filter;
mod window;

use bpaf::{Parser, construct};
use filter::BoardFilter;
use window::Window;

use crate::board::{Block, Board, CellBuf, Cells, Palette, Point, Rect, Selector, Size, Transform, limits};
use crate::cli::{
    About, BoardNumbers, EmptyCells, Expect, FilterOptions, OptionTable, Options, Outcome, PlaceOptions, SetArgument,
    Text, Tool, only_with,
};
use crate::error::{Error, Result};
use crate::format::screen::wide;
use crate::format::{Head, Hold, Needs, Notes};
use crate::ops::cut::{self, Cropper, Cutting, Padding};
use crate::place::Notation;
use crate::stream::{Console, Reader, Writer};

/// The options.
pub struct Cut {
    board: Option<BoardNumbers>,
    keep_notes: bool,
    expect: Vec<Expect>,
    unique: bool,
    rows: Option<Text>,
    cols: Option<Text>,
    frame: Option<Text>,
    trim: bool,
    empty: SetArgument,
    pad: Option<usize>,
    step: Option<Size>,
    tiles: Option<Size>,
    places: PlaceOptions,
    filter: FilterOptions,
}

impl Options for Cut {
    fn parser(table: &mut OptionTable) -> Box<dyn Parser<Self>> {
        let board = table.general.optional("--board=LIST", "keep only these boards, from 1, as in 1,4..6");
        let keep_notes = table.general.switch("--keep-notes", "keep their notes too");
        let expect = table.general.many("--expect=SET=RANGE", "keep the boards with that many cells of SET");
        let unique = table.general.switch("--unique", "keep each board once, however it is turned");
        let rows = table.general.optional("--rows=RANGE", "keep these rows; -1 is the last");
        let cols = table.general.optional("--cols=RANGE", "keep these columns");
        let frame = table.general.optional("--box=BOX", "keep the box ROW,COL,ROWS,COLS, or B2:D5");
        let trim = table.general.switch("--trim", "cut away the empty rows and columns at the edges");
        let empty = table.general.set("--empty=SET", "the cells that are empty (default .)");
        let pad = table.general.optional("--pad=N", "fill short rows, and add a margin of N");
        let step = table.general.optional("--step=SIZE", "thin out: 2x3 keeps every 2nd row and 3rd column");
        let tiles = table.general.optional("--tiles=SIZE", "cut the board into boards of this size");
        let places = PlaceOptions::parser(table);
        let filter = FilterOptions::parser(table);
        construct!(Self {
            board,
            keep_notes,
            expect,
            unique,
            rows,
            cols,
            frame,
            trim,
            empty,
            pad,
            step,
            tiles,
            places,
            filter
        })
        .boxed()
    }
}

impl Tool for Cut {
    const ABOUT: About = About {
        name: "gridcut",
        summary: "crop, trim, pad and pick boards",
        usage: &["[OPTION...] [FILE...]"],
        details: "The options apply in the order below. A RANGE is A, A..B, A.. or ..B, with both\n\
                  ends included. SIZE is N or ROWSxCOLS.",
        example: r"gridcut --trim --pad 1 --fill '#' --inline '....\n.A..\n..B.'",
        verbs: &[],
    };

    fn run(self, operands: Vec<Text>, console: &Console) -> Result<Outcome> {
        self.validate()?;
        let choice = if self.copies_other_boards() {
            BoardNumbers::changing(self.board.as_ref())
        } else {
            BoardNumbers::keeping(self.board.as_ref())
        };
        let (mut run, mut writer) =
            self.filter.start_run(&operands, self.filter.input.read_options(), choice, console)?;
        let notation = self.places.notation(run.options())?;
        let window = Window { rows: self.rows.as_ref(), cols: self.cols.as_ref(), frame: self.frame.as_ref() };
        let board_filter = BoardFilter::new(&self.expect, self.unique);
        let keeps_notes = self.tiles.is_none() && (self.board.is_none() || self.keep_notes || board_filter.is_some());
        let notes = if keeps_notes || self.filter.in_place { Notes::Kept } else { Notes::Dropped };
        let hold = if board_filter.is_some() { Hold::Always } else { Hold::Never };
        let has_ranges = self.empty.has_range() || self.expect.iter().any(|expect| expect.set.has_range());
        let needs = Needs { notes, hold, has_ranges, ..self.filter.output.needs() };
        let names_rows = self.rows.is_some() || self.frame.is_some();
        let needs = if names_rows { needs.finding_places(&notation) } else { needs.printing_places(&notation) };

        run.each_input(needs, |reader, palette| {
            if !reader.places_depend_on_board(&notation) {
                window.check(&notation)?;
            }
            if let Some(board_filter) = &board_filter {
                board_filter.apply(writer.style(), reader)?;
            }
            let empty = EmptyCells::new(&self.empty, reader.layout())?;
            let mut cuts = Cuts {
                options: &self,
                window: &window,
                ink: Selector::new(empty.set.complement()),
                fill: writer.style().fill.clone().unwrap_or(empty.first),
                writer: &mut writer,
                cropper: Cropper::default(),
                frame: None,
                empty_rows: 0,
            };
            cuts.cut_boards(&notation, reader, palette)
        })?;
        Ok(Outcome::yes_if(board_filter.is_none_or(|board_filter| board_filter.has_kept())))
    }
}

impl Cut {
    /// Whether `--board` says which boards to cut, and not which to keep.
    fn copies_other_boards(&self) -> bool {
        let has_window = self.rows.is_some() || self.cols.is_some() || self.frame.is_some();
        let cuts = has_window || self.trim || self.pad.is_some() || self.step.is_some() || self.tiles.is_some();
        self.board.is_some() && self.filter.in_place && cuts
    }

    fn validate(&self) -> Result<()> {
        if self.copies_other_boards() && (self.unique || !self.expect.is_empty()) {
            let cause = "--board with a cut keeps all boards of the file, but --expect and --unique drop some";
            return Err(Error::new(cause, "run one command for the cut, and another for those"));
        }
        only_with("--trim or --pad", self.trim || self.pad.is_some(), &[("--empty", self.empty.is_given())])?;
        only_with(
            "--board, --expect or --unique",
            self.board.is_some() || self.unique || !self.expect.is_empty(),
            &[("--keep-notes", self.keep_notes)],
        )?;
        if self.pad.is_some_and(|margin| margin > limits::SIDE_CELLS / 2) {
            Err(limits::side_too_long())
        } else {
            Ok(())
        }
    }
}

/// Cuts the boards of one input.
struct Cuts<'a> {
    options: &'a Cut,
    window: &'a Window<'a>,
    writer: &'a mut Writer,
    cropper: Cropper,
    /// The box on the board in hand.
    frame: Option<Rect>,
    /// The cells that are not empty, and the cell to pad with.
    ink: Selector,
    fill: Text,
    /// The number of rows with no cells so far. They are written only if a later row has some.
    empty_rows: usize,
}

impl Cuts<'_> {
    fn cut_boards(&mut self, notation: &Notation, reader: &mut Reader, palette: &mut Palette) -> Result<()> {
        let (needs_size, mut board) = (self.window.may_count_from_end(), Board::default());
        while let Some(head) = reader.next_board_keeping(&mut self.cropper, palette)? {
            if needs_size {
                reader.read_whole(&mut board, palette)?;
            }
            let notation = head.notation(notation)?;
            if needs_size {
                self.begin_board(&head, Some(board.size()), &notation)?;
                board.blocks().try_for_each(|rows| self.cut_rows(rows, palette))?;
            } else {
                self.begin_board(&head, head.size, &notation)?;
                while let Some(rows) = reader.next_rows_keeping(&mut self.cropper, palette)? {
                    self.cut_rows(rows, palette)?;
                    if self.cropper.is_full() || self.frame_fits() {
                        reader.enough_of_board();
                    }
                }
            }
            self.end_board(&head, &notation, palette)?;
        }
        Ok(())
    }

    /// Whether rows can be written as they come.
    fn streams(&self) -> bool {
        let Cut { trim, pad, tiles, .. } = self.options;
        self.window.frame.is_none() && !trim && pad.is_none() && tiles.is_none()
    }

    fn step(&self) -> Size {
        self.options.step.unwrap_or(Size::square(1))
    }

    /// Prepares for a board, whose size must be given if the window counts from its end.
    fn begin_board(&mut self, head: &Head, size: Option<Size>, notation: &Notation) -> Result<()> {
        let part = self.window.part(size.unwrap_or_default(), notation)?;
        self.frame = self.window.frame(&part, notation)?;
        self.cropper.aim(part, self.frame.as_ref());
        self.empty_rows = 0;
        if self.streams() {
            let (part, step) = (self.cropper.part.clone(), self.step());
            let size = size.map(|size| part.within(size).size().in_steps_of(step));
            self.writer.begin(head, size, Transform { step, ..Transform::of_part(part) })?;
        }
        Ok(())
    }

    fn cut_rows(&mut self, block: Block<'_>, palette: &Palette) -> Result<()> {
        let block = self.cropper.feed(block);
        if self.streams() {
            return self.write_at_once(block, palette);
        }
        let Cropper { part, kept, .. } = &mut self.cropper;
        block.rows().try_for_each(|row| kept.push_row(row.slice(part.cols.clone())))
    }

    fn end_board(&mut self, head: &Head, notation: &Notation, palette: &mut Palette) -> Result<()> {
        if let Some(frame) = &self.frame
            && !self.frame_fits()
        {
            let outside = notation.describe_outside(frame.last().into(), self.cropper.window_size);
            let remedy = "make it smaller, or use --rows and --cols";
            return Err(Error::new(format!("the box's last cell {outside}"), remedy));
        }
        if self.cropper.kept.size().area() > 0 { self.write_kept(head, palette) } else { self.writer.end(palette) }
    }

    fn frame_fits(&self) -> bool {
        self.frame.as_ref().is_some_and(|frame| frame.within(self.cropper.window_size) == *frame)
    }

    fn write_at_once(&mut self, block: Block<'_>, palette: &Palette) -> Result<()> {
        let (Rect { rows, cols }, step) = (&self.cropper.part, self.step());
        let kept = block.range().zip(block.rows()).filter(|(row, _)| (row - rows.start).is_multiple_of(step.rows));
        if self.cropper.window_size.cols == 0 && self.window.has_ranges() {
            self.empty_rows += kept.count();
            return Ok(());
        }
        for _ in 0..std::mem::take(&mut self.empty_rows) {
            self.writer.row(Cells::default(), palette)?;
        }
        if cols.start == 0 && cols.end >= block.width && self.options.step.is_none() {
            return self.writer.rows(block, palette);
        }
        let mut buffer = CellBuf::default();
        for (_, row) in kept {
            self.writer.row(cut::thin(row.slice(cols.clone()), step.cols, &mut buffer), palette)?;
        }
        Ok(())
    }

    fn write_kept(&mut self, head: &Head, palette: &mut Palette) -> Result<()> {
        let padding = self.options.pad.map(|margin| Padding { margin, fill: palette.argument_code(&self.fill) });
        let mut cutting = Cutting { step: self.step(), ..Cutting::whole(&self.cropper.kept, padding) };
        if self.options.trim {
            let Some(bounds) = cut::bounds(&self.cropper.kept, &mut self.ink, palette) else { return Ok(()) };
            cutting.part = wide::with_whole_characters(bounds, &self.cropper.kept);
        }
        if padding.is_some() {
            limits::check_sides(cutting.size())?;
        }
        let (tile, mut buffer) = (self.options.tiles.unwrap_or(cutting.size()), CellBuf::default());
        for at in cutting.size().in_steps_of(tile).points() {
            let part =
                Rect::new(Point { row: at.row * tile.rows, col: at.col * tile.cols }, tile).within(cutting.size());
            self.writer.begin(head, Some(part.size()), cutting.transform(self.cropper.part.corner(), part.corner()))?;
            // Short rows may leave a tile with no cell, which could not be written.
            let is_void = self.options.tiles.is_some()
                && part.rows.clone().all(|row| cutting.row(row, part.cols.clone(), &mut buffer).is_empty());
            for row in part.rows {
                if is_void {
                    buffer.clear();
                    buffer.pad(part.cols.len(), palette.argument_code(&self.fill));
                    self.writer.row(buffer.cells(), palette)?;
                } else {
                    self.writer.row(cutting.row(row, part.cols.clone(), &mut buffer), palette)?;
                }
            }
            self.writer.end(palette)?;
        }
        Ok(())
    }
}
