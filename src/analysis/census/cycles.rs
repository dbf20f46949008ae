//! Running one group alone, to see whether it repeats.
//!
//! A group is examined some generations after the census began, but objects are reported as they
//! were at generation 0. So a cycle that is found is wound back to generation 0, and `separate`
//! checks that the pattern really had those cells then.

use super::patch::Patch;
use super::unwrap;
use crate::analysis::budget::Budget;
use crate::analysis::motion::Motion;
use crate::analysis::runner::{Runner, World};
use crate::analysis::sort::sort_by_rows;
use crate::analysis::space::Space;
use crate::base::error::Error;
use crate::base::fallible::counted::{CountedMap, CountedVec, MemoryAccount};
use crate::base::geometry::{Orientation, Point, Rect};

/// A group with more cells is run only on its own grid, and so gets no shape and no apgcode. It is
/// a round figure.
pub(super) const MAX_SHAPE_CELLS: u64 = 1 << 16;

/// How an object repeats. Objects of the same shape and phase share one.
pub(super) struct ObjectCycle {
    pub motion: Motion,
    /// Its cells at generation 0, unwrapped, if it is known to behave the same on the plane.
    pub shape: Option<CountedVec<Point>>,
}

/// A group that was seen to repeat.
pub(super) struct RepeatingGroup {
    /// An index into [`CycleFinder::found`].
    pub cycle_index: usize,
    /// The cells that it would have had at generation 0, had it been repeating all along.
    pub start: CountedVec<Patch>,
}

/// Finds the cycles of groups, and keeps those that it has found.
pub(super) struct CycleFinder {
    space: Space,
    on_plane: Runner,
    on_grid: Runner,
    pub found: CountedVec<ObjectCycle>,
    /// The generation of the groups being examined, and also the longest period looked for.
    generation: u64,
    /// For each shape that was run on the plane in this generation, its index in `found` if it
    /// repeats.
    cache: CountedMap<CountedVec<Point>, Option<usize>>,
}

impl CycleFinder {
    pub fn new(world: World, memory: &MemoryAccount) -> Self {
        Self {
            space: world.space,
            on_plane: Runner::new(world.on_plane(), memory),
            on_grid: Runner::new(world, memory),
            found: memory.vec(),
            generation: 0,
            cache: memory.map(),
        }
    }

    pub fn set_generation(&mut self, generation: u64) {
        self.generation = generation;
        self.cache.clear();
    }

    /// Finds the cycle that a group's cells are in. It gives up when the budget's stage is
    /// exhausted.
    pub fn examine(
        &mut self,
        patches: &[Patch],
        budget: &mut Budget,
    ) -> Result<Option<RepeatingGroup>, Error> {
        let (space, base) = (self.space, self.space.unbounded_part(patches[0].square));
        let mut cells = budget.memory.vec();
        cells.reserve_exact(patches.iter().map(|it| it.bits.count_ones() as usize).sum())?;
        patches.iter().flat_map(|patch| patch.cells(base)).try_for_each(|cell| cells.push(cell))?;
        if cells.len() as u64 > MAX_SHAPE_CELLS {
            return self.cycle_on_grid(base, &mut cells, budget);
        }

        let unwrappings = unwrap::likeliest(space, &cells, budget)?;
        if let Some(unwrapping) = unwrappings.first() {
            let flat = budget.memory.collect(unwrapping.apply(space, &cells))?;
            let has_room = space.stays_clear_of_edges(&flat, self.generation);
            let cycle = self.cycle_as_on_plane(base, flat, budget)?;
            if cycle.is_some() || has_room {
                return Ok(cycle);
            }
        }
        let Some(on_grid) = self.cycle_on_grid(base, &mut cells, budget)? else { return Ok(None) };
        // It repeats on the grid, but the first unwrapping did not on the plane. On a small torus
        // the widest gap may be inside the object, so the others are worth trying.
        for unwrapping in unwrappings.iter().skip(1) {
            let flat = budget.memory.collect(unwrapping.apply(space, &cells))?;
            if let Some(cycle) = self.cycle_as_on_plane(base, flat, budget)? {
                return Ok(Some(cycle));
            }
        }
        Ok(Some(on_grid))
    }

    /// The cycle that unwrapped cells have on the plane, provided that they do the same on the
    /// grid.
    fn cycle_as_on_plane(
        &mut self,
        base: Point,
        mut cells: CountedVec<Point>,
        budget: &mut Budget,
    ) -> Result<Option<RepeatingGroup>, Error> {
        budget.spend(4 * cells.len() as u64)?;
        let corner = normalise(&mut cells);
        let cycle_index = match self.cache.get(&cells) {
            Some(&cycle_index) => cycle_index,
            None => {
                let cycle = wind_back(&mut self.on_plane, &cells, self.generation, budget)?;
                let cycle = cycle.map(|(motion, start)| ObjectCycle { motion, shape: Some(start) });
                let cycle_index = cycle.map(|cycle| self.record(cycle)).transpose()?;
                self.cache.insert(cells, cycle_index)?;
                cycle_index
            }
        };
        let Some(cycle_index) = cycle_index else { return Ok(None) };
        let ObjectCycle { motion: Motion { period, .. }, ref shape } = self.found[cycle_index];
        let flat = budget.memory.collect(
            shape.as_deref().unwrap_or_default().iter().map(|(x, y)| (x + corner.0, y + corner.1)),
        )?;
        let space = self.space;
        let placed = budget.memory.collect(flat.iter().map_while(|&cell| space.resolve(cell)))?;
        let is_true = placed.len() == flat.len()
            && (space.stays_clear_of_edges(&flat, period)
                || self.runs_as_on_plane(&flat, &placed, period, budget)?);
        if !is_true {
            return Ok(None);
        }
        let is_turned =
            |&cell| space.0.resolve_turned(cell).is_some_and(|it| it.1 != Orientation::Identity);
        let cycle_index = if !space.has_plain_seams() && flat.iter().any(is_turned) {
            self.seen_from_start(&placed, period, budget)?
        } else {
            Some(cycle_index)
        };
        cycle_index
            .map(|cycle_index| self.repeating_group(cycle_index, base, &placed, budget))
            .transpose()
    }

