//! `gridcheck --lines`: finds drawn lines that just miss each other, and mends them.

use super::plain_text::PlainText;
use crate::error::{Escaped, Result};
use crate::ops::lines::{Finder, Finding, Mended, Mender};
use crate::stream::Console;
use crate::text::Input;

/// What is done with the diagrams of an input.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LineJob {
    Find,
    PrintMended,
    SaveMended,
}

impl LineJob {
    /// Does the job for one input.
    pub fn run(self, input: &Input, console: &Console) -> Result<()> {
        match self {
            Self::Find => self.find(PlainText::look_at(input, console)?, input, console),
            Self::PrintMended => self.mend(PlainText::open(input, console)?, input, console),
            Self::SaveMended => self.mend(PlainText::edit(input, console)?, input, console),
        }
    }

    fn find(self, mut text: PlainText, input: &Input, console: &Console) -> Result<()> {
        let (mut finder, mut findings) = (Finder::default(), Vec::new());
        while let Some(lines) = text.next_lines()? {
            finder.feed(lines, &mut findings);
            self.report(&mut findings, input, console)?;
        }
        finder.finish(&mut findings);
        self.report(&mut findings, input, console)
    }

    fn mend(self, mut text: PlainText, input: &Input, console: &Console) -> Result<()> {
        let (mut mender, mut mended) = (Mender::default(), Mended::default());
        text.begin_output();
        while let Some(lines) = text.next_lines()? {
            mender.feed(lines, &mut mended);
            self.pass_on(&mut mended, &mut text, input, console)?;
        }
        mender.finish(&mut mended);
        self.pass_on(&mut mended, &mut text, input, console)?;
        if mended.first_change.is_some() { text.save() } else { Ok(()) }
    }

    fn pass_on(self, mended: &mut Mended, text: &mut PlainText, input: &Input, console: &Console) -> Result<()> {
        if let Some(line) = mended.first_change {
            text.check_encoding().map_err(|error| error.at_line(line))?;
        }
        text.write(&mended.text)?;
        mended.text.clear();
        self.report(&mut mended.remaining, input, console)
    }

    /// Prints the findings and clears them. When mending, they go to standard error, apart from the text.
    fn report(self, findings: &mut Vec<Finding>, input: &Input, console: &Console) -> Result<()> {
        for finding in findings.drain(..) {
            console.found_fault();
            let line = format!("{}:{}:{}: {finding}", Escaped(input.name()), finding.line(), finding.column());
            if self == Self::Find {
                console.print(line + "\n")?
            } else if !console.is_silent() {
                console.say(&line)
            }
        }
        Ok(())
    }
}
