//! Reads, line by line, an input that holds no board, such as a list of words that an option names.

use std::ops::ControlFlow;

use super::Console;
use crate::error::Result;
use crate::text::{Input, Lines};

/// Calls `each` with every line of an input and its number, and adds the file and the line to any error.
pub fn each_line(
    input: &Input,
    option: &'static str,
    console: &Console,
    mut each: impl FnMut(&[u8], usize) -> Result<ControlFlow<()>>,
) -> Result<()> {
    console.claim(input, option)?;
    let mut lines = Lines::new(console.open(input)?);
    loop {
        let number = lines.number();
        let Some(line) = lines.next().map_err(|error| error.in_file(input.name()))? else { return Ok(()) };
        if each(line, number).map_err(|error| error.at_line(number).in_file(input.name()))?.is_break() {
            return Ok(());
        }
    }
}
