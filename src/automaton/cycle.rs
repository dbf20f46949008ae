//! Finding the first repeat exactly, with a handful of saved states.
//!
//! A pattern has repeated by generation H just if its state at H occurred earlier too. So:
//!
//! ```text
//! for H in ..., limit / 16, limit / 4, limit:
//!     advance to H at full speed and save that state
//!     run again from the start, comparing each generation with it
//!     on a match, the way to the next match is the period: bisect for the start of the cycle
//! ```
//!
//! On the plane the comparing run mostly leaps: see [`Mark::compare`].

use super::world::{Bounded, Progress, State, World, proceed};
use crate::error::Error;
use crate::geometry::Rect;
use crate::plane::{Plane, Snapshot};

/// How a pattern repeats.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cycle {
    start: u64,
    period: u64,
    displacement: (i64, i64),
}

impl Cycle {
    /// The first generation that comes back, from the one where the search began.
    pub fn start(&self) -> u64 {
        self.start
    }

    /// The fewest generations after which it comes back: 1 if the pattern is dead or still.
    pub fn period(&self) -> u64 {
        self.period
    }

    /// How far right and down the pattern moves in a period. On a board it is always (0, 0).
    pub fn displacement(&self) -> (i64, i64) {
        self.displacement
    }
}

/// A state to compare others with.
struct Mark {
    state: State,
    generation: u64,
    /// On the plane, the bounding box.
    bounds: Option<Rect>,
    /// On the plane, the cells apart from their place, once a comparison has needed them.
    shape: Option<Snapshot>,
}

#[derive(PartialEq)]
enum Likeness {
    Same,
    /// At least this many generations must pass before it can be the same.
    Apart(u64),
}

impl Mark {
    fn new(world: &mut World) -> Result<Self, Error> {
        let bounds = if let World::Plane(plane) = world { plane.bounding_box() } else { None };
        Ok(Self { state: world.save()?, generation: world.generation(), bounds, shape: None })
    }

    fn compare(&mut self, world: &mut World) -> Result<Likeness, Error> {
        let same = match (world, &self.state) {
            (World::Board(Bounded { board, .. }), State::Board(Bounded { board: marked, .. })) => {
                board == marked
            }
            (World::Plane(plane), State::Plane(marked)) => {
                let bounds = plane.bounding_box();
                let size = |bounds: Option<Rect>| bounds.map_or((0, 0), |b| (b.cols, b.rows));
                let ((cols, rows), wanted) = (size(bounds), size(self.bounds));
                if (cols, rows) != wanted {
                    // A box grows by at most two cells a generation, and a plane that never repeats
                    // grows without end. HashLife is quickest at powers of two.
                    let lack = wanted.0.saturating_sub(cols).max(wanted.1.saturating_sub(rows));
                    return Ok(Likeness::Apart(1 << lack.div_ceil(2).max(1).ilog2()));
                }
                if bounds == self.bounds {
                    plane.has_cells_of(marked)
                } else {
                    let wanted = match &self.shape {
                        Some(shape) => shape,
                        None => self.shape.insert(shape_of(plane, marked)?),
                    };
                    plane.shape()?.same_cells(wanted)
                }
            }
            _ => unreachable!("a world never changes its kind"),
        };
        Ok(if same { Likeness::Same } else { Likeness::Apart(1) })
    }
}

fn shape_of(plane: &mut Plane, snapshot: &Snapshot) -> Result<Snapshot, Error> {
    let present = plane.snapshot();
    plane.restore(snapshot)?;
    let shape = plane.shape();
    plane.restore(&present).and(shape)
}

/// A search from one state. It can be run again after a failure.
pub(super) struct Search<'a> {
    origin: Mark,
    limit: u64,
    progress: Progress<'a>,
    /// The most generations that a comparing run has covered.
    compared: u64,
}

impl<'a> Search<'a> {
    pub fn new(world: &mut World, limit: u64, progress: Progress<'a>) -> Result<Self, Error> {
        Ok(Self { origin: Mark::new(world)?, limit, progress, compared: 0 })
    }

