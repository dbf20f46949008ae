//! Files that people take for patterns and that are not read, so that a refusal can name them.

use alloc::{format, string::String};
use core::fmt::Display;

use crate::base::error::FileErrorKind::Unsupported;
use crate::base::error::{Error, Excerpt, FileError};
use crate::format::text::parser::Parser;
use crate::pattern::text::{self, after};

const UNPACK: &str = "unpack it first";
const AS_PNG: &str = "convert it to PNG or PBM";
const AS_NPY: &str = "save the board as CSV or .npy";

/// Where a file has which bytes, what that makes it, and what to do about it.
const SIGNATURES: [(usize, &[u8], &str, &str); 25] = [
    (0, b"PK\x03\x04", "a zip archive", "unpack it, or if it is a spreadsheet, save that as CSV"),
    (0, b"PK\x05\x06", "an empty zip archive", "it holds no pattern"),
    (0, b"\x1f\x8b", "gzip data", "unzip it first"),
    (0, b"7z\xbc\xaf", "a 7z archive", UNPACK),
    (0, b"Rar!\x1a", "a RAR archive", UNPACK),
    (0, b"\xfd7zXZ", "xz data", UNPACK),
    (0, b"\x28\xb5\x2f\xfd", "Zstandard data", UNPACK),
    (257, b"ustar\0", "a tar archive", UNPACK),
    (257, b"ustar  \0", "a tar archive", UNPACK),
    (0, b"GIF87a", "a GIF image", AS_PNG),
    (0, b"GIF89a", "a GIF image", AS_PNG),
    (0, b"\xff\xd8\xff", "a JPEG image", AS_PNG),
    (0, b"II*\0", "a TIFF image", AS_PNG),
    (0, b"MM\0*", "a TIFF image", AS_PNG),
    (0, b"P7\nWIDTH ", "a PAM image", AS_PNG),
    (0, b"%PDF-", "a PDF document", "copy the pattern out as text"),
    (0, b"{\\rtf", "an RTF document", "save it as plain text"),
    (0, b"\xd0\xcf\x11\xe0", "a Microsoft Office document", "save it as CSV or plain text"),
    (0, b"MATLAB 5.0 MAT", "a MATLAB file", AS_NPY),
    (0, b"\x89HDF", "an HDF5 file", AS_NPY),
    (0, b"\x80\x04\x95", "a Python pickle", AS_NPY),
    (0, b"\x80\x05\x95", "a Python pickle", AS_NPY),
    (0, b"\xac\xed\0\x05", "a serialised Java object", AS_NPY),
    (0, b"version https://git-lfs", "a Git LFS pointer", "fetch the file with git lfs pull"),
    (0, b"@RULE ", "a Golly rule table", "open a pattern instead"),
];

/// Refuses a file whose first bytes tell what it is.
pub fn refuse_by_signature(bytes: &[u8]) -> Result<(), Error> {
    let has = |at: usize, magic: &[u8]| bytes.get(at..).is_some_and(|rest| rest.starts_with(magic));
    let (what, remedy) = match SIGNATURES.iter().find(|&&(at, magic, ..)| has(at, magic)) {
        Some(&(.., what, remedy)) => (what, remedy),
        None if has(0, b"BM") && has(6, &[0; 4]) => ("a BMP image", AS_PNG),
        // Alone, the later of each two could stand in a comment.
        None if has(0, b"RIFF") && has(8, b"WEBP") => ("a WebP image", AS_PNG),
        None if has(0, b"BZh") && has(4, b"1AY&SY") => ("bzip2 data", UNPACK),
        None => return Ok(()),
    };
    Err(unsupported(format_args!("this is {what}, which is not read: {remedy}")))
}

/// The error for a web page in which no pattern could be read.
pub fn markup(text: &str) -> Option<Error> {
    let starts = |tag| after(text::trim_start(text), tag).is_some();
    let cause = if starts("<!doctype html") || starts("<html") {
        "this is an HTML page, not a pattern: download the raw file"
    } else if starts("<?xml") || starts("<svg") {
        "this is XML, which is not read: save the pattern as RLE"
    } else {
        return None;
    };
    Some(unsupported(cause))
}

/// The name of another Life program's format, if the line can only be from that.
pub fn format_of_line(line: &str) -> Option<&'static str> {
    let (moves, rest) = text::split_while(line, |c| "0123456789hjkl".contains(c));
    if after(line, "#MCell").is_some() {
        Some("MCell")
    } else if rest.starts_with("@!") || (rest.starts_with('@') && moves.len() > 1) {
        Some("dblife")
    } else if line == "#R" || is_xlife_include(line) {
        Some("Xlife")
    } else if life_version(line).is_some_and(|version| !["1.05", "1.06"].contains(&version)) {
        Some("Life")
    } else {
        None
    }
}

/// Refuses a line that only another program's files have.
pub fn refuse_line(parser: &Parser, line: &str) -> Result<(), Error> {
    format_of_line(line).map_or(Ok(()), |program| Err(refusal(parser, line, program)))
}

pub fn refusal(parser: &Parser, line: &str, program: &str) -> Error {
    let version =
        life_version(line).map_or(String::new(), |it| format!(" {}", Excerpt::new(it.as_bytes())));
    let cause =
        format_args!("the {program}{version} format is not supported: save it as RLE in Golly");
    parser.error(Unsupported, line, cause).into()
}

/// Refuses what has decoded to no text. A stray NUL is reported where it lies, but not several.
pub fn refuse_binary(text: &str) -> Result<(), Error> {
    if text.bytes().take(1024).filter(|&byte| byte == 0).count() <= 3 {
        return Ok(());
    }
    Err(unsupported(
        "this is a binary file, or text in UTF-32 or in UTF-16 with no byte-order mark: save it as UTF-8",
    ))
}

pub fn unsupported(cause: impl Display) -> Error {
    FileError::new(Unsupported, cause).into()
}

/// `#I :block`, or `#I file x y` and perhaps more numbers.
fn is_xlife_include(line: &str) -> bool {
    let Some(rest) = line.strip_prefix("#I").filter(|rest| rest.starts_with(text::is_blank)) else {
        return false;
    };
    let mut words = text::words(rest);
    let is_block = words.next().is_some_and(|name| name.starts_with(':'));
    let numbers = words.try_fold(0, |count, word| word.parse::<i64>().ok().map(|_| count + 1));
    numbers.is_some_and(|count: usize| is_block || count >= 2)
}

/// What follows `#Life`, if that is a version number.
pub fn life_version(line: &str) -> Option<&str> {
    let word = text::words(after(text::trim_start(line.strip_prefix('#')?), "Life")?).next()?;
    matches!(word.as_bytes(), [b'0'..=b'9', b'.', ..]).then_some(word)
}
