//! The engine for tubes and strips, which are bounded in one direction and infinite in the other.
//!
//! It runs on [`Tiles`], which can have edges only on the left and the right. So a grid that is
//! infinite horizontally is stored transposed, and runs under the transposed rule. Each [`Engine`]
//! method converts its arguments and results with [`LongAxis`]. Everywhere else, x is across the
//! grid and y is along it.
//!
//! The tiles may take half of the memory limit. The other half is for each [`TubeCells`]: the saved
//! states, and those that [`jump`] compares.

mod jump;
mod long_axis;
mod tube_cells;

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::fmt;
use core::ops::ControlFlow;

use super::{Baseline, CheckpointPolicy, Comparison, Engine, LiveCells, SavedState};
use crate::analysis::census::{self, Census};
use crate::automaton::engine::tube::long_axis::TubeSides;
use crate::base::error::Error;
use crate::base::fallible;
use crate::base::geometry::{Point, Rect, Window};
use crate::base::progress::{KeepGoing, POLL_INTERVAL, Progress};
use crate::engine::plane::{Arc, Plane, write_picture};
use crate::engine::tiles::{SIDE, Tile, Tiles, View};
use crate::kernel::simd::Backend;
use crate::model::grid::Grid;
use crate::model::rule::Rule;
use crate::pattern::Pattern;
use crate::pattern::transform::Placement;
use jump::TubeCycleDetector;
use long_axis::LongAxis;
use tube_cells::TubeCells;

/// The most generations between two calls of the progress callback, however little work they seem
/// to be. The number of active tiles can grow quickly.
const MAX_STRETCH: u64 = 256;

pub(super) struct TubeEngine {
    grid: Grid,
    long_axis: LongAxis,
    rule: Rule,
    /// They also hold the generation.
    tiles: Tiles,
    /// An upper bound on the distance of a live cell from row 0, to tell when coordinates could
    /// overflow.
    farthest: u64,
    /// The period of the last jump, until an edit or a comparison shows that it no longer holds.
    period: Option<u64>,
    memory_limit: usize,
    /// For each saved state, its size in bytes and a token that it shares. Once the token is no
    /// longer shared, the state has been dropped.
    saved: Vec<(usize, Arc<()>)>,
}

struct SavedTube {
    copy: TubeCells,
    rule: Rule,
    farthest: u64,
    period: Option<u64>,
    _token: Arc<()>,
}

impl TubeEngine {
    /// An empty engine, or `None` if `grid` is not a tube or a strip.
    pub fn new(grid: Grid, rule: Rule, generation: u64) -> Option<Self> {
        let (long_axis, sides) = LongAxis::of(grid)?;
        let mut tiles = Tiles::on(sides.topology(), &long_axis.rule(rule), Backend::best());
        tiles.restart_at(generation);
        let mut tube = Self {
            grid,
            long_axis,
            rule,
            tiles,
            farthest: 0,
            period: None,
            memory_limit: 0,
            saved: Vec::new(),
        };
        tube.set_memory_limit(Plane::DEFAULT_MEMORY_LIMIT);
        Some(tube)
    }

    /// Adds the cells of a pattern that is on the same grid.
    pub fn filled(mut self, pattern: &Pattern, memory_limit: usize) -> Result<Self, Error> {
        self.set_memory_limit(memory_limit);
        self.check_population(pattern)?;
        self.edit(&|| Box::new(pattern.live_cells()), true).map(|()| self)
    }

    fn over_the_limit(&self) -> Error {
        Error::MemoryLimit { bytes: self.memory_limit }
    }

    /// Corrects a memory error from the tiles, which know only their half of the limit.
    fn with_whole_limit(&self, error: Error) -> Error {
        if matches!(error, Error::MemoryLimit { .. }) { self.over_the_limit() } else { error }
    }

