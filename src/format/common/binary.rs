//! Names an input that is no text, and a program that makes a board of it.

use infer::MatcherType;

/// A kind of file, and what to do with it.
#[derive(Clone)]
pub struct Binary {
    pub kind: String,
    pub remedy: &'static str,
}

impl Binary {
    /// The kind of file that starts so. Some signatures are only two letters, so it also takes a NUL or a stray byte.
    pub fn of_start(start: &[u8]) -> Option<Self> {
        if start.is_ascii() && !start.contains(&0) {
            return None;
        }
        if start.starts_with(b"\x93NUMPY") {
            let remedy = "print it with python3 -c 'import numpy; print(numpy.load(\"FILE\").tolist())'";
            return Some(Self { kind: "an array in numpy's .npy".into(), remedy });
        }
        let found = infer::get(start)?;
        let is_sure = start.contains(&0) || !found.extension().starts_with(['b', 'z', 'Z']) && start[0] >= 0x80;
        let (what, remedy) = match (found.matcher_type(), found.extension()) {
            (_, "bz2") if start.get(4..10) == Some(b"1AY&SY") => ("an archive", "unpack it with bzcat"),
            _ if !is_sure => return None,
            (_, "png") => ("a picture", "convert it with pngtopnm"),
            (_, "jpg") => ("a picture", "convert it with jpegtopnm"),
            (_, "gif") => ("a picture", "convert it with giftopnm"),
            (_, "bmp") => ("a picture", "convert it with bmptopnm"),
            (_, "tif") => ("a picture", "convert it with tifftopnm, or a raster with gdal_translate -of AAIGrid"),
            (MatcherType::Image, _) => ("a picture", "convert it with magick FILE pnm:-"),
            (_, "xlsx" | "xls" | "ods") => ("a spreadsheet", "save it as CSV, or convert it with ssconvert"),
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
