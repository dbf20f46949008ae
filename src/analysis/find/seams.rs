//! Finding a needle on a grid whose seams shift or twist.
//!
//! The grid is laid out on the plane, surrounded by the cells that appear beyond its edges as far
//! as a needle can reach. An occurrence across a seam is then found from both sides, perhaps in two
//! orientations. Such duplicates cover the same cells of the grid, which is how they are
//! recognised.

use super::Occurrence;
use super::haystack::Haystack;
use super::template::Variants;
use crate::analysis::budget::Budget;
use crate::analysis::sort::sort_by_rows;
use crate::analysis::space::Space;
use crate::base::error::Error;
use crate::base::fallible::counted::CountedVec;
use crate::base::geometry::{Point, Rect};

/// The occurrences of the variants among `cells`, in no particular order.
pub(super) fn find(
    space: Space,
    cells: &mut dyn Iterator<Item = Point>,
    variants: &Variants,
    budget: &mut Budget<'_>,
) -> Result<CountedVec<Occurrence>, Error> {
    space.check_width()?;
    let (copies, reach) = (&space.copies(), variants.span() as i64);
    let mut with_images = cells.flat_map(|cell| {
        let near_edge = if space.is_within(cell, -reach) { &[] } else { &copies[..] };
        let images = near_edge.iter().flatten().map(move |copy| copy.image_of(cell));
        images.filter(|&image| space.is_within(image, reach)).chain([cell])
    });
    let haystack = Haystack::new(Space::PLANE.0, &mut with_images, budget)?;

    let memory = budget.memory.clone();
    let (mut found, mut across) = (memory.vec(), memory.map());
    haystack.for_each_match(variants, budget, &mut |occurrence, template| {
        let Rect { x, y, cols, rows } = occurrence.bounding_box;
        if space.is_within((x, y), 0)
            && space.is_within((x + cols as i64 - 1, y + rows as i64 - 1), 0)
        {
            return found.push(occurrence);
        }
        let cells = || template.cells_at((x, y));
        let fits = space.0.x.has_room(cols) && space.0.y.has_room(rows);
        if !fits || !cells().any(|cell| space.is_within(cell, 0)) {
            return Ok(());
        }
        let mut cells = memory.collect(cells().filter_map(|cell| space.resolve(cell)))?;
        sort_by_rows(&mut cells);
        // Around a corner of a sphere, two cells of a match may be one and the same cell of the
        // grid. That is no occurrence.
        if cells.windows(2).all(|pair| pair[0] != pair[1]) {
            let best = across.get_or_insert(cells, occurrence)?;
            *best = core::cmp::min_by_key(*best, occurrence, preference);
        }
        Ok(())
    })?;
    across.values().try_for_each(|&occurrence| found.push(occurrence))?;
    Ok(found)
}

/// Which of several duplicates is reported: the least by this key, so one whose box starts on the
/// grid.
fn preference(found: &Occurrence) -> impl Ord + use<> {
    let Rect { x, y, .. } = found.bounding_box;
    (x < 0 || y < 0, found.phase, found.orientation as u8, y, x)
}
