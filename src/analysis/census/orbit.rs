//! Running one group alone, to see whether it comes back.

use super::patch::Patch;
use super::space::Space;
use super::tiles::LoneGroup;
use crate::analysis::budget::Budget;
use crate::analysis::memory::{List, Map, Memory};
use crate::analysis::motion::Motion;
use crate::analysis::runner::{Runner, sort_by_rows};
use crate::error::Error;
use crate::geometry::{Point, Rect};
use crate::rule::Rule;

/// A group with more cells is only checked for repeating in place.
pub(super) const MAX_SHAPE: u64 = 1 << 16;

/// How something repeats.
pub(super) struct Orbit {
    pub period: u64,
    pub displacement: Point,
    /// Its cells at generation 0, if it is known to do the same on the plane.
    pub shape: Option<List<Point>>,
}

impl Orbit {
    pub fn motion(&self) -> Motion {
        Motion { period: self.period, displacement: self.displacement }
    }
}

/// The finding that a group repeats.
pub(super) struct Recurrence {
    /// An index into [`Orbits::found`].
    pub orbit: usize,
    /// The cells that it would have had at generation 0, had it been repeating all along.
    pub start: List<Patch>,
}

pub(super) struct Orbits {
    space: Space,
    rule: Rule,
    runner: Runner,
    pub found: List<Orbit>,
    /// The generation of the groups being examined, and also the longest period looked for.
    generation: u64,
    /// What became of each shape that was run on the plane from this generation.
    cache: Map<List<Point>, Option<usize>>,
}

impl Orbits {
    pub fn new(space: Space, rule: Rule, memory: &Memory) -> Self {
        let runner = Runner::new(rule, memory);
        Self { space, rule, runner, found: memory.list(), generation: 0, cache: memory.map() }
    }

    pub fn set_generation(&mut self, generation: u64) {
        self.generation = generation;
        self.cache.clear();
    }

    /// Finds the cycle that a group's cells are in. Gives up when the budget is overdue.
    pub fn examine(
        &mut self,
        patches: &[Patch],
        budget: &mut Budget,
    ) -> Result<Option<Recurrence>, Error> {
        if population(patches) > MAX_SHAPE {
            return self.cycle_in_place(patches, budget);
        }
        let base = self.space.base(patches[0].tile);
        let cells = budget.memory.collect(patches.iter().flat_map(|patch| patch.cells(base)))?;
        let (space, cuts) = (self.space, self.space.cuts(&cells, budget)?);
        let memory = budget.memory.clone();
        let mut layouts = cuts
            .iter()
            .map(|&cut| memory.collect(cells.iter().map(|&cell| space.unroll(cell, cut))));

        if let Some(cells) = layouts.next().transpose()? {
            let has_room = space.has_room(&cells, self.generation);
            let cycle = self.cycle_as_on_plane(base, cells, budget)?;
            if cycle.is_some() || has_room {
                return Ok(cycle);
            }
        }
        let Some(in_place) = self.cycle_in_place(patches, budget)? else { return Ok(None) };
        // On a tight torus, the widest gap may be one within the object.
        for cells in layouts {
            if let Some(cycle) = self.cycle_as_on_plane(base, cells?, budget)? {
                return Ok(Some(cycle));
            }
        }
        Ok(Some(in_place))
    }

    fn cycle_as_on_plane(
        &mut self,
        base: Point,
        mut cells: List<Point>,
        budget: &mut Budget,
    ) -> Result<Option<Recurrence>, Error> {
        budget.spend(4 * cells.len() as u64)?;
        let corner = normalise(&mut cells);
        let orbit = match self.cache.get(&cells) {
            Some(&orbit) => orbit,
            None => {
                let orbit = self.run_on_plane(&cells, budget)?;
                self.cache.insert(cells, orbit)?;
                orbit
            }
        };
        let Some(orbit) = orbit else { return Ok(None) };
        let Orbit { period, ref shape, .. } = self.found[orbit];
        let cells = budget.memory.collect(
            shape.as_deref().unwrap_or_default().iter().map(|(x, y)| (x + corner.0, y + corner.1)),
        )?;
        let start =
            budget.memory.collect(cells.iter().map_while(|&cell| self.space.place(base, cell)))?;
        let is_true = start.len() == cells.len()
            && (self.space.has_room(&cells, period)
                || self.runs_as_on_plane(&cells, &start, period, budget)?);
        Ok(is_true.then_some(Recurrence { orbit, start }))
    }

