//! From bytes to text.

use alloc::{borrow::Cow, string::String};
use core::iter;

use super::unsupported;
use crate::base::error::{Error, FileError, FileErrorKind};
use crate::base::fallible::extend_text;
use crate::pattern::limits;

/// How much of a file's start tells its encoding.
const SAMPLE: usize = 1024;

/// Bytes 0x80 to 0x9f in Windows-1252, which is otherwise Latin-1.
const WINDOWS_1252: [char; 32] = [
    '€', '�', '‚', 'ƒ', '„', '…', '†', '‡', 'ˆ', '‰', 'Š', '‹', 'Œ', '�', 'Ž', '�', //
    '�', '‘', '’', '“', '”', '•', '–', '—', '˜', '™', 'š', '›', 'œ', '�', 'ž', 'Ÿ',
];

/// Reads UTF-8, UTF-16 or UTF-32, with or without a byte-order mark. Bytes that are not valid
/// UTF-8 count as Windows-1252.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, Error> {
    if bytes.len() > limits::MAX_FILE_BYTES {
        return Err(too_large());
    }
    // Wide encodings show in where the zeros of their ASCII characters fall.
    let sample = &bytes[..bytes.len().min(SAMPLE)];
    let zeros_from = |first| sample.iter().skip(first).step_by(2).filter(|&&c| c == 0).count();
    let mostly_zero_from = |first| zeros_from(first) > sample.len() / 4;
    let text = match bytes {
        [_, _, 0, 0, ..] => utf32(bytes, u32::from_le_bytes)?.into(),
        [0, 0, ..] => utf32(bytes, u32::from_be_bytes)?.into(),
        [0xff, 0xfe, ..] => utf16(bytes, u16::from_le_bytes)?.into(),
        [0xfe, 0xff, ..] => utf16(bytes, u16::from_be_bytes)?.into(),
        _ if mostly_zero_from(1) => utf16(bytes, u16::from_le_bytes)?.into(),
        _ if mostly_zero_from(0) => utf16(bytes, u16::from_be_bytes)?.into(),
        _ => utf8(bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes))?,
    };
    // A stray NUL is reported where it lies, but several mean that this is no text at all.
    if text.bytes().take(SAMPLE).filter(|&c| c == 0).count() > 3 {
        return Err(unsupported("this is a binary file, not a pattern"));
    }
    Ok(text)
}

pub fn utf8(bytes: &[u8]) -> Result<Cow<'_, str>, Error> {
    if let Ok(text) = str::from_utf8(bytes) {
        return Ok(text.into());
    }
    let legacy = |&byte: &u8| *WINDOWS_1252.get(usize::from(byte - 0x80)).unwrap_or(&byte.into());
    let chunks = bytes.utf8_chunks();
    collect(
        chunks.flat_map(|chunk| chunk.valid().chars().chain(chunk.invalid().iter().map(legacy))),
    )
    .map(Cow::Owned)
}

fn utf16(bytes: &[u8], unit: impl Fn([u8; 2]) -> u16) -> Result<String, Error> {
    let (units, partial) = bytes.as_chunks();
    let chars = char::decode_utf16(units.iter().copied().map(unit)).map(Result::ok);
    collect_wide(chars, partial)
}

fn utf32(bytes: &[u8], unit: impl Fn([u8; 4]) -> u32 + Clone) -> Result<String, Error> {
    let (units, partial) = bytes.as_chunks();
    let chars = units.iter().copied().map(unit).map(char::from_u32);
    if chars.clone().any(|c| c.is_none()) {
        return Err(unsupported("this is a binary file, not a pattern"));
    }
    collect_wide(chars, partial)
}

/// Broken and `partial` characters become U+FFFD, which is an error wherever it matters.
fn collect_wide(
    chars: impl Iterator<Item = Option<char>>,
    partial: &[u8],
) -> Result<String, Error> {
    let partial = (!partial.trim_ascii().is_empty()).then_some(None);
    let chars = chars.skip_while(|&c| c == Some('\u{feff}')).chain(partial);
    collect(chars.map(|c| c.unwrap_or(char::REPLACEMENT_CHARACTER)))
}

fn collect(mut chars: impl Iterator<Item = char>) -> Result<String, Error> {
    let mut text = String::new();
    chars.try_for_each(|c| {
        if text.len() + c.len_utf8() > limits::MAX_FILE_BYTES {
            return Err(too_large());
        }
        extend_text(&mut text, iter::once(c))
    })?;
    Ok(text)
}

pub fn too_large() -> Error {
    let cause = format_args!("the file is over the limit of {} MiB", limits::MAX_FILE_BYTES >> 20);
    FileError::new(FileErrorKind::Limit, cause).into()
}
