//! Life 1.05: blocks of `.` and `*`, each under a line `#P x y` that places it.

use alloc::vec::Vec;

use super::{notes::is_note, parser::Parser};
use crate::base::error::Error;
use crate::pattern::cells::Cells;
use crate::pattern::run_list::RunList;
use crate::pattern::text::{self, split_while, trim};

/// Reads the lines below `#Life 1.05`.
pub fn read<'a>(parser: &mut Parser<'a>, content: &'a str) -> Result<(), Error> {
    let lines = text::lines(content).filter(|line| !trim(line).is_empty());
    let margin = text::margin(lines.clone().filter(|line| !is_note(trim(line))), Some('.'));
    let (mut runs, mut left, mut y) = (Vec::new(), 0, 0);
    for line in lines {
        let row = trim(line);
        if is_note(row) {
            parser.note(row)?;
            continue;
        } else if text::indentation(line) > margin {
            return Err(parser.doubtful_space(line));
        }
        if let Some(corner) = parser.position.take() {
            (left, y) = (corner.0.into(), corner.1.into());
        }
        let mut rest = row.trim_start_matches('.');
        while !rest.is_empty() {
            let (alive, after) = split_while(rest, |c| matches!(c, '*' | 'O' | 'o'));
            if alive.is_empty() {
                return Err(parser.unexpected(rest, "a Life 1.05 block holds only . and *"));
            }
            let x = left + (row.len() - rest.len()) as i128;
            parser.add_run(&mut runs, (x, y), alive.len() as u64, alive)?;
            rest = after.trim_start_matches('.');
        }
        y += 1;
    }
    parser.pattern.cells = Cells::List(RunList::from_unordered(runs)?);
    Ok(())
}
