//! Reading and writing patterns.
#![cfg(feature = "alloc")]

mod classics;
mod doubts;
#[cfg(all(feature = "files", not(target_family = "wasm")))]
mod files;
mod formats;
mod grids;
#[cfg(feature = "png")]
mod images;
#[cfg(feature = "json")]
mod json;
mod limits;
mod lists;
mod pasted;
mod round_trip;
#[cfg(all(feature = "files", target_os = "linux"))]
mod saving;
mod tables;
mod transform;

use life::{Edges, Error, FileError, Format, Grid, Pattern, ReadOptions};

const FORMATS: [Format; 5] =
    [Format::Rle, Format::Plaintext, Format::Life105, Format::Life106, Format::Macrocell];

/// Centred, as a file with no position puts it.
const GLIDER: [(i64, i64); 5] = [(0, -1), (1, 0), (-1, 1), (0, 1), (1, 1)];

#[track_caller]
fn read(text: &str) -> Pattern {
    text.parse().unwrap_or_else(|error| panic!("{text:?}: {error}"))
}

fn torus(cols: usize, rows: usize) -> Grid {
    Grid::Bounded { cols, rows, edges: Edges::Torus }
}

/// Reads under options such as `alive=# origin=1,1`.
fn read_with(bytes: impl AsRef<[u8]>, settings: &str) -> Result<Pattern, Error> {
    let mut options = ReadOptions::default();
    for (name, value) in settings.split(' ').filter_map(|setting| setting.split_once('=')) {
        options.set(name, value)?;
    }
    Pattern::from_bytes_with(bytes.as_ref(), &options)
}

/// The pattern on its grid or in its own size, as rows of 0 and 1 that are joined by `/`.
#[track_caller]
fn picture(pattern: &Pattern) -> String {
    let csv = written(pattern, Format::Csv);
    csv.trim_start_matches("# matrix\n").trim_end().replace(',', "").replace('\n', "/")
}

/// In row-major order.
fn cells(pattern: &Pattern) -> Vec<(i64, i64)> {
    let mut cells: Vec<_> = pattern.live_cells().collect();
    cells.sort_by_key(|&(x, y)| (y, x));
    cells
}

fn written(pattern: &Pattern, format: Format) -> String {
    String::from_utf8(pattern.to_bytes(format).unwrap()).unwrap()
}

#[track_caller]
fn file_error<T: std::fmt::Debug>(result: Result<T, Error>) -> FileError {
    match result {
        Err(Error::File(error)) => *error,
        other => panic!("expected an error about the file, got {other:?}"),
    }
}

#[track_caller]
fn assert_refused(text: &str, (line, column): (usize, usize), cause: &str) {
    let error = file_error(text.parse::<Pattern>());
    assert_eq!((error.line(), error.column()), (Some(line), Some(column)), "{text:?}: {error}");
    assert!(error.to_string().contains(cause), "{text:?}: {error}");
}

#[track_caller]
fn assert_warns(pattern: &Pattern, message: &str) {
    let warnings: Vec<_> = pattern.warnings().collect();
    assert!(matches!(warnings[..], [warning] if warning.contains(message)), "{warnings:?}");
}
