//! Running a pattern from frame to frame, and remembering where it has been.

use anyhow::bail;
use life::Automaton;

use super::palette::SHADES;
use crate::errors::with_hint;
use crate::progress::Reporter;

/// The most generations that trails may cover. Each has to be stepped and read on its own.
const MAX_TRAIL_GENERATIONS: u64 = 1_000_000;

/// The generations that get a frame, counted from the start.
#[derive(Clone, Copy)]
pub struct Film {
    pub first: u64,
    pub step: u64,
    pub last: u64,
    /// How many generations before a frame leave a trail in it. `u64::MAX` is all.
    pub trail: u64,
}

impl Film {
    pub fn frames(&self) -> u64 {
        (self.last - self.first).div_ceil(self.step).saturating_add(1)
    }

    /// How many generations are looked at, for frames and for trails.
    pub fn views(&self) -> anyhow::Result<u64> {
        let most = self.frames().saturating_mul(self.trail.saturating_add(1));
        let views = most.min(self.last.saturating_add(1));
        if views > MAX_TRAIL_GENERATIONS {
            bail!(
                "trails over {views} generations are too many, as the limit is {MAX_TRAIL_GENERATIONS}: try --trails 100"
            );
        }
        Ok(views)
    }

    /// Visits each generation of a frame or a trail, with its number and whether it gets a frame.
    /// After Ctrl-C, the generation reached gets the last.
    pub fn play(
        &self,
        automaton: &mut Automaton,
        unit: &'static str,
        visit: &mut dyn FnMut(&Automaton, u64, bool) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        let mut progress = Reporter::start(self.last, unit)?;
        let (mut done, mut next_frame) = (0, self.first);
        loop {
            let is_last = done == self.last || progress.report(done).is_break();
            let is_frame = is_last || done == next_frame;
            if is_frame || next_frame - done <= self.trail {
                visit(automaton, done, is_frame)?;
            }
            if is_last {
                return Ok(());
            }
            if is_frame {
                next_frame = done.saturating_add(self.step).min(self.last);
            }
            let jump = (next_frame - done).saturating_sub(self.trail).max(1);
            let report = |more| progress.report(done + more);
            done += automaton.advance_with(jump, report).map_err(with_hint)?;
        }
    }
}

/// How long ago each cell of a window was alive.
pub struct Trails {
    /// 0 for a cell that never was, else one more than the generations since.
    ages: Vec<u32>,
    length: u64,
    generation: u64,
}

impl Trails {
    pub fn new(cells: usize, length: u64) -> Result<Self, life::Error> {
        Ok(Self {
            ages: super::canvas::zeros(if length > 0 { cells } else { 0 })?,
            length,
            generation: 0,
        })
    }

    /// Takes in a generation's cells, 1 for alive, and gives those in a trail their shade.
    pub fn add(&mut self, generation: u64, cells: &mut [u8]) {
        let elapsed = u32::try_from(generation - self.generation).unwrap_or(u32::MAX);
        self.generation = generation;
        for (cell, age) in cells.iter_mut().zip(&mut self.ages) {
            if *cell != 0 {
                *age = 1;
            } else if *age != 0 {
                *age = age.saturating_add(elapsed);
                let dead_for = u64::from(*age - 1).max(1);
                if dead_for <= self.length {
                    *cell = 2 + ((dead_for - 1) * u64::from(SHADES) / self.length) as u8;
                }
            }
        }
    }
}
