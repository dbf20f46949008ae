//! Numbers as people type them in options.

/// `1000000`, `1_000_000`, `1e6` or `2^20`.
pub fn count(text: &str) -> Result<u64, String> {
    let whole = |digits: &str| digits.replace('_', "").parse::<u64>().ok();
    let power = |base: u64, exponent: &str| base.checked_pow(exponent.parse().ok()?);
    let value = || match (text.split_once('^'), text.split_once(['e', 'E'])) {
        (Some((base, exponent)), _) => power(whole(base)?, exponent),
        (_, Some((factor, exponent))) => whole(factor)?.checked_mul(power(10, exponent)?),
        _ => whole(text),
    };
    value().ok_or_else(|| "expected a whole number below 2^64, such as 1000, 1e9 or 2^20".into())
}

/// `COLSxROWS`.
pub fn size(text: &str) -> Result<(usize, usize), String> {
    let side = |digits: &str| digits.trim().parse().ok().filter(|&side| side > 0);
    let sides =
        text.split_once(['x', 'X', '×']).and_then(|(cols, rows)| side(cols).zip(side(rows)));
    sides.ok_or_else(|| "expected COLSxROWS, each at least 1, such as 75x25".into())
}

/// `X,Y,COLSxROWS`.
pub fn rect(text: &str) -> Result<life::Rect, String> {
    let parse = || {
        let [x, y, sides] = text.split(',').collect::<Vec<_>>()[..] else { return None };
        let (x, y, (cols, rows)) =
            (x.trim().parse().ok()?, y.trim().parse().ok()?, size(sides).ok()?);
        Some(life::Rect { x, y, cols: cols as u64, rows: rows as u64 })
    };
    parse().ok_or_else(|| "expected X,Y,COLSxROWS, such as -20,-10,80x40".into())
}

/// `0.35` or `35%`.
pub fn density(text: &str) -> Result<f64, String> {
    let (number, whole) = text.strip_suffix('%').map_or((text, 1.0), |number| (number, 100.0));
    let density = number.parse().ok().map(|number: f64| number / whole);
    let density = density.filter(|density| (0.0..=1.0).contains(density));
    density.ok_or_else(|| "expected a number from 0 to 1, or a percentage such as 35%".into())
}

/// `512M`, `1.5G` or `64KiB`, in powers of 1024. A bare number is in megabytes, as Golly has it.
pub fn bytes(text: &str) -> Result<usize, String> {
    let number = text.trim_end_matches(char::is_alphabetic);
    let shift = match text[number.len()..].to_ascii_lowercase().as_str() {
        "b" => Some(0),
        "k" | "kb" | "kib" => Some(10),
        "" | "m" | "mb" | "mib" => Some(20),
        "g" | "gb" | "gib" => Some(30),
        "t" | "tb" | "tib" => Some(40),
        _ => None,
    };
    let bytes = number
        .trim()
        .parse()
        .ok()
        .zip(shift)
        .map(|(n, shift): (f64, _)| n * (1u64 << shift) as f64);
    let bytes = bytes.filter(|&bytes| bytes >= 1.0).map(|bytes| bytes as usize);
    bytes.ok_or_else(|| "expected a size such as 512M or 4G".into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts() {
        for text in ["1000000", "1_000_000", "1e6", "10E5", "10^6", "1000^2"] {
            assert_eq!(count(text), Ok(1_000_000), "{text}");
        }
        for text in ["", "-1", "1.5", "2^64", "2e19", "1,000", "18446744073709551616"] {
            assert!(count(text).is_err(), "{text}");
        }
    }

    #[test]
    fn sizes_densities_and_bytes() {
        assert_eq!(size("75x25"), Ok((75, 25)));
        assert!(["75", "0x5", "5x", "-1x3"].iter().all(|text| size(text).is_err()));
        assert_eq!((density("0.25"), density("25%")), (Ok(0.25), Ok(0.25)));
        assert!(["25", "-0.1", "nan"].iter().all(|text| density(text).is_err()));
        assert_eq!(
            (bytes("1.5G"), bytes("64KiB"), bytes("2")),
            (Ok(3 << 29), Ok(64 << 10), Ok(2 << 20))
        );
        assert!(["", "G", "0", "5Q", "-1M"].iter().all(|text| bytes(text).is_err()));
    }
}
