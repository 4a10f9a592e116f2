//! Writes a screen. A line with colours sets its own and resets them by its end. No other sequence is ever written.

use std::collections::HashMap;

use anstyle::Reset;

use super::colours::Colours;
use crate::board::{Axis, Bits, Cells, Code, CodeCache, Palette, Point, Size};
use crate::error::{Error, Result, quote};
use crate::format::common::encoder::MATCH;
use crate::format::{Printer, WriteContext, WriteOptions};
use crate::text::Output;
use crate::text::screen::{Look, grapheme_width};

/// Makes the printer.
pub fn printer(_: WriteOptions) -> Box<dyn Printer> {
    Box::new(ScreenPrinter {
        is_visible: CodeCache::default(),
        sources: Vec::new(),
        changes: Vec::new(),
        sequences: HashMap::default(),
    })
}

struct ScreenPrinter {
    is_visible: CodeCache<bool>,
    /// For each column so far, where it was on the old board.
    sources: Vec<Option<usize>>,
    /// For the row in hand, each column at which the look may change, with the new one.
    changes: Vec<(usize, Look)>,
    sequences: HashMap<Look, String, foldhash::fast::RandomState>,
}

impl ScreenPrinter {
    fn find_changes(&mut self, width: usize, marked: Option<&Bits>, context: &WriteContext<'_>) {
        let transform = context.transform;
        self.sources.extend((self.sources.len()..width).map(|col| transform.source(Axis::Column, col)));
        self.changes.clear();
        let (colours, line) = (context.head.fields::<Colours>(), transform.source(Axis::Row, context.row));
        let sources = self.sources[..width].iter().enumerate();
        if marked.is_some() || transform.orientation.transposes {
            let look = |source: Option<usize>| {
                let (row, col) = if transform.orientation.transposes { (source?, line?) } else { (line?, source?) };
                Some(colours?.at(Point { row, col }))
            };
            for (col, &source) in sources {
                let is_marked = marked.is_some_and(|marked| marked.get(col));
                self.changes.push((col, if is_marked { MATCH.into() } else { look(source).unwrap_or_default() }));
            }
        } else if let Some(row) = colours.zip(line).and_then(|(colours, line)| colours.row(line)) {
            let mut last = 0;
            for (col, source) in sources {
                let stretch = match *source {
                    Some(source) if row.is_in_stretch(source, last) => last,
                    Some(source) => row.stretch(source),
                    None => 0,
                };
                if std::mem::replace(&mut last, stretch) != stretch {
                    self.changes.push((col, row.look(stretch)));
                }
            }
        }
    }

    fn write_text(&mut self, cells: Cells<'_>, palette: &Palette, out: &mut Output) -> Result<()> {
        match cells {
            Cells::U8(codes) if codes.iter().all(|code| (b' '..=b'~').contains(code)) => out.push(codes),
            _ => {
                for code in cells.iter() {
                    self.check(code, palette)?;
                    out.push(&palette.text(code));
                }
            }
        }
        Ok(())
    }

    fn change_look(&mut self, old: Look, new: Look, out: &mut Output) {
        const MOST_REMEMBERED: usize = 1 << 12;
        if self.sequences.len() > MOST_REMEMBERED {
            self.sequences.clear();
        }
        if old != Look::default() {
            out.push_control(self.sequences.entry(Look::default()).or_insert_with(|| Reset.to_string()));
        }
        if new != Look::default() {
            out.push_control(self.sequences.entry(new).or_insert_with(|| new.to_string()));
        }
    }
}

impl Printer for ScreenPrinter {
    fn check(&mut self, code: Code, palette: &Palette) -> Result<()> {
        if code == Code::TAIL || *self.is_visible.get(code, palette, |text| grapheme_width(text) > 0) {
            return Ok(());
        }
        Err(Error::new(format!("{} takes no column on a screen", quote(&palette.text(code))), "use --to csv"))
    }

    fn begin(&mut self, _: Size, _: &mut WriteContext<'_>) -> Result<()> {
        self.sources.clear();
        Ok(())
    }

    fn row(&mut self, row: Cells<'_>, marked: Option<&Bits>, context: &mut WriteContext<'_>) -> Result<()> {
        self.find_changes(row.len(), marked, context);
        let (mut done, mut look) = (0, Look::default());
        for index in 0..self.changes.len() {
            let (col, new) = self.changes[index];
            if new != look {
                self.write_text(row.slice(done..col), context.palette, context.out)?;
                self.change_look(look, new, context.out);
                (done, look) = (col, new);
            }
        }
        self.write_text(row.slice(done..row.len()), context.palette, context.out)?;
        self.change_look(look, Look::default(), context.out);
        context.out.end_line()
    }
}