    fn run_on_plane(
        &mut self,
        shape: &[Point],
        budget: &mut Budget,
    ) -> Result<Option<usize>, Error> {
        self.runner.load(shape, budget)?;
        let Some(Motion { period, displacement }) =
            self.runner.run_to_return(shape, self.generation, budget)?
        else {
            return Ok(None);
        };
        self.runner.advance(self.generation.next_multiple_of(period) - self.generation, budget)?;
        let laps = ((self.generation + self.runner.generation()) / period) as i64;
        let mut start = self.runner.cells(budget)?;
        for (x, y) in start.iter_mut() {
            (*x, *y) = (*x - laps * displacement.0, *y - laps * displacement.1);
        }
        self.record(Orbit { period, displacement, shape: Some(start) }).map(Some)
    }

    /// For what needs the grid's edges, and for what is too large to list.
    fn cycle_in_place(
        &mut self,
        patches: &[Patch],
        budget: &mut Budget,
    ) -> Result<Option<Recurrence>, Error> {
        let mut lone = LoneGroup::new(self.space, self.rule, patches.iter().copied(), budget)?;
        let Some(period) = self.run_to_start(&mut lone, budget, |lone, budget| {
            for &patch in patches {
                budget.spend(2)?;
                if !lone.grid.contains(patch) {
                    return Ok(false);
                }
            }
            Ok(true)
        })?
        else {
            return Ok(None);
        };
        let orbit = self.record(Orbit { period, displacement: (0, 0), shape: None })?;
        Ok(Some(Recurrence { orbit, start: budget.memory.collect(lone.patches())? }))
    }

    /// Runs until `is_back`, which is asked only at the right population, then on to the phase
    /// of generation 0. Returns the period.
    fn run_to_start(
        &self,
        lone: &mut LoneGroup,
        budget: &mut Budget,
        mut is_back: impl FnMut(&LoneGroup, &mut Budget) -> Result<bool, Error>,
    ) -> Result<Option<u64>, Error> {
        let population = lone.grid.population();
        for period in 1..=self.generation {
            lone.advance(1, budget)?;
            if lone.grid.population() == population && is_back(lone, budget)? {
                lone.advance(self.generation.next_multiple_of(period) - self.generation, budget)?;
                return Ok(Some(period));
            }
            // Something quiet that is not back after two generations never will be.
            if budget.is_overdue() || period >= 2 && lone.grid.is_quiet() {
                break;
            }
        }
        Ok(None)
    }

    /// Whether `cells`, which lie at `placed` on a board, are unaffected by its edges.
    fn runs_as_on_plane(
        &mut self,
        cells: &[Point],
        placed: &[Patch],
        generations: u64,
        budget: &mut Budget,
    ) -> Result<bool, Error> {
        let free = &mut self.runner;
        free.load(cells, budget)?;
        let mut bound = LoneGroup::new(self.space, self.rule, placed.iter().copied(), budget)?;
        for generation in 0..=generations {
            let cells = free.cells(budget)?;
            let placed = cells.iter().filter_map(|&cell| self.space.place((0, 0), cell));
            let mut expected =
                budget.memory.collect(placed.flat_map(|patch| patch.cells((0, 0))))?;
            let mut actual = bound.cells(budget)?;
            expected.sort_unstable();
            actual.sort_unstable();
            if actual.len() != cells.len() || actual != expected {
                return Ok(false);
            }
            if generation < generations {
                free.advance(1, budget)?;
                bound.advance(1, budget)?;
            }
        }
        Ok(true)
    }

    fn record(&mut self, orbit: Orbit) -> Result<usize, Error> {
        self.found.push(orbit)?;
        Ok(self.found.len() - 1)
    }
}

pub(super) fn population(patches: &[Patch]) -> u64 {
    patches.iter().map(|patch| u64::from(patch.bits.count_ones())).sum()
}

/// Sorts the cells and moves their top left corner to (0, 0). Returns where it was.
fn normalise(cells: &mut [Point]) -> Point {
    let (left, top) = Rect::around(cells.iter().copied()).map_or((0, 0), |rect| (rect.x, rect.y));
    cells.iter_mut().for_each(|(x, y)| (*x, *y) = (*x - left, *y - top));
    sort_by_rows(cells);
    (left, top)
}
