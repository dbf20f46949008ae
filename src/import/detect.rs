//! Asking each format whether a text is its own, and telling what kind a line is.

use super::{Reader, table::literal};
use crate::base::error::Error;
use crate::base::error::FileErrorKind::Syntax;
use crate::format::Format;
use crate::pattern::cells::Cells;
use crate::pattern::text::{self, after};

/// A format in text. Both functions get the text from its first line that is no comment or title.
pub struct TextFormat {
    /// The names by which a caller, or the file's first line, asks for it.
    pub names: &'static [Format],
    recognises: fn(&Reader, &str) -> bool,
    pub read: for<'a> fn(&mut Reader<'a>, &'a str) -> Result<Cells, Error>,
}

/// In the order in which they are asked. A table takes whatever is left.
static FORMATS: [TextFormat; 7] = [
    TextFormat {
        names: &[Format::Macrocell],
        recognises: |_, _| false,
        read: |it, text| it.macrocell(text),
    },
    TextFormat {
        names: &[Format::Json],
        recognises: |_, text| is_json(text),
        #[cfg(feature = "json")]
        read: |it, text| it.json(text),
        #[cfg(not(feature = "json"))]
        read: |_, _| Err(super::unsupported("this is JSON, and the library's json feature is off")),
    },
    TextFormat {
        names: &[],
        recognises: |_, text| is_apgcode(text::trim(text)),
        read: |it, text| it.apgcode(text),
    },
    TextFormat {
        names: &[Format::Rle],
        recognises: |it, text| it.is_rle(text),
        read: |it, text| it.rle(text),
    },
    TextFormat {
        names: &[Format::Life106],
        recognises: |it, text| it.is_list(text),
        read: |it, text| it.list(text),
    },
    TextFormat {
        names: &[Format::Life105],
        recognises: |it, _| it.has_blocks,
        read: |it, text| it.life105(text),
    },
    TextFormat {
        names: &[Format::Plaintext, Format::Matrix, Format::Csv],
        recognises: |_, _| true,
        read: |it, text| it.table(text),
    },
];

const FAILED_FORMULAS: [&str; 6] = ["#DIV/0!", "#N/A", "#NAME?", "#NUM!", "#REF!", "#VALUE!"];

impl<'a> Reader<'a> {
    /// The format, and the text from its first line that is neither a comment nor a title.
    pub(super) fn detect(&mut self) -> Result<(&'static TextFormat, &'a str), Error> {
        let content = self.inside_fence(self.text);
        let (declared, rest) = self.preamble(content)?;
        let rest = literal::find(rest).unwrap_or(rest);
        let asked = match (self.options.format, declared) {
            // In JSON, these two choose between its readings.
            (Some(Format::Matrix | Format::Life106), _) if is_json(rest) => Some(Format::Json),
            (None, _) if is_rle_header(text::trim_start(rest)) => Some(Format::Rle),
            (asked, declared) => asked.or(declared),
        };
        self.is_declared = declared.is_some();
        let found = FORMATS.iter().find(|it| match asked {
            Some(format) => it.names.contains(&format),
            None => (it.recognises)(self, rest),
        });
        let wrong_format = || {
            let cause = format_args!("this is no {} file", asked.unwrap_or_default());
            self.error(Syntax, self.text, cause)
        };
        Ok((found.ok_or_else(wrong_format)?, rest))
    }
}

/// An object, or an array of arrays, objects or strings.
pub fn is_json(text: &str) -> bool {
    let mut chars = text.chars().filter(|&c| !text::is_blank(c));
    match (chars.next(), chars.next()) {
        (Some('{'), Some('"')) | (Some('['), Some('{' | '"')) => true,
        // NumPy and Python print arrays in almost the same way.
        #[cfg(feature = "json")]
        (Some('['), Some('[' | ']')) => super::json::is_valid(text::trim(text)),
        _ => false,
    }
}

/// Whether `text` is one word that starts like `xq4_`.
pub fn is_apgcode(text: &str) -> bool {
    let Some(rest) = ["xs", "xp", "xq"].iter().find_map(|kind| text.strip_prefix(kind)) else {
        return false;
    };
    let (number, rest) = text::split_while(rest, |c| c.is_ascii_digit());
    let strips = rest.strip_prefix('_').filter(|_| !number.is_empty());
    strips.is_some_and(|strips| strips.bytes().all(|c| c.is_ascii_alphanumeric()))
}

/// A picture drawn with `#` is not taken for comments, which would drop its rows, and nor is a
/// spreadsheet's row that starts with `#VALUE!`.
pub fn is_comment(line: &str) -> bool {
    let drawn = || line.contains('.') && line.chars().all(|c| c == '#' || c == '.');
    let is_failed_formula = || FAILED_FORMULAS.iter().any(|error| line.starts_with(error));
    line.starts_with('!') || (line.starts_with('#') && !drawn() && !is_failed_formula())
}

/// Whether `text` has only `mark`, one other character, and what may separate the cells of a table.
pub fn has_two_marks(text: &str, mark: char) -> bool {
    let mut others =
        text.chars().filter(|&c| c != mark && !",;|".contains(c) && !text::is_blank(c));
    let other = others.next();
    others.all(|c| Some(c) == other)
}

/// Whether `text` is two integers.
pub fn is_pair(text: &str) -> bool {
    let mut words = text::words(text).flat_map(|word| word.split_terminator(','));
    words.next().is_some_and(text::is_integer)
        && words.next().is_some_and(text::is_integer)
        && words.next().is_none()
}

/// Whether the line is cells beyond doubt: RLE up to a `$` or `!`, or a row of a picture.
pub fn is_cells(line: &str) -> bool {
    let is_rle = |c: char| c.is_ascii_digit() || "boBO.A$".contains(c) || text::is_blank(c);
    let (rle, rest) = text::split_while(line, is_rle);
    let is_row = line.chars().all(|c| ".oO*".contains(c));
    (rest.starts_with('!') && rle.contains(['o', 'O', 'A']))
        || (rest.is_empty() && rle.contains('$'))
        || (is_row && line.contains(['o', 'O']))
        || (is_row && line.contains('.') && line.contains('*'))
}

pub fn is_header(line: &str) -> bool {
    is_rle_header(line) || life_version(line).is_some() || after(line, "[M2]").is_some()
}

pub fn is_rle_header(line: &str) -> bool {
    ["x", "y", "rule"].iter().any(|key| value_of(line, key).is_some())
}

/// What follows `key =`.
fn value_of<'a>(text: &'a str, key: &str) -> Option<&'a str> {
    text::trim_start(after(text, key)?).strip_prefix('=').map(text::trim_start)
}

/// What follows `#Life`, if that is a version number.
pub fn life_version(line: &str) -> Option<&str> {
    let word = text::words(after(text::trim_start(line.strip_prefix('#')?), "Life")?).next()?;
    let (major, _) = word.split_once('.')?;
    (major.len() == 1 && major.starts_with(|c: char| c.is_ascii_digit())).then_some(word)
}

pub fn starts_pattern(line: &str) -> bool {
    is_header(line) || is_cells(line)
}
