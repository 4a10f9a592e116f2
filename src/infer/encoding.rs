//! Refuses what is not text, and names a program that makes a board of it.

use ::infer::MatcherType;
use bstr::ByteSlice;

use super::lines::Text;
use crate::board::CellKind;
use crate::error::{Error, Result};
use crate::format::{Forbidden, Format, ReadOptions, Role, colour_code};
use crate::text::{has_escape_sequence, not_text, not_utf8};

/// Refuses a known kind of binary file, and any other file with a NUL.
pub fn refuse_binary(text: &Text<'_>, options: &ReadOptions) -> Result<()> {
    let bytes = text.sample_from(0).bytes;
    if options.characters == CellKind::Bytes {
        return Ok(());
    }
    if let Some(Binary { kind, remedy }) = Binary::of_start(bytes) {
        return Err(Error::new(format!("this is {kind}, and not text"), format!("{remedy}, or use --bytes")));
    }
    match bytes.find_byte(0) {
        Some(at) => Err(not_text("a NUL").at_line(1 + bytes[..at].find_iter("\n").count())),
        None => Ok(()),
    }
}

/// Refuses a line of text or of a table that is not UTF-8, or has a colour code, unless an option makes it a note.
pub fn check_lines(text: &Text<'_>, forbidden: Forbidden, options: &ReadOptions, format: &Format) -> Result<()> {
    let has_stray_bytes = |bytes: &[u8]| options.characters != CellKind::Bytes && str::from_utf8(bytes).is_err();
    let has_colours = |bytes: &[u8]| forbidden.escapes && has_escape_sequence(bytes);
    if !has_stray_bytes(text.sample().bytes) && !has_colours(text.sample().bytes) {
        return Ok(());
    }
    for line in text.first_lines(false).filter(|line| line.role == Role::Row) {
        if has_stray_bytes(line.text) {
            return Err(not_utf8().at_line(line.number));
        }
        if has_colours(line.text) {
            return Err(colour_code(format.name).at_line(line.number));
        }
    }
    Ok(())
}

/// A kind of file, and what to do with it.
struct Binary {
    kind: String,
    remedy: &'static str,
}

impl Binary {
    /// The kind of file that starts so. Some signatures are only two letters, so a NUL or a stray byte is needed too.
    fn of_start(start: &[u8]) -> Option<Self> {
        if start.starts_with(b"P7\nWIDTH") {
            return Some(Self { kind: "a picture in PAM".into(), remedy: "convert it with pamtopnm" });
        }
        if str::from_utf8(start).is_ok() && !start.contains(&0) {
            return None;
        }
        if start.starts_with(b"\x93NUMPY") {
            let remedy = "print it with python3 -c 'import numpy; print(numpy.load(\"FILE\").tolist())'";
            return Some(Self { kind: "an array in numpy's .npy".into(), remedy });
        }
        let found = ::infer::get(start)?;
        let is_sure = start.contains(&0) || !found.extension().starts_with(['b', 'z', 'Z']) && start[0] >= 0x80;
        let (what, remedy) = match (found.matcher_type(), found.extension()) {
            (_, "bz2") if start.get(4..10) == Some(b"1AY&SY") => ("an archive", "unpack it with bzcat"),
            (_, "pdf") => ("a document", "take its text with pdftotext -layout"),
            _ if !is_sure => return None,
            (_, "png") => ("a picture", "convert it with pngtopnm"),
            (_, "jpg") => ("a picture", "convert it with jpegtopnm"),
            (_, "gif") => ("a picture", "convert it with giftopnm"),
            (_, "bmp") => ("a picture", "convert it with bmptopnm"),
            (_, "tif") => ("a picture", "convert it with tifftopnm, or a raster with gdal_translate -of AAIGrid"),
            (MatcherType::Image, _) => ("a picture", "convert it with magick FILE pnm:-"),
            (_, "xlsx" | "xls" | "ods") => ("a spreadsheet", "save it as CSV, or convert it with ssconvert"),
            (_, "sqlite") => ("a database", "print a table of it with sqlite3 -csv"),
            (_, "gz") => ("an archive", "unpack it with zcat"),
            (_, "xz") => ("an archive", "unpack it with xzcat"),
            (_, "zst") => ("an archive", "unpack it with zstdcat"),
            (_, "zip") => ("an archive", "unpack it with unzip -p, or save a spreadsheet as CSV"),
            (_, "tar" | "7z" | "rar") => ("an archive", "unpack it first"),
            _ => return None,
        };
        Some(Self { kind: format!("{what} in {}", found.extension().to_ascii_uppercase()), remedy })
    }
}
