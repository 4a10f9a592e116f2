//! Runs passes, and writes the boards that they leave, or counts their changes.

use super::Substitute;
use super::arena::{Arena, Ground};
use super::compiler::Compiler;
use super::failure;
use crate::board::{Block, Board, CellKind, Offset, Rewrite, Size, Transform};
use crate::error::{Error, Result};
use crate::ops::rules::{EndlessOutcome, Engine, Passes, Progress, Rewriter, SparseBoard};
use crate::records::{Column, Value};
use crate::stream::{Context, Flow, RowSink, Stream};

/// The columns of the record of `-c`.
pub const COUNT_COLUMNS: [Column; 2] = [Column::One("passes"), Column::One("changed")];

/// The work on one input.
pub struct Rewriting<'a> {
    options: &'a Substitute,
    arena: Arena<'a>,
    /// Whether any cell of the input has changed. This is known under `-c` and `--in-place`.
    pub has_changed: bool,
}

impl<'a> Rewriting<'a> {
    /// Nothing has changed yet.
    pub fn new(options: &'a Substitute, arena: Arena<'a>) -> Self {
        Self { options, arena, has_changed: false }
    }

    /// Rewrites all boards. A single pass of one stage streams, and anything else holds each board.
    pub fn run(&mut self, compiler: &mut Compiler<'_, Engine>, stream: &mut Stream<'_>) -> Result<()> {
        // Where cells have types, one that is written anew has another code, and only its text tells if it has changed.
        let compares_texts =
            self.options.filter.in_place && stream.input().has_typed_cells() && stream.layout().kind == CellKind::Words;
        if self.options.passes() == Passes::UpTo(1)
            && !compares_texts
            && !self.arena.depends_on_board
            && let Some(rewriter) = compiler.runner(&self.arena)?.only_rewriter()
            && !rewriter.prefers_held_board()
        {
            if self.options.count || self.options.filter.in_place {
                rewriter.count_changes();
            }
            return stream.scan(rewriter, self);
        }
        stream.each_board(|board, cx| {
            self.arena.begin_board(cx)?;
            let engine = compiler.runner(&self.arena)?;
            let (before, had_changed) = (compares_texts.then(|| board.clone()), self.has_changed);
            self.run_held(engine, board, cx)?;
            if let Some(before) = before {
                let text = |code| cx.palette.text(code);
                self.has_changed = had_changed || before.cells().iter().map(text).ne(board.cells().iter().map(text));
            }
            Ok(())
        })
    }

    fn run_held(&mut self, engine: &mut Engine, board: &mut Board, cx: &mut Context<'_>) -> Result<()> {
        let (first_size, passes) = (board.size(), self.options.passes());
        let ground = self.arena.lay_out(board, cx)?;
        let explain = |failure| failure::explain(failure, &ground);
        match &ground {
            Ground::Bounded { corner } => {
                let progress = engine.run(board, passes, cx.palette).map_err(explain)?;
                self.report(progress, cx)?;
                if !self.options.count {
                    cx.begin_result(Some(board.size()), self.transform(first_size, *corner, progress))?;
                    cx.write_all_rows(board, &[])?;
                }
            }
            Ground::Endless { dead } => {
                let EndlessOutcome { progress, board } =
                    engine.run_endless(board, dead, passes, cx.palette).map_err(explain)?;
                self.report(progress, cx)?;
                if !self.options.count {
                    cx.begin_result(Some(board.size()), self.transform(first_size, board.corner(), progress))?;
                    write_sparse(&board, cx)?;
                }
            }
        }
        Ok(())
    }

    /// How a result, whose top left is at `corner`, lies on the board that was read.
    fn transform(&self, first_size: Size, corner: Offset, progress: Progress) -> Transform {
        // A board that has settled still gets older.
        let passes = if let Passes::UpTo(passes) = self.options.passes() { passes } else { progress.passes };
        Transform { corner, rewrite: Some(self.rewrite(passes)), ..Transform::of_whole(first_size) }
    }

    fn rewrite(&self, passes: usize) -> Rewrite {
        Rewrite { passes, automaton: self.arena.automaton.as_ref().and_then(|automaton| automaton.spelling.clone()) }
    }

    fn report(&mut self, Progress { passes, changed }: Progress, cx: &Context<'_>) -> Result<()> {
        self.has_changed |= changed > 0;
        if !self.options.count {
            return Ok(());
        }
        let changed =
            changed.try_into().map_err(|_| Error::new("the changes pass the limit of 2^64", "ask for fewer passes"))?;
        cx.records.record(&[Value::Number(passes), Value::Number(changed)])
    }
}

fn write_sparse(board: &SparseBoard<'_>, cx: &mut Context<'_>) -> Result<()> {
    let mut runs = Vec::new();
    board.each_row(|rows| {
        runs.clear();
        runs.extend(rows.runs.iter().map(|run| (run.code, run.count)));
        cx.write_runs(&runs, rows.count)
    })
}

/// A single pass, which streams.
impl RowSink<Rewriter> for Rewriting<'_> {
    fn begin_board(&mut self, rewriter: &mut Rewriter, cx: &mut Context<'_>) -> Result<()> {
        rewriter.begin(cx.palette);
        let rewrite = Some(self.rewrite(1));
        cx.begin_result(cx.input.declared_size(), Transform { rewrite, ..Transform::NONE })
    }

    fn rows(&mut self, rewriter: &mut Rewriter, block: Block<'_>, cx: &mut Context<'_>) -> Result<Flow> {
        if let Some(life) = &mut self.arena.life {
            life.look(block.cells, cx.palette);
        }
        let (palette, mut write) = cx.palette_and_output();
        rewriter.feed(block, palette, |rows| if self.options.count { Ok(()) } else { write(rows) })?;
        Ok(Flow::More)
    }

    fn end_board(&mut self, rewriter: &mut Rewriter, cx: &mut Context<'_>) -> Result<Flow> {
        if let Some(life) = &mut self.arena.life {
            life.end_board()?;
        }
        let (palette, mut write) = cx.palette_and_output();
        rewriter.end_board(palette, |rows| if self.options.count { Ok(()) } else { write(rows) })?;
        drop(write);
        self.report(Progress { passes: rewriter.changed().min(1), changed: rewriter.changed() as u128 }, cx)?;
        Ok(Flow::More)
    }
}
