//! The patterns that a short text stands for.

use crate::base::error::Error;
use crate::pattern::Pattern;

impl Pattern {
    /// The pattern that a name or a code stands for: a [built-in pattern](Self::builtin), or else
    /// an [object's name](Self::from_object_name), an [apgcode](Self::from_apgcode) or a
    /// [soup's id](Self::from_soup_id). It is `None` for any other text, such as a file's name.
    ///
    /// ```
    /// use life::Pattern;
    ///
    /// assert_eq!(Pattern::lookup("xq4_153")?.map(|glider| glider.population()), Some(5));
    /// assert_eq!(Pattern::lookup("xq4_153.rle")?, None);
    /// # Ok::<(), life::Error>(())
    /// ```
    ///
    /// # Errors
    /// Those of a text that starts like an apgcode or a soup's id, but is none.
    pub fn lookup(text: &str) -> Result<Option<Self>, Error> {
        if let Some(pattern) = Self::builtin(text).or_else(|| Self::from_object_name(text)) {
            Ok(Some(pattern))
        } else if text.starts_with("soup:") {
            Self::from_soup_id(text).map(Some)
        } else if resembles_apgcode(text) {
            Self::from_apgcode(text).map(Some)
        } else {
            Ok(None)
        }
    }
}

/// Whether it has a prefix such as `xp15_`, and is no path.
fn resembles_apgcode(text: &str) -> bool {
    let Some((prefix, rest)) = text.split_once('_') else { return false };
    let number = ["xs", "xp", "xq"].iter().find_map(|kind| prefix.strip_prefix(kind));
    number.is_some_and(|number| number.parse::<u64>().is_ok()) && !rest.contains(['.', '/', '\\'])
}
