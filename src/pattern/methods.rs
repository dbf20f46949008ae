//! Patterns and planes among Rust's collections, and a pattern as a picture.

use core::fmt;
use core::hash::{Hash, Hasher};

use super::Pattern;
use crate::base::error::Error;
use crate::base::geometry::{Orientation, Rect, hash_cells};
use crate::engine::plane::{MAX_PICTURE_SIDE, Plane, write_picture};

fn or_panic<T>(result: Result<T, Error>) -> T {
    result.unwrap_or_else(|error| panic!("cannot collect the cells: {error}"))
}

/// [`Pattern::from_cells`].
///
/// ```
/// let row: life::Pattern = (0..3).map(|x| (x, 0)).collect();
/// assert_eq!(row.to_string(), "OOO\n");
/// ```
///
/// # Panics
/// Where that fails: if a coordinate is `i64::MIN`, or for lack of memory.
impl FromIterator<(i64, i64)> for Pattern {
    fn from_iter<I: IntoIterator<Item = (i64, i64)>>(cells: I) -> Self {
        or_panic(Self::from_cells(cells))
    }
}

/// # Panics
/// As for a [`Pattern`].
impl FromIterator<(i64, i64)> for Plane {
    fn from_iter<I: IntoIterator<Item = (i64, i64)>>(cells: I) -> Self {
        or_panic(Pattern::from_iter(cells).to_plane())
    }
}

/// Brings the cells to life, as [`Pattern::paste`] would.
///
/// # Panics
/// Where that fails.
impl Extend<(i64, i64)> for Pattern {
    fn extend<I: IntoIterator<Item = (i64, i64)>>(&mut self, cells: I) {
        let added = Self::from_iter(cells);
        if let Some(Rect { x, y, .. }) = added.bounding_box() {
            or_panic(self.paste(&added, x, y, Orientation::Identity));
        }
    }
}

/// Brings the cells to life.
///
/// # Panics
/// Where [`Plane::set`] fails.
impl Extend<(i64, i64)> for Plane {
    fn extend<I: IntoIterator<Item = (i64, i64)>>(&mut self, cells: I) {
        cells.into_iter().for_each(|(x, y)| or_panic(self.set(x, y, true)));
    }
}

impl Eq for Pattern {}

impl Hash for Pattern {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.rule, self.grid, self.generation).hash(state);
        hash_cells(self.population(), self.bounding_box(), self.live_cells(), state);
    }
}

/// The picture that a [`Plane`] gives, which shows [all of a bounded grid](crate::Grid::rect_to_draw).
/// For the text of a file, use [`Pattern::to_bytes`].
impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(bounds) = self.grid.rect_to_draw().or_else(|| self.bounding_box()) else {
            return Ok(());
        };
        let [cols, rows] = [bounds.cols, bounds.rows].map(|side| side.min(MAX_PICTURE_SIDE));
        let (dx, dy) = self.offset();
        let shown = self.cells.cropped(Rect { x: bounds.x - dx, y: bounds.y - dy, cols, rows });
        let shown = shown.and_then(|cells| cells.to_plane(usize::MAX)).or(Err(fmt::Error))?;
        write_picture(f, Some(bounds), &|(x, y)| shown.get(x - dx, y - dy))
    }
}
