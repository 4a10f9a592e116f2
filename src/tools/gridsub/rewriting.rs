//! Runs passes, and writes the boards that they leave, or counts their changes.

use super::compiler::Compiler;
use super::life_setup::{LifeSetup, Plane};
use super::{Substitute, failure};
use crate::board::{Block, Board, CellKind, Offset, Palette, Rewrite, Size, Transform};
use crate::error::{Error, Result};
use crate::format::Head;
use crate::ops::rules::{EndlessOutcome, Engine, Passes, Progress, Rewriter, SparseBoard};
use crate::records::{Column, RecordWriter, Value};
use crate::stream::{Reader, Writer};

/// The columns of the record of `-c`.
pub const COUNT_COLUMNS: [Column; 2] = [Column::One("passes"), Column::One("changed")];

/// Where the results of a run go.
pub enum Results {
    Boards(Writer),
    /// The records of `-c` or `--cycle`.
    Records(Box<RecordWriter>),
}

/// Rewrites all boards of one input. A single pass of one stage streams, and anything else holds each board.
pub fn rewrite_input(
    options: &Substitute,
    compiler: &mut Compiler<'_, Engine>,
    reader: &mut Reader,
    results: &mut Results,
    palette: &mut Palette,
) -> Result<()> {
    if let Results::Records(records) = results {
        records.begin_input(reader.name(), reader.boards())?;
    }
    // Where cells have types, a rewritten cell has another code, and only its text tells whether it has changed.
    let compares_texts =
        options.filter.in_place && reader.events().has_typed_cells() && reader.layout().kind == CellKind::Words;
    let mut rewriting = Rewriting { options, setup: compiler.begin_input(reader)?, results, has_changed: false };
    if options.passes() == Passes::UpTo(1)
        && !compares_texts
        && !rewriting.setup.depends_on_board
        && let Some(rewriter) = compiler.runner(&rewriting.setup)?.only_rewriter()
        && !rewriter.prefers_held_board()
    {
        rewriting.stream_boards(rewriter, reader, palette)?;
    } else {
        rewriting.hold_boards(compiler, compares_texts, reader, palette)?;
    }
    // `--strip` and `--life` change a file even where they change no cell.
    let has_changed = rewriting.has_changed || reader.events().options().strip || options.rules.life.is_some();
    match results {
        Results::Boards(writer) if !has_changed => writer.report_no_change(),
        Results::Records(records) if !reader.has_had_board() => records.record(&[Value::Number(0); 2])?,
        _ => {}
    }
    Ok(())
}

/// The work on one input.
struct Rewriting<'a> {
    options: &'a Substitute,
    setup: LifeSetup<'a>,
    results: &'a mut Results,
    /// Whether any cell of the input has changed. This is known under `-c` and `--in-place`.
    has_changed: bool,
}

