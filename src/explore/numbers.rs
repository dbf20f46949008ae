//! Numbers as people type them.

use crate::base::error::Error;
use crate::model::grid::SIDE_TOO_LONG;

/// Reads a count such as `1000000`, `1,000,000`, `1_000_000`, `1.5e6`, `2^20` or `1M`. The letters are
/// `k`, `M`, `G` or `B`, and `T`, in either case.
///
/// # Errors
/// [`Error::Argument`].
pub fn parse_count(text: &str) -> Result<u64, Error> {
    const LETTERS: [(&str, u32); 5] = [("k", 3), ("m", 6), ("g", 9), ("b", 9), ("t", 12)];
    let text = text.trim().to_ascii_lowercase();
    let exponent = |text: &str| text.trim().parse::<u32>().ok();
    let value = || {
        if let Some((base, power)) = text.split_once('^') {
            whole(base)?.checked_pow(exponent(power)?)
        } else if let Some((factor, power)) = text.split_once('e') {
            times_power_of_ten(factor, exponent(power)?)
        } else {
            let lettered = |(letter, power)| times_power_of_ten(text.strip_suffix(letter)?, power);
            whole(&text).or_else(|| LETTERS.into_iter().find_map(lettered))
        }
    };
    let expected = "expected a whole number below 2^64, such as 1000, 1.5e6, 1M or 2^20";
    value().ok_or(Error::Argument(expected))
}

/// A comma counts only before three digits, since `1,5` is one and a half in much of the world.
fn whole(text: &str) -> Option<u64> {
    let is_grouped = text.trim().split(',').skip(1).all(|group| group.len() == 3);
    text.trim().replace(['_', ','], "").parse().ok().filter(|_| is_grouped)
}

/// A decimal number times 10^`power`, if that is a whole number.
fn times_power_of_ten(number: &str, power: u32) -> Option<u64> {
    let (units, decimals) = number.trim().split_once('.').unwrap_or((number, ""));
    if number.contains(',') {
        return None;
    }
    let decimals = decimals.trim_end_matches('0');
    let power = power.checked_sub(decimals.len().try_into().ok()?)?;
    whole(&[units, decimals].concat())?.checked_mul(10u64.checked_pow(power)?)
}

/// Reads the columns and rows of a grid, such as `75x25` or `1e9x1e9`. Each is a [count](parse_count),
/// and one of them may be 0, for the length of a tube or a strip.
///
/// # Errors
/// [`Error::Argument`].
pub fn parse_size(text: &str) -> Result<(usize, usize), Error> {
    const EXPECTED: Error = Error::Argument("expected COLSxROWS, each at least 1, such as 75x25");
    let side = |text: &str| {
        let len = parse_count(text).or(Err(EXPECTED))?;
        usize::try_from(len).or(Err(Error::Argument(SIDE_TOO_LONG)))
    };
    let (cols, rows) = text.split_once(['x', 'X', '×']).ok_or(EXPECTED)?;
    match (side(cols)?, side(rows)?) {
        (0, 0) => Err(EXPECTED),
        sides => Ok(sides),
    }
}

/// Reads a density such as `0.35` or `35%`.
///
/// # Errors
/// [`Error::Argument`].
pub fn parse_density(text: &str) -> Result<f64, Error> {
    let (number, whole) = text.strip_suffix('%').map_or((text, 1.0), |number| (number, 100.0));
    let density = number.trim().parse().ok().map(|number: f64| number / whole);
    let error = Error::Argument("expected a number from 0 to 1, or a percentage such as 35%");
    density.filter(|density| (0.0..=1.0).contains(density)).ok_or(error)
}