    /// The cycle of an object as it was at generation 0. It has crossed a twisted seam since then,
    /// so it may have been facing another way.
    #[inline(never)]
    fn seen_from_start(
        &mut self,
        start: &[Point],
        period: u64,
        budget: &mut Budget,
    ) -> Result<Option<usize>, Error> {
        for unwrapping in unwrap::likeliest(self.space, start, budget)?.iter() {
            let mut shape = budget.memory.collect(unwrapping.apply(self.space, start))?;
            sort_by_rows(&mut shape);
            self.on_plane.load(&shape, budget)?;
            if let Some(motion) = self.on_plane.run_to_return(&shape, period, budget)?
                && self.runs_as_on_plane(&shape, start, period, budget)?
            {
                return self.record(ObjectCycle { motion, shape: Some(shape) }).map(Some);
            }
        }
        Ok(None)
    }

    /// The cycle of cells on their own grid. This is for objects that depend on the grid's edges,
    /// or that are too large to have a shape.
    fn cycle_on_grid(
        &mut self,
        base: Point,
        cells: &mut [Point],
        budget: &mut Budget,
    ) -> Result<Option<RepeatingGroup>, Error> {
        budget.spend(4 * cells.len() as u64)?;
        sort_by_rows(cells);
        let cycle = wind_back(&mut self.on_grid, cells, self.generation, budget)?;
        let Some((motion, start)) = cycle else { return Ok(None) };
        let cycle_index = self.record(ObjectCycle { motion, shape: None })?;
        self.repeating_group(cycle_index, base, &start, budget).map(Some)
    }

    /// Whether the `flat` cells, which lie at `placed` on the grid, are unaffected by its edges.
    #[inline(never)]
    fn runs_as_on_plane(
        &mut self,
        flat: &[Point],
        placed: &[Point],
        generations: u64,
        budget: &mut Budget,
    ) -> Result<bool, Error> {
        let (free, bound) = (&mut self.on_plane, &mut self.on_grid);
        free.load(flat, budget)?;
        bound.load(placed, budget)?;
        for generation in 0..=generations {
            let cells = free.cells(budget)?;
            let mut expected =
                budget.memory.collect(cells.iter().filter_map(|&cell| self.space.resolve(cell)))?;
            sort_by_rows(&mut expected);
            if expected.len() != cells.len() || bound.cells(budget)? != expected {
                return Ok(false);
            }
            if generation < generations {
                free.advance(1, budget)?;
                bound.advance(1, budget)?;
            }
        }
        Ok(true)
    }

    /// Packs `start` into patches. Its cells are on the grid, and counted from the square `base`.
    fn repeating_group(
        &self,
        cycle_index: usize,
        base: Point,
        start: &[Point],
        budget: &Budget,
    ) -> Result<RepeatingGroup, Error> {
        let mut patches: CountedVec<Patch> = budget.memory.vec();
        for patch in start.iter().filter_map(|&cell| Patch::place(Space::PLANE, base, cell)) {
            match patches.last_mut() {
                Some(last) if last.square == patch.square => last.bits |= patch.bits,
                _ => patches.push(patch)?,
            }
        }
        Ok(RepeatingGroup { cycle_index, start: patches })
    }

    fn record(&mut self, cycle: ObjectCycle) -> Result<usize, Error> {
        self.found.push(cycle)?;
        Ok(self.found.len() - 1)
    }
}

/// If the cells repeat within `age` generations: their motion, and what they would have been `age`
/// generations ago. They must be sorted by rows.
fn wind_back(
    runner: &mut Runner,
    cells: &[Point],
    age: u64,
    budget: &mut Budget,
) -> Result<Option<(Motion, CountedVec<Point>)>, Error> {
    runner.load(cells, budget)?;
    let Some(motion) = runner.run_to_return(cells, age, budget)? else { return Ok(None) };
    let Motion { period, displacement: (dx, dy) } = motion;
    runner.advance(age.next_multiple_of(period) - age, budget)?;
    let periods = ((age + runner.generation()) / period) as i64;
    let mut start = runner.cells(budget)?;
    start.iter_mut().for_each(|(x, y)| (*x, *y) = (*x - periods * dx, *y - periods * dy));
    Ok(Some((motion, start)))
}

/// Sorts the cells and moves their top left corner to (0, 0). Returns where it was.
fn normalise(cells: &mut [Point]) -> Point {
    let (left, top) = Rect::around(cells.iter().copied()).map_or((0, 0), |rect| (rect.x, rect.y));
    cells.iter_mut().for_each(|(x, y)| (*x, *y) = (*x - left, *y - top));
    sort_by_rows(cells);
    (left, top)
}
