//! What every fuzz target checks. tests/pattern/round_trip.rs runs the same on the seeds.

use life::Format::{self, *};
use life::{Drawing, Orientation, Pattern, ReadOptions};

const FORMATS: [Format; 13] =
    [Rle, Plaintext, Life105, Life106, Macrocell, Matrix, Csv, Json, Pbm, Pgm, Ppm, Npy, Png];

/// Larger patterns and pictures are legal but slow to list, and reach no other code.
const SMALL: u128 = 10_000;

/// A longer note is wrapped as it is written, and comes back as several.
const LONGEST_NOTE: usize = 4000;

/// Reads a file as whatever it shows itself to be.
pub fn text(data: &[u8]) -> Option<u128> {
    check(data, None)
}

/// Reads a file that starts like an image. Any other is first made into a PNG.
pub fn image(data: &[u8]) -> Option<u128> {
    let (&last, file) = data.split_last()?;
    match file {
        [b'P', b'1'..=b'6', ..] | [0x93, b'N', ..] | [0x89, b'P', ..] => check(data, None),
        _ => check(&[encode_png(file)?, vec![last]].concat(), None),
    }
}

/// Reads a file as the format that the byte before it chooses, from `a` for RLE on.
pub fn named(data: &[u8]) -> Option<u128> {
    let (first, file) = data.split_first()?;
    check(file, Some(FORMATS[usize::from(first.wrapping_sub(b'a')) % FORMATS.len()]))
}

/// Reads a file and checks the outcome. Gives the population, unless the file is refused.
///
/// The last byte chooses the options. A line feed leaves them alone, so a seed is a plain file.
fn check(data: &[u8], format: Option<Format>) -> Option<u128> {
    let (&last, file) = data.split_last()?;
    let mut options = options(last ^ b'\n');
    options.format = format;
    match Pattern::from_bytes_with(file, &options) {
        Ok(pattern) => {
            assert!(pattern.warnings().all(|warning| !warning.contains(char::is_control)));
            // Writing every format would leave little time for reading, so the bytes choose one.
            let sum: usize = data.iter().map(|&byte| usize::from(byte)).sum();
            check_pattern(&pattern, FORMATS[sum % FORMATS.len()]);
            Some(pattern.population())
        }
        Err(error) => {
            assert!(!error.to_string().contains(char::is_control), "{error:?}");
            None
        }
    }
}

fn options(choice: u8) -> ReadOptions {
    const ALIVE: [&str; 8] = ["", "", "nonzero", "#", "2", "dark", "white", "0"];
    const ORIGINS: [&str; 4] = ["", "middle", "1,1", "-9223372036854775808,9223372036854775807"];
    const SIZE_LINES: [&str; 4] = ["", "", "yes", "no"];
    let (mut options, choice) = (ReadOptions::default(), usize::from(choice));
    options.set("alive", ALIVE[choice & 7]).unwrap();
    options.set("origin", ORIGINS[choice >> 3 & 3]).unwrap();
    options.set("size-line", SIZE_LINES[choice >> 5 & 3]).unwrap();
    options.set("row-first", ["", "yes"][choice >> 7]).unwrap();
    options
}

/// Makes a sound PNG, which a fuzzer would seldom find, from a kind of pixel, a width, a record that
/// a 0 ends, and the pixels.
fn encode_png(data: &[u8]) -> Option<Vec<u8>> {
    use png::{BitDepth::*, ColorType::*};
    let [kind, width, rest @ ..] = data else { return None };
    let (record, pixels) = rest.split_at(rest.iter().position(|&byte| byte == 0)?);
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
    let (width, pixels) = (usize::from(*width) + 1, &pixels[1..]);
    let row_len = (width * colour.samples() * depth as usize).div_ceil(8);
    let (rows, mut file) = (pixels.len() / row_len, Vec::new());
    let mut encoder = png::Encoder::new(&mut file, width as u32, rows as u32);
    encoder.set_color(colour);
    encoder.set_depth(depth);
    encoder.set_palette(&[0, 0, 0, 255, 255, 255, 255, 0, 0][..]);
    let record = record.iter().copied().map(char::from).collect();
    encoder.add_ztxt_chunk(Drawing::KEYWORD.into(), record).ok()?;
    encoder.write_header().ok()?.write_image_data(&pixels[..rows * row_len]).ok()?;
    Some(file)
}

/// A pattern must come back from `format`. For a format that is only read, it must come back from a board
/// and from being turned.
fn check_pattern(pattern: &Pattern, format: Format) {
    let mut notes = pattern.comments().chain(pattern.name()).chain(pattern.author());
    let (grid, is_b0) = (pattern.grid(), pattern.rule().is_born(0));
    let is_small = |(cols, rows): (u64, u64)| u128::from(cols) * u128::from(rows) <= SMALL;
    // Under B0 a file may hold the dead cells of a grid, which are as many as its area.
    if notes.any(|it| it.len() > LONGEST_NOTE)
        || (is_b0 && grid.rect().is_some_and(|it| !is_small((it.cols, it.rows))))
        || (pattern.population() > SMALL && format != Macrocell)
    {
        return;
    }
    let drawn = pattern.bounding_box().map(|it| (it.cols, it.rows));
    let stated = [(grid.cols(), grid.rows()), pattern.own_size().unzip()];
    let stated = stated.map(|(cols, rows)| (cols.unwrap_or(1) as u64, rows.unwrap_or(1) as u64));
    let size = drawn.into_iter().chain(stated).fold((1, 1), |a, b| (a.0.max(b.0), a.1.max(b.1)));

    let read_back = || Pattern::from_bytes(&pattern.to_bytes(format).unwrap()).unwrap();
    let is_label = |line: &str| {
        ["name:", "author:"].iter().any(|it| line.trim_start().to_lowercase().starts_with(it))
    };
    match format {
        // Life 1.05 has labels only as comments, so a comment that looks like one becomes one.
        Life105 if pattern.comments().any(is_label) => {}
        Macrocell | Rle | Life105 => assert_eq!(&read_back(), pattern),
        // The formats that hold only cells refuse an odd generation under some rules with B0.
        Life106 | Matrix | Csv | Npy if is_b0 && pattern.generation() % 2 == 1 => {}
        Life106 => {
            let mut again = read_back();
            assert_eq!(again.set_grid(grid), Ok(false));
            assert_eq!(sorted(again.live_cells()), sorted(pattern.live_cells()));
            assert_eq!(again.live_cells().count() as u128, pattern.population());
        }
        _ if !is_small(size) => {}
        Pbm => assert_eq!(&read_back(), pattern),
        Ppm | Png => check_board_and_turn(pattern),
        _ => assert_eq!(read_back().population(), pattern.population(), "{format}"),
    }
}

fn check_board_and_turn(pattern: &Pattern) {
    if pattern.grid().rect().is_some() {
        let board = pattern.to_board().unwrap();
        let cells = board.live_cells().map(|(x, y)| (x as i64, y as i64));
        assert_eq!(sorted(cells), sorted(pattern.live_cells()));
    }
    let mut turned = pattern.clone();
    if (0..2).all(|_| turned.turn(Orientation::Rotate180).is_ok()) {
        assert_eq!(&turned, pattern);
    }
}

fn sorted(cells: impl Iterator<Item = (i64, i64)>) -> Vec<(i64, i64)> {
    let mut cells: Vec<_> = cells.collect();
    cells.sort_unstable();
    cells
}
