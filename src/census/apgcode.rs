//! The apgcode: a name for an object that is the same in every phase and orientation.

use alloc::{format, string::String, vec::Vec};

use super::orbit::Orbit;
use super::space::{Point, corners};
use super::work::Meter;
use super::world::Solo;
use crate::error::Error;
use crate::fallible::collect;
use crate::geometry::Orientation;
use crate::rule::Rule;

/// The most cells that are encoded, counted as population × period.
const MAX_CELLS: u64 = 1 << 22;
const STRIP_ROWS: i64 = 5;
const DIGITS: &[u8; 36] = b"0123456789abcdefghijklmnopqrstuvwxyz";

pub(super) fn of_orbit(
    orbit: &Orbit,
    rule: Rule,
    meter: &mut Meter,
) -> Result<Option<String>, Error> {
    let is_small = |shape: &&Vec<Point>| shape.len() as u64 * orbit.period <= MAX_CELLS;
    let Some(shape) = orbit.shape.as_ref().filter(is_small) else { return Ok(None) };
    let mut solo = Solo::on_plane(rule, shape, meter)?;
    let mut best = String::new();
    for _ in 0..orbit.period {
        let cells = solo.cells(meter)?;
        for orientation in Orientation::ALL {
            meter.spend(4 * cells.len() as u64)?;
            let code = encode(cells.iter().map(|&cell| orientation.apply(cell)))?;
            if best.is_empty() || (code.len(), &code) < (best.len(), &best) {
                best = code;
            }
        }
        solo.advance(1, meter)?;
    }
    Ok(Some(match (orbit.period, orbit.displacement) {
        (1, (0, 0)) => format!("xs{}_{best}", shape.len()),
        (period, (0, 0)) => format!("xp{period}_{best}"),
        (period, _) => format!("xq{period}_{best}"),
    }))
}

/// Writes strips of five rows, a character for each column.
fn encode(cells: impl Iterator<Item = Point> + Clone) -> Result<String, Error> {
    let ((left, top), _) = corners(cells.clone());
    let in_strip =
        |(x, y): Point| (((y - top) / STRIP_ROWS, x - left), 1u8 << ((y - top) % STRIP_ROWS));
    let mut cells = collect(cells.map(in_strip))?;
    cells.sort_unstable_by_key(|&(column, _)| column);

    let mut code = String::new();
    let (mut strip, mut x) = (0, 0);
    for column in cells.chunk_by(|a, b| a.0 == b.0) {
        let (to_strip, to_x) = column[0].0;
        while strip < to_strip {
            code.push('z');
            (strip, x) = (strip + 1, 0);
        }
        push_blanks(&mut code, (to_x - x) as usize);
        code.push(DIGITS[column.iter().map(|&(_, bit)| usize::from(bit)).sum::<usize>()].into());
        x = to_x + 1;
    }
    Ok(code)
}

fn push_blanks(code: &mut String, mut blanks: usize) {
    while blanks >= 4 {
        let extra = (blanks - 4).min(DIGITS.len() - 1);
        code.extend(['y', DIGITS[extra].into()]);
        blanks -= 4 + extra;
    }
    code.push_str(["", "0", "w", "x"][blanks]);
}

#[cfg(test)]
mod tests {
    use super::encode;

    #[test]
    fn blank_columns_and_strips_are_abbreviated() {
        let pair = |x, y| encode([(0, 0), (x, y)].into_iter()).unwrap();
        let gaps = [0, 1, 2, 3, 4, 39, 40, 43, 78].map(|gap| pair(gap + 1, 0));
        assert_eq!(gaps, ["11", "101", "1w1", "1x1", "1y01", "1yz1", "1yz01", "1yzy01", "1yzyz1"]);
        assert_eq!([pair(0, 4), pair(0, 5), pair(2, 16)], ["h", "1z1", "1zzzw2"]);
    }
}
