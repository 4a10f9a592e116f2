//! Writes RLE.

use super::header::RleFields;
use crate::board::{Bits, Cells, Code, Palette, Size};
use crate::error::Result;
use crate::format::common::live_symbol::LiveSymbol;
use crate::format::{Lookahead, Printer, WriteContext, WriteOptions};
use crate::text::digit_count;

const LONGEST_LINE: usize = 70;

/// Makes the printer.
pub fn printer(options: WriteOptions) -> Box<dyn Printer> {
    Box::new(RlePrinter { is_converted: options.is_converted, live: LiveSymbol::default(), ended_rows: 0, line_len: 0 })
}

struct RlePrinter {
    is_converted: bool,
    live: LiveSymbol,
    /// Row ends that are written only if a live cell follows.
    ended_rows: usize,
    line_len: usize,
}

impl RlePrinter {
    /// Writes a row of runs, each a cell and its count. Dead runs are written only if a live one follows.
    fn row_of_runs(&mut self, runs: impl Iterator<Item = (Code, usize)>, context: &mut WriteContext<'_>) -> Result<()> {
        let mut dead = 0;
        for (code, count) in runs {
            if self.live.is_alive(code, context.palette)? {
                let ended_rows = std::mem::take(&mut self.ended_rows);
                self.run(ended_rows, b'$', context)?;
                self.run(std::mem::take(&mut dead), b'b', context)?;
                self.run(count, b'o', context)?;
            } else {
                dead += count;
            }
        }
        self.ended_rows += 1;
        Ok(())
    }

    /// Writes a run, if it has any cells, on a new line if it does not fit.
    fn run(&mut self, count: usize, tag: u8, context: &mut WriteContext<'_>) -> Result<()> {
        let len = match count {
            0 => return Ok(()),
            1 => 1,
            _ => digit_count(count) + 1,
        };
        if self.line_len + len > LONGEST_LINE {
            self.line_len = 0;
            context.out.end_line()?;
        }
        self.line_len += len;
        if count > 1 {
            context.out.push_number(count);
        }
        context.out.push_byte(tag);
        Ok(())
    }
}

impl Printer for RlePrinter {
    fn lookahead(&self) -> Lookahead {
        Lookahead::Size
    }

    fn needs_separator(&self) -> bool {
        false
    }

    fn check(&mut self, code: Code, palette: &Palette) -> Result<()> {
        self.live.is_alive(code, palette).map(drop)
    }

    fn begin(&mut self, size: Size, context: &mut WriteContext<'_>) -> Result<()> {
        self.live = LiveSymbol::knowing(context.head.layout().format.alive.unwrap_or_default());
        self.ended_rows = 0;
        self.line_len = 0;
        let mut fields = context.head.fields().unwrap_or(&RleFields::default()).updated(size, context.transform)?;
        if self.is_converted && fields.rule().is_none() {
            fields.header_rule = Some(b"B3/S23".to_vec());
        }
        for comment in fields.golly_lines.iter().chain(&fields.comments) {
            context.out.push(comment);
            context.out.end_line()?;
        }
        context.out.push_display(format_args!("x = {}, y = {}", size.cols, size.rows));
        if let Some(rule) = &fields.header_rule {
            context.out.push(b", rule = ");
            context.out.push(rule);
        }
        context.out.end_line()
    }

    fn row(&mut self, row: Cells<'_>, _: Option<&Bits>, context: &mut WriteContext<'_>) -> Result<()> {
        let (palette, mut at) = (context.palette, 0);
        let runs = std::iter::from_fn(|| {
            let code = row.get(at)?;
            let count = row.slice(at..usize::MAX).iter().take_while(|&next| palette.are_equal(next, code)).count();
            at += count;
            Some((code, count))
        });
        self.row_of_runs(runs, context)
    }

    fn runs(&mut self, runs: &[(Code, usize)], times: usize, context: &mut WriteContext<'_>) -> Result<bool> {
        if runs.iter().all(|&(code, _)| LiveSymbol::is_dead(code, context.palette)) {
            self.ended_rows += times;
        } else {
            for _ in 0..times {
                self.row_of_runs(runs.iter().copied(), context)?;
            }
        }
        Ok(true)
    }

    fn end(&mut self, context: &mut WriteContext<'_>) -> Result<()> {
        self.run(1, b'!', context)?;
        self.live = LiveSymbol::default();
        if let Some(words) = context.head.fields::<RleFields>().and_then(|fields| fields.last_words.as_ref()) {
            context.out.end_line()?;
            context.out.push(words);
        }
        context.out.end_line()
    }
}
