//! Encoding an object's cells as its canonical apgcode. Decoding is in `format::apgcode`.

use alloc::{format, string::String};

use crate::analysis::budget::Budget;
use crate::analysis::motion::Motion;
use crate::analysis::runner::Runner;
use crate::analysis::sort::sort_by_rows;
use crate::base::error::Error;
use crate::base::fallible::counted::{CountedVec, MemoryAccount};
use crate::base::geometry::{Point, Rect};
use crate::format::apgcode::STRIP_ROWS;

/// An object gets no code if its population times its period is larger than this. Every phase is
/// encoded up to 12 times, so this bounds the time. Both limits are round figures.
const MAX_CELLS: u64 = 1 << 22;
/// Nor does one that spans more columns or rows than this, since empty space makes a code long too.
const MAX_SPAN: u64 = 1 << 16;
const DIGITS: &[u8; 36] = b"0123456789abcdefghijklmnopqrstuvwxyz";

/// The code of cells that repeat on the plane with `motion`, or `None` if they are too many or too
/// far apart.
///
/// Each phase is encoded in each orientation that leaves the rule unchanged. The shortest encoding
/// wins, and among those the first in ASCII order. If the background blinks, only even generations
/// count.
pub(super) fn of(
    shape: &[Point],
    motion: Motion,
    runner: &mut Runner,
    budget: &mut Budget,
) -> Result<Option<String>, Error> {
    let span = Rect::around(shape.iter().copied()).map_or(0, |rect| rect.cols.max(rect.rows));
    if motion.period.saturating_mul(shape.len() as u64) > MAX_CELLS || span > MAX_SPAN {
        return Ok(None);
    }
    let rule = runner.world().rule;
    let mut best = budget.memory.vec();
    let mut cells = budget.memory.collect(shape.iter().copied())?;
    for phase in 0..motion.period {
        if phase == 1 {
            runner.load(shape, budget)?;
        }
        if phase > 0 {
            runner.advance(1, budget)?;
            // A character spells at most a column of a strip, so this phase cannot be the shortest.
            if !best.is_empty() && runner.population() > STRIP_ROWS as u64 * best.len() as u64 {
                continue;
            }
            cells = runner.cells(budget)?;
        }
        if rule.background_period() == 2 && rule.is_odd_at(phase) {
            continue;
        }
        let (left, top) = cells[0];
        for isometry in rule.symmetries() {
            budget.spend(4 * cells.len() as u64)?;
            let turned = cells.iter().map(|&(x, y)| isometry.apply((x - left, y - top)));
            let code = encode(turned, &budget.memory)?;
            if best.is_empty() || (code.len(), &*code) < (best.len(), &*best) {
                best = code;
            }
        }
    }
    let prefix = match (motion.period, motion.displacement) {
        (1, (0, 0)) => format!("xs{}_", shape.len()),
        (period, (0, 0)) => format!("xp{period}_"),
        (period, _) => format!("xq{period}_"),
    };
    let best = str::from_utf8(&best).expect("the digits are ASCII");
    budget.memory.concat(&[&prefix, best]).map(Some)
}

/// Encodes one phase in one orientation: strips of five rows, with a character for each column.
pub(super) fn encode(
    cells: impl Iterator<Item = Point> + Clone,
    memory: &MemoryAccount,
) -> Result<CountedVec<u8>, Error> {
    let mut code = memory.vec();
    let Some(Rect { x: left, y: top, .. }) = Rect::around(cells.clone()) else { return Ok(code) };
    // Each cell becomes its place in the order of writing, and its strip.
    let in_strip =
        |(x, y): Point| (STRIP_ROWS * (x - left) + (y - top) % STRIP_ROWS, (y - top) / STRIP_ROWS);
    let mut cells = memory.collect(cells.map(in_strip))?;
    sort_by_rows(&mut cells);

    let column_of = |(place, strip): Point| (strip, place / STRIP_ROWS);
    let (mut strip, mut x) = (0, 0);
    for column in cells.chunk_by(|&a, &b| column_of(a) == column_of(b)) {
        let (to_strip, to_x) = column_of(column[0]);
        while strip < to_strip {
            code.push(b'z')?;
            (strip, x) = (strip + 1, 0);
        }
        push_blanks(&mut code, (to_x - x) as usize)?;
        code.push(
            DIGITS[column.iter().map(|(place, _)| 1 << (place % STRIP_ROWS)).sum::<usize>()],
        )?;
        x = to_x + 1;
    }
    Ok(code)
}

/// Writes empty columns: `0`, `w` or `x` for one, two or three, and `y` with a digit for 4 to 39.
fn push_blanks(code: &mut CountedVec<u8>, mut blanks: usize) -> Result<(), Error> {
    while blanks >= 4 {
        let extra = (blanks - 4).min(DIGITS.len() - 1);
        code.push(b'y')?;
        code.push(DIGITS[extra])?;
        blanks -= 4 + extra;
    }
    if blanks > 0 {
        code.push(b"0wx"[blanks - 1])?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn blank_columns_and_strips_are_abbreviated() {
        let pair = |x, y| {
            let code =
                encode([(0, 0), (x, y)].into_iter(), &MemoryAccount::new(usize::MAX)).unwrap();
            String::from_utf8(code.into_vec()).unwrap()
        };
        let gaps = [0, 1, 2, 3, 4, 39, 40, 43, 78].map(|gap| pair(gap + 1, 0));
        assert_eq!(gaps, ["11", "101", "1w1", "1x1", "1y01", "1yz1", "1yz01", "1yzy01", "1yzyz1"]);
        assert_eq!([pair(0, 4), pair(0, 5), pair(2, 16)], ["h", "1z1", "1zzzw2"]);
    }
}
