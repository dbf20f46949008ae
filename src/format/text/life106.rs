//! Life 1.06: a line `x y` for each live cell.

use alloc::vec::Vec;

use super::{notes::is_note, parser::Parser};
use crate::base::error::Error;
use crate::pattern::text;

/// Reads the lines below `#Life 1.06`. Some programs write each cell's row first, against the format.
pub fn read<'a>(
    parser: &mut Parser<'a>,
    content: &'a str,
    is_row_first: bool,
) -> Result<(), Error> {
    let mut runs = Vec::new();
    for line in text::filled_lines(content) {
        if is_note(line) {
            parser.note(line)?;
        } else {
            let (x, y) = parser.coordinates(line)?;
            let (x, y) = if is_row_first { (y, x) } else { (x, y) };
            parser.add_run(&mut runs, (x.into(), y.into()), 1, line)?;
        }
    }
    parser.place_list(runs)
}
