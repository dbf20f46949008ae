//! Life 1.05, which places blocks of cells.

use alloc::vec::Vec;

use super::{Reader, detect::is_comment, table::Spacing};
use crate::base::error::Error;
use crate::base::error::FileErrorKind::Limit;
use crate::base::fallible::push;
use crate::base::geometry::Run;
use crate::pattern::cells::{Cells, start_of_span};
use crate::pattern::limits;
use crate::pattern::run_list::RunList;
use crate::pattern::text::{self, split_while};

impl<'a> Reader<'a> {
    pub(super) fn life105(&mut self, content: &'a str) -> Result<Cells, Error> {
        let mut runs = Vec::new();
        let (mut left, mut y) = (0, 0);
        let spacing =
            Spacing::of(text::lines(content).filter(|it| !is_comment(text::trim(it))), Some('.'));
        for line in text::lines(content).filter(|line| !text::trim(line).is_empty()) {
            if is_comment(text::trim(line)) {
                self.refuse_foreign(text::trim(line), !self.is_declared)?;
                self.note(text::trim(line))?;
                continue;
            }
            let line = self.without_margin(line, &spacing)?;
            if let Some(corner) = self.position.take() {
                (left, y) = (corner.0.into(), corner.1.into());
            }
            let mut rest = line.trim_start_matches('.');
            while !rest.is_empty() {
                let (alive, after) = split_while(rest, |c| matches!(c, '*' | 'O' | 'o'));
                if alive.is_empty() {
                    return Err(self.unexpected(rest, "a Life 1.05 block holds only . and *"));
                }
                let x = left + (line.len() - rest.len()) as i128;
                self.add_run(&mut runs, (x, y), alive.len() as u64, alive)?;
                rest = after.trim_start_matches('.');
            }
            y += 1;
        }
        RunList::from_unordered(runs).map(Cells::List)
    }

    pub(super) fn add_run(
        &self,
        runs: &mut Vec<Run>,
        (x, y): (i128, i128),
        len: u64,
        at: &str,
    ) -> Result<(), Error> {
        if runs.len() == limits::MAX_UNORDERED_RUNS {
            let limit = limits::MAX_UNORDERED_RUNS;
            let cause = format_args!("this format is limited to {limit} runs of live cells");
            return Err(self.error(Limit, at, cause));
        }
        let checked = |start, len| start_of_span(start, len).map_err(|e| self.locate(at, e));
        push(runs, Run { x: checked(x, len)?, y: checked(y, 1)?, len })
    }
}
