//! What every fuzz target checks.

use life::{Error, Format, Orientation, Origin, Pattern, ReadOptions};

/// Larger patterns and pictures are legal but slow to list, and reach no other code.
const SMALL: u128 = 10_000;

/// A longer note is wrapped as it is written, and comes back as several.
const LONGEST_NOTE: usize = 4000;

/// Reads `data` behind the `start` that leads to one reader.
pub fn check(start: &[u8], data: &[u8]) {
    check_outcome(Pattern::from_bytes(&[start, data].concat()));
}

/// The same in one format, with the first byte choosing the other options.
pub fn check_with(start: &[u8], data: &[u8], format: Format) {
    let Some((&choice, data)) = data.split_first() else { return };
    let mut options = ReadOptions::default();
    options.format = Some(format);
    let alive = [None, None, None, Some("#"), Some("2"), Some("dark"), Some("white"), Some("0")];
    options.alive = alive[usize::from(choice & 7)].map(String::from);
    let origins = [Origin::Middle, Origin::TopLeft(1, 1), Origin::TopLeft(i64::MIN, i64::MAX)];
    options.origin = origins.get(usize::from(choice >> 3 & 7)).copied();
    options.size_line = [false, true].get(usize::from(choice >> 6)).copied();
    check_outcome(Pattern::from_bytes_with(&[start, data].concat(), &options));
}

/// Half of the inputs get a sound header, which the fuzzer would seldom find.
pub fn check_npy(data: &[u8]) {
    let [choice, kind, cols, rows, samples @ ..] = data else { return };
    if kind & 0x80 == 0 {
        return check_with(b"\x93NUMPY", data, Format::Npy);
    }
    let name = ["|b1", "|u1", "|i1", ">i2", "<u8", "<f2", ">f4", "<f8"][usize::from(kind & 7)];
    let order = if kind & 8 == 0 { "False" } else { "True" };
    let header =
        format!("{{'descr': '{name}', 'fortran_order': {order}, 'shape': ({rows}, {cols})}}");
    let start = [b"\x93NUMPY\x01\0", &[header.len() as u8, 0][..], header.as_bytes()].concat();
    check_with(&start, &[&[*choice], samples].concat(), Format::Npy);
}

/// Half of the inputs become the pixels of a sound file, with one bit changed now and then.
pub fn check_png(data: &[u8]) {
    use png::{BitDepth::*, ColorType::*};
    let [choice, kind, width, damage, pixels @ ..] = data else { return };
    if kind & 0x80 == 0 {
        return check_with(b"\x89PNG\r\n\x1a\n", data, Format::Png);
    }
    let (colour, depth) = [
        (Grayscale, One),
        (Grayscale, Sixteen),
        (GrayscaleAlpha, Eight),
        (Indexed, Two),
        (Indexed, Eight),
        (Rgb, Eight),
        (Rgba, Eight),
        (Rgba, Sixteen),
    ][usize::from(kind & 7)];
    let width = usize::from(*width) + 1;
    let row_len = (width * colour.samples() * depth as usize).div_ceil(8);
    let (rows, mut file) = (pixels.len() / row_len, vec![*choice]);
    let mut encoder = png::Encoder::new(&mut file, width as u32, rows as u32);
    encoder.set_color(colour);
    encoder.set_depth(depth);
    encoder.set_palette(&[0, 0, 0, 255, 255, 255, 255, 0, 0][..]);
    if encoder
        .write_header()
        .and_then(|mut it| it.write_image_data(&pixels[..rows * row_len]))
        .is_ok()
    {
        if let Some(byte) = file.get_mut(usize::from(*damage)).filter(|_| kind & 0x40 != 0) {
            *byte ^= 1 << (kind >> 3 & 7);
        }
        check_with(b"", &file, Format::Png);
    }
}

/// A message must be safe to print, and a pattern must come back from every format, from a board,
/// and from being turned.
fn check_outcome(outcome: Result<Pattern, Error>) {
    let pattern = match outcome {
        Ok(pattern) => pattern,
        Err(error) => return assert!(!error.to_string().contains(char::is_control), "{error:?}"),
    };
    assert!(pattern.warnings().all(|warning| !warning.contains(char::is_control)));
    if pattern
        .comments()
        .chain(pattern.name())
        .chain(pattern.author())
        .any(|it| it.len() > LONGEST_NOTE)
    {
        return;
    }
    let through = |format| Pattern::from_bytes(&pattern.to_bytes(format).unwrap()).unwrap();
    assert_eq!(through(Format::Macrocell), pattern);
    if pattern.population() > SMALL {
        return;
    }
    assert_eq!(through(Format::Rle), pattern);

    let expected = sorted(pattern.live_cells());
    assert_eq!(expected.len() as u128, pattern.population());
    for format in [Format::Life105, Format::Life106] {
        let mut again = through(format);
        assert_eq!(again.set_grid(pattern.grid()), Ok(false));
        assert_eq!(sorted(again.live_cells()), expected);
    }

    let drawn = pattern.bounding_box().map(|it| (it.cols, it.rows));
    let stated = [(pattern.grid().cols(), pattern.grid().rows()), pattern.own_size().unzip()];
    let stated = stated.map(|(cols, rows)| (cols.unwrap_or(1) as u64, rows.unwrap_or(1) as u64));
    let (cols, rows) =
        drawn.into_iter().chain(stated).fold((1, 1), |a, b| (a.0.max(b.0), a.1.max(b.1)));
    if u128::from(cols) * u128::from(rows) > SMALL {
        return;
    }
    assert_eq!(through(Format::Pbm), pattern);
    for format in
        [Format::Plaintext, Format::Matrix, Format::Csv, Format::Json, Format::Pgm, Format::Npy]
    {
        if pattern.warnings_for(format).is_empty() {
            assert_eq!(through(format).population(), pattern.population(), "{format}");
        }
    }
    if pattern.grid().rect().is_some() {
        let board = pattern.to_board().unwrap();
        assert_eq!(sorted(board.live_cells().map(|(x, y)| (x as i64, y as i64))), expected);
    }
    let mut turned = pattern.clone();
    if turned
        .turn(Orientation::Rotate180)
        .and_then(|()| turned.turn(Orientation::Rotate180))
        .is_ok()
    {
        assert_eq!(turned, pattern);
    }
}

fn sorted(cells: impl Iterator<Item = (i64, i64)>) -> Vec<(i64, i64)> {
    let mut cells: Vec<_> = cells.collect();
    cells.sort_unstable();
    cells
}