    /// Refuses a pattern that cannot fit however dense it is, before any time goes on its cells.
    fn check_population(&self, pattern: &Pattern) -> Result<(), Error> {
        let max_cells = (self.memory_limit / 2 / Tiles::BYTES_EACH) as u128 * (SIDE * SIDE) as u128;
        if pattern.population() > max_cells { Err(self.over_the_limit()) } else { Ok(()) }
    }

    /// Sets all the cells or none. The first pass makes the tiles, so that the second cannot fail.
    fn edit<'a>(
        &mut self,
        cells: &dyn Fn() -> Box<dyn Iterator<Item = Point> + 'a>,
        alive: bool,
    ) -> Result<(), Error> {
        let long_axis = self.long_axis;
        self.period = None;
        let pieces = || Tile::gather(cells().map(move |cell| long_axis.cell(cell)));
        if let Err(error) = pieces().try_for_each(|(key, piece)| self.tiles.prepare(key, &piece)) {
            // Reloading frees the empty tiles that were made, which would leave no room for a step.
            _ = self.copy_tiles().and_then(|copy| copy.load(&mut self.tiles));
            return Err(self.with_whole_limit(error));
        }
        pieces().try_for_each(|(key, piece)| {
            if alive {
                self.farthest = self.farthest.max(tube_cells::farthest(key, &piece) as u64);
                self.tiles.insert(key, &piece)
            } else {
                self.tiles.remove(key, &piece)
            }
        })
    }

    /// The bytes of the saved states that are still held.
    fn saved_bytes(&mut self) -> usize {
        self.saved.retain(|(_, token)| Arc::strong_count(token) > 1);
        self.saved.iter().map(|(bytes, _)| bytes).sum()
    }

    /// The bytes that further copies of the tiles may take.
    fn room_for_copies(&mut self) -> usize {
        (self.memory_limit / 2).saturating_sub(self.saved_bytes())
    }

    fn copy_tiles(&mut self) -> Result<TubeCells, Error> {
        let room = self.room_for_copies();
        TubeCells::of(&self.tiles, room).map_err(|error| self.with_whole_limit(error))
    }

    /// Replaces the cells with a copy that was taken from these tiles, so that they have room for
    /// it.
    fn load(&mut self, copy: &TubeCells, rule: Rule) -> Result<(), Error> {
        if rule != self.rule {
            self.tiles.restart_under(&self.long_axis.rule(rule));
            self.rule = rule;
        }
        copy.load(&mut self.tiles)
    }

    /// Steps, and jumps wherever it sees the cells repeat. `progress` is told each generation reached.
    fn run_to(&mut self, target: u64, progress: Progress<'_>) -> Result<(), Error> {
        let mut detector = None;
        while self.generation() < target {
            let left = target - self.generation();
            if detector.is_none()
                && let Some(interval) =
                    TubeCycleDetector::first_interval(&self.tiles, left, self.period)
            {
                let room = self.room_for_copies();
                detector = TubeCycleDetector::start(&self.tiles, interval, room);
            }
            let interval =
                detector.as_ref().map_or(jump::interval(&self.tiles), |detector| detector.interval);
            let next = if self.tiles.is_resting() { left } else { interval.min(left) };
            if self.step(next, progress)?.is_break() {
                break;
            }
            if let Some(running) = detector.take().filter(|_| next < left) {
                (detector, self.period) = match running.check(&mut self.tiles, target) {
                    ControlFlow::Continue(detector) => (Some(detector), None),
                    ControlFlow::Break(period) => (None, period),
                };
                if self.generation() == target {
                    _ = progress(target);
                }
            }
        }
        Ok(())
    }

    fn step(&mut self, generations: u64, progress: Progress<'_>) -> Result<ControlFlow<()>, Error> {
        let target = self.generation() + generations;
        loop {
            let left = target - self.generation();
            let stretch = match left {
                1 => 1,
                _ if self.tiles.is_resting() => left,
                _ => (1 + POLL_INTERVAL / (1 + self.tiles.active().len() as u64)).min(MAX_STRETCH),
            };
            self.tiles.advance(stretch.min(left)).map_err(|error| self.with_whole_limit(error))?;
            let flow = progress(self.generation());
            if flow.is_break() || stretch >= left {
                return Ok(flow);
            }
        }
    }

    fn to_plane(&self) -> Result<Plane, Error> {
        let tiles = self.tiles.iter().filter(|(_, [tile, _])| !tile.is_empty());
        let tiles =
            tiles.map(|(key, [tile, _])| (self.long_axis.cell(key), self.long_axis.tile(tile)));
        let mut plane = Plane::from_tiles(tiles, self.memory_limit)?.with_rule(self.rule)?;
        plane.set_generation(self.generation());
        Ok(plane)
    }
}

