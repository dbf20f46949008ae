//! Advancing round by round, and waking the tiles that a change can reach.

use core::mem;

use super::reach::{DIRECTIONS, LaneSet, Reach};
use super::step::{AdvanceTiles, Phases};
use super::{MISSING, ROUND, Tiles};
use crate::base::error::Error;
use crate::base::geometry::Point;

/// The fewest active tiles that are worth a thread. Threads meet after every generation.
pub(super) const MIN_TILES_PER_THREAD: usize = 768;
/// What a step costs, beyond that of any tile, for one at a seam that is not plain.
const SEAM_WORK: u64 = 7;

impl Tiles {
    /// Advances by `generations`. If a tile cannot be made, it stays at the generation reached.
    pub fn advance(&mut self, generations: u64) -> Result<(), Error> {
        let result = self.run(generations);
        if self.unsummed.len() > self.active.len() {
            self.sum_resting();
        }
        result
    }

    fn run(&mut self, mut generations: u64) -> Result<(), Error> {
        while generations > 0 {
            if self.left == 0 {
                self.start_round()?;
            }
            if self.active.is_empty() {
                (self.generation, self.left) = (self.generation.wrapping_add(generations), 0);
                break;
            }
            let shares = self.threads.count().min(self.active.len() / MIN_TILES_PER_THREAD);
            let most = if self.alternates || shares > 1 { 1 } else { self.left };
            let now = generations.min(most.into()) as u32;
            if shares > 1 {
                self.step_in_shares(shares);
            } else {
                self.step(now);
            }
            self.work += u64::from(now) * self.work_per_generation();
            self.generation = self.generation.wrapping_add(now.into());
            (self.left, generations) = (self.left - now, generations - u64::from(now));
        }
        Ok(())
    }

    fn work_per_generation(&self) -> u64 {
        let mut work = self.active.len() as u64;
        if !self.tiling.has_plain_seams() {
            for &number in &self.active {
                work += SEAM_WORK * u64::from(self.links[number as usize].is_irregular);
            }
        }
        work
    }

    /// Steps the active tiles on this thread.
    fn step(&mut self, generations: u32) {
        let (phase, [even, odd]) = (self.phase(), &mut self.phases);
        let step = AdvanceTiles {
            tiling: &self.tiling,
            numbers: &self.numbers,
            phases: if phase == 0 { Phases::Whole(even, odd) } else { Phases::Whole(odd, even) },
            first: 0,
            links: &mut self.links,
            active: &self.active,
            generations,
            ends_round: generations == self.left,
        };
        self.programs[phase].run(self.backend, step);
    }

    /// Steps the active tiles once, on several threads. Each writes to a range of tile numbers.
    #[inline(never)]
    fn step_in_shares(&mut self, shares: usize) {
        self.active.sort_unstable();
        let (phase, [even, odd]) = (self.phase(), &mut self.phases);
        let (from, mut to) =
            if phase == 0 { (&even[..], &mut odd[..]) } else { (&odd[..], &mut even[..]) };
        let (mut links, mut end) = (&mut self.links[..], 0);
        let (tiling, numbers, ends_round) = (&self.tiling, &self.numbers, self.left == 1);
        let jobs = self.active.chunks(self.active.len().div_ceil(shares)).map_while(|active| {
            let first = mem::replace(&mut end, *active.last()? as usize + 1);
            let phases = Phases::Share(from, to.split_off_mut(..end - first)?);
            let (links, generations) = (links.split_off_mut(..end - first)?, 1);
            Some(AdvanceTiles {
                tiling,
                numbers,
                phases,
                first,
                links,
                active,
                generations,
                ends_round,
            })
        });
        let (program, backend) = (&self.programs[phase], self.backend);
        self.threads.for_each(jobs, |step| program.run(backend, step));
    }

    /// Chooses the active tiles. If it fails, it can be tried again.
    fn start_round(&mut self) -> Result<(), Error> {
        if self.len() >= self.free_at {
            self.free_empty();
        }
        self.round += 1;
        mem::swap(&mut self.active, &mut self.were_active);
        self.active.clear();
        for i in 0..self.were_active.len() {
            let number = self.were_active[i];
            if let Err(error) = self.wake_reached(number, self.links[number as usize].reach) {
                self.undo_start();
                return Err(error);
            }
        }
        self.left = ROUND;
        Ok(())
    }

    #[cold]
    fn undo_start(&mut self) {
        mem::swap(&mut self.active, &mut self.were_active);
        self.round += 1;
        self.active.iter().for_each(|&number| self.links[number as usize].round = self.round);
    }

    /// Wakes all that lies in a tile's `reach`, and makes the tiles that are missing.
    #[inline(always)]
    pub(super) fn wake_reached(&mut self, number: u32, reach: Reach) -> Result<(), Error> {
        if reach.own == 0 {
            return Ok(());
        }
        self.wake(number, reach.own);
        for (direction, lanes) in reach.neighbours() {
            let link = &self.links[number as usize];
            match link.around[direction] {
                _ if link.reaches_beyond_links => self.wake_by_walking(link.key, direction)?,
                MISSING => self.wake_missing(link.key, direction, lanes)?,
                neighbour => self.wake(neighbour, lanes),
            }
        }
        Ok(())
    }

    #[inline(never)]
    fn wake_missing(&mut self, key: Point, direction: usize, lanes: LaneSet) -> Result<(), Error> {
        let Some(key) = self.tiling.beside(key, direction) else { return Ok(()) };
        self.make(key).map(|number| self.wake(number, lanes))
    }

    /// Wakes every tile that has a cell within `ROUND` beyond one side or corner of a tile.
    #[inline(never)]
    fn wake_by_walking(&mut self, key: Point, direction: usize) -> Result<(), Error> {
        let beyond = |side: i64, len: usize| match (side, len as i64, i64::from(ROUND)) {
            (-1, _, round) => -round..0,
            (0, len, _) => 0..len,
            (_, len, round) => len..len + round,
        };
        let ((dx, dy), size) = (DIRECTIONS[direction], self.tiling.size(key));
        let (xs, ys) = (beyond(dx, size.cols), beyond(dy, size.rows));
        for i in 0..ROUND.into() {
            let (start, step, len) = match dy {
                0 => ((xs.start + i, ys.start), (0, 1), ys.end - ys.start),
                _ => ((xs.start, ys.start + i), (1, 0), xs.end - xs.start),
            };
            for stretch in self.tiling.walk(key, start, step, len) {
                let number = self.find_or_make(stretch.key)?;
                self.wake(number, LaneSet::MAX);
            }
        }
        Ok(())
    }

    /// Makes some lanes of a tile active for the rest of this round.
    #[inline(always)]
    pub(super) fn wake(&mut self, number: u32, lanes: LaneSet) {
        let link = &mut self.links[number as usize];
        if mem::replace(&mut link.round, self.round) == self.round {
            link.lanes |= lanes;
            return;
        }
        link.lanes = lanes;
        self.active.push(number);
        if mem::take(&mut link.is_summed) {
            self.resting_sums.subtract(&link.sums);
            self.unsummed.push(number);
        }
    }
}
