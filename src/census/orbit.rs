//! Running one group alone, to see whether it comes back.

use alloc::vec::Vec;

use hashbrown::HashMap;

use super::patch::Patch;
use super::space::{Point, Space, corners};
use super::work::Meter;
use super::world::Solo;
use crate::error::Error;
use crate::fallible::{collect, make_room, push};
use crate::rule::Rule;

/// A group with more cells is only checked for repeating in place.
const MAX_SHAPE: u64 = 1 << 16;

/// How something repeats.
pub(super) struct Orbit {
    pub period: u64,
    pub displacement: Point,
    /// Its cells at generation 0, if it is known to do the same on the plane.
    pub shape: Option<Vec<Point>>,
}

/// The finding that a group repeats.
pub(super) struct Cycle {
    /// An index into [`Orbits::found`].
    pub orbit: usize,
    /// The cells that it would have had at generation 0, had it been repeating all along.
    pub start: Vec<Patch>,
}

pub(super) struct Orbits {
    space: Space,
    rule: Rule,
    pub found: Vec<Orbit>,
    /// The generation of the groups being examined, and also the longest period looked for.
    generation: u64,
    /// What became of each shape that was run on the plane from this generation.
    cache: HashMap<Vec<Point>, Option<usize>>,
}

impl Orbits {
    pub fn new(space: Space, rule: Rule) -> Self {
        Self { space, rule, found: Vec::new(), generation: 0, cache: HashMap::new() }
    }

    pub fn set_generation(&mut self, generation: u64) {
        self.generation = generation;
        self.cache.clear();
    }

    /// Finds the cycle that a group's cells are in. Gives up when the meter is overdue.
    pub fn examine(
        &mut self,
        patches: &[Patch],
        meter: &mut Meter,
    ) -> Result<Option<Cycle>, Error> {
        if population(patches) > MAX_SHAPE {
            return self.cycle_in_place(patches, meter);
        }
        let base = self.space.base(patches[0].tile);
        let cells = collect(patches.iter().flat_map(|patch| patch.cells(base)))?;
        let (space, cuts) = (self.space, self.space.cuts(&cells, meter)?);
        let mut layouts =
            cuts.iter().map(|&cut| collect(cells.iter().map(|&cell| space.unroll(cell, cut))));

        if let Some(cells) = layouts.next().transpose()? {
            let has_room = space.has_room(&cells, self.generation);
            let cycle = self.cycle_as_on_plane(base, cells, meter)?;
            if cycle.is_some() || has_room {
                return Ok(cycle);
            }
        }
        let Some(in_place) = self.cycle_in_place(patches, meter)? else { return Ok(None) };
        // On a tight torus, the widest gap may be one within the object.
        for cells in layouts {
            if let Some(cycle) = self.cycle_as_on_plane(base, cells?, meter)? {
                return Ok(Some(cycle));
            }
        }
        Ok(Some(in_place))
    }

    fn cycle_as_on_plane(
        &mut self,
        base: Point,
        mut cells: Vec<Point>,
        meter: &mut Meter,
    ) -> Result<Option<Cycle>, Error> {
        meter.spend(4 * cells.len() as u64)?;
        let corner = normalise(&mut cells);
        let orbit = match self.cache.get(&cells) {
            Some(&orbit) => orbit,
            None => {
                let orbit = self.run_on_plane(&cells, meter)?;
                make_room(&mut self.cache)?;
                self.cache.insert(cells, orbit);
                orbit
            }
        };
        let Some(orbit) = orbit else { return Ok(None) };
        let Orbit { period, shape, .. } = &self.found[orbit];
        let cells = collect(shape.iter().flatten().map(|(x, y)| (x + corner.0, y + corner.1)))?;
        let start = collect(cells.iter().map_while(|&cell| self.space.place(base, cell)))?;
        let is_true = start.len() == cells.len()
            && (self.space.has_room(&cells, *period)
                || self.runs_as_on_plane(&cells, &start, *period, meter)?);
        Ok(is_true.then_some(Cycle { orbit, start }))
    }

