//! The file that `--png` names.

use std::fs::File;
use std::io::Read;

use crate::error::{Error, Result};
use crate::stream::RawStdout;
use crate::text::Input;
use crate::view::{View, check_picture};

/// The rough length of a picture's longer side if no scale is given. A cell then gets at most [`LARGEST_SCALE`].
const USUAL_PIXELS: usize = 1024;
const LARGEST_SCALE: usize = 16;

/// Refuses to write over a regular file, unless it is a PNG or empty.
pub fn check(target: &Input) -> Result<()> {
    const SIGNATURE: &[u8] = b"\x89PNG\r\n\x1a\n";
    let Input::File(path) = target else { return Ok(()) };
    if !path.is_file() {
        return Ok(());
    }
    let mut start = Vec::new();
    let read = File::open(path).and_then(|file| file.take(SIGNATURE.len() as u64).read_to_end(&mut start));
    read.map_err(|error| Error::reading(&error))?;
    if start.is_empty() || start == SIGNATURE {
        return Ok(());
    }
    Err(Error::new(
        "--png would write over this file, which is not a PNG",
        "name the picture first, or remove the file",
    ))
}

/// Writes a view as a picture, with `scale` pixels to the side of a cell. `-` is standard output.
pub fn write(view: &View<'_>, scale: Option<usize>, target: &Input) -> Result<()> {
    let size = view.board.size();
    let longer_side = size.rows.max(size.cols).max(1);
    let scale = scale.unwrap_or((USUAL_PIXELS / longer_side).clamp(1, LARGEST_SCALE));
    check_picture(size, scale)?;
    let Input::File(path) = target else { return view.write_picture(scale, RawStdout::default()) };
    let file = File::create(path).map_err(|error| Error::writing(&error));
    file.and_then(|file| view.write_picture(scale, file)).map_err(|error| error.naming(target.name()))
}
