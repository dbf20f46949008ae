//! The patterns that a short text stands for.

use super::{names, search};
use crate::base::error::Error;
use crate::import::line::resembles_apgcode;
use crate::pattern::Pattern;

/// See [`Pattern::lookup`].
pub(super) fn lookup(text: &str) -> Result<Option<Pattern>, Error> {
    if let Some(pattern) = Pattern::builtin(text).or_else(|| names::object_named(text)) {
        Ok(Some(pattern))
    } else if text.starts_with("soup:") {
        search::soup_from_id(text).map(Some)
    } else if resembles_apgcode(text) {
        Pattern::from_apgcode(text).map(Some)
    } else {
        Ok(None)
    }
}
