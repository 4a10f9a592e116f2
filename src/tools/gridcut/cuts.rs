//! Cuts each board of an input: first to the window, and then as the other options say.

use std::rc::Rc;

use super::Cut;
use super::window::Window;
use crate::board::{
    Block, Board, CellBuf, Cells, Code, Palette, Picked, Point, Rect, Selector, Size, Transform, limits,
};
use crate::cli::{EmptyCells, Text};
use crate::error::{Error, Result};
use crate::format::screen::wide;
use crate::format::{Head, Layout};
use crate::ops::cut::{self, Cropper, Cutting, Padding};
use crate::place::Notation;
use crate::stream::{Reader, Writer};

/// Cuts the boards of one input.
pub struct Cuts<'a> {
    options: &'a Cut,
    window: &'a Window<'a>,
    writer: &'a mut Writer,
    /// The rows and columns to keep of the board in hand, unless they are a rectangle. The cropper sees only these.
    picked: Option<Rc<Picked>>,
    picked_row: CellBuf,
    cropper: Cropper,
    /// The box on the board in hand.
    frame: Option<Rect>,
    /// The cells that are not empty, and the cell to pad with.
    ink: Selector,
    fill: Text,
    /// The number of rows with no cells so far. They are written only if a later row has some.
    empty_rows: usize,
}

impl<'a> Cuts<'a> {
    /// Prepares for an input with this layout.
    pub fn new(options: &'a Cut, window: &'a Window<'a>, writer: &'a mut Writer, layout: &Layout) -> Result<Self> {
        let empty = EmptyCells::new(&options.empty, layout)?;
        Ok(Self {
            options,
            window,
            ink: Selector::new(empty.set.complement()),
            fill: writer.style().fill.clone().unwrap_or(empty.first),
            writer,
            picked: None,
            picked_row: CellBuf::default(),
            cropper: Cropper::default(),
            frame: None,
            empty_rows: 0,
        })
    }

    /// Cuts and writes all boards of the input.
    pub fn cut_boards(&mut self, notation: &Notation, reader: &mut Reader, palette: &mut Palette) -> Result<()> {
        let (needs_size, mut board) = (self.window.may_count_from_end(), Board::default());
        while let Some(head) = reader.next_board_keeping(&mut self.cropper, palette)? {
            if needs_size {
                reader.read_whole(&mut board, palette)?;
            }
            let (notation, size) = (head.notation(notation)?, if needs_size { Some(board.size()) } else { head.size });
            let picked = self.window.picked(size.unwrap_or_default(), &notation)?;
            if !needs_size && picked.can_stream(size.map_or(reader.rows().width, |size| size.cols)) {
                self.begin_board(&head, picked, size, &notation)?;
                self.cut_as_read(reader, palette)?;
            } else {
                if !needs_size {
                    read_first_rows(picked.rows.end(), &mut board, reader, palette)?;
                }
                self.begin_board(&head, picked, size.or(Some(board.size())), &notation)?;
                self.cut_held(&board, head.layout(), palette)?;
            }
            self.end_board(&head, &notation, palette)?;
        }
        Ok(())
    }

    fn cut_as_read(&mut self, reader: &mut Reader, palette: &mut Palette) -> Result<()> {
        while reader.next_rows_keeping(&mut self.cropper, palette)?.is_some() {
            let rows = reader.rows();
            let Some(picked) = self.picked.clone() else {
                self.cut_rows(rows, palette)?;
                if self.cropper.is_full() || self.frame_fits() {
                    reader.enough_of_board();
                }
                continue;
            };
            let gap = self.writer.gap(reader.layout(), palette);
            for (old_index, row) in rows.range().zip(rows.rows()) {
                if let Some(index) = picked.rows.position(old_index) {
                    self.cut_picked_row(row, index, &picked, gap, palette)?;
                }
            }
            if picked.rows.end() <= rows.range().end {
                reader.enough_of_board();
            }
        }
        Ok(())
    }

    fn cut_held(&mut self, board: &Board, layout: &Layout, palette: &mut Palette) -> Result<()> {
        let Some(picked) = self.picked.clone() else {
            return board.blocks().try_for_each(|rows| self.cut_rows(rows, palette));
        };
        let gap = self.writer.gap(layout, palette);
        for (index, old_index) in picked.rows.iter().enumerate() {
            self.cut_picked_row(board.row(old_index), index, &picked, gap, palette)?;
        }
        Ok(())
    }

    /// Takes the listed columns of a row, which has become the one with this index.
    fn cut_picked_row(
        &mut self,
        row: Cells<'_>,
        index: usize,
        picked: &Picked,
        gap: Code,
        palette: &Palette,
    ) -> Result<()> {
        let mut cells = std::mem::take(&mut self.picked_row);
        picked.cols.take(row, gap, &mut cells);
        self.cut_rows(Block::of_row(cells.cells(), index), palette)?;
        self.picked_row = cells;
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

    /// Prepares for a board, whose size must be given unless its rows are cut as they come.
    fn begin_board(
        &mut self,
        head: &Head,
        mut picked: Picked,
        mut size: Option<Size>,
        notation: &Notation,
    ) -> Result<()> {
        if let Some(size) = size.filter(|_| picked.as_rect().is_none()) {
            picked = picked.within(size);
        }
        let part = picked.as_rect();
        if part.is_none() {
            size = size.map(|_| picked.size());
        }
        self.picked = part.is_none().then(|| Rc::new(picked));
        let part = part.unwrap_or(Transform::NONE.part);
        self.frame = self.window.frame(&part, notation)?;
        self.cropper.aim(part, self.frame.as_ref());
        self.empty_rows = 0;
        if self.streams() {
            let (part, step) = (self.cropper.part.clone(), self.step());
            let size = size.map(|size| part.within(size).size().in_steps_of(step));
            self.writer.begin(
                head,
                size,
                Transform { picked: self.picked.clone(), step, ..Transform::of_part(part) },
            )?;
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
            let transform = cutting.transform(self.cropper.part.corner(), part.corner());
            self.writer.begin(head, Some(part.size()), Transform { picked: self.picked.clone(), ..transform })?;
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

/// Makes `board` the rows of the board that has just begun, as far as the row before `end`.
fn read_first_rows(end: usize, board: &mut Board, reader: &mut Reader, palette: &mut Palette) -> Result<()> {
    board.clear();
    while let Some(rows) = reader.next_rows_keeping(board, palette)? {
        if rows.first_row < end {
            board.push(rows.within(0..end))?;
        }
        if rows.range().end >= end {
            reader.enough_of_board();
        }
    }
    Ok(())
}