    fn run_on_plane(&mut self, shape: &[Point], meter: &mut Meter) -> Result<Option<usize>, Error> {
        let mut solo = Solo::on_plane(self.rule, shape, meter)?;
        let mut displacement = (0, 0);
        let Some(period) = self.run_to_start(&mut solo, meter, |solo, meter| {
            let mut cells = solo.cells(meter)?;
            displacement = normalise(&mut cells);
            Ok(cells == shape)
        })?
        else {
            return Ok(None);
        };
        let laps = ((self.generation + solo.world.generation()) / period) as i64;
        let mut start = solo.cells(meter)?;
        for (x, y) in &mut start {
            (*x, *y) = (*x - laps * displacement.0, *y - laps * displacement.1);
        }
        self.record(Orbit { period, displacement, shape: Some(start) }).map(Some)
    }

    /// For what needs the grid's edges or seams, and for what is too large to list.
    fn cycle_in_place(
        &mut self,
        patches: &[Patch],
        meter: &mut Meter,
    ) -> Result<Option<Cycle>, Error> {
        let mut solo = Solo::new(self.space, self.rule, patches.iter().copied(), meter)?;
        let Some(period) = self.run_to_start(&mut solo, meter, |solo, meter| {
            for &patch in patches {
                meter.spend(2)?;
                if !solo.world.contains(patch) {
                    return Ok(false);
                }
            }
            Ok(true)
        })?
        else {
            return Ok(None);
        };
        let orbit = self.record(Orbit { period, displacement: (0, 0), shape: None })?;
        Ok(Some(Cycle { orbit, start: collect(solo.patches())? }))
    }

    /// Runs until `is_back`, which is asked only at the right population, then on to the phase
    /// of generation 0. Returns the period.
    fn run_to_start(
        &self,
        solo: &mut Solo,
        meter: &mut Meter,
        mut is_back: impl FnMut(&Solo, &mut Meter) -> Result<bool, Error>,
    ) -> Result<Option<u64>, Error> {
        let population = solo.world.population();
        for period in 1..=self.generation {
            solo.advance(1, meter)?;
            if solo.world.population() == population && is_back(solo, meter)? {
                solo.advance(self.generation.next_multiple_of(period) - self.generation, meter)?;
                return Ok(Some(period));
            }
            // Something quiet that is not back after two generations never will be.
            if meter.is_overdue() || period >= 2 && solo.world.is_quiet() {
                break;
            }
        }
        Ok(None)
    }

    /// Whether `cells`, which lie at `placed` on a board, are unaffected by its edges and seams.
    fn runs_as_on_plane(
        &self,
        cells: &[Point],
        placed: &[Patch],
        generations: u64,
        meter: &mut Meter,
    ) -> Result<bool, Error> {
        let mut free = Solo::on_plane(self.rule, cells, meter)?;
        let mut bound = Solo::new(self.space, self.rule, placed.iter().copied(), meter)?;
        for generation in 0..=generations {
            let cells = free.cells(meter)?;
            let placed = cells.iter().filter_map(|&cell| self.space.place((0, 0), cell));
            let mut expected = collect(placed.flat_map(|patch| patch.cells((0, 0))))?;
            let mut actual = bound.cells(meter)?;
            expected.sort_unstable();
            actual.sort_unstable();
            if actual.len() != cells.len() || actual != expected {
                return Ok(false);
            }
            if generation < generations {
                free.advance(1, meter)?;
                bound.advance(1, meter)?;
            }
        }
        Ok(true)
    }

    fn record(&mut self, orbit: Orbit) -> Result<usize, Error> {
        push(&mut self.found, orbit)?;
        Ok(self.found.len() - 1)
    }
}

pub(super) fn population(patches: &[Patch]) -> u64 {
    patches.iter().map(|patch| u64::from(patch.bits.count_ones())).sum()
}

/// Sorts the cells and moves their top left corner to (0, 0). Returns where it was.
fn normalise(cells: &mut [Point]) -> Point {
    let ((left, top), _) = corners(cells.iter().copied());
    cells.iter_mut().for_each(|(x, y)| (*x, *y) = (*x - left, *y - top));
    cells.sort_unstable();
    (left, top)
}
