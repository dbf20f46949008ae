//! Splitting a pattern into objects, and telling what each one is by running it.
//!
//! `survey` has the method, and docs/census.md what it promises.

mod apgcode;
mod contact;
mod groups;
mod names;
mod object;
mod orbit;
mod patch;
mod pieces;
mod space;
mod survey;
#[cfg(test)]
mod tests;
mod work;
mod world;

use alloc::{collections::BTreeMap, vec::Vec};
use core::{cmp::Reverse, ops::ControlFlow};

use hashbrown::HashMap;

pub use object::{Object, ObjectKind};

use crate::board::Board;
use crate::error::Error;
use crate::fallible::{collect, make_room, push};
use crate::grid::Grid;
use crate::plane::Plane;
use crate::rule::Rule;
use object::Identity;
use orbit::Orbit;
use patch::Patch;
use pieces::Pieces;
use space::{Point, Space};
use work::Meter;

const MAX_CELLS: u64 = 1 << 24;

/// A pattern split into objects. Every live cell is in exactly one of them.
///
/// Parts are separate objects if they never touch and, run alone, give exactly what they give
/// together. An object counts as settled only if it was seen to repeat, nothing disturbs it for 8
/// generations, and nothing unsettled reaches it within 32.
///
/// ```
/// use life::{Automaton, Pattern};
///
/// let census = Automaton::from_pattern(&"2o3b3o$2o!".parse::<Pattern>()?)?.census()?;
/// let names: Vec<_> = census.objects().iter().map(|object| object.name()).collect();
/// assert_eq!(names, [Some("block"), Some("blinker")]);
/// # Ok::<(), life::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Census {
    objects: Vec<Object>,
}

impl Census {
    /// The objects, in the order of their first cells, row by row.
    pub fn objects(&self) -> &[Object] {
        &self.objects
    }

    /// The first object with each apgcode and how many there are, commonest first.
    ///
    /// Objects without a code are counted by period. The unsettled ones come last.
    pub fn tally(&self) -> Vec<(&Object, u64)> {
        let mut counts = BTreeMap::new();
        for object in &self.objects {
            counts.entry(object.tally_key()).or_insert((object, 0)).1 += 1;
        }
        let mut tally: Vec<_> = counts.into_values().collect();
        tally.sort_by_key(|&(object, count)| {
            (object.period().is_none(), Reverse(count), object.name().is_none(), object.name())
        });
        tally
    }
}

pub(crate) fn of_board(
    board: &Board,
    _memory_limit: usize,
    keep_going: &mut dyn FnMut() -> ControlFlow<()>,
) -> Result<Census, Error> {
    check_population(board.population().into())?;
    let cells = || board.live_cells().map(|(x, y)| (x as i64, y as i64));
    let meter = &mut Meter::new(keep_going);
    if board.rule().is_born(0) {
        of_whole_board(board, cells(), meter)
    } else {
        of_cells(board.grid(), board.rule(), || Ok(cells()), meter)
    }
}

pub(crate) fn of_plane(
    plane: &Plane,
    _memory_limit: usize,
    keep_going: &mut dyn FnMut() -> ControlFlow<()>,
) -> Result<Census, Error> {
    check_population(plane.population())?;
    let cells =
        || Ok(plane.runs()?.flat_map(|run| (0..run.len as i64).map(move |i| (run.x + i, run.y))));
    of_cells(Grid::Plane, plane.rule(), cells, &mut Meter::new(keep_going))
}

fn check_population(population: u128) -> Result<(), Error> {
    if population > MAX_CELLS.into() {
        Err(Error::TooManyCells { limit: MAX_CELLS })
    } else {
        Ok(())
    }
}

/// `cells` lists the live cells row by row, and is called twice to save holding a copy.
fn of_cells<I: Iterator<Item = Point>>(
    grid: Grid,
    rule: Rule,
    cells: impl Fn() -> Result<I, Error>,
    meter: &mut Meter,
) -> Result<Census, Error> {
    let space = Space::new(grid);
    let pieces = Pieces::new(cells()?, meter)?;
    let (owners, orbits) = survey::run(space, rule, &pieces, meter)?;

    let (mut parts, mut index) = (Vec::new(), HashMap::new());
    for cell in cells()? {
        meter.spend(2)?;
        for (piece, _) in pieces.under(Patch::of_cell(cell)) {
            let owner = owners[piece as usize];
            make_room(&mut index)?;
            let at = *index.entry(owner).or_insert(parts.len());
            if at == parts.len() {
                push(&mut parts, (owner.orbit, Vec::new()))?;
            }
            push(&mut parts[at].1, cell)?;
        }
    }

    let mut identities = collect(orbits.iter().map(|_| None))?;
    let mut objects = Vec::new();
    objects.try_reserve_exact(parts.len())?;
    for (orbit, cells) in parts {
        meter.spend(work::TILE_WORK)?;
        let identity = match orbit
            .map(|orbit| (&orbits[orbit as usize], &mut identities[orbit as usize]))
        {
            Some((orbit, unknown @ None)) => unknown.insert(identify(orbit, rule, meter)?).clone(),
            Some((_, Some(known))) => known.clone(),
            None => Identity::default(),
        };
        objects.push(Object { identity, bounding_box: space.bounding_box(&cells, meter)?, cells });
    }
    Ok(Census { objects })
}

fn identify(orbit: &Orbit, rule: Rule, meter: &mut Meter) -> Result<Identity, Error> {
    let apgcode = apgcode::of_orbit(orbit, rule, meter)?;
    let name = apgcode.as_deref().filter(|_| rule == Rule::LIFE).and_then(names::of_code);
    Ok(Identity { period: Some(orbit.period), displacement: orbit.displacement, apgcode, name })
}

/// Under B0 empty space comes alive, so no part can be run alone: the board is one object.
fn of_whole_board(
    board: &Board,
    live_cells: impl Iterator<Item = Point>,
    meter: &mut Meter,
) -> Result<Census, Error> {
    let mut cells = Vec::new();
    for cell in live_cells {
        meter.spend(1)?;
        push(&mut cells, cell)?;
    }
    if cells.is_empty() {
        return Ok(Census::default());
    }
    let step_work = (board.cols() as u64 * board.rows() as u64).div_ceil(256);
    meter.allow(survey::BUDGET + survey::LOOKAHEAD * step_work);
    let (mut later, mut identity) = (board.try_clone()?, Identity::default());
    for generation in 1..=survey::MAX_PERIOD {
        meter.spend(step_work)?;
        later.advance(1);
        identity.period = (later == *board).then_some(generation);
        if identity.period.is_some() || meter.is_overdue() {
            break;
        }
    }
    let bounding_box = Space::new(board.grid()).bounding_box(&cells, meter)?;
    Ok(Census { objects: collect([Object { identity, bounding_box, cells }])? })
}
