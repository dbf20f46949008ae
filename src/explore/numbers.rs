//! Numbers as people type them.

use crate::base::error::Error;
use crate::model::grid::SIDE_TOO_LONG;

/// Reads a count such as `1000000`, `1_000_000`, `1e6` or `2^20`.
///
/// # Errors
/// [`Error::Argument`].
pub fn parse_count(text: &str) -> Result<u64, Error> {
    let whole = |digits: &str| digits.trim().replace('_', "").parse::<u64>().ok();
    let power = |base: u64, exponent: &str| base.checked_pow(exponent.trim().parse().ok()?);
    let value = || match (text.split_once('^'), text.split_once(['e', 'E'])) {
        (Some((base, exponent)), _) => power(whole(base)?, exponent),
        (_, Some((factor, exponent))) => whole(factor)?.checked_mul(power(10, exponent)?),
        _ => whole(text),
    };
    value().ok_or(Error::Argument("expected a whole number below 2^64, such as 1000, 1e9 or 2^20"))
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
