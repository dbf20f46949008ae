//! The apgcode: a name for an object that is the same in every phase and orientation.
//!
//! It is the notation of Catagolue: <https://conwaylife.com/wiki/Apgcode>. After the prefix come
//! strips of five rows, a digit of base 32 for each column with its low bit on top. `w` is two blank
//! columns, `x` three, `y` and a digit n of base 36 is 4 + n, and `z` starts the next strip.

use alloc::vec::Vec;

use crate::base::error::{Error, Excerpt};
use crate::base::fallible;
use crate::base::geometry::{Point, Rect, set_bits};
use crate::pattern::Pattern;

pub const STRIP_ROWS: i64 = 5;

/// The most live cells that a code may spell.
const MAX_CELLS: u64 = 1 << 24;

/// The cells that a code spells, around the origin and named by the code.
pub fn decode(apgcode: &str) -> Result<Pattern, Error> {
    let invalid = || Error::Apgcode(Excerpt::new(apgcode.as_bytes()));
    let (prefix, strips) = apgcode.split_once('_').ok_or_else(invalid)?;
    let cells = read_strips(strips, invalid)?;
    if strips.is_empty() || !is_prefix_for(prefix, cells.len()) {
        return Err(invalid());
    }
    let (left, top) = Rect::around(cells.iter().copied())
        .map_or((0, 0), |rect| (rect.x + rect.cols as i64 / 2, rect.y + rect.rows as i64 / 2));
    let mut pattern = Pattern::from_cells(cells.into_iter().map(|(x, y)| (x - left, y - top)))?;
    pattern.set_name(apgcode);
    Ok(pattern)
}

fn is_prefix_for(prefix: &str, population: usize) -> bool {
    let Some((kind, digits)) = prefix.split_at_checked(2) else { return false };
    match (kind, digits.parse::<u64>()) {
        _ if digits.starts_with('+') => false,
        ("xs", Ok(stated)) => stated == population as u64,
        ("xp" | "xq", Ok(period)) => period > 0 && population > 0,
        _ => false,
    }
}

fn read_strips(strips: &str, invalid: impl Fn() -> Error) -> Result<Vec<Point>, Error> {
    let value = |digit: char| digit.to_digit(36).filter(|_| !digit.is_ascii_uppercase());
    let (mut cells, mut x, mut top) = (Vec::new(), 0, 0);
    let mut digits = strips.chars();
    while let Some(digit) = digits.next() {
        match digit {
            'w' => x += 2,
            'x' => x += 3,
            'y' => x += 4 + i64::from(digits.next().and_then(value).ok_or_else(&invalid)?),
            'z' => (x, top) = (0, top + STRIP_ROWS),
            column => {
                for row in set_bits(value(column).ok_or_else(&invalid)?.into()) {
                    fallible::push(&mut cells, (x, top + i64::from(row)))?;
                }
                x += 1;
            }
        }
        if cells.len() as u64 > MAX_CELLS {
            return Err(Error::TooManyCells { limit: MAX_CELLS });
        }
    }
    Ok(cells)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn blank_columns_and_strips_are_read() {
        let cells = read_strips("1w1x1y01yz1zz02", || unreachable!()).unwrap();
        assert_eq!(cells, [(0, 0), (3, 0), (7, 0), (12, 0), (52, 0), (1, 11)]);
        assert_eq!(Pattern::from_apgcode("xs0_0").unwrap().population(), 0);
    }

    #[test]
    fn what_is_no_code_is_refused() {
        let texts = "xs4 xs4_ xs5_33 xs+4_33 xp0_7 xp_7 xp2_0 xp2_7y xp2_7E xp2_7_7 xé_7 yl144_1 _";
        for text in texts.split(' ') {
            assert!(matches!(Pattern::from_apgcode(text), Err(Error::Apgcode(_))), "{text}");
        }
    }
}
