//! Numbers as people type them in options.

pub use life::explore::{parse_count as count, parse_density as density, parse_size as grid_size};

/// A count that is not 0.
pub fn positive_count(text: &str) -> Result<u64, String> {
    match count(text) {
        Ok(0) => Err("expected at least 1".into()),
        count => count.map_err(|error| error.to_string()),
    }
}

/// `X,Y`.
pub fn point(text: &str) -> Result<(i64, i64), String> {
    let number = |digits: &str| digits.trim().parse().ok();
    let point = text.split_once(',').and_then(|(x, y)| number(x).zip(number(y)));
    point.ok_or_else(|| "expected X,Y, such as -20,10".into())
}

/// `X,Y,COLSxROWS`.
pub fn rect(text: &str) -> Result<life::Rect, String> {
    let parse = || {
        let (corner, sides) = text.rsplit_once(',')?;
        let ((x, y), (cols, rows)) = (point(corner).ok()?, grid_size(sides).ok()?);
        (cols.min(rows) > 0).then_some(life::Rect { x, y, cols: cols as u64, rows: rows as u64 })
    };
    parse().ok_or_else(|| "expected X,Y,COLSxROWS, such as -20,-10,80x40".into())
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
    fn sizes_of_memory() {
        assert_eq!(
            (bytes("1.5G"), bytes("64KiB"), bytes("2")),
            (Ok(3 << 29), Ok(64 << 10), Ok(2 << 20))
        );
        assert!(["", "G", "0", "5Q", "-1M"].iter().all(|text| bytes(text).is_err()));
    }
}
