//! From bytes to text.

use alloc::{borrow::Cow, string::String};

use chardetng::EncodingDetector;
use encoding_rs::CoderResult;

use crate::base::error::{Error, FileError, FileErrorKind};
use crate::pattern::limits::MAX_FILE_BYTES;

/// How many bytes the detector is shown, and how many are decoded at a time. Detection is far
/// slower than any reader, and the cells that make up a large file tell it nothing.
const CHUNK_BYTES: usize = 8 << 10;

/// Reads UTF-8, UTF-16 with a byte-order mark, and the legacy encodings of the web.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, Error> {
    if bytes.len() > MAX_FILE_BYTES {
        return Err(too_large());
    }
    let legacy = match str::from_utf8(bytes) {
        Ok(text) => return Ok(text.trim_start_matches('\u{feff}').into()),
        Err(error) => &bytes[error.valid_up_to().saturating_sub(CHUNK_BYTES / 2)..],
    };
    let mut detector = EncodingDetector::new();
    detector.feed(&legacy[..legacy.len().min(CHUNK_BYTES)], legacy.len() <= CHUNK_BYTES);
    // The decoder lets a byte-order mark overrule the guess.
    let mut decoder = detector.guess(None, false).new_decoder();
    let (mut text, mut rest) = (String::new(), bytes);
    loop {
        text.try_reserve(CHUNK_BYTES)?;
        let (outcome, bytes_read, _) = decoder.decode_to_string(rest, &mut text, true);
        rest = &rest[bytes_read..];
        if text.len() > MAX_FILE_BYTES {
            return Err(too_large());
        } else if outcome == CoderResult::InputEmpty {
            return Ok(text.into());
        }
    }
}

pub fn too_large() -> Error {
    let cause = format_args!("the file is over the limit of {} MiB", MAX_FILE_BYTES >> 20);
    FileError::new(FileErrorKind::Limit, cause).into()
}
