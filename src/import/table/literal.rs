//! A matrix as a program prints or declares it: `board = [[0, 1], [1, 0]]`. Its rows end with
//! brackets and not with lines, since Python prints them all on one, and NumPy folds long ones.

use alloc::vec::Vec;

use super::Mark;
use crate::base::error::{Error, FileErrorKind::Limit};
use crate::base::fallible::push;
use crate::import::Reader;
use crate::pattern::cells::Cells;
use crate::pattern::limits::MAX_UNORDERED_RUNS;
use crate::pattern::text::{self, is_blank, split_line, trim_start};

const OPENING: [char; 3] = ['[', '(', '{'];
const CLOSING: [char; 3] = [']', ')', '}'];

/// `text` from its outer bracket on, if it is a list of lists that starts with a cell or a number.
/// That leaves out such words before it as `board = np.array(`.
pub fn find(text: &str) -> Option<&str> {
    let value = match split_line(text).0.split_once('=') {
        // Within brackets, as in a string of JSON, that sign assigns nothing.
        Some((before, _)) if trim_start(before).starts_with(OPENING) => return None,
        Some((name, _)) => &text[name.len() + 1..],
        None => text,
    };
    let call = trim_start(value).trim_start_matches(|c: char| c.is_alphabetic() || c == '.');
    let is_call = call.len() < trim_start(value).len();
    let outer = if is_call { call.strip_prefix('(')? } else { call };
    let row = trim_start(trim_start(outer.strip_prefix(OPENING)?).strip_prefix(OPENING)?);
    let first = row.split(|c| c == ',' || is_blank(c) || CLOSING.contains(&c)).next()?;
    (first == "'" || Mark::of_field(first).is_some()).then_some(outer)
}

/// Whether brackets both open and close in these rows. If only one kind occurs, it is a mark.
pub fn has_pairs<'a>(mut rows: impl Iterator<Item = &'a str> + Clone) -> bool {
    rows.clone().any(|row| row.contains(OPENING)) && rows.any(|row| row.contains(CLOSING))
}

/// What is inside the brackets, if `row` starts with one.
pub fn without_brackets(row: &str) -> Option<&str> {
    let row = text::trim(row);
    (row.starts_with(OPENING) || row.starts_with(CLOSING)).then(|| {
        let inside = row.trim_start_matches(|c| OPENING.contains(&c) || is_blank(c));
        inside.trim_end_matches(|c| CLOSING.contains(&c) || c == ',' || c == ';' || is_blank(c))
    })
}

/// `text` without the separators, comments and these brackets at its start.
fn skip_gaps<'a>(mut text: &'a str, brackets: &[char]) -> &'a str {
    loop {
        text = text
            .trim_start_matches(|c| c == ',' || c == ';' || is_blank(c) || brackets.contains(&c));
        if !["#", "//", "dtype="].iter().any(|start| text.starts_with(start)) {
            return text;
        }
        text = split_line(text).1;
    }
}

impl<'a> Reader<'a> {
    /// Reads what [`find`] has found.
    pub(super) fn literal(&mut self, outer: &'a str) -> Result<Cells, Error> {
        let (mut rows, mut rest) = (Vec::new(), skip_gaps(&outer[1..], &[]));
        while let Some(inside) = rest.strip_prefix(OPENING) {
            let (row, end) =
                text::split_while(inside, |c| !OPENING.contains(&c) && !CLOSING.contains(&c));
            let Some(after_row) = end.strip_prefix(CLOSING) else {
                return Err(self.expected(split_line(end).0, "the bracket that ends the row"));
            };
            if rows.len() == MAX_UNORDERED_RUNS {
                let cause =
                    format_args!("a matrix in brackets is limited to {MAX_UNORDERED_RUNS} rows");
                return Err(self.error(Limit, row, cause));
            }
            push(&mut rows, row)?;
            rest = skip_gaps(after_row, &[]);
        }
        if !rest.starts_with(CLOSING) {
            let what = "a row, or the bracket that ends the matrix";
            return Err(self.expected(split_line(rest).0, what));
        }
        let cells = self.table_of(&rows, None)?;
        match skip_gaps(rest, &CLOSING) {
            "" => {}
            more => self.warn(more, "skipped what follows the first matrix"),
        }
        Ok(cells)
    }
}
