//! The orientations and phases of a needle.

use super::FindOptions;
use super::haystack::Haystack;
use super::template::Variants;
use crate::analysis::budget::Budget;
use crate::base::error::Error;
use crate::base::fallible::counted::CountedVec;
use crate::base::geometry::{Orientation, Point};
use crate::engine::plane::Plane;
use crate::model::grid::topology::Topology;
use crate::model::rule::Rule;
use crate::pattern::Pattern;

// The limits on a needle are round figures, far above the objects that people look for.
const MAX_CELLS: u128 = 1 << 16;
const MAX_SIDE: u64 = 1 << 32;
/// The generations that a needle is run to find its period: as many as a census gives an object.
const MAX_GENERATIONS: u64 = 4096;

/// Each different variant of the needle that `options` ask for, in a haystack that has `rule` and
/// is at `generation`.
pub(super) fn variants(
    needle: &Pattern,
    options: FindOptions,
    (rule, generation): (Rule, u64),
    budget: &mut Budget<'_>,
) -> Result<Variants, Error> {
    let mut cells = cells_of(needle, budget)?;
    let (mut period, mut plane) = (1, Plane::new());
    if options.any_phase {
        let start = || plane_of(&cells, rule, needle.generation() % 2, budget);
        (plane, period) = (start()?, period_of(&cells, start()?, budget)?);
    }
    let orientations = &Orientation::ALL[..if options.same_orientation { 1 } else { 8 }];
    // Later phases are turned only in ways that leave the rule unchanged. In any other orientation,
    // the needle would evolve into something else.
    let mut symmetries = budget.memory.collect(orientations.iter().copied())?;
    symmetries.retain(|&orientation| period > 1 && rule.is_symmetric_under(orientation));

    let mut variants = Variants::new(&budget.memory);
    for phase in 0..period {
        if phase > 0 {
            plane.advance(1)?;
            cells = budget.memory.collect(plane.live_cells())?;
        }
        if options.any_phase && !rule.is_in_phase(plane.generation(), generation) {
            continue;
        }
        for &orientation in if phase == 0 { orientations } else { &symmetries } {
            variants.add(&cells, orientation, phase, budget)?;
        }
    }
    Ok(variants)
}

/// The needle's live cells, with the top left of their bounding box at (0, 0).
fn cells_of(needle: &Pattern, budget: &Budget<'_>) -> Result<CountedVec<Point>, Error> {
    let Some(bounds) = needle.bounding_box() else {
        return Err(Error::Argument("the pattern to find has no live cells"));
    };
    if needle.population() > MAX_CELLS || bounds.cols.max(bounds.rows) > MAX_SIDE {
        return Err(Error::Argument(
            "the pattern to find may have at most 65536 live cells, and 2^32 cells a side",
        ));
    }
    budget.memory.collect(needle.live_cells().map(|(x, y)| (x - bounds.x, y - bounds.y)))
}

fn plane_of(
    cells: &[Point],
    rule: Rule,
    generation: u64,
    budget: &Budget<'_>,
) -> Result<Plane, Error> {
    let mut needle = Pattern::from_cells(cells.iter().copied())?;
    needle.set_rule(rule);
    needle.set_generation(generation);
    needle.to_plane_within(budget.memory.available())
}

/// The generations until the needle comes back, in any place. If other cells are there too, as a
/// gun's gliders are, the match may be chance, so the needle must come back a second time after as
/// many generations.
fn period_of(cells: &[Point], mut plane: Plane, budget: &mut Budget<'_>) -> Result<u64, Error> {
    let mut variants = Variants::new(&budget.memory);
    variants.add(cells, Orientation::Identity, 0, budget)?;
    let mut returns = budget.memory.vec();
    for generation in 1..=MAX_GENERATIONS {
        plane.advance(1)?;
        let population = plane.population();
        if !(1..=MAX_CELLS).contains(&population) {
            break;
        }
        if !plane.rule().is_in_phase(generation, 0) {
            continue;
        }
        let haystack = Haystack::new(Topology::PLANE, &mut plane.live_cells(), budget)?;
        if haystack.find(&variants, budget)?.is_empty() {
            continue;
        }
        if population == cells.len() as u128 {
            return Ok(generation);
        }
        if generation.is_multiple_of(2) && returns.contains(&(generation / 2)) {
            return Ok(generation / 2);
        }
        returns.push(generation)?;
    }
    Err(Error::Argument(
        "the pattern to find has no phases: it does not come back within 4096 generations and \
         65536 live cells",
    ))
}
