//! The patterns that a short text stands for.

use super::{names, search};
use crate::base::error::Error;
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

/// Whether it has a prefix such as `xp15_`, and is no path.
fn resembles_apgcode(text: &str) -> bool {
    let Some((prefix, rest)) = text.split_once('_') else { return false };
    let number = ["xs", "xp", "xq"].iter().find_map(|kind| prefix.strip_prefix(kind));
    number.is_some_and(|number| number.parse::<u64>().is_ok()) && !rest.contains(['.', '/', '\\'])
}