    pub fn return_to_origin(&self, world: &mut World) -> Result<(), Error> {
        world.restore(&self.origin.state)
    }

    /// Leaves the world at the first repeat, or else at the limit. After an error it is at the
    /// furthest generation that the search reached.
    pub fn run(&mut self, world: &mut World) -> Result<Option<Cycle>, Error> {
        self.return_to_origin(world)?;
        let reach = self.limit.min(u64::MAX - self.origin.generation);
        let rounds = reach.checked_ilog(4).map_or(0, |log| log + 1);
        for round in (0..rounds).rev() {
            self.advance_to(world, self.origin.generation + (reach >> (2 * round)))?;
            let mut horizon = Mark::new(world)?;
            match self.cycle_by(world, &mut horizon) {
                Ok(None) => world.restore(&horizon.state)?,
                Err(error) => return world.restore(&horizon.state).and(Err(error)),
                found => return found,
            }
        }
        if reach < self.limit { Err(Error::GenerationOverflow) } else { Ok(None) }
    }

    /// The cycle, if its first repeat is no later than `horizon`.
    fn cycle_by(&mut self, world: &mut World, horizon: &mut Mark) -> Result<Option<Cycle>, Error> {
        self.return_to_origin(world)?;
        let Some(first) = self.scan(world, horizon)? else { return Ok(None) };
        self.advance_to(world, first + 1)?;
        let period = self.scan(world, horizon)?.unwrap_or(horizon.generation) - first;

        // An earlier turn of the cycle would have matched sooner, so `first` is in its first turn.
        self.return_to_origin(world)?;
        self.advance_to(world, first.saturating_sub(period - 1).max(self.origin.generation))?;
        let early = Mark::new(world)?;
        self.advance_to(world, early.generation + period)?;
        let start = self.bisect(world, early, first)?;

        let displacement = match (start.bounds, start.bounds.and_then(|_| world.bounding_box())) {
            (Some(from), Some(to)) => to.x.checked_sub(from.x).zip(to.y.checked_sub(from.y)),
            _ => Some((0, 0)),
        };
        let displacement = displacement.ok_or(Error::CoordinateOverflow)?;
        Ok(Some(Cycle { start: start.generation, period, displacement }))
    }

    /// Runs on to the first generation before `mark` that is the same as it.
    fn scan(&mut self, world: &mut World, mark: &mut Mark) -> Result<Option<u64>, Error> {
        while world.generation() < mark.generation {
            let here = world.generation();
            self.compared = self.compared.max(here - self.origin.generation);
            match mark.compare(world)? {
                Likeness::Same => return Ok(Some(here)),
                Likeness::Apart(gap) if gap >= mark.generation - here => break,
                Likeness::Apart(gap) => self.advance_to(world, here + gap)?,
            }
        }
        Ok(None)
    }

    /// Moves `early`, and the world a period after it, on to where they first are the same, which
    /// is at `latest` or before.
    fn bisect(
        &mut self,
        world: &mut World,
        mut early: Mark,
        mut latest: u64,
    ) -> Result<Mark, Error> {
        let mut same = early.compare(world)? == Likeness::Same;
        while !same {
            let hop = ((latest - early.generation) / 2).max(1);
            let late = world.save()?;
            world.restore(&early.state)?;
            self.advance_to(world, early.generation + hop)?;
            let mut probe = Mark::new(world)?;
            world.restore(&late)?;
            self.advance_to(world, world.generation() + hop)?;
            if probe.compare(world)? != Likeness::Same {
                early = probe;
            } else if hop == 1 {
                (early, same) = (probe, true);
            } else {
                latest = probe.generation;
                world.restore(&late)?;
            }
        }
        Ok(early)
    }

    fn advance_to(&mut self, world: &mut World, target: u64) -> Result<(), Error> {
        proceed((self.progress)(self.compared))?;
        world.advance_to(target, &mut |_| (self.progress)(self.compared))
    }
}
