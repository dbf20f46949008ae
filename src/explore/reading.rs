//! What a user has typed, pasted or dropped.

use crate::base::error::Error;
use crate::import::ReadOptions;
use crate::pattern::Pattern;

/// The longest that a name or an apgcode may be.
const MAX_NAME_BYTES: usize = 1 << 20;

const UNKNOWN_NAME: Error = Error::Argument(
    "no pattern has that name: try one such as glider or gosper-gun, or an apgcode such as xq4_153",
);

/// The pattern that `bytes` [stand for](Pattern::lookup), or else that they hold in any format.
///
/// # Errors
/// [`Error::Argument`] for a few words that name nothing, and those of [`Pattern::lookup`] and
/// [`Pattern::from_bytes_with`].
pub fn read_pattern(bytes: &[u8], options: &ReadOptions) -> Result<Pattern, Error> {
    let name = as_name(bytes);
    if let Some(named) = name.map_or(Ok(None), Pattern::lookup)? {
        return Ok(named);
    }
    Pattern::from_bytes_with(bytes, options).map_err(|error| match &error {
        Error::File(file) if file.alternatives().is_empty() && name.is_some_and(is_words) => {
            UNKNOWN_NAME
        }
        _ => error,
    })
}

/// The bytes as text, if they could be a name or an apgcode.
pub(super) fn as_name(bytes: &[u8]) -> Option<&str> {
    (bytes.len() <= MAX_NAME_BYTES).then(|| str::from_utf8(bytes).ok())?.map(str::trim)
}

/// Whether it is one line that has none of the signs of a pattern's text.
fn is_words(text: &str) -> bool {
    text.starts_with(char::is_alphanumeric)
        && text.contains(char::is_alphabetic)
        && text.chars().all(|c| c.is_alphanumeric() || " -_.'’".contains(c))
}