impl Engine for TubeEngine {
    fn grid(&self) -> Grid {
        self.grid
    }

    fn rule(&self) -> Rule {
        self.rule
    }

    fn generation(&self) -> u64 {
        self.tiles.generation()
    }

    fn population(&self) -> u128 {
        self.tiles.population().into()
    }

    fn bounding_box(&self) -> Option<Rect> {
        self.tiles.bounding_box().map(|bounds| self.long_axis.rect(bounds))
    }

    fn get(&self, cell: Point) -> bool {
        self.tiles.get(self.long_axis.cell(cell))
    }

    fn live_cells(&self) -> Box<dyn LiveCells + '_> {
        Box::new(self.tiles.live_cells().map(|cell| self.long_axis.cell(cell)))
    }

    fn read_window(&self, window: Window, pixels: &mut [u8]) -> Result<(), Error> {
        let view = View::start(window, pixels, Backend::best())?;
        for (key, [tile, _]) in self.tiles.iter() {
            view.draw_if_shown(self.long_axis.cell(key), || self.long_axis.tile(tile), pixels);
        }
        Ok(())
    }

    fn to_pattern(&self) -> Result<Pattern, Error> {
        Pattern::from_plane_on(&self.to_plane()?, self.grid)
    }

    fn try_clone(&self) -> Result<Box<dyn Engine>, Error> {
        let rule = self.long_axis.rule(self.rule);
        let mut tiles = Tiles::on(self.tiles.topology(), &rule, Backend::best());
        tiles.restart_at(self.generation());
        for (key, [tile, _]) in self.tiles.iter().filter(|(_, [tile, _])| !tile.is_empty()) {
            tiles.insert(key, tile)?;
        }
        let mut copy = Self { tiles, saved: Vec::new(), ..*self };
        copy.set_memory_limit(self.memory_limit);
        Ok(Box::new(copy))
    }

    fn census(&self, memory_limit: usize, keep_going: KeepGoing<'_>) -> Result<Census, Error> {
        let (cells, generation) = (self.live_cells(), self.generation());
        census::of_cells(cells, self.grid, self.rule, generation, memory_limit, keep_going)
    }

    fn set_cells(&mut self, cells: &[Point], alive: bool) -> Result<(), Error> {
        for &(x, y) in cells {
            let (across, along) = self.long_axis.cell((x, y));
            if !(0..TubeSides::of(&self.tiles).cols).contains(&across) {
                return Err(Error::OutOfBounds { x, y });
            }
            if alive && along == i64::MIN {
                return Err(Error::CoordinateOverflow);
            }
        }
        self.edit(&|| Box::new(cells.iter().copied()), alive)
    }

    fn clear(&mut self) {
        self.tiles.restart_at(self.generation());
        (self.farthest, self.period) = (0, None);
    }

    fn randomize(&mut self, _density: f64, _seed: u64) -> Result<(), Error> {
        Err(Error::Unbounded)
    }

    fn set_rule(&mut self, rule: Rule) -> Result<(), Error> {
        let copy = self.copy_tiles()?;
        self.period = None;
        self.load(&copy, rule)
    }

    fn paste(&mut self, placement: &Placement<'_>) -> Result<(), Error> {
        if self.long_axis.cell(placement.corner).1 == i64::MIN {
            return Err(Error::CoordinateOverflow);
        }
        self.check_population(placement.pattern)?;
        self.edit(&|| Box::new(placement.cells()), true)
    }

    fn advance(&mut self, generations: u64, progress: Progress<'_>) -> Result<(), Error> {
        let from = self.generation();
        let target = from.checked_add(generations).ok_or(Error::GenerationOverflow)?;
        let origin = if self.may_overflow(generations) { Some(self.save()?) } else { None };
        let result = self.run_to(target, &mut |now| progress(now - from));
        let Some(origin) = origin else {
            self.farthest += self.generation() - from;
            return result;
        };
        // The keys of tiles reach far beyond the range of coordinates. So, as on the plane, cells
        // may leave that range on the way, and only the end is checked.
        let each = self.tiles.iter().map(|(key, [tile, _])| tube_cells::farthest(key, tile));
        match i64::try_from(each.max().unwrap_or(0)) {
            Ok(farthest) => self.farthest = farthest as u64,
            Err(_) => return self.restore(&origin).and(Err(Error::CoordinateOverflow)),
        }
        result
    }

    fn may_overflow(&self, generations: u64) -> bool {
        self.farthest.saturating_add(generations) > i64::MAX as u64
    }

    fn skippable_generations(&self, generations: u64) -> u64 {
        self.period.map_or(0, |period| generations - generations % period)
    }

    fn save(&mut self) -> Result<SavedState, Error> {
        let (copy, token) = (self.copy_tiles()?, Arc::new(()));
        fallible::push(&mut self.saved, (copy.bytes(), token.clone()))?;
        let Self { rule, farthest, period, .. } = *self;
        Ok(SavedState::new(SavedTube { copy, rule, farthest, period, _token: token }))
    }

    fn restore(&mut self, state: &SavedState) -> Result<(), Error> {
        let saved: &SavedTube = state.get();
        (self.farthest, self.period) = (saved.farthest, saved.period);
        self.load(&saved.copy, saved.rule)
    }

    fn checkpoint_policy(&self) -> CheckpointPolicy {
        let spacing = jump::interval(&self.tiles);
        CheckpointPolicy { spacing, splits_advances: true, max_bytes: self.memory_limit / 4 }
    }

    fn state_bytes(&mut self, count: usize, _enough: usize) -> usize {
        // A growing pattern's next state is larger than the average of those held, so it counts
        // too.
        let average = self.saved_bytes().checked_div(count).unwrap_or(0);
        size_of::<SavedTube>() + average.max(self.tiles.len() * TubeCells::BYTES_EACH)
    }

    fn baseline(&mut self) -> Result<Baseline, Error> {
        let (generation, bounds) = (self.generation(), self.bounding_box());
        Ok(Baseline { state: self.save()?, generation, bounds, shape: None })
    }

    /// Cells that have moved along the grid are a repeat. As on a torus, those that have moved
    /// around a tube are not.
    fn compare(&mut self, baseline: &mut Baseline) -> Result<Comparison, Error> {
        let span = |bounds: Option<Rect>| bounds.map_or((0, 0), |rect| (rect.y, rect.rows));
        let (top, length) = span(self.tiles.bounding_box());
        let (wanted_top, wanted_length) =
            span(baseline.bounds.map(|bounds| self.long_axis.rect(bounds)));
        if length != wanted_length {
            return Ok(Comparison::too_small_by(wanted_length.saturating_sub(length)));
        }
        let (copy, dy) =
            (&baseline.state.get::<SavedTube>().copy, i128::from(top) - i128::from(wanted_top));
        Ok(Comparison::of(
            self.rule.is_in_phase(self.generation(), baseline.generation)
                && self.tiles.population() == copy.population
                && copy.all().lands_on(&self.tiles, (0, dy)),
        ))
    }

    fn set_memory_limit(&mut self, bytes: usize) {
        self.memory_limit = bytes;
        self.tiles.set_memory_limit(bytes / 2);
    }
}

impl fmt::Display for TubeEngine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_picture(f, self.bounding_box(), &|cell| self.get(cell))
    }
}