impl Rewriting<'_> {
    /// Runs a single pass over the rows as they come.
    fn stream_boards(&mut self, rewriter: &mut Rewriter, reader: &mut Reader, palette: &mut Palette) -> Result<()> {
        if self.options.count || self.options.filter.in_place {
            // Changes are counted by comparing codes, so the palette must give no duplicates.
            rewriter.count_changes();
        } else if self.setup.life.is_none() {
            palette.allow_duplicates();
        }
        while let Some(head) = reader.next_board_keeping(rewriter, palette)? {
            rewriter.begin(palette);
            let transform = Transform { rewrite: Some(self.rewrite(1)), ..Transform::NONE };
            match self.results {
                Results::Boards(writer) => writer.begin(&head, head.size, transform)?,
                Results::Records(records) => records.begin_board(&head)?,
            }
            while let Some(block) = reader.next_rows_keeping(rewriter, palette)? {
                if let Some(life) = &mut self.setup.life {
                    life.look(block.cells, palette);
                }
                rewriter.feed(block, palette, |rows| self.write_rows(rows, palette))?;
            }
            if let Some(life) = &mut self.setup.life {
                life.end_board()?;
            }
            rewriter.end_board(palette, |rows| self.write_rows(rows, palette))?;
            self.end_board(
                Progress { passes: rewriter.changed().min(1), changed: rewriter.changed() as u128 },
                palette,
            )?;
        }
        Ok(())
    }

    fn write_rows(&mut self, rows: Block<'_>, palette: &Palette) -> Result<()> {
        match self.results {
            Results::Boards(writer) => writer.rows(rows, palette),
            Results::Records(_) => Ok(()),
        }
    }

    /// Runs any number of passes over each board whole.
    fn hold_boards(
        &mut self,
        compiler: &mut Compiler<'_, Engine>,
        compares_texts: bool,
        reader: &mut Reader,
        palette: &mut Palette,
    ) -> Result<()> {
        let mut board = Board::default();
        while let Some(head) = reader.next_board(palette)? {
            if let Results::Records(records) = self.results {
                records.begin_board(&head)?;
            }
            reader.read_whole(&mut board, palette)?;
            self.setup.begin_board(&head)?;
            let engine = compiler.runner(&self.setup)?;
            let (before, had_changed) = (compares_texts.then(|| board.clone()), self.has_changed);
            let progress = self.run_held(engine, &head, &mut board, palette)?;
            self.end_board(progress, palette)?;
            if let Some(before) = before {
                let text = |code| palette.text(code);
                self.has_changed = had_changed || before.cells().iter().map(text).ne(board.cells().iter().map(text));
            }
        }
        Ok(())
    }

    fn run_held(
        &mut self,
        engine: &mut Engine,
        head: &Head,
        board: &mut Board,
        palette: &mut Palette,
    ) -> Result<Progress> {
        let (first_size, passes) = (board.size(), self.options.passes());
        let plane = self.setup.lay_out(board, palette)?;
        let explain = |failure| failure::explain(failure, &plane);
        match &plane {
            Plane::Bounded { corner } => {
                let progress = engine.run(board, passes, palette).map_err(explain)?;
                let transform = self.transform(first_size, *corner, progress);
                if let Results::Boards(writer) = self.results {
                    writer.begin(head, Some(board.size()), transform)?;
                    writer.all_rows(board, &[], palette)?;
                }
                Ok(progress)
            }
            Plane::Endless { dead } => {
                let EndlessOutcome { progress, board } =
                    engine.run_endless(board, dead, passes, palette).map_err(explain)?;
                let transform = self.transform(first_size, board.corner(), progress);
                if let Results::Boards(writer) = self.results {
                    writer.begin(head, Some(board.size()), transform)?;
                    write_sparse(&board, writer, palette)?;
                }
                Ok(progress)
            }
        }
    }

    /// How a result, whose top left is at `corner`, lies on the board that was read.
    fn transform(&self, first_size: Size, corner: Offset, progress: Progress) -> Transform {
        // All passes that were asked for count as generations, even after the board has settled.
        let passes = if let Passes::UpTo(passes) = self.options.passes() { passes } else { progress.passes };
        Transform { corner, rewrite: Some(self.rewrite(passes)), ..Transform::of_whole(first_size) }
    }

    fn rewrite(&self, passes: usize) -> Rewrite {
        Rewrite { passes, automaton: self.setup.automaton.as_ref().and_then(|automaton| automaton.spelling.clone()) }
    }

    /// Ends the board that is written, or writes its record.
    fn end_board(&mut self, Progress { passes, changed }: Progress, palette: &Palette) -> Result<()> {
        self.has_changed |= changed > 0;
        match self.results {
            Results::Boards(writer) => writer.end(palette),
            Results::Records(records) => {
                let too_many = |_| Error::new("the changes pass the limit of 2^64", "ask for fewer passes");
                records.record(&[Value::Number(passes), Value::Number(changed.try_into().map_err(too_many)?)])
            }
        }
    }
}

fn write_sparse(board: &SparseBoard<'_>, writer: &mut Writer, palette: &Palette) -> Result<()> {
    let mut runs = Vec::new();
    board.each_row(|rows| {
        runs.clear();
        runs.extend(rows.runs.iter().map(|run| (run.code, run.count)));
        writer.runs(&runs, rows.count, palette)
    })
}
