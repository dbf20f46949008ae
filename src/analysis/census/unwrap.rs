//! Unwrapping an object that lies across a grid's seams, so that it is in one piece as on the
//! plane.
//!
//! On a torus of 10 columns, a block in columns 9 and 0 unwraps to columns 9 and 10. It is not
//! always clear which cells to move, since the widest gap may be inside the object, so there can be
//! several candidates.

use crate::analysis::budget::Budget;
use crate::analysis::sort::heapsort;
use crate::analysis::space::Space;
use crate::base::error::Error;
use crate::base::fallible::counted::CountedVec;
use crate::base::geometry::{Point, Rect};
use crate::model::grid::topology::Axis;

/// Which cells are moved to their copies beyond an edge.
#[derive(Clone, Copy)]
pub(super) enum Unwrapping {
    /// On a torus or a tube: those that are left of this column, or above this row.
    Cut(Point),
    /// With seams of any kind: those that have a copy nearer to this cell than they are themselves.
    NearestTo(Point),
}

impl Unwrapping {
    const AS_IS: Self = Self::Cut((i64::MIN, i64::MIN));

    pub fn apply(self, space: Space, cells: &[Point]) -> impl Iterator<Item = Point> {
        let copies = matches!(self, Self::NearestTo(_)).then(|| space.copies());
        cells.iter().map(move |&(x, y)| match self {
            Self::Cut(cut) => (unroll(space.0.x, x, cut.0), unroll(space.0.y, y, cut.1)),
            Self::NearestTo(anchor) => {
                let distance = |(x, y): &Point| x.abs_diff(anchor.0) + y.abs_diff(anchor.1);
                let images = copies.iter().flatten().flatten().map(|copy| copy.image_of((x, y)));
                [(x, y)].into_iter().chain(images).min_by_key(distance).unwrap_or((x, y))
            }
        })
    }

    fn bounding_box(self, space: Space, cells: &[Point]) -> Rect {
        Rect::around(self.apply(space, cells)).expect("an object has cells")
    }
}

/// The few likeliest ways to unwrap one or more cells, the most compact first. There is none for
/// cells that go all the way round a torus or a tube.
pub(super) fn likeliest(
    space: Space,
    cells: &[Point],
    budget: &mut Budget,
) -> Result<CountedVec<Unwrapping>, Error> {
    /// A round figure. Only a sparse object on a small torus needs more than the widest gap.
    const PER_AXIS: usize = 8;
    if !space.has_plain_seams() {
        return around_outermost(space, cells, budget);
    }
    let [xs, ys] = cuts_by_axis(space, cells, budget)?;
    let with_ys = |&x| ys.iter().take(PER_AXIS).map(move |&y| Unwrapping::Cut((x, y)));
    budget.memory.collect(xs.iter().take(PER_AXIS).flat_map(with_ys))
}

/// The smallest rectangle around one or more cells, which may run over a seam.
pub(super) fn bounding_box(
    space: Space,
    cells: &[Point],
    budget: &mut Budget,
) -> Result<Rect, Error> {
    let unwrapping = if space.has_plain_seams() {
        let [x, y] = cuts_by_axis(space, cells, budget)?.map(|it| it.first().map_or(0, |&cut| cut));
        Unwrapping::Cut((x, y))
    } else {
        around_outermost(space, cells, budget)?[0]
    };
    Ok(unwrapping.bounding_box(space, cells))
}

/// The cells as they lie, and gathered around their bottom, right, top and left cell, the most
/// compact first. Ties go to the one that does not run over the left or the top edge.
fn around_outermost(
    space: Space,
    cells: &[Point],
    budget: &mut Budget,
) -> Result<CountedVec<Unwrapping>, Error> {
    let Rect { cols, rows, .. } = Unwrapping::AS_IS.bounding_box(space, cells);
    if space.stays_clear_of_edges(cells, cols + rows) {
        return budget.memory.collect([Unwrapping::AS_IS]);
    }
    budget.spend(32 * cells.len() as u64)?;
    let outermost = |key: fn(Point) -> Point| cells.iter().copied().max_by_key(|&cell| key(cell));
    let anchors = [|(x, y)| (y, x), |it| it, |(x, y): Point| (-y, -x), |(x, y): Point| (-x, -y)];
    let unwrappings = anchors.into_iter().filter_map(outermost).map(Unwrapping::NearestTo);
    let ranked = [Unwrapping::AS_IS].into_iter().chain(unwrappings).enumerate().map(
        |(index, unwrapping)| {
            let Rect { x, y, cols, rows } = unwrapping.bounding_box(space, cells);
            ((cols + rows, x < 0 || y < 0, index), unwrapping)
        },
    );
    let mut ranked = budget.memory.collect(ranked)?;
    heapsort(&mut ranked, |a, b| a.0 < b.0);
    budget.memory.collect(ranked.iter().map(|&(_, unwrapping)| unwrapping))
}

fn cuts_by_axis(
    space: Space,
    cells: &[Point],
    budget: &mut Budget,
) -> Result<[CountedVec<i64>; 2], Error> {
    Ok([
        cuts(space.0.x, cells, |cell| cell.0, budget)?,
        cuts(space.0.y, cells, |cell| cell.1, budget)?,
    ])
}

/// Where an axis that wraps can be cut open: each coordinate that follows a gap, widest gap first.
fn cuts(
    axis: Axis,
    cells: &[Point],
    coordinate: fn(Point) -> i64,
    budget: &mut Budget,
) -> Result<CountedVec<i64>, Error> {
    let len = match axis {
        Axis::Wrapped(len) => len,
        Axis::Unbounded | Axis::Walled(_) => return budget.memory.collect([i64::MIN]),
    };
    let mut taken = budget.memory.map();
    for &cell in cells {
        budget.spend(1)?;
        taken.insert(coordinate(cell), ())?;
    }
    let mut taken = budget.memory.collect(taken.keys().copied())?;
    heapsort(&mut taken, i64::lt);
    let mut gaps = budget.memory.vec();
    let mut before = taken.last().map_or(0, |last| last - len);
    for &to in taken.iter() {
        if to - before > 1 {
            gaps.push((before - to, to))?;
        }
        before = to;
    }
    heapsort(&mut gaps, Point::lt);
    budget.memory.collect(gaps.iter().map(|&(_, to)| to))
}

fn unroll(axis: Axis, cell: i64, cut: i64) -> i64 {
    match axis {
        Axis::Wrapped(len) if cell < cut => cell + len,
        Axis::Wrapped(_) | Axis::Unbounded | Axis::Walled(_) => cell,
    }
}
